#include "bots/audit.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/log.h"
#include "output/progress.h"
#include "replay/spool.h"

/* A server commits twice a second. */
enum { FIRST_COMMIT_WAIT_S = 5, LAST_COMMIT_WAIT_S = 15, POLL_MS = 50 };
enum { LOGGED_FAULTS_MAX = 10 };

struct fs_audit {
    const char *database;
    fs_store *store;
    fs_receipt *receipts;
    size_t count;

    uint64_t first_join_seen_ns; /* 0 until then. */
    bool is_right_database;

    fs_bots_report *report;
    fs_progress progress;
    int logged_faults;
};

/* The bots of one match. */
typedef struct party {
    const fs_receipt *receipts;
    size_t count;
    fs_tick_range ticks; /* When any was there. */
} party;

typedef struct lookup {
    bool is_found;
    fs_stored_match match; /* With only the texts that it takes to read it. */
    fs_label id;
    fs_label revision;
} lookup;

fs_audit *fs_audit_open(const char *database, int32_t clients, fs_error *error)
{
    fs_store *store = fs_store_open(database, FS_STORE_READ, error);
    if (!store)
        return NULL;
    fs_audit *audit = fs_alloc(sizeof *audit);
    *audit = (fs_audit){.database = database,
                        .store = store,
                        .receipts = fs_alloc((size_t)clients * sizeof(fs_receipt)),
                        .count = (size_t)clients};
    return audit;
}

void fs_audit_close(fs_audit *audit)
{
    if (!audit)
        return;
    fs_store_close(audit->store);
    free(audit->receipts);
    free(audit);
}

fs_receipt *fs_audit_receipts(fs_audit *audit)
{
    return audit->receipts;
}

static bool keep_match(void *context, const fs_stored_match *match)
{
    lookup *found = context;
    if (!fs_text_is(match->id, found->id.text) || match->revision.size > FS_NAME_BYTES_MAX)
        return true;
    found->is_found = true;
    found->revision = fs_label_of(match->revision);
    found->match = (fs_stored_match){.number = match->number,
                                     .id = fs_text_of(found->id.text),
                                     .revision = fs_text_of(found->revision.text),
                                     .ticks = match->ticks,
                                     .has_ended = match->has_ended};
    return false;
}

static bool look_up(fs_audit *audit, fs_label id, lookup *found, fs_error *error)
{
    *found = (lookup){.id = id};
    return fs_matches_list(audit->store, id.text, keep_match, found, error);
}

static bool has_waited(uint64_t since_ns, int seconds)
{
    return uv_hrtime() - since_ns > (uint64_t)seconds * FS_NS_PER_S;
}

static bool fail_for_lack_of(const fs_audit *audit, const lookup *missing, fs_error *error)
{
    return fs_fail(error, "%s does not hold the bots' match %s; --db must be the server's database",
                   audit->database, missing->id.text);
}

bool fs_audit_is_of_zone(const fs_audit *audit)
{
    for (size_t i = 0; i < audit->count; i++)
        if (audit->receipts[i].is_in_zone)
            return true;
    return false;
}

static bool refuse_zones(const fs_audit *audit, fs_error *error)
{
    return !fs_audit_is_of_zone(audit) ||
           fs_fail(error,
                   "--verify cannot check a zone, where a bot hears only of what is near. Run "
                   "without it, and check the match with `formshift replay verify --db %s`",
                   audit->database);
}

bool fs_audit_check_database(fs_audit *audit, fs_error *error)
{
    if (!refuse_zones(audit, error))
        return false;
    size_t i = 0;
    while (i < audit->count && audit->receipts[i].entity == 0)
        i++;
    if (audit->is_right_database || i == audit->count)
        return true;
    if (audit->first_join_seen_ns == 0)
        audit->first_join_seen_ns = uv_hrtime();
    lookup found;
    if (!look_up(audit, audit->receipts[i].match, &found, error))
        return false;
    audit->is_right_database = found.is_found;
    return found.is_found || !has_waited(audit->first_join_seen_ns, FIRST_COMMIT_WAIT_S) ||
           fail_for_lack_of(audit, &found, error);
}

static void add_fault(fs_audit *audit, const char *code, const fs_receipt *receipt,
                      const fs_error *fault)
{
    fs_tally_add(&audit->report->errors, code, 1);
    if (audit->logged_faults == LOGGED_FAULTS_MAX)
        return;
    audit->logged_faults++;
    fs_progress_erase(&audit->progress);
    fs_log("entity %" PRId32 " of match %s %s", receipt->entity, receipt->match.text,
           fault->message);
}

/* From the protocol's rule rather than the server's code for it, which is what is being checked. */
static bool is_meant_for(const fs_event *event, int32_t entity)
{
    fs_audience audience = fs_event_layout(event->type)->audience;
    bool is_directors = event->type == FS_EVENT_REJECTED && event->as.rejected.by_director;
    return audience == FS_FOR_ALL ||
           (audience == FS_FOR_OWNER && event->entity == entity && !is_directors);
}

