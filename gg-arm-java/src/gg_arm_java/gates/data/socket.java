import java.net.Socket;

public class Main {
    public static void main(String[] args) throws Exception {
        new Socket("127.0.0.1", 9).close();
    }
}
