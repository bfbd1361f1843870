/* Players whose connections end, and who come back. */
#include "support/host.h"

enum { HZ = 60 };

static host_peer *resume(const char *room, const char *token)
{
    return peer_try_join("'room':'%s','resume':'%s'", room, token);
}

TEST(f4_a_resume_takes_the_entity_from_a_socket_that_seems_alive)
{
    host_def()->limits.room_size = 1;
    host_start();
    host_peer *old = peer_join("r1", "ann");
    host_peer *watcher = peer_watch("r1");
    old->lingers = true;
    peer_say(old, "{'op':'switch','form':'wolf','seq':7}");
    host_run(31);

    host_peer *fresh = resume("r1", old->session.resume_token.text);
    assert_peer_failed(old, "replaced");
    ck_assert_int_eq(fresh->session.entity, 1);
    only_like(fresh->snapshot, "{'type':'entity','name':'ann','form':'wolf','last_seq':7}");

    peer_say(old, "{'op':'face','facing':222}");
    peer_say(old, "{'op':'leave'}");
    peer_drop(old);
    peer_say(fresh, "{'op':'face','facing':333}");
    host_run(10);
    only_like(fresh->events, "{'type':'faced','facing':333}");
    only_like(watcher->events, "{'type':'faced'}");
    ck_assert_uint_eq(count_like(watcher->events, "{'type':'despawned'}"), 0);
    ck_assert_uint_eq(count_like(watcher->events, "{'type':'spawned'}"), 0);
    host_finish();
}

TEST(a_token_is_good_only_for_its_own_entity_and_match)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_join("r1", "bob");
    host_peer *cat = peer_join("r2", "cat");
    const char *token = ann->session.resume_token.text;
    fs_label for_bob = ann->session.resume_token;
    for_bob.text[0] = '2';
    fs_label cut = ann->session.resume_token;
    cut.text[strlen(token) - 1] = '\0';

    assert_peer_failed(resume("r2", token), "stale_token");
    assert_peer_failed(resume("nowhere", token), "stale_token");
    assert_peer_failed(resume("r1", for_bob.text), "stale_token");
    assert_peer_failed(resume("r1", cut.text), "stale_token");
    assert_peer_failed(resume("r1", "nonsense"), "stale_token");
    ck_assert(!ann->is_closed && !bob->is_closed && !cat->is_closed);
    ck_assert_uint_eq(host_stats().rooms, 2);

    peer_say(ann, "{'op':'leave'}");
    host_run(1);
    assert_peer_failed(resume("r1", token), "stale_token");
    host_finish();
}

static host_peer *catch_up(const host_peer *old)
{
    return peer_try_join("'room':'r1','resume':'%s','last_tick':%d", old->session.resume_token.text,
                         old->session.tick);
}

static bool has_snapshot(const host_peer *peer)
{
    return json_is_true(json_object_get(peer_welcome(peer), "has_snapshot"));
}

static const fs_entity *entity_of(int32_t id)
{
    return fs_world_entity(fs_match_world(host_live_match("r1")), id);
}

TEST(a_dropped_entity_stops_and_stays_for_thirty_seconds)
{
    host_start();
    host_peer *watcher = peer_watch("r1");
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'move','dir':0}");
    peer_say(ann, "{'op':'move','dir':9000,'tick':%d}", host_next_tick("r1") + 10);
    peer_drop(ann);
    int32_t dropped = host_next_tick("r1");
    host_run(30 * HZ + 1);
    only_like(watcher->events, "{'type':'moved','vx':0,'vz':0,'tick':%d}", dropped + 10);
    only_like(watcher->events, "{'type':'despawned','tick':%d}", dropped + 30 * HZ);
    assert_peer_failed(catch_up(ann), "stale_token");
    host_finish();
}

TEST(a_room_waits_for_its_only_player_until_the_last_tick_of_the_hold)
{
    host_def()->hold_s = 2;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    ck_assert_int_eq(object_int(peer_welcome(ann), "hold_s"), 2);
    peer_drop(ann);
    host_run(2 * HZ);
    host_peer *back = catch_up(ann);
    ck_assert_int_eq(object_int(peer_welcome(back), "entity"), 1);
    peer_drop(back);
    host_run(2 * HZ);
    ck_assert_uint_eq(host_stats().rooms, 1);
    host_run(1);
    ck_assert_uint_eq(host_stats().rooms, 0);
    host_finish();
}

TEST(a_fault_of_the_clients_own_or_a_director_ends_the_hold)
{
    host_start();
    host_peer *watcher = peer_watch("r1");
    host_peer *rude = peer_join("r1", "rude");
    host_peer *kicked = peer_join("r1", "kicked");
    peer_say(rude, "{'op':'nonsense'}");
    assert_peer_failed(catch_up(rude), "stale_token");
    peer_drop(kicked);
    host_direct("r1", 2, "{'op':'despawn'}");
    host_run(1);
    assert_peer_failed(catch_up(kicked), "stale_token");
    ck_assert_str_eq(
        objects_column(objects_like(watcher->events, "{'type':'despawned'}"), "entity"), "1 2");
    host_finish();
}

