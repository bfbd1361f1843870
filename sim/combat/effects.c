#include "combat/effects.h"

#include "base/hash.h"
#include "combat/bodies.h"
#include "combat/damage.h"
#include "combat/energy.h"
#include "combat/life.h"
#include "combat/stats.h"
#include "combat/statuses.h"
#include "combat/targets.h"
#include "space/angle.h"
#include "space/movement.h"

static int32_t amount_of(const fs_blow *blow, int64_t base, int64_t per_level, int64_t percent)
{
    int64_t own = (base + per_level * (blow->level - 1)) * blow->stacks;
    return fs_clamp(own + blow->cause_damage * percent / 100, 0, FS_AMOUNT_MAX);
}

static void knock_back(const fs_world *world, fs_entity *entity, const fs_effect *effect,
                       const fs_blow *blow)
{
    fs_point place = fs_position_of(entity);
    int64_t dx = (int64_t)place.x - blow->origin.x;
    int64_t dz = (int64_t)place.z - blow->origin.z;
    int32_t away = dx || dz ? fs_angle_of(dx, dz) : blow->facing;
    if (effect->knockback_mm > 0) {
        fs_movement_push(world, entity, away, effect->knockback_mm, effect->move_ms);
    } else { /* A pull stops at its origin. */
        int32_t distance_mm = fs_clamp(fs_length_of(dx, dz), 0, -effect->knockback_mm);
        fs_movement_push(world, entity, away + FS_ANGLE_FULL / 2, distance_mm, effect->move_ms);
    }
}

/* A dash is always the caster's, whoever the rest of its effect is for. */
static void dash(fs_world *world, const fs_effect *effect, const fs_blow *blow,
                 const fs_entity *victim)
{
    fs_entity *caster = fs_undo_edit(world, fs_living_entity(world, blow->by));
    if (!caster || caster->matter || fs_check_can_act(caster) != FS_ACCEPTED ||
        fs_has_tag(caster, FS_TAG_ROOT))
        return;
    bool is_aimed = victim ? victim != caster : !fs_is_same_point(blow->place, blow->origin);
    fs_point goal = victim ? fs_position_of(victim) : blow->place;
    int64_t distance_mm =
        is_aimed ? fs_length_of((int64_t)goal.x - caster->x, (int64_t)goal.z - caster->z)
                 : effect->dash_mm;
    fs_movement_push(world, caster, is_aimed ? fs_angle_towards(caster, goal) : caster->facing,
                     fs_clamp(distance_mm, 0, effect->dash_mm), effect->move_ms);
}

static bool is_warded_off(const fs_entity *recipient, const fs_blow *blow)
{
    return fs_is_invulnerable(recipient) && blow->by != 0 &&
           fs_is_hostile(blow->by, blow->team, recipient);
}

static void apply(fs_world *world, fs_entity *recipient, const fs_effect *effect,
                  const fs_blow *blow)
{
    if (recipient->matter)
        return;
    fs_blow hit = *blow;
    hit.damage = amount_of(blow, effect->damage, effect->damage_per_level, effect->damage_percent);
    hit.modifiers &= ~FS_HIT_CRITICAL;
    if (hit.damage > 0) {
        fs_damage_add_bonus(world, &hit);
        fs_damage_deal(world, recipient, &hit);
    }
    if (!fs_is_alive(recipient) || is_warded_off(recipient, blow))
        return;
    fs_damage_heal(world, recipient, blow->by,
                   amount_of(blow, effect->heal, effect->heal_per_level, effect->heal_percent));
    if (effect->energy != 0)
        fs_energy_add(world, recipient, (int64_t)effect->energy * blow->stacks);
    if (effect->remove_status.size)
        fs_statuses_remove(world, recipient, effect->remove_status);
    if (effect->apply_status.size)
        fs_statuses_apply(world, recipient, FS_FIND(blow->rules->statuses, effect->apply_status),
                          blow, true);
    if (effect->knockback_mm != 0 && !recipient->is_frozen)
        knock_back(world, recipient, effect, blow);
    if (effect->transform != FS_UNSET)
        fs_bodies_transform(world, recipient, effect->transform);
}

static void spread(fs_world *world, const fs_effect *effect, const fs_blow *blow, fs_point centre)
{
    size_t count = fs_targets_pick_in_area(world, blow, &effect->area, centre, true);
    for (size_t i = 0; i < count; i++) {
        fs_blow share = *blow;
        share.victim = world->candidates[i].entity->id;
        share.has_no_hit = share.is_spread = true;
        share.effects = effect;
        share.effect_count = 1;
        share.origin = centre;
        fs_damage_queue_in_chain(world, share);
    }
}

static void run(fs_world *world, const fs_effect *effect, const fs_blow *blow)
{
    bool is_for_self = effect->to == FS_TO_SELF;
    bool is_ours = (blow->recipients & 1 << effect->to) != 0;
    bool dashes = effect->dash_mm > 0 && (blow->recipients & FS_ON_SELF);
    if ((!is_ours && !dashes) ||
        (effect->chance_percent < 100 &&
         fs_random_below(&world->counters.random, 100) >= (uint32_t)effect->chance_percent))
        return;
    if (dashes)
        dash(world, effect, blow, fs_world_entity(world, blow->victim));
    if (!is_ours)
        return;
    const fs_entity *recipient = fs_world_entity(world, is_for_self ? blow->by : blow->victim);
    if (effect->area.range_mm > 0 && (recipient || !is_for_self))
        spread(world, effect, blow, recipient ? fs_position_of(recipient) : blow->place);
    else if (effect->area.range_mm == 0 && recipient && fs_is_alive(recipient))
        apply(world, fs_undo_edit(world, recipient), effect, blow);
}

/* Gives the damage of its hit. */
static int32_t land(fs_world *world, fs_blow blow)
{
    fs_entity *victim = fs_undo_edit(world, fs_living_entity(world, blow.victim));
    FS_OBSERVE(world, LANDING, .entity = victim, .blow = &blow);
    /* An attack that misses applies none of its effects. A trigger or a period goes effect by
     * effect. */
    bool is_attack = blow.attack != 0;
    if (victim && ((is_attack && is_warded_off(victim, &blow)) ||
                   (!blow.has_no_hit && fs_is_invulnerable(victim)))) {
        fs_damage_miss(world, &blow, victim->id, FS_MISS_INVULNERABLE);
        return 0;
    }
    int32_t dealt = 0;
    if (victim && !blow.has_no_hit)
        dealt = blow.cause_damage = fs_damage_deal(world, victim, &blow);
    if (victim && blow.heal > 0)
        fs_damage_heal(world, victim, blow.by, blow.heal);
    if (blow.is_spread) {
        if (victim)
            apply(world, victim, blow.effects, &blow);
        return dealt;
    }
    for (size_t i = 0; i < blow.effect_count; i++)
        run(world, &blow.effects[i], &blow);
    return dealt;
}

void fs_effects_land_all(fs_world *world)
{
    /* An area queues a blow for each target, then one for its caster, with them all behind it. */
    int64_t area_damage = 0;
    for (size_t i = 0; i < world->blow_count; i++) {
        fs_blow blow = world->blows[i];
        if (blow.recipients == FS_ON_SELF && !blow.is_spread)
            blow.cause_damage = fs_clamp(area_damage, 0, FS_AMOUNT_MAX);
        int32_t dealt = land(world, blow);
        area_damage = blow.recipients == FS_ON_TARGET ? area_damage + dealt : 0;
    }
}
