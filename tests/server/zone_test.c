/* What the clients of a room with a view radius hear. */
#include "base/hash.h"
#include "pack/load.h"
#include "server/zone_picture.h"
#include "support/jwt.h"
#include "support/sampling.h"
#include "wire/array_frames.h"

enum { RADIUS_MM = 4000, FAR_MM = 3 * RADIUS_MM + 1, PICTURES_MAX = 16 };

#define RADIUS "maps.arena.view_radius_mm=4000"
#define OPEN_GROUND                                                                                \
    "maps.arena.walls=[]", "maps.arena.grates=[]", "maps.arena.spawn_points=[{x: 0, z: 0}]"

static zone_picture *pictures[PICTURES_MAX];
static size_t picture_count;

static void start_zone(void)
{
    host_add_pack("arena",
                  (const char *[]){RADIUS, OPEN_GROUND, "skills.blood_bolt.range_mm=40000", NULL});
    host_start();
}

static void read_pictures(void)
{
    zone_truth_note("r1");
    for (size_t i = 0; i < picture_count; i++)
        zone_picture_update(pictures[i]);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        host_run(1);
        read_pictures();
    }
}

static zone_picture *picture_of(host_peer *peer)
{
    ck_assert_msg(peer->session.state == FS_CLIENT_JOINED, "%s", peer->session.error.message);
    read_pictures();
    return pictures[picture_count++] = zone_picture_of(peer);
}

static void teleport(int entity, int x, int z)
{
    char command[64];
    snprintf(command, sizeof command, "{'op':'teleport','x':%d,'z':%d}", x, z);
    host_direct("r1", entity, command);
}

static zone_picture *join_at(int x, int z)
{
    zone_picture *picture = picture_of(peer_join("r1", "someone"));
    teleport(picture->entity, x, z);
    run(1);
    json_array_clear(picture->events);
    return picture;
}

static const char *types_of(const json_t *list, int entity)
{
    return objects_column(objects_like(list, "{'entity':%d}", entity), "type");
}

static void draw_command(uint64_t *random, const zone_picture *player, int last_entity)
{
    static const char *const plain[] = {
        "{'op':'attack'}",
        "{'op':'switch','form':'wolf'}",
        "{'op':'switch','form':'human'}",
        "{'op':'cast','skill':'night_ward'}",
    };
    uint32_t drawn = fs_random_below(random, 12);
    int other = 1 + (int)fs_random_below(random, (uint32_t)last_entity);
    if (drawn < FS_COUNT(plain))
        peer_say(player->peer, "%s", plain[drawn]);
    else if (drawn < 7)
        peer_say(player->peer, "{'op':'cast','skill':'blood_bolt','target':%d}", other);
    else if (drawn < 8)
        teleport(other, (int)fs_random_below(random, 30000) - 15000,
                 (int)fs_random_below(random, 30000) - 15000);
    else
        peer_say(player->peer, "{'op':'move','dir':%u}", fs_random_below(random, 36000));
}

/* These are seen by their place or made for the view, so the replay cannot say who gets them. */
static bool goes_by_its_entity(const json_t *event)
{
    const char *type = json_string_value(json_object_get(event, "type"));
    return strcmp(type, "gfx") != 0 && strcmp(type, "enter") != 0 && strcmp(type, "leave") != 0;
}

static void file_by_entity(json_t *by_entity, json_t *event)
{
    char key[16];
    snprintf(key, sizeof key, "%d", (int)json_integer_value(json_object_get(event, "entity")));
    if (!json_object_get(by_entity, key))
        json_object_set_new(by_entity, key, json_array());
    json_array_append(json_object_get(by_entity, key), event);
}

/* In their order, all the events of each entity that it knew when their tick began. */
static void assert_heard_all_of_the_known(const zone_picture *picture, int first_tick)
{
    json_t *lists[] = {picture->events,
                       journal_events_for(journal_at(0), picture->entity, 0, picture->tick)};
    json_t *by_entity[] = {object_keep(json_object()), object_keep(json_object())};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < json_array_size(lists[side]); i++) {
            json_t *event = json_array_get(lists[side], i);
            int tick = (int)json_integer_value(json_object_get(event, "tick"));
            if (tick >= first_tick && goes_by_its_entity(event) &&
                zone_picture_knew(picture, tick - 1,
                                  (int)json_integer_value(json_object_get(event, "entity"))))
                file_by_entity(by_entity[side], event);
        }
    }
    ck_assert_uint_gt(json_object_size(by_entity[1]), 3);
    ck_assert_uint_eq(json_object_size(by_entity[0]), json_object_size(by_entity[1]));
    const char *key;
    json_t *expected;
    json_object_foreach (by_entity[1], key, expected)
        assert_same_objects(json_object_get(by_entity[0], key), expected);
}

