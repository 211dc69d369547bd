package gg.compiler;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.teavm.asm.ClassReader;
import org.teavm.asm.Opcodes;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.MethodInsnNode;
import org.teavm.asm.tree.MethodNode;
import org.teavm.model.ReferenceCache;

/** Turns class files into what the guest links: for each a header, its details, and the JavaScript of each method. */
public final class Translator {

    private static final int NOT_VIRTUAL = Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE;

    private Translator() {}

    /**
     * Returns the reply for a compilation that succeeded: the translation of each class, and if others will be compiled
     * against them, the files themselves. {@code files} holds what the compiler wrote, by its path in a jar.
     */
    public static Map<String, Object> reply(Map<String, byte[]> files, List<Unit> classPath, boolean keepFiles) {
        var written = new LinkedHashMap<String, byte[]>();
        var kept = new LinkedHashMap<String, Object>();
        files.forEach((path, bytes) -> {
            if (path.endsWith(".class")) {
                written.put(Names.ofClassFile(path), bytes);
            }
            if (keepFiles) {
                kept.put(path, Base64.getEncoder().encodeToString(bytes));
            }
        });
        var hierarchy = new Hierarchy(
            name -> written.getOrDefault(name, Unit.find(classPath, name)),
            Library.HIERARCHY
        );
        var classes = new LinkedHashMap<String, Object>();
        written.forEach((name, bytes) -> classes.put(name, translate(bytes, hierarchy, false)));
        return Json.object("classes", classes, "classFiles", kept);
    }

    static Map<String, Object> translate(byte[] classFile, Hierarchy hierarchy, boolean isLibrary) {
        var node = new ClassNode();
        new ClassReader(classFile).accept(node, ClassReader.SKIP_FRAMES);
        String name = Names.dotted(node.name);
        String details = Json.write(new Details(node, hierarchy).describe());
        var calls = new Calls(hierarchy);
        var sites = new CallSites(calls, name);
        var cache = new ReferenceCache();
        // The keys travel as two strings, which the guest can search without building anything.
        var virtual = new StringBuilder(" ");
        var direct = new StringBuilder(" ");
        var methods = new LinkedHashMap<String, String>();
        for (MethodNode method : node.methods) {
            String key = hierarchy.methodKey(name, method.name, method.desc);
            if ((method.access & Opcodes.ACC_ABSTRACT) != 0 || onlyForwards(method, key, hierarchy)) {
                continue;
            }
            ((method.access & NOT_VIRTUAL) != 0 || method.name.equals("<init>") ? direct : virtual)
                .append(key)
                .append(' ');
            if ((method.access & Opcodes.ACC_NATIVE) == 0) {
                try {
                    var lowering = new Lowering(method, sites);
                    var tree = Decompilation.of(name, method, cache);
                    methods.put(key, Statements.render(tree, lowering, calls, isLibrary));
                } catch (RuntimeException e) {
                    throw new IllegalStateException("cannot translate " + name + "." + key, e);
                }
            }
        }
        var header = Json.object(
            "supertypes",
            hierarchy.supertypes(name),
            "virtual",
            virtual.toString(),
            "direct",
            direct.toString(),
            "file",
            node.sourceFile,
            "flags",
            node.access & 0xffff
        );
        header.put("interfaces", node.interfaces.stream().map(Names::dotted).toList());
        if (node.sourceDebug != null && !isLibrary) {
            header.put("inlined", InlinedLines.parse(node.sourceDebug).describe());
        }
        if (node.permittedSubclasses != null) {
            header.put("permitted", node.permittedSubclasses.stream().map(Names::dotted).toList());
        }
        for (var nested : node.innerClasses) {
            if (nested.name.equals(node.name)) {
                String outer = nested.outerName == null ? node.outerClass : nested.outerName;
                header.putAll(
                    Json.object(
                        "simpleName",
                        nested.innerName == null ? "" : nested.innerName,
                        "outer",
                        outer == null ? null : Names.dotted(outer),
                        "local",
                        nested.outerName == null,
                        "flags",
                        nested.access
                    )
                );
            }
        }
        return Json.object("header", header, "details", details, "methods", methods);
    }

    /** A bridge to a method with the same key would call itself, or hide the inherited method that it stands for. */
    private static boolean onlyForwards(MethodNode method, String key, Hierarchy hierarchy) {
        if ((method.access & Opcodes.ACC_BRIDGE) != 0) {
            for (var instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call) {
                    return hierarchy.methodKey(Names.dotted(call.owner), call.name, call.desc).equals(key);
                }
            }
        }
        return false;
    }
}
