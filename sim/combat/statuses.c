#include "combat/statuses.h"

#include "combat/attacks.h"
#include "combat/bodies.h"
#include "combat/casting.h"
#include "combat/damage.h"
#include "combat/stats.h"
#include "combat/triggers.h"
#include "space/movement.h"

static int32_t limited(int32_t bonus)
{
    return fs_clamp(bonus, -FS_PERCENT_MAX, FS_PERCENT_MAX);
}

/* The entity keeps the totals, so that movement and damage need not look for its statuses. */
static void refresh(fs_world *world, fs_entity *entity)
{
    fs_stat_bonuses total = {0};
    entity->tags = 0;
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], entity->id) {
        const fs_status *status = active->status;
        total.speed_percent += status->stats.speed_percent * active->stacks;
        total.attack_speed_percent += status->stats.attack_speed_percent * active->stacks;
        total.damage_percent += status->stats.damage_percent * active->stacks;
        total.damage_taken_percent += status->stats.damage_taken_percent * active->stacks;
        total.critical_percent += status->stats.critical_percent * active->stacks;
        for (size_t i = 0; i < status->tags.count; i++)
            entity->tags |= 1 << status->tags.items[i].tag;
    }
    entity->speed_bonus = limited(total.speed_percent);
    entity->attack_speed_bonus = limited(total.attack_speed_percent);
    entity->damage_bonus = limited(total.damage_percent);
    entity->damage_taken_bonus = limited(total.damage_taken_percent);
    entity->critical_bonus = limited(total.critical_percent);
    fs_bodies_refresh(world, entity);
}

static void stop_what_tags_forbid(fs_world *world, fs_entity *entity, const fs_cause *cause)
{
    bool is_stunned = fs_has_tag(entity, FS_TAG_STUN);
    if (is_stunned)
        fs_forms_interrupt(world, entity, cause);
    if (is_stunned || fs_has_tag(entity, FS_TAG_SILENCE))
        fs_casting_cancel(world, entity, cause);
    if (is_stunned || fs_has_tag(entity, FS_TAG_DISARM))
        fs_attacks_cancel_strikes(world, entity, cause);
}

static fs_active_status *find(const fs_world *world, const fs_entity *entity,
                              const fs_status *status)
{
    FS_EACH_OWNED (fs_active_status, active, &world->pools[FS_STATUSES], entity->id)
        if (fs_is_same_row(active->status, status))
            return active;
    return NULL;
}

static fs_blow blow_of(const fs_entity *bearer, const fs_active_status *active)
{
    const fs_status *status = active->status;
    fs_blow blow = fs_blow_of_effects(bearer, bearer->id, &status->row, status->effects.items,
                                      status->effects.count);
    blow.by = active->by;
    blow.team = active->team;
    blow.level = active->level;
    blow.stacks = active->stacks;
    blow.modifiers = FS_HIT_PERIODIC;
    blow.spares_windup = !status->interrupts;
    return blow;
}

bool fs_statuses_apply(fs_world *world, fs_entity *entity, const fs_status *status,
                       const fs_blow *source, bool is_queued)
{
    assert(status);
    fs_active_status *active = find(world, entity, status);
    if (!active) {
        if (fs_pool_count_of(&world->pools[FS_STATUSES], entity->id) < FS_STATUSES_PER_ENTITY_MAX)
            active = fs_storage_add(world, FS_STATUSES, entity->id);
        if (!active)
            return false;
    }
    /* Renewed after a reload, it begins again under the rules of whatever renews it. */
    if (!active->status || active->status->period_ms != status->period_ms)
        active->period_ticks = fs_world_ticks_of(world, status->period_ms);
    active->status = status;
    active->by = source->by;
    active->team = source->team;
    active->level = source->level;
    active->stacks = fs_clamp(active->stacks + 1, 1, status->max_stacks);
    active->ticks = fs_world_ticks_of(world, status->duration_ms);
    active->shield = fs_clamp((int64_t)status->shield * active->stacks, 0, FS_AMOUNT_MAX);
    FS_EMIT(world, STATUS_APPLIED, status_applied, entity->id, .status = status->row.name,
            .by = active->by, .stacks = active->stacks,
            .ends_tick = active->ticks ? world->counters.tick + active->ticks : 0,
            .shield = active->shield);

    /* With no period its effects run once. They may apply it again, so they count as a trigger. */
    if (status->period_ms == 0 && status->effects.count > 0) {
        fs_blow blow = blow_of(entity, active);
        if (!is_queued)
            fs_damage_queue(world, blow);
        else if (fs_triggers_extend_chain(world, source, &blow))
            fs_damage_queue_in_chain(world, blow);
    }
    refresh(world, entity);
    stop_what_tags_forbid(world, entity, &(fs_cause){FS_CAUSE_STATUS, source, status});
    return true;
}

