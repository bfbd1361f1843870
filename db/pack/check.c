#include "pack/check.h"

#include "data/bind.h"
#include "pack/load.h"
#include "pack/new_rows.h"
#include "pack/settings.h"
#include "pack/warnings.h"

/* Only a whole revision shows whether it is too large. */
static void check_size(const char *source, fs_node *document, fs_problems *errors)
{
    fs_error error;
    fs_revision *revision = fs_revision_from_document(document, &error);
    if (!revision)
        fs_problems_add(errors, &(fs_node){.file = source}, NULL, &error);
    fs_revision_destroy(revision);
}

bool fs_pack_check(const fs_check *check, fs_problems *errors, fs_problems *warnings)
{
    fs_arena arena = {0};
    fs_node document = {0};
    bool was_read = fs_pack_read(check->source, &arena, &document, NULL, errors, warnings);
    const fs_node before = document;
    for (size_t i = 0; was_read && i < check->setting_count; i++) {
        fs_error error;
        if (!fs_pack_apply_setting(check->settings[i], &arena, &document, &error))
            fs_problems_add_unread(errors, FS_SETTINGS_FILE, &error);
    }
    if (was_read) {
        if (!errors->is_document_partial)
            fs_new_rows_report(&before, &document, warnings);
        fs_rules rules = {0};
        fs_bind_reporting(fs_rules_layout(), &document, &rules, &arena, errors);
        fs_pack_find_warnings(&(fs_doubts){&rules, &document, check->tick_hz, errors, warnings});
        if (errors->count == 0)
            check_size(check->source, &document, errors);
    }
    fs_arena_free(&arena);
    return was_read;
}