TEST_EACH(each_picture_is_the_world_nearby_on_a_random_walk, seed, sampled(3))
{
    enum { PLAYERS = 5, NPCS = 24, TICKS = 300 };
    host_def()->send_hz = (const int[]){60, 20, 25}[seed];
    host_add_pack(
        "arena",
        (const char *[]){
            RADIUS, "maps.arena.spawn_points=[{x: 0, z: 0, spread_mm: 12000}]",
            "maps.arena.npc_spawns=[{npc: swarm, x: 0, z: 0, count: 24, spread_mm: 12000}]",
            "skills.blood_bolt.range_mm=40000", "skills.blood_bolt.cooldown_ms=500",
            "energy.regen_per_s=100", "player.hp=30", "player.revive_ms=300", NULL});
    host_start();
    for (int i = 0; i < PLAYERS; i++)
        picture_of(peer_join("r1", "someone"));
    int first_tick = host_next_tick("r1");
    uint64_t random = (uint64_t)seed;
    for (int tick = 0; tick < TICKS; tick++) {
        draw_command(&random, pictures[fs_random_below(&random, PLAYERS)], PLAYERS + NPCS);
        if (tick % 100 == 50)
            picture_of(peer_join("r1", "latecomer"));
        else
            run(1);
    }
    host_finish();
    json_t *events = object_keep(json_array());
    json_t *rows = object_keep(json_array());
    for (int i = 0; i < PLAYERS; i++) {
        assert_heard_all_of_the_known(pictures[i], first_tick);
        json_array_extend(events, pictures[i]->events);
        json_array_extend(rows, pictures[i]->rows);
    }
    ck_assert_uint_gt(count_like(events, "{'type':'enter'}"), 50);
    ck_assert_uint_gt(count_like(events, "{'type':'leave'}"), 50);
    ck_assert_uint_gt(count_like(rows, "{'type':'active_status'}"), 0);
    ck_assert_uint_gt(count_like(rows, "{'type':'lasting_gfx','stage':'fly'}"), 0);
}

TEST(an_entity_enters_with_what_is_in_progress_and_none_of_its_secrets)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    host_direct("r1", bob->entity, "{'op':'apply_status','status':'warded'}");
    host_direct("r1", bob->entity, "{'op':'set_key','key':'score','number':3}");
    peer_say(bob->peer, "{'op':'switch','form':'wolf'}");
    run(2);
    ck_assert_str_eq(types_of(ann->events, bob->entity), "");
    teleport(bob->entity, FAR_MM, RADIUS_MM);
    run(1);
    ck_assert_str_eq(types_of(ann->events, bob->entity), "enter");
    const json_t *rows = objects_like(ann->rows, "{'entity':%d}", bob->entity);
    only_like(rows, "{'type':'entity','phase':'windup','target_form':'wolf','energy':null}");
    only_like(rows, "{'type':'active_status','status':'warded'}");
    only_like(rows, "{'type':'stored_key','key':'score','number':3}");
    only_like(rows, "{'type':'lasting_gfx','path':'gfx/status/ward.gfx'}");
    ck_assert_uint_gt(count_like(rows, "{'type':'channel_clip'}"), 0);

    json_array_clear(ann->events);
    teleport(bob->entity, 0, 0);
    run(1);
    ck_assert_str_eq(types_of(ann->events, bob->entity), "teleported gfx leave");
    host_finish();
}

TEST(stepping_to_and_fro_anywhere_does_not_flicker)
{
    enum { STEP_MM = 200 };
    start_zone();
    zone_picture *ann = join_at(0, 0);
    zone_picture *bob = join_at(0, 0);
    for (int i = 0; i * STEP_MM <= FAR_MM + STEP_MM; i++) {
        for (int step = 0; step < 3; step++) {
            teleport(bob->entity, (i + (step != 1)) * STEP_MM, 0);
            run(1);
        }
    }
    ck_assert_uint_eq(count_like(ann->events, "{'type':'leave'}"), 1);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'enter'}"), 0);
    ck_assert_uint_eq(count_like(bob->events, "{'type':'leave'}"), 1);
    host_finish();
}

