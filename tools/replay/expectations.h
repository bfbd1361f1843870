/* The checksum and the rules that a backend trusts, to hold a match against. */
#ifndef FS_REPLAY_EXPECTATIONS_H
#define FS_REPLAY_EXPECTATIONS_H

#include "record/payloads.h"
#include "record/revision.h"

/* Zero-initialise it, and it allows everything. */
typedef struct fs_expectations {
    fs_label checksum;
    fs_label *revisions;
    size_t revision_count;
    size_t revision_capacity;
} fs_expectations;

void fs_expectations_free(fs_expectations *expected);

/* Hex digits may be in either case, but must all be there: a forger could meet a short prefix. */
bool fs_expectations_set_checksum(fs_expectations *expected, const char *hex, fs_error *error);
bool fs_expectations_add_rules(fs_expectations *expected, const char *hash_or_pack,
                               fs_error *error);

/* If these are false, the reason names both values. */
bool fs_expectations_allow_checksum(const fs_expectations *expected, uint64_t checksum,
                                    fs_error *reason);
bool fs_expectations_allow_rules(const fs_expectations *expected, fs_text hash, fs_error *reason);

#endif
