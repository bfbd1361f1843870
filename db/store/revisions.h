/* Revisions, and the packs that name them. Call these inside a write transaction. */
#ifndef FS_STORE_REVISIONS_H
#define FS_STORE_REVISIONS_H

#include "record/revision.h"
#include "store/store.h"

/* Stores the revision unless it is there already. If `pack_name` is not NULL, it becomes that
 * pack's. */
bool fs_revisions_put(fs_store *store, const fs_revision *revision, const char *pack_name,
                      fs_error *error);

/* Builds the pack's revision from its rows; it is NULL if there is no such pack. Rows that were
 * edited with other tools become a new revision, for every pack that had them, and the old one gets
 * its own rows back. */
bool fs_revisions_get(fs_store *store, fs_pack *pack, bool *was_edited, fs_error *error);

#endif
