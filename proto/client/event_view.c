#include "client/event_view.h"

#include <assert.h>

const fs_view_field *fs_view_find(const fs_client_event *view, const char *name)
{
    for (size_t i = 0; i < view->field_count; i++)
        if (strcmp(view->fields[i].name, name) == 0)
            return &view->fields[i];
    return NULL;
}

int32_t fs_view_int(const fs_client_event *view, const char *name)
{
    return (int32_t)fs_client_event_number(view, name);
}

int32_t fs_view_end_tick(const fs_client_event *view, const char *name)
{
    int64_t ticks = fs_view_int(view, name);
    return ticks ? (int32_t)(view->tick + ticks) : 0;
}

void fs_view_fill(fs_client_event *view, const fs_layout *layout, const void *value, int32_t tick,
                  int32_t entity)
{
    assert(layout->field_count <= FS_VIEW_FIELDS_MAX);
    view->type = layout->name;
    view->tick = tick;
    view->entity = entity;
    view->typed = NULL;
    view->field_count = layout->field_count;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_view_field *shown = &view->fields[i];
        *shown = (fs_view_field){.name = field->name, .kind = FS_VIEW_TEXT};
        if (field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL) {
            shown->kind = field->type == FS_FIELD_INT ? FS_VIEW_NUMBER : FS_VIEW_BOOL;
            shown->number = fs_field_number(field, value);
        } else {
            shown->text = fs_field_text(field, value);
        }
    }
}

const char *fs_client_event_type(const fs_client_event *event)
{
    return event->type;
}

int32_t fs_client_event_tick(const fs_client_event *event)
{
    return event->tick;
}

int32_t fs_client_event_entity(const fs_client_event *event)
{
    return event->entity;
}

int64_t fs_client_event_number(const fs_client_event *event, const char *field)
{
    const fs_view_field *found = fs_view_find(event, field);
    return found ? found->number : 0;
}

const char *fs_client_event_text(const fs_client_event *event, const char *field)
{
    const fs_view_field *found = fs_view_find(event, field);
    return found && found->kind == FS_VIEW_TEXT ? found->text.bytes : "";
}

bool fs_view_is_rate_limited(const fs_client_event *event)
{
    return fs_view_is(event, "rejected") &&
           strcmp(fs_client_event_text(event, "reason"), "rate_limited") == 0;
}

bool fs_view_is_departure(const fs_client_event *event)
{
    return fs_view_is(event, "despawned") || fs_view_is(event, "leave");
}
