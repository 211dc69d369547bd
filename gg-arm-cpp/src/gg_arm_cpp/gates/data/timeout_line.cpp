#include <gg/views.hpp>

unsigned long wander(unsigned long at) {
    while (at) at = at * 3 % 1000003;  // FAULT
    return at;
}

int main(int count, char**) {
    gg::views::open_text("before", "the fault");
    return wander(count);  // CALLER
}
