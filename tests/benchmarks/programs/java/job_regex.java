import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

class Job {
    public static void main(String[] args) throws IOException {
        Pattern pattern = Pattern.compile("T(\\d\\d):\\d\\d:\\d\\dZ,region(\\d+),");
        long sum = 0;
        for (String line : Files.readAllLines(Path.of("sales.csv"))) {
            Matcher matcher = pattern.matcher(line);
            if (matcher.find()) {
                sum += Integer.parseInt(matcher.group(1)) + Integer.parseInt(matcher.group(2));
            }
        }
        System.out.println(sum);
    }
}
