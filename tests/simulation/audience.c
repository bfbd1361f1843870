#include "audience.h"

static bool may_see(const receipt *viewer, fs_audience audience, int32_t owner)
{
    bool is_own = viewer->role == FS_ROLE_DIRECTOR || (owner != 0 && owner == viewer->entity);
    return audience == FS_FOR_ALL || (audience == FS_FOR_OWNER && is_own);
}

static bool omits_pool(const receipt *viewer, fs_pool_kind kind)
{
    static const struct {
        fs_pool_kind pool;
        fs_event_type event;
    } pairs[] = {{FS_CLIPS, FS_EVENT_ACTION},
                 {FS_GFX, FS_EVENT_GFX},
                 {FS_LOOPING_SOUNDS, FS_EVENT_SFX},
                 {FS_HIDDEN_SUBMESHES, FS_EVENT_SUBMESH}};
    for (size_t i = 0; i < FS_COUNT(pairs); i++)
        if (pairs[i].pool == kind)
            return fs_event_set_has(viewer->omitted, pairs[i].event);
    return false;
}

bool audience_has_event(const receipt *viewer, const fs_event *event)
{
    bool is_directors = event->type == FS_EVENT_REJECTED && event->as.rejected.by_director;
    return may_see(viewer, fs_event_layout(event->type)->audience,
                   is_directors ? 0 : event->entity);
}

bool audience_has_row(const receipt *viewer, const fs_world *world, fs_pool_kind kind,
                      const void *row)
{
    const fs_pool *pool = &world->pools[kind];
    return may_see(viewer, pool->layout->audience, fs_pool_owner_of(pool, row)) &&
           !omits_pool(viewer, kind);
}

heard_item audience_item_of_event(const fs_event *event, int32_t tick)
{
    fs_client_event view;
    fs_view_fill(&view, fs_event_layout(event->type), &event->as, tick, event->entity);
    return heard_item_of(&view);
}

heard_item audience_item_of_row(const receipt *viewer, const fs_world *world, fs_pool_kind kind,
                                const void *row)
{
    const fs_layout *layout = world->pools[kind].layout;
    int32_t owner = fs_pool_owner_of(&world->pools[kind], row);
    fs_field fields[FS_VIEW_FIELDS_MAX];
    fs_layout visible = {.name = layout->name, .fields = fields};
    for (size_t i = 0; i < layout->field_count; i++)
        if (may_see(viewer, layout->fields[i].audience, owner))
            fields[visible.field_count++] = layout->fields[i];
    fs_client_event view;
    fs_view_fill(&view, &visible, row, world->counters.tick - 1, owner);
    return heard_item_of(&view);
}
