#include "pack/warnings.h"

enum { NAMES_LISTED_MAX = 8 };

bool fs_pack_warning(const fs_pack *pack, fs_error *warning)
{
    const fs_rules *rules = &pack->revision->rules;
    size_t count = 0;
    fs_error_set(warning, "warning: %s: skills with no `action` play no clips:", pack->name.text);
    for (size_t i = 0; i < rules->skills.count; i++) {
        const fs_skill *skill = &rules->skills.items[i];
        if (skill->type == FS_SKILL_ACTIVE && skill->action.size == 0 && count++ < NAMES_LISTED_MAX)
            fs_error_append(warning, "%s %.*s", count > 1 ? "," : "",
                            FS_TEXT_ARGS(skill->row.name));
    }
    if (count > NAMES_LISTED_MAX)
        fs_error_append(warning, " and %zu more", count - NAMES_LISTED_MAX);
    return count > 0;
}
