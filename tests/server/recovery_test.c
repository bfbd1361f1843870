/* A core that starts on the journal of one that was killed. */
#include "pack/load.h"
#include "pack/settings.h"
#include "support/host.h"
#include "world/checksum.h"

enum { HZ = 60 };

static host_peer *resume(const host_peer *old)
{
    return peer_try_join("'room':'r1','resume':'%s','last_tick':%d", old->session.resume_token.text,
                         old->session.tick);
}

static void crash_and_restart(void)
{
    host_crash();
    host_restart();
}

static const int seconds_played[] = {2, 30, 61};

TEST_EACH(a_room_comes_back_as_it_was_at_its_last_commit, i, FS_COUNT(seconds_played))
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'switch','form':'wolf','seq':1}");
    peer_say(ann, "{'op':'move','dir':4500,'seq':2}");
    host_run(seconds_played[i] * HZ - 1);
    uint64_t committed = fs_checksum_of_state(fs_match_world(host_live_match("r1")));
    peer_say(ann, "{'op':'switch','form':'mist','seq':3}");
    host_run(HZ / 2 - 1);

    crash_and_restart();
    ck_assert_int_eq(host_next_tick("r1"), seconds_played[i] * HZ);
    ck_assert_uint_eq(fs_checksum_of_state(fs_match_world(host_live_match("r1"))), committed);
    /* By now the new match has passed the ticks that the client had of the old. */
    host_run(2 * HZ);
    host_peer *back = resume(ann);
    only_like(peer_frames(back),
              "{'op':'welcome','entity':1,'match':'%s','has_snapshot':true,'seq':2}",
              ann->session.match.text);
    ck_assert_int_ne(object_int(peer_welcome(back), "epoch"),
                     object_int(peer_welcome(ann), "epoch"));
    only_like(back->snapshot, "{'type':'entity','name':'ann','form':'wolf','move_percent':0}");
    peer_say(back, "{'op':'switch','form':'mist','seq':3}");
    host_run(HZ);
    only_like(back->events, "{'type':'form_changed','to':'mist'}");
    only_like(peer_frames(resume(back)), "{'op':'welcome','has_snapshot':false}");
    ck_assert_uint_eq(journal_count(), 1);
    host_finish();
}

TEST(those_who_do_not_return_are_removed_and_then_the_room_closes)
{
    host_start();
    peer_join("r1", "ann");
    peer_watch("watched");
    host_spawn_crowd("r1", 1);
    host_run(HZ);
    crash_and_restart();
    host_run(30 * HZ - 1);
    ck_assert_uint_eq(host_stats().rooms, 2);
    host_run(2);
    ck_assert_uint_eq(host_stats().rooms, 0);
    only_like(journal_events_for(journal_at(0), 0, 0, INT32_MAX), "{'type':'despawned'}");
    host_finish();
}

TEST(the_token_of_a_join_that_was_lost_does_not_fit_whoever_gets_its_id)
{
    host_start();
    peer_join("r1", "ann");
    host_run(HZ);
    host_peer *lost = peer_join("r1", "bob");
    crash_and_restart();
    host_peer *cat = peer_join("r1", "cat");
    ck_assert_int_eq(cat->session.entity, lost->session.entity);
    assert_peer_failed(resume(lost), "stale_token");
    ck_assert(!cat->is_closed);
    host_finish();
}

static void offer_hp(const char *setting)
{
    fs_pack pack;
    fs_error error;
    ck_assert(fs_pack_load("arena", &pack, &error) &&
              fs_pack_apply_settings(&pack, &setting, 1, NULL, &error));
    fs_core_offer_pack(host_core(), &pack);
    fs_revision_destroy(pack.revision);
}

static int32_t hp_in(const char *room)
{
    return fs_match_world(host_live_match(room))->def.rules->player.hp;
}

TEST(a_room_keeps_the_rules_that_it_had_and_a_live_one_goes_on_reloading)
{
    host_start();
    offer_hp("player.hp=90");
    peer_try_join("'room':'live','live':true");
    peer_join("ranked", "bob");
    offer_hp("player.hp=70");
    host_run(31 * HZ);
    crash_and_restart();
    ck_assert_int_eq(hp_in("live"), 70);
    host_run(1);
    ck_assert_int_eq(hp_in("live"), 100);
    ck_assert_int_eq(hp_in("ranked"), 90);
    host_finish();
}

TEST(a_match_of_another_tick_rate_is_closed_and_a_damaged_one_is_left)
{
    host_start();
    peer_join("r1", "ann");
    peer_join("r2", "bob");
    host_run(HZ);
    host_crash();
    fs_buffer *damaged = &journal_at(1)->file;
    size_t size = damaged->size;
    damaged->data[size - 1] ^= 1;
    host_def()->tick_hz = 30;
    host_restart();
    ck_assert_uint_eq(host_stats().rooms, 0);
    host_stop();
    ck_assert_int_eq(journal_verify(journal_at(0)).verdict, FS_VERDICT_MATCH);
    ck_assert_uint_eq(damaged->size, size);
}
