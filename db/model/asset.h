/* What the server keeps of a glTF file: whole milliseconds and millimetres, and no floats. */
#ifndef FS_MODEL_ASSET_H
#define FS_MODEL_ASSET_H

#include "base/buffer.h"

enum {
    FS_ASSET_CLIPS_MAX = 1024,
    FS_ASSET_HEIGHTS_MAX = 32, /* In one clip's curve. */
    FS_ASSET_MM_PER_METRE = 1000,
};

#define FS_ASSET_HEAD_HOOK "HH_Head"

/* Between two of these the height is a straight line. */
typedef struct fs_asset_height {
    int32_t at_ms;
    int32_t height_mm;
} fs_asset_height;

typedef struct fs_asset_frame {
    int32_t at; /* From 0 to FS_CLIP_WHOLE. */
    int32_t frame;
} fs_asset_frame;

typedef struct fs_asset_submeshes {
    const char **names;
    size_t count;
} fs_asset_submeshes;

typedef struct fs_asset_visibility {
    int32_t start_frame;
    int32_t end_frame; /* -1 if it has no end. */
    fs_asset_submeshes show;
    fs_asset_submeshes hide;
} fs_asset_visibility;

typedef struct fs_asset_clip {
    const char *name; /* As in the file: it may be empty, repeated or unfit to print. */
    const char *key;  /* What rules call it, which is none of those. */
    int32_t length_ms;
    fs_asset_height *heights; /* None if the clip leaves the followed node at its rest height. */
    size_t height_count;
    fs_asset_frame *frames; /* In order of time. */
    size_t frame_count;
    fs_asset_visibility *visibility;
    size_t visibility_count;
} fs_asset_clip;

/* A node, and its height at rest. */
typedef struct fs_asset_point {
    const char *name; /* NULL if there is no such node. */
    int32_t height_mm;
} fs_asset_point;

typedef struct fs_asset {
    fs_arena arena;
    fs_asset_clip *clips; /* In the file's order. */
    size_t clip_count;
    fs_asset_point *hooks;
    size_t hook_count;
    fs_asset_point head_hook;
    fs_asset_point top_bone;
    bool has_bounds;
    int32_t min_mm[3];
    int32_t max_mm[3];
    const char **warnings;
    size_t warning_count;
} fs_asset;

typedef struct fs_asset_options {
    const char *folder;    /* No buffer may come from outside it. */
    const char *head_hook; /* A node's name, or empty to follow the top bone. */
    int32_t mm_per_unit;
    fs_buffer *noted_paths; /* NULL, or it gets each buffer's file, ended by a NUL. */
} fs_asset_options;

/* Any thread may call it. Free the asset even if it fails. An error names the file. */
bool fs_asset_read(const char *path, const fs_asset_options *options, fs_asset *asset,
                   fs_error *error);
void fs_asset_free(fs_asset *asset);

#endif
