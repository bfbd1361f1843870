#include "pack/settings.h"

#include "data/unbind.h"
#include "pack/merge.h"
#include "pack/new_rows.h"
#include "pack/yaml_reader.h"

bool fs_pack_apply_setting(const char *setting, fs_arena *arena, fs_node *document, fs_error *error)
{
    enum { KEY_BYTES_MAX = 512 };
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting || equals - setting > KEY_BYTES_MAX)
        return fs_fail(error,
                       "--set: expected KEY=VALUE, such as forms.wolf.attack.damage=30; got \"%s\"",
                       setting);
    fs_node overlay = {.kind = FS_NODE_MAP, .file = FS_SETTINGS_FILE};
    fs_node *target =
        fs_node_reach(arena, &overlay, (fs_text){setting, (size_t)(equals - setting)});
    fs_text key = target->key;
    fs_text value = fs_text_of(equals + 1);
    target->kind = FS_NODE_TEXT;
    target->text = value;
    /* Anything else is taken as it is, so that "#fff" is no comment. */
    bool is_yaml = value.bytes[0] == '[' || value.bytes[0] == '{' || fs_text_is(value, "null");
    if (is_yaml && !fs_yaml_read((fs_bytes){(const uint8_t *)value.bytes, value.size},
                                 FS_SETTINGS_FILE, arena, target, error))
        return false;
    target->key = key;
    fs_merge_over(arena, document, &overlay);
    return true;
}

static void find_doubt(const fs_node *before, const fs_node *after, fs_settings_doubt *doubt)
{
    fs_problems rows = {0};
    doubt->is_misspelling = fs_new_rows_report(before, after, &rows);
    for (size_t i = 0; i < rows.listed_count; i++)
        fs_error_append(&doubt->words, "%s%s: %s", i ? ", and " : FS_SETTINGS_FILE ": ",
                        rows.listed[i].field, rows.listed[i].message);
    fs_problems_free(&rows);
}

bool fs_pack_apply_settings(fs_pack *pack, const char *const *settings, size_t count,
                            fs_settings_doubt *doubt, fs_error *error)
{
    fs_settings_doubt ignored;
    doubt = doubt ? doubt : &ignored;
    *doubt = (fs_settings_doubt){0};
    if (count == 0)
        return true;
    fs_arena arena = {0};
    fs_node document =
        fs_unbind(fs_rules_layout(), &pack->revision->rules, FS_WITHOUT_FALLBACKS, &arena);
    bool ok = fs_node_sort(&document, error);
    const fs_node before = document; /* A merge makes new nodes, and leaves these. */
    for (size_t i = 0; ok && i < count; i++)
        ok = fs_pack_apply_setting(settings[i], &arena, &document, error);
    if (ok)
        find_doubt(&before, &document, doubt);
    fs_revision *changed = ok ? fs_revision_from_document(&document, error) : NULL;
    if (!changed && doubt->is_misspelling) {
        fs_error_prepend(error, "%s (", doubt->words.message);
        fs_error_append(error, ")");
    }
    fs_arena_free(&arena);
    if (!changed)
        return false;
    fs_revision_destroy(pack->revision);
    pack->revision = changed;
    return true;
}
