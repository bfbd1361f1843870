#include "combat/arrivals.h"

#include "combat/damage.h"
#include "combat/stats.h"
#include "combat/targets.h"
#include "rules/clip_names.h"
#include "space/movement.h"

void fs_arrivals_fall_short(fs_world *world, const fs_attack *attack, fs_miss_reason reason)
{
    if (attack->target != 0)
        fs_damage_miss(world, &(fs_blow){.by = attack->owner, .attack = attack->id}, attack->target,
                       reason);
}

static fs_blow blow_of(const fs_attack *attack, const fs_flight *flight)
{
    const fs_skill *skill = attack->skill;
    const fs_section *section = fs_skill_section(skill, flight->section);
    int64_t damage = section && section->damage != FS_UNSET ? section->damage : skill->damage;
    bool has_own_effects = section && section->effects.count > 0;
    fs_blow blow = {
        .by = attack->owner,
        .attack = attack->id,
        .damage = fs_clamp(damage + (int64_t)skill->damage_per_level * (attack->level - 1), 0,
                           FS_AMOUNT_MAX),
        .effects = has_own_effects ? section->effects.items : skill->effects.items,
        .effect_count = has_own_effects ? section->effects.count : skill->effects.count,
        .rules = skill->row.rules,
        .recipients = FS_ON_BOTH,
        .team = attack->team,
        .side = (fs_side)skill->affects,
        .level = attack->level,
        .stacks = 1,
        .origin = {flight->from_x, flight->from_z},
        .place = {flight->x, flight->z},
        .facing = flight->facing,
    };
    if (attack->is_staged) {
        blow.damage = attack->staged_damage;
        blow.modifiers = attack->staged_modifiers;
        blow.effect_count = 0;
    }
    blow.has_no_hit = blow.damage == 0;
    return blow;
}

static void queue_for(fs_world *world, const fs_attack *attack, fs_blow blow, int32_t victim)
{
    blow.victim = victim;
    if (victim != 0 && !attack->is_staged) {
        fs_damage_roll_critical(world, &blow);
        fs_damage_add_bonus(world, &blow);
    }
    fs_damage_queue(world, blow);
}

/* Each target gets the damage and the target's effects. The caster gets its own once. */
static void strike_area(fs_world *world, const fs_attack *attack, fs_blow blow)
{
    fs_blow share = blow;
    share.recipients = FS_ON_TARGET;
    share.origin = blow.place;
    size_t count = fs_targets_pick_in_area(world, &blow, &attack->skill->area, blow.place, false);
    for (size_t i = 0; i < count; i++)
        queue_for(world, attack, share, world->candidates[i].entity->id);
    blow.recipients = FS_ON_SELF;
    queue_for(world, attack, blow, 0);
}

static void strike_unit(fs_world *world, const fs_attack *attack, fs_blow blow)
{
    fs_point target = {attack->x, attack->z};
    if (attack->target != 0 &&
        !fs_is_within(blow.place, target, world->def.rules->player.body_radius_mm)) {
        fs_arrivals_fall_short(world, attack, FS_MISS_DODGED);
        return;
    }
    /* With its target gone, only the effects that have an area of their own are left. */
    if (attack->target == 0)
        blow.recipients = FS_ON_TARGET;
    queue_for(world, attack, blow, attack->target);
}

static int32_t gfx_ms(const fs_skill_gfx *gfx)
{
    int32_t hit_ms = gfx->hit.size ? gfx->hit_ms : 0;
    int32_t ground_ms = gfx->ground.size ? gfx->ground_ms : 0;
    return hit_ms > ground_ms ? hit_ms : ground_ms;
}

void fs_arrivals_arrive(fs_world *world, fs_attack *attack, const fs_flight *flight)
{
    const fs_skill *skill = attack->skill;
    attack->ends_tick = world->counters.tick + fs_world_ticks_of(world, gfx_ms(&skill->gfx));
    FS_EMIT(world, ATTACK_SIGNALED, attack_signaled, attack->owner, .attack = attack->id,
            .section = flight->section);
    fs_blow blow = blow_of(attack, flight);
    bool is_for_caster =
        attack->aim == FS_AIM_NONE && skill->affects != FS_SIDE_ENEMIES && !attack->is_staged;
    if (skill->area.range_mm > 0 && !attack->is_staged)
        strike_area(world, attack, blow);
    else if (attack->aim == FS_AIM_UNIT)
        strike_unit(world, attack, blow);
    else
        queue_for(world, attack, blow, is_for_caster ? attack->owner : 0);
}
