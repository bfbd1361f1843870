#include "presentation/cues.h"

#include "presentation/sounds.h"
#include "world/emit.h"

/* A moment of a switch, as the offset of its cue in fs_cues. */
#define MOMENT(member) offsetof(fs_cues, member)

static const fs_cue *cue_in(const fs_cues *cues, size_t moment)
{
    return (const fs_cue *)((const char *)cues + moment);
}

/* The form's own gfx and sfx, each falling back to the shared one. */
static fs_cue resolve(const fs_form *form, size_t moment)
{
    const fs_cue *own = cue_in(&form->cues, moment);
    const fs_cue *shared = cue_in(&form->row.rules->switching.cues, moment);
    const fs_cue *sound = own->sfx.size ? own : shared;
    fs_cue cue = own->gfx.size ? *own : *shared;
    cue.sfx = sound->sfx;
    cue.sfx_delay_ms = sound->sfx_delay_ms;
    return cue;
}

static void emit_cue(fs_world *world, const fs_entity *entity, const fs_form *form,
                     const fs_cue *cue, fs_gfx_stage stage, int32_t instance, int32_t ends_tick)
{
    if (cue->gfx.size)
        FS_EMIT(world, GFX, gfx, entity->id, .stage = stage, .path = cue->gfx, .instance = instance,
                .hook = cue->hook, .x = entity->x, .z = entity->z,
                .scale_percent = cue->scale_percent, .color = form->color, .ends_tick = ends_tick);
    if (stage == FS_GFX_END)
        fs_sounds_stop(world, entity->id, cue->sfx);
    else
        fs_sounds_play(world, entity->id, cue->sfx, cue->sfx_delay_ms);
}

/* Returns the gfx instance, or 0 if the cue has none. */
static int32_t play(fs_world *world, const fs_entity *entity, const fs_form *form, size_t moment,
                    int32_t ends_tick)
{
    fs_cue cue = resolve(form, moment);
    int32_t instance = 0;
    if (cue.gfx.size && world->counters.last_gfx_instance < FS_ID_MAX)
        instance = ++world->counters.last_gfx_instance;
    emit_cue(world, entity, form, &cue, FS_GFX_CUE, instance, ends_tick);
    return instance;
}

static void on_phase(fs_world *world, fs_entity *entity, const fs_form *form,
                     const fs_phase_event *phase)
{
    const fs_form *winding_form = entity->cue_form;
    int32_t winding_instance = entity->cue_instance;
    entity->cue_form = NULL;
    entity->cue_instance = 0;

    if (phase->phase == FS_PHASE_WINDUP) {
        entity->cue_form = form;
        entity->cue_instance = play(world, entity, form, MOMENT(windup), phase->ends_tick);
    } else if (phase->phase == FS_PHASE_SWITCHING) {
        play(world, entity, form, MOMENT(switching), phase->ends_tick);
    } else if (phase->phase == FS_PHASE_RECOVERY) {
        play(world, entity, form, MOMENT(recovery), phase->ends_tick);
    } else if (winding_form) {
        /* Windup is the one phase that can be cut short: nothing hurts in the other two. */
        fs_cue cue = resolve(winding_form, MOMENT(windup));
        emit_cue(world, entity, winding_form, &cue, FS_GFX_END, winding_instance,
                 world->counters.tick);
    }
}

void fs_cues_react(fs_world *world, fs_entity *entity, const fs_event *event)
{
    if (event->type == FS_EVENT_PHASE)
        on_phase(world, entity, (const fs_form *)event->row, &event->as.phase);
    else if (event->type == FS_EVENT_FORM_CHANGED)
        play(world, entity, (const fs_form *)event->row, MOMENT(changed), 0);
    else if (event->type == FS_EVENT_SWITCH_INTERRUPTED)
        play(world, entity, entity->form, MOMENT(interrupted), 0);
}
