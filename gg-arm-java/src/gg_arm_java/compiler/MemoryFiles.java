package gg.compiler;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** All that javac can see: the JDK's classes and the given units. What it writes stays in memory. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {

    /** Every compilation shares this, because it holds the index of the JDK's classes. */
    private static final JavaFileManager JDK = ToolProvider.getSystemJavaCompiler().getStandardFileManager(
        null,
        null,
        null
    );

    /** The class files that javac wrote, by their path in a jar. */
    final Map<String, byte[]> written = new LinkedHashMap<>();
    private final List<Unit> units;

    MemoryFiles(List<Unit> units) {
        super(JDK);
        this.units = units;
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location,
        String packageName,
        Set<JavaFileObject.Kind> kinds,
        boolean recurse
    ) throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        var files = new ArrayList<JavaFileObject>();
        for (Unit unit : kinds.contains(JavaFileObject.Kind.CLASS) ? units : List.<Unit>of()) {
            unit.classes.forEach((name, bytes) -> {
                if (name.startsWith(packageName) && name.lastIndexOf('.') == packageName.length()) {
                    files.add(new ClassFile(name, bytes));
                }
            });
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ClassFile classFile ? classFile.binaryName : super.inferBinaryName(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source || super.contains(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location,
        String name,
        JavaFileObject.Kind kind,
        FileObject sibling
    ) {
        return new ClassFile(name, null);
    }

    @Override
    public void close() {}

    private final class ClassFile extends SimpleJavaFileObject {

        private static final URI NOWHERE = URI.create("class:/memory");
        private final String binaryName;
        private final byte[] bytes;

        ClassFile(String binaryName, byte[] bytes) {
            super(NOWHERE, Kind.CLASS);
            this.binaryName = binaryName;
            this.bytes = bytes;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    written.put(binaryName.replace('.', '/') + ".class", toByteArray());
                }
            };
        }
    }
}
