#include <cstdio>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

void show(const std::tm& t) {
    std::printf(" %d-%d-%d %d:%d:%d z%ld", t.tm_year, t.tm_mon, t.tm_mday, t.tm_hour, t.tm_min,
                t.tm_sec, long(t.tm_gmtoff));
}

int main() {
    using Cases = std::initializer_list<std::pair<const char*, const char*>>;
    Cases both = {{"2024-03-05", "%Y-%m-%d"},
                  {"10/Oct/2000:13:55:36", "%d/%b/%Y:%T"},
                  {"Mar  5 10:00:01", "%b %e %T"},
                  {"Tue Mar  5 10:00:01 2024", "%c"},
                  {"friday, 1 MARCH 2024", "%A, %d %B %Y"},
                  {"12/31/68 12:05 AM", "%D %I:%M %p"},
                  {"01:02:03 PM", "%r"},
                  {"20240229235960", "%Y%m%d%H%M%S"},
                  {"2024-13-01", "%Y-%m-%d"}};
    Cases posix = {{"2024-03-05T10:00:00+0100", "%FT%T%z"},
                   {"10:00 -05:30 x", "%R %z"},
                   {"10Z", "%H%z"},
                   {"+02", "%z"},
                   {"+2", "%z"},
                   {"10 CEST 2024", "%H %Z %Y"},
                   {"1700000000.5", "%s"},
                   {"5%F 7", "%M%%F %u"},
                   {"8", "%u"}};
    for (auto cases : {both, posix}) {
        for (auto [text, format] : cases) {
            std::tm t{};
            const char* rest = strptime(text, format, &t);
            std::printf("strptime %s:", text);
            if (rest) show(t);
            std::printf(" [%s]\n", rest ? rest : "failed");
        }
    }
    for (auto [text, format] : both) {
        std::tm t{};
        std::printf("get_time %s:", text);
        if (std::istringstream(text) >> std::get_time(&t, format)) show(t);
        std::puts("");
    }
    std::tm last{};
    std::istringstream("366") >> std::get_time(&last, "%j");
    std::cout << last.tm_yday << '\n';
    for (std::time_t when : {1709600645, 1700000000}) {
        for (auto format : {"%e|%s|%j|%z", "%-d|%_m|%0e|%-j|%-I|%Ey|%Od", "%c|%D|%F|%r|%x|%X",
                            "%C %g %G %u %U %V %w %W %y", ""}) {
            char text[80];
            std::size_t length = std::strftime(text, sizeof text, format, std::gmtime(&when));
            std::cout << length << ' ' << text << '\n';
        }
        std::cout << std::put_time(std::gmtime(&when), "%H|%p|%A") << '\n';
    }
}
