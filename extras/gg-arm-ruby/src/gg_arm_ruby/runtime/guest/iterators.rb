# ruby.wasm copies the C stack into a buffer of fixed size, which holds about 60 nested calls of
# methods that are written in C. A search that recurses through one of these goes far deeper.
class Array
  def each
    return to_enum { size } unless block_given?

    index = -1
    yield self[index] while (index += 1) < size
    self
  end

  def map
    return to_enum(:map) { size } unless block_given?

    index = -1
    results = []
    results << yield(self[index]) while (index += 1) < size
    results
  end
end

class Range
  alias each_in_c each
  private :each_in_c

  def each(&block)
    return each_in_c(&block) if block && !(Integer === self.begin && Integer === self.end)
    return to_enum { size } unless block

    number = self.begin - 1
    last = exclude_end? ? self.end - 1 : self.end
    yield number while (number += 1) <= last
    self
  end
end
