/* Clip names from the rules' patterns, and the lengths that go with them. */
#ifndef FS_RULES_CLIP_NAMES_H
#define FS_RULES_CLIP_NAMES_H

#include "rules/rules.h"

/* What a clip's name takes from whoever plays it. */
typedef struct fs_performer {
    const fs_weapon *weapon; /* NULL if unarmed. */
    fs_stance_kind stance;
    const fs_model *model; /* NULL if it has none. */
} fs_performer;

/* Each of {prefix}, {weapon}, {air} and {section} may appear once, so that any name fits. */
bool fs_clip_pattern_check(fs_text pattern, fs_error *error);

fs_phrase fs_clip_of_action(const fs_rules *rules, const fs_action *action, fs_performer performer);
/* Empty if the skill has no action. Sections count from 1. */
fs_phrase fs_clip_of_skill(const fs_rules *rules, const fs_skill *skill, fs_skill_phase phase,
                           int32_t section, fs_performer performer);

/* The model's clip comes before the row of `clips`. The model may be NULL. */
int32_t fs_clip_length_ms(const fs_rules *rules, const fs_model *model, fs_text clip,
                          int32_t fallback_ms);
/* The section's length, else the skill's, else FS_UNSET. */
int32_t fs_skill_given_ms(const fs_skill *skill, fs_skill_phase phase, int32_t section_number);
/* At normal speed: the given length, else its clip's, else that clip's on the ground, else 0. */
int32_t fs_skill_phase_ms(const fs_rules *rules, const fs_skill *skill, fs_skill_phase phase,
                          int32_t section, fs_performer performer);

static inline int32_t fs_skill_section_count(const fs_skill *skill)
{
    return skill->sections.count ? (int32_t)skill->sections.count : 1;
}

/* NULL if the skill lists none. */
static inline const fs_section *fs_skill_section(const fs_skill *skill, int32_t section)
{
    return skill->sections.count ? &skill->sections.items[section - 1] : NULL;
}

static inline int32_t fs_weapon_type_of(const fs_weapon *weapon)
{
    return weapon ? weapon->type : FS_WEAPON_TYPE_NONE;
}

#endif
