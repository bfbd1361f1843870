#include "record/record.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "schema/limits.h"

static const uint8_t magic[4] = {0x89, 'F', 'S', 'R'};

/* The magic, the version and the header's checksum keep their places in every version. */
enum {
    VERSION_AT = 4,
    CODING_AT = 6,
    KIND_AT = 7,
    SIZE_AT = 8,
    SEQUENCE_AT = 12,
    CHECKSUM_AT = 16,
    TICKS_AT = 24,
    SEAL_AT = 28
};

enum { PLAIN, ZSTD };

/* What a reader spends stays in proportion to the file. */
static uint64_t plain_size_max(size_t compressed_size)
{
    enum { FREE_BYTES = 64 * 1024, RATIO_MAX = 32 };
    uint64_t size = FREE_BYTES + (uint64_t)compressed_size * RATIO_MAX;
    return size < FS_RECORD_PAYLOAD_BYTES_MAX ? size : FS_RECORD_PAYLOAD_BYTES_MAX;
}

static uint32_t seal_of(const uint8_t *header)
{
    return (uint32_t)XXH3_64bits(header, SEAL_AT);
}

static uint64_t checksum_of(fs_bytes payload, const fs_record_chain *chain)
{
    return XXH3_64bits_withSeed(payload.data, payload.size, chain ? chain->checksum : 0);
}

void fs_record_coder_free(fs_record_coder *coder)
{
    ZSTD_freeCCtx(coder->compressing);
    ZSTD_freeDCtx(coder->decompressing);
    *coder = (fs_record_coder){0};
}

/* Ticks and snapshots are compressed within a tick. Below 0 zstd builds no Huffman table, which
 * takes most of the time and gains little, except on a busy room's commands. */
static int level_for(fs_record_kind kind, size_t size)
{
    enum { SMALL_BYTES = 4096 };
    if (kind == FS_RECORD_RULES)
        return ZSTD_CLEVEL_DEFAULT;
    return kind == FS_RECORD_TICKS && size > SMALL_BYTES ? 1 : -1;
}

/* `out` has room for the payload as it is. */
static size_t compress(fs_record_coder *coder, uint8_t *out, fs_bytes payload, int level)
{
    if (!coder->compressing)
        coder->compressing = ZSTD_createCCtx();
    if (!coder->compressing)
        abort();
    return ZSTD_compressCCtx(coder->compressing, out, payload.size, payload.data, payload.size,
                             level);
}

static bool decompress(fs_record_coder *coder, uint8_t *out, size_t size, fs_bytes stored)
{
    if (!coder->decompressing)
        coder->decompressing = ZSTD_createDCtx();
    if (!coder->decompressing)
        abort();
    return ZSTD_decompressDCtx(coder->decompressing, out, size, stored.data, stored.size) == size;
}

/* Puts it at the end of `out`, and says how. */
static uint8_t append_payload(fs_record_coder *coder, fs_buffer *out, fs_record_kind kind,
                              fs_bytes payload)
{
    uint8_t *stored = fs_buffer_extend(out, payload.size);
    if (kind == FS_RECORD_RULES || kind == FS_RECORD_TICKS || kind == FS_RECORD_SNAPSHOT) {
        size_t size = compress(coder, stored, payload, level_for(kind, payload.size));
        if (!ZSTD_isError(size) && payload.size <= plain_size_max(size)) {
            out->size -= payload.size - size;
            return ZSTD;
        }
    }
    if (payload.size > 0)
        memcpy(stored, payload.data, payload.size);
    return PLAIN;
}

void fs_record_write(fs_buffer *out, fs_record_chain *chain, fs_record_kind kind, fs_bytes payload)
{
    fs_record_coder coder = {0};
    fs_record_write_with(&coder, out, chain, kind, payload);
    fs_record_coder_free(&coder);
}

void fs_record_write_with(fs_record_coder *coder, fs_buffer *out, fs_record_chain *chain,
                          fs_record_kind kind, fs_bytes payload)
{
    assert(payload.size <= FS_RECORD_PAYLOAD_BYTES_MAX);
    size_t start = out->size;
    fs_buffer_extend(out, FS_RECORD_HEADER_BYTES);
    uint8_t coding = append_payload(coder, out, kind, payload);
    uint8_t *header = out->data + start;
    fs_bytes stored = {header + FS_RECORD_HEADER_BYTES, out->size - start - FS_RECORD_HEADER_BYTES};
    uint64_t checksum = checksum_of(stored, chain);
    memcpy(header, magic, sizeof magic);
    fs_put_big_endian(header + VERSION_AT, 2, FS_RECORD_VERSION);
    header[CODING_AT] = coding;
    header[KIND_AT] = (uint8_t)kind;
    fs_put_big_endian(header + SIZE_AT, 4, stored.size);
    fs_put_big_endian(header + SEQUENCE_AT, 4, chain ? chain->sequence : 0);
    fs_put_big_endian(header + CHECKSUM_AT, 8, checksum);
    fs_put_big_endian(header + TICKS_AT, 4, chain ? (uint32_t)chain->ticks : 0);
    fs_put_big_endian(header + SEAL_AT, 4, seal_of(header));
    if (chain)
        *chain = (fs_record_chain){chain->sequence + 1, checksum, chain->ticks};
}

