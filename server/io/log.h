/* One line on stderr. Any thread may call it. */
#ifndef FS_IO_LOG_H
#define FS_IO_LOG_H

#include "base/error.h"

void fs_log(const char *format, ...) FS_PRINTF(1);

#endif
