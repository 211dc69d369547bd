#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void* a, const void* b) {
    return strcmp(*(char* const*)a, *(char* const*)b);
}

int main(int argc, char** argv) {
    char* copy = strdup("pear;apple;;fig");
    char* parts[8];
    size_t count = 0;
    for (char* part = strtok(copy, ";"); part; part = strtok(NULL, ";")) parts[count++] = part;
    qsort(parts, count, sizeof *parts, compare);
    for (size_t i = 0; i < count; i++) printf("%zu %-6s|%c\n", i, parts[i], toupper(*parts[i]));
    free(copy);
    int day;
    char month[4], small[6];
    double hours;
    int read = sscanf("14 Mar 7.5", "%d %3s %lf", &day, month, &hours);
    int needed = snprintf(small, sizeof small, "%s-%03d", month, day);
    printf("%d %d %s %g %s %d\n", read, needed, small, hours, strstr("haystack", "st"),
           !argv[argc]);
    printf("%d %d\n", tolower(EOF * argc), toupper(EOF * argc));
}
