/* Revisions, and the packs that name them. Call these inside a write transaction. */
#ifndef FS_STORE_REVISIONS_H
#define FS_STORE_REVISIONS_H

#include "record/revision.h"
#include "store/store.h"

/* Stores the revision unless it is there already. */
bool fs_revisions_put(fs_store *store, const fs_revision *revision, fs_error *error);
/* That, and makes it the pack's. A change goes in the history, with where it came from. */
bool fs_revisions_assign(fs_store *store, const fs_pack *pack, const char *source, bool *is_changed,
                         fs_error *error);

/* Builds the pack's revision from its rows; it is NULL if there is no such pack. Rows that were
 * edited with other tools become a new revision, for every pack that had them, and the old one gets
 * its own rows back. */
bool fs_revisions_get(fs_store *store, fs_pack *pack, bool *was_edited, fs_error *error);
/* The same, but only if its rows were edited, and true if that made a revision. Call it before an
 * import writes over them. Edits that break the rules are left for that import to mend. */
bool fs_revisions_keep_edits(fs_store *store, fs_pack *pack);

#endif
