#include "pack/warnings.h"

enum { NAMES_LISTED_MAX = 8 };

static bool lacks_action(const fs_skill *skill)
{
    return skill->type == FS_SKILL_ACTIVE && skill->action.size == 0;
}

bool fs_pack_warning(const fs_pack *pack, fs_error *warning)
{
    const fs_rules *rules = &pack->revision->rules;
    size_t count = 0;
    fs_error_set(warning, "%s: skills with no `action` play no clips:", pack->name.text);
    for (size_t i = 0; i < rules->skills.count; i++) {
        const fs_skill *skill = &rules->skills.items[i];
        if (lacks_action(skill) && count++ < NAMES_LISTED_MAX)
            fs_error_append(warning, "%s %.*s", count > 1 ? "," : "",
                            FS_TEXT_ARGS(skill->row.name));
    }
    if (count > NAMES_LISTED_MAX)
        fs_error_append(warning, " and %zu more", count - NAMES_LISTED_MAX);
    return count > 0;
}

void fs_pack_find_warnings(const fs_doubts *doubts)
{
    const fs_problems *errors = doubts->errors;
    /* Past the list, it is not known which rows have errors. */
    if (errors->count > errors->listed_count)
        return;
    fs_doubt_numbers(doubts);
    if (errors->is_document_partial)
        return;
    fs_doubt_skills(doubts);
    fs_doubt_loops(doubts);
    if (errors->count == 0)
        fs_doubt_clips(doubts);
}
