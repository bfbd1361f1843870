/* What the fuzz targets share. */
#ifndef FS_FUZZ_FUZZ_H
#define FS_FUZZ_FUZZ_H

#include "fuzz/parts.h"
#include "record/revision.h"
#include "world/world.h"

#define FUZZ_NOW_S INT64_C(1700000000)

enum { FUZZ_STOCK_PACKS = 2 };

/* Each tries one input, in an empty working folder. Its file says what the input holds. */
void fuzz_client(fs_bytes input);
void fuzz_frames(fs_bytes input);
void fuzz_gltf(fs_bytes input);
void fuzz_handshake(fs_bytes input);
void fuzz_matches(fs_bytes input);
void fuzz_packs(fs_bytes input);
void fuzz_scenarios(fs_bytes input);
void fuzz_tickets(fs_bytes input);

_Noreturn void fuzz_fail(const char *format, ...) FS_PRINTF(1);
#define fuzz_require(holds, ...) ((holds) ? (void)0 : fuzz_fail(__VA_ARGS__))
void fuzz_require_clean(const char *text);
/* A refusal must say something, and be safe to print. */
void fuzz_require_refusal(const fs_error *error);

/* Takes at most that many bytes, or all for 0, into memory of their own, where ASan sees a read
 * past them or after them. The caller frees it. */
fs_bytes fuzz_take_copy(fs_bytes *in, size_t size_max);

/* The arena and wuxia, read once. */
const fs_pack *fuzz_stock_packs(void);
/* For fs_replay_def. */
const fs_revision *fuzz_find_stock_revision(void *context, fs_text hash);
/* Requires that the file's bytes verify. */
void fuzz_require_match(fs_bytes file);
/* Requires that the events are safe to print, as text and as JSON in turn. */
void fuzz_print_events(void *transcript, fs_events events);

static inline fs_text fuzz_text_of(fs_bytes bytes)
{
    return (fs_text){(const char *)bytes.data, bytes.size};
}

#endif
