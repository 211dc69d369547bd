import gg.Views;

void main() throws IOException {
    Views.openText("relative", Files.readString(Path.of("folder/note.txt")));
}
