#include "io/log.h"

#include <stdarg.h>
#include <stdio.h>

void fs_log(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fs_string_make_clean(line);
    fprintf(stderr, "formshift: %s\n", line);
}
