#include "combat/forms.h"

#include "combat/attacks.h"
#include "combat/energy.h"
#include "combat/skill_tree.h"
#include "combat/stats.h"
#include "combat/triggers.h"
#include "world/emit.h"

static void enter_phase(fs_world *world, fs_entity *entity, fs_phase phase, int32_t ticks)
{
    entity->phase = phase;
    entity->phase_ticks = ticks;
    FS_EMIT(world, PHASE, phase, entity->id, .phase = phase, .form = entity->target_form->row.name,
            .ends_tick = world->counters.tick + ticks);
    fs_emit_row(world, &entity->target_form->row);
}

static void enter_idle(fs_world *world, fs_entity *entity, int32_t cooldown_ticks)
{
    entity->phase = FS_PHASE_IDLE;
    entity->phase_ticks = 0;
    entity->cooldown_ticks = cooldown_ticks;
    entity->target_form = NULL;
    entity->planned_switching_ticks = 0;
    entity->planned_recovery_ticks = 0;
    entity->planned_cooldown_ticks = 0;
    FS_EMIT(world, PHASE, phase, entity->id, .phase = FS_PHASE_IDLE, .form = entity->form->row.name,
            .ends_tick = world->counters.tick + cooldown_ticks);
}

static void announce_form(fs_world *world, fs_entity *entity)
{
    if (fs_is_same_row(entity->announced_form, entity->form))
        return;
    FS_EMIT(world, FORM_CHANGED, form_changed, entity->id, .from = entity->announced_form->row.name,
            .to = entity->form->row.name);
    fs_emit_row(world, &entity->form->row);
    entity->announced_form = entity->form;
}

static void begin_switch(fs_world *world, fs_entity *entity, const fs_form *form)
{
    const fs_rules *rules = world->def.rules;
    entity->target_form = form;
    /* Fixed now, so that a modifier granted midway waits for the next switch. */
    entity->planned_switching_ticks = fs_world_ticks_of(world, rules->switching.switching_ms);
    entity->planned_recovery_ticks = fs_world_ticks_of(world, rules->switching.recovery_ms);
    entity->planned_cooldown_ticks =
        fs_world_ticks_of(world, fs_skill_tree_cooldown_ms(rules, entity));
    enter_phase(world, entity, FS_PHASE_WINDUP,
                fs_world_ticks_of(world, fs_skill_tree_windup_ms(rules, entity)));
    fs_energy_spend(world, entity, fs_skill_tree_cost(rules, entity, form));
    fs_attacks_cancel(world, entity, &(fs_cause){.kind = FS_CAUSE_SWITCH});
}

static fs_obstacle obstacle_to(const fs_world *world, const fs_entity *entity, const fs_form *form)
{
    if (!form)
        return FS_OBSTACLE_UNKNOWN_FORM;
    if (!fs_skill_tree_allows(world, entity, form))
        return FS_OBSTACLE_LOCKED;
    if (entity->phase != FS_PHASE_IDLE)
        return FS_OBSTACLE_SWITCHING;
    if (entity->cooldown_ticks > 0)
        return FS_OBSTACLE_COOLDOWN;
    if (entity->has_requested)
        return FS_OBSTACLE_SECOND_REQUEST;
    if (fs_check_can_act(entity) != FS_ACCEPTED)
        return FS_OBSTACLE_CANNOT_ACT;
    if (fs_is_same_row(form, entity->form))
        return FS_OBSTACLE_SAME_FORM;
    if (entity->energy < fs_skill_tree_cost(world->def.rules, entity, form))
        return FS_OBSTACLE_ENERGY;
    return FS_OBSTACLE_NONE;
}

static fs_switch_result result_of(fs_obstacle obstacle)
{
    switch (obstacle) {
    case FS_OBSTACLE_NONE:
        return FS_SWITCH_SUCCESS;
    case FS_OBSTACLE_ENERGY:
        return FS_SWITCH_INSUFFICIENT_ENERGY;
    case FS_OBSTACLE_UNKNOWN_FORM:
    case FS_OBSTACLE_LOCKED:
    case FS_OBSTACLE_SAME_FORM:
        return FS_SWITCH_INVALID_TARGET;
    default:
        return FS_SWITCH_ON_COOLDOWN;
    }
}

