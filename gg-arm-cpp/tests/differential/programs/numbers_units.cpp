#include <iostream>
#include <sstream>
#include <string>

template <class Float>
void measure(const char* text) {
    std::istringstream in(text);
    Float value = -1;
    bool read = bool(in >> value);
    in.clear();
    std::string rest;
    in >> rest;
    std::cout << text << ' ' << read << ' ' << value << " [" << rest << "]\n";
}

int main() {
    for (auto text : {"10px", "12B", "3d", "98.6F", "1.5GB", "1920x1080", "0x1A", "1e3e", "1.E-2f",
                      "2em", "5-3", "1.2.3", "abc", "e5", "-e", ".e", ".5a", "+7P", "inf", "nan"}) {
        measure<double>(text);
        measure<float>(text);
    }
    measure<long double>("4.5cm");
    measure<int>("12B");
}
