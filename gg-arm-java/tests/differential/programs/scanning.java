import java.io.*;
import java.util.*;

void main() throws IOException {
    var scanner = new Scanner("12 3.5 word\nsecond line\n9000000000");
    IO.println(scanner.nextInt() + scanner.nextDouble() + scanner.next() + "|" + scanner.nextLine() + "|" + scanner.nextLine());
    IO.println(scanner.hasNextInt() + " " + scanner.nextLong() + " " + scanner.hasNext());
    IO.println(new Scanner("a;b;c").useDelimiter(";").tokens().toList() + " " + new Scanner(System.in).hasNextLine());
    IO.println(new BufferedReader(new StringReader("x\r\ny")).lines().toList() + " " + new BufferedReader(new InputStreamReader(System.in)).readLine());
    var properties = new Properties();
    properties.load(new StringReader("# note\nname = gg\nsize: 3"));
    IO.println(new TreeMap<>(properties));
    var lines = new Scanner("7 rest\r\n\nold\rmac\u2028é\n".repeat(200) + "last");
    var seen = new ArrayList<Object>();
    while (lines.hasNextLine()) {
        seen.add(seen.size() % 3 == 0 && lines.hasNextInt() ? lines.nextInt() : lines.nextLine());
    }
    IO.println(seen.subList(0, 8) + " " + seen.hashCode());
}
