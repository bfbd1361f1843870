/* Reads a world, its events and its entities, by the names of their fields. */
#include "embedded.h"

static bool is_number(const fs_field *field)
{
    return field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL;
}

static int64_t number_in(const fs_layout *layout, const void *value, const char *name)
{
    const fs_field *field = fs_layout_find(layout, fs_text_of(name));
    return value && field && is_number(field) ? fs_field_number(field, value) : 0;
}

static const char *text_in(const fs_layout *layout, const void *value, const char *name)
{
    const fs_field *field = fs_layout_find(layout, fs_text_of(name));
    if (!value || !field || is_number(field) || field->type == FS_FIELD_BITS)
        return "";
    const char *text = fs_field_text(field, value).bytes;
    return text ? text : "";
}

int32_t fs_sim_ticks(const fs_sim *sim)
{
    return sim->world->counters.tick;
}

uint64_t fs_sim_checksum(const fs_sim *sim)
{
    return sim->world->counters.checksum;
}

const fs_sim_event *fs_sim_event_at(const fs_sim *sim, size_t index)
{
    return index < sim->event_count ? &sim->events[index] : NULL;
}

const char *fs_sim_event_type(const fs_sim_event *event)
{
    return fs_event_layout(event->event.type)->name;
}

int32_t fs_sim_event_tick(const fs_sim_event *event)
{
    return event->tick;
}

int32_t fs_sim_event_entity(const fs_sim_event *event)
{
    return event->event.entity;
}

int64_t fs_sim_event_number(const fs_sim_event *event, const char *field)
{
    return number_in(fs_event_layout(event->event.type), &event->event.as, field);
}

const char *fs_sim_event_text(const fs_sim_event *event, const char *field)
{
    return text_in(fs_event_layout(event->event.type), &event->event.as, field);
}

int32_t fs_sim_entity_at(const fs_sim *sim, size_t index)
{
    const fs_pool *entities = &sim->world->pools[FS_ENTITIES];
    return index < entities->count ? ((const fs_entity *)fs_pool_row(entities, index))->id : 0;
}

int64_t fs_sim_entity_number(const fs_sim *sim, int32_t entity, const char *field)
{
    return number_in(fs_pool_layout(FS_ENTITIES), fs_world_entity(sim->world, entity), field);
}

const char *fs_sim_entity_text(const fs_sim *sim, int32_t entity, const char *field)
{
    return text_in(fs_pool_layout(FS_ENTITIES), fs_world_entity(sim->world, entity), field);
}
