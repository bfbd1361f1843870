/* What the runs have reached. A check proves nothing about a case that never came up. */
#ifndef FS_SIMULATION_CENSUS_H
#define FS_SIMULATION_CENSUS_H

#include <stdbool.h>
#include <stdint.h>

#define SIGHTS(SIGHT)                                                                              \
    SIGHT(TICK, "ticks")                                                                           \
    SIGHT(EVENT, "events checked")                                                                 \
    SIGHT(PRIVATE_EVENT, "private events checked")                                                 \
    SIGHT(OMITTED_EVENT, "events omitted")                                                         \
    SIGHT(ROW, "rows of snapshots checked")                                                        \
    SIGHT(ZONE_EVENT, "events checked in zones")                                                   \
    SIGHT(ZONE_ROW, "rows checked in zones")                                                       \
    SIGHT(FAR_EVENT, "events too far to hear")                                                     \
    SIGHT(ENTER, "entries into a view")                                                            \
    SIGHT(LEAVE, "exits from a view")                                                              \
    SIGHT(WATCHED_TICK, "ticks seen from where a spectator chose")                                 \
    SIGHT(OWN_STATE, "states for the predictor checked")                                           \
    SIGHT(COMMAND, "commands checked")                                                             \
    SIGHT(PLAYER, "players welcomed")                                                              \
    SIGHT(SPECTATOR, "spectators welcomed")                                                        \
    SIGHT(DIRECTOR, "directors welcomed")                                                          \
    SIGHT(WEBSOCKET, "welcomes over WebSocket")                                                    \
    SIGHT(CATCH_UP, "resumes with the missed ticks")                                               \
    SIGHT(RESUME_SNAPSHOT, "resumes with a snapshot")                                              \
    SIGHT(RESUME_AFTER_CRASH, "resumes after a crash")                                             \
    SIGHT(RESENT, "commands sent again")                                                           \
    SIGHT(EARLY, "early commands")                                                                 \
    SIGHT(LATE, "late commands")                                                                   \
    SIGHT(RESULT, "results heard")                                                                 \
    SIGHT(SPLIT, "writes split in time")                                                           \
    SIGHT(MERGE, "writes merged")                                                                  \
    SIGHT(CONGESTION, "congested writes")                                                          \
    SIGHT(MOVE, "connections moved to another core")                                               \
    SIGHT(CUT, "links cut")                                                                        \
    SIGHT(HALF_DEAD, "links half dead")                                                            \
    SIGHT(LINK_STALL, "links stalled")                                                             \
    SIGHT(FLOOD, "floods")                                                                         \
    SIGHT(LIMITED, "commands refused for their rate")                                              \
    SIGHT(RUBBISH, "writes of rubbish")                                                            \
    SIGHT(RELOAD, "reloads of a live room")                                                        \
    SIGHT(SERVER_STALL, "stalls of the server")                                                    \
    SIGHT(CLOCK_JUMP, "jumps of a clock")                                                          \
    SIGHT(OVERLOAD, "spells of slow ticks")                                                        \
    SIGHT(DISK_STALL, "stalls of the disk")                                                        \
    SIGHT(DROPPED_RECORD, "records dropped")                                                       \
    SIGHT(CRASH, "crashes")                                                                        \
    SIGHT(LOST_RECORD, "records lost in a crash")                                                  \
    SIGHT(REOPENED, "matches reopened")                                                            \
    SIGHT(CLOSED_BY_RECOVERY, "matches closed by recovery")                                        \
    SIGHT(UNSOUND, "matches past recovery")                                                        \
    SIGHT(KICK, "kicks")                                                                           \
    SIGHT(ENDED_ROOM, "rooms ended by the operator")                                               \
    SIGHT(DRAIN, "drains")                                                                         \
    SIGHT(STOP, "orderly stops")                                                                   \
    SIGHT(EMPTIED, "servers that emptied")                                                         \
    SIGHT(VERIFIED, "matches that verify")                                                         \
    SIGHT(INCOMPLETE, "matches incomplete")                                                        \
    SIGHT(REPEATED, "runs repeated")

typedef enum sight {
#define SIGHT(constant, words) SAW_##constant,
    SIGHTS(SIGHT)
#undef SIGHT
        SIGHT_COUNT
} sight;

void census_note(sight what);
/* Each code of messages.def has a line, so a new one must be reached too. */
void census_note_error(const char *code);
/* While it is paused, nothing counts. */
void census_pause(bool is_paused);
/* No line is 0. */
bool census_is_full(void);
void census_print(void);

#endif
