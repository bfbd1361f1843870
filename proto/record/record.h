/* The envelope of each record of a match. docs/matches.md has the format. */
#ifndef FS_RECORD_RECORD_H
#define FS_RECORD_RECORD_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    FS_RECORD_VERSION = 1,
    FS_RECORD_HEADER_BYTES = 32,
    FS_RECORD_PAYLOAD_BYTES_MAX = 64 * 1024 * 1024,
};

typedef enum fs_record_kind {
    FS_RECORD_RULES = 1, /* Outside the chain, because a database stores it once for all matches. */
    FS_RECORD_START = 2,
    FS_RECORD_TICKS = 3,
    FS_RECORD_SNAPSHOT = 4,
    FS_RECORD_END = 5,
    FS_RECORD_CITATION = 6, /* The hash of the rules that come just before it, for a `reload`. */
} fs_record_kind;

/* Where a match's chain of records has got to. It starts zeroed. */
typedef struct fs_record_chain {
    uint32_t sequence;
    uint64_t checksum;
    int32_t ticks; /* How many its records hold. A writer sets it before each. */
} fs_record_chain;

typedef struct fs_record {
    uint32_t version;
    uint32_t kind;
    bool is_compressed;
    uint32_t sequence;
    int32_t ticks; /* How many the match has, with this record. */
    uint64_t checksum;
    fs_bytes payload; /* As it is stored. */
} fs_record;

typedef enum fs_record_status {
    FS_RECORD_WHOLE,
    FS_RECORD_PARTIAL,
    FS_RECORD_DAMAGED,
    FS_RECORD_TOO_NEW,
} fs_record_status;

/* Making zstd's state takes longer than a small record does, so whoever has many keeps it here. It
 * serves one thread. Zero-initialise it. */
typedef struct fs_record_coder {
    struct ZSTD_CCtx_s *compressing;
    struct ZSTD_DCtx_s *decompressing;
} fs_record_coder;

void fs_record_coder_free(fs_record_coder *coder);

/* Appends a record and advances `chain`, which is NULL for rules. Rules, ticks and snapshots are
 * compressed, if that makes them smaller. */
void fs_record_write(fs_buffer *out, fs_record_chain *chain, fs_record_kind kind, fs_bytes payload);
void fs_record_write_with(fs_record_coder *coder, fs_buffer *out, fs_record_chain *chain,
                          fs_record_kind kind, fs_bytes payload);

/* Takes a whole record off the front of `in`. Only its header is checked. */
fs_record_status fs_record_take(fs_bytes *in, fs_record *record, fs_error *error);

/* Checks the payload, and advances `chain`, which is NULL for rules. */
bool fs_record_follows(const fs_record *record, fs_record_chain *chain);

/* Gives the payload as it was written. It points into the record, or into `space`. */
bool fs_record_open(const fs_record *record, fs_buffer *space, fs_bytes *payload, fs_error *error);
bool fs_record_open_with(fs_record_coder *coder, const fs_record *record, fs_buffer *space,
                         fs_bytes *payload, fs_error *error);

#endif
