package gg.kotlin;

import gg.compiler.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.com.intellij.psi.util.PsiTreeUtil;
import org.jetbrains.kotlin.kdoc.psi.api.KDoc;
import org.jetbrains.kotlin.kdoc.psi.impl.KDocTag;
import org.jetbrains.kotlin.lexer.KtModifierKeywordToken;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;

/** Describes the public declarations of a file, with their KDoc. {@code types} holds what the compiler inferred. */
record Declarations(Map<PsiElement, String> types) {
    private static final List<KtModifierKeywordToken> HIDING = List.of(
        KtTokens.PRIVATE_KEYWORD,
        KtTokens.INTERNAL_KEYWORD,
        KtTokens.PROTECTED_KEYWORD
    );
    /** The modifiers that change how a program uses a declaration. */
    private static final List<KtModifierKeywordToken> SHOWN = List.of(
        KtTokens.ABSTRACT_KEYWORD,
        KtTokens.SEALED_KEYWORD,
        KtTokens.DATA_KEYWORD,
        KtTokens.ENUM_KEYWORD,
        KtTokens.VALUE_KEYWORD,
        KtTokens.COMPANION_KEYWORD,
        KtTokens.SUSPEND_KEYWORD,
        KtTokens.INFIX_KEYWORD,
        KtTokens.OPERATOR_KEYWORD,
        KtTokens.VARARG_KEYWORD
    );

    Map<String, Object> describe(KtFile file) {
        return Json.object("package", file.getPackageFqName().asString(), "members", members(file));
    }

    private List<Map<String, Object>> members(KtDeclarationContainer owner) {
        return owner
            .getDeclarations()
            .stream()
            .filter(
                each -> each instanceof KtClassOrObject || each instanceof KtNamedFunction || each instanceof KtProperty
            )
            .filter(Declarations::isPublic)
            .map(each -> declaration((KtNamedDeclaration) each))
            .toList();
    }

    private static boolean isPublic(KtModifierListOwner declaration) {
        return declaration == null || HIDING.stream().noneMatch(declaration::hasModifier);
    }

    private Map<String, Object> declaration(KtNamedDeclaration declaration) {
        var described = Json.object("name", declaration.getName(), "keywords", keywords(declaration));
        described.putAll(comment(declaration.getDocComment()));
        if (declaration instanceof KtTypeParameterListOwner generic) {
            described.put("generics", text(generic.getTypeParameterList()));
        }
        if (declaration instanceof KtCallableDeclaration callable) {
            described.put("receiver", text(callable.getReceiverTypeReference()));
            described.put(
                "type",
                callable.getTypeReference() == null ? types.get(callable) : text(callable.getTypeReference())
            );
        }
        switch (declaration) {
            case KtEnumEntry _ -> described.put("kind", "entry");
            case KtProperty _ -> described.put("kind", "property");
            case KtNamedFunction function -> {
                described.put("kind", "function");
                described.put("parameters", parameters(function.getValueParameters()));
            }
            case KtClassOrObject type -> {
                described.put("kind", "class");
                described.put("parameters", parameters(type.getPrimaryConstructorParameters()));
                described.put(
                    "isConstructible",
                    type.hasExplicitPrimaryConstructor() && isPublic(type.getPrimaryConstructor())
                );
                described.put(
                    "supertypes",
                    type
                        .getSuperTypeListEntries()
                        .stream()
                        .map(each -> text(each.getTypeReference()))
                        .toList()
                );
                described.put("members", members(type));
            }
            default -> throw new IllegalArgumentException(declaration.toString());
        }
        return described;
    }

    /** Returns the words before a declaration's name, such as {@code data class}. */
    private static String keywords(KtNamedDeclaration declaration) {
        PsiElement keyword = switch (declaration) {
            case KtClassOrObject type -> type.getDeclarationKeyword();
            case KtNamedFunction function -> function.getFunKeyword();
            case KtValVarKeywordOwner variable when isPublic(declaration) -> variable.getValOrVarKeyword();
            default -> null;
        };
        var modifiers = SHOWN.stream().filter(declaration::hasModifier).map(KtModifierKeywordToken::getValue);
        return Stream.concat(modifiers, Stream.ofNullable(keyword).map(PsiElement::getText)).collect(
            Collectors.joining(" ")
        );
    }

    private static List<Map<String, Object>> parameters(List<KtParameter> parameters) {
        return parameters
            .stream()
            .map(parameter -> {
                var described = Json.object("name", parameter.getName(), "keywords", keywords(parameter));
                described.put("type", text(parameter.getTypeReference()));
                described.put("default", parameter.hasDefaultValue() ? text(parameter.getDefaultValue()) : null);
                described.putAll(comment(parameter.getDocComment()));
                return described;
            })
            .toList();
    }

    private static Map<String, Object> comment(KDoc comment) {
        var tags = PsiTreeUtil.findChildrenOfType(comment, KDocTag.class)
            .stream()
            .filter(tag -> tag.getClass() == KDocTag.class)
            .map(tag -> List.of(tag.getName(), Objects.toString(tag.getSubjectName(), ""), tag.getContent()));
        return Json.object(
            "comment",
            comment == null ? "" : comment.getDefaultSection().getContent(),
            "tags",
            tags.toList()
        );
    }

    private static String text(PsiElement element) {
        return element == null ? "" : element.getText().replaceAll("\\s*\\n\\s*", " ");
    }
}
