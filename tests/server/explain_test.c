/* `formshift replay explain` on matches that the server's core has recorded. */
#include "support/host.h"
#include "support/program.h"

static const char *explain(const char *question)
{
    const fs_buffer *file = &journal_at(0)->file;
    scratch_write_bytes("m.fsr", file->data, file->size);
    return program_exited(program_run("replay explain m.fsr %s", question), 0)->out;
}

/* Her pong takes 3 ticks, which is 50 ms. */
static host_peer *join_with_a_round_trip(void)
{
    host_peer *ann = peer_try_join("'room':'r1','name':'ann','heartbeat':true");
    host_run(3);
    peer_say(ann, "{'op':'pong','id':%d}",
             object_int(only_like(peer_frames(ann), "{'op':'ping'}"), "id"));
    return ann;
}

TEST(an_attack_shows_its_own_lateness_and_capped_claim_and_no_strangers)
{
    host_start();
    host_peer *ann = join_with_a_round_trip();
    host_peer *bob = peer_join("r1", "bob");
    host_direct("r1", 1, "{'op':'teleport','x':0,'z':0}");
    host_direct("r1", 2, "{'op':'teleport','x':0,'z':15000}");
    host_run(200 - host_next_tick("r1"));
    peer_say(bob, "{'op':'attack','seq':3,'tick':150}");
    peer_say(ann, "{'op':'face','facing':1,'seq':1,'tick':195}");
    peer_say(ann, "{'op':'face','facing':2,'seq':2,'tick':196}");
    peer_say(ann, "{'op':'attack','seq':3,'tick':197,'seen_tick':100}");
    host_run(10);
    peer_say(ann, "{'op':'attack','seq':4,'tick':209}");
    host_run(10);
    host_finish();

    json_t *id = only_like(
        objects_like(journal_events_for(journal_at(0), JOURNAL_DIRECTOR, 0, 220), "{'entity':1}"),
        "{'type':'attack_started'}");
    fs_error question;
    fs_error_set(&question, "--attack %d --json", object_int(id, "attack"));
    json_t *found = objects_of_lines(explain(question.message));
    /* She may claim her round trip of 3 ticks, and 4 more for interpolation and rounding. */
    only_like(found, "{'type':'attack','tick':200,'seen_tick':193,'rewind_ticks':7}");
    only_like(found,
              "{'type':'claim_capped','claimed_tick':100,'seen_tick':193,'is_this_command':true}");
    only_like(found, "{'type':'late','meant_tick':197,'applied_tick':200,'is_this_command':true}");
    only_like(found, "{'type':'late','seq':4,'is_this_command':false}");
    only_like(found, "{'type':'late_moves','count':2,'worst_ticks':5}");
    only_like(found, "{'type':'round_trip','tick':4,'ms':50}");
    ck_assert_uint_eq(count_like(found, "{'entity':2}"), 0);

    const char *text = explain("--entity ann --tick 210");
    assert_contains(text, "ann's attack was refused: on cooldown until tick 224");
    assert_contains(text, "ann's attack, the one above, arrived 1 tick late");
    assert_contains(text, "outside the checksum");
}

TEST(floods_drops_resumes_and_restarts_are_shown)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_drop(ann);
    for (int seq = 1; !bob->is_closed; seq++)
        peer_say(bob, "{'op':'face','facing':1,'seq':%d}", seq);
    peer_try_join("'room':'r1','resume':'%s','last_tick':0", ann->session.resume_token.text);
    host_run(60);
    host_crash();
    host_restart();
    host_run(200);
    host_finish();
    ck_assert_str_eq(
        objects_column(objects_of_lines(explain("--entity ann --tick 10 --json")), "type"),
        "match state nearest network dropped resumed recovered");
    const char *text = explain("--entity bob --tick 10");
    assert_contains(text, "bob had sent too many commands");
    assert_contains(text, "The server closed bob's connection: rate_limited");
    /* Long after, only a drop with no return is shown. */
    ck_assert_uint_eq(count_like(objects_of_lines(explain("--entity bob --tick 200 --json")),
                                 "{'type':'dropped'}"),
                      1);
    ck_assert_uint_eq(count_like(objects_of_lines(explain("--entity ann --tick 200 --json")),
                                 "{'type':'dropped'}"),
                      0);
}
