#include "output/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "core/clock.h"

static void put_off(fs_progress *progress)
{
    progress->next_ns = uv_hrtime() + (progress->is_terminal ? FS_NS_PER_S / 4 : 10 * FS_NS_PER_S);
}

fs_progress fs_progress_start(void)
{
    fs_progress progress = {.is_terminal = isatty(STDERR_FILENO)};
    put_off(&progress);
    return progress;
}

void fs_progress_show(fs_progress *progress, const char *format, ...)
{
    if (uv_hrtime() < progress->next_ns)
        return;
    char line[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, progress->is_terminal ? "\r%s\033[K" : "%s\n", line);
    progress->is_on_screen = progress->is_terminal;
    put_off(progress);
}

void fs_progress_erase(fs_progress *progress)
{
    if (progress->is_on_screen)
        fputs("\r\033[K", stderr);
    progress->is_on_screen = false;
}
