import no_such_package.Thing;

public class Main {
    public static void main(String[] args) throws Exception {
        new Thing();
    }
}
