/* Triggers and statuses that set themselves off. */
#include <stdlib.h>

#include "pack/doubts.h"

/* A status with no period runs its effects as it is applied, so it is a link in a chain. */
typedef struct link {
    enum { UNSEEN, OPEN, DONE } state;
    struct link *caller;
    size_t next_effect;
    bool deals_damage;
} link;

typedef struct search {
    const fs_doubts *doubts;
    const fs_status *statuses;
    link *links; /* One for each status. */
} search;

static link *link_applied_by(const search *self, const fs_effect *effect)
{
    const fs_status *status = FS_FIND(self->doubts->rules->statuses, effect->apply_status);
    return status && status->period_ms == 0 ? &self->links[status - self->statuses] : NULL;
}

static bool deals_own_damage(const search *self, const fs_effect *effect)
{
    const link *applied = link_applied_by(self, effect);
    return effect->damage > 0 || effect->damage_per_level > 0 || (applied && applied->deals_damage);
}

/* Depth first and without recursion, since a chain may be as long as the table. */
static void follow_statuses(const search *self, link *at)
{
    while (at) {
        const fs_status *status = &self->statuses[at - self->links];
        if (at->next_effect == status->effects.count) {
            at->state = DONE;
            at = at->caller;
            continue;
        }
        at->state = OPEN;
        const fs_effect *effect = &status->effects.items[at->next_effect];
        link *applied = effect->chance_percent > 0 ? link_applied_by(self, effect) : NULL;
        if (applied && applied->state == UNSEEN) {
            applied->caller = at;
            at = applied;
            continue;
        }
        if (applied && applied->state == OPEN) {
            fs_error what;
            fs_error_set(&what,
                         "a loop: applying \"%.*s\" leads straight back here, until "
                         "`triggers.max_depth` stops it; give one of its statuses a `period_ms`",
                         FS_TEXT_ARGS(effect->apply_status));
            const fs_path *item =
                FS_AT_ITEM(FS_AT_ROW("statuses", status), "effects", at->next_effect);
            fs_doubt(self->doubts, FS_AT_FIELD(item, "apply_status"), &what);
        }
        at->deals_damage |= deals_own_damage(self, effect);
        at->next_effect++;
    }
}

/* Damage that is only a part of the hit behind it dies away by itself. */
static bool sets_itself_off(const search *self, const fs_trigger *trigger)
{
    if (trigger->direct_only || (trigger->when != FS_ON_HIT && trigger->when != FS_ON_HURT))
        return false;
    int32_t percent = 0;
    for (size_t i = 0; i < trigger->effects.count; i++) {
        const fs_effect *effect = &trigger->effects.items[i];
        bool stays_with_bearer = effect->to == FS_TO_SELF && effect->area.range_mm == 0;
        if (effect->chance_percent == 0 || (trigger->when == FS_ON_HIT && stays_with_bearer))
            continue;
        if (deals_own_damage(self, effect))
            return true;
        percent += effect->damage_percent;
    }
    return percent >= 100;
}

void fs_doubt_loops(const fs_doubts *doubts)
{
    size_t count = doubts->rules->statuses.count;
    search self = {doubts, doubts->rules->statuses.items, fs_alloc(count * sizeof(link))};
    for (size_t i = 0; i < count; i++)
        if (self.links[i].state == UNSEEN)
            follow_statuses(&self, &self.links[i]);
    for (size_t i = 0; i < count; i++) {
        const fs_status *status = &self.statuses[i];
        for (size_t t = 0; t < status->triggers.count; t++) {
            const fs_trigger *trigger = &status->triggers.items[t];
            if (!sets_itself_off(&self, trigger))
                continue;
            fs_error what;
            fs_error_set(&what,
                         "a trigger loop: its damage can set it off again%s, until "
                         "`triggers.max_depth` stops it; add `direct_only: true`",
                         trigger->when == FS_ON_HURT ? " on any bearer" : "");
            fs_doubt(doubts, FS_AT_ITEM(FS_AT_ROW("statuses", status), "triggers", t), &what);
        }
    }
    free(self.links);
}
