/* Allocations whose rooms have not opened yet. An allocation does not say which room it is for, so
 * they are matched by number alone. */
#ifndef FS_AGONES_BOOKINGS_H
#define FS_AGONES_BOOKINGS_H

#include <stddef.h>
#include <stdint.h>

typedef struct fs_booking {
    uint64_t until_ms;
    int64_t rooms;
} fs_booking;

/* Zero-initialise it. */
typedef struct fs_bookings {
    fs_booking *items; /* The oldest first. */
    size_t count;
    size_t capacity;
    /* Rooms that have just opened unbooked. Word of their allocation may be on its way. */
    fs_booking early;
} fs_bookings;

void fs_bookings_add(fs_bookings *bookings, fs_booking booking);
/* This many rooms have opened. */
void fs_bookings_use(fs_bookings *bookings, int64_t rooms, uint64_t now_ms);
/* The stream is up to date, so rooms that opened a while ago never had an allocation. */
void fs_bookings_caught_up(fs_bookings *bookings, uint64_t now_ms);
/* Forgets those whose time is up, and counts the rooms of the rest. */
int64_t fs_bookings_waiting(fs_bookings *bookings, uint64_t now_ms);
void fs_bookings_free(fs_bookings *bookings);

#endif
