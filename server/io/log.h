/* Lines on stderr, as text or JSON. Any thread may log. */
#ifndef FS_IO_LOG_H
#define FS_IO_LOG_H

#include "base/error.h"
#include "core/clock.h"
#include "store/news.h"

/* A warning that could repeat without end comes at most this often. */
#define FS_WARNING_GAP_NS (10 * FS_NS_PER_S)

typedef enum fs_log_level {
    FS_LOG_DEBUG = -1,
    FS_LOG_INFO, /* Zero, so that it is the default. */
    FS_LOG_WARNING,
    FS_LOG_ERROR,
} fs_log_level;

/* Each ends with NULL. A level's name is at `level - FS_LOG_DEBUG`, a format's at `is_json`. */
extern const char *const fs_log_level_names[];
extern const char *const fs_log_format_names[];

typedef struct fs_log_def {
    fs_log_level level; /* The lowest that is written. */
    bool is_json;
} fs_log_def;

/* From here on logging never waits for stderr: a thread writes the lines, and those that do not
 * fit its queue are lost and counted. Call it before other threads log. */
void fs_log_start(const fs_log_def *def);
/* Waits up to two seconds for the queue to empty. The level and the format stay. */
void fs_log_stop(void);
uint64_t fs_log_lost_lines(void);

void fs_log_debug(const char *format, ...) FS_PRINTF(1);
void fs_log(const char *format, ...) FS_PRINTF(1);
void fs_log_warning(const char *format, ...) FS_PRINTF(1);
void fs_log_error(const char *format, ...) FS_PRINTF(1);

/* What a line is about, for searching JSON logs. Any may be NULL. The text form leaves them out,
 * so the message should stand without them. */
typedef struct fs_log_fields {
    const char *room;
    const char *match;
    const char *code;
} fs_log_fields;

void fs_log_with(fs_log_level level, fs_log_fields fields, const char *format, ...) FS_PRINTF(3);

/* An fs_news_sink. */
void fs_log_news(fs_news_kind kind, const char *code, const char *message);

#endif
