import gg.Views;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws Exception {
        try {
            Files.writeString(Path.of("report.md"), "# Report");
        } catch (IOException ignored) {
        }
        Views.openText("refused_write", "went on");
    }
}
