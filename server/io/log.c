#include "io/log.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "io/log_queue.h"

enum { MESSAGE_BYTES_MAX = 2048 };

const char *const fs_log_level_names[] = {"debug", "info", "warning", "error", NULL};
const char *const fs_log_format_names[] = {"text", "json", NULL};

static fs_log_def settings;

static void print_time(fs_buffer *line)
{
    struct timespec now = {0};
    struct tm parts = {0};
    char seconds[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", &parts);
    fs_buffer_print(line, "{\"time\":\"%s.%03ldZ\"", seconds, now.tv_nsec / 1000000);
}

/* Clean text is valid UTF-8 with no control characters, which leaves two bytes to escape. */
static void print_member(fs_buffer *line, const char *name, const char *value)
{
    if (!value)
        return;
    char clean[MESSAGE_BYTES_MAX];
    snprintf(clean, sizeof clean, "%s", value);
    fs_string_make_clean(clean);
    fs_buffer_print(line, ",\"%s\":\"", name);
    for (const char *c = clean; *c; c++) {
        if (*c == '"' || *c == '\\')
            fs_buffer_append(line, "\\", 1);
        fs_buffer_append(line, c, 1);
    }
    fs_buffer_print(line, "\"");
}

static void print_line(fs_buffer *line, fs_log_level level, fs_log_fields fields, char *message)
{
    const char *level_name = fs_log_level_names[level - FS_LOG_DEBUG];
    if (!settings.is_json) {
        bool is_named = level == FS_LOG_DEBUG || level == FS_LOG_WARNING;
        fs_string_make_clean(message);
        fs_buffer_print(line, "formshift: %s%s%s\n", is_named ? level_name : "",
                        is_named ? ": " : "", message);
        return;
    }
    print_time(line);
    print_member(line, "level", level_name);
    print_member(line, "message", message);
    print_member(line, "room", fields.room);
    print_member(line, "match", fields.match);
    print_member(line, "code", fields.code);
    fs_buffer_print(line, "}\n");
}

static void print_loss(fs_buffer *line, uint64_t count)
{
    char message[128];
    snprintf(message, sizeof message,
             "%" PRIu64 " lines of this log were lost, because stderr did not take them", count);
    print_line(line, FS_LOG_ERROR, (fs_log_fields){.code = "log_lines_lost"}, message);
}

void fs_log_start(const fs_log_def *def)
{
    settings = *def;
    fs_log_queue_start(print_loss);
}

void fs_log_stop(void)
{
    fs_log_queue_stop();
}

uint64_t fs_log_lost_lines(void)
{
    return fs_log_queue_lost_lines();
}

static void log_line(fs_log_level level, fs_log_fields fields, const char *format,
                     va_list arguments)
{
    if (level < settings.level)
        return;
    char message[MESSAGE_BYTES_MAX];
    vsnprintf(message, sizeof message, format, arguments);
    fs_buffer line = {0};
    print_line(&line, level, fields, message);
    if (!fs_log_queue_add(fs_buffer_bytes(&line)))
        fwrite(line.data, 1, line.size, stderr);
    fs_buffer_free(&line);
}

#define LOG_ARGUMENTS(level, fields)                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    log_line(level, fields, format, arguments);                                                    \
    va_end(arguments)

void fs_log_debug(const char *format, ...)
{
    LOG_ARGUMENTS(FS_LOG_DEBUG, (fs_log_fields){0});
}

void fs_log(const char *format, ...)
{
    LOG_ARGUMENTS(FS_LOG_INFO, (fs_log_fields){0});
}

void fs_log_warning(const char *format, ...)
{
    LOG_ARGUMENTS(FS_LOG_WARNING, (fs_log_fields){0});
}

void fs_log_error(const char *format, ...)
{
    LOG_ARGUMENTS(FS_LOG_ERROR, (fs_log_fields){0});
}

void fs_log_with(fs_log_level level, fs_log_fields fields, const char *format, ...)
{
    LOG_ARGUMENTS(level, fields);
}

void fs_log_news(fs_news_kind kind, const char *code, const char *message)
{
    static const fs_log_level levels[] = {[FS_NEWS_GOOD] = FS_LOG_INFO,
                                          [FS_NEWS_DOUBTFUL] = FS_LOG_WARNING,
                                          [FS_NEWS_BAD] = FS_LOG_ERROR};
    fs_log_with(levels[kind], (fs_log_fields){.code = code}, "%s", message);
}
