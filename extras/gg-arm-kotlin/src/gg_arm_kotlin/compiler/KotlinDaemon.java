package gg.kotlin;

import gg.compiler.Json;
import gg.compiler.Library;
import gg.compiler.Server;
import gg.compiler.Source;
import gg.compiler.Translator;
import gg.compiler.Unit;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.common.messages.MessageRenderer;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;

/** The Kotlin arm's compiler: kotlinc and the Java arm's translator in one JVM. It works in its own folder. */
public final class KotlinDaemon extends Server {

    private static final int WARM_UP_ROUNDS = 3;
    private static final Path OUTPUT = Path.of("classes");
    private static final Pattern LOCATED_ERROR = Pattern.compile("(?m)^\\S+:\\d+:\\d+: error: ");
    private static final List<String> OPTIONS = List.of(
        "-no-stdlib",
        "-no-reflect",
        "-nowarn",
        "-jvm-target",
        "21",
        "-Xdisable-default-scripting-plugin",
        "-d",
        OUTPUT.toString()
    );

    private final Library library;
    private final Unit standardLibrary;
    private final Path folder;
    /** kotlinc reads its class path from files, and remembers each by its name, so no name is used twice. */
    private final Map<Unit, Path> jars = new WeakHashMap<>();
    private int jarsWritten;

    private KotlinDaemon(Path javaFolder, Path folder, Path standardJar) throws IOException {
        this.folder = folder;
        library = new Library(javaFolder);
        standardLibrary = Unit.read(Files.readAllBytes(standardJar));
        jars.put(standardLibrary, standardJar);
    }

    /** Takes the folders that the two arms' compilers were built in, and the jar of Kotlin's standard library. */
    public static void main(String[] arguments) throws IOException {
        System.setProperty("kotlin.environment.keepalive", "true");
        new KotlinDaemon(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2])).start(WARM_UP_ROUNDS);
    }

    @Override
    protected void warmUp() throws IOException {
        var sample = new Source("program.kt", Files.readString(folder.resolve("WarmUp.kt")));
        answer("program", "main", List.of(sample), List.of());
    }

    /** The command is {@code program}, or {@code library} for the SDK or a code module. The argument names it. */
    @Override
    protected Map<String, Object> answer(String command, String name, List<Source> sources, List<Unit> units)
        throws IOException {
        boolean isLibrary = command.equals("library");
        var classPath = Stream.concat(units.stream(), Stream.of(standardLibrary, library.gson)).toList();
        var options = new ArrayList<>(List.of("-module-name", name, "-classpath", asFiles(classPath)));
        if (isLibrary) {
            options.addAll(DocumentationPlugin.options(folder.resolve("compiler.jar")));
        }
        var files = new TreeMap<String, byte[]>();
        String rejection = compile(sources, options, files);
        if (rejection != null) {
            return Json.object("rejection", rejection);
        }
        var written = new WrittenClasses(files, sources.getFirst().getName());
        var errors = new ArrayList<>(written.unavailableUses(library, classPath));
        var entryPoint = isLibrary ? null : written.entryPoint();
        if (!isLibrary && entryPoint == null) {
            errors.add(sources.getFirst().getName() + ":1: error: the program declares no fun main()");
        }
        if (!errors.isEmpty()) {
            return Json.object("rejection", String.join("\n", errors));
        }
        var reply = Translator.reply(files, classPath, isLibrary);
        reply.put("entryPoint", entryPoint);
        reply.put("documentation", isLibrary ? DocumentationPlugin.takeResult() : null);
        return reply;
    }

    private String asFiles(List<Unit> classPath) throws IOException {
        var paths = new ArrayList<String>();
        for (Unit unit : classPath) {
            if (!jars.containsKey(unit)) {
                jars.put(unit, Files.write(Path.of(++jarsWritten + ".jar"), unit.jar));
            }
            paths.add(jars.get(unit).toString());
        }
        return String.join(File.pathSeparator, paths);
    }

    /** Returns kotlinc's diagnostics if it refuses the sources. Otherwise it puts what it wrote in {@code files}. */
    private static String compile(List<Source> sources, List<String> options, Map<String, byte[]> files)
        throws IOException {
        var arguments = new ArrayList<>(OPTIONS);
        arguments.addAll(options);
        var diagnostics = new ByteArrayOutputStream();
        try {
            for (Source source : sources) {
                arguments.add(Files.writeString(Path.of(source.getName()), source.text).toString());
            }
            ExitCode exit = new K2JVMCompiler().exec(
                new PrintStream(diagnostics),
                MessageRenderer.PLAIN_RELATIVE_PATHS,
                arguments.toArray(String[]::new)
            );
            if (exit == ExitCode.COMPILATION_ERROR && LOCATED_ERROR.matcher(diagnostics.toString()).find()) {
                return diagnostics.toString();
            } else if (exit != ExitCode.OK) {
                throw new IllegalStateException(diagnostics.toString());
            }
            return null;
        } finally {
            takeOutput(files);
            for (Source source : sources) {
                Files.deleteIfExists(Path.of(source.getName()));
            }
        }
    }

    private static void takeOutput(Map<String, byte[]> files) throws IOException {
        try (var paths = Files.walk(Files.createDirectories(OUTPUT))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                if (Files.isRegularFile(path)) {
                    files.put(OUTPUT.relativize(path).toString(), Files.readAllBytes(path));
                }
                Files.delete(path);
            }
        }
    }
}
