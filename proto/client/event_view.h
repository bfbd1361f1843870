/* An event as named values, whether it came off the wire or straight from a world. */
#ifndef FS_CLIENT_EVENT_VIEW_H
#define FS_CLIENT_EVENT_VIEW_H

#include <formshift/client.h>

#include "schema/event.h"

enum { FS_VIEW_FIELDS_MAX = 128, FS_TYPED_EVENT_BYTES_MAX = 512 };

typedef enum fs_view_kind { FS_VIEW_NUMBER, FS_VIEW_BOOL, FS_VIEW_TEXT } fs_view_kind;

typedef struct fs_view_field {
    const char *name;
    fs_view_kind kind;
    int64_t number;
    fs_text text; /* Off the wire, it ends in a NUL. */
} fs_view_field;

struct fs_client_event {
    const char *type;
    int32_t tick;
    int32_t entity;
    void *typed; /* Room for its struct of <formshift/events.h>, or NULL. */
    size_t field_count;
    fs_view_field fields[FS_VIEW_FIELDS_MAX];
};

/* NULL if there is none. */
const fs_view_field *fs_view_find(const fs_client_event *view, const char *name);

/* Cut to 32 bits, so that no server can make the arithmetic overflow. 0 if there is none. */
int32_t fs_view_int(const fs_client_event *view, const char *name);
/* The tick at which a row's count of ticks runs out, or 0 if that count is 0. */
int32_t fs_view_end_tick(const fs_client_event *view, const char *name);

static inline bool fs_view_is(const fs_client_event *view, const char *type)
{
    return view->type[0] == type[0] && strcmp(view->type, type) == 0;
}

/* Views a world's event, or a row of its state. */
void fs_view_fill(fs_client_event *view, const fs_layout *layout, const void *value, int32_t tick,
                  int32_t entity);

/* Whether it tells of a command that was dropped before it reached the world. */
bool fs_view_is_rate_limited(const fs_client_event *event);
/* Its entity has left the world, or the view. */
bool fs_view_is_departure(const fs_client_event *event);

#endif
