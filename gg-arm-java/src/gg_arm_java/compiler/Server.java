package gg.compiler;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A compiler that stays running and answers gg's requests. A request is a command, an argument, its units and its
 * sources, each item preceded by its length and each list by its count (see daemon.py). A reply is one line of JSON.
 */
public abstract class Server {

    private static final int UNITS_KEPT = 32;
    private static final long STACK_BYTES = 256L << 20;

    private final DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
    private final LinkedHashMap<String, Unit> units = new LinkedHashMap<>(16, 0.75f, true);

    /** Runs one command, and returns the reply. */
    protected abstract Map<String, Object> answer(
        String command,
        String argument,
        List<Source> sources,
        List<Unit> classPath
    ) throws IOException;

    /** Compiles a sample program, so that the JIT has done its work by the first turn. */
    protected abstract void warmUp() throws IOException;

    /** Serves requests until standard input ends, so that the JVM cannot outlive gg. It warms up while it is idle. */
    protected final void start(int warmUpRounds) {
        // A compiler recurses once for each link of a long chain of calls or operators.
        new Thread(null, () -> serve(warmUpRounds), "compiler", STACK_BYTES).start();
    }

    private void serve(int warmUpRounds) {
        try {
            for (int round = 0; ; ) {
                for (; round < warmUpRounds && requests.available() == 0; round++) {
                    warmUp();
                }
                System.out.println(Json.write(answerNextRequest()));
            }
        } catch (EOFException e) {
            System.exit(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] readBytes() throws IOException {
        return requests.readNBytes(requests.readInt());
    }

    private String readText() throws IOException {
        return new String(readBytes());
    }

    private Map<String, Object> answerNextRequest() throws IOException {
        String command = readText();
        String argument = readText();
        var classPath = new ArrayList<Unit>();
        for (int left = requests.readInt(); left > 0; left--) {
            String key = readText();
            byte[] jar = readBytes();
            if (jar.length > 0) {
                units.put(key, Unit.read(jar));
            }
            classPath.add(units.get(key));
        }
        while (units.size() > UNITS_KEPT) {
            units.pollFirstEntry();
        }
        var sources = new ArrayList<Source>();
        for (int left = requests.readInt(); left > 0; left--) {
            sources.add(new Source(readText(), readText()));
        }
        if (classPath.contains(null)) {
            return Json.object("needsUnits", true);
        }
        try {
            return answer(command, argument, sources, classPath);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            var trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            return Json.object("crash", trace.toString());
        }
    }
}
