/* What each client is sent of a tick. */
#include "base/hash.h"
#include "support/host.h"
#include "support/sampling.h"
#include "wire/array_frames.h"

static void assert_stream_is_its_view_of_the_replay(const host_peer *peer)
{
    int first_tick = object_int(json_array_get(peer_frames(peer), 0), "tick") + 1;
    assert_same_objects(peer->events,
                        journal_events_for(journal_find(peer->session.match.text),
                                           peer->session.entity, first_tick, peer->session.tick));
}

static size_t count_frames_of_kind(const json_t *frames, fs_array_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *first = json_array_get(json_array_get(frames, i), 0);
        count += first && json_integer_value(first) == kind;
    }
    return count;
}

TEST(a_busy_tick_is_one_write_that_ends_in_the_same_bytes_for_everyone)
{
    host_start();
    host_peer *players[] = {peer_join("r1", "ann"), peer_join("r1", "bob")};
    host_peer *watcher = peer_watch("r1");
    for (int tick = 1; tick <= 60; tick++) {
        for (size_t i = 0; i < FS_COUNT(players); i++) {
            players[i]->writes = 0;
            peer_say(players[i], "{'op':'face','facing':%d}", tick);
            peer_say(players[i], "{'op':'switch','form':'wolf','seq':%d}", tick);
        }
        watcher->writes = 0;
        host_run(1);
        ck_assert_uint_eq(watcher->writes, 1);
        json_t *frames = json_frames_read(watcher->last_write);
        ck_assert_uint_eq(count_frames_of_kind(frames, FS_ARRAY_PRIVATE), 0);
        /* New strings come before the private part, and the shared events after it. */
        fs_bytes shared = watcher->last_write;
        if (count_frames_of_kind(frames, FS_ARRAY_STRINGS) > 0)
            fs_bytes_skip(&shared, 4 + (size_t)fs_get_big_endian(shared.data, 4));
        for (size_t i = 0; i < FS_COUNT(players); i++) {
            fs_bytes own = players[i]->last_write;
            ck_assert_uint_eq(players[i]->writes, 1);
            ck_assert_uint_gt(own.size, watcher->last_write.size);
            ck_assert_mem_eq(own.data + own.size - shared.size, shared.data, shared.size);
        }
    }
    host_finish();
}

TEST(a_still_room_sends_one_tick_a_second)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    ann->writes = 0;
    host_run(180);
    ck_assert_uint_eq(ann->writes, 3);
    ck_assert_int_eq(ann->session.tick, 180);
    host_finish();
}

TEST(private_events_reach_only_their_owner_and_keep_their_place)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *others[] = {peer_join("r1", "bob"), peer_watch("r1")};
    peer_say(ann, "{'op':'despawn'}");
    peer_say(ann, "{'op':'face','facing':1}");
    peer_say(ann, "{'op':'switch','form':'dragon'}");
    peer_say(ann, "{'op':'face','facing':2}");
    peer_say(ann, "{'op':'despawn'}");
    host_run(1);
    ck_assert_str_eq(objects_column(objects_like(ann->events, "{'tick':3}"), "type"),
                     "rejected faced switch_result faced rejected");
    for (size_t i = 0; i < FS_COUNT(others); i++) {
        ck_assert_str_eq(objects_column(objects_like(others[i]->events, "{'tick':3}"), "type"),
                         "faced faced");
        /* Nor may the table of strings give the request away. */
        const fs_dictionary *known = &others[i]->session.dictionary;
        for (size_t s = 0; s < known->string_count; s++)
            ck_assert(!fs_text_is(known->strings[s], "dragon"));
    }
    host_finish();
}

static void assert_shows_what_it_may(const json_t *row, bool is_owner)
{
    const fs_layout *layout = fs_pool_layout(FS_ENTITIES);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        bool may = field->audience == FS_FOR_ALL || (field->audience == FS_FOR_OWNER && is_owner);
        ck_assert_msg(may == (json_object_get(row, field->name) != NULL), "%s", field->name);
    }
    ck_assert_int_eq(json_object_get(row, "energy") != NULL, is_owner);
    ck_assert_int_eq(json_object_get(row, "buffered_form") != NULL, is_owner);
}

