/* Skills that load, but cannot do what they seem meant to. */
#include "pack/doubts.h"

static void warn(const fs_doubts *doubts, const fs_skill *skill, const char *field,
                 const char *message)
{
    fs_error what;
    fs_error_set(&what, "%s", message);
    fs_doubt(doubts, FS_AT_FIELD(FS_AT_ROW("skills", skill), field), &what);
}

/* Whether any of it is for a target that only the skill's aim or area could supply. */
static bool needs_a_target(const fs_skill *skill)
{
    for (size_t i = 0; i < skill->effects.count; i++) {
        const fs_effect *effect = &skill->effects.items[i];
        if (effect->to == FS_TO_TARGET && effect->area.range_mm == 0 && effect->dash_mm == 0)
            return true;
    }
    return skill->damage > 0;
}

static bool differs_from_fallbacks(const fs_layout *layout, const void *group)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (fs_field_number(&layout->fields[i], group) != layout->fields[i].fallback)
            return true;
    return false;
}

static void doubt_skill(const fs_doubts *doubts, const fs_skill *skill)
{
    bool has_area = skill->area.range_mm > 0;
    if (skill->flight.path == FS_FLIGHT_NONE &&
        (skill->gfx.fly.size > 0 ||
         differs_from_fallbacks(fs_flight_rules_layout(), &skill->flight)))
        warn(doubts, skill, "flight",
             "with no `path` nothing flies, and the skill resolves at once");
    if (!has_area && differs_from_fallbacks(fs_area_rules_layout(), &skill->area))
        warn(doubts, skill, "area", "with no `range_mm` there is no area");
    else if (!has_area && needs_a_target(skill) && skill->target == FS_AIM_POINT)
        warn(doubts, skill, "target", "a skill aimed at a point reaches nobody without an `area`");
    else if (!has_area && needs_a_target(skill) && skill->target == FS_AIM_NONE &&
             skill->affects == FS_SIDE_ENEMIES)
        warn(doubts, skill, "target",
             "it reaches nobody; give it an `area`, or `affects: allies` for the caster");
}

void fs_doubt_skills(const fs_doubts *doubts)
{
    for (size_t i = 0; i < doubts->rules->skills.count; i++) {
        const fs_skill *skill = &doubts->rules->skills.items[i];
        if (skill->type != FS_SKILL_ACTIVE)
            continue;
        if (skill->action.size == 0)
            warn(doubts, skill, "action", "a skill with no action plays no clips");
        doubt_skill(doubts, skill);
    }
}
