package gg.compiler;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The library that programs run on: Gson, and the part of the JDK that the rules in install/library.txt select. */
public final class Library {

    static final String OFFERED_MODULES = "java.base,java.xml";
    private static final Path MODULES = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    private static final List<Path> ROOTS = Stream.of("java.base", "java.xml", "jdk.localedata")
        .map(MODULES::resolve)
        .toList();
    private static final Pattern TRANSLATED_XML_MESSAGES = Pattern.compile(
        "(com|javax)/.*_[a-z]{2}(_[A-Z]{2})?\\.\\w+"
    );
    static final Hierarchy HIERARCHY = new Hierarchy(Library::classFile, null);

    public final Unit gson;
    private final Map<String, Character> rules = new HashMap<>();

    /** Takes the folder that holds library.txt and gson.jar. */
    public Library(Path folder) throws IOException {
        gson = Unit.read(Files.readAllBytes(folder.resolve("gson.jar")));
        for (String line : Files.readAllLines(folder.resolve("library.txt"))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                for (String prefix : line.substring(1).strip().split(" +")) {
                    rules.put(prefix, line.charAt(0));
                }
            }
        }
    }

    /** Returns the sign of the most specific rule that covers a class, or a member written {@code class::name}. */
    private char sign(String name) {
        for (int end = name.length(); end > 0; end--) {
            String start = name.substring(0, end);
            boolean whole = end == name.length() || ".$:".indexOf(name.charAt(end)) >= 0;
            Character sign = whole && rules.containsKey(start) ? rules.get(start) : rules.get(start + "*");
            if (sign != null) {
                return sign;
            }
        }
        return '-';
    }

    /** Returns whether a program may use one of the JDK's classes, or a member written {@code class::name}. */
    public boolean offers(String name) {
        return sign(name) == '+';
    }

    private static byte[] classFile(String name) {
        for (Path root : ROOTS) {
            Path file = root.resolve(name.replace('.', '/') + ".class");
            if (Files.exists(file)) {
                return read(file);
            }
        }
        return null;
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the library's folder, and the archive to write its translation to. */
    public static void main(String[] arguments) throws IOException {
        new Library(Path.of(arguments[0])).translate().write(Path.of(arguments[1]));
    }

    private Archive translate() throws IOException {
        var archive = new Archive();
        var classes = new TreeMap<String, byte[]>();
        for (Path root : ROOTS) {
            try (var files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String path = root.relativize(file).toString();
                    if (TRANSLATED_XML_MESSAGES.matcher(path).matches()) {
                        continue;
                    }
                    if (path.endsWith(".class") && sign(Names.ofClassFile(path)) != '-') {
                        classes.put(Names.ofClassFile(path), read(file));
                    } else if (!path.endsWith(".class") && sign(Names.dotted(path)) != '-') {
                        archive.addText("/" + path, base64(file));
                    }
                }
            }
        }
        archive.addText("/tzdb.dat", base64(Path.of(System.getProperty("java.home"), "lib", "tzdb.dat")));
        archive.addClasses(classes, HIERARCHY);
        archive.addLibrary(gson);
        return archive;
    }

    private static String base64(Path file) {
        return Base64.getEncoder().encodeToString(read(file));
    }
}
