#include "audit.h"

#include "audience.h"
#include "census.h"
#include "disk.h"
#include "packs.h"
#include "receipt.h"
#include "run.h"
#include "world/snapshot.h"
#include "zone_audit.h"

static void expect_next(const receipt *viewer, heard_list *heard, const heard_item *due)
{
    REQUIRE(heard->checked_count < heard->count, "client %d never got `%s` of entity %d in tick %d",
            viewer->client_number, due->type, due->entity, due->tick);
    const heard_item *got = &heard->items[heard->checked_count++];
    REQUIRE(got->hash == due->hash,
            "client %d got `%s` of entity %d in tick %d, which differs from the replay's `%s` of "
            "entity %d in tick %d",
            viewer->client_number, got->type, got->entity, got->tick, due->type, due->entity,
            due->tick);
}

static void expect_no_more(const receipt *viewer, const heard_list *heard)
{
    if (heard->checked_count == heard->count)
        return;
    const heard_item *got = &heard->items[heard->checked_count];
    fail("client %d got `%s` of entity %d in tick %d, which the replay does not give it",
         viewer->client_number, got->type, got->entity, got->tick);
}

static void check_event(receipt *viewers, const fs_event *event, int32_t tick)
{
    const fs_layout *layout = fs_event_layout(event->type);
    const heard_item due = audience_item_of_event(event, tick);
    for (receipt *viewer = viewers; viewer; viewer = viewer->next) {
        if (tick <= viewer->after_tick || tick > viewer->last_tick || viewer->view_radius_mm > 0 ||
            !audience_has_event(viewer, event))
            continue;
        if (fs_event_set_has(viewer->omitted, event->type)) {
            census_note(SAW_OMITTED_EVENT);
            continue;
        }
        expect_next(viewer, &viewer->events, &due);
        census_note(layout->audience == FS_FOR_ALL ? SAW_EVENT : SAW_PRIVATE_EVENT);
    }
    if (event->type == FS_EVENT_RULES_CHANGED)
        census_note(SAW_RELOAD);
}

static void check_snapshot(receipt *viewer, const fs_world *world)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        for (size_t i = 0; i < world->pools[kind].count; i++) {
            const void *row = fs_pool_row(&world->pools[kind], i);
            if (!audience_has_row(viewer, world, kind, row))
                continue;
            const heard_item due = audience_item_of_row(viewer, world, kind, row);
            expect_next(viewer, &viewer->rows, &due);
            census_note(SAW_ROW);
        }
    }
}

static void check_own_state(const receipt *viewer, const fs_world *world)
{
    fs_error error;
    fs_world *told = fs_snapshot_load(&world->def, fs_buffer_bytes(&viewer->own_state), &error);
    REQUIRE(told, "client %d got an unsound state: %s", viewer->client_number, error.message);
    const fs_entity *own = fs_world_entity(told, viewer->entity);
    const fs_entity *real = fs_world_entity(world, viewer->entity);
    REQUIRE(own && real && told->counters.tick == world->counters.tick && own->x == real->x &&
                own->z == real->z && own->hp == real->hp && own->energy == real->energy,
            "the state that client %d got for tick %d differs from the replay's",
            viewer->client_number, viewer->own_state_tick);
    REQUIRE(told->pools[FS_ENTITIES].count == 1 && own->nonce == 0 &&
                told->counters.random != world->counters.random &&
                told->counters.presentation_random != world->counters.presentation_random,
            "the state that client %d got for tick %d gives away a secret", viewer->client_number,
            viewer->own_state_tick);
    fs_world_destroy(told);
    census_note(SAW_OWN_STATE);
}

/* Whatever became of its connections, each of a player's commands applies once, and in order. */
static void check_commands(receipt *viewer, const fs_replay_tick *tick)
{
    for (size_t i = 0; i < tick->command_count; i++) {
        const fs_command *command = &tick->commands[i];
        if (!command->by_player || command->entity != viewer->entity || command->seq == 0)
            continue;
        REQUIRE(command->seq == viewer->applied_seq + 1,
                "command %d of client %d came after command %d, in tick %d", command->seq,
                viewer->client_number, viewer->applied_seq, tick->events.tick);
        viewer->applied_seq = command->seq;
        census_note(SAW_COMMAND);
    }
    REQUIRE(tick->events.tick != viewer->last_tick || viewer->acked_seq <= viewer->applied_seq,
            "client %d was told that command %d had applied, but the last was %d",
            viewer->client_number, viewer->acked_seq, viewer->applied_seq);
}

static void check_tick(receipt *viewers, const fs_replay_tick *tick, const fs_world *world)
{
    int32_t number = tick->events.tick;
    for (size_t i = 0; i < tick->events.count; i++)
        check_event(viewers, &tick->events.items[i], number);
    for (receipt *viewer = viewers; viewer; viewer = viewer->next) {
        if (viewer->view_radius_mm > 0)
            zone_audit_tick(viewer, world, tick->events);
        else if (viewer->has_snapshot && viewer->after_tick == number)
            check_snapshot(viewer, world);
        if (viewer->own_state.size > 0 && viewer->own_state_tick == number)
            check_own_state(viewer, world);
        if (viewer->entity != 0 && !viewer->is_rude)
            check_commands(viewer, tick);
    }
}

/* A take lacks nothing, so it must verify, whatever the disk made of it. */
static void audit_take(take *played)
{
    fs_bytes file = fs_buffer_bytes(&played->file);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file),
                                                        .find_revision = packs_find_revision});
    for (fs_replay_tick tick; fs_replay_step(replay, &tick);)
        check_tick(played->receipts, &tick, fs_replay_world(replay));
    const fs_replay_report *report = fs_replay_report_of(replay);
    REQUIRE(report->verdict == FS_VERDICT_MATCH, "as it was played, %s is %s at tick %d: %s",
            played->match->id.text, fs_verdict_names[report->verdict], report->ticks,
            report->reason.message);
    for (const receipt *viewer = played->receipts; viewer; viewer = viewer->next) {
        REQUIRE(viewer->last_tick < report->ticks, "client %d got tick %d of a match of %d",
                viewer->client_number, viewer->last_tick, report->ticks);
        expect_no_more(viewer, &viewer->rows);
        expect_no_more(viewer, &viewer->events);
    }
    fs_replay_close(replay);
    receipts_free(played->receipts);
    played->receipts = NULL;
}

static void audit_stored(const disk_match *match)
{
    bool is_whole = match->has_end && !match->has_gap;
    REQUIRE(is_whole || match->has_had_drop, "the disk dropped nothing of %s, but it has no end",
            match->id.text);
    census_note(is_whole ? SAW_VERIFIED : SAW_INCOMPLETE);
    const fs_buffer *played = &match->takes->file;
    if (is_whole && match->file.size == played->size &&
        memcmp(match->file.data, played->data, played->size) == 0)
        return; /* Its take has just been verified. */
    fs_bytes file = fs_buffer_bytes(&match->file);
    fs_replay_report report = fs_replay_verify(fs_match_source_of(&file), NULL, NULL);
    REQUIRE(report.verdict == (is_whole ? FS_VERDICT_MATCH : FS_VERDICT_INCOMPLETE),
            "the disk has %s of %s, but it is %s: %s", is_whole ? "all" : "only part",
            match->id.text, fs_verdict_names[report.verdict], report.reason.message);
}

void audit_matches(void)
{
    for (const disk_match *match = disk_matches(); match; match = match->next) {
        for (take *played = match->takes; played; played = played->next)
            audit_take(played);
        if (match->takes && match->record_count > 0)
            audit_stored(match);
    }
}