fs_record_status fs_record_take(fs_bytes *in, fs_record *record, fs_error *error)
{
    const uint8_t *header = in->data;
    if (in->size > 0 &&
        memcmp(header, magic, in->size < sizeof magic ? in->size : sizeof magic) != 0) {
        fs_error_set(error, "these bytes are not a record of a match");
        return FS_RECORD_DAMAGED;
    }
    if (in->size < FS_RECORD_HEADER_BYTES)
        return FS_RECORD_PARTIAL;
    if (fs_get_big_endian(header + SEAL_AT, 4) != seal_of(header)) {
        fs_error_set(error, "a record's header fails its checksum");
        return FS_RECORD_DAMAGED;
    }
    *record = (fs_record){
        .version = (uint32_t)fs_get_big_endian(header + VERSION_AT, 2),
        .kind = header[KIND_AT],
        .is_compressed = header[CODING_AT] == ZSTD,
        .sequence = (uint32_t)fs_get_big_endian(header + SEQUENCE_AT, 4),
        .checksum = fs_get_big_endian(header + CHECKSUM_AT, 8),
        .payload = {header + FS_RECORD_HEADER_BYTES,
                    (size_t)fs_get_big_endian(header + SIZE_AT, 4)},
    };
    if (record->version > FS_RECORD_VERSION) {
        fs_error_set(error, "its match format is version %" PRIu32 "; this program reads up to %d",
                     record->version, FS_RECORD_VERSION);
        return FS_RECORD_TOO_NEW;
    }
    if (record->version == 0 || record->payload.size > FS_RECORD_PAYLOAD_BYTES_MAX) {
        fs_error_set(error, "a record claims version %" PRIu32 " and %zu bytes; the limit is %d",
                     record->version, record->payload.size, FS_RECORD_PAYLOAD_BYTES_MAX);
        return FS_RECORD_DAMAGED;
    }
    uint64_t ticks = fs_get_big_endian(header + TICKS_AT, 4);
    if (ticks > FS_TICK_MAX) {
        fs_error_set(error, "a record claims %" PRIu64 " ticks; the limit is %d", ticks,
                     FS_TICK_MAX);
        return FS_RECORD_DAMAGED;
    }
    if (header[CODING_AT] > ZSTD) {
        fs_error_set(error, "a record has the unknown coding %d", header[CODING_AT]);
        return FS_RECORD_DAMAGED;
    }
    record->ticks = (int32_t)ticks;
    if (in->size - FS_RECORD_HEADER_BYTES < record->payload.size)
        return FS_RECORD_PARTIAL;
    fs_bytes_skip(in, FS_RECORD_HEADER_BYTES + record->payload.size);
    return FS_RECORD_WHOLE;
}

bool fs_record_follows(const fs_record *record, fs_record_chain *chain)
{
    if (record->checksum != checksum_of(record->payload, chain))
        return false;
    if (chain)
        *chain = (fs_record_chain){chain->sequence + 1, record->checksum, record->ticks};
    return true;
}

bool fs_record_open(const fs_record *record, fs_buffer *space, fs_bytes *payload, fs_error *error)
{
    fs_record_coder coder = {0};
    bool ok = fs_record_open_with(&coder, record, space, payload, error);
    fs_record_coder_free(&coder);
    return ok;
}

bool fs_record_open_with(fs_record_coder *coder, const fs_record *record, fs_buffer *space,
                         fs_bytes *payload, fs_error *error)
{
    *payload = record->payload;
    if (!record->is_compressed)
        return true;
    /* The values that say "unknown" and "error" are past the limit too. */
    unsigned long long size = ZSTD_getFrameContentSize(payload->data, payload->size);
    if (size > plain_size_max(payload->size))
        return fs_fail(error,
                       "a compressed record of %zu bytes must give a size of at most %" PRIu64,
                       payload->size, plain_size_max(payload->size));
    space->size = 0;
    uint8_t *plain = fs_buffer_extend(space, (size_t)size);
    if (!decompress(coder, plain, (size_t)size, *payload))
        return fs_fail(error, "a compressed record cannot be decompressed");
    *payload = fs_buffer_bytes(space);
    return true;
}
