import gg.Views;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws Exception {
        int bits = 0;
        for (var permission : Files.getPosixFilePermissions(Path.of("run.sh"))) {
            bits |= 0400 >> permission.ordinal();
        }
        Views.openText("file_modes", Integer.toOctalString(bits));
    }
}
