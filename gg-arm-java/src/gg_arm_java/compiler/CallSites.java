package gg.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.teavm.asm.ConstantDynamic;
import org.teavm.asm.Handle;
import org.teavm.asm.Opcodes;
import org.teavm.asm.Type;
import org.teavm.asm.tree.InvokeDynamicInsnNode;

/** The JavaScript for each invokedynamic that javac emits: lambdas, concatenation, records and pattern switches. */
record CallSites(Calls calls, String host) {
    /** Emits a site, given its arguments. */
    interface Site extends Function<List<Js>, Js> {}

    private static final Map<Type, String> WRAPPERS = Map.of(
        Type.BOOLEAN_TYPE,
        "java.lang.Boolean",
        Type.CHAR_TYPE,
        "java.lang.Character",
        Type.BYTE_TYPE,
        "java.lang.Byte",
        Type.SHORT_TYPE,
        "java.lang.Short",
        Type.INT_TYPE,
        "java.lang.Integer",
        Type.LONG_TYPE,
        "java.lang.Long",
        Type.FLOAT_TYPE,
        "java.lang.Float",
        Type.DOUBLE_TYPE,
        "java.lang.Double"
    );
    private static final int IS_SERIALIZABLE = 1;
    private static final int HAS_MARKERS = 2;
    private static final int HAS_BRIDGES = 4;

    Site of(InvokeDynamicInsnNode site) {
        return switch (site.bsm.getName()) {
            case "metafactory", "altMetafactory" -> arguments -> lambda(site, arguments);
            case "makeConcatWithConstants" -> arguments -> concatenation(site, arguments);
            case "bootstrap" -> arguments -> Js.atom("((a,b)=>" + recordMethod(site).text() + ")").apply(arguments);
            case "typeSwitch", "enumSwitch" -> arguments ->
                Js.atom("((v,from)=>" + firstCase(site) + ")").apply(arguments);
            default -> throw new IllegalStateException("unknown bootstrap method " + site.bsm);
        };
    }

    private Js lambda(InvokeDynamicInsnNode site, List<Js> captured) {
        var declared = (Type) site.bsmArgs[0];
        var target = (Handle) site.bsmArgs[1];
        var given = ((Type) site.bsmArgs[2]).getArgumentTypes();
        var wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        if (target.getTag() != Opcodes.H_INVOKESTATIC && !constructs) {
            wanted.addFirst(Type.getObjectType(target.getOwner()));
        }
        var captures = variables("c", captured.size());
        var parameters = variables("p", given.length);
        var arguments = new ArrayList<>(captures);
        for (int i = 0; i < given.length; i++) {
            arguments.add(adapt(parameters.get(i), given[i], wanted.get(captures.size() + i)));
        }
        Js result = invoke(target, arguments);
        if (!constructs && declared.getReturnType() != Type.VOID_TYPE) {
            result = adapt(result, Type.getReturnType(target.getDesc()), declared.getReturnType());
        }
        Js function = new Js("(" + Js.list(parameters) + ")=>" + result.text(), Js.ASSIGNMENT);
        if (!captured.isEmpty()) {
            function = Js.atom("((" + Js.list(captures) + ")=>" + function.text() + ")").apply(captured);
        }
        return Js.call("$lambda", Js.linked(lambdaClass(site)), function);
    }

    /** Names the lambda's class as {@code >host interface&interface key&key}. */
    private String lambdaClass(InvokeDynamicInsnNode site) {
        var interfaces = new ArrayList<>(List.of(Type.getReturnType(site.desc).getClassName()));
        var keys = new ArrayList<>(List.of(Names.method(site.name, ((Type) site.bsmArgs[0]).getDescriptor())));
        var rest = List.of(site.bsmArgs).listIterator(3);
        int flags = rest.hasNext() ? (Integer) rest.next() : 0;
        if ((flags & IS_SERIALIZABLE) != 0) {
            interfaces.add("java.io.Serializable");
        }
        for (int left = (flags & HAS_MARKERS) == 0 ? 0 : (Integer) rest.next(); left > 0; left--) {
            interfaces.add(((Type) rest.next()).getClassName());
        }
        for (int left = (flags & HAS_BRIDGES) == 0 ? 0 : (Integer) rest.next(); left > 0; left--) {
            keys.add(Names.method(site.name, ((Type) rest.next()).getDescriptor()));
        }
        return ">" + host + " " + String.join("&", interfaces) + " " + String.join("&", keys);
    }

