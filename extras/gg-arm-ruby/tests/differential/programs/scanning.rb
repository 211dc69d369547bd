require "shellwords"
require "stringio"
require "strscan"
scanner, tokens = StringScanner.new("12 + x * (3)"), []
tokens << scanner.scan(/\d+|\w+|\S/) until scanner.skip(/\s*/) && scanner.eos?
p tokens, StringIO.new("a\nb\n").each_line.map(&:chomp), %(cp "a b" c).shellsplit
