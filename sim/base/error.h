/* Why an input was refused, as one line that is safe to print. */
#ifndef FS_BASE_ERROR_H
#define FS_BASE_ERROR_H

#include <stdbool.h>

#include "base/text.h"

#ifdef __GNUC__
#define FS_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define FS_PRINTF(format_index)
#endif

/* The two arguments of a "%.*s" that quotes input, cut so that the explanation still fits. */
#define FS_QUOTE_ARGS(text)                                                                        \
    (int)((text).size < 80 ? (text).size : 80), (text).bytes ? (text).bytes : ""

typedef struct fs_error {
    char message[1024];
} fs_error;

void fs_error_set(fs_error *error, const char *format, ...) FS_PRINTF(2);
void fs_error_prepend(fs_error *error, const char *format, ...) FS_PRINTF(2);
void fs_error_append(fs_error *error, const char *format, ...) FS_PRINTF(2);

/* Both are `false`, for use in a return: one starts a message, the other says where it arose. */
#define fs_fail(error, ...) (fs_error_set(error, __VA_ARGS__), false)
#define fs_fail_in(error, ...) (fs_error_prepend(error, __VA_ARGS__), false)

#endif
