/* The events of events.def: all that a step tells the outside. */
#ifndef FS_SCHEMA_EVENT_H
#define FS_SCHEMA_EVENT_H

#include "schema/choices.h"
#include "schema/field.h"

typedef enum fs_event_type {
#define EVENT(constant, ...) FS_EVENT_##constant,
#include "schema/events.def"
    FS_EVENT_COUNT
} fs_event_type;

#define FIELD FS_DECLARE
#define EVENT(constant, member, properties, ...)                                                   \
    typedef struct fs_##member##_event {                                                           \
        __VA_ARGS__ char never_empty;                                                              \
    } fs_##member##_event;
#include "schema/events.def"

enum {
    FS_HIT_CRITICAL = 1,
    FS_HIT_IMMUNE = 2,
    FS_HIT_ABSORBED = 4,
    FS_HIT_PERIODIC = 8,
    FS_HIT_TRIGGERED = 16,
};

typedef struct fs_event {
    fs_event_type type;
    int32_t entity;
    /* For presentation: the form or skill that it names, which a reload may have removed. */
    const fs_row *row;
    union {
#define EVENT(constant, member, ...) fs_##member##_event member;
#include "schema/events.def"
    } as;
} fs_event;

/* One tick's events, in order. */
typedef struct fs_events {
    int32_t tick;
    const fs_event *items;
    size_t count;
} fs_events;

static inline bool fs_event_comes_from_steps(fs_event_type type)
{
    return type != FS_EVENT_ENTER && type != FS_EVENT_LEAVE;
}

const fs_layout *fs_event_layout(fs_event_type type);
/* FS_EVENT_COUNT if there is none. */
fs_event_type fs_event_type_named(fs_text name);

#endif
