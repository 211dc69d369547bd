#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

namespace fs = std::filesystem;

int main() {
    std::string pattern = fs::temp_directory_path() / "work-XXXXXX";
    fs::path folder = mkdtemp(pattern.data()), script = folder / "run.sh";
    std::ofstream(script) << "one\n";
    std::ofstream(script, std::ios::app) << std::string(100'000, 'x');
    fs::permissions(script, fs::perms(0640));
    std::cout << access(script.c_str(), X_OK) << ' ';
    chmod(script.c_str(), 0750);
    fs::create_directories(folder / "a/b");
    fs::copy_file(script, folder / "a/b/copy");
    fs::rename(folder / "a/b/copy", folder / "moved");
    std::cout << access(script.c_str(), X_OK) << ' ' << fs::file_size(folder / "moved") << ' '
              << int(fs::status(folder / "moved").permissions()) << ' ' << fs::remove_all(folder);

    std::FILE* unnamed = std::tmpfile();
    std::fputs("41", unnamed);
    std::rewind(unnamed);
    pwrite(fileno(unnamed), "2", 1, 1);
    int read = 0;
    std::fscanf(unnamed, "%d", &read);
    std::cout << ' ' << read << '\n';
}
