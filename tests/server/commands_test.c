/* When a client's commands apply, and how they are answered. */
#include "support/host.h"

static const char *turns(const host_peer *peer, const char *field)
{
    return objects_column(objects_like(peer->events, "{'type':'faced'}"), field);
}

TEST(an_ack_names_the_last_seq_of_its_tick_and_goes_to_the_sender_alone)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(ann, "{'op':'face','facing':1,'seq':1}");
    peer_say(ann, "{'op':'face','facing':2,'seq':2}");
    peer_say(ann, "{'op':'face','facing':3}");
    host_run(3);
    peer_say(ann, "{'op':'move','speed_percent':0,'seq':9}");
    host_run(3);
    ck_assert_str_eq(objects_column(ann->acks, "seq"), "2 9");
    ck_assert_str_eq(objects_column(ann->acks, "tick"), "2 5");
    ck_assert_uint_eq(json_array_size(bob->acks), 0);
    host_finish();
}

TEST(an_early_command_waits_for_its_tick_and_holds_back_later_ones)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'face','facing':1,'tick':10,'seq':1}");
    peer_say(ann, "{'op':'face','facing':2,'tick':5,'seq':2}");
    peer_say(ann, "{'op':'face','facing':3,'tick':20,'seq':3}");
    host_run(30);
    ck_assert_str_eq(turns(ann, "facing"), "1 2 3");
    ck_assert_str_eq(turns(ann, "tick"), "10 10 20");
    ck_assert_str_eq(objects_column(ann->acks, "tick"), "10 20");
    host_finish();
}

TEST(a_late_command_applies_next_and_none_waits_more_than_a_second)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_run(20);
    peer_say(ann, "{'op':'face','facing':1,'tick':3}");
    peer_say(ann, "{'op':'face','facing':2,'tick':2147483647}");
    host_run(100);
    ck_assert_str_eq(turns(ann, "tick"), "21 80");
    host_finish();
}

TEST(an_illegal_command_is_rejected_and_acknowledged)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'attack','seq':1}");
    peer_say(ann, "{'op':'attack','seq':2}");
    host_run(1);
    only_like(ann->events, "{'type':'rejected','command':'attack','reason':'on_cooldown','seq':2}");
    only_like(ann->acks, "{'seq':2}");
    ck_assert(!ann->is_closed);
    host_finish();
}

static const char *const directors_commands[] = {
    "'op':'spawn','name':'twin'",  "'op':'despawn'",
    "'op':'damage','amount':5",    "'op':'modify','cost_discount_percent':100",
    "'op':'unlock','form':'wolf'",
};

TEST_EACH(a_directors_command_from_a_player_is_rejected, i, FS_COUNT(directors_commands))
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{%s,'seq':4}", directors_commands[i]);
    host_run(2);
    only_like(ann->events, "{'type':'rejected','reason':'forbidden','seq':4}");
    ck_assert_uint_eq(json_array_size(ann->events), 1);
    ck_assert(!ann->is_closed);
    host_finish();
}

TEST(a_player_steers_only_its_own_entity)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(bob, "{'op':'face','facing':1,'entity':1}");
    host_run(1);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'faced','entity':1}"), 0);
    host_finish();
}

TEST(a_spectators_command_is_rejected_and_never_reaches_the_match)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *watcher = peer_watch("r1");
    peer_say(watcher, "{'op':'face','facing':1,'seq':3}");
    host_run(1);
    only_like(watcher->events, "{'type':'rejected','command':'face','reason':'forbidden','seq':3}");
    only_like(watcher->acks, "{'seq':3}");
    ck_assert_uint_eq(json_array_size(ann->events), 0);
    host_finish();
}
