/* One line on stderr. Any thread may call it. */
#ifndef FS_IO_LOG_H
#define FS_IO_LOG_H

#include "base/error.h"
#include "core/clock.h"

/* A warning that could repeat without end comes at most this often. */
#define FS_WARNING_GAP_NS (10 * FS_NS_PER_S)

void fs_log(const char *format, ...) FS_PRINTF(1);

#endif
