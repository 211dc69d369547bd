require "json"

def broken
  1 oops # FAULT
end
