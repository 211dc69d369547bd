import java.util.*;

/** Formatter has a quick way for its common specifiers. */
final Random random = new Random(3);

<T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
}

void main() {
    for (int round = 0; round < 500; round++) {
        String format = "<%" + pick("", "", "", "-", "0", ",", "-,", "0,", "+") + pick("", "1", "9", "14") + pick("", "", ".0", ".1", ".2", ".17")
            + pick("s", "d", "f", "f", "x", "n", "%") + ">";
        Object value = pick(null, "text", 0, -7, 1234567, Integer.MIN_VALUE, Long.MIN_VALUE, 255L, 0.0, -0.0, 0.5, 1.005, 2.675, -0.004, 999.995,
            1e-7, 1e20, 1e21, Double.NaN, 1.5f, random.nextDouble() * 1e7, random.nextInt(100_000) / 1000.0, random.nextGaussian());
        try {
            IO.println(format + " " + value + " " + format.formatted(value));
        } catch (IllegalFormatException e) {
            IO.println(format + " " + e.toString().hashCode());
        }
    }
    IO.println(String.format(Locale.GERMANY, "%,.2f", 1234.5) + String.format("%s%n%2$s %s", "a", "b"));
}
