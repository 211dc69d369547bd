import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.function.*;

/** Numbers and dates have quick ways for their usual forms. */
void show(String text, Function<String, Object> parser) {
    try {
        IO.println(parser.apply(text));
    } catch (RuntimeException e) {
        IO.println(e);
    }
}

void main() {
    for (String text : List.of("0", "007", "-0", "+5", "2147483647", "2147483648", "-2147483648", "999999999999999", "9223372036854775808",
            "", " 1", "1 ", "1.", ".5", "1.50", "-1e3", "1e", "0x10", "0b1", "1_0", "1d", "Infinity", "-", "٣", "4.9e-325")) {
        List.<Function<String, Object>>of(Integer::parseInt, Long::valueOf, Double::parseDouble).forEach(parser -> show(text, parser));
    }
    for (String text : List.of("2024-02-29", "2023-02-29", "2024-13-01", "0099-01-01T00:00:00Z", "1969-12-31T23:59:59.5Z", "2024-03-31T01:30:00",
            "2024-03-31T01:30", "2024-04-31T01:30:00Z", "2024-03-31T24:00:00Z", "2016-12-31T23:59:60Z", "2024-03-31T01:30:00.123456789-03:30",
            "2024-03-31T01:30:00+19:00", "2024-03-31T01:30:00-00:00", "2024-03-31t01:30:00z", "2024-03-31T01:30:00+01:00[Europe/Berlin]")) {
        List.<Function<String, Object>>of(Instant::parse, LocalDate::parse, LocalDateTime::parse, OffsetDateTime::parse, ZonedDateTime::parse)
            .forEach(parser -> show(text, parser));
    }
    for (long seconds : new long[] {-1, 1711846800, -12219292801L, -62167219201L, 8_640_000_000_000L, 9_000_000_000_000L}) {
        IO.println(Instant.ofEpochSecond(seconds, 5).atZone(ZoneId.of("Europe/Berlin")));
    }
    String[][] cases = {
        {"dd/MMM/yyyy:HH:mm:ss Z", "10/Oct/2024:13:55:36 -0700", "31/Feb/2024:13:55:36 +0000", "10/OCT/2024:13:55:36 +0000", "10/Oct/2024:13:55:36 +2500"},
        {"yyyy-MM-dd HH:mm:ss,SSS", "2024-01-05 07:08:09,010", "2024-01-05 24:00:00,000", "2024-01-05 07:08:09,01"},
        {"dd.MM.uuuu", "05.01.2024", "05x01x2024", "00.01.2024"},
        {"yyyy-MM-dd'T'HH:mmXXX", "2024-01-05T07:08Z", "2024-01-05T07:08+05:45"},
    };
    for (String[] each : cases) {
        var plain = DateTimeFormatter.ofPattern(each[0]);
        for (var formatter : List.of(plain, plain.withZone(ZoneOffset.ofHours(3)))) {
            for (String text : Arrays.copyOfRange(each, 1, each.length)) {
                show(text, it -> LocalDate.parse(it, formatter));
                show(text, it -> ZonedDateTime.parse(it, formatter));
            }
        }
    }
}
