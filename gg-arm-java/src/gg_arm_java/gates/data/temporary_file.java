import gg.Views;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile("notes", ".txt");
        Files.writeString(file, "kept for later");
        Views.openText("temporary_file", Files.readString(file));
    }
}
