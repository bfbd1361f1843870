/* What the journal notes of a client's link. */
#include "support/host.h"

enum { HZ = 60 };

static json_t *evidence_of_the_match(void)
{
    json_t *notes = object_keep(json_array());
    fs_bytes file = fs_buffer_bytes(&journal_at(0)->file);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file)});
    fs_replay_tick tick;
    while (fs_replay_step(replay, &tick)) {
        for (const fs_evidence *note = tick.evidence; note < tick.evidence + tick.evidence_count;
             note++) {
            const fs_layout *layout = fs_evidence_layout(note->kind);
            json_t *object = json_pack("{s:s, s:i, s:i}", "type", layout->name, "tick",
                                       tick.events.tick, "entity", note->entity);
            for (const fs_field *field = layout->fields; field->name; field++)
                json_object_set_new(
                    object, field->name,
                    fs_field_is_text(field)
                        ? json_sprintf("%.*s", FS_TEXT_ARGS(fs_field_text(field, &note->as)))
                        : json_integer(fs_field_number(field, &note->as)));
            json_array_append_new(notes, object);
        }
    }
    fs_replay_close(replay);
    return notes;
}

TEST(late_commands_capped_claims_and_round_trips_are_noted)
{
    host_start();
    host_peer *ann = peer_try_join("'room':'r1','heartbeat':true");
    host_run(3);
    peer_say(ann, "{'op':'pong','id':%d}",
             object_int(only_like(peer_frames(ann), "{'op':'ping'}"), "id"));
    host_run(16);
    peer_say(ann, "{'op':'face','facing':1,'seq':1,'tick':20}");
    peer_say(ann, "{'op':'attack','seq':2,'tick':17,'seen_tick':5}");
    host_run(1);
    host_finish();
    json_t *notes = evidence_of_the_match();
    ck_assert_str_eq(objects_column(notes, "type"), "round_trip claim_capped late");
    only_like(notes, "{'tick':4,'entity':1,'ms':50}");
    only_like(notes, "{'seq':2,'claimed_tick':5,'seen_tick':13,'applied_tick':20}");
    only_like(notes, "{'type':'late','seq':2,'meant_tick':17,'applied_tick':20}");
}

TEST(drops_floods_resumes_and_recoveries_are_noted_and_a_leave_is_not)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *flooder = peer_join("r1", "bob");
    peer_say(peer_join("r1", "cat"), "{'op':'leave'}");
    peer_drop(ann);
    for (int seq = 1; !flooder->is_closed; seq++)
        peer_say(flooder, "{'op':'face','facing':1,'seq':%d}", seq);
    peer_try_join("'room':'r1','resume':'%s','last_tick':0", ann->session.resume_token.text);
    host_run(HZ);
    host_crash();
    host_restart();
    host_run(1);
    host_finish();
    json_t *notes = evidence_of_the_match();
    ck_assert_str_eq(objects_column(notes, "type"), "dropped limited dropped resumed recovered");
    ck_assert_str_eq(objects_column(notes, "entity"), "1 2 2 1 0");
    only_like(notes, "{'entity':2,'error':'rate_limited'}");
    only_like(notes, "{'type':'resumed','has_snapshot':0}");
}

static uint64_t checksum_of_a_turn(const char *stamp)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_run(9);
    peer_say(ann, "{'op':'face','facing':1%s}", stamp);
    host_run(1);
    host_finish();
    return journal_verify(journal_at(journal_count() - 1)).checksum;
}

TEST(evidence_is_outside_the_checksum)
{
    uint64_t late = checksum_of_a_turn(",'tick':2");
    only_like(evidence_of_the_match(), "{'type':'late'}");
    ck_assert_uint_eq(checksum_of_a_turn(""), late);
}
