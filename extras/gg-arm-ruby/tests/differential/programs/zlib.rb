require "zlib"
text = "line\n" * 1000
p Zlib.gunzip(Zlib.gzip(text)) == text, Zlib::Inflate.inflate(Zlib::Deflate.deflate(text)).size, Zlib.crc32(text)
