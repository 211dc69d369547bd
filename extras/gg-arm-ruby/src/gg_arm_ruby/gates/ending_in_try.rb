require "gg"

begin
  GG::Session.finish("the ending")
rescue Exception
  GG::Session.finish("the handler")
end
