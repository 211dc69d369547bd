public class Main {
    public static void main(String[] args) throws Exception {
        new ProcessBuilder("git", "status").start().waitFor();
    }
}
