p [1, 258, -2].pack("Cnl<").bytes, "\x01\x00\x00\x00".unpack1("V"), ["hello"].pack("m0")
p Marshal.load(Marshal.dump({a: [1, 2.5, "x", 2**70]}))
