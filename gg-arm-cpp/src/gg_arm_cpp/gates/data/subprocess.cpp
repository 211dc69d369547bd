#include <cstdlib>

int main() { return std::system("git status"); }
