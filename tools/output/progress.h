/* How far a long job has got, on stderr: at a terminal one line that is rewritten, and otherwise a
 * line now and then. A quick job shows nothing. */
#ifndef FS_OUTPUT_PROGRESS_H
#define FS_OUTPUT_PROGRESS_H

#include "base/error.h"

typedef struct fs_progress {
    bool is_terminal;
    bool is_on_screen;
    uint64_t next_ns;
} fs_progress;

fs_progress fs_progress_start(void);
/* Call it as often as is handy. */
void fs_progress_show(fs_progress *progress, const char *format, ...) FS_PRINTF(2);
/* Call it before printing anything else, and at the end. */
void fs_progress_erase(fs_progress *progress);

#endif
