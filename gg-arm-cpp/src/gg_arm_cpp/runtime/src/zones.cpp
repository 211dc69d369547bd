// Connects libc++'s time zones to gg's copy of the database.
#include <chrono>
#include <map>
#include <string_view>
#include <utility>

namespace std::inline __1::chrono {
// libc++ knows this folder only on Linux.
string_view __libcpp_tzdb_directory() { return "/usr/share/zoneinfo/"; }
}  // namespace std::inline __1::chrono

using std::chrono::sys_info, std::chrono::sys_seconds, std::chrono::time_zone;

// toolchain.py defines ZONE_INFO as the mangled name of `time_zone::__get_info(sys_seconds)`.
sys_info work_out_period(const time_zone*, sys_seconds) asm("__real_" ZONE_INFO);
sys_info find_period(const time_zone*, sys_seconds) asm("__wrap_" ZONE_INFO);

// libc++ replays a zone's whole history for each instant, which takes a log's worth of them past
// the time limit. An answer holds until the next change of the clocks, so it is kept.
sys_info find_period(const time_zone* zone, sys_seconds time) {
    static auto& by_end = *new std::map<std::pair<const time_zone*, sys_seconds>, sys_info>;
    auto kept = by_end.upper_bound({zone, time});
    if (kept != by_end.end() && kept->first.first == zone && kept->second.begin <= time)
        return kept->second;
    sys_info period = work_out_period(zone, time);
    return by_end[{zone, period.end}] = period;
}
