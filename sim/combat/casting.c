#include "combat/casting.h"

#include "combat/attacks.h"
#include "combat/bodies.h"
#include "combat/energy.h"
#include "combat/flights.h"
#include "combat/known_skills.h"
#include "combat/life.h"
#include "combat/stats.h"
#include "space/movement.h"

static void announce(fs_world *world, const fs_entity *caster, fs_skill_phase phase)
{
    FS_EMIT(world, SKILL_PHASE, skill_phase, caster->id, .skill = caster->skill->row.name,
            .phase = phase, .attack = caster->skill_attack, .section = caster->skill_section,
            .ends_tick = world->counters.tick + caster->skill_ticks);
    fs_emit_row(world, &caster->skill->row);
}

static void put_down(fs_world *world, fs_entity *caster, fs_skill_phase last_phase)
{
    caster->skill_ticks = 0;
    announce(world, caster, last_phase);
    caster->skill = NULL;
    caster->skill_phase = FS_SKILL_DONE;
    caster->skill_section = caster->skill_attack = 0;
}

static void enter(fs_world *world, fs_entity *caster, fs_skill_phase phase)
{
    int32_t ms = fs_skill_phase_ms(caster->skill->row.rules, caster->skill, phase,
                                   caster->skill_section, fs_performer_of(caster));
    caster->skill_phase = phase;
    caster->skill_ticks = fs_ticks_at_speed(
        world, ms, phase == FS_SKILL_CAST ? FS_ATTACK_SPEED_NORMAL : caster->latest_attack_speed);
    announce(world, caster, phase);
}

/* Passes through every phase that has no time left. */
static void proceed(fs_world *world, fs_entity *caster)
{
    while (caster->skill && caster->skill_ticks == 0) {
        if (caster->skill_phase == FS_SKILL_CAST) {
            enter(world, caster, FS_SKILL_LAUNCH);
        } else if (caster->skill_phase == FS_SKILL_LAUNCH) {
            fs_flights_release(world, caster);
            enter(world, caster, FS_SKILL_LAND);
        } else if (caster->skill_section < fs_skill_section_count(caster->skill)) {
            caster->skill_section++;
            enter(world, caster, FS_SKILL_LAUNCH);
        } else {
            put_down(world, caster, FS_SKILL_DONE);
        }
    }
}

void fs_casting_update(fs_world *world, fs_entity *caster)
{
    if (caster->skill && --caster->skill_ticks == 0)
        proceed(world, caster);
}

bool fs_casting_cancel(fs_world *world, fs_entity *caster, const fs_cause *cause)
{
    if (!caster->skill)
        return false;
    int32_t dropped = fs_flights_drop_unreleased(world, caster->skill_attack);
    FS_OBSERVE(world, CANCEL_SKILL, .entity = caster, .cause = cause, .sections_dropped = dropped);
    put_down(world, caster, FS_SKILL_CANCELLED);
    return true;
}

static fs_answer aim_at_unit(const fs_world *world, int32_t id, fs_attack *plan)
{
    const fs_entity *target = fs_world_entity(world, id);
    if (!target)
        return FS_REFUSED_UNKNOWN_TARGET;
    if (target->matter)
        return FS_REFUSED_INVALID_TARGET;
    plan->aim = FS_AIM_UNIT;
    plan->target = id;
    plan->x = target->x;
    plan->z = target->z;
    return fs_is_alive(target) ? FS_ACCEPTED : FS_REFUSED_TARGET_DEAD;
}

static fs_answer aim(const fs_world *world, const fs_entity *caster, const fs_cast_command *cast,
                     fs_attack *plan)
{
    const fs_skill *skill = plan->skill;
    int64_t reach_mm = skill->range_mm;
    plan->aim = FS_AIM_NONE;
    if (skill->target == FS_AIM_NONE ||
        (skill->target == FS_AIM_ANY && cast->target == FS_ABSENT && cast->x == FS_ABSENT))
        return FS_ACCEPTED;
    if (cast->target != FS_ABSENT) {
        fs_answer answer = aim_at_unit(world, cast->target, plan);
        if (answer != FS_ACCEPTED)
            return answer;
        reach_mm += world->def.rules->player.body_radius_mm;
        if (skill->target == FS_AIM_POINT) {
            plan->aim = FS_AIM_POINT;
            plan->target = 0;
        } else if (!fs_is_on_side((fs_side)skill->affects, caster->id, caster->team,
                                  fs_world_entity(world, cast->target))) {
            return FS_REFUSED_INVALID_TARGET;
        }
    } else if (cast->x == FS_ABSENT || skill->target == FS_AIM_UNIT) {
        return FS_REFUSED_NO_TARGET;
    } else {
        plan->aim = FS_AIM_POINT;
        plan->x = cast->x;
        plan->z = cast->z;
    }
    fs_point goal = {plan->x, plan->z};
    FS_OBSERVE(world, AIM, .entity = caster,
               .aim = {goal, reach_mm, fs_world_wall_between(world, fs_position_of(caster), goal)});
    if (!fs_is_within(fs_position_of(caster), goal, reach_mm))
        return FS_REFUSED_OUT_OF_RANGE;
    if (!fs_box_contains(&world->def.map->bounds, goal))
        return FS_REFUSED_OUT_OF_BOUNDS;
    return fs_world_wall_between(world, fs_position_of(caster), goal) ? FS_REFUSED_BEHIND_WALL
                                                                      : FS_ACCEPTED;
}

