#include "inhabitants/minds.h"

#include "combat/attacks.h"
#include "combat/casting.h"
#include "combat/life.h"
#include "combat/stats.h"
#include "combat/targets.h"
#include "space/angle.h"
#include "space/movement.h"
#include "world/dispatch.h"

static void change_mind(fs_world *world, fs_entity *npc, fs_mind mind, int32_t target)
{
    if (npc->mind == (int32_t)mind && npc->mind_target == target)
        return;
    fs_undo_edit(world, npc);
    npc->mind = mind;
    npc->mind_target = target;
    npc->leash_ticks = mind == FS_MIND_LEASH ? fs_world_ticks_of(world, npc->npc->leash_ms) : 0;
    FS_EMIT(world, MIND, mind, npc->id, .mind = mind, .target = target);
}

void fs_minds_forget(fs_world *world, fs_entity *entity)
{
    if (entity->npc)
        change_mind(world, entity, FS_MIND_IDLE, 0);
}

static bool is_prey(const fs_entity *npc, const fs_entity *other)
{
    return other && fs_is_alive(other) && fs_is_on_side(FS_SIDE_ENEMIES, npc->id, npc->team, other);
}

static bool is_nearer_than_target(const fs_world *world, const fs_entity *npc,
                                  const fs_entity *other)
{
    const fs_entity *target = fs_world_entity(world, npc->mind_target);
    fs_point place = fs_position_of(npc);
    return !is_prey(npc, target) || fs_distance_squared(place, fs_position_of(other)) <
                                        fs_distance_squared(place, fs_position_of(target));
}

void fs_minds_provoke(fs_world *world, fs_entity *victim, const fs_entity *attacker)
{
    if (!victim->npc || !is_prey(victim, attacker))
        return;
    /* Otherwise a target that it cannot reach would let anyone else strike it for free. */
    if (victim->mind == FS_MIND_IDLE ||
        (victim->mind == FS_MIND_CHASE && is_nearer_than_target(world, victim, attacker)))
        change_mind(world, victim, FS_MIND_CHASE, attacker->id);
}

static fs_command own_command(const fs_entity *npc, fs_command_kind kind)
{
    fs_command command = fs_command_of(kind, npc->id);
    command.by_player = true;
    return command;
}

static void steer(fs_world *world, const fs_entity *npc, int32_t dir, int32_t speed_percent)
{
    fs_command move = own_command(npc, FS_COMMAND_MOVE);
    move.as.move = (fs_move_command){.dir = dir, .speed_percent = speed_percent};
    fs_dispatch(world, &move);
}

static fs_point home_of(const fs_entity *npc)
{
    return (fs_point){npc->home_x, npc->home_z};
}

static const fs_entity *nearest_prey_in_sight(fs_world *world, const fs_entity *npc)
{
    int32_t sight_mm = npc->npc->sight_mm;
    return sight_mm > 0 ? fs_targets_nearest(world, npc, sight_mm, is_prey) : NULL;
}

/* Casts the first of its skills that the rules would accept: a friendly one on itself. */
static bool try_skills(fs_world *world, fs_entity *npc, const fs_entity *target)
{
    for (size_t i = 0; i < npc->npc->skills.count; i++) {
        const fs_skill *skill =
            FS_FIND(npc->npc->row.rules->skills, npc->npc->skills.items[i].skill);
        fs_command cast = own_command(npc, FS_COMMAND_CAST);
        cast.as.cast.skill = skill->row.name;
        cast.as.cast.target = skill->affects == FS_SIDE_ALLIES ? npc->id : target->id;
        /* A skill that takes no target has no range to check, so its area stands in for one. */
        bool is_too_far =
            skill->target == FS_AIM_NONE && skill->area.range_mm > 0 &&
            skill->affects != FS_SIDE_ALLIES && skill->area.affects != FS_AREA_ALLIES &&
            !fs_is_within(fs_position_of(npc), fs_position_of(target), skill->area.range_mm);
        if (!is_too_far && fs_casting_check(world, npc, &cast.as.cast) == FS_ACCEPTED) {
            fs_dispatch(world, &cast);
            return true;
        }
    }
    return false;
}

