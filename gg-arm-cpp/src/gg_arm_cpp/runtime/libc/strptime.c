// Adds the conversions that POSIX.1-2024 gave to strptime and that this version of musl lacks.
#define _GNU_SOURCE
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char* __real_strptime(const char* text, const char* format, struct tm* time);

static char* read_offset(char* text, struct tm* time) {
    if (*text == 'Z') return time->tm_gmtoff = 0, text + 1;
    int sign = *text == '-' ? -1 : *text == '+';
    if (!sign || !isdigit(text[1]) || !isdigit(text[2])) return NULL;
    int hours = 0, minutes = 0, length = 0;
    sscanf(text + 1, "%2d", &hours);
    text += 3;
    char* digits = text + (*text == ':');
    if (isdigit(*digits) && sscanf(digits, "%2d%n", &minutes, &length)) text = digits + length;
    time->tm_gmtoff = sign * (hours * 3600 + minutes * 60);
    return text;
}

static char* read_added(char* text, char conversion, struct tm* time) {
    if (conversion == 'F') return __real_strptime(text, "%Y-%m-%d", time);
    while (isspace(*text)) text++;
    if (conversion == 'z') return read_offset(text, time);
    if (conversion == 'Z') return text + strcspn(text, " \t\n");
    if (!isdigit(*text)) return NULL;
    time_t number = strtol(text, &text, 10);
    if (conversion == 's') return localtime_r(&number, time) ? text : NULL;
    time->tm_wday = number % 7;
    return 1 <= number && number <= 7 ? text : NULL;
}

// musl reads each stretch of the format that lies between two of the added conversions.
char* __wrap_strptime(const char* text, const char* format, struct tm* time) {
    const char* end = format;
    while (*end && !(*end == '%' && end[1] && strchr("FsuzZ", end[1])))
        end += *end == '%' && end[1] ? 2 : 1;
    if (!*end) return __real_strptime(text, format, time);
    char stretch[end - format + 1];
    *stpncpy(stretch, format, end - format) = 0;
    char* rest = __real_strptime(text, stretch, time);
    if (rest) rest = read_added(rest, end[1], time);
    return rest ? __wrap_strptime(rest, end + 2, time) : NULL;
}