TEST(a_flight_is_seen_wherever_it_is_though_its_caster_is_far_and_then_gone)
{
    start_zone();
    zone_picture *ann = join_at(-18000, 0);
    zone_picture *bob = join_at(0, 0);
    zone_picture *cat = join_at(18000, 0);
    json_array_clear(bob->events);
    peer_say(ann->peer, "{'op':'cast','skill':'blood_bolt','target':%d}", cat->entity);
    run(30);
    peer_say(ann->peer, "{'op':'leave'}");
    run(240);
    only_like(bob->rows, "{'type':'lasting_gfx','stage':'fly','entity':%d}", ann->entity);
    only_like(bob->rows, "{'type':'flight','is_released':true}");
    ck_assert_str_eq(objects_column(bob->events, "stage"), "end");
    only_like(cat->events, "{'type':'gfx','stage':'hit','entity':%d}", ann->entity);
    only_like(cat->events, "{'type':'hit','by':%d,'damage':12}", ann->entity);
    host_finish();
}

TEST(the_rooms_events_reach_everyone_and_private_ones_only_their_owner)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    zone_picture *cat = picture_of(peer_try_join("'room':'r1','omit':['action','gfx','sfx']"));
    json_array_clear(bob->events);
    peer_say(cat->peer, "{'op':'face','facing':1}");
    peer_say(cat->peer, "{'op':'switch','form':'dragon','seq':1}");
    peer_say(cat->peer, "{'op':'face','facing':2}");
    host_direct("r1", 0, "{'op':'set_key','key':'round','number':2}");
    host_direct("r1", cat->entity, "{'op':'remove_status','status':'unheard_of'}");
    run(1);
    ck_assert_str_eq(objects_column(ann->events, "type"), "key");
    ck_assert_str_eq(objects_column(bob->events, "type"), "key faced faced");
    ck_assert_str_eq(objects_column(cat->events, "type"), "key faced switch_result faced");
    only_like(cat->peer->acks, "{'seq':1}");
    ck_assert_uint_eq(count_like(cat->rows, "{'type':'channel_clip'}"), 0);
    only_like(join_at(0, 0)->rows, "{'type':'stored_key','entity':0,'key':'round'}");
    host_finish();
}

TEST(a_resume_gets_a_snapshot_of_what_is_near)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(FAR_MM, RADIUS_MM);
    join_at(0, 0);
    peer_drop(ann->peer);
    run(2);
    zone_picture *again =
        picture_of(peer_try_join("'room':'r1','resume':'%s','last_tick':%d",
                                 object_text(peer_welcome(ann->peer), "resume"), ann->tick));
    ck_assert(json_is_true(json_object_get(peer_welcome(again->peer), "has_snapshot")));
    ck_assert_uint_eq(count_like(again->rows, "{'type':'entity'}"), 2);
    only_like(again->rows, "{'type':'entity','entity':%d,'energy':100}", ann->entity);
    only_like(again->rows, "{'type':'entity','entity':%d,'energy':null}", bob->entity);
    host_finish();
}

TEST(a_recovered_zone_is_a_zone)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    join_at(0, 0);
    run(60);
    host_crash();
    host_restart();
    picture_count = 0;
    zone_picture *again = picture_of(
        peer_try_join("'room':'r1','resume':'%s'", object_text(peer_welcome(ann->peer), "resume")));
    only_like(again->rows, "{'type':'entity'}");
    peer_say(again->peer, "{'op':'move','dir':27000}");
    run(150);
    only_like(again->events, "{'type':'enter'}");
    host_finish();
}

TEST(a_spectator_watches_a_point_or_an_entity_and_a_player_cannot)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    zone_picture *watcher = picture_of(peer_watch("r1"));
    only_like(watcher->rows, "{'type':'entity'}");
    ck_assert(zone_picture_knows(watcher, bob->entity));

    peer_say(bob->peer, "{'op':'watch','x':%d}", FAR_MM);
    peer_say(watcher->peer, "{'op':'watch','x':%d}", FAR_MM);
    run(1);
    ck_assert_str_eq(objects_column(watcher->events, "type"), "leave enter");
    peer_say(watcher->peer, "{'op':'watch','entity':%d}", bob->entity);
    run(14);
    ck_assert(zone_picture_knows(watcher, ann->entity));
    run(1);
    ck_assert(!zone_picture_knows(watcher, ann->entity));

    watcher->viewpoint = bob->entity;
    peer_say(bob->peer, "{'op':'move','dir':9000}");
    run(150);
    peer_say(bob->peer, "{'op':'leave'}");
    run(2);
    ck_assert(zone_picture_knows(watcher, ann->entity));
    peer_say(watcher->peer, "{'op':'watch','x':'east'}");
    assert_peer_failed(watcher->peer, "bad_field");
    host_finish();
}

