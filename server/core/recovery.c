#include "core/recovery.h"

#include <inttypes.h>

#include "core/schedule.h"

/* Rules can be large, so rooms share them as they did before. */
static const fs_revision *find_revision(void *context, fs_text hash)
{
    const fs_core *core = context;
    for (size_t i = 0; i < core->packs.count; i++) {
        const fs_pack *pack = core->packs.entries[i].value;
        if (fs_text_is(hash, pack->revision->hash))
            return pack->revision;
    }
    for (size_t i = 0; i < core->rooms.count; i++) {
        const fs_room *room = core->rooms.entries[i].value;
        const fs_revision *revision = fs_revision_of(fs_match_world(room->match)->def.rules);
        if (fs_text_is(hash, revision->hash))
            return revision;
    }
    return NULL;
}

static bool can_go_on(const fs_core *core, const fs_world *world, const fs_pack *pack,
                      fs_error *why)
{
    if (world->counters.has_ended || world->counters.tick == FS_TICK_MAX)
        return fs_fail(why, "it had run its last tick");
    if (world->def.tick_hz != core->def.tick_hz)
        return fs_fail(why, "it ran at %" PRId32 " Hz", world->def.tick_hz);
    if (!pack)
        return fs_fail(why, "its pack is gone");
    return fs_crew_count_room(core->def.crew, core->def.limits.rooms) ||
           fs_fail(why, "the server has its limit of rooms");
}

/* Only a join gives an entity a nonce. */
static void seat_players(fs_room *room)
{
    FS_EACH (const fs_entity, entity, &fs_match_world(room->match)->pools[FS_ENTITIES]) {
        if (entity->nonce == 0)
            continue;
        fs_seat *seat = fs_room_add_seat(room, FS_ROLE_PLAYER, fs_text_of(entity->name.text));
        seat->player = entity->player;
        seat->entity = entity->id;
        seat->nonce = entity->nonce;
        seat->received_seq = seat->applied_seq = entity->last_seq;
        seat->may_resume = true;
    }
}

static void reopen(fs_core *core, const fs_replay_report *start, const fs_pack *pack,
                   fs_match *match)
{
    fs_placement *placement = fs_crew_place(core->def.crew, fs_text_of(start->room.text));
    /* The older one must have ended, and lost its end record. */
    fs_room *namesake = fs_name_map_find(&core->rooms, fs_text_of(start->room.text));
    if (namesake)
        fs_room_close(namesake, FS_FAULT_MATCH_ENDED, "");
    fs_room *room = fs_room_open_with(core, fs_text_of(start->room.text), pack, match);
    fs_schedule_add(room, placement);
    fs_crew_release(core->def.crew, placement);
    room->is_live = start->is_live;
    room->size = start->room_size;
    room->stream.tick = fs_room_next_tick(room) - 1;
    room->stream.history.whole_from_tick = fs_room_next_tick(room);
    room->waits_until_tick = fs_room_end_of_hold(room);
    seat_players(room);
    fs_schedule_recount(room);
    fs_match_note(match, &(fs_evidence){.kind = FS_EVIDENCE_RECOVERED});
}

fs_recovery fs_recovery_take_up(fs_core *core, fs_match_source source, fs_error *why)
{
    fs_replay *replay = fs_replay_open(
        &(fs_replay_def){.source = source, .find_revision = find_revision, .context = core});
    fs_replay_seek(replay, INT32_MAX);
    const fs_replay_report *report = fs_replay_report_of(replay);
    fs_match *match = fs_match_take_up(replay, core->def.host.store, core->def.host.context);
    const fs_pack *pack = fs_name_map_find(&core->packs, fs_text_of(report->pack.text));
    fs_recovery outcome = FS_RECOVERY_REOPENED;
    if (!match) {
        fs_error_set(why, "it is %s at tick %" PRId32 ": %s", fs_verdict_names[report->verdict],
                     report->ticks, report->reason.message);
        outcome = FS_RECOVERY_UNSOUND;
    } else if (!can_go_on(core, fs_match_world(match), pack, why)) {
        fs_match_finish(match);
        outcome = FS_RECOVERY_CLOSED;
    } else {
        reopen(core, report, pack, match);
    }
    fs_replay_close(replay);
    return outcome;
}

void fs_recovery_finish(fs_core *core, fs_core_time now)
{
    core->now = now;
    core->clock.start_ns = now.monotonic_ns;
}
