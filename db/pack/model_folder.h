/* The files in a pack's models/ folder, as rows of `models`. They are found as each pack is read,
 * and baked once all are merged, because a pack that extends another may change a model's unit. */
#ifndef FS_PACK_MODEL_FOLDER_H
#define FS_PACK_MODEL_FOLDER_H

#include "base/buffer.h"
#include "base/name_map.h"
#include "data/problems.h"

/* Zero `by_name`, and set the rest. */
typedef struct fs_model_files {
    fs_arena *arena;
    fs_buffer *noted_paths; /* NULL, or it gets each path that is looked at, ended by a NUL. */
    fs_problems *errors;
    fs_problems *warnings; /* May be NULL. */
    fs_name_map by_name;
} fs_model_files;

/* `document` is what the pack's other files gave, and gains a row for each model. Of packs that
 * have a model of the same name, the first that is given here wins. */
void fs_model_files_find(fs_model_files *files, const char *pack_folder, fs_node *document);

/* Fills in what the merged `document` leaves out of those rows. */
void fs_model_files_bake(fs_model_files *files, fs_node *document);

void fs_model_files_free(fs_model_files *files);

#endif
