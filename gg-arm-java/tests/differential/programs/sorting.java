import java.util.*;
import java.util.stream.*;

record Person(String name, int age, Double score) {}

void main() {
    var people = new ArrayList<>(List.of(new Person("bo", 30, 2.5), new Person("Al", 25, null), new Person("cy", 30, 1.0), new Person("Di", 25, 9.0)));
    people.sort(Comparator.comparingInt(Person::age).reversed().thenComparing(Person::name, String.CASE_INSENSITIVE_ORDER));
    IO.println(people);
    people.sort(Comparator.comparing(Person::score, Comparator.nullsLast(Comparator.naturalOrder())));
    IO.println(people.stream().map(Person::name).toList());
    double[] doubles = {2, Double.NaN, 0.0, -0.0, -1};
    Arrays.sort(doubles);
    int[] ints = new Random(1).ints(200, 0, 1000).toArray();
    Arrays.sort(ints, 0, 150);
    IO.println(Arrays.toString(doubles) + Arrays.hashCode(ints) + " " + Arrays.binarySearch(ints, 0, 150, 500));
    var many = IntStream.range(0, 300).boxed().collect(Collectors.toList());
    Collections.shuffle(many, new Random(7));
    many.sort(Comparator.comparing(n -> n % 7));
    IO.println(many.subList(0, 12) + " " + Stream.of("b", "A", "é", "_", "a").sorted().toList());
    IO.println(Stream.of(2.5, -1.0, 1 / 0.0, 2.5, 1 / 0.0).sorted().toList() + " " + Stream.of(0.0, Double.NaN, -0.0, 1.0).sorted().toList());
    Long[] longs = {7L, Long.MAX_VALUE, Long.MIN_VALUE, 3L, -9L};
    Arrays.sort(longs, 1, 4);
    IO.println(Arrays.toString(longs) + Stream.of("\uffff", "😀", "").sorted().map(String::length).toList());
}
