/* formshift replay events */
#include "cli/commands.h"
#include "cli/playback.h"
#include "output/transcript.h"
#include "replay/selection.h"

typedef struct query {
    const char *name;
    const char *database;
    int32_t from_tick;
    int32_t to_tick; /* -1 if not given, as is the one above. */
    fs_selection selection;
    bool is_json;
} query;

static void parse(int argc, char **argv, query *self)
{
    fs_strings entities = {0};
    fs_strings types = {0};
    const fs_option options[] = {
        {"from", "N", "the first tick to print", .number = &self->from_tick, .max = FS_TICK_MAX},
        {"to", "N", "the last tick to print", .number = &self->to_tick, .max = FS_TICK_MAX},
        {"entity", "LIST", "only events of, by or aimed at these ids or names; may repeat",
         .repeated = &entities},
        {"type", "LIST", "only events of these types; may repeat", .repeated = &types},
        fs_option_match_database(&self->database),
        fs_option_json(&self->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay events",
        .arguments = "FILE",
        .summary = "Runs a match again and prints its events, private ones included. If it does\n"
                   "not verify, this stops where it goes wrong and exits with 1.",
        .example = "formshift replay events duel.fsr --from 600 --entity ann --type hit,died",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    self->name = fs_options_parse(&usage, argc, argv).items[0];
    if (self->to_tick >= 0 && self->to_tick < self->from_tick)
        fs_usage_fail(&usage, "--to is before --from");
    fs_error error;
    for (size_t i = 0; i < types.count; i++)
        if (!fs_selection_add_types(&self->selection, types.items[i], &error))
            fs_usage_fail(&usage, error.message);
    for (size_t i = 0; i < entities.count; i++)
        fs_selection_add_entities(&self->selection, entities.items[i]);
}

static bool wants_entity(fs_selection *selection, const fs_mirror *mirror, int64_t id)
{
    const fs_member *member = fs_mirror_find(mirror, id);
    return fs_selection_wants_entity(selection, id, member ? member->told.name : NULL);
}

static bool is_wanted(void *selection, const fs_mirror *mirror, const fs_client_event *event)
{
    static const char *const other_parties[] = {"by", "target"};
    bool is_party = wants_entity(selection, mirror, event->entity);
    for (size_t i = 0; i < FS_COUNT(other_parties); i++) {
        int32_t id = fs_view_int(event, other_parties[i]);
        is_party |= id != 0 && wants_entity(selection, mirror, id);
    }
    return is_party && fs_selection_wants_type(selection, event->type);
}

/* False if the match has none of the ticks. */
static bool print_events(query *self, fs_replay *replay)
{
    if (!fs_replay_seek(replay, self->from_tick < 0 ? 0 : self->from_tick))
        return false;
    bool is_filtered = self->selection.has_types || self->selection.entity_count > 0;
    fs_transcript transcript = {.out = stdout,
                                .is_json = self->is_json,
                                .is_wanted = is_filtered ? is_wanted : NULL,
                                .context = &self->selection,
                                .mirror.skips_looks = true};
    const fs_world *world = fs_replay_world(replay);
    fs_transcript_meet(&transcript, world);
    /* One that is there and does nothing is no misspelling. */
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES])
        fs_selection_wants_entity(&self->selection, entity->id, entity->name.text);

    const fs_replay_report *report = fs_replay_report_of(replay);
    fs_replay_tick tick;
    while ((self->to_tick < 0 || report->ticks <= self->to_tick) && fs_replay_step(replay, &tick))
        fs_transcript_print_tick(&transcript, tick.events);
    fs_transcript_free(&transcript);
    return report->ticks > self->from_tick;
}

static int answer(query *self)
{
    fs_playback playback;
    if (!fs_playback_open(&playback, self->name, self->database))
        return FS_EXIT_USAGE;
    if (!print_events(self, playback.replay))
        fs_playback_refuse_tick(&playback, self->from_tick);
    int status = fs_playback_close(&playback);
    fs_error error;
    if (status != FS_EXIT_OK || fs_selection_check_met(&self->selection, &error))
        return status;
    fs_error_append(&error, " in these ticks");
    return fs_exit_with(&error);
}

int fs_cli_replay_events(int argc, char **argv)
{
    query self = {.from_tick = -1, .to_tick = -1};
    parse(argc, argv, &self);
    int status = answer(&self);
    fs_selection_free(&self.selection);
    return status;
}
