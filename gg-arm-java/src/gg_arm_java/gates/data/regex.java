import gg.Views;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.Pattern;

public class Main {
    public static void main(String[] args) throws Exception {
        var values = new ArrayList<String>();
        var matcher = Pattern.compile("(\\w+)=(\\d+)").matcher(Files.readString(Path.of("access.log")));
        while (matcher.find()) {
            if (matcher.group(1).equals("ms")) values.add(matcher.group(2));
        }
        Views.openText("regex", String.join(",", values));
    }
}
