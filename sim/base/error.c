#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void format_at(fs_error *error, size_t offset, const char *format, va_list arguments)
{
    vsnprintf(error->message + offset, sizeof error->message - offset, format, arguments);
    fs_string_make_clean(error->message);
}

void fs_error_set(fs_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_at(error, 0, format, arguments);
    va_end(arguments);
}

void fs_error_append(fs_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_at(error, strlen(error->message), format, arguments);
    va_end(arguments);
}

void fs_error_prepend(fs_error *error, const char *format, ...)
{
    fs_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    format_at(error, 0, format, arguments);
    va_end(arguments);
    fs_error_append(error, "%s", cause.message);
}
