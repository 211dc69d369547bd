import gg.Views;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

public class Main {
    public static void main(String[] args) throws Exception {
        try (var in = new GZIPInputStream(Files.newInputStream(Path.of("access.log.gz")));
                var out = new GZIPOutputStream(Files.newOutputStream(Path.of("/tmp/again.gz")))) {
            byte[] bytes = in.readAllBytes();
            out.write(bytes);
            Views.openText("gzip", new String(bytes));
        }
    }
}
