#include "fuzz/seeds/seeds.h"
#include "fuzz/steps.h"
#include "pack/load.h"
#include "support/host.h"

/* Moves what the peer has been sent since the last call to the input, and lets time pass. */
static void run_and_record(fs_buffer *input, host_peer *peer, uint8_t ticks)
{
    host_run(ticks);
    fs_bytes rest = fs_buffer_bytes(&peer->received);
    fs_error error;
    for (fs_bytes payload; fs_frame_take(&rest, &payload, &error) == FS_FRAME_WHOLE;)
        fuzz_append_step(input, (fuzz_step){.kind = FUZZ_SEND_FRAME, .bytes = payload});
    peer->received.size = 0;
    fuzz_append_step(input, (fuzz_step){.kind = FUZZ_WAIT, .amount = ticks});
}

static const char *const joins[] = {"'predict':true,'heartbeat':true", "'role':'spectator'",
                                    "'predict':true"};

TEST_EACH(a_fight, i, FS_COUNT(joins))
{
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load(i ? "wuxia" : "arena", &pack, &error), "%s", error.message);
    host_def()->tick_hz = FS_CORE_TICK_HZ_MIN;
    host_start();
    fs_core_offer_pack(host_core(), &pack);
    host_peer *bob = peer_try_join("'room':'r1','pack':'%s'", pack.name.text);
    host_peer *ann = peer_try_join("'room':'r1',%s", joins[i]);
    fs_buffer input = {0};
    peer_say(ann, "{'op':'ping','id':1}");
    peer_say(bob, "{'op':'move','dir':9000}");
    peer_say(bob, "{'op':'cast','skill':'%s','x':0,'z':0}", i ? "meteor" : "pounce");
    run_and_record(&input, ann, 3);
    seed_save_bytes("client", fs_buffer_bytes(&input));
    peer_say(ann, "{'op':'switch','form':'wolf','seq':1}");
    peer_say(bob, "{'op':'cast','skill':'shield'}");
    run_and_record(&input, ann, 15);
    peer_say(ann, "{'op':'cast','skill':'thorns','seq':2}");
    peer_say(bob, "{'op':'cast','skill':'thorns'}");
    run_and_record(&input, ann, 15);
    host_direct("r1", 1, "{'op':'damage','amount':1000}");
    run_and_record(&input, ann, 2);

    fuzz_append_step(&input, (fuzz_step){.kind = FUZZ_DROP});
    ann = peer_try_join("'room':'r1',%s,'resume':'%s','last_tick':%d", joins[i],
                        ann->session.resume_token.text, ann->session.tick);
    run_and_record(&input, ann, 1);
    host_direct("r1", 0, "{'op':'end_match','result':'won'}");
    run_and_record(&input, ann, 10);
    seed_save("client", &input);
    host_finish();
    fs_revision_destroy(pack.revision);
}

TEST(a_refusal)
{
    host_start();
    fs_buffer input = {0};
    run_and_record(&input, peer_try_join("'room':'r1','pack':'none'"), 1);
    seed_save("client", &input);
    host_finish();
}

TEST(vocabulary)
{
    const dictionary words = {.target = "client", .is_msgpack = true};
    dictionary_add(words, "op error code message timeout slow_reader draining seconds");
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        dictionary_add_layout(words, fs_event_layout(type));
}
