/* The server's core under simulated time, with its peers and its journal in memory.
 *
 *     host_start();
 *     host_peer *ann = peer_join("r1", "ann");
 *     peer_say(ann, "{'op':'switch','form':'wolf'}");
 *     host_run(30);
 *     ck_assert_uint_eq(count_like(ann->events, "{'type':'phase'}"), 3);
 *     host_finish();
 *
 * Each test has its own process, so the host is kept in globals.
 */
#ifndef FS_SUPPORT_HOST_H
#define FS_SUPPORT_HOST_H

#include "core/core.h"
#include "support/host_journal.h"
#include "support/host_peer.h"

/* These two come before host_start. With no pack added, there is the arena. */
fs_core_def *host_def(void);
/* The arena under another name, changed by settings as for --set. They end with NULL. */
void host_add_pack(const char *name, const char *const *settings);

void host_start(void);
/* Stops the core, disconnects every peer, and destroys it. */
void host_stop(void);
/* The same, and then every match must verify. */
void host_finish(void);
/* As kill -9 does: its peers are told nothing. */
void host_crash(void);
/* Starts a new core on the journal as it is. */
void host_restart(void);

fs_core *host_core(void);
fs_core_stats host_stats(void);

/* Time counts from host_start. Calls the core once, and returns its next deadline. */
uint64_t host_advance_to(uint64_t ns);
/* Runs each tick at its deadline. Peers that the core has closed are disconnected. */
void host_run(int ticks);

/* The tick that the room runs next. */
int32_t host_next_tick(const char *room);
/* The room's live match, for commands that no player may give. */
fs_match *host_live_match(const char *room);
/* Queues a director's command, written as a pattern of objects.h, for that entity. */
void host_direct(const char *room, int32_t entity, const char *pattern);
/* Queues spawns whose text is as long as it may be. Returns the first of their ids. */
int32_t host_spawn_crowd(const char *room, int count);

#endif
