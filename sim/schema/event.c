#include "schema/event.h"

#include <assert.h>

#define FIELD FS_DESCRIBE
#define EVENT(constant, member, properties, ...)                                                   \
    static FS_DEFINE_LAYOUT(member##_layout, fs_##member##_event,                                  \
                            (.name = #member, FS_UNWRAP properties), __VA_ARGS__);
#include "schema/events.def"

const fs_layout *fs_event_layout(fs_event_type type)
{
    static const fs_layout *(*const layouts[])(void) = {
#define EVENT(constant, member, ...) member##_layout,
#include "schema/events.def"
    };
    assert(type < FS_EVENT_COUNT);
    return layouts[type]();
}

fs_event_type fs_event_type_named(fs_text name)
{
    fs_event_type type = 0;
    while (type < FS_EVENT_COUNT && !fs_text_is(name, fs_event_layout(type)->name))
        type++;
    return type;
}
