/* The form machine: Idle, Windup, Switching, Recovery, then a cooldown in Idle. */
#ifndef FS_COMBAT_FORMS_H
#define FS_COMBAT_FORMS_H

#include "world/decisions.h"

/* What a request would get now. `form` is NULL for an unknown one. */
fs_switch_result fs_forms_check(const fs_world *world, const fs_entity *entity,
                                const fs_form *form);
/* Starts, buffers or refuses a switch, and emits the `switch_result` that it returns. */
fs_switch_result fs_forms_request(fs_world *world, fs_entity *entity, fs_text form_name);
/* Makes one transition at most, however many ticks have passed. 0 ticks change nothing. */
void fs_forms_update(fs_world *world, fs_entity *entity, int32_t ticks);
/* A direct hit. Only a Windup notices. */
void fs_forms_interrupt(fs_world *world, fs_entity *entity, const fs_cause *cause);
/* Tells an observer what a death or a despawn is about to cut short. */
void fs_forms_report_end(const fs_world *world, const fs_entity *entity, const fs_cause *cause);
/* Death: back to Idle in the base form, with no cooldown and nothing buffered. */
void fs_forms_reset(fs_world *world, fs_entity *entity);

/* Time would change nothing. */
static inline bool fs_forms_is_at_rest(const fs_entity *entity)
{
    return entity->phase == FS_PHASE_IDLE && entity->cooldown_ticks == 0 &&
           !entity->buffered_form && !entity->has_requested;
}

static inline bool fs_forms_can_move(const fs_entity *entity)
{
    return entity->phase != FS_PHASE_SWITCHING;
}

static inline int32_t fs_forms_speed_percent(const fs_entity *entity)
{
    if (entity->phase == FS_PHASE_WINDUP)
        return entity->target_form->row.rules->switching.windup_speed_percent;
    return fs_forms_can_move(entity) ? 100 : 0;
}

static inline bool fs_forms_can_attack(const fs_entity *entity)
{
    return entity->phase == FS_PHASE_IDLE || entity->phase == FS_PHASE_RECOVERY;
}

static inline bool fs_forms_can_be_damaged(const fs_entity *entity)
{
    return entity->phase == FS_PHASE_IDLE || entity->phase == FS_PHASE_WINDUP;
}

#endif
