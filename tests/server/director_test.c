/* A game's backend, directing a room over the wire. */
#include "support/host.h"
#include "support/jwt.h"

static host_peer *join_director(void)
{
    return peer_try_join("'room':'r1','ticket':'%s'", jwt_of("'room':'r1','role':'director'"));
}

static host_peer *start_with_director(void)
{
    host_def()->secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, strlen(JWT_SECRET)};
    host_def()->is_open = true;
    host_start();
    return join_director();
}

static size_t results_of(const host_peer *peer)
{
    return count_like(peer_frames(peer), "{'op':'result'}");
}

TEST(its_commands_reach_any_entity_and_are_recorded)
{
    host_peer *director = start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(director, "{'op':'teleport','entity':1,'x':1000,'z':2000}");
    peer_say(director, "{'op':'damage','entity':1,'amount':30}");
    peer_say(director, "{'op':'heal','entity':1,'amount':10}");
    peer_say(director, "{'op':'set_team','entity':1,'team':2}");
    peer_say(director, "{'op':'grant_skill','entity':1,'skill':'pounce','level':3}");
    peer_say(director, "{'op':'modify','entity':1,'windup_delta_ms':-50}");
    peer_say(director, "{'op':'freeze','entity':1}");
    peer_say(director, "{'op':'set_key','key':'round','number':2}");
    peer_say(director, "{'op':'emit','name':'gong','text':'{}','seq':9}");
    host_run(1);
    peer_say(ann, "{'op':'attack'}");
    peer_say(director, "{'op':'damage','entity':1,'amount':80}");
    host_run(1);
    peer_say(director, "{'op':'revive','entity':1}");
    host_run(1);

    only_like(ann->events, "{'type':'teleported','x':1000,'z':2000}");
    only_like(ann->events, "{'type':'healed','hp':80}");
    only_like(ann->events, "{'type':'team_changed','team':2}");
    only_like(ann->events, "{'type':'skill','skill':'pounce','level':3}");
    only_like(ann->events, "{'type':'modified','windup_delta_ms':-50}");
    only_like(ann->events, "{'type':'rejected','reason':'frozen'}");
    only_like(ann->events, "{'type':'key','entity':0,'key':'round','number':2}");
    only_like(ann->events, "{'type':'custom','name':'gong','text':'{}'}");
    only_like(ann->events, "{'type':'revived','hp':100}");
    only_like(director->acks, "{'seq':9}");
    ck_assert_uint_eq(json_array_size(ann->acks), 0);
    host_finish();
    assert_same_objects(director->events,
                        journal_events_for(journal_at(0), JOURNAL_DIRECTOR, 1, INT32_MAX));
}

TEST(it_sees_what_is_private_and_nobody_sees_its_refusals)
{
    host_peer *first = start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *watcher = peer_watch("r1");
    peer_say(ann, "{'op':'switch','form':'bat'}");
    peer_say(first, "{'op':'revive','entity':1,'seq':4}");
    peer_say(first, "{'op':'attack','seq':5}");
    host_run(1);
    only_like(first->events, "{'type':'switch_result','entity':1,'result':'invalid_target'}");
    only_like(first->events, "{'type':'rejected','seq':4,'reason':'alive','by_director':true}");
    only_like(first->events, "{'type':'rejected','seq':5,'reason':'unknown_entity'}");
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rejected'}"), 0);
    ck_assert_uint_eq(count_like(watcher->events, "{'type':'rejected'}"), 0);
    only_like(join_director()->snapshot, "{'type':'entity','energy':100,'last_seq':0}");
    host_finish();
}

TEST(a_player_cannot_direct_or_act_for_another)
{
    start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(bob, "{'op':'end_match'}");
    peer_say(bob, "{'op':'play_action','action':'grounddie'}");
    peer_say(bob, "{'op':'face','facing':1,'entity':1}");
    host_run(1);
    ck_assert_uint_eq(count_like(bob->events, "{'type':'rejected','reason':'forbidden'}"), 2);
    ck_assert_int_eq(object_int(only_like(ann->events, "{'type':'faced'}"), "entity"), 2);
    ck_assert(!journal_at(0)->has_ended);
    host_finish();
}

TEST(its_spawn_and_a_join_in_one_tick_get_their_own_ids)
{
    host_peer *director = start_with_director();
    peer_say(director, "{'op':'spawn','npc':'swarm','entity':1,'seq':7}");
    host_peer *ann = peer_join("r1", "ann");
    ck_assert_int_eq(ann->session.entity, 1);
    only_like(director->events, "{'type':'spawned','entity':2,'kind':'npc','seq':7}");
    host_finish();
}

