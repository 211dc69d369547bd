#include <cerrno>
#include <iostream>
#include <string>
#include <thread>

struct Named {
    std::string name = "first";
    ~Named() { std::cout << "end of " << name << '\n'; }
};

thread_local int count = 5;
thread_local char zeros[3000];
thread_local Named own;

int main() {
    count = 100;
    zeros[2999] = 1;
    own.name = "main";
    int& mains = count;
    for (std::string name : {"a", "b"}) {
        errno = EDOM;
        std::thread([&] {
            std::cout << ++count << ' ' << ++mains << ' ' << int(zeros[2999]++) << own.name << '\n';
            own.name = name;
            std::thread([] { std::cout << "inner " << count << '\n'; }).join();
            errno = ERANGE;
        }).join();
        std::cout << count << ' ' << (errno == EDOM) << '\n';
    }
}
