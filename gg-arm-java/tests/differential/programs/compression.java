import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

void main() throws Exception {
    byte[] text = "a line of the log\n".repeat(5000).getBytes();
    var packed = new ByteArrayOutputStream();
    for (int member = 0; member < 2; member++) {
        try (var out = new GZIPOutputStream(packed)) {
            out.write(text);
        }
    }
    byte[] gzip = packed.toByteArray();
    IO.println(new BufferedReader(new InputStreamReader(new GZIPInputStream(new ByteArrayInputStream(gzip)))).lines().count());
    byte[] damaged = gzip.clone();
    damaged[10] = 7;
    for (byte[] bad : List.of(text, Arrays.copyOf(gzip, 50), damaged)) {
        try {
            new GZIPInputStream(new ByteArrayInputStream(bad)).readAllBytes();
        } catch (IOException e) {
            IO.println(e);
        }
    }

    Path archive = Files.createTempFile("archive", ".zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(archive))) {
        for (String name : List.of("logs/é.txt", "META-INF/MANIFEST.MF", "stored.txt")) {
            out.setLevel(name.startsWith("stored") ? 0 : 9);
            out.putNextEntry(new ZipEntry(name));
            out.write(text);
        }
    }
    try (var zip = new ZipFile(archive.toFile()); var in = new ZipInputStream(Files.newInputStream(archive))) {
        for (var entry : zip.stream().toList()) {
            IO.println(List.of(entry, entry.getCrc(), entry.getCompressedSize() < text.length, Arrays.equals(text, zip.getInputStream(entry).readAllBytes())));
            IO.println(in.getNextEntry() + " " + in.readAllBytes().length);
        }
    }
    Files.delete(archive);

    var deflater = new Deflater();
    deflater.setDictionary(text, 0, 18);
    deflater.setInput(text, 0, 36);
    deflater.finish();
    byte[] buffer = new byte[99];
    var inflater = new Inflater();
    int length = deflater.deflate(buffer);
    inflater.setInput(Arrays.copyOf(buffer, length));
    IO.println(inflater.inflate(buffer) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
    for (Checksum checksum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
        checksum.update(text, 0, 999);
        checksum.update(200);
        IO.println(checksum.getValue());
    }
}
