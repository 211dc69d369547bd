import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;

void refused(Callable<Object> action) throws Exception {
    try {
        IO.println(action.call());
    } catch (IOException e) {
        IO.println(e.getClass());
    }
}

String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
}

void main() throws Exception {
    Path folder = Files.createTempDirectory("job");
    Path log = Files.createDirectories(folder.resolve("a/b")).resolve("log.txt");
    Files.write(log, List.of("one", "twö"));
    Files.writeString(log, "three\n", APPEND);
    try (var out = new PrintWriter(new FileWriter(log.toFile(), true))) {
        out.printf("%d%n", 4);
    }
    IO.println(Files.readAllLines(log) + mode(folder) + mode(Files.createTempFile(folder, null, null)) + Files.isWritable(log));

    try (var file = new RandomAccessFile(log.toFile(), "rw")) {
        file.seek(file.length() - 8);
        IO.println(file.readLine() + file.getFilePointer());
        file.writeInt(7);
        file.setLength(file.length() - 1);
        IO.println(file.length() + " " + file.read());
    }
    try (var channel = FileChannel.open(log, READ, WRITE); var in = new FileInputStream(log.toFile())) {
        var buffer = ByteBuffer.allocate(4);
        IO.println(channel.position(4).read(buffer) + " " + channel.position() + " " + channel.read(buffer.clear(), 99));
        channel.write(ByteBuffer.wrap("ONE".getBytes()), 0);
        IO.println(channel.truncate(9).size() + " " + in.skip(1) + in.available() + new String(in.readNBytes(2)) + in.readAllBytes().length);
    }
    try (var in = Files.newInputStream(Path.of("notes/today.txt")); var out = Files.newOutputStream(folder.resolve("sent"))) {
        IO.println(in.transferTo(out));
    }

    Files.setPosixFilePermissions(log, PosixFilePermissions.fromString("rwxr-x---"));
    Files.setLastModifiedTime(log, FileTime.fromMillis(1_700_000_000_123L));
    Path copy = Files.copy(log, folder.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
    IO.println(mode(copy) + Files.getLastModifiedTime(copy) + Files.isExecutable(copy) + Files.mismatch(log, copy) + Files.isSameFile(log, copy));
    Files.move(copy, folder.resolve("sent"), StandardCopyOption.REPLACE_EXISTING);
    File made = File.createTempFile("made", ".txt", folder.toFile());
    IO.println(List.of(made.createNewFile(), made.renameTo(copy.toFile()), made.delete(), copy.toFile().delete(), made.mkdir()));

    refused(() -> Files.createFile(log));
    refused(() -> Files.deleteIfExists(folder));
    refused(() -> Files.writeString(folder.resolve("absent/file"), ""));
    refused(() -> Files.readAllLines(folder));
    refused(() -> new FileInputStream(folder.toFile()));
    try (var paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }
    IO.println(Files.exists(folder));
}
