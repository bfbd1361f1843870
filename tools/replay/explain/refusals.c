#include "replay/explain/refusals.h"

#include "combat/known_skills.h"
#include "combat/skill_tree.h"
#include "combat/stats.h"
#include "replay/explain/phrases.h"
#include "space/movement.h"

static void say_until(fs_error *words, json_t *finding, const fs_world *world, const char *what,
                      int32_t until_tick)
{
    int32_t ticks = until_tick - world->counters.tick;
    fs_finding_set(finding, "{s:i}", "until_tick", until_tick);
    fs_error_set(words, "%s until tick %d, so %d tick%s (%lld ms) too early", what, until_tick,
                 ticks, ticks == 1 ? "" : "s",
                 (ticks * 1000LL + world->def.tick_hz / 2) / world->def.tick_hz);
}

static void say_energy(fs_error *words, json_t *finding, const fs_entity *entity, int32_t cost)
{
    fs_finding_set(finding, "{s:i, s:i}", "energy", entity->energy, "cost", cost);
    fs_error_set(words, "energy was %d of the %d needed", entity->energy, cost);
}

static void say_tag(fs_error *words, json_t *finding, const fs_world *world,
                    const fs_entity *entity, fs_tag tag)
{
    fs_explain_tag(finding, world, entity, tag);
    int32_t until_tick = fs_finding_number(finding, "until_tick");
    if (until_tick > 0)
        fs_error_append(words, " until tick %d", until_tick);
}

/* For those with no numbers, and the start of the words for a tag. */
static const char *plain_words(fs_refusal refusal)
{
    static const char *const words[] = {
        [FS_REFUSED_FORBIDDEN] = "only a director may send it",
        [FS_REFUSED_UNKNOWN_ENTITY] = "not in the match",
        [FS_REFUSED_UNKNOWN_FORM] = "the rules have no such form",
        [FS_REFUSED_OUT_OF_BOUNDS] = "the place was outside the map",
        [FS_REFUSED_IN_WALL] = "the place was inside a wall",
        [FS_REFUSED_ID_USED] = "that id had been used",
        [FS_REFUSED_FULL] = "the room or the entity was at its limit of what that would add",
        [FS_REFUSED_UNKNOWN_NAME] = "it named something that the rules do not have",
        [FS_REFUSED_UNKNOWN_SKILL] = "the rules have no such skill",
        [FS_REFUSED_NOT_CASTABLE] = "it is not an active skill",
        [FS_REFUSED_INVALID_LEVEL] = "the skill has no such level",
        [FS_REFUSED_NO_TARGET] = "it needs a target, and had none of the right kind",
        [FS_REFUSED_UNKNOWN_TARGET] = "its target was not in the match",
        [FS_REFUSED_INVALID_TARGET] = "its target was of the wrong kind",
        [FS_REFUSED_TARGET_DEAD] = "its target was dead",
        [FS_REFUSED_NOT_CASTING] = "no skill was in use",
        [FS_REFUSED_FROZEN] = "frozen by the game",
        [FS_REFUSED_INVALID_SHAPE] = "the shape's type bits were not valid",
        [FS_REFUSED_ALIVE] = "not dead",
        [FS_REFUSED_MATTER] = "it does not apply to a pickup",
        [FS_REFUSED_ENDED] = "the match had ended",
    };
    return (size_t)refusal < FS_COUNT(words) && words[refusal] ? words[refusal]
                                                               : fs_refusal_names[refusal];
}

