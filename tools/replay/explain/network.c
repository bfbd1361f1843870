#include "replay/explain/network.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "output/fields.h"
#include "replay/explain/phrases.h"

/* A round trip is noted only now and then, and a drop lasts, so those are sought further back. */
enum { AROUND_S = 2, STANDING_S = 30 };

typedef struct party {
    int32_t entity;
    fs_phrase name;     /* Kept, since the last notes of a player come as its entity leaves. */
    json_t *round_trip; /* The last from before the time in question. */
    json_t *drop;       /* The same, unless it has resumed. */
    json_t *late_moves;
} party;

typedef struct reading {
    json_t *findings;
    size_t explained_count; /* Those before the network's. */
    json_t *notes;
    party *parties;
    size_t party_count;
    size_t party_capacity;
    const fs_world *world;
    fs_replay_tick tick;
} reading;

static party *find_party(const reading *self, int32_t entity)
{
    for (size_t i = 0; i < self->party_count; i++)
        if (self->parties[i].entity == entity)
            return &self->parties[i];
    return NULL;
}

static void add_party(reading *self, int32_t entity)
{
    if (find_party(self, entity))
        return;
    self->parties =
        fs_grow(self->parties, &self->party_capacity, self->party_count + 1, sizeof(party));
    self->parties[self->party_count++] = (party){.entity = entity};
}

/* The name of the command that was applied in this tick, or NULL if that cannot be told. */
static const char *command_named_by(const reading *self, int32_t entity, int32_t seq,
                                    int32_t applied_tick)
{
    const char *name = NULL;
    for (size_t i = 0; applied_tick == self->tick.events.tick && i < self->tick.command_count;
         i++) {
        const fs_command *command = &self->tick.commands[i];
        if (!command->by_player || command->entity != entity || command->seq != seq)
            continue;
        if (name)
            return NULL;
        name = fs_command_layout(command->kind)->name;
    }
    return name;
}

/* The finding about that command, if there is one. With no `name`, only a seq can tell. */
static json_t *finding_of_command(const reading *self, const json_t *note, const char *name)
{
    int32_t seq = fs_finding_number(note, "seq");
    for (size_t i = 0; i < self->explained_count; i++) {
        json_t *finding = json_array_get(self->findings, i);
        const char *command = fs_finding_text(finding, "command");
        if ((name ? strcmp(command, name) == 0 : seq > 0) &&
            fs_finding_number(finding, "seq") == seq &&
            fs_finding_number(finding, "entity") == fs_finding_number(note, "entity") &&
            fs_finding_number(finding, "tick") == fs_finding_number(note, "applied_tick"))
            return finding;
    }
    return NULL;
}

static int32_t lateness_ticks(const fs_late_evidence *late)
{
    return fs_clamp((int64_t)late->applied_tick - late->meant_tick, 0, INT32_MAX);
}

static void say_late(const reading *self, json_t *note, const fs_late_evidence *late,
                     const char *command)
{
    json_t *explained = finding_of_command(self, note, command);
    int32_t ticks = lateness_ticks(late);
    fs_finding_set(note, "{s:b}", "is_this_command", explained != NULL);
    fs_finding_say(note,
                   "%s's %s%s arrived %d tick%s late: it was meant for tick %d, and applied at %d.",
                   fs_finding_text(note, "name"),
                   explained ? fs_finding_text(explained, "command")
                   : command ? command
                             : "command",
                   explained ? ", the one above," : "", ticks, ticks == 1 ? "" : "s",
                   late->meant_tick, late->applied_tick);
}

static void say_capped(const reading *self, json_t *note, const fs_claim_capped_evidence *capped)
{
    json_t *explained = finding_of_command(self, note, "attack");
    fs_finding_set(note, "{s:b}", "is_this_command", explained != NULL);
    fs_finding_say(note,
                   "%s's attack%s claimed seen_tick %d, older than the measured latency explains. "
                   "The server made it %d.",
                   fs_finding_text(note, "name"), explained ? ", the one above," : "",
                   capped->claimed_tick, capped->seen_tick);
    fs_finding_note(
        explained,
        "The client had claimed seen_tick %d, which the server capped: see the network evidence.",
        capped->claimed_tick);
}

static void say(const reading *self, json_t *note, const fs_evidence *evidence, const char *command)
{
    const char *name = fs_finding_text(note, "name");
    switch (evidence->kind) {
    case FS_EVIDENCE_LATE:
        say_late(self, note, &evidence->as.late, command);
        break;
    case FS_EVIDENCE_CLAIM_CAPPED:
        say_capped(self, note, &evidence->as.claim_capped);
        break;
    case FS_EVIDENCE_ROUND_TRIP:
        fs_finding_say(note, "%s's round trip was %d ms.", name, evidence->as.round_trip.ms);
        break;
    case FS_EVIDENCE_LIMITED:
        fs_finding_say(note,
                       "%s had sent too many commands, so one (seq %d) never reached the match.",
                       name, evidence->as.limited.seq);
        break;
    case FS_EVIDENCE_DROPPED:
        fs_finding_say(note,
                       evidence->as.dropped.error.size ? "The server closed %s's connection: %.*s."
                                                       : "%s's connection was lost.",
                       name, FS_TEXT_ARGS(evidence->as.dropped.error));
        break;
    case FS_EVIDENCE_RESUMED:
        fs_finding_say(note, "%s came back on a new connection.", name);
        break;
    default:
        fs_finding_say(
            note,
            "The server had stopped, and took the match up again here. Every connection was lost.");
    }
}

