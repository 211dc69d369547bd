package gg.compiler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.teavm.asm.Type;
import org.teavm.ast.*;
import org.teavm.model.TextLocation;
import org.teavm.model.ValueType;

/**
 * Renders TeaVM's expressions. A null receiver needs no test, since the engine's TypeError becomes a
 * NullPointerException where it is caught; nor does an index into objects, which the linker traps.
 */
final class Expressions {

    /** Brackets a Java line number in the text, until {@link Statements} turns it into a line break. */
    static final char MARK = '\1';

    private static final Pattern INDEX = Pattern.compile("\\d{1,10}");

    /** The registers and temporaries that have been used. */
    final Set<String> variables = new HashSet<>();
    private final Calls calls;
    private final List<CallSites.Site> sites;
    /**
     * False for a library, which is trusted not to store the wrong class of object in an array, and not to depend on
     * two equal strings being different objects.
     */
    private final boolean isExact;
    private int temporariesInUse;

    Expressions(Calls calls, List<CallSites.Site> sites, boolean isExact) {
        this.calls = calls;
        this.sites = sites;
        this.isExact = isExact;
    }

    static String mark(TextLocation location) {
        return location == null || location.getLine() <= 0 ? "" : "" + MARK + location.getLine() + MARK;
    }

    /** Returns whether the expression is a constant or a variable. No other expression assigns to one. */
    static boolean isInert(Expr expression) {
        return (
            expression instanceof VariableExpr ||
            expression instanceof ConstantExpr ||
            (expression instanceof QualificationExpr e && e.getField().getClassName().equals(Lowering.LOCALS))
        );
    }

    String register(int index) {
        variables.add("r" + index);
        return "r" + index;
    }

    void startStatement() {
        temporariesInUse = 0;
    }

    Js value(Expr expression) {
        Js js = switch (expression) {
            case VariableExpr e -> Js.atom(register(e.getIndex()));
            case ConstantExpr e -> constant(e.getValue());
            case Expr e when isCondition(e) -> Js.choose(condition(e), Js.atom("1"), Js.atom("0"));
            case BinaryExpr e -> Arithmetic.apply(
                e.getOperation(),
                e.getType(),
                value(e.getFirstOperand()),
                value(e.getSecondOperand()),
                e.getSecondOperand() instanceof ConstantExpr c ? (Number) c.getValue() : null
            );
            case UnaryExpr e -> unary(e);
            case ConditionalExpr e -> Js.choose(
                condition(e.getCondition()),
                value(e.getConsequent()),
                value(e.getAlternative())
            );
            case InvocationExpr e -> invocation(e);
            case QualificationExpr e -> field(e);
            case SubscriptExpr e -> element(e, null);
            case NewExpr e -> Calls.allocate(e.getConstructedClass());
            case NewArrayExpr e -> Js.call("$array", Js.string(name(e.getType()) + "[]"), value(e.getLength()));
            case NewMultiArrayExpr e -> Js.call("$grid", Js.string(name(e.getType())), literal(e.getDimensions()));
            case ArrayFromDataExpr e -> Js.call("$arrayOf", Js.string(name(e.getType()) + "[]"), literal(e.getData()));
            case CastExpr e -> cast(e);
            case PrimitiveCastExpr e -> value(e.getValue()).convert(type(e.getSource()), type(e.getTarget()));
            default -> throw new IllegalStateException("unexpected " + expression.getClass());
        };
        return located(expression, js);
    }

    private static Js located(Expr expression, Js js) {
        return isInert(expression) ? js : new Js(mark(expression.getLocation()) + js.text(), js.binding());
    }

    private static boolean isCondition(Expr expression) {
        return switch (expression) {
            case InstanceOfExpr _ -> true;
            case UnaryExpr e -> e.getOperation() == UnaryOperation.NOT;
            case BinaryExpr e -> switch (e.getOperation()) {
                case EQUALS, NOT_EQUALS, LESS, LESS_OR_EQUALS, GREATER, GREATER_OR_EQUALS, AND, OR -> true;
                default -> false;
            };
            default -> false;
        };
    }

