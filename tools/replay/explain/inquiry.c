#include "replay/explain/inquiry.h"

#include <sys/stat.h>

#include "replay/explain/attack.h"
#include "replay/explain/entity.h"
#include "replay/explain/network.h"
#include "replay/input.h"
#include "replay/selection.h"

/* How far back the first search for an entity's last trouble goes. */
enum { LOOK_BACK_S = 10, NAMES_LISTED_MAX = 8 };

/* One pass over the match. */
typedef struct reading {
    fs_match_input *input;
    fs_replay *replay;
} reading;

static bool end_reading(fs_inquiry *inquiry, const reading *self)
{
    const fs_replay_report found = *fs_replay_report_of(self->replay);
    fs_replay_close(self->replay);
    bool is_read = fs_match_input_close(self->input, &inquiry->error);
    if (is_read && found.verdict != FS_VERDICT_MATCH &&
        (inquiry->report.verdict == FS_VERDICT_MATCH || found.ticks < inquiry->report.ticks))
        inquiry->report = found;
    return is_read;
}

static bool refuse_whole(fs_inquiry *inquiry)
{
    return fs_fail(&inquiry->error, "%s: no tick of it can be run", inquiry->name);
}

static bool begin_reading(fs_inquiry *inquiry, reading *self, fs_observer observer)
{
    struct stat file;
    if (!inquiry->database && stat(inquiry->name, &file) == 0 && !S_ISREG(file.st_mode))
        return fs_fail(&inquiry->error,
                       "%s: expected a plain file, since it is read more than once", inquiry->name);
    self->input = fs_match_input_open(inquiry->name, inquiry->database, &inquiry->error);
    if (!self->input)
        return false;
    self->replay = fs_replay_open(
        &(fs_replay_def){.source = fs_match_input_source(self->input), .observer = observer});
    if (fs_replay_world(self->replay))
        return true;
    return end_reading(inquiry, self) && refuse_whole(inquiry);
}

static void keep(fs_inquiry *inquiry, json_t *finding)
{
    /* A tick's own list stops at the limit too, and the heading makes this one reach it first. */
    if (json_array_size(inquiry->findings) < FS_FINDINGS_MAX)
        json_array_append(inquiry->findings, finding);
    else
        inquiry->is_cut = true;
}

static void add_heading(fs_inquiry *inquiry, const fs_replay *replay)
{
    const fs_replay_report *report = fs_replay_report_of(replay);
    int32_t tick_hz = fs_replay_world(replay)->def.tick_hz;
    json_t *heading = fs_finding_add(inquiry->findings, 0, "match", 0);
    fs_finding_set(heading, "{s:o, s:o, s:i}", "id", fs_json_text(fs_text_of(report->id.text)),
                   "room", fs_json_text(fs_text_of(report->room.text)), "tick_hz", tick_hz);
    fs_finding_say(heading, "Match %s, at %d ticks a second. Places are (x, z) in mm.",
                   report->id.text, tick_hz);
}

/* The last reading goes on to the end, so that any damage to the match is found. */
static bool add_network(fs_inquiry *inquiry, int32_t first_tick, int32_t last_tick)
{
    reading last;
    if (!begin_reading(inquiry, &last, (fs_observer){0}))
        return false;
    fs_explain_network(inquiry->findings, last.replay, first_tick, last_tick);
    fs_replay_seek(last.replay, INT32_MAX);
    return end_reading(inquiry, &last);
}

static bool finishes(fs_events events, int32_t attack)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++)
        if (event->type == FS_EVENT_ATTACK_FINISHED && event->as.attack_finished.attack == attack)
            return true;
    return false;
}

static bool refuse_attack(fs_inquiry *inquiry, int32_t attack, int32_t last_attack)
{
    const fs_replay_report *report = &inquiry->report;
    if (report->verdict != FS_VERDICT_MATCH && report->ticks == 0)
        return refuse_whole(inquiry);
    fs_error_set(&inquiry->error, "%s: there is no attack %d", inquiry->name, attack);
    if (report->verdict != FS_VERDICT_MATCH)
        fs_error_append(&inquiry->error, " in its sound part, ticks 0 to %d", report->ticks - 1);
    else
        fs_error_append(&inquiry->error, " in the match");
    fs_error_append(&inquiry->error,
                    last_attack ? ", whose attacks are 1 to %d" : ", which has no attacks",
                    last_attack);
    fs_error_append(&inquiry->error, " (see `formshift replay events FILE --type attack_started`)");
    return false;
}

