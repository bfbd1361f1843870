#include "replay/expectations.h"

#include <ctype.h>
#include <stdlib.h>

#include "pack/load.h"

enum { NAMED_REVISIONS_MAX = 4 };

void fs_expectations_free(fs_expectations *expected)
{
    free(expected->revisions);
}

static bool is_hex(const char *text)
{
    return text[strspn(text, "0123456789abcdefABCDEF")] == '\0';
}

static bool read_hex(const char *text, size_t digits, fs_label *value)
{
    char lower[sizeof value->text];
    if (!is_hex(text) || strlen(text) != digits)
        return false;
    for (size_t i = 0; i < digits; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);
    *value = fs_label_of((fs_text){lower, digits});
    return true;
}

bool fs_expectations_set_checksum(fs_expectations *expected, const char *hex, fs_error *error)
{
    return read_hex(hex, FS_CHECKSUM_CHARS, &expected->checksum) ||
           fs_fail(error, "expected %d hex digits, got \"%.*s\"", FS_CHECKSUM_CHARS,
                   FS_QUOTE_ARGS(fs_text_of(hex)));
}

static bool hash_pack(const char *source, fs_label *hash, fs_error *error)
{
    fs_pack pack;
    if (!fs_pack_load(source, &pack, error))
        return false;
    *hash = fs_label_of(fs_text_of(pack.revision->hash));
    fs_revision_destroy(pack.revision);
    return true;
}

bool fs_expectations_add_rules(fs_expectations *expected, const char *hash_or_pack, fs_error *error)
{
    fs_label hash;
    if (!read_hex(hash_or_pack, FS_REVISION_HASH_CHARS, &hash) &&
        !hash_pack(hash_or_pack, &hash, error)) {
        if (is_hex(hash_or_pack))
            fs_error_set(error, "expected a pack, or all %d hex digits of a hash, got \"%.*s\"",
                         FS_REVISION_HASH_CHARS, FS_QUOTE_ARGS(fs_text_of(hash_or_pack)));
        return false;
    }
    expected->revisions = fs_grow(expected->revisions, &expected->revision_capacity,
                                  expected->revision_count + 1, sizeof hash);
    expected->revisions[expected->revision_count++] = hash;
    return true;
}

bool fs_expectations_allow_checksum(const fs_expectations *expected, uint64_t checksum,
                                    fs_error *reason)
{
    fs_checksum_text found = fs_checksum_text_of(checksum);
    return expected->checksum.text[0] == '\0' || strcmp(expected->checksum.text, found.text) == 0 ||
           fs_fail(reason, "it ends in the checksum %s; expected %s", found.text,
                   expected->checksum.text);
}

bool fs_expectations_allow_rules(const fs_expectations *expected, fs_text hash, fs_error *reason)
{
    size_t count = expected->revision_count;
    if (count == 0)
        return true;
    for (size_t i = 0; i < count; i++)
        if (fs_text_is(hash, expected->revisions[i].text))
            return true;
    fs_error_set(reason, "it runs under the rules %.*s; expected", FS_TEXT_ARGS(hash));
    for (size_t i = 0; i < count && i < NAMED_REVISIONS_MAX; i++)
        fs_error_append(reason, "%s %s", i ? " or" : "", expected->revisions[i].text);
    if (count > NAMED_REVISIONS_MAX)
        fs_error_append(reason, " or %zu more", count - NAMED_REVISIONS_MAX);
    return false;
}