    /** Returns the expression where only its truth matters. */
    Js condition(Expr expression) {
        if (!isCondition(expression)) {
            return value(expression);
        }
        return located(
            expression,
            switch (expression) {
                case InstanceOfExpr e -> value(e.getExpr()).isInstance(name(e.getType()));
                case BinaryExpr e when isExact && comparesObjects(e) -> identity(e);
                case BinaryExpr e -> comparison(e.getOperation(), e.getFirstOperand(), e.getSecondOperand());
                default -> not(((UnaryExpr) expression).getOperand());
            }
        );
    }

    private static boolean comparesObjects(BinaryExpr e) {
        boolean isEquality =
            e.getOperation() == BinaryOperation.EQUALS || e.getOperation() == BinaryOperation.NOT_EQUALS;
        return isEquality && e.getType() == null && !isNull(e.getFirstOperand()) && !isNull(e.getSecondOperand());
    }

    private static boolean isNull(Expr expression) {
        return expression instanceof ConstantExpr constant && constant.getValue() == null;
    }

    /** Java's {@code ==} on references. JavaScript's {@code ===} would compare the text of two strings. */
    private Js identity(BinaryExpr e) {
        Held left = hold(e.getFirstOperand());
        Held right = hold(e.getSecondOperand());
        String equal = left.first.infix("===", Js.EQUALITY, right.first).text();
        String same = "(%s&&(typeof %s!==\"string\"||$sameString(%2$s,%3$s)))".formatted(
            equal,
            left.again,
            right.again
        );
        return e.getOperation() == BinaryOperation.EQUALS ? Js.atom(same) : new Js("!" + same, Js.UNARY);
    }

    private Js not(Expr operand) {
        return new Js("!" + condition(operand).within(Js.UNARY), Js.UNARY);
    }

    private Js comparison(BinaryOperation operation, Expr left, Expr right) {
        boolean toFalse =
            isCondition(left) && right instanceof ConstantExpr c && Integer.valueOf(0).equals(c.getValue());
        return switch (operation) {
            case AND -> condition(left).infix("&&", Js.AND, condition(right));
            case OR -> condition(left).infix("||", Js.OR, condition(right));
            case EQUALS -> toFalse ? not(left) : value(left).infix("===", Js.EQUALITY, value(right));
            case NOT_EQUALS -> toFalse ? condition(left) : value(left).infix("!==", Js.EQUALITY, value(right));
            case LESS -> value(left).infix("<", Js.RELATION, value(right));
            case LESS_OR_EQUALS -> value(left).infix("<=", Js.RELATION, value(right));
            case GREATER -> value(left).infix(">", Js.RELATION, value(right));
            default -> value(left).infix(">=", Js.RELATION, value(right));
        };
    }

    private Js constant(Object value) {
        return switch (value) {
            case null -> Js.atom("null");
            // The engine shares every literal except those that it takes for the index of an array.
            case String text when isExact && INDEX.matcher(text).matches() -> Js.linked("'" + text);
            case String text -> Js.string(text);
            case ValueType type -> Js.linked("#" + name(type));
            case Long number -> Js.number(number + "n");
            case Float number -> Js.number(Double.toString(number));
            default -> Js.number(value.toString());
        };
    }

    private Js unary(UnaryExpr e) {
        Js operand = value(e.getOperand());
        return switch (e.getOperation()) {
            case LENGTH -> operand.member("length");
            case INT_TO_BYTE -> operand.infix("<<", Js.SHIFT, Js.atom("24")).infix(">>", Js.SHIFT, Js.atom("24"));
            case INT_TO_SHORT -> operand.infix("<<", Js.SHIFT, Js.atom("16")).infix(">>", Js.SHIFT, Js.atom("16"));
            case INT_TO_CHAR -> operand.infix("&", Js.BIT_AND, Js.atom("65535"));
            default -> throw new IllegalStateException("unexpected " + e.getOperation());
        };
    }

