package gg.compiler;

import com.sun.source.util.JavacTask;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** One run of javac, followed by the translation of what it wrote. */
final class Compilation {

    /** An annotation processor would run a program's code in this JVM. */
    private static final List<String> OPTIONS = List.of(
        "-proc:none",
        "--limit-modules",
        Library.OFFERED_MODULES,
        "-g:source,lines",
        "-nowarn",
        "-Xlint:-removal",
        "-Xdiags:verbose",
        "-XDsuppressNotes",
        "-XDignore.symbol.file"
    );

    final JavacTask task;
    private final StringWriter diagnostics = new StringWriter();
    private final MemoryFiles files;
    private final List<Unit> units;

    Compilation(List<Source> sources, List<Unit> units) {
        this.units = units;
        files = new MemoryFiles(units);
        task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(
            diagnostics,
            files,
            null,
            OPTIONS,
            null,
            sources
        );
    }

    /** Returns javac's diagnostics as {@code rejection}, or else the translator's reply. */
    Map<String, Object> run(boolean keepClassFiles) {
        if (!task.call()) {
            String text = diagnostics.toString();
            // javac catches its own crashes, and reports them as text.
            if (
                !text.stripTrailing().matches("(?s).*\\n(\\d+ errors?|only showing the first .*)(\\n\\d+ warnings?)?")
            ) {
                throw new IllegalStateException(text);
            }
            return Json.object("rejection", text);
        }
        return Translator.reply(files.written, units, keepClassFiles);
    }
}
