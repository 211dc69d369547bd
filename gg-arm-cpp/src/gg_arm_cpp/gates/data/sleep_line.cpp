#include <chrono>
#include <gg/views.hpp>
#include <thread>

int main() {
    gg::views::open_text("before", "the fault");
    std::this_thread::sleep_for(std::chrono::seconds(60));  // FAULT
}