bool fs_inquire_about_attack(fs_inquiry *inquiry, int32_t attack)
{
    fs_attack_watch watch;
    reading first;
    if (!begin_reading(inquiry, &first, (fs_observer){fs_attack_watch_see, &watch}))
        return false;
    /* No attack has the id 0, which to a watch means all. */
    fs_attack_watch_open(&watch, attack > 0 ? attack : -1);
    add_heading(inquiry, first.replay);
    int32_t last_attack = 0;
    int32_t last_tick = 0;
    bool is_finished = false;
    for (fs_replay_tick tick; !is_finished && fs_replay_step(first.replay, &tick);) {
        fs_attack_watch_confirm(&watch, tick.events);
        for (size_t i = 0; i < json_array_size(watch.draft); i++)
            keep(inquiry, json_array_get(watch.draft, i));
        last_attack = fs_replay_world(first.replay)->counters.last_attack_id;
        last_tick = tick.events.tick;
        is_finished = finishes(tick.events, attack);
    }
    bool is_read = end_reading(inquiry, &first);
    fs_attack_watch_close(&watch);
    const json_t *start = json_array_get(inquiry->findings, 1);
    if (!is_read || !start)
        return is_read && refuse_attack(inquiry, attack, last_attack);
    if (!is_finished)
        fs_finding_say(fs_finding_add(inquiry->findings, last_tick, "unfinished",
                                      fs_finding_number(start, "entity")),
                       "The record stops here, before the attack had finished.");
    const json_t *end = json_array_get(inquiry->findings, json_array_size(inquiry->findings) - 1);
    return add_network(inquiry, fs_finding_number(start, "tick"), fs_finding_number(end, "tick"));
}

/* Gives the id of the one entity of that name, 0 for none, or -1 for several. */
static int32_t find_named(const fs_world *world, const char *name, fs_error *ids)
{
    int32_t found = 0;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        if (strcmp(entity->name.text, name) != 0)
            continue;
        fs_error_append(ids, "%s%d", found ? ", " : "", entity->id);
        found = found ? -1 : entity->id;
    }
    return found;
}

static bool refuse_entity(fs_error *error, const fs_world *world, const char *word)
{
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    int32_t last_id = world->counters.last_entity_id;
    fs_error_set(error, "there is no entity \"%.80s\" at tick %d: ", word,
                 world->counters.tick - 1);
    fs_error_append(error, last_id ? "the ids so far are 1 to %d" : "none has spawned yet",
                    last_id);
    for (size_t i = 0; i < entities->count && i < NAMES_LISTED_MAX; i++) {
        const fs_entity *entity = fs_pool_row(entities, i);
        fs_error_append(error, "%s%s@%d", i ? ", " : ", among them ", entity->name.text,
                        entity->id);
    }
    fs_error_append(error, " (see `formshift replay events FILE --type spawned`)");
    return false;
}

/* A name is of whoever has it at the end of the tick, or else had it at the start. */
static bool identify(fs_replay *replay, const char *word, int32_t tick, int32_t *id,
                     fs_error *error)
{
    fs_error ids = {""};
    fs_replay_tick passed;
    bool is_there = fs_replay_seek(replay, tick);
    int32_t earlier = is_there ? find_named(fs_replay_world(replay), word, &ids) : 0;
    if (!is_there || !fs_replay_step(replay, &passed)) {
        const fs_replay_report *report = fs_replay_report_of(replay);
        fs_error_set(error,
                     "there is no %stick %d: ", report->verdict == FS_VERDICT_MATCH ? "" : "sound ",
                     tick);
        fs_error_append(error, report->ticks ? "it has ticks 0 to %d" : "it has none",
                        report->ticks - 1);
        return false;
    }
    const fs_world *world = fs_replay_world(replay);
    fs_error later_ids = {""};
    int32_t later = find_named(world, word, &later_ids);
    fs_wanted_entity wanted = fs_wanted_entity_of(fs_text_of(word));
    bool is_name = wanted.may_be_name && (later || earlier);
    if (!is_name && wanted.id >= 1 && wanted.id <= world->counters.last_entity_id)
        *id = (int32_t)wanted.id;
    else
        *id = later ? later : earlier;
    if (*id < 0)
        return fs_fail(error, "several entities are named \"%.80s\", so give an id: %s", word,
                       (later ? later_ids : ids).message);
    return *id > 0 || refuse_entity(error, world, word);
}

/* For a name that nobody has at the tick: the id of the last to spawn with it before, or 0. */
static int32_t find_departed(fs_inquiry *inquiry, const char *name, int32_t tick)
{
    reading pass;
    if (!begin_reading(inquiry, &pass, (fs_observer){0}))
        return 0;
    int32_t id = 0;
    for (fs_replay_tick next; fs_replay_step(pass.replay, &next) && next.events.tick <= tick;)
        for (const fs_event *event = next.events.items;
             event < next.events.items + next.events.count; event++)
            if (event->type == FS_EVENT_SPAWNED && fs_text_is(event->as.spawned.name, name))
                id = event->entity;
    return end_reading(inquiry, &pass) ? id : 0;
}

/* What one reading learns of an entity around a tick. */
typedef struct history {
    int32_t tick;
    json_t *present; /* The findings at the tick, and what became of a switch buffered there. */
    json_t *before;  /* The nearest troubles. */
    json_t *after;
    json_t *buffered; /* The request that waits in the buffer. */
    bool has_trouble; /* At the tick. */
} history;

static void hold(json_t **slot, json_t *finding)
{
    json_decref(*slot);
    *slot = json_incref(finding);
}

