require "digest"
puts Digest::SHA256.hexdigest("café"), Digest::MD5.hexdigest(""), Digest::SHA1.base64digest("a" * 1000)
