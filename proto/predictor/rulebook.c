#include "predictor/rulebook.h"

#include <stdlib.h>

#include "data/bind.h"
#include "predictor/unpack.h"

enum { VERSION, TICK_HZ, RULES, PART_COUNT };

static bool is_from_one_to(const fs_node *node, int32_t max)
{
    return node->kind == FS_NODE_NUMBER && node->number >= 1 && node->number <= max;
}

static bool bind_parts(fs_rulebook *rulebook, fs_node *parts)
{
    fs_error error;
    if (!is_from_one_to(&parts[VERSION], FS_RULES_VERSION) ||
        !is_from_one_to(&parts[TICK_HZ], FS_TICK_HZ_MAX) ||
        !fs_bind(fs_rules_layout(), &parts[RULES], &rulebook->rules, &rulebook->arena, &error))
        return false;
    rulebook->rules.row.rules = &rulebook->rules;
    rulebook->def = fs_world_def_default(&rulebook->rules);
    rulebook->def.rules_version = (int32_t)parts[VERSION].number;
    rulebook->def.tick_hz = (int32_t)parts[TICK_HZ].number;
    rulebook->def.skips_presentation = true;
    return true;
}

fs_rulebook *fs_rulebook_load(fs_bytes bytes)
{
    fs_rulebook *rulebook = fs_alloc(sizeof *rulebook);
    fs_arena scratch = {0};
    fs_node document;
    bool is_sound = fs_unpack(bytes, &scratch, &document) && document.kind == FS_NODE_LIST &&
                    document.count >= PART_COUNT && bind_parts(rulebook, document.children);
    fs_arena_free(&scratch);
    if (is_sound)
        return rulebook;
    fs_rulebook_destroy(rulebook);
    return NULL;
}

void fs_rulebook_destroy(fs_rulebook *rulebook)
{
    if (rulebook)
        fs_arena_free(&rulebook->arena);
    free(rulebook);
}
