/* One immutable set of rules, known by the SHA-256 of its canonical encoding. */
#ifndef FS_RECORD_REVISION_H
#define FS_RECORD_REVISION_H

#include <stdatomic.h>

#include "base/buffer.h"
#include "data/node.h"
#include "rules/rules.h"

enum { FS_REVISION_HASH_CHARS = 64 };

typedef struct fs_revision {
    fs_rules rules;
    /* msgpack shaped like a pack, with sorted keys and no field that equals its fallback. */
    fs_buffer encoding;
    char hash[FS_REVISION_HASH_CHARS + 1];
    fs_arena arena;
    atomic_size_t sharers; /* Beside its maker. */
} fs_revision;

/* For rules that are a revision's. */
static inline const fs_revision *fs_revision_of(const fs_rules *rules)
{
    return (const void *)((const char *)rules - offsetof(fs_revision, rules));
}

/* A revision under the name that rooms ask for. */
typedef struct fs_pack {
    fs_label name;
    fs_revision *revision;
} fs_pack;

/* These check every field, and return NULL on an error. */
fs_revision *fs_revision_from_document(fs_node *document, fs_error *error);
fs_revision *fs_revision_from_encoding(fs_bytes encoding, fs_error *error);
/* It is freed when its maker and everyone who shares it have destroyed it. */
fs_revision *fs_revision_share(const fs_revision *revision);
void fs_revision_destroy(fs_revision *revision);

#endif
