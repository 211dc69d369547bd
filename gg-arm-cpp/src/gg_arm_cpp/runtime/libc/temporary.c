// The functions for temporary files that musl writes with Linux's system calls.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PATTERN "/tmp/file-XXXXXX"

char* __randname(char* six) {
    for (int i = 0; i < 6; i++) six[i] = 'a' + arc4random_uniform(26);
    return six;
}

FILE* tmpfile(void) {
    char name[] = PATTERN;
    int descriptor = mkstemp(name);
    if (descriptor < 0) return NULL;
    unlink(name);
    return fdopen(descriptor, "w+");
}

char* tmpnam(char* name) {
    static char own[L_tmpnam];
    name = mktemp(strcpy(name ? name : own, PATTERN));
    return *name ? name : NULL;
}
