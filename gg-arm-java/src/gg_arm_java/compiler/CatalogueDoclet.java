package gg.compiler;

import com.sun.source.doctree.ReturnTree;
import com.sun.source.doctree.ThrowsTree;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;
import jdk.javadoc.doclet.Doclet;
import jdk.javadoc.doclet.DocletEnvironment;
import jdk.javadoc.doclet.Reporter;

/** The doclet that reads the public classes of the SDK or of a code module, for catalogue.py. */
public final class CatalogueDoclet implements Doclet {

    /** javadoc makes the doclet itself, so the result comes back this way. */
    private static List<?> result;

    private Comments comments;
    private Elements elements;

    static synchronized List<?> read(List<Source> sources, List<Unit> units) {
        var output = new StringWriter();
        var options = List.of("-public", "-quiet", "--limit-modules", Library.OFFERED_MODULES);
        result = List.of();
        if (
            !ToolProvider.getSystemDocumentationTool()
                .getTask(output, new MemoryFiles(units), null, CatalogueDoclet.class, options, sources)
                .call()
        ) {
            throw new IllegalStateException("javadoc failed:\n" + output);
        }
        return result;
    }

    @Override
    public void init(Locale locale, Reporter reporter) {}

    @Override
    public String getName() {
        return "gg";
    }

    @Override
    public Set<Option> getSupportedOptions() {
        return Set.of();
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean run(DocletEnvironment environment) {
        var classes = ElementFilter.typesIn(environment.getSpecifiedElements())
            .stream()
            .filter(type -> !type.getNestingKind().isNested() && isPublic(type))
            .toList();
        comments = new Comments(environment.getDocTrees(), classes);
        elements = environment.getElementUtils();
        result = classes.stream().map(this::type).toList();
        return true;
    }

    private static boolean isPublic(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC);
    }

    /** Leaves out what the compiler declares by itself, such as an enum's {@code values}. */
    private <T extends Element> List<T> written(List<T> members) {
        return members
            .stream()
            .filter(
                member ->
                    isPublic(member) &&
                    comments.isInSource(member) &&
                    elements.getOrigin(member) == Elements.Origin.EXPLICIT
            )
            .toList();
    }

    private Map<String, Object> type(TypeElement type) {
        var members = type.getEnclosedElements();
        var components = type
            .getRecordComponents()
            .stream()
            .map(each -> member(each, comments.parameter(type, each.getSimpleName())));
        var fields = written(ElementFilter.fieldsIn(members))
            .stream()
            .map(each -> member(each, comments.body(each)));
        return Json.object(
            "name",
            type.getSimpleName().toString(),
            "qualifiedName",
            type.getQualifiedName().toString(),
            "declaration",
            declaration(type),
            "comment",
            comments.body(type),
            "members",
            Stream.concat(components, fields).toList(),
            "constructors",
            written(ElementFilter.constructorsIn(members)).stream().map(this::method).toList(),
            "methods",
            written(ElementFilter.methodsIn(members)).stream().map(this::method).toList(),
            "types",
            written(ElementFilter.typesIn(members)).stream().map(this::type).toList()
        );
    }

    private String declaration(TypeElement type) {
        String name = type.getSimpleName() + generics(type);
        return switch (type.getKind()) {
            case RECORD -> type.getRecordComponents()
                .stream()
                .map(each -> spell(each.asType()) + " " + each.getSimpleName())
                .collect(Collectors.joining(", ", "record " + name + "(", ")"));
            case ENUM -> "enum " + name;
            case INTERFACE -> "interface " + name;
            default -> "class " +
                name +
                (" extends " + spell(type.getSuperclass())).replaceFirst(" extends Object$", "");
        };
    }

    private Map<String, Object> member(Element element, String description) {
        String type = element.getKind() == ElementKind.ENUM_CONSTANT ? "" : spell(element.asType());
        return Json.object("name", element.getSimpleName().toString(), "type", type, "description", description);
    }

    private Map<String, Object> method(ExecutableElement method) {
        boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
        String parameters = method
            .getParameters()
            .stream()
            .map(each -> spell(each.asType()) + " " + each.getSimpleName())
            .collect(Collectors.joining(", ", "(", ")"));
        String thrown = method.getThrownTypes().stream().map(CatalogueDoclet::spell).collect(Collectors.joining(", "));
        return Json.object(
            "name",
            method.getSimpleName().toString(),
            "static",
            isStatic,
            "generics",
            generics(method),
            "parameterList",
            (method.isVarArgs() ? parameters.replaceFirst("\\[]( \\w+\\))$", "...$1") : parameters) +
                (thrown.isEmpty() ? "" : " throws " + thrown),
            "parameters",
            method
                .getParameters()
                .stream()
                .map(each -> member(each, comments.parameter(method, each.getSimpleName())))
                .toList(),
            "result",
            spell(method.getReturnType()),
            "comment",
            comments.body(method),
            "returns",
            comments
                .tags(method, ReturnTree.class)
                .stream()
                .map(tag -> comments.text(tag.getDescription()))
                .collect(Collectors.joining()),
            "failures",
            comments
                .tags(method, ThrowsTree.class)
                .stream()
                .map(tag ->
                    Json.object(
                        "type",
                        unqualified(tag.getExceptionName().getSignature()),
                        "description",
                        comments.text(tag.getDescription())
                    )
                )
                .toList()
        );
    }

    private static String generics(Parameterizable element) {
        var parameters = element
            .getTypeParameters()
            .stream()
            .map(
                each ->
                    each.getSimpleName() +
                    each
                        .getBounds()
                        .stream()
                        .map(CatalogueDoclet::spell)
                        .collect(Collectors.joining(" & ", " extends ", ""))
                        .replaceFirst("^ extends Object$", "")
            );
        return element.getTypeParameters().isEmpty() ? "" : parameters.collect(Collectors.joining(", ", "<", ">"));
    }

    private static String spell(TypeMirror type) {
        return unqualified(type.toString()).replace(",", ", ").replace("...", "[]");
    }

    private static String unqualified(String names) {
        return names.replaceAll("(?<![\\w.])(?:[a-z]\\w*\\.)+(?=[A-Z])", "");
    }
}