/* Every row that the skill will need is taken as it starts, so nothing can be refused midway. */
static bool has_room_for(const fs_world *world, const fs_skill *skill, bool needs_cooldown_row)
{
    return fs_storage_allows(world, FS_ATTACKS, 1) &&
           fs_storage_allows(world, FS_FLIGHTS, (size_t)fs_skill_section_count(skill)) &&
           (!needs_cooldown_row || fs_storage_allows(world, FS_KNOWN_SKILLS, 1));
}

static fs_answer plan_cast(const fs_world *world, const fs_entity *caster,
                           const fs_cast_command *cast, fs_attack *plan)
{
    const fs_skill *skill = FS_FIND(world->def.rules->skills, cast->skill);
    *plan = (fs_attack){.skill = skill,
                        .level = skill ? fs_known_skills_level(world, caster, skill) : 0};
    if (!skill || plan->level == 0)
        return FS_REFUSED_UNKNOWN_SKILL;
    if (skill->type != FS_SKILL_ACTIVE)
        return FS_REFUSED_NOT_CASTABLE;
    const fs_known_skill *known = fs_known_skill_of(world, caster, skill);
    if (known && known->ready_tick > world->counters.tick)
        return FS_REFUSED_ON_COOLDOWN;
    fs_answer answer = fs_check_can_fight(world->def.rules, caster);
    if (answer == FS_ACCEPTED && fs_has_tag(caster, FS_TAG_SILENCE))
        return FS_REFUSED_SILENCED;
    if (answer == FS_ACCEPTED)
        answer = aim(world, caster, cast, plan);
    if (answer != FS_ACCEPTED)
        return answer;
    if (caster->energy < skill->energy_cost)
        return FS_REFUSED_INSUFFICIENT_ENERGY;
    return has_room_for(world, skill, !known && skill->cooldown_ms > 0) ? FS_ACCEPTED
                                                                        : FS_REFUSED_FULL;
}

fs_answer fs_casting_check(const fs_world *world, const fs_entity *caster,
                           const fs_cast_command *cast)
{
    fs_attack plan;
    return plan_cast(world, caster, cast, &plan);
}

static fs_attack *begin_attack(fs_world *world, fs_entity *caster, fs_attack plan,
                               int32_t attack_speed)
{
    int32_t facing = plan.aim == FS_AIM_NONE ? caster->facing
                                             : fs_angle_towards(caster, (fs_point){plan.x, plan.z});
    return fs_attacks_begin(world, caster, plan, facing, attack_speed);
}

static void take_up(fs_world *world, fs_entity *caster, fs_attack *attack,
                    fs_skill_phase first_phase)
{
    fs_flights_prepare(world, attack);
    caster->skill = attack->skill;
    caster->skill_attack = attack->id;
    caster->skill_section = 1;
    enter(world, caster, first_phase);
    proceed(world, caster);
}

fs_answer fs_casting_start(fs_world *world, fs_entity *caster, const fs_cast_command *cast)
{
    fs_attack plan;
    fs_answer answer = plan_cast(world, caster, cast, &plan);
    if (answer != FS_ACCEPTED)
        return answer;
    fs_attack *attack = begin_attack(world, caster, plan, fs_attack_speed(caster));
    if (!attack)
        return FS_REFUSED_FULL;
    if (plan.skill->energy_cost > 0)
        fs_energy_spend(world, caster, plan.skill->energy_cost);
    fs_known_skills_start_cooldown(world, caster, plan.skill);
    take_up(world, caster, attack, FS_SKILL_CAST);
    return FS_ACCEPTED;
}

fs_answer fs_casting_stage(fs_world *world, fs_entity *caster,
                           const fs_play_attack_effect_command *stage)
{
    fs_attack plan = {.skill = FS_FIND(world->def.rules->skills, stage->skill),
                      .aim = FS_AIM_NONE,
                      .is_staged = true,
                      .staged_damage = fs_given_or(stage->damage, 0),
                      .staged_modifiers = fs_given_or(stage->modifiers, 0)};
    if (stage->skill.size > 0 && !plan.skill)
        return FS_REFUSED_UNKNOWN_SKILL;
    if (caster->skill)
        return FS_REFUSED_CASTING;
    fs_answer answer =
        stage->target == FS_ABSENT ? FS_ACCEPTED : aim_at_unit(world, stage->target, &plan);
    if (answer != FS_ACCEPTED)
        return answer;
    if (plan.skill && !has_room_for(world, plan.skill, false))
        return FS_REFUSED_FULL;
    plan.form = plan.skill ? NULL : caster->form;
    plan.level = plan.skill ? fs_given_or(stage->level, 1) : 0;
    fs_attack *attack = begin_attack(world, caster, plan,
                                     fs_given_or(stage->attack_speed, fs_attack_speed(caster)));
    if (attack && plan.skill)
        take_up(world, caster, attack, FS_SKILL_LAUNCH);
    return attack ? FS_ACCEPTED : FS_REFUSED_FULL;
}
