require "gg"

GG::Views.open_text("before", "the fault")
begin
  loop {}
rescue Exception
  retry
end
