package gg.compiler;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java arm's compiler: javac, javadoc and the translator in one JVM. */
public final class Daemon extends Server {

    private static final int WARM_UP_ROUNDS = 12;
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u+(\\p{XDigit}{4})");

    private final Library library;
    private final Source sample;

    private Daemon(Path folder) throws IOException {
        library = new Library(folder);
        sample = new Source("program.java", Files.readString(folder.resolve("WarmUp.java")));
    }

    /** Takes the folder that the compiler was built in. */
    public static void main(String[] arguments) throws IOException {
        new Daemon(Path.of(arguments[0])).start(WARM_UP_ROUNDS);
    }

    @Override
    protected void warmUp() {
        program(sample, List.of());
    }

    @Override
    protected Map<String, Object> answer(String command, String argument, List<Source> sources, List<Unit> units)
        throws IOException {
        var classPath = Stream.concat(units.stream(), Stream.of(library.gson)).toList();
        return switch (command) {
            case "program" -> program(sources.getFirst(), narrowed(classPath, units, sources.getFirst()));
            case "module" -> module(Wrapping.wrap(sources.getFirst(), argument), classPath);
            case "sdk" -> new Compilation(sources, units).run(true);
            case "document" -> Json.object("classes", CatalogueDoclet.read(sources, classPath));
            default -> throw new IllegalArgumentException(command);
        };
    }

    /**
     * Returns the class path with only those parts of the SDK that the source or a code module mentions, so that a
     * turn is as quick with thousands of tools as with none. The SDK is the first unit, and the rest are code modules.
     */
    private static List<Unit> narrowed(List<Unit> classPath, List<Unit> units, Source source) {
        var words = new HashSet<String>();
        addWords(UNICODE_ESCAPE.matcher(source.text).replaceAll(Daemon::unescape), words);
        for (Unit module : units.subList(1, units.size())) {
            module.classes.values().forEach(bytes -> addWords(new String(bytes, StandardCharsets.ISO_8859_1), words));
        }
        var narrowed = new ArrayList<>(classPath);
        narrowed.set(0, units.getFirst().narrowedTo(words));
        return narrowed;
    }

    private static void addWords(String text, Set<String> words) {
        WORD.matcher(text)
            .results()
            .forEach(found -> words.add(found.group()));
    }

    private static String unescape(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }

    private Compilation checked(Source source, List<Unit> classPath) {
        var compilation = new Compilation(List.of(source), classPath);
        compilation.task.addTaskListener(new Availability(compilation.task, library));
        return compilation;
    }

    private Map<String, Object> program(Source source, List<Unit> classPath) {
        var compilation = checked(source, classPath);
        var entryPoint = new EntryPoint(compilation.task);
        compilation.task.addTaskListener(entryPoint);
        var reply = compilation.run(false);
        if (entryPoint.found == null) {
            reply.putIfAbsent("rejection", source.getName() + ":1: error: " + EntryPoint.MISSING);
        }
        reply.put("entryPoint", entryPoint.found);
        return reply;
    }

    private Map<String, Object> module(Source source, List<Unit> classPath) {
        var reply = checked(source, classPath).run(true);
        reply.put("source", source.text);
        return reply;
    }
}
