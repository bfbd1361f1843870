#include "agones/bookings.h"

#include <stdlib.h>

#include "base/memory.h"

enum { EARLY_MS = 1000 };

static void cancel_out(int64_t *a, int64_t *b)
{
    int64_t common = *a < *b ? *a : *b;
    *a -= common;
    *b -= common;
}

void fs_bookings_add(fs_bookings *bookings, fs_booking booking)
{
    cancel_out(&booking.rooms, &bookings->early.rooms);
    bookings->items =
        fs_grow(bookings->items, &bookings->capacity, bookings->count + 1, sizeof booking);
    bookings->items[bookings->count++] = booking;
}

void fs_bookings_use(fs_bookings *bookings, int64_t rooms, uint64_t now_ms)
{
    /* The newest first. Otherwise each new room would renew a booking that nobody came for. */
    for (size_t i = bookings->count; i-- > 0;)
        cancel_out(&rooms, &bookings->items[i].rooms);
    if (rooms > 0)
        bookings->early = (fs_booking){now_ms + EARLY_MS, bookings->early.rooms + rooms};
}

void fs_bookings_caught_up(fs_bookings *bookings, uint64_t now_ms)
{
    if (now_ms >= bookings->early.until_ms)
        bookings->early.rooms = 0;
}

int64_t fs_bookings_waiting(fs_bookings *bookings, uint64_t now_ms)
{
    int64_t rooms = 0;
    size_t kept = 0;
    for (size_t i = 0; i < bookings->count; i++) {
        fs_booking booking = bookings->items[i];
        if (booking.rooms > 0 && now_ms < booking.until_ms) {
            bookings->items[kept++] = booking;
            rooms += booking.rooms;
        }
    }
    bookings->count = kept;
    return rooms;
}

void fs_bookings_free(fs_bookings *bookings)
{
    free(bookings->items);
    *bookings = (fs_bookings){0};
}
