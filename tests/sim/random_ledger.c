#include "random_ledger.h"

static open_attack *find_attack(ledger *open, int32_t id)
{
    for (size_t i = 0; i < open->attack_count; i++)
        if (open->attacks[i].id == id)
            return &open->attacks[i];
    return NULL;
}

/* Here and below, the result is what is wrong, or NULL. */
static const char *start(ledger *open, const fs_event *event, const fs_rules *rules)
{
    const fs_attack_started_event *started = &event->as.attack_started;
    if (started->attack <= open->last_attack || open->attack_count == LEDGER_OPEN_MAX)
        return "its id is not new, or too many are open";
    const fs_skill *skill = FS_FIND(rules->skills, started->skill);
    int32_t sections = !skill ? 0 : skill->sections.count ? (int32_t)skill->sections.count : 1;
    open->last_attack = started->attack;
    open->attacks[open->attack_count++] =
        (open_attack){started->attack, event->entity, sections, 0};
    return NULL;
}

static const char *signal_section(ledger *open, const fs_event *event)
{
    open_attack *attack = find_attack(open, event->as.attack_signaled.attack);
    int32_t section = event->as.attack_signaled.section;
    if (!attack || attack->owner != event->entity)
        return "the entity has no such attack open";
    if (section < 1 || section > (attack->sections ? attack->sections : 1))
        return "there is no such section";
    if (attack->signaled_sections & 1U << section)
        return "the section has signaled before";
    attack->signaled_sections |= 1U << section;
    return NULL;
}

static const char *finish(ledger *open, const fs_event *event)
{
    open_attack *attack = find_attack(open, event->as.attack_finished.attack);
    if (!attack || attack->owner != event->entity)
        return "the entity has no such attack open";
    bool is_cancelled = event->as.attack_finished.cancelled;
    /* A section may also fall short, so a skill that was not cancelled can lack signals. */
    if (attack->sections == 0 ? is_cancelled == (attack->signaled_sections != 0)
                              : is_cancelled && attack->signaled_sections >> attack->sections)
        return "`cancelled` does not fit its signals";
    *attack = open->attacks[--open->attack_count];
    return NULL;
}

static const char *land(ledger *open, int32_t id)
{
    const open_attack *attack = find_attack(open, id);
    return id == 0 || (attack && attack->signaled_sections)
               ? NULL
               : "its attack has not signaled, or has finished";
}

static bool is_timed(const open_gfx *gfx)
{
    return gfx->stage == FS_GFX_HIT || gfx->stage == FS_GFX_GROUND;
}

static const char *end_gfx(ledger *open, const fs_event *event, int32_t tick)
{
    for (open_gfx *gfx = open->gfx; gfx < open->gfx + open->gfx_count; gfx++) {
        if (gfx->instance != event->as.gfx.instance || gfx->owner != event->entity)
            continue;
        if (is_timed(gfx) && tick < gfx->ends_tick)
            return "it ends early";
        *gfx = open->gfx[--open->gfx_count];
        return NULL;
    }
    return "it ends what is not showing";
}

static const char *begin_gfx(ledger *open, const fs_event *event)
{
    const fs_gfx_event *gfx = &event->as.gfx;
    if (gfx->instance <= open->last_instance || open->gfx_count == LEDGER_OPEN_MAX)
        return "its instance is not new, or too many are open";
    open->last_instance = gfx->instance;
    open->gfx[open->gfx_count++] =
        (open_gfx){gfx->instance, event->entity, gfx->stage, gfx->ends_tick, gfx->attack};
    return NULL;
}

static const char *enter(ledger *open, const fs_event *event, int32_t tick, const fs_rules *rules)
{
    switch (event->type) {
    case FS_EVENT_ATTACK_STARTED:
        return start(open, event, rules);
    case FS_EVENT_ATTACK_SIGNALED:
        return signal_section(open, event);
    case FS_EVENT_ATTACK_FINISHED:
        return finish(open, event);
    case FS_EVENT_HIT:
        return land(open, event->as.hit.attack);
    case FS_EVENT_GFX:
        return event->as.gfx.stage == FS_GFX_END ? end_gfx(open, event, tick)
                                                 : begin_gfx(open, event);
    default:
        return NULL;
    }
}

static bool has_despawned(fs_events events, int32_t entity)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].type == FS_EVENT_DESPAWNED && events.items[i].entity == entity)
            return true;
    return false;
}

static bool is_overdue(ledger *open, const open_gfx *gfx, fs_events events)
{
    if (gfx->stage == FS_GFX_STATE)
        return has_despawned(events, gfx->owner);
    if (gfx->stage == FS_GFX_CUE)
        return gfx->ends_tick <= events.tick || has_despawned(events, gfx->owner);
    return !find_attack(open, gfx->attack) || (is_timed(gfx) && gfx->ends_tick <= events.tick);
}

bool ledger_tick(ledger *open, fs_events events, const fs_rules *rules, fs_error *error)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        const char *fault = enter(open, event, events.tick, rules);
        if (fault)
            return fs_fail(error, "`%s` of entity %d: %s", fs_event_layout(event->type)->name,
                           event->entity, fault);
    }
    for (size_t i = open->gfx_count; i-- > 0;) {
        open_gfx *gfx = &open->gfx[i];
        if (!is_overdue(open, gfx, events))
            continue;
        /* A cue may be cut short, but otherwise it lapses with no `end`. */
        if (gfx->stage != FS_GFX_CUE)
            return fs_fail(error, "%s gfx %d has outlived its time, attack or bearer",
                           fs_gfx_stage_names[gfx->stage], gfx->instance);
        *gfx = open->gfx[--open->gfx_count];
    }
    return true;
}
