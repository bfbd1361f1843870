/* Decides what to tell Agones, with no I/O. It compares what the GameServer says with what is so
 * and asks for the difference, so a call that is lost or crosses an allocation is made good. */
#ifndef FS_AGONES_LIFE_CYCLE_H
#define FS_AGONES_LIFE_CYCLE_H

#include "agones/bookings.h"
#include "agones/call.h"
#include "agones/game_server.h"

/* The sidecar answers before it writes to Kubernetes. A change has this long to show. */
enum { FS_LIFE_CYCLE_ECHO_MS = 3000 };

typedef struct fs_occupancy {
    int64_t rooms;
    uint64_t rooms_opened; /* Since the start. */
    bool takes_rooms;
} fs_occupancy;

/* Set the first field, and zero the rest. */
typedef struct fs_life_cycle {
    uint64_t allocation_ms; /* How long an allocation waits for its room's first join. */
    bool is_watching;       /* Clear it when the stream ends: `seen` is then out of date. */
    fs_game_server seen;
    fs_bookings bookings;
    uint64_t rooms_opened;
    uint64_t expects_players_until_ms;
    bool has_been_ready;
    /* When a change that was asked for should have shown, or 0 if it has. */
    uint64_t state_due_ms;
    uint64_t count_due_ms;
} fs_life_cycle;

void fs_life_cycle_see(fs_life_cycle *life, const fs_game_server *game_server, uint64_t now_ms);
/* The next request, if any. Ask again once it has ended; one that failed comes back in time. */
fs_sidecar_request fs_life_cycle_next(fs_life_cycle *life, const fs_occupancy *occupancy,
                                      uint64_t now_ms);
void fs_life_cycle_accepted(fs_life_cycle *life);
bool fs_life_cycle_awaits_echo(const fs_life_cycle *life, uint64_t now_ms);
bool fs_life_cycle_should_drain(const fs_life_cycle *life, const fs_occupancy *occupancy,
                                uint64_t now_ms);
void fs_life_cycle_free(fs_life_cycle *life);

#endif
