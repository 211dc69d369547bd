import gg.Views;

public class Main {
    public static void main(String[] args) throws Exception {
        Views.openText("before", "the fault");
        Thread.sleep(60_000); // FAULT
    }
}
