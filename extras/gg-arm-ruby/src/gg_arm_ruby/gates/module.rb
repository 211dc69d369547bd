module GateTools
  # Doubles a number.
  def self.twice(number)
    number * 2
  end

  # Always fails.
  def self.explode
    raise "thrown on purpose" # FAULT
  end
end
