import java.util.*;
import java.util.stream.*;

/** The compiler warms up on this program while it is idle. It is never run. */
public class WarmUp {
    sealed interface Shape permits Square, Circle {}

    record Square(int side) implements Shape {}

    record Circle(double radius) implements Shape {}

    enum Size { SMALL, LARGE }

    static double area(Shape shape) {
        return switch (shape) {
            case Square(int side) -> side * side;
            case Circle circle -> Math.PI * circle.radius() * circle.radius();
        };
    }

    public static void main(String[] args) throws Exception {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : "one two two".toLowerCase().split("\\s+")) {
            counts.merge(word, 1, Integer::sum);
        }
        var out = new StringBuilder();
        try (var reader = new java.io.StringReader("text")) {
            for (int c = reader.read(); c >= 0; c = reader.read()) {
                out.append((char) c).append(c % 2 == 0 ? Size.SMALL : Size.LARGE);
            }
        } catch (IllegalStateException e) {
            System.err.println("failed: " + e.getMessage());
        }
        String report = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(10)
                .map(entry -> String.format("%s %d", entry.getKey(), entry.getValue()))
                .collect(Collectors.joining("\n"));
        System.out.println(report + out + area(new Square(List.of(1, 2).size())));
    }
}
