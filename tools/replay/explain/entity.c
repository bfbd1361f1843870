#include "replay/explain/entity.h"

#include "combat/life.h"
#include "combat/skill_tree.h"
#include "replay/explain/phrases.h"
#include "replay/explain/refusals.h"

static json_t *add_request(fs_entity_watch *watch, const fs_world *world, const fs_command *command,
                           const char *type)
{
    json_t *finding = fs_finding_about(watch->draft, world, type, watch->entity);
    if (command)
        fs_finding_set(finding, "{s:s, s:i}", "command", fs_command_layout(command->kind)->name,
                       "seq", command->seq);
    else
        fs_finding_set(finding, "{s:b}", "from_buffer", true);
    return finding;
}

static void explain_switch(fs_entity_watch *watch, const fs_world *world,
                           const fs_decision *decision)
{
    const fs_entity *entity = decision->entity;
    bool is_accepted = decision->request.obstacle == FS_OBSTACLE_NONE;
    json_t *finding = add_request(watch, world, watch->command,
                                  is_accepted                     ? "accepted"
                                  : decision->request.is_buffered ? "buffered"
                                                                  : "refused");
    fs_finding_set(finding, "{s:o}", "form", fs_json_text(decision->request.form_name));
    fs_error subject;
    fs_error_set(&subject, "%s's %sswitch to %.*s", fs_finding_text(finding, "name"),
                 watch->command ? "" : "buffered ", FS_TEXT_ARGS(decision->request.form_name));
    if (is_accepted) {
        fs_finding_say(finding, "%s began, for %d of %d energy.", subject.message,
                       fs_skill_tree_cost(world->def.rules, entity, decision->request.form),
                       entity->energy);
        return;
    }
    fs_finding_say(finding, "%s was %s: %s.", subject.message, fs_finding_text(finding, "type"),
                   fs_explain_obstacle(finding, world, decision).message);
    if (decision->request.is_buffered && entity->buffered_form)
        fs_finding_note(finding, "It replaced the buffered switch to %.*s.",
                        FS_TEXT_ARGS(entity->buffered_form->row.name));
}

static fs_error describe_command(const fs_command *command, const char *name)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    fs_error words;
    if (command->kind == FS_COMMAND_ATTACK)
        fs_error_set(&words, "%s's attack", name);
    else if (command->kind == FS_COMMAND_CAST)
        fs_error_set(&words, "%s's cast of %.*s", name, FS_TEXT_ARGS(command->as.cast.skill));
    else if (command->kind == FS_COMMAND_SWITCH)
        fs_error_set(&words, "%s's switch to %.*s", name,
                     FS_TEXT_ARGS(command->as.switch_form.form));
    else
        fs_error_set(&words, "The %s command for %s", layout->name, name);
    return words;
}

static void explain_answer(fs_entity_watch *watch, const fs_world *world, const fs_command *command,
                           fs_answer answer)
{
    if (answer == FS_ACCEPTED && command->kind != FS_COMMAND_ATTACK &&
        command->kind != FS_COMMAND_CAST)
        return;
    json_t *finding =
        add_request(watch, world, command, answer == FS_ACCEPTED ? "accepted" : "refused");
    fs_error subject = describe_command(command, fs_finding_text(finding, "name"));
    if (answer == FS_ACCEPTED) {
        fs_finding_set(finding, "{s:i}", "attack", world->counters.last_attack_id);
        fs_finding_say(finding, "%s began, as attack %d.", subject.message,
                       world->counters.last_attack_id);
    } else {
        fs_finding_say(
            finding, "%s was refused: %s.", subject.message,
            fs_explain_refusal(finding, world, command, (fs_refusal)answer, &watch->aim).message);
    }
}

void fs_entity_watch_see(void *context, const fs_world *world, const fs_decision *decision)
{
    fs_entity_watch *watch = context;
    if (decision->kind == FS_DECIDED_TRY)
        json_array_clear(watch->draft);
    if (decision->command && decision->command->entity == watch->entity) {
        if (decision->kind == FS_DECIDED_ANSWER)
            explain_answer(watch, world, decision->command, decision->answer);
        watch->command = decision->kind == FS_DECIDED_COMMAND ? decision->command : NULL;
    }
    if (!decision->entity || decision->entity->id != watch->entity)
        return;
    if (decision->kind == FS_DECIDED_AIM)
        watch->aim = decision->aim;
    else if (decision->kind == FS_DECIDED_SWITCH)
        explain_switch(watch, world, decision);
    else if (decision->cause)
        fs_explain_cut(watch->draft, world, decision);
}

static void explain_doings(json_t *finding, const fs_world *world, const fs_entity *entity,
                           int32_t now)
{
    if (entity->phase != FS_PHASE_IDLE)
        fs_finding_note(finding, "Switching to %.*s: in the %s phase until tick %d.",
                        FS_TEXT_ARGS(entity->target_form->row.name), fs_phase_names[entity->phase],
                        now + entity->phase_ticks);
    else if (entity->cooldown_ticks > 0)
        fs_finding_note(finding, "No switch is allowed until tick %d.",
                        now + entity->cooldown_ticks);
    if (entity->buffered_form)
        fs_finding_note(finding, "A switch to %.*s is buffered.",
                        FS_TEXT_ARGS(entity->buffered_form->row.name));
    if (entity->skill)
        fs_finding_note(finding, "Using the skill %.*s (attack %d): in the %s phase until tick %d.",
                        FS_TEXT_ARGS(entity->skill->row.name), entity->skill_attack,
                        fs_skill_phase_names[entity->skill_phase], now + entity->skill_ticks);
    FS_EACH (const fs_attack, attack, &world->pools[FS_ATTACKS])
        if (attack->owner == entity->id && attack->form)
            fs_finding_note(finding, "Attack %d is to strike at tick %d.", attack->id,
                            attack->strike_tick);
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], entity->id)
        fs_finding_note(
            finding, active->ticks ? "Has the status %.*s until tick %d." : "Has the status %.*s.",
            FS_TEXT_ARGS(active->status->row.name), now + active->ticks);
    if (entity->is_frozen)
        fs_finding_note(finding, "Frozen by the game.");
    if (entity->revive_ticks > 0 && !entity->npc)
        fs_finding_note(finding, "To revive at tick %d.", now + entity->revive_ticks);
}

void fs_explain_state(json_t *list, const fs_world *world, int32_t id)
{
    int32_t now = world->counters.tick - 1;
    const fs_entity *entity = fs_world_entity(world, id);
    json_t *finding = fs_finding_about(list, world, "state", id);
    const char *name = fs_finding_text(finding, "name");
    fs_finding_set(finding, "{s:i}", "tick", now);
    if (!entity) {
        fs_finding_say(finding, "Nothing was refused or interrupted. %s was not in the match.",
                       name);
        return;
    }
    fs_finding_set(finding, "{s:o, s:s, s:i, s:i, s:i, s:i}", "form",
                   fs_json_text(entity->form->row.name), "phase", fs_phase_names[entity->phase],
                   "hp", entity->hp, "energy", entity->energy, "x", entity->x, "z", entity->z);
    fs_finding_say(finding,
                   "Nothing was refused or interrupted. %s was %s at (%d, %d), as %.*s, with %d hp "
                   "and %d energy.",
                   name,
                   !fs_is_alive(entity)       ? "dead"
                   : entity->vx || entity->vz ? "moving"
                                              : "standing",
                   entity->x, entity->z, FS_TEXT_ARGS(entity->form->row.name), entity->hp,
                   entity->energy);
    explain_doings(finding, world, entity, now);
}