static bool awaits_buffer(const history *self)
{
    return self->buffered && fs_finding_number(self->buffered, "tick") == self->tick;
}

static void learn(history *self, json_t *finding)
{
    int32_t tick = fs_finding_number(finding, "tick");
    bool is_trouble = !fs_finding_is(finding, "accepted");
    bool is_buffered = fs_finding_is(finding, "buffered");
    bool empties_buffer =
        json_object_get(finding, "from_buffer") || fs_finding_is(finding, "buffer_lost");
    if (empties_buffer && self->buffered)
        fs_finding_note(finding, "It had been asked for at tick %d.",
                        fs_finding_number(self->buffered, "tick"));
    if (tick == self->tick || (awaits_buffer(self) && (is_buffered || empties_buffer)))
        json_array_append(self->present, finding);
    if (is_buffered || empties_buffer)
        hold(&self->buffered, is_buffered ? finding : NULL);
    if (is_trouble && tick == self->tick)
        self->has_trouble = true;
    else if (is_trouble && tick < self->tick)
        hold(&self->before, finding);
    else if (is_trouble && !self->after)
        hold(&self->after, finding);
}

static void forget(history *self)
{
    json_decref(self->present);
    json_decref(self->before);
    json_decref(self->after);
    json_decref(self->buffered);
}

/* Reads from `from_tick` until it has all that follows the tick. */
static bool read_history(fs_inquiry *inquiry, history *self, int32_t entity, int32_t from_tick)
{
    fs_entity_watch watch = {.entity = entity};
    reading pass;
    self->present = json_array();
    if (!begin_reading(inquiry, &pass, (fs_observer){fs_entity_watch_see, &watch}))
        return false;
    watch.draft = json_array();
    fs_replay_seek(pass.replay, from_tick);
    bool is_done = false;
    for (fs_replay_tick tick; !is_done && fs_replay_step(pass.replay, &tick);) {
        const fs_world *world = fs_replay_world(pass.replay);
        for (size_t i = 0; i < json_array_size(watch.draft); i++)
            learn(self, json_array_get(watch.draft, i));
        if (tick.events.tick == self->tick && !self->has_trouble)
            fs_explain_state(self->present, world, entity);
        is_done = tick.events.tick >= self->tick &&
                  (!fs_world_entity(world, entity) ||
                   (self->has_trouble ? !awaits_buffer(self) : self->after != NULL));
    }
    json_decref(watch.draft);
    return end_reading(inquiry, &pass);
}

static void add_nearest(fs_inquiry *inquiry, const history *self, int32_t entity)
{
    json_t *finding = fs_finding_add(inquiry->findings, self->tick, "nearest", entity);
    if (self->before || self->after)
        fs_finding_say(finding, "The nearest ticks at which something was:");
    else
        fs_finding_say(finding, "Nor was anything at any other %stick.",
                       inquiry->report.verdict == FS_VERDICT_MATCH ? "" : "sound ");
    for (int is_after = 0; is_after < 2; is_after++) {
        const json_t *trouble = is_after ? self->after : self->before;
        if (!trouble)
            continue;
        fs_finding_set(finding, "{s:i}", is_after ? "after_tick" : "before_tick",
                       fs_finding_number(trouble, "tick"));
        fs_finding_note(finding, "Tick %d: %s", fs_finding_number(trouble, "tick"),
                        fs_finding_text(trouble, "text"));
    }
}

bool fs_inquire_about_entity(fs_inquiry *inquiry, const char *entity, int32_t tick)
{
    reading first;
    if (!begin_reading(inquiry, &first, (fs_observer){0}))
        return false;
    add_heading(inquiry, first.replay);
    int32_t from_tick = tick - LOOK_BACK_S * fs_replay_world(first.replay)->def.tick_hz;
    int32_t id = 0;
    bool is_known = identify(first.replay, entity, tick, &id, &inquiry->error) ||
                    fs_fail_in(&inquiry->error, "%s: ", inquiry->name);
    bool has_tick = fs_replay_report_of(first.replay)->ticks > tick;
    if (!end_reading(inquiry, &first))
        return false;
    if (!is_known && has_tick && id == 0)
        id = find_departed(inquiry, entity, tick);
    if (id <= 0)
        return false;

    history known = {.tick = tick};
    bool is_read = read_history(inquiry, &known, id, from_tick);
    if (is_read && !known.has_trouble && !known.before && from_tick > 0) {
        forget(&known);
        known = (history){.tick = tick};
        is_read = read_history(inquiry, &known, id, 0);
    }
    /* A divergence that the first reading jumped over may have stopped these short of the tick. */
    bool is_reached = json_array_size(known.present) > 0;
    for (size_t i = 0; i < json_array_size(known.present); i++)
        keep(inquiry, json_array_get(known.present, i));
    if (!known.has_trouble)
        add_nearest(inquiry, &known, id);
    forget(&known);
    if (is_read && !is_reached)
        return fs_fail(&inquiry->error, "%s: it cannot be run as far as tick %d", inquiry->name,
                       tick);
    return is_read && add_network(inquiry, tick, tick);
}
