#include "core/gathering.h"

#include "base/numbers.h"
#include "core/secrets.h"

/* Each joiner needs a snapshot of its own, so a crowd is let in over several ticks: so many in
 * each, or fewer if their snapshots would hold more entities than this, but always one. */
enum { ADMISSIONS_PER_TICK = 16, SNAPSHOT_ENTITIES_PER_TICK = 2048 };

/* A zone's snapshots hold only what is near, so it goes by the size of its last. The least lets a
 * full room in before its clients give up, which a crowd can afford, as its rows are shared. */
enum { NEAR_SNAPSHOT_BYTES_PER_TICK = 256 * 1024, ZONE_ADMISSIONS_MIN = 4 };

/* Past this, the seats that are left wait for the next tick, so that this one can be recorded. */
enum { COMMANDS_PER_TICK = FS_TICK_ITEMS_MAX / 4 };

static void admit(fs_room *room, fs_seat *seat)
{
    seat->state = FS_SEAT_ADMITTED;
    if (seat->role != FS_ROLE_PLAYER || seat->entity != 0)
        return;
    fs_error error;
    /* The rules may have been reloaded since its join. */
    if (!fs_loadout_check(seat->loadout, fs_room_next_rules(room), &error)) {
        fs_error_prepend(&error, "ticket: ");
        fs_room_dismiss(seat, FS_FAULT_BAD_TICKET, error.message);
        return;
    }
    seat->entity = fs_match_claim_entity_id(room->match);
    seat->nonce = fs_secrets_draw_nonce(&room->core->def, room->core->nonces++);
    fs_command spawn = fs_loadout_spawn_of(seat->loadout, seat->entity);
    spawn.as.spawn.name = fs_text_of(seat->name.text);
    spawn.as.spawn.player = fs_text_of(seat->player.text);
    spawn.as.spawn.nonce = seat->nonce;
    fs_match_queue(room->match, &spawn);
    fs_loadout_queue_grants(seat->loadout, seat->entity, room->match);
    fs_loadout_destroy(seat->loadout);
    seat->loadout = NULL;
}

static void start_hold(fs_room *room, fs_seat *seat)
{
    seat->state = FS_SEAT_HELD;
    seat->hold_ends_tick = fs_room_end_of_hold(room);
    if (seat->may_resume)
        fs_room_halt(seat);
}

static size_t admissions_max(const fs_room *room)
{
    size_t entities = fs_match_world(room->match)->pools[FS_ENTITIES].count;
    size_t fitting = room->zone ? NEAR_SNAPSHOT_BYTES_PER_TICK / (room->last_snapshot_bytes + 1)
                                : SNAPSHOT_ENTITIES_PER_TICK / (entities + 1);
    return (size_t)fs_clamp((int64_t)fitting, room->zone ? ZONE_ADMISSIONS_MIN : 1,
                            ADMISSIONS_PER_TICK);
}

void fs_gather_commands(fs_room *room)
{
    /* Joins come first, because their spawns have claimed the ids that a director's would take. */
    size_t admissions_left = admissions_max(room);
    for (size_t i = 0; i < room->seat_count && admissions_left > 0; i++) {
        if (room->seats[i]->state == FS_SEAT_JOINING && room->seats[i]->connection) {
            admit(room, room->seats[i]);
            admissions_left--;
        }
    }
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (!seat->connection && seat->state != FS_SEAT_HELD)
            start_hold(room, seat);
        if (seat->waiting.size > 0 && fs_match_queued_count(room->match) < COMMANDS_PER_TICK)
            fs_seat_release(seat, room->match);
        if (seat->connection ||
            (seat->may_resume && fs_room_next_tick(room) < seat->hold_ends_tick))
            continue;
        seat->state = FS_SEAT_VACATED;
        fs_command despawn = fs_command_of(FS_COMMAND_DESPAWN, seat->entity);
        if (seat->entity != 0)
            fs_match_queue(room->match, &despawn);
    }
}