TEST(clients_take_turns_to_be_written_to)
{
    enum { PLAYERS = 6 };
    host_def()->send_hz = 20;
    start_zone();
    for (int i = 0; i < PLAYERS; i++)
        picture_of(peer_join("r1", "someone"));
    for (int tick = 1; tick <= 12; tick++) {
        size_t writes = 0;
        for (int i = 0; i < PLAYERS; i++)
            pictures[i]->peer->writes = 0;
        peer_say(pictures[0]->peer, "{'op':'face','facing':%d}", tick);
        run(1);
        for (int i = 0; i < PLAYERS; i++)
            writes += pictures[i]->peer->writes;
        ck_assert_uint_eq(writes, PLAYERS / 3);
    }
    host_direct("r1", pictures[0]->entity, "{'op':'despawn'}");
    run(1);
    only_like(pictures[0]->events, "{'type':'despawned'}");
    ck_assert_uint_eq(count_like(pictures[0]->events, "{'type':'faced'}"), 12);
    host_finish();
}

TEST(a_crowd_comes_into_view_in_several_frames)
{
    enum { CROWD = 200 };
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    host_spawn_crowd("r1", CROWD);
    run(1);
    ck_assert_uint_eq(count_like(bob->events, "{'type':'spawned'}"), CROWD);
    teleport(ann->entity, 0, 0);
    run(1);
    ck_assert_uint_gt(ann->peer->last_write.size, FS_FRAME_BYTES_MAX);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'enter'}"), CROWD + 1);
    host_finish();
}

TEST(a_reload_reaches_everyone_and_leaves_the_radius)
{
    host_def()->reloads_live = true;
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    fs_pack pack;
    fs_error error;
    ck_assert(fs_pack_load("arena", &pack, &error));
    fs_core_offer_pack(host_core(), &pack);
    fs_revision_destroy(pack.revision);
    run(61);
    only_like(ann->events, "{'type':'rules_changed'}");
    only_like(bob->events, "{'type':'rules_changed'}");
    ck_assert(!zone_picture_knows(ann, bob->entity));
    ck_assert_int_eq(picture_of(peer_join("r1", "cat"))->radius_mm, RADIUS_MM);
    ck_assert_int_eq(object_int(peer_welcome(peer_join("r2", "dan")), "view_radius_mm"), 0);
    host_stop();
}

TEST(a_director_hears_everything_in_its_order)
{
    host_def()->secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, strlen(JWT_SECRET)};
    host_def()->is_open = true;
    host_def()->send_hz = 20;
    start_zone();
    host_peer *players[] = {peer_join("r1", "ann"), peer_join("r1", "bob")};
    teleport(players[0]->session.entity, FAR_MM, 0);
    host_peer *director =
        peer_try_join("'room':'r1','ticket':'%s'", jwt_of("'room':'r1','role':'director'"));
    ck_assert_int_eq(object_int(peer_welcome(director), "view_radius_mm"), 0);
    ck_assert_uint_eq(count_like(director->snapshot, "{'type':'entity'}"), 2);
    for (int tick = 1; tick <= 30; tick++) {
        peer_say(players[tick % 2], "{'op':'face','facing':%d}", tick);
        peer_say(players[tick % 2], "{'op':'switch','form':'wolf'}");
        host_run(1);
    }
    host_finish();
    ck_assert_uint_eq(count_like(director->events, "{'type':'faced'}"), 30);
    assert_same_objects(director->events,
                        journal_events_for(journal_at(0), JOURNAL_DIRECTOR,
                                           object_int(peer_welcome(director), "tick") + 1,
                                           director->session.tick));
}

static size_t count_own_states(const host_peer *peer)
{
    const json_t *frames = peer_frames(peer);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(frames); i++)
        count +=
            json_integer_value(json_array_get(json_array_get(frames, i), 0)) == FS_ARRAY_OWN_STATE;
    return count;
}

TEST(a_predicting_player_gets_its_state_when_something_happens_to_it)
{
    start_zone();
    host_peer *ann = peer_try_join("'room':'r1','predict':true");
    host_peer *bob = peer_join("r1", "bob");
    size_t before = count_own_states(ann);
    host_direct("r1", bob->session.entity, "{'op':'damage','amount':1}");
    host_run(1);
    ck_assert_uint_eq(count_own_states(ann), before);
    host_direct("r1", ann->session.entity, "{'op':'damage','amount':1}");
    host_run(1);
    ck_assert_uint_eq(count_own_states(ann), before + 1);
    host_finish();
}

TEST(a_client_with_nothing_near_gets_one_write_a_second)
{
    start_zone();
    zone_picture *ann = join_at(FAR_MM, 0);
    zone_picture *bob = join_at(0, 0);
    ann->peer->writes = 0;
    for (int tick = 1; tick <= 120; tick++) {
        peer_say(bob->peer, "{'op':'face','facing':%d}", tick);
        run(1);
    }
    ck_assert_uint_eq(ann->peer->writes, 2);
    host_finish();
}
