/* The send rate, and the events that a client leaves out. */
#include "support/host.h"

enum { HZ = 60 };

static host_peer *play_a_round(const char *options)
{
    host_start();
    host_peer *ann = peer_try_join("'room':'r1'%s", options);
    for (int tick = 1; tick < 3 * HZ; tick++) {
        peer_say(ann, "{'op':'move','dir':%d,'seq':%d}", tick * 100, tick);
        if (tick % 25 == 0)
            peer_say(ann, "{'op':'switch','form':'%s'}", tick % 100 == 25 ? "wolf" : "mist");
        host_run(1);
    }
    return ann;
}

TEST(a_lower_send_rate_makes_fewer_writes_of_the_same_events)
{
    host_peer *every_tick = play_a_round("");
    ck_assert_uint_eq(every_tick->writes, 3 * HZ);
    host_stop();
    static const int rates[] = {20, 25, 1};
    for (size_t i = 0; i < FS_COUNT(rates); i++) {
        host_def()->send_hz = rates[i];
        host_peer *ann = play_a_round("");
        ck_assert_int_eq(object_int(peer_welcome(ann), "send_hz"), rates[i]);
        ck_assert_uint_eq(ann->writes, 1 + 3 * rates[i]);
        assert_same_objects(ann->events, every_tick->events);
        only_like(ann->acks, "{'seq':%d}", 3 * HZ - 1);
        host_stop();
    }
}

TEST(ticks_that_wait_for_a_write_go_before_any_farewell)
{
    host_def()->send_hz = 1;
    host_start();
    host_peer *removed = peer_join("r1", "ann");
    host_peer *stopped = peer_watch("r1");
    host_peer *ended = peer_join("r2", "bob");
    host_direct("r1", 1, "{'op':'despawn'}");
    host_direct("r2", 1, "{'op':'face','facing':5}");
    host_run(1);
    host_direct("r2", 0, "{'op':'end_match'}");
    host_run(1);
    only_like(removed->events, "{'type':'despawned'}");
    assert_peer_failed(removed, "removed");
    only_like(ended->events, "{'type':'faced'}");
    ck_assert_uint_eq(json_array_size(stopped->events), 0);
    host_finish();
    only_like(stopped->events, "{'type':'despawned'}");
}

TEST(omitted_events_are_left_out_and_the_rest_keep_their_order)
{
    host_peer *everything = play_a_round("");
    host_stop();
    host_peer *choosy = play_a_round(",'omit':['sfx','action']");
    json_t *expected = object_keep(json_array());
    for (size_t i = 0; i < json_array_size(everything->events); i++) {
        json_t *event = json_array_get(everything->events, i);
        const char *type = object_text(event, "type");
        if (strcmp(type, "sfx") != 0 && strcmp(type, "action") != 0)
            json_array_append(expected, event);
    }
    ck_assert_uint_gt(count_like(everything->events, "{'type':'sfx'}"), 0);
    ck_assert_uint_gt(count_like(expected, "{'type':'switch_result'}"), 0);
    ck_assert_uint_gt(count_like(expected, "{'type':'gfx'}"), 0);
    assert_same_objects(choosy->events, expected);
    only_like(everything->snapshot, "{'type':'channel_clip'}");
    ck_assert_uint_eq(count_like(choosy->snapshot, "{'type':'channel_clip'}"), 0);
    host_stop();
}

TEST(only_presentation_may_be_omitted)
{
    host_start();
    static const char *const lists[] = {"['hit']", "['sfx','smell']", "[7]", "'sfx'"};
    for (size_t i = 0; i < FS_COUNT(lists); i++) {
        host_peer *peer = peer_try_join("'room':'r1','omit':%s", lists[i]);
        assert_peer_failed(peer, "bad_field");
        ck_assert_str_eq(peer->session.error.message,
                         "join: omit: expected a list with any of gfx, sfx, action, weapon, "
                         "flipbook, submesh, anchor");
    }
    ck_assert(!peer_try_join("'room':'r1','omit':{}")->is_closed);
    host_finish();
}

TEST(only_a_player_that_asks_is_sent_what_the_predictor_reads)
{
    host_start();
    static const char *const options[] = {"'predict':true", "'predict':false",
                                          "'predict':true,'role':'spectator'"};
    for (size_t i = 0; i < FS_COUNT(options); i++) {
        host_peer *peer = peer_try_join("'room':'r1',%s", options[i]);
        ck_assert(json_is_true(json_object_get(peer_welcome(peer), "predicts")) == (i == 0));
        ck_assert_uint_eq(count_like(peer_frames(peer), "{'op':'prediction','last':true}"), i == 0);
    }
    host_finish();
}
