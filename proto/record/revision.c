#include "record/revision.h"

#include <assert.h>
#include <openssl/sha.h>
#include <stdlib.h>

#include "data/bind.h"
#include "data/decode.h"
#include "data/encode.h"
#include "data/hex.h"
#include "data/unbind.h"
#include "record/record.h"

static fs_revision *bind_rules(fs_node *document, fs_error *error)
{
    fs_revision *revision = fs_alloc(sizeof *revision);
    if (fs_bind(fs_rules_layout(), document, &revision->rules, &revision->arena, error))
        return revision;
    fs_revision_destroy(revision);
    return NULL;
}

static void hash_encoding(fs_revision *revision)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256(revision->encoding.data, revision->encoding.size, digest);
    fs_hex(digest, sizeof digest, revision->hash);
    revision->rules.row = (fs_row){.name = fs_text_of(revision->hash), .rules = &revision->rules};
}

static size_t count_values(const fs_node *node)
{
    size_t count = 1;
    for (size_t i = 0; i < node->count; i++)
        count += count_values(&node->children[i]);
    return count;
}

/* A match must be able to hold its rules, and a replay to read them. */
static bool encode(const fs_node *canonical, fs_buffer *encoding, fs_error *error)
{
    size_t value_count = count_values(canonical);
    if (value_count > FS_DOCUMENT_VALUES_MAX)
        return fs_fail(error, "the pack has %zu values in all; the limit is %d", value_count,
                       FS_DOCUMENT_VALUES_MAX);
    fs_encode_node(encoding, canonical);
    return encoding->size <= FS_RECORD_PAYLOAD_BYTES_MAX ||
           fs_fail(error, "the pack takes %zu bytes in a match; the limit is %d MiB",
                   encoding->size, FS_RECORD_PAYLOAD_BYTES_MAX >> 20);
}

fs_revision *fs_revision_from_document(fs_node *document, fs_error *error)
{
    fs_revision *revision = bind_rules(document, error);
    if (!revision)
        return NULL;
    fs_arena scratch = {0};
    fs_node canonical =
        fs_unbind(fs_rules_layout(), &revision->rules, FS_WITHOUT_FALLBACKS, &scratch);
    bool is_sorted = fs_node_sort(&canonical, error);
    assert(is_sorted);
    bool fits = encode(&canonical, &revision->encoding, error);
    fs_arena_free(&scratch);
    if (!fits) {
        fs_revision_destroy(revision);
        return NULL;
    }
    hash_encoding(revision);
    return revision;
}

fs_revision *fs_revision_from_encoding(fs_bytes encoding, fs_error *error)
{
    fs_arena scratch = {0};
    fs_node document;
    fs_revision *revision = NULL;
    if (fs_decode_document(encoding, &scratch, &document, error))
        revision = bind_rules(&document, error);
    fs_arena_free(&scratch);
    if (revision) {
        fs_buffer_append(&revision->encoding, encoding.data, encoding.size);
        hash_encoding(revision);
    }
    return revision;
}

fs_revision *fs_revision_share(const fs_revision *revision)
{
    fs_revision *shared = (fs_revision *)revision;
    shared->sharers++;
    return shared;
}

void fs_revision_destroy(fs_revision *revision)
{
    if (!revision || atomic_fetch_sub(&revision->sharers, 1) > 0)
        return;
    fs_arena_free(&revision->arena);
    fs_buffer_free(&revision->encoding);
    free(revision);
}
