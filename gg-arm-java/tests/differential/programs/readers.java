import java.io.*;
import java.nio.charset.*;
import java.util.*;

/** readLine reads ahead in a way of its own, so it is mixed with every other method, across many buffers. */
void main() throws IOException {
    var random = new Random(7);
    String[] pieces = {"word ", "é", "日本", "😀", "\n", "\n", "\r\n", "\r", "x".repeat(700)};
    for (int round = 0; round < 8; round++) {
        var bytes = new ByteArrayOutputStream();
        try (var writer = new BufferedWriter(new OutputStreamWriter(bytes))) {
            for (int i = 0; i < 400; i++) {
                writer.write(pieces[random.nextInt(pieces.length)]);
            }
            writer.write(round == 3 ? "\ud83d" : "");
        }
        byte[] data = bytes.toByteArray();
        if (round % 4 == 1) {
            data[random.nextInt(data.length)] = (byte) 0xe9;
        }
        var charset = round == 6 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
        var reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(data), charset));
        var seen = new ArrayList<Object>();
        for (String line; (line = reader.readLine()) != null; ) {
            seen.add(line);
            switch (round < 2 ? -1 : random.nextInt(30)) {
                case 0 -> seen.add(reader.read());
                case 1 -> seen.add(reader.skip(3));
                case 2 -> seen.add(reader.ready());
                case 3 -> {
                    reader.mark(100_000);
                    seen.add(reader.readLine());
                    reader.reset();
                    reader.mark(0);
                }
                case 4 -> {
                    char[] chars = new char[9];
                    seen.add(reader.read(chars) + new String(chars));
                }
                default -> {}
            }
        }
        IO.println(Arrays.hashCode(data) + " " + seen.size() + " " + seen.hashCode());
        try {
            IO.println(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(data), charset.newDecoder())).lines().count());
        } catch (UncheckedIOException e) {
            IO.println(e);
        }
    }
}
