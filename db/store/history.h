/* Each pack's revisions over time. */
#ifndef FS_STORE_HISTORY_H
#define FS_STORE_HISTORY_H

#include "record/revision.h"
#include "store/store.h"

/* One change of a pack's revision. */
typedef struct fs_history_entry {
    fs_label pack;
    int64_t revision; /* Its number in this database. */
    fs_label hash;
    fs_label created_at;
    fs_phrase source;
    bool is_current;
} fs_history_entry;

typedef void fs_history_visitor(void *context, const fs_history_entry *entry);

/* Newest first. `pack` is NULL for all of them. */
bool fs_history_list(fs_store *store, const char *pack, fs_history_visitor *visit, void *context,
                     fs_error *error);

/* The pack's present entry. With no name it is that of the pack that changed last. */
bool fs_history_current(fs_store *store, const char *pack, fs_history_entry *entry,
                        fs_error *error);
/* The entry that a rollback would return to. Each rollback goes one further back. */
bool fs_history_previous(fs_store *store, const char *pack, fs_history_entry *entry,
                         fs_error *error);

/* `reference` is a revision's number, a pack's name, or 8 or more characters of a hash. It is no
 * error if there is none such: `*revision` is then NULL. */
bool fs_history_load(fs_store *store, const char *reference, fs_revision **revision,
                     fs_error *error);

/* Makes a stored revision the pack's again, as a new entry. `reference` is NULL for the previous.
 */
bool fs_history_roll_back(fs_store *store, const char *pack, const char *reference,
                          fs_error *error);

#endif
