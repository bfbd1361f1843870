#include "combat/damage.h"

#include "combat/forms.h"
#include "combat/life.h"
#include "world/emit.h"

void fs_damage_queue(fs_world *world, fs_blow blow)
{
    assert(world->blow_count < world->blow_capacity);
    world->blows[world->blow_count++] = blow;
}

void fs_damage_deal(fs_world *world, const fs_blow *blow)
{
    fs_entity *victim = fs_world_entity(world, blow->victim);
    if (!victim || !fs_is_alive(victim))
        return;
    if (!fs_forms_can_be_damaged(victim)) {
        FS_EMIT(world, MISSED, missed, victim->id, .by = blow->by, .reason = FS_MISS_INVULNERABLE,
                .attack = blow->attack);
        return;
    }
    victim->hp = victim->hp > blow->damage ? victim->hp - blow->damage : 0;
    FS_EMIT(world, HIT, hit, victim->id, .by = blow->by, .damage = blow->damage, .hp = victim->hp,
            .attack = blow->attack, .modifiers = blow->modifiers);
    if (fs_is_alive(victim))
        fs_forms_interrupt(world, victim);
    else
        fs_life_die(world, victim, blow->by);
}
