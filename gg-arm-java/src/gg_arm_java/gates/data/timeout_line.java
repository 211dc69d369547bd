import gg.Views;

public class Main {
    static void spin() {
        for (long count = 0; ; count++) {} // FAULT
    }

    public static void main(String[] args) throws Exception {
        Views.openText("before", "the fault");
        spin(); // CALLER
    }
}
