#include "pack/strays.h"

#include <dirent.h>
#include <stdlib.h>

#include "disk/path.h"
#include "pack/column.h"
#include "rules/rules.h"

static int has_unread_format(const struct dirent *entry)
{
    static const char *const extensions[] = {"txt", "xls", "xlsx", "xlsm", "ods", "numbers"};
    for (size_t i = 0; i < FS_COUNT(extensions); i++)
        if (fs_file_has_extension(entry->d_name, extensions[i]))
            return true;
    return false;
}

void fs_strays_report(const char *folder, const fs_node *document, fs_arena *arena,
                      fs_problems *problems)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, has_unread_format, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const fs_field *table =
            fs_column_field(fs_rules_layout(), (fs_text){name, strcspn(name, ".")});
        if (table && table->type == FS_FIELD_TABLE &&
            !fs_node_find(document, fs_text_of(table->name))) {
            fs_error error;
            fs_error_set(&error,
                         "this format is not read, and no other file gives `%s`; save it as "
                         "%s.csv, or give it another name",
                         table->name, table->name);
            fs_problems_add_unread(problems, fs_file_path_in(arena, folder, name), &error);
        }
        free(entries[i]);
    }
    free(entries);
}
