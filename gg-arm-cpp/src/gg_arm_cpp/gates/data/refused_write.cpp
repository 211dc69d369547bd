#include <fstream>
#include <gg/views.hpp>

int main() {
    std::ofstream("report.md") << "# Report\n";
    gg::views::open_text("refused_write", "went on");
}
