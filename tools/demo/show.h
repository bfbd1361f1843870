/* Shows a fight: as a live map at a terminal, and as lines of commentary anywhere else. */
#ifndef FS_DEMO_SHOW_H
#define FS_DEMO_SHOW_H

#include <stdio.h>

#include "client/mirror.h"

enum { FS_SHOW_FEED_LINES = 5, FS_SHOW_LINE_BYTES = 256 };

/* Set the first five, and zero the rest. */
typedef struct fs_show {
    FILE *out;
    bool is_live;
    const fs_rules *rules;
    const fs_map *map;
    int32_t tick_hz;

    char url[64]; /* Of the page; empty if there is none. */
    fs_mirror mirror;
    char feed[FS_SHOW_FEED_LINES][FS_SHOW_LINE_BYTES];
    size_t line_count;
    size_t frame_count;
    int hits;
    int kills;
    int skills;
    int switches;
} fs_show;

/* Whether `out` is a terminal that the live map fits. */
bool fs_show_fits(FILE *out);

/* Prints one line with the page's address, if there is a page. */
void fs_show_invite(const fs_show *show);

/* An fs_client callback, for events and the snapshot. */
void fs_show_observe(void *show, const fs_client_event *event);
void fs_show_draw(fs_show *show, int32_t tick);

#endif
