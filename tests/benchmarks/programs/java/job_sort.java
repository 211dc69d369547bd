import java.util.Arrays;

class Job {
    public static void main(String[] args) {
        int[] values = new int[1_000_000];
        long x = 1;
        for (int i = 0; i < values.length; i++) {
            x = x * 48271 % 2147483647;
            values[i] = (int) x;
        }
        Arrays.sort(values);
        long hash = 0;
        for (int value : values) {
            hash = (hash * 31 + value) % 1000000007;
        }
        int close = 0;
        for (int i = 1; i < values.length; i++) {
            if (values[i] - values[i - 1] < 1000) {
                close++;
            }
        }
        System.out.println(hash + " " + close);
    }
}
