#include "record/record.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

static const uint8_t magic[4] = {0x89, 'F', 'S', 'R'};

/* The magic, the version and the header's checksum keep their places in every version. */
enum { VERSION_AT = 4, KIND_AT = 6, SIZE_AT = 8, SEQUENCE_AT = 12, CHECKSUM_AT = 16, SEAL_AT = 24 };

static uint32_t seal_of(const uint8_t *header)
{
    return (uint32_t)XXH3_64bits(header, SEAL_AT);
}

static uint64_t checksum_of(fs_bytes payload, const fs_record_chain *chain)
{
    return XXH3_64bits_withSeed(payload.data, payload.size, chain ? chain->checksum : 0);
}

void fs_record_write(fs_buffer *out, fs_record_chain *chain, fs_record_kind kind, fs_bytes payload)
{
    assert(payload.size <= FS_RECORD_PAYLOAD_BYTES_MAX);
    uint64_t checksum = checksum_of(payload, chain);
    uint8_t *header = fs_buffer_extend(out, FS_RECORD_HEADER_BYTES);
    memcpy(header, magic, sizeof magic);
    fs_put_big_endian(header + VERSION_AT, 2, FS_RECORD_VERSION);
    fs_put_big_endian(header + KIND_AT, 2, kind);
    fs_put_big_endian(header + SIZE_AT, 4, payload.size);
    fs_put_big_endian(header + SEQUENCE_AT, 4, chain ? chain->sequence : 0);
    fs_put_big_endian(header + CHECKSUM_AT, 8, checksum);
    fs_put_big_endian(header + SEAL_AT, 4, seal_of(header));
    fs_buffer_append(out, payload.data, payload.size);
    if (chain)
        *chain = (fs_record_chain){chain->sequence + 1, checksum};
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
        .kind = (uint32_t)fs_get_big_endian(header + KIND_AT, 2),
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
        *chain = (fs_record_chain){chain->sequence + 1, record->checksum};
    return true;
}
