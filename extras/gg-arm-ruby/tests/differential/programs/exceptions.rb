class Refused < StandardError; end
tries = 0
begin
  tries += 1
  Integer("x")
rescue ArgumentError => error
  retry if tries < 3
  wrapped = (raise Refused, "gave up" rescue $!)
  p tries, error.message, wrapped.cause.class
ensure
  puts "done"
end
p((1 / 0 rescue $!), ({}.fetch(:a) rescue $!.message), ("a".freeze << "b" rescue $!.class))
