import com.google.gson.Gson;
import gg.Views;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

public class Main {
    record Order(String item, long count) {}

    public static void main(String[] args) throws Exception {
        var gson = new Gson();
        Order[] orders = gson.fromJson(Files.readString(Path.of("orders.json")), Order[].class);
        long total = Arrays.stream(orders).mapToLong(Order::count).sum();
        Views.openText("json", gson.toJson(Map.of("total", total)));
    }
}
