/* What an entity can do, and how well, once its statuses and stance are counted. */
#ifndef FS_COMBAT_STATS_H
#define FS_COMBAT_STATS_H

#include "base/numbers.h"
#include "combat/forms.h"
#include "combat/stances.h"
#include "world/emit.h"

/* `amount` with a bonus in percent, rounded down. */
static inline int32_t fs_with_bonus(int32_t amount, int32_t bonus_percent)
{
    return fs_clamp((int64_t)amount * (100 + bonus_percent) / 100, 0, FS_AMOUNT_MAX);
}

static inline bool fs_has_tag(const fs_entity *entity, fs_tag tag)
{
    return (entity->tags & 1 << tag) != 0;
}

static inline bool fs_is_invulnerable(const fs_entity *entity)
{
    return !fs_forms_can_be_damaged(entity) || fs_has_tag(entity, FS_TAG_INVULNERABLE);
}

/* To the entity `by`, of `team`. Team 0 is hostile to all. */
static inline bool fs_is_hostile(int32_t by, int32_t team, const fs_entity *other)
{
    return other->id != by && (team == 0 || team != other->team);
}

static inline bool fs_is_on_side(fs_side side, int32_t by, int32_t team, const fs_entity *other)
{
    return !other->matter &&
           (side == FS_SIDE_ALL || fs_is_hostile(by, team, other) == (side == FS_SIDE_ENEMIES));
}

static inline const fs_attack_style *fs_attack_style_of(const fs_entity *entity,
                                                        const fs_form *form)
{
    return entity->npc ? &entity->npc->attack : &form->attack;
}

static inline fs_answer fs_check_can_act(const fs_entity *entity)
{
    if (entity->is_frozen)
        return FS_REFUSED_FROZEN;
    return fs_has_tag(entity, FS_TAG_STUN) ? FS_REFUSED_STUNNED : FS_ACCEPTED;
}

static inline fs_answer fs_check_can_move(const fs_entity *entity)
{
    fs_answer answer = fs_check_can_act(entity);
    if (answer == FS_ACCEPTED && fs_has_tag(entity, FS_TAG_ROOT))
        return FS_REFUSED_ROOTED;
    if (answer == FS_ACCEPTED && entity->skill && entity->skill->stationary)
        return FS_REFUSED_CASTING;
    return answer;
}

/* Whether it is free to start an attack or a skill. */
fs_answer fs_check_can_fight(const fs_rules *rules, const fs_entity *entity);

/* In mm/s, outside a switch. */
static inline int32_t fs_full_speed(const fs_rules *rules, const fs_entity *entity)
{
    int64_t speed = entity->npc ? entity->npc->speed_mm_per_s : entity->form->speed_mm_per_s;
    return fs_clamp(speed * (100 + entity->speed_bonus) * fs_stance_speed_percent(rules, entity) /
                        (100 * 100),
                    0, FS_SPEED_MAX);
}

int32_t fs_attack_speed(const fs_entity *entity);
/* The ticks that `ms` take at an attack speed, rounded up. */
int32_t fs_ticks_at_speed(const fs_world *world, int32_t ms, int32_t attack_speed);

#endif
