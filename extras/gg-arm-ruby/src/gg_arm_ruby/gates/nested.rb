def inner
  raise "thrown on purpose" # FAULT
end

inner # CALLER
