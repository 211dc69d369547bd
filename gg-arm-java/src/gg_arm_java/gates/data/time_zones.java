import gg.Views;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

public class Main {
    public static void main(String[] args) throws Exception {
        var berlin = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.of("Europe/Berlin"));
        String before = berlin.format(Instant.parse("2024-03-31T00:30:00Z"));
        String after = berlin.format(Instant.parse("2024-03-31T01:30:00Z"));
        Views.openText("time_zones", before + "\n" + after);
    }
}
