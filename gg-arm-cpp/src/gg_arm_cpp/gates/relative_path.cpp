#include <fstream>
#include <gg/views.hpp>
#include <string>

int main() {
    std::ifstream file("folder/note.txt");
    std::string line;
    std::getline(file, line);
    gg::views::open_text("relative", line);
}