static void learn_names(const reading *self)
{
    for (party *whose = self->parties; whose < self->parties + self->party_count; whose++)
        if (!whose->name.text[0] && fs_world_entity(self->world, whose->entity))
            whose->name = fs_name_of(self->world, whose->entity);
}

/* The caller owns it. */
static json_t *note_of(const reading *self, const fs_evidence *evidence, const char *command)
{
    const fs_layout *layout = fs_evidence_layout(evidence->kind);
    json_t *note = json_pack("{s:i, s:s, s:i}", "tick", self->tick.events.tick, "type",
                             layout->name, "entity", evidence->entity);
    const party *whose = find_party(self, evidence->entity);
    const fs_phrase name =
        whose->name.text[0] ? whose->name : fs_name_of(self->world, whose->entity);
    if (evidence->entity != 0)
        fs_finding_set(note, "{s:o}", "name", fs_json_text(fs_text_of(name.text)));
    json_object_update_new(note, fs_fields_json(layout, &evidence->as, false));
    say(self, note, evidence, command);
    return note;
}

static void replace(json_t **slot, json_t *note)
{
    json_decref(*slot);
    *slot = note;
}

static void read_standing(const reading *self, party *whose, const fs_evidence *evidence)
{
    if (evidence->kind == FS_EVIDENCE_ROUND_TRIP)
        replace(&whose->round_trip, note_of(self, evidence, NULL));
    else if (evidence->kind == FS_EVIDENCE_DROPPED || evidence->kind == FS_EVIDENCE_RECOVERED)
        replace(&whose->drop, note_of(self, evidence, NULL));
    else if (evidence->kind == FS_EVIDENCE_RESUMED)
        replace(&whose->drop, NULL);
}

/* On a bad link most moves are late, and a line for each would bury the rest. */
static void count_late_move(const reading *self, party *whose, const fs_late_evidence *late)
{
    if (!whose->late_moves) {
        whose->late_moves = fs_finding_about(self->notes, self->world, "late_moves", whose->entity);
        fs_finding_set(whose->late_moves, "{s:i}", "tick", self->tick.events.tick);
    }
    json_t *note = whose->late_moves;
    int32_t count = fs_finding_number(note, "count") + 1;
    int32_t worst =
        fs_clamp(lateness_ticks(late), fs_finding_number(note, "worst_ticks"), INT32_MAX);
    fs_finding_set(note, "{s:i, s:i}", "count", count, "worst_ticks", worst);
    fs_finding_say(
        note, "From here to tick %d, %d of %s's moves and turns arrived late, by up to %d ticks.",
        late->applied_tick, count, fs_finding_text(note, "name"), worst);
}

static void read_present(const reading *self, party *whose, const fs_evidence *evidence)
{
    const fs_late_evidence *late = &evidence->as.late;
    const char *command =
        evidence->kind == FS_EVIDENCE_LATE
            ? command_named_by(self, evidence->entity, late->seq, late->applied_tick)
            : NULL;
    if (command && (strcmp(command, "move") == 0 || strcmp(command, "face") == 0))
        count_late_move(self, whose, late);
    else if (json_array_size(self->notes) < FS_FINDINGS_MAX)
        json_array_append_new(self->notes, note_of(self, evidence, command));
}

static void insert_by_tick(json_t *notes, json_t *note)
{
    size_t index = 0;
    while (index < json_array_size(notes) &&
           fs_finding_number(json_array_get(notes, index), "tick") <=
               fs_finding_number(note, "tick"))
        index++;
    json_array_insert_new(notes, index, note);
}

void fs_explain_network(json_t *list, fs_replay *replay, int32_t first_tick, int32_t last_tick)
{
    reading self = {
        .findings = list, .explained_count = json_array_size(list), .notes = json_array()};
    add_party(&self, 0);
    for (size_t i = 0; i < self.explained_count; i++) {
        add_party(&self, fs_finding_number(json_array_get(list, i), "entity"));
        add_party(&self, fs_finding_number(json_array_get(list, i), "by"));
        add_party(&self, fs_finding_number(json_array_get(list, i), "target"));
    }
    int32_t tick_hz = fs_replay_world(replay)->def.tick_hz;
    int32_t from_tick = fs_clamp(first_tick - AROUND_S * tick_hz, 0, INT32_MAX);
    int32_t to_tick = last_tick;
    fs_replay_seek(replay, first_tick - STANDING_S * tick_hz);
    while (fs_replay_report_of(replay)->ticks <= last_tick + AROUND_S * tick_hz &&
           fs_replay_step(replay, &self.tick)) {
        self.world = fs_replay_world(replay);
        to_tick = self.tick.events.tick;
        learn_names(&self);
        for (size_t i = 0; i < self.tick.evidence_count; i++) {
            party *whose = find_party(&self, self.tick.evidence[i].entity);
            if (whose)
                (to_tick < from_tick ? read_standing : read_present)(&self, whose,
                                                                     &self.tick.evidence[i]);
        }
    }
    for (size_t i = 0; i < self.party_count; i++) {
        insert_by_tick(self.notes, self.parties[i].round_trip);
        insert_by_tick(self.notes, self.parties[i].drop);
    }
    json_t *heading = json_pack("{s:i, s:s, s:i, s:i}", "tick", from_tick, "type", "network",
                                "entity", 0, "last_tick", to_tick);
    fs_finding_say(heading, "Network evidence for ticks %d to %d%s", from_tick, to_tick,
                   json_array_size(self.notes) ? "" : ": none was noted.");
    fs_finding_note(heading, "Such notes are the server's word. They are outside the checksum, so "
                             "a replay cannot confirm them.");
    json_array_append_new(list, heading);
    json_array_extend(list, self.notes);
    json_decref(self.notes);
    free(self.parties);
}