/* Two rooms have the same things happen, but only in `r1` does the player drop. */
TEST(f5_cooldowns_hp_energy_form_and_statuses_are_as_with_no_drop)
{
    host_add_pack("arena", (const char *[]){"skills.pounce.cooldown_ms=30000", NULL});
    host_start();
    const char *rooms[] = {"r1", "r2"};
    host_peer *players[2];
    for (int i = 0; i < 2; i++) {
        players[i] = peer_connect();
        peer_say(players[i], "{'op':'join','protocol':1,'room':'%s'}", rooms[i]);
    }
    host_run(1);
    for (int i = 0; i < 2; i++) {
        host_direct(rooms[i], 1, "{'op':'teleport','x':0,'z':0,'facing':0}");
        host_direct(rooms[i], 1, "{'op':'damage','amount':30}");
        peer_say(players[i], "{'op':'switch','form':'wolf','tick':2}");
        peer_say(players[i], "{'op':'cast','skill':'pounce','x':0,'z':3000,'tick':40}");
    }
    host_run(40);
    for (int i = 0; i < 2; i++)
        host_direct(rooms[i], 1, "{'op':'apply_status','status':'bleeding'}");
    peer_drop(players[0]);
    host_run(2 * HZ - 1);

    host_peer *back[2];
    for (int i = 0; i < 2; i++) {
        back[i] = peer_connect();
        peer_say(back[i], "{'op':'join','protocol':1,'room':'%s','resume':'%s'}", rooms[i],
                 players[i]->session.resume_token.text);
    }
    host_run(1);
    assert_same_objects(back[0]->snapshot, back[1]->snapshot);
    int now = object_int(peer_welcome(back[0]), "tick");
    only_like(back[0]->snapshot, "{'type':'known_skill','ready_tick':%d}", now + 28 * HZ);
    only_like(back[0]->snapshot, "{'type':'active_status','status':'bleeding'}");
    /* One period of the bleeding has passed. It has spent 30, and regained 5 a second since tick 2.
     */
    only_like(back[0]->snapshot, "{'type':'entity','hp':68,'form':'wolf','energy':%d}",
              70 + (now - 2) * 5 / HZ);
    host_finish();
}

static json_t *events_after(const json_t *events, int32_t tick)
{
    json_t *later = object_keep(json_array());
    for (size_t i = 0; i < json_array_size(events); i++)
        if (object_int(json_array_get(events, i), "tick") > tick)
            json_array_append(later, json_array_get(events, i));
    return later;
}

static void fight_for(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (i % 50 == 0)
            host_direct("r1", 1,
                        i % 100 ? "{'op':'switch','form':'mist'}"
                                : "{'op':'switch','form':'wolf'}");
        if (i % 20 == 0)
            host_direct("r1", 2, "{'op':'attack'}");
        host_run(1);
    }
}

/* Gives what the first player was sent after tick 30, whether or not it dropped there. */
static json_t *events_of_a_fight(bool drops, int away_ticks)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_join("r1", "bob");
    peer_say(ann, "{'op':'face','facing':1,'tick':30}");
    host_run(29);
    ck_assert_int_eq(ann->session.tick, 30);
    if (drops)
        peer_drop(ann);
    fight_for(away_ticks);
    if (drops) {
        ann = catch_up(ann);
        ck_assert(!has_snapshot(ann));
        ck_assert_uint_eq(json_array_size(ann->snapshot), 0);
        ck_assert_int_eq(ann->session.tick, object_int(peer_welcome(ann), "tick"));
    } else {
        host_run(1);
    }
    fight_for(HZ);
    json_t *events = events_after(ann->events, 30);
    host_stop();
    return events;
}

TEST(each_missed_event_comes_once_and_in_order_with_the_private_ones)
{
    for (int away_s = 1; away_s <= 29; away_s += 28) {
        json_t *undisturbed = events_of_a_fight(false, away_s * HZ);
        ck_assert_uint_gt(count_like(undisturbed, "{'type':'switch_result'}"), 2);
        assert_same_objects(events_of_a_fight(true, away_s * HZ), undisturbed);
    }
}

TEST(a_half_open_link_may_have_lost_seconds_that_the_server_thinks_sent)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_join("r1", "bob");
    fight_for(10 * HZ);
    int32_t last_tick = ann->session.tick;
    for (int second = 0; second < 5; second++) {
        peer_say(ann, "{'op':'ping'}");
        fight_for(HZ);
    }
    host_peer *back = peer_try_join("'room':'r1','resume':'%s','last_tick':%d",
                                    ann->session.resume_token.text, last_tick);
    ck_assert(!has_snapshot(back));
    assert_same_objects(events_after(ann->events, last_tick), back->events);
    host_finish();
}