static void fight(fs_world *world, fs_entity *npc, const fs_entity *target)
{
    fs_point place = fs_position_of(target);
    int32_t towards = fs_angle_towards(npc, place);
    bool is_in_reach = fs_is_within(fs_position_of(npc), place, npc->npc->attack.range_mm) &&
                       !fs_world_wall_between(world, fs_position_of(npc), place);
    bool is_casting = npc->skill || try_skills(world, npc, target);
    bool holds = is_in_reach || is_casting;
    change_mind(world, npc, holds ? FS_MIND_ATTACK : FS_MIND_CHASE, target->id);
    steer(world, npc, towards, holds ? 0 : 100);
    if (is_in_reach && !is_casting && fs_attacks_check(world, npc) == FS_ACCEPTED) {
        fs_command attack = own_command(npc, FS_COMMAND_ATTACK);
        attack.as.attack.facing = towards;
        fs_dispatch(world, &attack);
    }
}

static void go_home(fs_world *world, fs_entity *npc, int32_t think_ticks)
{
    fs_point home = home_of(npc);
    int64_t left_mm = fs_length_of((int64_t)home.x - npc->x, (int64_t)home.z - npc->z);
    int64_t stride_mm =
        (int64_t)fs_full_speed(world->def.rules, npc) * think_ticks / world->def.tick_hz;
    bool is_home = left_mm <= world->def.rules->player.body_radius_mm;
    if (!is_home && npc->leash_ticks > 0) {
        /* The last stride is shortened, so that it does not overshoot before its next thought. */
        int32_t speed_percent = stride_mm > 0 ? fs_clamp(left_mm * 100 / stride_mm, 1, 100) : 100;
        steer(world, npc, fs_angle_towards(npc, home), speed_percent);
        return;
    }
    steer(world, npc, npc->move_dir, 0);
    if (!is_home) {
        fs_command teleport = fs_command_of(FS_COMMAND_TELEPORT, npc->id);
        teleport.as.teleport.x = home.x;
        teleport.as.teleport.z = home.z;
        fs_dispatch(world, &teleport);
    }
    fs_command heal = fs_command_of(FS_COMMAND_HEAL, npc->id);
    heal.as.heal.amount = npc->max_hp;
    fs_dispatch(world, &heal);
    change_mind(world, npc, FS_MIND_IDLE, 0);
}

static void think(fs_world *world, fs_entity *npc, int32_t think_ticks)
{
    if (npc->mind != FS_MIND_LEASH) {
        const fs_entity *target = fs_world_entity(world, npc->mind_target);
        if (!is_prey(npc, target))
            target = nearest_prey_in_sight(world, npc);
        bool is_in_bounds = fs_is_within(fs_position_of(npc), home_of(npc), npc->npc->leash_mm);
        if (target && is_in_bounds)
            fight(world, npc, target);
        else if (npc->mind != FS_MIND_IDLE || !is_in_bounds)
            change_mind(world, npc, FS_MIND_LEASH, 0);
    }
    if (npc->mind == FS_MIND_LEASH)
        go_home(world, npc, think_ticks);
}

void fs_minds_think(fs_world *world)
{
    if (world->counters.has_ended)
        return;
    FS_EACH_ENTITY (fs_entity, npc, world) {
        if (!npc->npc || !fs_is_alive(npc) || fs_check_can_act(npc) != FS_ACCEPTED)
            continue;
        if (npc->leash_ticks > 0)
            npc->leash_ticks--;
        /* They take turns by id, so that a crowd's thinking is spread over the ticks. */
        int32_t think_ticks = fs_world_ticks_of(world, npc->npc->think_ms);
        if (((uint32_t)world->counters.tick + (uint32_t)npc->id) % (uint32_t)think_ticks == 0)
            think(world, npc, think_ticks);
    }
}