TEST(a_snapshot_shows_private_fields_and_rows_only_to_their_owner)
{
    host_add_pack("arena", (const char *[]){"forms.mist.locked=true", NULL});
    host_start();
    host_peer *first = peer_join("r1", "ann");
    fs_command unlock = fs_command_of(FS_COMMAND_UNLOCK, 1);
    unlock.as.unlock.form = fs_text_of("mist");
    fs_match_queue(host_live_match("r1"), &unlock);
    host_peer *bob = peer_join("r1", "bob");
    host_peer *watcher = peer_watch("r1");
    host_peer *ann = peer_try_join("'room':'r1','resume':'%s'", first->session.resume_token.text);

    const host_peer *peers[] = {ann, bob, watcher};
    for (size_t i = 0; i < FS_COUNT(peers); i++) {
        for (int id = 1; id <= 2; id++)
            assert_shows_what_it_may(only_like(peers[i]->snapshot, "{'type':'entity','id':%d}", id),
                                     id == peers[i]->session.entity);
        ck_assert_uint_eq(count_like(peers[i]->snapshot, "{'type':'unlock'}"), peers[i] == ann);
    }
    host_finish();
}

TEST(a_late_joiner_sees_what_is_under_way_and_then_its_end)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    peer_say(ann, "{'op':'switch','form':'wolf'}");
    peer_say(bob, "{'op':'attack'}");
    host_run(3);
    host_peer *late = peer_watch("r1");
    only_like(late->snapshot, "{'tick':5,'name':'ann','phase':'windup','target_form':'wolf'}");
    only_like(late->snapshot, "{'type':'attack','owner':2,'strike_tick':8}");
    host_run(40);
    only_like(late->events, "{'type':'attack_finished','entity':2}");
    host_finish();
    assert_stream_is_its_view_of_the_replay(late);
}

TEST(a_tick_that_spans_frames_keeps_its_order)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_spawn_crowd("r1", 250);
    for (int i = 1; i <= 50; i++) {
        peer_say(ann, "{'op':'face','facing':%d}", i);
        peer_say(ann, "{'op':'despawn','seq':%d}", i);
    }
    ann->writes = 0;
    host_run(1);
    json_t *frames = json_frames_read(ann->last_write);
    ck_assert_uint_eq(ann->writes, 1);
    ck_assert_uint_ge(count_frames_of_kind(frames, FS_ARRAY_EVENTS), 2);
    ck_assert_uint_eq(count_frames_of_kind(frames, FS_ARRAY_EVENTS_LAST), 1);
    only_like(ann->acks, "{'seq':50,'tick':1}");
    host_finish();
    assert_stream_is_its_view_of_the_replay(ann);
}

static void act_at_random(host_peer *peer, uint64_t *random, int seq)
{
    static const char *const forms[] = {"human", "wolf", "mist", "dragon"};
    uint32_t angle = fs_random_below(random, FS_ANGLE_FULL);
    uint32_t kind = fs_random_below(random, 10);
    if (kind < 3)
        peer_say(peer, "{'op':'move','dir':%u,'seq':%d}", angle, seq);
    else if (kind < 7)
        peer_say(peer, "{'op':'attack','facing':%u,'seq':%d}", angle, seq);
    else if (kind < 9)
        peer_say(peer, "{'op':'switch','form':'%s','seq':%d}", forms[angle % 4], seq);
    else
        peer_say(peer, "{'op':'damage','amount':1,'tick':%u}", peer->session.tick + angle % 20);
}

TEST_EACH(each_clients_stream_is_its_view_of_the_replay, seed, sampled(5))
{
    enum { PLAYERS = 12, JOIN_GAP_TICKS = 20, LEAVE_TICK = 500, TICKS = 700 };
    host_add_pack("arena", (const char *[]){"forms.human.attack.range_mm=20000",
                                            "player.critical_percent=30", "player.hp=50", NULL});
    host_def()->match_key[0] = (uint8_t)seed;
    host_start();
    peers_split_bytes((uint64_t)seed);
    uint64_t random = (uint64_t)seed;
    host_peer *watcher = peer_watch("r0");
    host_peer *players[PLAYERS];
    size_t count = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < count; i++) {
            if (tick == LEAVE_TICK && i % 4 == 3)
                peer_drop(players[i]);
            if (!players[i]->connection)
                continue;
            players[i]->is_slow = tick < LEAVE_TICK && fs_random_below(&random, 4) == 0;
            if (players[i]->is_congested && fs_random_below(&random, 4) == 0)
                peer_drain(players[i]);
            while (fs_random_below(&random, 6) == 0)
                act_at_random(players[i], &random, tick + 1);
        }
        if (count < PLAYERS && tick % JOIN_GAP_TICKS == 0) {
            players[count] = peer_join(count % 3 ? "r0" : "r1", "player");
            count++;
        }
        host_run(1);
    }
    host_finish();
    ck_assert_uint_gt(count_like(watcher->events, "{'type':'died'}"), 0);
    assert_stream_is_its_view_of_the_replay(watcher);
    for (size_t i = 0; i < count; i++) {
        ck_assert_int_ge(players[i]->session.tick, LEAVE_TICK - 60);
        assert_stream_is_its_view_of_the_replay(players[i]);
    }
}