static bool explain_aim(fs_error *words, json_t *finding, const fs_world *world,
                        const fs_entity *caster, const fs_skill *skill, fs_refusal refusal,
                        const struct fs_aim_check *aim)
{
    if (refusal == FS_REFUSED_OUT_OF_RANGE) {
        long long distance_mm = fs_distance_mm(fs_position_of(caster), aim->goal);
        long long reach_mm = aim->reach_mm;
        fs_finding_set(finding, "{s:I, s:I, s:I}", "distance_mm", distance_mm, "reach_mm", reach_mm,
                       "missed_by_mm", distance_mm - reach_mm);
        fs_error_set(words, "%lld mm out of range", distance_mm - reach_mm);
        fs_finding_note(finding,
                        reach_mm > skill->range_mm
                            ? "%lld mm away; the limit is %lld mm (range %d + body %lld)."
                            : "%lld mm away; the limit is %lld mm.",
                        distance_mm, reach_mm, skill->range_mm, reach_mm - skill->range_mm);
    } else if (refusal == FS_REFUSED_BEHIND_WALL) {
        fs_error_set(words, "a wall was in the way");
        fs_explain_wall(finding, world, aim->wall);
    } else if (refusal == FS_REFUSED_OUT_OF_BOUNDS) {
        fs_error_set(words, "it was aimed outside the map");
    } else {
        return false;
    }
    fs_finding_note(finding, "It was aimed from (%d, %d) at (%d, %d).", caster->x, caster->z,
                    aim->goal.x, aim->goal.z);
    return true;
}

static void explain_cast(fs_error *words, json_t *finding, const fs_world *world,
                         const fs_command *command, fs_refusal refusal,
                         const struct fs_aim_check *aim)
{
    const fs_entity *caster = fs_world_entity(world, command->entity);
    const fs_skill *skill = FS_FIND(world->def.rules->skills, command->as.cast.skill);
    int32_t target = fs_given_or(command->as.cast.target, 0);
    const fs_phrase name = fs_name_of(world, target);
    if (target != 0)
        fs_finding_set(finding, "{s:i}", "target", target);
    if (refusal == FS_REFUSED_UNKNOWN_SKILL)
        fs_error_set(words,
                     skill ? "that skill had not been learned" : "the rules have no such skill");
    else if (!skill || !caster || explain_aim(words, finding, world, caster, skill, refusal, aim))
        return;
    else if (refusal == FS_REFUSED_ON_COOLDOWN)
        say_until(words, finding, world, "on cooldown",
                  fs_known_skill_of(world, caster, skill)->ready_tick);
    else if (refusal == FS_REFUSED_INSUFFICIENT_ENERGY)
        say_energy(words, finding, caster, skill->energy_cost);
    else if (refusal == FS_REFUSED_UNKNOWN_TARGET)
        fs_error_set(words, "its target, %s, was not in the match", name.text);
    else if (refusal == FS_REFUSED_TARGET_DEAD)
        fs_error_set(words, "its target, %s, was dead", name.text);
    else if (refusal == FS_REFUSED_INVALID_TARGET && fs_world_entity(world, target)->matter)
        fs_error_set(words, "its target, %s, is a pickup", name.text);
    else if (refusal == FS_REFUSED_INVALID_TARGET)
        fs_error_set(words, "it is for %s, and %s was not one", fs_side_names[skill->affects],
                     name.text);
}

/* What keeps an entity from any command, or from any fighting. */
static fs_error explain_condition(json_t *finding, const fs_world *world, const fs_entity *entity,
                                  fs_refusal refusal)
{
    int32_t now = world->counters.tick;
    fs_error words;
    fs_error_set(&words, "%s", plain_words(refusal));
    fs_finding_set(finding, "{s:s}", "check", fs_refusal_names[refusal]);
    if (refusal == FS_REFUSED_STUNNED || refusal == FS_REFUSED_SILENCED ||
        refusal == FS_REFUSED_DISARMED) {
        say_tag(&words, finding, world, entity,
                refusal == FS_REFUSED_STUNNED    ? FS_TAG_STUN
                : refusal == FS_REFUSED_SILENCED ? FS_TAG_SILENCE
                                                 : FS_TAG_DISARM);
    } else if (refusal == FS_REFUSED_ROOTED) {
        say_tag(&words, finding, world, entity, FS_TAG_ROOT);
    } else if (refusal == FS_REFUSED_DEAD && entity->revive_ticks > 0 &&
               (!entity->npc || entity->npc->revives)) {
        say_until(&words, finding, world, "dead", now + entity->revive_ticks);
    } else if (refusal == FS_REFUSED_SWITCHING) {
        say_until(&words, finding, world, "busy with a switch",
                  fs_end_of_switch(entity, now) - entity->planned_recovery_ticks);
    } else if (refusal == FS_REFUSED_CASTING && entity->skill) {
        fs_error_set(&words,
                     "still using the skill %.*s (attack %d), whose %s phase lasted until tick %d",
                     FS_TEXT_ARGS(entity->skill->row.name), entity->skill_attack,
                     fs_skill_phase_names[entity->skill_phase], now + entity->skill_ticks);
    } else if (refusal == FS_REFUSED_STANCE) {
        fs_error_set(&words, "the stance %s allows no fighting",
                     fs_stance_kind_names[entity->stance]);
    }
    return words;
}

