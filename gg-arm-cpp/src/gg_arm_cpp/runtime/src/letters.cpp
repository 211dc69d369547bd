// Zig's versions of these two turn EOF into 255, so a loop that waits for EOF never sees it.
extern "C" {
int tolower(int letter) { return 'A' <= letter && letter <= 'Z' ? letter + ('a' - 'A') : letter; }
int toupper(int letter) { return 'a' <= letter && letter <= 'z' ? letter - ('a' - 'A') : letter; }
}
