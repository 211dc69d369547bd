require "gg"
require "digest"

GG::Views.open_text("sha256", Digest::SHA256.file("access.log").hexdigest)
