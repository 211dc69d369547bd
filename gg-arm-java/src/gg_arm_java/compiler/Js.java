package gg.compiler;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.teavm.asm.Type;

/** A JavaScript expression, with how tightly it binds. */
record Js(String text, int binding) {
    static final int ASSIGNMENT = 1;
    static final int CONDITIONAL = 2;
    static final int OR = 3;
    static final int AND = 4;
    static final int BIT_OR = 5;
    static final int BIT_XOR = 6;
    static final int BIT_AND = 7;
    static final int EQUALITY = 8;
    static final int RELATION = 9;
    static final int SHIFT = 10;
    static final int SUM = 11;
    static final int PRODUCT = 12;
    static final int UNARY = 13;
    static final int ATOM = 14;

    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");

    static Js atom(String text) {
        return new Js(text, ATOM);
    }

    static Js string(String value) {
        return atom(Names.quote(value));
    }

    /** Returns a number, which is bracketed wherever its sign could fuse with an operator. */
    static Js number(String text) {
        return new Js(text, text.startsWith("-") ? ASSIGNMENT : ATOM);
    }

    /** Returns an entry of the linker's table of statics. */
    static Js linked(String key) {
        return atom("$").keyed(key);
    }

    static Js call(String function, Js... arguments) {
        return atom(function).apply(List.of(arguments));
    }

    static Js choose(Js condition, Js yes, Js no) {
        return new Js(condition.within(OR) + "?" + yes.within(ASSIGNMENT) + ":" + no.within(ASSIGNMENT), CONDITIONAL);
    }

    static String list(List<Js> items) {
        return items
            .stream()
            .map(item -> item.within(ASSIGNMENT))
            .collect(Collectors.joining(","));
    }

    /** Returns the text, bracketed if it binds less tightly than its place needs. */
    String within(int needed) {
        return binding >= needed ? text : "(" + text + ")";
    }

    Js infix(String operator, int level, Js right) {
        return new Js(within(level) + operator + right.within(level + 1), level);
    }

    /** Returns a method, a static member or a test of type, which the linker finds by its key. */
    Js keyed(String key) {
        return member(Names.identifier(key));
    }

    Js member(String key) {
        return atom(within(ATOM) + (IDENTIFIER.matcher(key).matches() ? "." + key : "[" + Names.quote(key) + "]"));
    }

    Js apply(List<Js> arguments) {
        return atom(within(ATOM) + "(" + list(arguments) + ")");
    }

    Js invoke(String key, Js... arguments) {
        return keyed(key).apply(List.of(arguments));
    }

    /** Returns a test that is truthy when the value is an instance of the type. */
    Js isInstance(String type) {
        return atom("(" + within(ATOM) + "?." + Names.identifier("?" + type) + ")");
    }

    /** Java's conversion between primitive types, of which those narrower than int are held as int. */
    Js convert(Type from, Type to) {
        int source = Math.max(from.getSort(), Type.INT);
        int target = Math.max(to.getSort(), Type.INT);
        if (source == target) {
            return this;
        }
        return switch (target) {
            case Type.INT -> source == Type.LONG
                ? call("Number", call("$wrap", atom("32"), this))
                : call("$toInt", this);
            case Type.LONG -> call(source == Type.INT ? "BigInt" : "$toLong", this);
            case Type.FLOAT -> call("$float", source == Type.LONG ? call("Number", this) : this);
            default -> source == Type.LONG ? call("Number", this) : this;
        };
    }
}
