package gg.compiler;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.teavm.asm.Opcodes;
import org.teavm.asm.Type;
import org.teavm.asm.tree.AnnotationNode;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.FieldNode;
import org.teavm.asm.tree.MethodNode;

/** Describes what only reflection needs of a class, so that the guest can fetch it separately. */
record Details(ClassNode node, Hierarchy hierarchy) {
    /** A program cannot use reflection, and Gson is the one library that reads annotations. */
    private static final String KEPT_ANNOTATIONS = "Lcom/google/gson/annotations/";

    Map<String, Object> describe() {
        var details = Json.object("signature", node.signature, "annotations", annotations(node.visibleAnnotations));
        details.put("fields", node.fields.stream().map(this::field).toList());
        details.put("methods", node.methods.stream().filter(Details::isVisible).map(this::method).toList());
        if (node.recordComponents != null) {
            details.put(
                "components",
                node.recordComponents
                    .stream()
                    .map(component -> component.name)
                    .toList()
            );
        }
        return details;
    }

    private static boolean isVisible(MethodNode method) {
        return (method.access & Opcodes.ACC_SYNTHETIC) == 0 && !method.name.equals("<clinit>");
    }

    private Map<String, Object> field(FieldNode field) {
        boolean isStatic = (field.access & Opcodes.ACC_STATIC) != 0;
        var member = member(field.name, field.access, field.signature, field.visibleAnnotations);
        member.put("key", hierarchy.fieldKey(Names.dotted(node.name), field.name, isStatic));
        member.put("type", Type.getType(field.desc).getClassName());
        return member;
    }

    private Map<String, Object> method(MethodNode method) {
        var member = member(method.name, method.access, null, method.visibleAnnotations);
        member.put("key", hierarchy.methodKey(Names.dotted(node.name), method.name, method.desc));
        member.put("type", Type.getReturnType(method.desc).getClassName());
        member.put("parameters", Arrays.stream(Type.getArgumentTypes(method.desc)).map(Type::getClassName).toList());
        if (method.annotationDefault != null) {
            member.put("default", value(method.annotationDefault));
        }
        return member;
    }

    private static Map<String, Object> member(String name, int flags, String signature, List<AnnotationNode> all) {
        var member = Json.object("name", name, "flags", flags & 0xffff);
        if (signature != null) {
            member.put("signature", signature);
        }
        if (all != null) {
            member.put("annotations", annotations(all));
        }
        return member;
    }

    /** Returns the values of each annotation, by its class. */
    private static Map<String, Object> annotations(List<AnnotationNode> all) {
        var kept = new LinkedHashMap<String, Object>();
        for (var annotation : all == null ? List.<AnnotationNode>of() : all) {
            if (annotation.desc.startsWith(KEPT_ANNOTATIONS)) {
                var pairs = annotation.values == null ? List.of() : annotation.values;
                kept.put(
                    Type.getType(annotation.desc).getClassName(),
                    Json.object(pairs.stream().map(Details::value).toArray())
                );
            }
        }
        return kept;
    }

    private static Object value(Object value) {
        return switch (value) {
            case Type type -> type.getClassName();
            case List<?> items -> items.stream().map(Details::value).toList();
            case String _, Boolean _, Integer _ -> value;
            case Double number when Double.isFinite(number) -> number;
            default -> null;
        };
    }
}
