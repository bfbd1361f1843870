#include "replay/verify.h"

#include <inttypes.h>

#include "replay/input.h"
#include "replay/spool.h"

/* So that threads seldom meet at the counter. */
enum { TICKS_PER_COUNT = 64 };

static void check_rules(fs_verification *self, fs_text hash, int32_t tick, fs_error *reason)
{
    if (self->unexpected || fs_expectations_allow_rules(&self->expected, hash, reason))
        return;
    self->unexpected = "rules";
    self->unexpected_tick = tick;
}

/* By events, since the state would not show rules that were loaded and put back in one tick. */
static void check_reloads(fs_verification *self, fs_events events, fs_error *reason)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].type == FS_EVENT_RULES_CHANGED)
            check_rules(self, events.items[i].as.rules_changed.revision, events.tick, reason);
}

static void judge_expectations(fs_verification *self, fs_error *reason)
{
    fs_replay_report *report = &self->report;
    if (report->verdict != FS_VERDICT_MATCH && report->verdict != FS_VERDICT_INCOMPLETE)
        self->unexpected = NULL;
    if (report->verdict == FS_VERDICT_MATCH && !self->unexpected &&
        !fs_expectations_allow_checksum(&self->expected, report->checksum, reason)) {
        self->unexpected = "checksum";
        self->unexpected_tick = report->ticks;
    }
    if (!self->unexpected)
        return;
    report->verdict = FS_VERDICT_DIVERGED;
    report->reason = *reason;
    report->has_result = false;
    report->result = (fs_phrase){0};
}

static fs_replay *open_replay(fs_revision **last_revision, fs_match_source source)
{
    fs_replay *replay = fs_replay_open(&(fs_replay_def){
        .source = source, .likely_revision = last_revision ? *last_revision : NULL});
    if (last_revision && fs_replay_world(replay)) {
        fs_revision *older = *last_revision;
        *last_revision = fs_revision_share(fs_revision_of(fs_replay_world(replay)->def.rules));
        fs_revision_destroy(older);
    }
    return replay;
}

static void run(fs_verification *self, fs_match_source source)
{
    fs_replay *replay = open_replay(self->last_revision, source);
    fs_error reason;
    fs_terms_note_start(&self->terms, replay);
    if (self->terms.is_known)
        check_rules(self, fs_text_of(self->terms.revision.text), 0, &reason);
    for (fs_replay_tick tick; fs_replay_step(replay, &tick);) {
        fs_terms_note_tick(&self->terms, &tick);
        check_reloads(self, tick.events, &reason);
        if (self->ticks_run && (tick.events.tick + 1) % TICKS_PER_COUNT == 0)
            *self->ticks_run += TICKS_PER_COUNT;
    }
    self->report = *fs_replay_report_of(replay);
    fs_replay_close(replay);
    judge_expectations(self, &reason);
}

bool fs_verify_file(const char *path, fs_verification *verification, fs_error *error)
{
    fs_match_input *input = fs_match_input_open(path, NULL, error);
    if (!input)
        return false;
    run(verification, fs_match_input_source(input));
    return fs_match_input_close(input, error);
}

static void fill_if_empty(fs_label *label, fs_text text)
{
    if (label->text[0] == '\0' && text.size <= FS_NAME_BYTES_MAX)
        *label = fs_label_of(text);
}

bool fs_verify_stored(fs_store *store, const fs_stored_match *match, fs_verification *verification,
                      fs_error *error)
{
    fs_spool *spool = fs_spool_open(store, match);
    run(verification, fs_spool_source(spool));
    fill_if_empty(&verification->report.id, match->id);
    fill_if_empty(&verification->report.room, match->room);
    return fs_spool_close(spool, error);
}

static int32_t wrong_tick_of(const fs_verification *self)
{
    return self->unexpected ? self->unexpected_tick : self->report.ticks;
}

fs_difference_list fs_snapshot_differences(const fs_replay_report *report)
{
    return (fs_difference_list){.items = report->differences,
                                .listed_max = FS_REPORTED_DIFFERENCES_MAX,
                                .count = report->difference_count,
                                .sides = {"stored", "replayed"}};
}

static void print_json(const fs_verification *self, const char *file, FILE *out)
{
    const fs_replay_report *report = &self->report;
    json_t *line =
        json_pack("{s:s, s:i, s:s}", "verdict", fs_verdict_names[report->verdict], "ticks",
                  report->ticks, "checksum", fs_checksum_text_of(report->checksum).text);
    if (report->verdict != FS_VERDICT_MATCH) {
        json_object_set_new(line, "tick", json_integer(wrong_tick_of(self)));
        json_object_set_new(line, "reason", fs_json_text(fs_text_of(report->reason.message)));
    }
    if (self->unexpected)
        json_object_set_new(line, "unexpected", json_string(self->unexpected));
    if (report->has_compared) {
        const fs_difference_list differences = fs_snapshot_differences(report);
        json_object_set_new(line, "snapshot_tick", json_integer(report->compared_tick));
        json_object_set_new(line, "difference_count", json_integer((json_int_t)differences.count));
        json_object_set_new(line, "differences", fs_differences_json(&differences));
    }
    if (report->id.text[0]) {
        json_object_set_new(line, "id", fs_json_text(fs_text_of(report->id.text)));
        json_object_set_new(line, "room", fs_json_text(fs_text_of(report->room.text)));
    }
    if (report->has_result)
        json_object_set_new(line, "result", fs_json_text(fs_text_of(report->result.text)));
    if (file)
        json_object_set_new(line, "file", fs_json_text(fs_text_of(file)));
    fs_terms_add_to_json(&self->terms, line);
    fs_json_print_line(line, out);
}

static void print_text(const fs_verification *self, const char *file, FILE *out)
{
    const fs_replay_report *report = &self->report;
    /* Apart from the verdict, which a long path would otherwise push out of the line. */
    fs_error name;
    if (file)
        fs_error_set(&name, "%s", file);
    else
        fs_error_set(&name, "%s (room %s)", report->id.text, report->room.text);
    fs_error line;
    fs_error_set(&line, "%s", fs_verdict_names[report->verdict]);
    if (report->verdict == FS_VERDICT_MATCH)
        fs_error_append(&line, ", %" PRId32 " ticks, checksum %s", report->ticks,
                        fs_checksum_text_of(report->checksum).text);
    else
        fs_error_append(&line, " at tick %" PRId32 ": %s", wrong_tick_of(self),
                        report->reason.message);
    if (report->result.text[0])
        fs_error_append(&line, ", result: %s", report->result.text);
    fprintf(out, "%s: %s\n", name.message, line.message);
    if (!report->has_compared)
        return;
    const fs_difference_list differences = fs_snapshot_differences(report);
    fprintf(out, "  the next snapshot, of tick %" PRId32 ", %s\n", report->compared_tick,
            differences.count > 0 ? "differs in:" : "differs in no field");
    fs_differences_print(&differences, out);
}

void fs_verification_print(const fs_verification *verification, const char *file, bool is_json,
                           FILE *out)
{
    (is_json ? print_json : print_text)(verification, file, out);
}