fs_error fs_explain_refusal(json_t *finding, const fs_world *world, const fs_command *command,
                            fs_refusal refusal, const struct fs_aim_check *aim)
{
    const fs_entity *entity = fs_world_entity(world, command->entity);
    fs_error words = explain_condition(finding, world, entity, refusal);
    if (refusal == FS_REFUSED_FULL &&
        (command->kind == FS_COMMAND_ATTACK || command->kind == FS_COMMAND_CAST))
        fs_error_set(&words, "the room was at its limit of attacks or skills in progress");
    if (command->kind == FS_COMMAND_CAST)
        explain_cast(&words, finding, world, command, refusal, aim);
    else if (command->kind == FS_COMMAND_STANCE && refusal == FS_REFUSED_STANCE)
        fs_error_set(&words, "the rules did not allow it to go from %s to %s",
                     fs_stance_kind_names[entity->stance],
                     fs_stance_kind_names[command->as.stance.stance]);
    else if (refusal == FS_REFUSED_ON_COOLDOWN)
        say_until(&words, finding, world, "on cooldown",
                  world->counters.tick + entity->attack_wait_ticks);
    return words;
}

fs_error fs_explain_obstacle(json_t *finding, const fs_world *world, const fs_decision *request)
{
    static const struct {
        const char *check;
        const char *words;
    } obstacles[FS_OBSTACLE_NONE] = {
        [FS_OBSTACLE_UNKNOWN_FORM] = {"unknown_form", "the rules have no such form"},
        [FS_OBSTACLE_LOCKED] = {"locked", "that form is locked, and had not been unlocked"},
        [FS_OBSTACLE_SWITCHING] = {"switching", "the last switch and its cooldown ran"},
        [FS_OBSTACLE_COOLDOWN] = {"on_cooldown", "on cooldown"},
        [FS_OBSTACLE_SECOND_REQUEST] = {"second_request",
                                        "only the first request in a tick counts"},
        [FS_OBSTACLE_SAME_FORM] = {"same_form", "that was the form already"},
        [FS_OBSTACLE_ENERGY] = {"insufficient_energy", ""},
    };
    const fs_entity *entity = request->entity;
    fs_obstacle obstacle = request->request.obstacle;
    int32_t now = world->counters.tick;
    if (obstacle == FS_OBSTACLE_CANNOT_ACT)
        return explain_condition(finding, world, entity, (fs_refusal)fs_check_can_act(entity));
    fs_error words;
    fs_error_set(&words, "%s", obstacles[obstacle].words);
    fs_finding_set(finding, "{s:s}", "check", obstacles[obstacle].check);
    if (obstacle == FS_OBSTACLE_SWITCHING) {
        say_until(&words, finding, world, obstacles[obstacle].words,
                  fs_end_of_switch(entity, now) + entity->planned_cooldown_ticks);
        fs_finding_note(finding,
                        "That one, to %.*s, was in its %s phase. Only a request in the last %d ms "
                        "of recovery is buffered.",
                        FS_TEXT_ARGS(entity->target_form->row.name), fs_phase_names[entity->phase],
                        entity->target_form->row.rules->switching.buffer_ms);
    } else if (obstacle == FS_OBSTACLE_COOLDOWN) {
        say_until(&words, finding, world, obstacles[obstacle].words, now + entity->cooldown_ticks);
    } else if (obstacle == FS_OBSTACLE_ENERGY) {
        say_energy(&words, finding, entity,
                   fs_skill_tree_cost(world->def.rules, entity, request->request.form));
    }
    return words;
}
