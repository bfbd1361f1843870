/* Fills the structs of <formshift/events.h>, by the names of the fields that the server sent. */
#include <formshift/events.h>

#include "client/event_view.h"

#define READ_INT(name) fs_view_int(event, name)
#define READ_BOOL(name) (fs_client_event_number(event, name) != 0)
#define READ_ENUM(name) fs_client_event_text(event, name)
#define READ_NAME READ_ENUM
#define READ_TEXT READ_ENUM

#define FIELD(kind, member, ...) .member = READ_##kind(#member),
#define EVENT(constant, member, properties, ...)                                                   \
    static void fill_##member(const fs_client_event *event)                                        \
    {                                                                                              \
        const fs_client_##member##_event typed = {event->tick, event->entity, __VA_ARGS__};        \
        _Static_assert(sizeof typed <= FS_TYPED_EVENT_BYTES_MAX, "it must fit");                   \
        memcpy(event->typed, &typed, sizeof typed);                                                \
    }
#include "schema/events.def"

static const struct {
    const char *type;
    void (*fill)(const fs_client_event *event);
} fillers[] = {
#define EVENT(constant, member, ...) {#member, fill_##member},
#include "schema/events.def"
};

const void *fs_client_event_as(const fs_client_event *event, const char *type)
{
    /* Only events have room for a struct: a row may share its name with one. */
    if (!event->typed || strcmp(event->type, type) != 0)
        return NULL;
    for (size_t i = 0; i < FS_COUNT(fillers); i++) {
        if (strcmp(fillers[i].type, type) == 0) {
            fillers[i].fill(event);
            return event->typed;
        }
    }
    return NULL;
}
