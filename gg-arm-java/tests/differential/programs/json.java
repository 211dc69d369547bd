import com.google.gson.*;
import com.google.gson.annotations.*;
import com.google.gson.reflect.*;
import java.time.*;
import java.util.*;

record Order(String item, @SerializedName(value = "n", alternate = {"count"}) long count, List<String> tags) {}

enum Colour { RED, @SerializedName("blau") BLUE }

static class Box<T> {
    int unset = 3;
    transient String hidden = "hidden";
    Map<String, T> items;
    Colour colour;
    char[] letters;
}

void main() {
    for (String text : List.of("{\"b\": 1.0, \"a\": [true, null, \"é\\n\", 12345678901234567890, 1E2], \"b\": {\"__proto__\": -0}}", "{\"b\": 1, \"7\": 2}",
            "{lenient: 'yes'}", "", "7", "{\"cut\": ", "[1] 2", "[".repeat(300) + "]".repeat(300))) {
        try {
            IO.println(JsonParser.parseString(text));
        } catch (JsonParseException e) {
            IO.println(e.getMessage().lines().findFirst().orElseThrow());
        }
    }
    JsonObject object = JsonParser.parseString("{\"inner\": {\"ms\": 12.50}, \"none\": null}").getAsJsonObject();
    object.getAsJsonObject("inner").addProperty("added", 'x');
    IO.println(List.of(object.has("none"), object.has("toString"), object.get("none").isJsonNull(), object.get("inner") == object.get("inner")));
    IO.println(object.get("absent") + " " + object.keySet() + object.remove("none") + object.has("none") + object.equals(object.deepCopy()) + object);

    var gson = new GsonBuilder().setPrettyPrinting().create();
    List<Order> orders = gson.fromJson("[{\"item\": \"tea\", \"count\": 5000000000, \"tags\": [\"hot\"]}]", new TypeToken<List<Order>>() {}.getType());
    Box<Order> box = gson.fromJson("{items: {x: {n: 1}}, colour: blau, letters: [a], hidden: no}", new TypeToken<Box<Order>>() {});
    IO.println(orders + box.hidden + gson.toJson(box) + gson.fromJson("{a: [1, b]}", Map.class) + gson.toJson(List.of(DayOfWeek.MONDAY, LocalDate.of(2024, 2, 29))));
    for (Runnable mistake : List.<Runnable>of(() -> gson.fromJson("{n: 1.5}", Order.class), () -> gson.fromJson("{n: null}", Order.class))) {
        try {
            mistake.run();
        } catch (JsonParseException e) {
            IO.println(e);
        }
    }
}
