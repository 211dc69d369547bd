#include <no_such_package/api.hpp>

int main() {}
