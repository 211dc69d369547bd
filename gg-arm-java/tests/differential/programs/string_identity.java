import java.util.*;

enum Size { SMALL }

static String digits() {
    return "42";
}

void main() {
    String a = "a", empty = "", word = "word";
    String joined = "wo" + word.substring(2);
    IO.println(List.of(a == "a", new String("a") == a, new String("a").intern() == a, joined == word, joined.intern() == word, joined != word));
    IO.println(List.of("wo" + "rd" == word, a + "" == a, empty + a == a, digits() == "42", String.valueOf(42) == "42", ("4" + word.length() / 2).intern() == "42"));
    IO.println(List.of("a,b".split(",")[0] == a, word.trim() == word, word.substring(0) == word, word.toLowerCase() == word, "WORD".toLowerCase() == word));
    IO.println(List.of(word.replace('x', 'y') == word, word.strip() == word, word.concat("") == word, word.toString() == word, word.replace("x", "y") == word));
    IO.println(List.of(new StringBuilder(word).toString() == word, Size.SMALL.name() == "SMALL", List.of(joined).getFirst() == joined, String.valueOf('a') == a));
    Object boxed = joined;
    var byIdentity = new IdentityHashMap<String, Integer>(Map.of(word, 1));
    byIdentity.put(joined, 2);
    IO.println(List.of(boxed == joined, boxed == word, byIdentity.size()));
}
