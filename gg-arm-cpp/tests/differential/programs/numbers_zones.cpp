#include <chrono>
#include <cstdlib>
#include <ctime>
#include <print>

int main() {
    for (auto zone : {"Europe/Berlin", ":America/St_Johns", "Australia/Lord_Howe", "EST5EDT",
                      "CET-1CEST,M3.5.0,M10.5.0/3", "UTC"}) {
        setenv("TZ", zone, 1);
        tzset();
        for (std::time_t when : {1711846799L, 1711846800L, 1729990800L + 3600, 4118000000L}) {
            std::tm local = *std::localtime(&when);
            char text[64];
            std::strftime(text, sizeof text, "%F %T %z %Z", &local);
            local.tm_isdst = -1;
            std::println("{} {} {}", text, local.tm_gmtoff, std::mktime(&local) - when);
        }
    }
    using namespace std::chrono;
    sys_seconds change = sys_days(2024y / October / 27) + 1h;
    for (auto time : {change - 1s, change}) std::println("{}", zoned_time("Europe/Berlin", time));
    // Two zones by turns, and backwards, so that no answer can be the one before it.
    long hash = 0;
    for (auto time = change + days(400); time > change - days(400); time -= 30min)
        for (auto zone : {"Europe/Berlin", "America/New_York"})
            hash = (hash * 31 + locate_zone(zone)->get_info(time).offset.count()) % 1000003;
    std::println("{}", hash);
    try {
        zoned_time("Europe/Berlin", local_days(2024y / March / 31) + 150min);
    } catch (const nonexistent_local_time&) {
        std::println("skipped");
    }
    std::println("{}", get_leap_second_info(utc_clock::from_sys(change)).elapsed);
}
