/* Finds a pack, follows its `extends`, and checks the result. */
#ifndef FS_PACK_LOAD_H
#define FS_PACK_LOAD_H

#include "data/problems.h"
#include "record/revision.h"

bool fs_pack_is_built_in(const char *name);

/* `source` is a built-in name, a file or a folder. The pack is named after it. */
bool fs_pack_load(const char *source, fs_pack *pack, fs_error *error);
/* The same, and appends to `paths` each file and folder that it looked for, even if it fails.
 * Each ends in a NUL. Loading shares no state, so any thread may do it. */
bool fs_pack_load_noting(const char *source, fs_pack *pack, fs_buffer *paths, fs_error *error);

/* The pack as one sorted document, not yet checked. It goes on past problems, and is false only if
 * the source cannot be opened. */
bool fs_pack_read(const char *source, fs_arena *arena, fs_node *document, fs_problems *problems,
                  fs_problems *warnings);
bool fs_pack_apply_setting(const char *setting, fs_arena *arena, fs_node *document,
                           fs_error *error);

/* Replaces the pack's revision with one changed by settings such as "forms.wolf.attack.damage=30".
 */
bool fs_pack_apply_settings(fs_pack *pack, const char *const *settings, size_t count,
                            fs_error *error);

/* What is allowed in settings, but probably not meant: see pack/new_rows.h. */
typedef struct fs_settings_doubt {
    fs_error words; /* Empty if there is nothing. */
    bool is_misspelling;
} fs_settings_doubt;

bool fs_pack_apply_settings_doubting(fs_pack *pack, const char *const *settings, size_t count,
                                     fs_settings_doubt *doubt, fs_error *error);

#endif
