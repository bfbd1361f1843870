/* Changes rules by settings such as "forms.wolf.attack.damage=30". */
#ifndef FS_PACK_SETTINGS_H
#define FS_PACK_SETTINGS_H

#include "data/problems.h"
#include "record/revision.h"

/* What is allowed in settings, but probably not meant: see pack/new_rows.h. */
typedef struct fs_settings_doubt {
    fs_error words; /* Empty if there is nothing. */
    bool is_misspelling;
} fs_settings_doubt;

/* Replaces the pack's revision. `doubt` may be NULL. */
bool fs_pack_apply_settings(fs_pack *pack, const char *const *settings, size_t count,
                            fs_settings_doubt *doubt, fs_error *error);
/* For a document that has not been checked yet. */
bool fs_pack_apply_setting(const char *setting, fs_arena *arena, fs_node *document,
                           fs_error *error);

#endif
