require "gg"
require "zlib"

text = Zlib::GzipReader.open("access.log.gz", &:read)
Zlib::GzipWriter.open("/tmp/again.gz") { it.write(text) }
GG::Views.open_text("gzip", text)
