/* formshift replay state */
#include <ctype.h>
#include <inttypes.h>

#include "cli/commands.h"
#include "cli/playback.h"
#include "output/fields.h"
#include "replay/selection.h"

typedef struct query {
    const char *name;
    const char *database;
    int32_t tick;
    fs_selection selection;
    bool is_json;
} query;

static void parse(int argc, char **argv, query *self)
{
    fs_strings entities = {0};
    const fs_option options[] = {
        {"tick", "N", "the tick; the state is that at its end", .number = &self->tick,
         .max = FS_TICK_MAX},
        {"entity", "LIST", "only these ids or names, and what they own; may repeat",
         .repeated = &entities},
        fs_option_match_database(&self->database),
        fs_option_json(&self->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay state",
        .arguments = "FILE",
        .summary =
            "Prints a match's whole state at one tick, private fields included. It runs the\n"
            "match from the last snapshot before that tick.",
        .example = "formshift replay state duel.fsr --tick 600 --entity ann",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    self->name = fs_options_parse(&usage, argc, argv).items[0];
    if (self->tick < 0)
        fs_usage_fail(&usage, "expected --tick N");
    for (size_t i = 0; i < entities.count; i++)
        fs_selection_add_entities(&self->selection, entities.items[i]);
}

static bool is_wanted(query *self, const fs_world *world, const fs_pool *pool, const void *row)
{
    int32_t id = fs_pool_owner_of(pool, row);
    const fs_entity *owner = fs_world_entity(world, id);
    return fs_selection_wants_entity(&self->selection, id, owner ? owner->name.text : NULL);
}

static bool check_entities(query *self, const fs_world *world, fs_error *error)
{
    for (const fs_pool *pool = world->pools; pool < world->pools + FS_POOL_COUNT; pool++)
        for (size_t i = 0; i < pool->count; i++)
            is_wanted(self, world, pool, fs_pool_row(pool, i));
    if (fs_selection_check_met(&self->selection, error))
        return true;
    fs_error_append(error, " at tick %" PRId32, self->tick);
    return false;
}

static json_t *add_list(json_t *state, fs_pool_kind kind)
{
    static const char *const constants[] = {
#define SINGLE(...)
#define POOL(constant, ...) #constant,
#include "world/state.def"
    };
    fs_label key = fs_label_of(fs_text_of(constants[kind]));
    for (char *letter = key.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    json_t *list = json_array();
    json_object_set_new(state, key.text, list);
    return list;
}

static void print_json(query *self, const fs_world *world)
{
    json_t *state = fs_fields_json(fs_counters_layout(), &world->counters, false);
    json_object_set_new(state, "tick", json_integer(self->tick));
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        json_t *list = add_list(state, kind);
        for (size_t i = 0; i < pool->count; i++)
            if (is_wanted(self, world, pool, fs_pool_row(pool, i)))
                json_array_append_new(list,
                                      fs_fields_json(pool->layout, fs_pool_row(pool, i), false));
    }
    fs_json_print_line(state, stdout);
}

/* Leaves out those that the heading gives. */
static void print_fields(const fs_layout *layout, const void *row)
{
    json_t *fields = fs_fields_json(layout, row, false);
    json_object_del(fields, "tick");
    json_object_del(fields, "id");
    json_object_del(fields, "owner");
    fs_fields_print(stdout, fields, FS_BRIEF_BELOW);
    json_decref(fields);
}

static void print_text(query *self, const fs_world *world)
{
    printf("room, at the end of tick %" PRId32, self->tick);
    print_fields(fs_counters_layout(), &world->counters);
    for (const fs_pool *pool = world->pools; pool < world->pools + FS_POOL_COUNT; pool++) {
        for (size_t i = 0; i < pool->count; i++) {
            const int32_t *row = fs_pool_row(pool, i);
            if (!is_wanted(self, world, pool, row))
                continue;
            fs_print_entity(stdout, world, fs_pool_owner_of(pool, row));
            if (pool->layout != fs_entity_layout())
                printf(", %s %" PRId32, pool->layout->name, *row);
            print_fields(pool->layout, row);
        }
    }
}

static int answer(query *self)
{
    fs_playback playback;
    if (!fs_playback_open(&playback, self->name, self->database))
        return FS_EXIT_USAGE;
    fs_error error;
    int status = FS_EXIT_OK;
    if (!fs_replay_seek(playback.replay, self->tick + 1))
        fs_playback_refuse_tick(&playback, self->tick);
    else if (!check_entities(self, fs_replay_world(playback.replay), &error))
        status = fs_exit_with(&error);
    else
        (self->is_json ? print_json : print_text)(self, fs_replay_world(playback.replay));
    return fs_worse_status(status, fs_playback_close(&playback));
}

int fs_cli_replay_state(int argc, char **argv)
{
    query self = {.tick = -1};
    parse(argc, argv, &self);
    int status = answer(&self);
    fs_selection_free(&self.selection);
    return status;
}