static void deal_out(fs_events events, const party *bots, fs_digest *due)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        fs_client_event view;
        fs_view_fill(&view, fs_event_layout(event->type), &event->as, events.tick, event->entity);
        uint64_t hash = fs_digest_hash_of(&view);
        for (size_t i = 0; i < bots->count; i++) {
            const fs_receipt *receipt = &bots->receipts[i];
            if (events.tick >= receipt->events.first_tick &&
                events.tick <= receipt->events.last_tick && is_meant_for(event, receipt->entity))
                fs_digest_add(&due[i], events.tick, hash);
        }
    }
}

static void judge(fs_audit *audit, const fs_receipt *receipt, fs_digest *due,
                  const fs_replay_report *replayed)
{
    const fs_digest *received = &receipt->events;
    fs_error fault;
    if (replayed->ticks <= received->last_tick) {
        fs_error_set(&fault,
                     "got as far as tick %" PRId32 ", but the record stops at tick %" PRId32 ": %s",
                     received->last_tick, replayed->ticks,
                     replayed->reason.message[0] ? replayed->reason.message : "it has ended");
        add_fault(audit, "unchecked", receipt, &fault);
        return;
    }
    audit->report->bots_checked++;
    audit->report->events_checked += received->event_count;
    fs_digest_reach(due, received->last_tick);
    fs_tick_range range;
    if (fs_digests_agree(received, due, &range))
        return;
    fs_error_set(&fault,
                 "received other events than the record gives, first in ticks %" PRId32
                 " to %" PRId32 " (%" PRIu64 " events in all; the record gives %" PRIu64 ")",
                 range.first, range.last, received->event_count, due->event_count);
    add_fault(audit, "wrong_events", receipt, &fault);
}

static bool replay_for(fs_audit *audit, const party *bots, const fs_stored_match *match,
                       fs_error *error)
{
    fs_digest *due = fs_alloc(bots->count * sizeof *due);
    for (size_t i = 0; i < bots->count; i++)
        due[i] = fs_digest_starting_at(bots->receipts[i].events.first_tick);
    fs_spool *spool = fs_spool_open(audit->store, match);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_spool_source(spool)});
    const fs_replay_report *progress = fs_replay_report_of(replay);
    fs_replay_seek(replay, bots->ticks.first);
    for (fs_replay_tick tick;
         progress->ticks <= bots->ticks.last && fs_replay_step(replay, &tick);) {
        deal_out(tick.events, bots, due);
        fs_progress_show(&audit->progress, "%" PRId32 " of %" PRId32 " bots checked",
                         audit->report->bots_checked, audit->report->joined);
    }
    const fs_replay_report replayed = *progress;
    fs_replay_close(replay);
    bool ok = fs_spool_close(spool, error);
    for (size_t i = 0; ok && i < bots->count; i++)
        judge(audit, &bots->receipts[i], &due[i], &replayed);
    free(due);
    return ok;
}

static bool check_party(fs_audit *audit, const party *bots, uint64_t left_ns, fs_error *error)
{
    lookup found;
    while (look_up(audit, bots->receipts->match, &found, error)) {
        audit->is_right_database |= found.is_found;
        int wait_s = audit->is_right_database ? LAST_COMMIT_WAIT_S : FIRST_COMMIT_WAIT_S;
        if (found.match.has_ended || found.match.ticks > bots->ticks.last ||
            has_waited(left_ns, wait_s))
            return found.is_found ? replay_for(audit, bots, &found.match, error)
                                  : fail_for_lack_of(audit, &found, error);
        uv_sleep(POLL_MS);
    }
    return false;
}

static int by_match_and_entity(const void *first, const void *second)
{
    const fs_receipt *a = first;
    const fs_receipt *b = second;
    int order = strcmp(a->match.text, b->match.text);
    return order != 0 ? order : (a->entity > b->entity) - (a->entity < b->entity);
}

static party party_at(const fs_audit *audit, size_t start)
{
    party bots = {.receipts = &audit->receipts[start], .ticks = {INT32_MAX, -1}};
    for (size_t i = start;
         i < audit->count && strcmp(audit->receipts[i].match.text, bots.receipts->match.text) == 0;
         i++) {
        const fs_digest *events = &audit->receipts[i].events;
        if (events->first_tick < bots.ticks.first)
            bots.ticks.first = events->first_tick;
        if (events->last_tick > bots.ticks.last)
            bots.ticks.last = events->last_tick;
        bots.count++;
    }
    return bots;
}

bool fs_audit_finish(fs_audit *audit, fs_bots_report *report, fs_error *error)
{
    if (!refuse_zones(audit, error))
        return false;
    uint64_t left_ns = uv_hrtime();
    audit->report = report;
    audit->progress = fs_progress_start();
    report->is_audited = true;
    qsort(audit->receipts, audit->count, sizeof(fs_receipt), by_match_and_entity);
    bool ok = true;
    size_t judged = 0;
    for (size_t start = 0; ok && start < audit->count;) {
        if (audit->receipts[start].entity == 0) {
            start++;
            continue;
        }
        party bots = party_at(audit, start);
        ok = check_party(audit, &bots, left_ns, error);
        start += bots.count;
        judged += bots.count;
    }
    /* One whose snapshot was empty has no receipt. */
    if (ok && judged < (size_t)report->joined)
        fs_tally_add(&report->errors, "unchecked", (size_t)report->joined - judged);
    fs_progress_erase(&audit->progress);
    return ok;
}
