package gg.compiler;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.teavm.asm.Type;

/** Writes the property keys under which emitted code asks the guest's linker (runtime/linker.js) for members. */
final class Names {

    private static final String LANG = "java.lang.";

    /** The signs that a key may hold, and the letter that stands for each in an identifier. */
    private static final String SIGNS = ".(),[]:?+#<> &$";
    private static final String LETTERS = "dprmaecqnhlgwAS";

    private Names() {}

    /** Returns a binary name, from the slashed form that class files use. */
    static String dotted(String internalName) {
        return internalName.replace('/', '.');
    }

    /** Returns a binary name, from the path of its class file. */
    static String ofClassFile(String path) {
        return dotted(path.substring(0, path.length() - ".class".length()));
    }

    /**
     * Returns a key written as an identifier, since the engine finds {@code a.b} much faster than {@code a["b"]}.
     * runtime/keys.js reads it back.
     */
    static String identifier(String key) {
        var out = new StringBuilder();
        for (char c : key.toCharArray()) {
            int sign = SIGNS.indexOf(c);
            if (sign >= 0) {
                out.append('$').append(LETTERS.charAt(sign));
            } else if (
                c == '_' || (c < 128 && (out.isEmpty() ? Character.isLetter(c) : Character.isLetterOrDigit(c)))
            ) {
                out.append(c);
            } else {
                out.append("$u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return out.append('$').toString();
    }

    /**
     * Returns a method's key, such as {@code indexOf(String,int)}. Without the return type, a covariant override
     * needs no bridge.
     */
    static String method(String name, String descriptor) {
        return Arrays.stream(Type.getArgumentTypes(descriptor))
            .map(Names::parameter)
            .collect(Collectors.joining(",", name + "(", ")"));
    }

    private static String parameter(Type type) {
        String name = type.getClassName();
        if (name.startsWith(LANG) && name.indexOf('.', LANG.length()) < 0) {
            return name.substring(LANG.length());
        }
        // A program's own Record or Process must not get the key of java.lang's.
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() == Type.OBJECT && name.indexOf('.') < 0 ? "." + name : name;
    }

    /** Returns the end of a field's key, from which the linker knows its zero: a number, a long or a reference. */
    static String fieldSuffix(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L', '[' -> "_r";
            case 'J' -> "_j";
            default -> "_n";
        };
    }

    /** Returns an ASCII string literal that JavaScript and JSON read alike. */
    static String quote(String text) {
        var out = new StringBuilder(text.length() + 2).append('"');
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ' || c > '~') {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        return out.append('"').toString();
    }
}