TEST(a_client_that_is_too_far_behind_or_ahead_gets_a_snapshot)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    const char *token = ann->session.resume_token.text;
    host_peer *ahead = peer_try_join("'room':'r1','resume':'%s','last_tick':999", token);
    ck_assert(has_snapshot(ahead));
    peer_drop(ahead);

    /* Each tick is about 15 KiB, and a room keeps 1 MiB. */
    for (int tick = 0; tick < 80; tick++) {
        int32_t first = host_spawn_crowd("r1", 100);
        for (int32_t id = first; id < first + 100; id++)
            host_direct("r1", id, "{'op':'despawn'}");
        host_run(1);
    }
    host_peer *behind = catch_up(ahead);
    ck_assert(has_snapshot(behind));
    only_like(behind->snapshot, "{'type':'entity','name':'ann'}");
    ck_assert_uint_eq(json_array_size(behind->events), 0);
    host_finish();
}

TEST(commands_that_are_sent_again_apply_once)
{
    host_start();
    host_peer *watcher = peer_watch("r1");
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'face','facing':1,'seq':1}");
    host_run(1);
    peer_say(ann, "{'op':'face','facing':2,'seq':2,'tick':20}");
    peer_drop(ann);

    host_peer *back = catch_up(ann);
    ck_assert_int_eq(object_int(peer_welcome(back), "seq"), 2);
    for (int seq = 1; seq <= 3; seq++)
        peer_say(back, "{'op':'face','facing':%d,'seq':%d}", seq, seq);
    host_run(30);
    ck_assert_str_eq(objects_column(objects_like(watcher->events, "{'type':'faced'}"), "facing"),
                     "1 2 3");
    only_like(back->acks, "{'seq':3,'tick':20}");

    peer_say(back, "{'op':'face','facing':9,'seq':3}");
    host_run(1);
    ck_assert_uint_eq(count_like(back->acks, "{'seq':3}"), 2);
    ck_assert_int_eq(entity_of(1)->facing, 3);
    host_finish();
}

TEST(a_late_joiner_sees_what_is_in_progress)
{
    host_start();
    host_peer *caster = peer_join("r1", "caster");
    host_peer *shifter = peer_join("r1", "shifter");
    host_direct("r1", 1, "{'op':'teleport','x':0,'z':0}");
    host_direct("r1", 2, "{'op':'teleport','x':0,'z':10000}");
    host_direct("r1", 2, "{'op':'apply_status','status':'warded'}");
    peer_say(caster, "{'op':'cast','skill':'blood_bolt','target':2,'tick':10}");
    peer_say(shifter, "{'op':'switch','form':'wolf','tick':30}");
    host_run(34);

    /* The cast takes 15 ticks and the launch 9, so the bolt left at 34, and it lands for 6. */
    host_peer *late = peer_watch("r1");
    ck_assert_int_eq(object_int(peer_welcome(late), "tick"), 36);
    only_like(late->snapshot, "{'entity':2,'phase':'windup','target_form':'wolf','phase_ticks':9}");
    only_like(late->snapshot,
              "{'entity':1,'skill':'blood_bolt','skill_phase':'land','skill_ticks':4}");
    only_like(late->snapshot, "{'type':'channel_clip','entity':1,'channel':0,'start_tick':34}");
    only_like(late->snapshot, "{'type':'flight','x':0,'z':%d}", 2 * 20000 / HZ);
    only_like(late->snapshot, "{'type':'lasting_gfx','stage':'fly','flight_path':'linear',"
                              "'target':2,'speed_mm_per_s':20000,'start_tick':34}");
    only_like(late->snapshot, "{'type':'lasting_gfx','stage':'state','entity':2}");
    host_finish();
}

TEST(an_entity_that_is_taken_over_stops_until_its_new_client_steers)
{
    host_start();
    host_peer *old = peer_join("r1", "ann");
    peer_say(old, "{'op':'move','dir':0,'tick':5}");
    host_peer *heir = catch_up(old);
    host_run(10);
    ck_assert_int_eq(entity_of(1)->move_percent, 0);
    peer_say(heir, "{'op':'move','dir':9000}");
    host_run(1);
    host_peer *next = peer_connect();
    peer_say(next, "{'op':'join','protocol':1,'room':'r1','resume':'%s'}",
             heir->session.resume_token.text);
    peer_say(next, "{'op':'move','dir':18000}");
    host_run(1);
    ck_assert_int_eq(entity_of(1)->vx, 0);
    host_run(1);
    ck_assert_int_eq(entity_of(1)->vz, -5000);
    host_finish();
}