fs_switch_result fs_forms_check(const fs_world *world, const fs_entity *entity, const fs_form *form)
{
    return result_of(obstacle_to(world, entity, form));
}

static bool is_in_buffer_window(const fs_world *world, const fs_entity *entity)
{
    return entity->phase == FS_PHASE_RECOVERY &&
           entity->phase_ticks <=
               fs_world_ticks_of(world, entity->target_form->row.rules->switching.buffer_ms);
}

fs_switch_result fs_forms_request(fs_world *world, fs_entity *entity, fs_text form_name)
{
    const fs_form *form = fs_rules_form(world->def.rules, form_name);
    fs_obstacle obstacle = obstacle_to(world, entity, form);
    fs_switch_result result = result_of(obstacle);
    bool buffered = result == FS_SWITCH_ON_COOLDOWN && is_in_buffer_window(world, entity);
    FS_OBSERVE(world, SWITCH, .entity = entity, .request = {form_name, form, obstacle, buffered});
    entity->has_requested = true;
    FS_EMIT(world, SWITCH_RESULT, switch_result, entity->id, .form = form_name, .result = result,
            .buffered = buffered);
    if (buffered)
        entity->buffered_form = form;
    else if (result == FS_SWITCH_SUCCESS)
        begin_switch(world, entity, form);
    return result;
}

/* Whether the timer has run out. Time beyond that is dropped. */
static bool count_down(int32_t *timer, int32_t ticks)
{
    *timer = *timer > ticks ? *timer - ticks : 0;
    return *timer == 0;
}

static void finish_phase(fs_world *world, fs_entity *entity)
{
    if (entity->phase == FS_PHASE_WINDUP) {
        enter_phase(world, entity, FS_PHASE_SWITCHING, entity->planned_switching_ticks);
    } else if (entity->phase == FS_PHASE_SWITCHING) {
        entity->form = entity->target_form;
        enter_phase(world, entity, FS_PHASE_RECOVERY, entity->planned_recovery_ticks);
    } else {
        entity->form = fs_rules_latest(world->def.rules, "forms", &entity->form->row);
        announce_form(world, entity);
        enter_idle(world, entity, entity->planned_cooldown_ticks);
        fs_triggers_fire(world, entity, FS_ON_FORM_CHANGE, entity->id, NULL, 0);
    }
}

void fs_forms_update(fs_world *world, fs_entity *entity, int32_t ticks)
{
    if (ticks == 0)
        return;
    entity->has_requested = false;
    if (entity->phase != FS_PHASE_IDLE) {
        if (count_down(&entity->phase_ticks, ticks))
            finish_phase(world, fs_undo_edit(world, entity));
    } else if (count_down(&entity->cooldown_ticks, ticks) && entity->buffered_form) {
        fs_text form_name = entity->buffered_form->row.name;
        fs_undo_edit(world, entity)->buffered_form = NULL;
        fs_forms_request(world, entity, form_name);
    }
}

void fs_forms_interrupt(fs_world *world, fs_entity *entity, const fs_cause *cause)
{
    if (entity->phase != FS_PHASE_WINDUP)
        return;
    FS_OBSERVE(world, INTERRUPTION, .entity = entity, .cause = cause);
    FS_EMIT(world, SWITCH_INTERRUPTED, switch_interrupted, entity->id,
            .form = entity->target_form->row.name);
    enter_idle(world, entity, 0);
}

void fs_forms_report_end(const fs_world *world, const fs_entity *entity, const fs_cause *cause)
{
    if (entity->phase != FS_PHASE_IDLE)
        FS_OBSERVE(world, INTERRUPTION, .entity = entity, .cause = cause);
    if (entity->buffered_form)
        FS_OBSERVE(world, BUFFER_LOSS, .entity = entity, .cause = cause);
}

void fs_forms_reset(fs_world *world, fs_entity *entity)
{
    entity->form = fs_rules_form(world->def.rules, world->def.rules->player.base_form);
    entity->buffered_form = NULL;
    entity->cooldown_ticks = 0;
    announce_form(world, entity);
    if (entity->phase != FS_PHASE_IDLE)
        enter_idle(world, entity, 0);
}
