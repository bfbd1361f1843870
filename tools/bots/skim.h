/* Spares a bot the decoding of what happens to others. Of the shared events, one that plays at
 * random needs only its own changes of form, and a search for two numbers finds those. */
#ifndef FS_BOTS_SKIM_H
#define FS_BOTS_SKIM_H

#include "client/session.h"

/* Zero-initialise it. */
typedef struct fs_skim {
    fs_buffer sought;  /* How an event that it needs begins. */
    fs_buffer emptied; /* The last frame that it made. */
} fs_skim;

void fs_skim_free(fs_skim *skim);
/* What the session should read for this frame: itself, the bare end of a tick, or no bytes. */
fs_bytes fs_skim_frame(fs_skim *skim, const fs_session *session, fs_bytes frame);

#endif
