package gg.compiler;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.teavm.asm.ClassReader;
import org.teavm.asm.ClassWriter;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.MethodNode;

/** The files of a jar that a compilation may refer to: the SDK, a code module or a library. */
public final class Unit {

    /** Past this size, javac spends longer reading a class than compiling a program. */
    private static final int LARGE_BYTES = 32 << 10;
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;<]+)");

    /** The class files, by binary name. */
    public final Map<String, byte[]> classes;
    /** The jar itself, for a compiler that reads its class path from files. */
    public final byte[] jar;
    private final Map<String, ClassNode> outlines = new HashMap<>();

    private Unit(Map<String, byte[]> classes, byte[] jar) {
        this.jar = jar;
        this.classes = classes;
    }

    public static Unit read(byte[] jar) throws IOException {
        var classes = new HashMap<String, byte[]>();
        try (var zip = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
                    classes.put(Names.ofClassFile(entry.getName()), zip.readAllBytes());
                }
            }
        }
        return new Unit(classes, jar);
    }

    static byte[] find(List<Unit> units, String name) {
        return units
            .stream()
            .map(unit -> unit.classes.get(name))
            .filter(bytes -> bytes != null)
            .findFirst()
            .orElse(null);
    }

    /** Returns the SDK without the members of its large modules that a source made of these words cannot reach. */
    Unit narrowedTo(Set<String> words) {
        var kept = new HashMap<String, byte[]>();
        var large = new ArrayList<ClassNode>();
        var wanted = new ArrayDeque<String>();
        classes
            .keySet()
            .stream()
            .filter(name -> name.indexOf('$') < 0)
            .forEach(wanted::add);
        while (!wanted.isEmpty()) {
            String name = Names.dotted(wanted.remove());
            byte[] bytes = classes.get(name);
            if (bytes == null || kept.put(name, bytes) != null) {
                continue;
            }
            var outline = outlines.computeIfAbsent(name, _ -> outline(bytes));
            boolean isLarge = name.indexOf('$') < 0 && bytes.length > LARGE_BYTES;
            for (var nested : outline.innerClasses) {
                if (!isLarge || words.contains(nested.innerName)) {
                    wanted.add(nested.name);
                }
            }
            if (isLarge) {
                large.add(outline);
                named(outline, words)
                    .flatMap(method -> CLASS_IN_DESCRIPTOR.matcher(method.desc + method.signature).results())
                    .forEach(found -> wanted.add(found.group(1)));
            }
        }
        large.forEach(module -> kept.put(Names.dotted(module.name), narrow(module, words, kept.keySet())));
        return new Unit(kept, jar);
    }

    private static ClassNode outline(byte[] bytes) {
        var node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
        return node;
    }

    private static Stream<MethodNode> named(ClassNode module, Set<String> words) {
        return module.methods.stream().filter(method -> words.contains(method.name) || method.name.equals("<init>"));
    }

    private static byte[] narrow(ClassNode module, Set<String> words, Set<String> keptClasses) {
        var writer = new ClassWriter(0);
        writer.visit(module.version, module.access, module.name, null, module.superName, null);
        named(module, words).forEach(method -> method.accept(writer));
        for (var nested : module.innerClasses) {
            if (keptClasses.contains(Names.dotted(nested.name))) {
                nested.accept(writer);
            }
        }
        return writer.toByteArray();
    }
}
