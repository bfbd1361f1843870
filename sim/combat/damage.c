#include "combat/damage.h"

#include "base/hash.h"
#include "combat/life.h"
#include "combat/stats.h"
#include "combat/statuses.h"
#include "combat/triggers.h"
#include "inhabitants/minds.h"
#include "space/movement.h"

fs_blow fs_blow_of_effects(const fs_entity *by, int32_t victim, const fs_row *row,
                           const fs_effect *effects, size_t count)
{
    return (fs_blow){.victim = victim,
                     .by = by->id,
                     .has_no_hit = true,
                     .effects = effects,
                     .effect_count = count,
                     .rules = row->rules,
                     .recipients = FS_ON_BOTH,
                     .team = by->team,
                     .level = 1,
                     .stacks = 1,
                     .origin = fs_position_of(by),
                     .place = fs_position_of(by),
                     .facing = by->facing};
}

void fs_damage_queue_in_chain(fs_world *world, fs_blow blow)
{
    if (fs_storage_has(world, FS_LACKS_BLOWS, world->blow_count < world->blow_capacity))
        world->blows[world->blow_count++] = blow;
}

void fs_damage_queue(fs_world *world, fs_blow blow)
{
    blow.root = world->blow_count;
    fs_damage_queue_in_chain(world, blow);
}

void fs_damage_roll_critical(fs_world *world, fs_blow *blow)
{
    const fs_player_rules *rules = &world->def.rules->player;
    const fs_entity *attacker = fs_world_entity(world, blow->by);
    int32_t chance = rules->critical_percent + (attacker ? attacker->critical_bonus : 0);
    if (chance <= 0 || blow->has_no_hit ||
        fs_random_below(&world->counters.random, 100) >= (uint32_t)chance)
        return;
    blow->damage = fs_with_bonus(blow->damage, rules->critical_damage_percent - 100);
    blow->modifiers |= FS_HIT_CRITICAL;
}

void fs_damage_add_bonus(const fs_world *world, fs_blow *blow)
{
    const fs_entity *attacker = fs_world_entity(world, blow->by);
    if (attacker)
        blow->damage = fs_with_bonus(blow->damage, attacker->damage_bonus);
}

void fs_damage_miss(fs_world *world, const fs_blow *blow, int32_t victim, fs_miss_reason reason)
{
    FS_OBSERVE(world, MISS, .entity = fs_world_entity(world, victim), .blow = blow, .miss = reason);
    FS_EMIT(world, MISSED, missed, victim, .by = blow->by, .reason = reason,
            .attack = blow->attack);
}

static void fire_triggers(fs_world *world, const fs_entity *victim, const fs_blow *blow,
                          int32_t damage)
{
    const fs_entity *attacker = fs_living_entity(world, blow->by);
    /* Hurting oneself leaves no other party, or thorns would turn on their bearer. */
    fs_triggers_fire(world, victim, FS_ON_HURT, blow->by == victim->id ? 0 : blow->by, blow,
                     damage);
    if (!attacker || attacker == victim)
        return;
    fs_triggers_fire(world, attacker, FS_ON_HIT, victim->id, blow, damage);
    if (victim->hp == 0)
        fs_triggers_fire(world, attacker, FS_ON_KILL, victim->id, blow, damage);
}

int32_t fs_damage_deal(fs_world *world, fs_entity *victim, const fs_blow *blow)
{
    if (fs_is_invulnerable(victim)) {
        fs_damage_miss(world, blow, victim->id, FS_MISS_INVULNERABLE);
        return 0;
    }
    bool is_immune = victim->damage_taken_bonus <= -100;
    int32_t damage = fs_with_bonus(blow->damage, victim->damage_taken_bonus);
    int32_t absorbed = fs_statuses_absorb(world, victim, damage);
    damage -= absorbed;
    victim->hp = victim->hp > damage ? victim->hp - damage : 0;
    const fs_hit_event hit = {.by = blow->by,
                              .damage = damage,
                              .hp = victim->hp,
                              .attack = blow->attack,
                              .modifiers = blow->modifiers | (is_immune ? FS_HIT_IMMUNE : 0) |
                                           (absorbed ? FS_HIT_ABSORBED : 0),
                              .absorbed = absorbed};
    fs_emit(world, FS_EVENT_HIT, victim->id)->as.hit = hit;
    FS_OBSERVE(world, HIT, .entity = victim, .blow = blow, .hit = &hit);
    if (is_immune)
        return 0;

    fire_triggers(world, victim, blow, damage);
    if (!fs_is_alive(victim)) {
        fs_life_die(world, victim, blow);
        return damage;
    }
    if (!blow->spares_windup)
        fs_forms_interrupt(world, victim, &(fs_cause){FS_CAUSE_HIT, .blow = blow});
    fs_statuses_drop_broken(world, victim);
    fs_minds_provoke(world, victim, fs_world_entity(world, blow->by));
    return damage;
}

void fs_damage_heal(fs_world *world, fs_entity *entity, int32_t by, int32_t amount)
{
    int32_t gained = fs_clamp(amount, 0, entity->max_hp - entity->hp);
    entity->hp += gained;
    if (gained > 0)
        FS_EMIT(world, HEALED, healed, entity->id, .by = by, .amount = gained, .hp = entity->hp);
}
