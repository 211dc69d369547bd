package gg.compiler;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.teavm.asm.ClassReader;
import org.teavm.asm.Opcodes;
import org.teavm.asm.Type;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.MethodNode;

/** Answers questions about classes from their bytes. No class is ever loaded into this JVM. */
final class Hierarchy {

    private final Function<String, byte[]> source;
    private final Hierarchy parent;
    private final Map<String, Optional<ClassNode>> outlines = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> ambiguousMethods = new ConcurrentHashMap<>();

    /** {@code source} gives a class file by binary name, or null to leave it to {@code parent}. */
    Hierarchy(Function<String, byte[]> source, Hierarchy parent) {
        this.source = source;
        this.parent = parent;
    }

    private ClassNode outline(String name) {
        return outlines.computeIfAbsent(name, this::read).orElseGet(() -> parent == null ? null : parent.outline(name));
    }

    private Optional<ClassNode> read(String name) {
        return Optional.ofNullable(source.apply(name)).map(bytes -> {
            var node = new ClassNode();
            new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            return node;
        });
    }

    private List<String> superclasses(String name) {
        var chain = new ArrayList<String>();
        for (var node = outline(name); node != null && node.superName != null; node = outline(chain.getLast())) {
            chain.add(Names.dotted(node.superName));
        }
        return chain;
    }

    /**
     * Returns every supertype in the order that a method is sought: classes upwards, then each interface before those
     * it extends.
     */
    List<String> supertypes(String name) {
        var order = superclasses(name);
        var interfaces = new ArrayList<String>();
        var seen = new HashSet<String>();
        collectInterfaces(name, seen, interfaces);
        order.forEach(superclass -> collectInterfaces(superclass, seen, interfaces));
        order.addAll(interfaces.reversed());
        return order;
    }

    private void collectInterfaces(String name, Set<String> seen, List<String> postorder) {
        var node = outline(name);
        for (String each : node == null ? List.<String>of() : node.interfaces) {
            if (seen.add(each)) {
                collectInterfaces(Names.dotted(each), seen, postorder);
                postorder.add(Names.dotted(each));
            }
        }
    }

    boolean isPrivate(String owner, String name, String descriptor) {
        var node = outline(owner);
        return (
            node != null &&
            node.methods
                .stream()
                .anyMatch(
                    method ->
                        (method.access & Opcodes.ACC_PRIVATE) != 0 &&
                        method.name.equals(name) &&
                        method.desc.equals(descriptor)
                )
        );
    }

    /**
     * Returns a method's key. It names the return type too if a class has another method that differs in nothing
     * else, as Kotlin's {@code maxOrNull} of doubles does from that of floats. javac writes no such pair.
     */
    String methodKey(String owner, String name, String descriptor) {
        boolean isAmbiguous =
            !owner.startsWith("java.") &&
            ambiguousMethods.computeIfAbsent(owner, this::findAmbiguousMethods).contains(name + descriptor);
        return Names.method(
            isAmbiguous ? name + ":" + Type.getReturnType(descriptor).getClassName() : name,
            descriptor
        );
    }

    private Set<String> findAmbiguousMethods(String owner) {
        var found = new HashSet<String>();
        Stream.concat(Stream.of(owner), supertypes(owner).stream())
            .filter(name -> !name.startsWith("java."))
            .map(this::outline)
            .filter(Objects::nonNull)
            .flatMap(node -> node.methods.stream().collect(groupingBy(Hierarchy::plainKey)).values().stream())
            .filter(namesakes -> namesakes.size() > 1)
            .forEach(namesakes -> {
                var real = namesakes
                    .stream()
                    .filter(method -> (method.access & Opcodes.ACC_BRIDGE) == 0)
                    .toList();
                for (MethodNode method : real) {
                    // A bridge to a method that returns an object changes nothing, so the two can share a key.
                    if (real.size() > 1 || Type.getReturnType(method.desc).getSort() < Type.ARRAY) {
                        found.add(method.name + method.desc);
                    }
                }
            });
        return found;
    }

    private static String plainKey(MethodNode method) {
        return method.name + method.desc.substring(0, method.desc.indexOf(')'));
    }

    /** Returns a field's key: qualified by its class if static, and numbered if it hides a superclass's field. */
    String fieldKey(String owner, String name, boolean isStatic) {
        var candidates = new ArrayList<>(List.of(owner));
        if (descriptor(owner, name) == null) {
            candidates.addAll(supertypes(owner));
        }
        for (String candidate : candidates) {
            String descriptor = descriptor(candidate, name);
            if (descriptor == null) {
                continue;
            }
            if (isStatic) {
                return candidate + "::" + name + Names.fieldSuffix(descriptor);
            }
            long hidden = superclasses(candidate)
                .stream()
                .filter(each -> descriptor(each, name) != null)
                .count();
            return name + Names.fieldSuffix(descriptor) + (hidden == 0 ? "" : hidden);
        }
        throw new IllegalStateException("no field " + name + " in " + owner);
    }

    private String descriptor(String owner, String field) {
        var node = outline(owner);
        if (node != null) {
            for (var each : node.fields) {
                if (each.name.equals(field)) {
                    return each.desc;
                }
            }
        }
        return null;
    }
}
