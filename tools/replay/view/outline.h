/* What the page knows of a whole match: its length, its verdict and its kills. */
#ifndef FS_REPLAY_VIEW_OUTLINE_H
#define FS_REPLAY_VIEW_OUTLINE_H

#include "record/replay.h"

/* Runs the replay to its end, and appends the JSON that tools/page/replay/recording.ts reads. It
 * appends nothing if the match has no sound start. */
void fs_outline_write(fs_replay *replay, fs_buffer *out);

#endif
