// musl maps a time zone's file into memory. WASI cannot, so the file is read instead.
#include <stdio.h>
#include <stdlib.h>

enum { largest_zone = 1 << 14 };

const unsigned char* __map_file(const char* path, size_t* size) {
    FILE* file = fopen(path, "rb");
    if (!file) return NULL;
    unsigned char* contents = malloc(largest_zone);
    if (contents) *size = fread(contents, 1, largest_zone, file);
    fclose(file);
    return contents;
}

int __munmap(void* contents, size_t) { return free(contents), 0; }
