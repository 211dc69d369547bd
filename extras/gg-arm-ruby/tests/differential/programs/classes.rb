module Named
  def to_s = "#{self.class.name}(#{area.round(2)})"
end

class Circle
  include Comparable, Named
  def initialize(radius) = @radius = radius
  def area = Math::PI * @radius**2
  def <=>(other) = area <=> other.area
end

puts [3, 1, 2].map { Circle.new(it) }.sort, Circle.new(5).clamp(Circle.new(1), Circle.new(2))