typedef bool end_test(const fs_active_status *active, const void *context);

static void end_each(fs_world *world, fs_entity *entity, fs_status_end reason, end_test *has_ended,
                     const void *context)
{
    fs_pool *pool = &world->pools[FS_STATUSES];
    size_t count_before = pool->count;
    for (size_t i = fs_pool_first_of(pool, entity->id); i < pool->count;) {
        fs_active_status *active = fs_pool_row(pool, i);
        if (active->owner != entity->id)
            break;
        if (!has_ended(active, context)) {
            i++;
            continue;
        }
        FS_EMIT(world, STATUS_ENDED, status_ended, entity->id, .status = active->status->row.name,
                .reason = reason);
        fs_pool_remove(pool, active);
    }
    if (pool->count != count_before)
        refresh(world, entity);
}

static bool is_named(const fs_active_status *active, const void *name_or_any)
{
    return !name_or_any ||
           fs_text_compare(active->status->row.name, *(const fs_text *)name_or_any) == 0;
}

static bool has_expired(const fs_active_status *active, const void *context)
{
    (void)context;
    return active->status->duration_ms > 0 && active->ticks == 0;
}

static bool is_broken(const fs_active_status *active, const void *context)
{
    (void)context;
    return active->status->shield > 0 && active->shield == 0;
}

fs_answer fs_statuses_remove(fs_world *world, fs_entity *entity, fs_text name)
{
    size_t count_before = world->pools[FS_STATUSES].count;
    end_each(world, entity, FS_STATUS_REMOVED, is_named, &name);
    bool is_known =
        world->pools[FS_STATUSES].count < count_before || FS_FIND(world->def.rules->statuses, name);
    return is_known ? FS_ACCEPTED : FS_REFUSED_UNKNOWN_NAME;
}

void fs_statuses_clear(fs_world *world, fs_entity *entity)
{
    end_each(world, entity, FS_STATUS_DIED, is_named, NULL);
}

void fs_statuses_drop_broken(fs_world *world, fs_entity *entity)
{
    end_each(world, entity, FS_STATUS_BROKEN, is_broken, NULL);
}

void fs_statuses_update(fs_world *world, fs_entity *entity)
{
    FS_EACH_OWNED (fs_active_status, active, &world->pools[FS_STATUSES], entity->id) {
        if (active->period_ticks > 0 && --active->period_ticks == 0) {
            active->period_ticks = fs_world_ticks_of(world, active->status->period_ms);
            fs_damage_queue(world, blow_of(entity, active));
        }
        if (active->ticks > 0)
            active->ticks--;
    }
    end_each(world, entity, FS_STATUS_EXPIRED, has_expired, NULL);
}

int32_t fs_statuses_absorb(fs_world *world, const fs_entity *entity, int32_t damage)
{
    int32_t left = damage;
    FS_EACH_OWNED (fs_active_status, active, &world->pools[FS_STATUSES], entity->id) {
        int32_t taken = active->shield < left ? active->shield : left;
        active->shield -= taken;
        left -= taken;
    }
    return damage - left;
}
