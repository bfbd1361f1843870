#include "db/packs.h"

#include <stdio.h>

fs_pack *loaded_pack(const char *source)
{
    static fs_pack packs[32];
    static size_t count;
    ck_assert_uint_lt(count, FS_COUNT(packs));
    fs_error error;
    ck_assert_msg(fs_pack_load(source, &packs[count], &error), "%s", error.message);
    return &packs[count++];
}

const fs_rules *loaded_rules(const char *source)
{
    return &loaded_pack(source)->revision->rules;
}

const fs_rules *rules_of(const char *yaml)
{
    return loaded_rules(scratch_write("rules.yaml", yaml));
}

const char *refusal_of(const char *source)
{
    static fs_error error;
    fs_pack pack;
    ck_assert_msg(!fs_pack_load(source, &pack, &error), "%s was accepted", source);
    ck_assert_ptr_null(pack.revision);
    return error.message;
}

void expect_field_refused(const char *base, const char *text, const char *field,
                          const char *expected)
{
    char yaml[256];
    snprintf(yaml, sizeof yaml, "extends: %s\n%s\n", base, text);
    const char *path = scratch_write("bad.yaml", yaml);
    char place[1024];
    snprintf(place, sizeof place, "%s:3: %s: ", path, field);
    const char *message = refusal_of(path);
    assert_contains(message, place);
    assert_contains(message, expected);
}

const fs_form *form_in(const fs_rules *rules, const char *name)
{
    const fs_form *form = fs_rules_form(rules, fs_text_of(name));
    ck_assert_msg(form, "no form is named %s", name);
    return form;
}
