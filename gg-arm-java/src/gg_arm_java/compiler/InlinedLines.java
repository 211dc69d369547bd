package gg.compiler;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A class file's source map (JSR 45). A compiler that inlines gives the copied code line numbers past the end of the
 * file. The map's first stratum says where that code was written, and a second one where it was called.
 */
public record InlinedLines(Map<Integer, Place> origins, Map<Integer, Place> calls) {
    private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d+) (.+)\\n(.+)$");
    private static final Pattern RANGE = Pattern.compile("(?m)^(\\d+)#(\\d+)(?:,(\\d+))?:(\\d+)(?:,(\\d+))?$");

    private record Place(String className, String file, int line) {}

    public static InlinedLines parse(String sourceMap) {
        String[] strata = sourceMap.split("(?m)^\\*S ");
        return new InlinedLines(places(strata[1]), strata.length > 2 ? places(strata[2]) : Map.of());
    }

    /** Returns the line that a number in the line table stands for. For inlined code, that is the line of the call. */
    public int ownLine(int number) {
        Place place = calls.getOrDefault(number, origins.get(number));
        return place == null ? number : place.line;
    }

    /** Maps each number that stands for another line to its class, file and line, and the line of its call. */
    Map<String, Object> describe() {
        var lines = new TreeMap<String, Object>();
        origins.forEach((number, place) -> {
            if (number != place.line || calls.containsKey(number)) {
                var entry = Json.object("className", place.className, "file", place.file, "line", place.line);
                entry.put("calledAt", calls.containsKey(number) ? calls.get(number).line : null);
                lines.put(number.toString(), entry);
            }
        });
        return lines;
    }

    private static Map<Integer, Place> places(String stratum) {
        var files = new HashMap<String, Place>();
        FILE.matcher(stratum)
            .results()
            .forEach(file -> files.put(file.group(1), new Place(Names.dotted(file.group(3)), file.group(2), 0)));
        var places = new HashMap<Integer, Place>();
        for (var range : RANGE.matcher(stratum).results().toList()) {
            Place file = files.get(range.group(2));
            int sourceLines = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            int numbersPerLine = range.group(5) == null ? 1 : Integer.parseInt(range.group(5));
            for (int offset = 0; offset < sourceLines * numbersPerLine; offset++) {
                int line = Integer.parseInt(range.group(1)) + offset / numbersPerLine;
                places.put(Integer.parseInt(range.group(4)) + offset, new Place(file.className, file.file, line));
            }
        }
        return places;
    }
}
