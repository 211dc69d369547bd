#include <openssl/sha.h>
#include <zlib.h>

#include <chrono>
#include <filesystem>
#include <format>
#include <fstream>
#include <gg/views.hpp>
#include <iterator>
#include <nlohmann/json.hpp>
#include <regex>
#include <string>

namespace fs = std::filesystem;

std::string contents(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string json() {
    long total = 0;
    for (const auto& order : nlohmann::json::parse(contents("orders.json")))
        total += order.at("count").get<long>();
    return nlohmann::json{{"total", total}}.dump();
}

std::string regex() {
    std::string log = contents("access.log"), times;
    std::regex pair(R"((\w+)=(\d+))");
    for (std::sregex_iterator at(log.begin(), log.end(), pair), end; at != end; ++at)
        if (at->str(1) == "ms") times += (times.empty() ? "" : ",") + at->str(2);
    return times;
}

std::string time_zones() {
    using namespace std::chrono;
    sys_seconds before = sys_days(2024y / March / 31) + 30min;
    return std::format("{:%F %R}\n{:%F %R}", zoned_time("Europe/Berlin", before),
                       zoned_time("Europe/Berlin", before + 1h));
}

std::string gzip() {
    std::string text;
    gzFile in = gzopen("access.log.gz", "rb");
    char part[4096];
    for (int size; (size = gzread(in, part, sizeof part)) > 0;) text.append(part, size);
    gzclose(in);
    gzFile out = gzopen("/tmp/again.gz", "wb");
    gzwrite(out, text.data(), text.size());
    gzclose(out);
    return text;
}

std::string sha256() {
    std::string bytes = contents("access.log"), hex;
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest);
    for (unsigned char byte : digest) hex += std::format("{:02x}", byte);
    return hex;
}

std::string temporary_file() {
    fs::path path = fs::temp_directory_path() / "kept.txt";
    std::ofstream(path) << "kept for later";
    return contents(path);
}

int main() {
    gg::views::open_text("json", json());
    gg::views::open_text("regex", regex());
    gg::views::open_text("time_zones", time_zones());
    gg::views::open_text("gzip", gzip());
    gg::views::open_text("sha256", sha256());
    gg::views::open_text("temporary_file", temporary_file());
    auto mode = static_cast<int>(fs::status("run.sh").permissions());
    gg::views::open_text("file_modes", std::format("{:o}", mode));
}
