package gg.compiler;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes maps, collections, strings, numbers and booleans as JSON. */
public final class Json {

    private Json() {}

    /** Returns a map of each key to the value that follows it. */
    public static Map<String, Object> object(Object... keysAndValues) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }

    static String write(Object value) {
        return switch (value) {
            case null -> "null";
            case String text -> Names.quote(text);
            case Collection<?> items -> items
                .stream()
                .map(Json::write)
                .collect(Collectors.joining(",", "[", "]"));
            case Map<?, ?> map -> map.entrySet()
                .stream()
                .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
            default -> value.toString();
        };
    }
}
