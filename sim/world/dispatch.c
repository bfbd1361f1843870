#include "world/dispatch.h"

#include "combat/attacks.h"
#include "combat/bodies.h"
#include "combat/casting.h"
#include "combat/damage.h"
#include "combat/forms.h"
#include "combat/known_skills.h"
#include "combat/life.h"
#include "combat/skill_tree.h"
#include "combat/spawning.h"
#include "combat/stances.h"
#include "combat/stats.h"
#include "combat/statuses.h"
#include "presentation/directions.h"
#include "space/movement.h"
#include "world/directing.h"
#include "world/reloading.h"

static fs_answer face(fs_world *world, fs_entity *entity, int32_t facing)
{
    fs_answer answer = fs_check_can_act(entity);
    if (answer == FS_ACCEPTED)
        fs_movement_face(world, entity, facing);
    return answer;
}

static fs_answer request_switch(fs_world *world, fs_entity *entity, fs_text form)
{
    fs_answer answer = fs_check_can_act(entity);
    if (answer == FS_ACCEPTED)
        fs_forms_request(world, entity, form);
    return answer;
}

/* The commands that cannot be refused for what they ask. */
static void obey(fs_world *world, fs_entity *entity, const fs_command *command)
{
    switch (command->kind) {
    case FS_COMMAND_DESPAWN:
        fs_life_despawn(world, entity);
        break;
    case FS_COMMAND_MOVE:
        fs_movement_steer(world, entity, &command->as.move);
        break;
    case FS_COMMAND_DAMAGE:
        fs_damage_queue(world,
                        (fs_blow){.victim = command->entity, .damage = command->as.damage.amount});
        break;
    case FS_COMMAND_HEAL:
        fs_damage_queue(world, (fs_blow){.victim = command->entity,
                                         .has_no_hit = true,
                                         .heal = command->as.heal.amount});
        break;
    case FS_COMMAND_MODIFY:
        fs_skill_tree_modify(world, entity, &command->as.modify);
        break;
    case FS_COMMAND_APPEARANCE:
        fs_bodies_set_appearance(entity, &command->as.appearance);
        break;
    case FS_COMMAND_FREEZE:
        fs_directing_freeze(world, entity, fs_given_or(command->as.freeze.frozen, true));
        break;
    case FS_COMMAND_SET_TEAM:
        fs_directing_set_team(world, entity, command->as.set_team.team);
        break;
    case FS_COMMAND_EMIT:
        fs_directing_emit(world, command->entity, &command->as.emit);
        break;
    case FS_COMMAND_END_MATCH:
        fs_directing_end_match(world, command->as.end_match.result);
        break;
    default:
        assert(false);
    }
}

static fs_answer try_to_obey(fs_world *world, fs_entity *entity, const fs_command *command)
{
    switch (command->kind) {
    case FS_COMMAND_FACE:
        return face(world, entity, command->as.face.facing);
    case FS_COMMAND_SWITCH:
        return request_switch(world, entity, command->as.switch_form.form);
    case FS_COMMAND_ATTACK:
        return fs_attacks_start(world, entity, &command->as.attack);
    case FS_COMMAND_UNLOCK:
        return fs_skill_tree_unlock(world, entity, command->as.unlock.form);
    case FS_COMMAND_CAST:
        return fs_casting_start(world, entity, &command->as.cast);
    case FS_COMMAND_CANCEL:
        return fs_casting_cancel(world, entity, &(fs_cause){.kind = FS_CAUSE_CANCEL})
                   ? FS_ACCEPTED
                   : FS_REFUSED_NOT_CASTING;
    case FS_COMMAND_STANCE:
        return fs_stances_take(world, entity, (fs_stance_kind)command->as.stance.stance);
    case FS_COMMAND_EQUIP:
        return fs_bodies_equip(world, entity, &command->as.equip);
    case FS_COMMAND_SET_MODEL:
        return fs_bodies_set_model(world, entity, &command->as.set_model);
    case FS_COMMAND_TRANSFORM:
        return fs_bodies_transform(world, entity, command->as.transform.shape);
    case FS_COMMAND_TELEPORT:
        return fs_directing_teleport(world, entity, &command->as.teleport);
    case FS_COMMAND_REVIVE:
        return fs_life_revive(world, entity);
    case FS_COMMAND_GRANT_SKILL:
        return fs_known_skills_grant(world, entity, command->as.grant_skill.skill,
                                     fs_given_or(command->as.grant_skill.level, 1));
    case FS_COMMAND_APPLY_STATUS:
        return fs_directing_apply_status(world, entity, &command->as.apply_status);
    case FS_COMMAND_REMOVE_STATUS:
        return fs_statuses_remove(world, entity, command->as.remove_status.status);
    case FS_COMMAND_SET_KEY:
        return fs_directing_set_key(world, command->entity, &command->as.set_key);
    case FS_COMMAND_RELOAD:
        return fs_reloading_reload(world, command->as.reload.revision);
    case FS_COMMAND_PLAY_ATTACK_EFFECT:
        return fs_casting_stage(world, entity, &command->as.play_attack_effect);
    default:
        obey(world, entity, command);
        return FS_ACCEPTED;
    }
}

static bool works_on_matter(fs_command_kind kind)
{
    return kind == FS_COMMAND_DESPAWN || kind == FS_COMMAND_TELEPORT || kind == FS_COMMAND_REVIVE ||
           kind == FS_COMMAND_SET_MODEL || kind == FS_COMMAND_PLAY_SOUND ||
           kind == FS_COMMAND_PLAY_ACTION || kind == FS_COMMAND_STOP_ACTION ||
           fs_command_layout(kind)->works_on_room;
}

fs_answer fs_dispatch_check(const fs_command *command, const fs_entity *entity)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    if (command->by_player && layout->director_only)
        return FS_REFUSED_FORBIDDEN;
    if (!entity)
        return command->entity == 0 && layout->works_on_room ? FS_ACCEPTED
                                                             : FS_REFUSED_UNKNOWN_ENTITY;
    if (entity->matter && !works_on_matter(command->kind))
        return FS_REFUSED_MATTER;
    return fs_is_alive(entity) || layout->works_on_dead ? FS_ACCEPTED : FS_REFUSED_DEAD;
}

static fs_answer apply(fs_world *world, fs_entity *entity, const fs_command *command)
{
    if (world->counters.has_ended)
        return FS_REFUSED_ENDED;
    if (command->kind == FS_COMMAND_SPAWN && !command->by_player)
        return fs_spawning_spawn(world, command);
    fs_answer answer = fs_dispatch_check(command, entity);
    return answer == FS_ACCEPTED ? try_to_obey(world, entity, command) : answer;
}

void fs_dispatch(fs_world *world, const fs_command *command)
{
    const fs_entity *found = fs_world_entity(world, command->entity);
    /* Most commands are moves, which change only busy fields. */
    fs_entity *entity =
        command->kind == FS_COMMAND_MOVE ? (fs_entity *)found : fs_undo_edit(world, found);
    if (entity && command->by_player && command->seq > 0)
        entity->last_seq = command->seq;
    FS_OBSERVE(world, COMMAND, .command = command);
    fs_answer answer = fs_is_direction(command->kind) ? FS_ACCEPTED : apply(world, entity, command);
    FS_OBSERVE(world, ANSWER, .command = command, .answer = answer);
    if (answer != FS_ACCEPTED)
        fs_reject(world, command, answer);
}
