package gg.kotlin;

import gg.compiler.InlinedLines;
import gg.compiler.Json;
import gg.compiler.Library;
import gg.compiler.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.teavm.asm.ClassReader;
import org.teavm.asm.Opcodes;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.FieldInsnNode;
import org.teavm.asm.tree.LineNumberNode;
import org.teavm.asm.tree.MethodInsnNode;
import org.teavm.asm.tree.MethodNode;

/** Reads the classes that kotlinc wrote for one source file. */
final class WrittenClasses {

    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private final List<ClassNode> classes = new ArrayList<>();
    private final String file;

    WrittenClasses(Map<String, byte[]> files, String file) {
        this.file = file;
        files.forEach((path, bytes) -> {
            if (path.endsWith(".class")) {
                classes.add(new ClassNode());
                new ClassReader(bytes).accept(classes.getLast(), ClassReader.SKIP_FRAMES);
            }
        });
    }

    /** Returns the {@code main} that the {@code java} launcher would call, or null. A top-level one comes first. */
    Map<String, Object> entryPoint() {
        return classes
            .stream()
            .filter(node -> node.methods.stream().anyMatch(WrittenClasses::isMain))
            .min(Comparator.comparing(node -> !node.name.endsWith("Kt")))
            .map(node -> Json.object("className", dotted(node.name), "key", "main(String[])", "isStatic", true))
            .orElse(null);
    }

    private static boolean isMain(MethodNode method) {
        return (
            (method.access & PUBLIC_STATIC) == PUBLIC_STATIC &&
            (method.name + method.desc).equals("main([Ljava/lang/String;)V")
        );
    }

    /** Returns an error at the first use of each of the JDK's classes and methods that the runtime lacks. */
    List<String> unavailableUses(Library library, List<Unit> classPath) {
        var firstLines = new HashMap<String, Integer>();
        for (ClassNode node : classes) {
            var inlined = node.sourceDebug == null ? null : InlinedLines.parse(node.sourceDebug);
            int line = 1;
            for (var instruction : node.methods.stream().flatMap(WrittenClasses::instructions).toList()) {
                String missing = null;
                switch (instruction) {
                    case LineNumberNode number -> line = inlined == null ? number.line : inlined.ownLine(number.line);
                    case MethodInsnNode call -> missing = missing(library, classPath, call.owner, call.name);
                    case FieldInsnNode field -> missing = missing(library, classPath, field.owner, field.name);
                    default -> {
                    }
                }
                if (missing != null) {
                    firstLines.merge(missing, line, Math::min);
                }
            }
        }
        return firstLines
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
            .map(use -> "%s:%d: error: %s is not available in gg".formatted(file, use.getValue(), use.getKey()))
            .toList();
    }

    private static Stream<Object> instructions(MethodNode method) {
        return Stream.of((Object[]) method.instructions.toArray());
    }

    private String missing(Library library, List<Unit> classPath, String owner, String member) {
        String name = dotted(owner);
        if (
            (library.offers(name + "::" + member) && library.offers(name)) ||
            owner.startsWith("[") ||
            classPath.stream().anyMatch(unit -> unit.classes.containsKey(name)) ||
            classes.stream().anyMatch(node -> Objects.equals(node.name, owner))
        ) {
            return null;
        }
        return library.offers(name) ? "method " + name + "." + member : "class " + name;
    }

    private static String dotted(String internalName) {
        return internalName.replace('/', '.');
    }
}
