#include "fuzz/seeds/seeds.h"

#include <limits.h>
#include <sys/stat.h>

#include "base/name_map.h"
#include "data/encode.h"
#include "disk/file.h"
#include "pack/built_in.h"
#include "pack/load.h"
#include "schema/command.h"

static void write_file(const char *path, const char *mode, fs_bytes bytes)
{
    FILE *file = fopen(path, mode);
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert(fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}

void seed_save_bytes(const char *target, fs_bytes input)
{
    char path[PATH_MAX];
    uint64_t hash = fs_text_hash((fs_text){(const char *)input.data, input.size});
    snprintf(path, sizeof path, "%s/%016llx", target, (unsigned long long)hash);
    mkdir(target, 0777);
    write_file(path, "wb", input);
}

void seed_save(const char *target, fs_buffer *input)
{
    seed_save_bytes(target, fs_buffer_bytes(input));
    fs_buffer_free(input);
}

void seed_save_text(const char *target, const char *input)
{
    seed_save_bytes(target, (fs_bytes){(const uint8_t *)input, strlen(input)});
}

void seed_append_source(fs_buffer *input, const char *path)
{
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, FORMSHIFT_SOURCE_DIR "/%s", path);
    fs_error error;
    ck_assert_msg(fs_file_read(whole, input, &error), "%s", error.message);
}

void seed_append_utf16(fs_buffer *input, const char *text, bool is_big_endian)
{
    fs_buffer_append(input, is_big_endian ? "\xfe\xff" : "\xff\xfe", 2);
    for (; *text; text++)
        fs_put_big_endian(fs_buffer_extend(input, 2), 2, (uint8_t)*text << (is_big_endian ? 0 : 8));
}

static void add_word(dictionary self, fs_text word)
{
    static fs_name_map known; /* A test writes one dictionary, and has its own process. */
    static fs_arena arena;
    if (word.size == 0 || fs_name_map_find(&known, word))
        return;
    fs_name_map_add(&known, fs_text_copy(&arena, word), &known);

    fs_buffer bytes = {0};
    if (self.is_msgpack)
        fs_encode_text(&bytes, word);
    else
        fs_buffer_append(&bytes, word.bytes, word.size);
    fs_buffer line = {0};
    fs_buffer_print(&line, "\"");
    for (size_t i = 0; i < bytes.size; i++)
        fs_buffer_print(&line, "\\x%02x", bytes.data[i]);
    fs_buffer_print(&line, "\"\n");
    write_file(fs_string_join(&arena, self.target, ".dict", ""), "ab", fs_buffer_bytes(&line));
    fs_buffer_free(&bytes);
    fs_buffer_free(&line);
}

void dictionary_add(dictionary self, const char *words)
{
    while (words && *words) {
        size_t size = strcspn(words, " ");
        add_word(self, (fs_text){words, size});
        words += size + (words[size] == ' ');
    }
}

void dictionary_add_layout(dictionary self, const fs_layout *layout)
{
    dictionary_add(self, layout->name);
    for (const fs_field *field = layout->fields; field->name; field++) {
        dictionary_add(self, field->name);
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            dictionary_add(self, *choice);
        if (field->nested)
            dictionary_add_layout(self, field->nested());
    }
}

void dictionary_add_commands(dictionary self)
{
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        dictionary_add_layout(self, fs_command_layout(kind));
}

static void add_rows_of(dictionary self, const fs_rules *rules)
{
    for (const fs_field *field = fs_rules_layout()->fields; field->name; field++) {
        fs_list rows = field->type == FS_FIELD_TABLE ? fs_field_list(field, rules) : (fs_list){0};
        for (size_t i = 0; i < rows.count; i++)
            add_word(self, ((const fs_row *)fs_list_item(rows, field->nested(), i))->name);
    }
}

void dictionary_add_rows(dictionary self)
{
    for (const fs_built_in_pack *built_in = fs_built_in_packs; built_in->name; built_in++) {
        fs_pack pack;
        fs_error error;
        ck_assert_msg(fs_pack_load(built_in->name, &pack, &error), "%s", error.message);
        dictionary_add(self, built_in->name);
        add_rows_of(self, &pack.revision->rules);
        fs_revision_destroy(pack.revision);
    }
}