    private Js invocation(InvocationExpr e) {
        String owner = e.getMethod().getClassName();
        String name = e.getMethod().getName();
        String descriptor = e.getMethod().getDescriptor().signatureToString();
        var arguments = values(e.getArguments());
        return switch (e.getType()) {
            case STATIC -> owner.equals(Lowering.SITES)
                ? sites.get(Integer.parseInt(name)).apply(arguments)
                : calls.invokeStatic(owner, name, descriptor, arguments);
            case SPECIAL -> calls.invokeExactly(owner, name, descriptor, arguments);
            case DYNAMIC -> calls.invokeVirtual(owner, name, descriptor, arguments);
            case CONSTRUCTOR -> Calls.construct(owner, descriptor, arguments);
        };
    }

    Js field(QualificationExpr e) {
        if (isInert(e)) {
            return Js.atom(e.getField().getFieldName());
        }
        boolean isStatic = e.getQualified() == null;
        String key = calls.hierarchy().fieldKey(e.getField().getClassName(), e.getField().getFieldName(), isStatic);
        return isStatic ? Js.linked(key) : value(e.getQualified()).member(key);
    }

    /** Reads an element, or writes it when {@code stored} is given. */
    Js element(SubscriptExpr e, Expr stored) {
        if (e.getType() == ArrayType.OBJECT && stored != null && isExact) {
            return Js.call("$store", value(e.getArray()), value(e.getIndex()), value(stored));
        }
        if (e.getType() == ArrayType.OBJECT) {
            String place = value(e.getArray()).within(Js.ATOM) + "[" + value(e.getIndex()).text() + "]";
            return stored == null
                ? Js.atom(place)
                : new Js(place + "=" + value(stored).within(Js.ASSIGNMENT), Js.ASSIGNMENT);
        }
        // Out of bounds, a typed array reads as undefined and ignores a write, so the test can come last.
        Held array = hold(e.getArray());
        Held index = hold(e.getIndex());
        String place = array.first.within(Js.ATOM) + "[" + index.first.text() + "]";
        String failure = "??$outOfBounds(" + array.again + "," + index.again + ")";
        return Js.atom(
            stored == null
                ? "(" + place + failure + ")"
                : "(" +
                      place +
                      "=" +
                      value(stored).within(Js.ASSIGNMENT) +
                      "," +
                      array.again +
                      "[" +
                      index.again +
                      "]" +
                      failure +
                      ")"
        );
    }

    private Js cast(CastExpr e) {
        Held held = hold(e.getValue());
        Js again = Js.atom(held.again);
        String type = name(e.getTarget());
        Js passes = held.first.infix("===", Js.EQUALITY, Js.atom("null")).infix("||", Js.OR, again.keyed("?" + type));
        return Js.choose(passes, again, Js.call("$badCast", again, Js.string(type)));
    }

    /** A value that is needed more than once: its first evaluation, and how to name it afterwards. */
    private record Held(Js first, String again) {}

    private Held hold(Expr expression) {
        Js js = value(expression);
        if (isInert(expression)) {
            return new Held(js, js.within(Js.ATOM));
        }
        String name = "t" + temporariesInUse++;
        variables.add(name);
        return new Held(new Js(name + "=" + js.within(Js.ASSIGNMENT), Js.ASSIGNMENT), name);
    }

    private List<Js> values(List<Expr> expressions) {
        var values = new ArrayList<Js>();
        expressions.forEach(each -> values.add(value(each)));
        return values;
    }

    private Js literal(List<Expr> items) {
        return Js.atom("[" + Js.list(values(items)) + "]");
    }

    private static String name(ValueType type) {
        return Type.getType(type.toString()).getClassName();
    }

    private static Type type(OperationType type) {
        return switch (type) {
            case INT -> Type.INT_TYPE;
            case LONG -> Type.LONG_TYPE;
            case FLOAT -> Type.FLOAT_TYPE;
            case DOUBLE -> Type.DOUBLE_TYPE;
        };
    }
}