    private Js invoke(Handle target, List<Js> arguments) {
        String owner = Names.dotted(target.getOwner());
        return switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> calls.invokeStatic(owner, target.getName(), target.getDesc(), arguments);
            case Opcodes.H_INVOKESPECIAL -> calls.invokeExactly(owner, target.getName(), target.getDesc(), arguments);
            case Opcodes.H_NEWINVOKESPECIAL -> {
                Js object = Calls.construct(owner, target.getDesc(), arguments);
                yield owner.equals("java.lang.String") ? Calls.finishString(object) : object;
            }
            default -> calls.invokeVirtual(owner, target.getName(), target.getDesc(), arguments);
        };
    }

    private static List<Js> variables(String prefix, int count) {
        return IntStream.range(0, count)
            .mapToObj(i -> Js.atom(prefix + i))
            .toList();
    }

    /** Boxes, unboxes and widens, as a method reference may need. */
    private static Js adapt(Js value, Type from, Type to) {
        if (WRAPPERS.containsKey(from)) {
            return WRAPPERS.containsKey(to) ? value.convert(from, to) : onWrapper("valueOf", from, value);
        }
        if (!WRAPPERS.containsKey(to)) {
            return value;
        }
        return from.getClassName().equals("java.lang.Character")
            ? value.invoke("charValue()").convert(Type.CHAR_TYPE, to)
            : value.invoke(to.getClassName() + "Value()");
    }

    private static Js onWrapper(String method, Type primitive, Js... arguments) {
        String descriptor = "(" + primitive.getDescriptor().repeat(arguments.length) + ")V";
        return Js.linked(WRAPPERS.get(primitive) + "::" + Names.method(method, descriptor)).apply(List.of(arguments));
    }

    private static Js concatenation(InvokeDynamicInsnNode site, List<Js> arguments) {
        var types = Type.getArgumentTypes(site.desc);
        Js result = null;
        var literal = new StringBuilder();
        int argument = 0;
        int constant = 1;
        for (char c : ((String) site.bsmArgs[0]).toCharArray()) {
            if (c == 1) {
                result = append(result, literal).infix(
                    "+",
                    Js.SUM,
                    printable(arguments.get(argument), types[argument++])
                );
                literal.setLength(0);
            } else {
                literal.append(c == 2 ? site.bsmArgs[constant++] : c);
            }
        }
        result = append(result, literal);
        // Joined to nothing but empty strings, a JavaScript string stays the same object. Java makes a new one.
        boolean mayBeOperand =
            ((String) site.bsmArgs[0]).chars().allMatch(c -> c == 1) &&
            Arrays.stream(types).noneMatch(WRAPPERS::containsKey);
        return mayBeOperand ? Js.call("$newString", result) : result;
    }

    private static Js append(Js sum, CharSequence literal) {
        Js text = Js.string(literal.toString());
        return sum == null ? text : literal.isEmpty() ? sum : sum.infix("+", Js.SUM, text);
    }

    /** Returns a value that JavaScript's {@code +} writes as Java would. */
    private static Js printable(Js value, Type type) {
        return switch (type.getSort()) {
            case Type.BYTE, Type.SHORT, Type.INT, Type.LONG -> value;
            case Type.CHAR -> Js.call("String.fromCharCode", value);
            case Type.BOOLEAN, Type.FLOAT, Type.DOUBLE -> onWrapper("toString", type, value);
            default -> type.getClassName().equals("java.lang.String")
                ? value
                : Js.linked("java.lang.String::valueOf(Object)").apply(List.of(value));
        };
    }

    /** Returns a record's toString, hashCode or equals, over the variables {@code a} and {@code b}. */
    private Js recordMethod(InvokeDynamicInsnNode site) {
        Js a = Js.atom("a");
        Js b = Js.atom("b");
        Js text = a.invoke("getClass()").invoke("getSimpleName()").infix("+", Js.SUM, Js.string("["));
        Js hash = Js.atom("0");
        Js equal = b.isInstance(host);
        for (int i = 2; i < site.bsmArgs.length; i++) {
            var getter = (Handle) site.bsmArgs[i];
            var type = Type.getType(getter.getDesc());
            String field = calls.hierarchy().fieldKey(host, getter.getName(), false);
            Js mine = a.member(field);
            Js theirs = b.member(field);
            boolean primitive = WRAPPERS.containsKey(type);
            text = append(text, (i > 2 ? ", " : "") + getter.getName() + "=").infix("+", Js.SUM, printable(mine, type));
            Js part = primitive
                ? onWrapper("hashCode", type, mine)
                : Js.linked("java.util.Objects::hashCode(Object)").apply(List.of(mine));
            hash = hash
                .infix("*", Js.PRODUCT, Js.atom("31"))
                .infix("+", Js.SUM, part)
                .infix("|", Js.BIT_OR, Js.atom("0"));
            equal = equal.infix(
                "&&",
                Js.AND,
                primitive
                    ? Js.call("Object.is", mine, theirs)
                    : Js.linked("java.util.Objects::equals(Object,Object)").apply(List.of(mine, theirs))
            );
        }
        return switch (site.name) {
            case "toString" -> append(text, "]");
            case "hashCode" -> hash;
            default -> Js.choose(equal, Js.atom("1"), Js.atom("0"));
        };
    }

    /** Returns the index of the first label, at or after {@code from}, that {@code v} matches. */
    private static String firstCase(InvokeDynamicInsnNode site) {
        Js v = Js.atom("v");
        var out = new StringBuilder("v===null?-1:");
        for (int i = 0; i < site.bsmArgs.length; i++) {
            String test = switch (site.bsmArgs[i]) {
                case Type type -> v.isInstance(type.getClassName()).text();
                case String label -> (site.name.equals("enumSwitch") ? "v.name_r===" : "v===") + Names.quote(label);
                case Integer label -> "v.value_n===" + label;
                case ConstantDynamic constant -> {
                    var type = (ConstantDynamic) constant.getBootstrapMethodArgument(1);
                    yield v.isInstance((String) type.getBootstrapMethodArgument(1)).text() +
                        "&&v.name_r===" +
                        Names.quote((String) constant.getBootstrapMethodArgument(2));
                }
                default -> throw new IllegalStateException("unknown case label " + site.bsmArgs[i]);
            };
            out.append("from<=").append(i).append("&&").append(test).append('?').append(i).append(':');
        }
        return out.append(site.bsmArgs.length).toString();
    }
}
