#include "combat/attacks.h"

#include "combat/casting.h"
#include "combat/damage.h"
#include "combat/stats.h"
#include "combat/targets.h"
#include "space/movement.h"
#include "space/trails.h"

fs_attack *fs_attacks_begin(fs_world *world, fs_entity *attacker, fs_attack plan, int32_t facing,
                            int32_t attack_speed)
{
    fs_attack *attack = fs_storage_add(world, FS_ATTACKS, attacker->id);
    if (!attack)
        return NULL;
    plan.id = attack->id;
    plan.owner = attacker->id;
    plan.team = attacker->team;
    if (plan.form)
        plan.strike_tick =
            world->counters.tick +
            fs_ticks_at_speed(world, fs_attack_style_of(attacker, plan.form)->strike_ms,
                              attack_speed);
    *attack = plan;
    attacker->latest_attack_speed = attack_speed;
    fs_movement_face(world, attacker, facing);
    FS_EMIT(world, ATTACK_STARTED, attack_started, attacker->id, .attack = attack->id,
            .form = FS_NAME_OF(attack->form), .strike_tick = attack->strike_tick,
            .skill = FS_NAME_OF(attack->skill), .level = attack->level, .target = attack->target);
    FS_OBSERVE(world, ATTACK, .entity = attacker, .attack = attack);
    return attack;
}

fs_answer fs_attacks_check(const fs_world *world, const fs_entity *attacker)
{
    fs_answer answer = fs_check_can_fight(world->def.rules, attacker);
    if (answer != FS_ACCEPTED)
        return answer;
    if (fs_has_tag(attacker, FS_TAG_DISARM))
        return FS_REFUSED_DISARMED;
    return attacker->attack_wait_ticks > 0 ? FS_REFUSED_ON_COOLDOWN : FS_ACCEPTED;
}

fs_answer fs_attacks_start(fs_world *world, fs_entity *attacker, const fs_attack_command *attack)
{
    fs_answer answer = fs_attacks_check(world, attacker);
    if (answer != FS_ACCEPTED)
        return answer;
    int32_t speed = fs_attack_speed(attacker);
    int32_t tick = world->counters.tick;
    fs_attack plan = {.form = attacker->form,
                      .rewind_ticks = fs_clamp((int64_t)tick - fs_given_or(attack->seen_tick, tick),
                                               0, fs_trails_rewind_ticks_max(world))};
    if (!fs_attacks_begin(world, attacker, plan, fs_given_or(attack->facing, attacker->facing),
                          speed))
        return FS_REFUSED_FULL;
    attacker->attack_wait_ticks =
        fs_ticks_at_speed(world, fs_attack_style_of(attacker, attacker->form)->interval_ms, speed);
    return FS_ACCEPTED;
}

/* A normal attack has no sections, and is marked as having struck by an `ends_tick`. */
static bool has_struck(const fs_attack *attack)
{
    return attack->ends_tick > 0;
}

static bool is_over(const fs_world *world, const fs_attack *attack)
{
    if (attack->form)
        return attack->was_cancelled || has_struck(attack);
    return attack->sections_left == 0 && attack->ends_tick <= world->counters.tick;
}

/* A section that arrives in tick 0 with no GFX leaves `ends_tick` at 0, so its blows must tell. */
static bool has_signaled(const fs_world *world, const fs_attack *attack)
{
    for (size_t i = 0; world->counters.tick == 0 && i < world->blow_count; i++)
        if (world->blows[i].attack == attack->id)
            return true;
    return attack->ends_tick > 0;
}

/* With `only_cancelled`, those that have struck wait until their hits have landed. */
static void finish_each(fs_world *world, bool only_cancelled)
{
    fs_pool *attacks = &world->pools[FS_ATTACKS];
    fs_attack *kept = attacks->rows;
    FS_EACH (fs_attack, attack, attacks) {
        if (is_over(world, attack) &&
            (!only_cancelled || (attack->was_cancelled && !has_signaled(world, attack))))
            FS_EMIT(world, ATTACK_FINISHED, attack_finished, attack->owner, .attack = attack->id,
                    .cancelled = attack->was_cancelled);
        else if (kept++ != attack)
            kept[-1] = *attack;
    }
    attacks->count = (size_t)(kept - (fs_attack *)attacks->rows);
}

void fs_attacks_finish_due(fs_world *world)
{
    finish_each(world, false);
}

void fs_attacks_cancel_strikes(fs_world *world, const fs_entity *attacker, const fs_cause *cause)
{
    bool is_any_cancelled = false;
    FS_EACH (fs_attack, attack, &world->pools[FS_ATTACKS]) {
        if (attack->owner == attacker->id && attack->form && !has_struck(attack)) {
            FS_OBSERVE(world, CANCEL_STRIKE, .entity = attacker, .attack = attack, .cause = cause);
            attack->was_cancelled = true;
        }
        is_any_cancelled |= attack->was_cancelled != 0;
    }
    if (is_any_cancelled)
        finish_each(world, true);
}

void fs_attacks_cancel(fs_world *world, fs_entity *attacker, const fs_cause *cause)
{
    fs_casting_cancel(world, attacker, cause);
    fs_attacks_cancel_strikes(world, attacker, cause);
}

void fs_attacks_lose_target(fs_world *world, const fs_entity *target)
{
    FS_EACH (fs_attack, attack, &world->pools[FS_ATTACKS]) {
        if (attack->target != target->id)
            continue;
        FS_OBSERVE(world, TARGET_LOSS, .entity = target, .attack = attack);
        attack->target = 0;
    }
}

void fs_attacks_track_targets(fs_world *world)
{
    FS_EACH (fs_attack, attack, &world->pools[FS_ATTACKS]) {
        const fs_entity *target = attack->target ? fs_world_entity(world, attack->target) : NULL;
        if (target) {
            attack->x = target->x;
            attack->z = target->z;
        }
    }
}

static void signal_strike(fs_world *world, fs_attack *attack)
{
    attack->ends_tick = world->counters.tick + 1;
    FS_EMIT(world, ATTACK_SIGNALED, attack_signaled, attack->owner, .attack = attack->id,
            .section = 1);
    fs_blow blow = {.by = attack->owner, .attack = attack->id, .team = attack->team};
    if (attack->is_staged) {
        blow.victim = attack->target;
        blow.damage = attack->staged_damage;
        blow.modifiers = attack->staged_modifiers;
        if (blow.damage > 0)
            fs_damage_queue(world, blow);
        return;
    }
    const fs_entity *attacker = fs_world_entity(world, attack->owner);
    const fs_attack_style *style = fs_attack_style_of(attacker, attack->form);
    size_t count = fs_targets_pick(world, attacker, style, attack);
    for (size_t i = 0; i < count; i++) {
        blow.victim = world->candidates[i].entity->id;
        blow.damage = style->damage;
        blow.modifiers = 0;
        fs_damage_roll_critical(world, &blow);
        fs_damage_add_bonus(world, &blow);
        fs_damage_queue(world, blow);
    }
}

void fs_attacks_strike(fs_world *world)
{
    FS_EACH (fs_attack, attack, &world->pools[FS_ATTACKS])
        if (attack->form && attack->strike_tick <= world->counters.tick)
            signal_strike(world, attack);
}
