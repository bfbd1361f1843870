/* A room's entities and lasting GFX, as its snapshot and events tell them. */
#ifndef FS_CLIENT_MIRROR_H
#define FS_CLIENT_MIRROR_H

#include "base/name_map.h"
#include "client/course.h"

enum { FS_CHANNELS = FS_CHANNEL_MAX + 1 };

typedef struct fs_member {
    fs_mirror_entity told; /* As of the last event, and with no place or clips. */
    fs_mirror_entity drawn;
    fs_entity_kind kind;
    fs_course course;
    int32_t stance_ends_tick;
    fs_mirror_clip clips[FS_CHANNELS]; /* One that has ended by itself stays until the next. */
    fs_mirror_status *statuses;
    size_t status_count;
    size_t status_capacity;
    char *names; /* Holds `name` and `player`, which would grow the shared text without end. */
} fs_member;

typedef struct fs_kept_gfx {
    fs_mirror_gfx told;
    fs_point from;
    fs_point to;
    int32_t speed_mm_per_s;
    int32_t height_mm;
} fs_kept_gfx;

/* Zero-initialise it. */
typedef struct fs_mirror {
    int32_t history_ticks; /* How far back courses reach. */
    bool skips_looks;      /* It has no use for clips, GFX and the like. */
    fs_member *members;    /* In the order of their ids. */
    size_t count;
    size_t capacity;
    fs_kept_gfx *effects;
    size_t effect_count;
    size_t effect_capacity;
    fs_name_map texts; /* One copy of each name from the rules. */
    fs_arena arena;
} fs_mirror;

/* It can be used again afterwards. */
void fs_mirror_free(fs_mirror *mirror);
/* Takes an event, or a row of a snapshot. */
void fs_mirror_update(fs_mirror *mirror, const fs_client_event *event);
fs_member *fs_mirror_find(const fs_mirror *mirror, int64_t id);

/* The text of a field, until the mirror is freed. Empty if there is none. */
const char *fs_mirror_text(fs_mirror *mirror, const fs_client_event *event, const char *field);

#endif
