#include "combat/attacks.h"

#include "base/hash.h"
#include "combat/damage.h"
#include "combat/forms.h"
#include "combat/targets.h"
#include "space/movement.h"
#include "world/emit.h"

static void begin_attack(fs_world *world, fs_entity *attacker)
{
    const fs_attack_style *style = &attacker->form->attack;
    fs_attack *attack = fs_pool_add(&world->pools[FS_ATTACKS], ++world->counters.last_attack_id);
    attack->owner = attacker->id;
    attack->form = attacker->form;
    attack->strike_tick = world->counters.tick + fs_world_ticks_of(world, style->strike_ms);
    attacker->attack_wait_ticks = fs_world_ticks_of(world, style->interval_ms);
    FS_EMIT(world, ATTACK_STARTED, attack_started, attacker->id, .attack = attack->id,
            .form = attack->form->row.name, .strike_tick = attack->strike_tick);
}

void fs_attacks_start(fs_world *world, fs_entity *attacker, const fs_command *command)
{
    if (!fs_forms_can_attack(attacker)) {
        fs_reject(world, command, FS_REFUSED_SWITCHING);
    } else if (attacker->attack_wait_ticks > 0) {
        fs_reject(world, command, FS_REFUSED_ON_COOLDOWN);
    } else if (world->pools[FS_ATTACKS].count >= (size_t)world->def.attacks_max ||
               world->counters.last_attack_id == FS_ID_MAX) {
        fs_reject(world, command, FS_REFUSED_FULL);
    } else {
        fs_movement_face(world, attacker, fs_given_or(command->as.attack.facing, attacker->facing));
        begin_attack(world, attacker);
    }
}

void fs_attacks_cancel(fs_world *world, const fs_entity *attacker)
{
    fs_pool *attacks = &world->pools[FS_ATTACKS];
    size_t kept = 0;
    FS_EACH (fs_attack, attack, attacks) {
        if (attack->owner == attacker->id)
            FS_EMIT(world, ATTACK_FINISHED, attack_finished, attacker->id, .attack = attack->id,
                    .cancelled = true);
        else
            *(fs_attack *)fs_pool_row(attacks, kept++) = *attack;
    }
    attacks->count = kept;
}

static void roll_critical(fs_world *world, fs_blow *blow)
{
    const fs_player_rules *rules = &world->def.rules->player;
    if (rules->critical_percent == 0 ||
        fs_random_below(&world->counters.random, 100) >= (uint32_t)rules->critical_percent)
        return;
    int64_t damage = (int64_t)blow->damage * rules->critical_damage_percent / 100;
    blow->damage = damage < FS_AMOUNT_MAX ? (int32_t)damage : FS_AMOUNT_MAX;
    blow->modifiers |= FS_HIT_CRITICAL;
}

static void signal_attack(fs_world *world, const fs_attack *attack)
{
    FS_EMIT(world, ATTACK_SIGNALED, attack_signaled, attack->owner, .attack = attack->id);
    const fs_attack_style *style = &attack->form->attack;
    size_t count = fs_targets_pick(world, fs_world_entity(world, attack->owner), style);
    for (size_t i = 0; i < count; i++) {
        fs_blow blow = {.victim = world->candidates[i].entity->id,
                        .by = attack->owner,
                        .attack = attack->id,
                        .damage = style->damage};
        roll_critical(world, &blow);
        fs_damage_queue(world, blow);
    }
}

void fs_attacks_strike(fs_world *world)
{
    fs_pool *attacks = &world->pools[FS_ATTACKS];
    size_t first_signal = world->event_count;
    size_t kept = 0;
    /* A signaled attack leaves the pool now, so that its owner's death cannot cancel it. */
    FS_EACH (fs_attack, attack, attacks) {
        if (attack->strike_tick <= world->counters.tick)
            signal_attack(world, attack);
        else
            *(fs_attack *)fs_pool_row(attacks, kept++) = *attack;
    }
    attacks->count = kept;
    size_t end_of_signals = world->event_count;

    for (size_t i = 0; i < world->blow_count; i++)
        fs_damage_deal(world, &world->blows[i]);

    for (size_t i = first_signal; i < end_of_signals; i++) {
        fs_event signaled = world->events[i];
        FS_EMIT(world, ATTACK_FINISHED, attack_finished, signaled.entity,
                .attack = signaled.as.attack_signaled.attack);
    }
}
