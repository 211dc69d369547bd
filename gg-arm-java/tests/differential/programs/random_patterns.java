import java.util.*;
import java.util.regex.*;

/** The engine's matcher stands in for the JDK's wherever the two agree, so every kind of pattern is tried. */
final Random random = new Random(5);
final String[] atoms = {"a", "b", "B", "-", " ", ".", "\\s", "\\S", "\\w", "\\W", "\\d", "\\R", "\\n", "\\.", "\\-", "[a-c]", "[^a\\s]",
    "[\\s-]", "[-a]", "[\\w.]", "[^\\W_]", "[+-\\/]", "[\\]^]", "[Z-a]", "[\\w-a]", "/", "]", "^", "$", "\\b", "\\B", "\\A", "\\z", "\\Z",
    "\\Qa.\\E", "\\p{L}", "\\P{Lu}", "\\p{Punct}", "\\h", "\\x61", "\\u00e9", "😀", "\\1", "[a&&b]"};
final String[] openings = {"(", "(", "(", "(?:", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?>"};
final String[] quantifiers = {"", "", "", "", "", "+", "*", "?", "{2}", "{1,}", "{0,2}", "+?", "*?", "??"};
final String[] letters = {"a", "a", "b", "b", "A", "-", " ", "\n", "\r", "\r\n", ".", "_", "7", "é", "É", "\u0301", "😀", "\u000b", "\u0085", "]", "/"};

String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
}

String pattern(int depth) {
    String pattern = "";
    for (int i = random.nextInt(3); i >= 0; i--) {
        pattern += (depth > 0 && random.nextInt(3) == 0 ? pick(openings) + pattern(depth - 1) + ")" : pick(atoms)) + pick(quantifiers);
    }
    return random.nextInt(5) == 0 ? pattern + "|" + pattern(0) : pattern;
}

List<Object> groups(Matcher matcher) {
    var found = new ArrayList<Object>();
    for (int group = 0; group <= matcher.groupCount(); group++) {
        found.add(matcher.group(group));
    }
    for (int group = 0; group <= matcher.groupCount(); group++) {
        found.add(matcher.start(group) * 100 + matcher.end(group));
    }
    return found;
}

List<Object> results(String pattern, String text) {
    var results = new ArrayList<Object>();
    results.addAll(List.of(List.of(text.split(pattern)), List.of(text.split(pattern, 2)), text.replaceAll(pattern, "#"), text.matches(pattern)));
    var matcher = Pattern.compile(pattern).matcher(text);
    while (matcher.find()) {
        results.add(groups(matcher));
    }
    results.add(matcher.reset().lookingAt() ? groups(matcher) : matcher.hitEnd());
    results.add(matcher.matches() ? groups(matcher) : null);
    return results;
}

void main() {
    for (int round = 0; round < 400; round++) {
        String pattern = pick("", "", "", "(?i)", "(?m)", "(?s)") + pattern(2);
        var results = new ArrayList<Object>();
        for (int length = 0; length < 7; length++) {
            String text = "";
            for (int i = 0; i < length; i++) {
                text += pick(letters);
            }
            try {
                results.add(results(pattern, text));
            } catch (PatternSyntaxException e) {
                results.add(e.getDescription());
            }
        }
        IO.println(pattern + " " + results.hashCode());
    }
}
