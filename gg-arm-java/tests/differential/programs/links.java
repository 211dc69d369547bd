import java.io.*;
import java.nio.file.*;

void main() throws IOException {
    Path links = Path.of("links");
    try (var paths = Files.walk(links)) {
        for (Path path : paths.sorted().toList()) {
            IO.println(path + " " + Files.isSymbolicLink(path) + Files.exists(path) + Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS));
        }
    }
    try (var paths = Files.walk(links, FileVisitOption.FOLLOW_LINKS)) {
        IO.println(paths.sorted().toList());
    }
    Path linked = links.resolve("folder/today.txt");
    IO.println(Files.readSymbolicLink(links.resolve("dangling")) + " " + Files.isSameFile(linked, Path.of("notes/today.txt")));
    IO.println(Path.of("").toRealPath().relativize(linked.toRealPath()) + " " + new File("links/folder/absent").getCanonicalFile().getParentFile().getName());
}