TEST(a_player_whose_entity_it_despawns_is_told_and_closed)
{
    host_peer *director = start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(director, "{'op':'despawn','entity':1}");
    host_run(3);
    only_like(ann->events, "{'type':'despawned'}");
    assert_peer_failed(ann, "removed");
    ck_assert_uint_eq(count_like(director->events, "{'type':'rejected'}"), 0);
    host_finish();
}

TEST(a_late_joiner_sees_the_scoreboard)
{
    host_peer *director = start_with_director();
    peer_join("r1", "ann");
    peer_say(director, "{'op':'set_key','entity':1,'key':'kills','add':2}");
    peer_say(director, "{'op':'set_key','key':'mode','text':'duel'}");
    host_run(1);
    host_peer *late = peer_watch("r1");
    only_like(late->snapshot, "{'type':'stored_key','entity':1,'key':'kills','number':2}");
    only_like(late->snapshot, "{'type':'stored_key','entity':0,'key':'mode','text':'duel'}");
    host_finish();
}

TEST(the_result_is_announced_only_once_it_is_on_disk)
{
    host_peer *director = start_with_director();
    host_peer *ann = peer_join("r1", "ann");
    journal_stall(true);
    peer_say(director, "{'op':'end_match','result':'ann wins'}");
    /* Longer than the wait for a join, which must not apply. */
    host_run(60 * 12);
    peer_say(ann, "{'op':'attack'}");
    ck_assert(journal_at(0)->has_ended && !journal_at(0)->is_end_committed);
    ck_assert_uint_eq(results_of(ann) + results_of(director), 0);
    ck_assert_uint_eq(count_like(director->events, "{'type':'match_ended'}"), 0);
    ck_assert(!ann->is_closed);
    ck_assert_uint_eq(host_stats().rooms, 0);

    journal_stall(false);
    host_run(31);
    fs_replay_report report = journal_verify(journal_at(0));
    ck_assert_str_eq(report.result.text, "ann wins");
    only_like(peer_frames(ann), "{'op':'result','result':'ann wins','ticks':3,'checksum':'%s'}",
              fs_checksum_text_of(report.checksum).text);
    ck_assert_uint_eq(results_of(director), 1);
    ck_assert(ann->is_closed && director->is_closed);
    ck_assert_str_eq(ann->session.error_code.text, "ended");
    host_finish();
}

TEST(a_match_that_lost_a_record_gets_no_result)
{
    host_peer *director = start_with_director();
    journal_lose_record();
    peer_say(director, "{'op':'end_match','result':'ann wins'}");
    host_run(2);
    ck_assert_uint_eq(results_of(director), 0);
    assert_peer_failed(director, "not_recorded");
    host_finish();
}

TEST(the_rooms_name_is_free_for_the_next_match_at_once)
{
    host_peer *director = start_with_director();
    peer_say(director, "{'op':'end_match'}");
    host_peer *too_late = peer_connect();
    host_run(1);
    peer_say(too_late, "{'op':'join','protocol':1,'room':'r1'}");
    host_run(1);
    ck_assert_uint_eq(results_of(director), 1);
    ck_assert_str_ne(too_late->session.match.text, director->session.match.text);
    ck_assert_int_eq(too_late->session.state, FS_CLIENT_JOINED);
    host_finish();
}

TEST(a_room_takes_eight_directors)
{
    start_with_director();
    for (int i = 1; i < 8; i++)
        ck_assert_int_eq(join_director()->session.state, FS_CLIENT_JOINED);
    assert_peer_failed(join_director(), "room_full");
    host_finish();
}

TEST(it_may_send_far_more_at_once_than_a_player)
{
    host_peer *director = start_with_director();
    for (int i = 0; i < 2000; i++)
        peer_say(director, "{'op':'spawn','matter':'blood_vial','x':%d,'z':0}", i);
    host_run(1);
    ck_assert_uint_eq(count_like(director->events, "{'type':'spawned'}"), 2000);
    host_finish();
}

TEST(not_even_a_director_may_reload)
{
    host_peer *director = start_with_director();
    peer_say(director, "{'op':'reload','revision':'%s'}",
             object_text(journal_at(0)->start, "revision"));
    host_run(1);
    only_like(director->events, "{'type':'rejected','command':'reload','reason':'forbidden'}");
    host_finish();
}
