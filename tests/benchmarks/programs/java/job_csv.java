import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

class Job {
    public static void main(String[] args) throws IOException {
        Map<String, Long> totals = new HashMap<>();
        try (BufferedReader reader = Files.newBufferedReader(Path.of("sales.csv"))) {
            String line;
            while ((line = reader.readLine()) != null) {
                String[] cells = line.split(",");
                totals.merge(cells[2], Long.parseLong(cells[4]) * Long.parseLong(cells[5]), Long::sum);
            }
        }
        System.out.println(totals.size() + " " + totals.values().stream().mapToLong(Long::longValue).sum());
    }
}
