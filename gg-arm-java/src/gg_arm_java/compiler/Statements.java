package gg.compiler;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.teavm.ast.*;

/**
 * Renders one method as {@code 3,4,7;(v1){...}}: the Java line of each line of its JavaScript, then that
 * JavaScript.
 */
final class Statements {

    private static final Set<String> EMPTY_CONSTRUCTORS = Set.of(
        "java.lang.Object",
        "java.lang.Record",
        "java.lang.Number"
    );

    private final StringBuilder out = new StringBuilder();
    private final Map<IdentifiedStatement, String> labels = new IdentityHashMap<>();
    private final Expressions expressions;
    private final boolean isConstructor;

    private Statements(Expressions expressions, boolean isConstructor) {
        this.expressions = expressions;
        this.isConstructor = isConstructor;
    }

    static String render(RegularMethodNode tree, Lowering lowering, Calls calls, boolean isLibrary) {
        boolean isExact = !isLibrary || tree.getReference().getClassName().startsWith("java.util.IdentityHashMap");
        var expressions = new Expressions(calls, lowering.sites, isExact);
        var body = new Statements(expressions, tree.getReference().getName().equals("<init>"));
        body.write(tree.getBody());
        var variables = new TreeSet<>(lowering.locals);
        lowering.parameters().forEach(variables::remove);
        variables.addAll(expressions.variables);
        return breakLines(
            "(" +
                String.join(",", lowering.parameters()) +
                "){" +
                (variables.isEmpty() ? "" : "var " + String.join(",", variables) + ";") +
                body.out +
                (body.isConstructor ? "return this}" : "}")
        );
    }

    private static String breakLines(String marked) {
        var text = new StringBuilder();
        var lines = new ArrayList<String>();
        String[] parts = marked.split(String.valueOf(Expressions.MARK));
        for (int i = 0; i < parts.length; i++) {
            if (i % 2 == 0) {
                text.append(parts[i]);
            } else if (lines.isEmpty() || !lines.getLast().equals(parts[i])) {
                // A mark that no text follows has no line to itself.
                if (!parts[i + 1].isEmpty()) {
                    text.append(lines.isEmpty() ? "" : "\n");
                    lines.add(parts[i]);
                }
            }
        }
        return String.join(",", lines) + ";" + text;
    }

    private void write(List<Statement> statements) {
        statements.forEach(this::write);
    }

    private void write(Statement statement) {
        expressions.startStatement();
        switch (statement) {
            case SequentialStatement s -> write(s.getSequence());
            case AssignmentStatement s -> assignment(s);
            case ConditionalStatement s -> {
                block("if(" + expressions.condition(s.getCondition()).text() + ")", s.getConsequent());
                if (!s.getAlternative().isEmpty()) {
                    block("else", s.getAlternative());
                }
            }
            case BlockStatement s -> block(label(s) + ":", s.getBody());
            case WhileStatement s -> block(
                label(s) +
                    ":for(;" +
                    (s.getCondition() == null ? "" : expressions.condition(s.getCondition()).text()) +
                    ";)",
                s.getBody()
            );
            case SwitchStatement s -> choice(s);
            case BreakStatement s -> jump("break", s.getTarget());
            case ContinueStatement s -> jump("continue", s.getTarget());
            case ReturnStatement s -> out.append(Expressions.mark(s.getLocation())).append(
                s.getResult() == null
                    ? isConstructor
                        ? "return this;"
                        : "return;"
                    : "return(" + expressions.value(s.getResult()).text() + ");"
            );
            case ThrowStatement s -> out.append(Expressions.mark(s.getLocation()))
                .append("throw(")
                .append(expressions.value(s.getException()).within(Js.ATOM))
                .append("??$nullThrown());");
            case TryCatchStatement s -> attempt(s);
            // There is one thread, so all that is left of a lock is the test for null.
            case MonitorEnterStatement s -> out.append(Expressions.mark(s.getLocation()))
                .append(expressions.value(s.getObjectRef()).invoke("getClass()").text())
                .append(';');
            case MonitorExitStatement _ -> {
            }
            default -> throw new IllegalStateException("unexpected " + statement.getClass());
        }
    }

    private void block(String head, List<Statement> body) {
        out.append(head).append('{');
        write(body);
        out.append('}');
    }

    private String label(IdentifiedStatement statement) {
        return labels.computeIfAbsent(statement, _ -> "L" + labels.size());
    }

    private void jump(String keyword, IdentifiedStatement target) {
        out.append(keyword)
            .append(target == null ? "" : " " + label(target))
            .append(';');
    }

    private void assignment(AssignmentStatement s) {
        Expr value = s.getRightValue();
        if (
            value instanceof InvocationExpr call &&
            call.getType() == InvocationType.SPECIAL &&
            call.getMethod().getName().equals("<init>") &&
            EMPTY_CONSTRUCTORS.contains(call.getMethod().getClassName()) &&
            Expressions.isInert(call.getArguments().getFirst())
        ) {
            return;
        }
        out.append(Expressions.mark(s.getLocation()))
            .append(
                switch (s.getLeftValue()) {
                    case null -> expressions.value(value).text();
                    case SubscriptExpr element -> expressions.element(element, value).text();
                    case QualificationExpr field -> expressions.field(field).text() +
                        "=" +
                        expressions.value(value).text();
                    case Expr variable -> expressions.value(variable).text() + "=" + expressions.value(value).text();
                }
            )
            .append(';');
    }

    private void choice(SwitchStatement s) {
        out.append(label(s)).append(":switch(").append(expressions.value(s.getValue()).text()).append("){");
        for (SwitchClause clause : s.getClauses()) {
            for (int value : clause.getConditions()) {
                out.append("case ").append(value).append(':');
            }
            write(clause.getBody());
        }
        out.append("default:");
        write(s.getDefaultClause());
        out.append('}');
    }

    /** TeaVM nests the handlers of one body, innermost first; an exception from one must not reach the next. */
    private void attempt(TryCatchStatement outermost) {
        var handlers = new ArrayList<>(List.of(outermost));
        var body = outermost.getProtectedBody();
        while (body.size() == 1 && body.getFirst() instanceof TryCatchStatement inner) {
            handlers.addFirst(inner);
            body = inner.getProtectedBody();
        }
        block("try", body);
        out.append("catch(e){e=$caught(e);");
        for (var handler : handlers) {
            String type = handler.getExceptionType();
            out.append("if(")
                .append(
                    type == null
                        ? "true"
                        : Js.atom("e")
                              .keyed("?" + type)
                              .text()
                )
                .append("){");
            if (handler.getExceptionVariable() != null) {
                out.append(expressions.register(handler.getExceptionVariable())).append("=e;");
            }
            write(handler.getHandler());
            out.append("}else ");
        }
        out.append("throw e}");
    }
}
