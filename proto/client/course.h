/* Where an entity has been lately: straight legs, each from an event that set it moving. */
#ifndef FS_CLIENT_COURSE_H
#define FS_CLIENT_COURSE_H

#include "client/event_view.h"
#include "space/walls.h"

typedef struct fs_leg {
    int32_t tick;
    bool is_jump; /* It did not walk here from the leg before. */
    int32_t x, z, vx, vz, x_remainder, z_remainder;
} fs_leg;

/* Zero-initialise it, and add a leg before asking for a place. */
typedef struct fs_course {
    fs_leg *legs;
    size_t count;
    size_t capacity;
} fs_course;

typedef struct fs_place {
    double x;
    double z;
} fs_place;

void fs_course_free(fs_course *course);
/* Takes anything with the fields of a `moved`, and forgets what is `history_ticks` before it. */
void fs_course_add(fs_course *course, const fs_client_event *event, bool is_jump,
                   int32_t history_ticks);

/* Exactly where it stands at the end of the tick. Before its first leg, that is where it starts. */
fs_point fs_course_at(const fs_course *course, int32_t tick, int32_t tick_hz);
/* The same for a time between the ends of two ticks. */
fs_place fs_course_between(const fs_course *course, double ticks, int32_t tick_hz);

#endif
