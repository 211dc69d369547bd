package gg.kotlin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension;
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.ir.PsiIrFileEntry;
import org.jetbrains.kotlin.ir.declarations.IrDeclarationContainer;
import org.jetbrains.kotlin.ir.declarations.IrModuleFragment;
import org.jetbrains.kotlin.ir.declarations.IrProperty;
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction;
import org.jetbrains.kotlin.ir.util.DumpKotlinLikeKt;
import org.jetbrains.kotlin.psi.KtFile;

/** A plugin of kotlinc that describes each file once the front end has inferred its types, for catalogue.py. */
public final class DocumentationPlugin extends CompilerPluginRegistrar implements IrGenerationExtension {

    /** kotlinc makes the plugin itself, so the result comes back this way. */
    private static List<Object> result = List.of();

    /** Returns what turns the plugin on. The compiler's lighter parser would keep no comments. */
    static List<String> options(Path jar) {
        return List.of("-Xplugin=" + jar, "-Xuse-fir-lt=false");
    }

    static List<Object> takeResult() {
        var taken = result;
        result = List.of();
        return taken;
    }

    @Override
    public String getPluginId() {
        return "gg";
    }

    @Override
    public boolean getSupportsK2() {
        return true;
    }

    @Override
    public void registerExtensions(ExtensionStorage storage, CompilerConfiguration configuration) {
        storage.registerExtension(IrGenerationExtension.Companion, this);
    }

    @Override
    public void generate(IrModuleFragment module, IrPluginContext context) {
        result = new ArrayList<>();
        for (var file : module.getFiles()) {
            var entry = (PsiIrFileEntry) file.getFileEntry();
            var types = new HashMap<PsiElement, String>();
            collectTypes(file, entry, types);
            result.add(new Declarations(types).describe((KtFile) entry.getPsiFile()));
        }
    }

    /** Notes the type of each function and property, since the source need not state it. */
    private static void collectTypes(
        IrDeclarationContainer owner,
        PsiIrFileEntry entry,
        Map<PsiElement, String> types
    ) {
        for (var declaration : owner.getDeclarations()) {
            var function = declaration instanceof IrProperty property ? property.getGetter() : declaration;
            if (function instanceof IrSimpleFunction typed) {
                types.put(entry.findPsiElement(declaration), DumpKotlinLikeKt.dumpKotlinLike(typed.getReturnType()));
            } else if (declaration instanceof IrDeclarationContainer nested) {
                collectTypes(nested, entry, types);
            }
        }
    }
}
