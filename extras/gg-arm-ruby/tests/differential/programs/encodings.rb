text = "naïve 日本語 🦀"
p text.length, text.bytesize, text.upcase, text.unicode_normalize(:nfd).length
p "café".encode("ISO-8859-1").bytes, "a\xFFb".scrub("?"), text.encode("UTF-16LE").bytesize
