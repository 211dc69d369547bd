package gg.compiler;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A source file held in memory. As under the {@code java} launcher, its public class may have any name. */
public final class Source extends SimpleJavaFileObject {

    public final String text;
    private final String name;

    public Source(String name, String text) {
        super(URI.create("source:/" + name), Kind.SOURCE);
        this.name = name;
        this.text = text;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
