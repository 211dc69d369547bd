// musl accepts any locale's name, and then sorts and formats as "C" does. These refuse the name
// instead, as a machine does that lacks the locale. UTF-8 itself is available under every name.
#define _GNU_SOURCE
#include <errno.h>
#include <locale.h>
#include <string.h>

locale_t __real_newlocale(int categories, const char* name, locale_t base);
char* __real_setlocale(int category, const char* name);

static bool available(const char* name) {
    return !name || !*name || !strcmp(name, "POSIX") || (*name == 'C' && strchr(".;", name[1]));
}

locale_t __wrap_newlocale(int categories, const char* name, locale_t base) {
    if (categories != LC_CTYPE_MASK && !available(name)) return errno = ENOENT, (locale_t)0;
    return __real_newlocale(categories, name, base);
}

char* __wrap_setlocale(int category, const char* name) {
    if (category == LC_CTYPE || available(name)) return __real_setlocale(category, name);
    if (category == LC_ALL) __real_setlocale(LC_CTYPE, "C.UTF-8");
    return NULL;
}
