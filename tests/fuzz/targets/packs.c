/* A pack's folder. Each part is a file: a line with its name, and then its bytes. */
#include <limits.h>
#include <stdio.h>

#include "fuzz/folder.h"
#include "fuzz/fuzz.h"
#include "pack/check.h"
#include "pack/export.h"
#include "pack/load.h"

enum { FILES_MAX = 24 };

static void write_file(fs_bytes part)
{
    char path[NAME_MAX] = "pack/";
    size_t size = strlen(path);
    for (uint8_t byte; (byte = fuzz_take_byte(&part)) != '\n' && byte && size + 1 < sizeof path;)
        path[size++] = (char)byte;
    fuzz_folder_write(path, part);
}

/* Returns how many there were. */
static size_t finish_problems(fs_problems *problems)
{
    size_t count = problems->count;
    for (size_t i = 0; i < problems->listed_count; i++) {
        fuzz_require(problems->listed[i].message[0], "a problem has no message");
        fuzz_require_clean(problems->listed[i].file);
        fuzz_require_clean(problems->listed[i].field);
        fuzz_require_clean(problems->listed[i].message);
    }
    fs_problems_free(problems);
    return count;
}

static void require_same(const fs_revision *revision, fs_revision *copy, const char *way,
                         const fs_error *error)
{
    fuzz_require(copy, "a pack does not come back from %s: %s", way, error->message);
    fuzz_require(strcmp(copy->hash, revision->hash) == 0, "a pack changes in %s", way);
    fs_revision_destroy(copy);
}

static void require_round_trips(const fs_revision *revision)
{
    fs_error error;
    require_same(revision, fs_revision_from_encoding(fs_buffer_bytes(&revision->encoding), &error),
                 "its encoding", &error);
    bool is_csv = revision->hash[0] % 2;
    fs_pack pack = {0};
    if (fs_pack_export(&revision->rules, "export", is_csv, &error))
        fs_pack_load("export", &pack, &error);
    require_same(revision, pack.revision, is_csv ? "a CSV export" : "a YAML export", &error);
}

void fuzz_packs(fs_bytes input)
{
    fs_bytes part;
    for (size_t i = 0; i < FILES_MAX && fuzz_take_part(&input, &part); i++)
        write_file(part);

    fs_problems errors = {0};
    fs_problems warnings = {0};
    fs_pack_check(&(fs_check){.source = "pack", .tick_hz = 60}, &errors, &warnings);
    finish_problems(&warnings);
    size_t error_count = finish_problems(&errors);

    fs_pack pack;
    fs_error error = {0};
    bool is_loaded = fs_pack_load("pack", &pack, &error);
    fuzz_require(is_loaded == (error_count == 0), "checking finds %zu errors, but loading says: %s",
                 error_count, is_loaded ? "none" : error.message);
    if (is_loaded)
        require_round_trips(pack.revision);
    else
        fuzz_require_refusal(&error);
    fs_revision_destroy(pack.revision);
}
