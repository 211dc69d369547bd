require "erb"
require "uri"
puts ERB.new("<% items.each do |item| -%>\n- <%= item %>\n<% end -%>\n", trim_mode: "-").result_with_hash(items: %w[a b])
p ERB::Util.h("<a & b>"), URI("https://example.com/a?b=1").query, URI.encode_www_form(q: "é &")
