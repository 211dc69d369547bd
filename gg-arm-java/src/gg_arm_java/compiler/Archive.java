package gg.compiler;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A zip file of a translated library, with one entry for each class or data file. classes.py reads it. */
public final class Archive {

    private final Map<String, byte[]> entries = new ConcurrentSkipListMap<>();

    /** Takes a library's jar, and the archive to write its translation to. */
    public static void main(String[] arguments) throws IOException {
        var archive = new Archive();
        archive.addLibrary(Unit.read(Files.readAllBytes(Path.of(arguments[0]))));
        archive.write(Path.of(arguments[1]));
    }

    void addLibrary(Unit jar) {
        addClasses(jar.classes, new Hierarchy(name -> Unit.find(List.of(jar), name), Library.HIERARCHY));
    }

    void addClasses(Map<String, byte[]> classes, Hierarchy hierarchy) {
        List.copyOf(classes.keySet())
            .parallelStream()
            .forEach(name -> addText(name, Json.write(Translator.translate(classes.get(name), hierarchy, true))));
    }

    void addText(String name, String text) {
        entries.put(name, text.getBytes());
    }

    void write(Path file) throws IOException {
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (var entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
    }
}
