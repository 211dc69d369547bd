package gg.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Carries the SDK's calls. A {@code json} is a part of a reply, which only these methods can read (natives/wire.js). */
public final class Wire {
    private Wire() {}

    /** A JSON object, as each name followed by its value. */
    public record Fields(Object... pairs) {}

    public static Fields fields(Object... pairs) {
        return new Fields(pairs);
    }

    public static <T> Object list(List<T> items, Function<T, Object> encode) {
        return items == null ? null : items.stream().map(encode).toList();
    }

    public static <T> Object map(Map<String, T> items, Function<T, Object> encode) {
        if (items == null) {
            return null;
        }
        var encoded = new LinkedHashMap<String, Object>();
        items.forEach((key, value) -> encoded.put(key, encode.apply(value)));
        return encoded;
    }

    public static <T> Object optional(Optional<T> value, Function<T, Object> encode) {
        return value == null ? null : value.map(encode);
    }

    public static native Object call(String operation, Fields arguments);

    public static native Object field(Object json, String name);

    public static native boolean asBoolean(Object json);

    public static native long asLong(Object json);

    public static native double asDouble(Object json);

    public static native String asString(Object json);

    public static native Object asJson(Object json);

    public static native <T> List<T> asList(Object json, Function<Object, T> decode);

    public static native <T> Map<String, T> asMap(Object json, Function<Object, T> decode);

    public static <T> Optional<T> asOptional(Object json, Function<Object, T> decode) {
        return json == null ? Optional.empty() : Optional.of(decode.apply(json));
    }
}
