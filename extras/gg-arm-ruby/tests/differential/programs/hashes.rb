stock = {pear: 3, apple: 0, fig: 12}
p stock.select { |_, count| count > 0 }, stock.sort_by { |_, count| -count }.to_h, stock.invert
p stock.merge({fig: 1}) { |_, a, b| a + b }, %w[a b a c a].tally, {a: {b: [1, 2]}}.dig(:a, :b, 1)
