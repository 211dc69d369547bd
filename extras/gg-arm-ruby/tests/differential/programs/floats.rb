p 0.1 + 0.2, 1e21, 1e-7, 2.5.round, 2.675.round(2), 10.fdiv(3), Math.sqrt(2), Float::MAX, 7.5.divmod(2)
p 1.quo(3) + Rational(1, 6), 0.75.to_r, Complex(1, 2) * Complex(3, 4)
