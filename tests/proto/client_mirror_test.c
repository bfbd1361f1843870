/* The room as a client mirrors and draws it, against the server's world. */
#include <math.h>

#include "pack/load.h"
#include "pack/settings.h"
#include "support/network_play.h"
#include "support/sampling.h"

#define SEEDS sampled(2)
enum { PLAYERS = 4 };

static void start_with(const char *pack_name, int seed)
{
    static fs_pack pack;
    const char *settings[] = {"energy.regen_per_s=60", "player.hp=60", "default_map=lair"};
    fs_error error;
    ck_assert_msg(fs_pack_load(pack_name, &pack, &error) &&
                      fs_pack_apply_settings(&pack, settings, strcmp(pack_name, "arena") ? 2 : 3,
                                             NULL, &error),
                  "%s", error.message);
    host_def()->packs = &pack;
    host_def()->pack_count = 1;
    network_start((uint64_t)seed);
}

static void start_brawl(network_game **players)
{
    for (int i = 0; i < PLAYERS; i++) {
        players[i] = network_join(FAR_AWAY, network_def("player"));
        players[i]->on_frame = play_at_random;
    }
}

static json_t *object_of_entity(const fs_mirror_entity *e)
{
    return json_pack("{si ss ss ss ss si si si si sb sf sf sf si ss ss ss si ss ss si ss ss si ss "
                     "sb si si}",
                     "id", e->id, "kind", e->kind, "row", e->row, "name", e->name, "player",
                     e->player, "team", e->team, "hp", e->hp, "max_hp", e->max_hp, "revive_tick",
                     e->revive_tick, "is_frozen", e->is_frozen, "x", e->x, "y", e->y, "z", e->z,
                     "facing", e->facing, "form", e->form, "target_form", e->target_form, "phase",
                     e->phase, "phase_ends_tick", e->phase_ends_tick, "skill", e->skill,
                     "skill_phase", e->skill_phase, "skill_ends_tick", e->skill_ends_tick, "stance",
                     e->stance, "model", e->model, "shape", e->shape, "weapon", e->weapon,
                     "is_weapon_visible", e->is_weapon_visible, "flipbook_frame", e->flipbook_frame,
                     "anchor_mm", e->anchor_mm);
}

static json_t *object_of_clip(int32_t entity, int channel, const fs_mirror_clip *c)
{
    return json_pack("{si si ss ss si si si si si sb sb}", "entity", entity, "channel", channel,
                     "clip", c->clip, "action", c->action, "start_tick", c->start_tick, "ends_tick",
                     c->ends_tick, "speed_percent", c->speed_percent, "blend_ms", c->blend_ms,
                     "offset_ms", c->offset_ms, "looping", c->looping, "no_fx", c->no_fx);
}

static json_t *object_of_gfx(const fs_mirror_gfx *g)
{
    return json_pack("{si si ss ss ss sb si si si si si ss sf sf sf}", "instance", g->instance,
                     "entity", g->entity, "stage", g->stage, "path", g->path, "hook", g->hook,
                     "on_weapon", g->on_weapon, "scale_percent", g->scale_percent, "start_tick",
                     g->start_tick, "ends_tick", g->ends_tick, "attack", g->attack, "target",
                     g->target, "flight", g->flight, "x", g->x, "y", g->y, "z", g->z);
}

/* All that the client would draw if its view were at that tick. */
static json_t *picture_of(fs_client *client, int32_t tick)
{
    json_t *picture = object_keep(json_array());
    client->view_ticks = tick;
    const fs_mirror_entity *entity;
    for (size_t i = 0; (entity = fs_client_entity_at(client, i)); i++) {
        json_array_append_new(picture, object_of_entity(entity));
        for (int channel = 0; channel < FS_CHANNELS; channel++)
            if (entity->clips[channel])
                json_array_append_new(picture,
                                      object_of_clip(entity->id, channel, entity->clips[channel]));
        const fs_mirror_status *s;
        for (size_t j = 0; (s = fs_client_status_at(client, entity->id, j)); j++)
            json_array_append_new(picture, json_pack("{si ss si si si}", "entity", entity->id,
                                                     "status", s->status, "by", s->by, "stacks",
                                                     s->stacks, "ends_tick", s->ends_tick));
    }
    const fs_mirror_gfx *gfx;
    for (size_t i = 0; (gfx = fs_client_gfx_at(client, i)); i++)
        json_array_append_new(picture, object_of_gfx(gfx));
    return picture;
}

static network_game *connect_watcher(void)
{
    network_game *watcher = network_connect(NEXT_DOOR, network_def(NULL));
    watcher->frame_ms = 1;
    return watcher;
}

/* Any change to the server deals the match anew, so a rare one may take a few more joins. */
static const char *first_unseen(const json_t *seen)
{
    static const char *const things[] = {
        "{'phase':'windup'}", "{'phase':'recovery'}", "{'skill_phase':'launch'}",
        "{'stance':'jump'}",  "{'channel':0}",        "{'channel':1,'looping':true}",
        "{'stage':'fly'}",    "{'stage':'state'}",    "{'stacks':1}"};
    for (size_t i = 0; i < FS_COUNT(things); i++)
        if (count_like(seen, "%s", things[i]) == 0)
            return things[i];
    return NULL;
}

TEST_EACH(a_late_joiners_mirror_equals_an_early_joiners, run, 2 * SEEDS)
{
    start_with(run < SEEDS ? "arena" : "wuxia", run);
    network_game *early = connect_watcher();
    network_game *players[PLAYERS];
    start_brawl(players);
    json_t *seen = object_keep(json_array());
    for (int round = 0; round < 70 || first_unseen(seen); round++) {
        if (round == 300)
            ck_abort_msg("no join saw %s", first_unseen(seen));
        network_run_ms(190);
        network_game *late = connect_watcher();
        network_await(late, FS_CLIENT_JOINED);
        int32_t tick = network_world()->counters.tick - 1;
        json_t *picture = picture_of(late->client, tick);
        assert_same_objects(picture, picture_of(early->client, tick));
        json_array_extend(seen, picture);
        network_leave(late);
    }
    network_finish();
}

TEST(early_and_late_joiners_agree_on_when_the_dead_come_back)
{
    enum { PLAYER = 1, MATTER, NPC };
    host_add_pack("arena", (const char *[]){"npcs.swarm.revives=false", NULL});
    network_start(1);
    play_teleport(network_join(NEXT_DOOR, network_def("ann")), 0, 0);
    network_game *early = network_join(NEXT_DOOR, network_def(NULL));
    host_direct("r1", fs_match_claim_entity_id(host_live_match("r1")),
                "{'op':'spawn','matter':'blood_vial','x':0,'z':0}");
    host_direct("r1", fs_match_claim_entity_id(host_live_match("r1")),
                "{'op':'spawn','npc':'swarm','x':9000,'z':0}");
    network_run_ms(100);
    host_direct("r1", PLAYER, "{'op':'damage','amount':1000}");
    host_direct("r1", NPC, "{'op':'damage','amount':1000}");
    network_run_ms(50);
    network_game *games[] = {early, network_join(NEXT_DOOR, network_def(NULL))};
    ck_assert_int_gt(fs_world_entity(network_world(), NPC)->revive_ticks, 0);
    for (int32_t id = PLAYER; id <= NPC; id++) {
        const json_t *end = only_like(early->events, "{'type':'%s','entity':%d}",
                                      id == MATTER ? "picked_up" : "died", id);
        ck_assert_int_eq(object_int(end, "revive_tick") > 0, id != NPC);
        for (size_t i = 0; i < FS_COUNT(games); i++)
            ck_assert_int_eq(fs_client_find_entity(games[i]->client, id)->revive_tick,
                             object_int(end, "revive_tick"));
    }
    network_finish();
}

static void assert_agrees(const fs_mirror *mirror, const fs_world *world)
{
    bool agrees = mirror->count == world->pools[FS_ENTITIES].count;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        const fs_member *member = fs_mirror_find(mirror, entity->id);
        fs_point at = fs_course_at(&member->course, world->counters.tick - 1, world->def.tick_hz);
        agrees &= at.x == entity->x && at.z == entity->z && member->told.hp == entity->hp &&
                  member->told.facing == entity->facing &&
                  strcmp(member->told.phase, fs_phase_names[entity->phase]) == 0 &&
                  fs_text_is(entity->form->row.name, member->told.form);
    }
    ck_assert_msg(agrees, "the mirror is wrong at tick %d", world->counters.tick - 1);
}

TEST_EACH(a_mirror_is_exact_at_every_tick, seed, SEEDS)
{
    start_with("arena", seed);
    network_game *players[PLAYERS];
    start_brawl(players);
    network_run_ms(3000);
    network_game *watcher = connect_watcher();
    network_await(watcher, FS_CLIENT_JOINED);
    for (int ms = 0; ms < 30000; ms += 15) {
        if (ms == 15000)
            network_leave(players[2]);
        network_run_ms(15);
        assert_agrees(&watcher->client->mirror, network_world());
    }
    ck_assert_uint_gt(count_like(watcher->events, "{'type':'revived'}"), 0);
    network_finish();
}

enum { TRACK_TICKS = 2048 };

static fs_point track[TRACK_TICKS];
static int frames_checked;

static double between(int32_t from, int32_t to, double part)
{
    return from + (to - from) * part;
}

static void check_entity_1_is_on_its_track(network_game *game)
{
    double view = game->client->view_ticks;
    int32_t tick = (int32_t)view;
    const fs_mirror_entity *drawn = fs_client_find_entity(game->client, 1);
    double behind_ms = (network_world()->counters.tick - view) * 1000 / 60;
    double x = between(track[tick].x, track[tick + 1].x, view - tick);
    double z = between(track[tick].z, track[tick + 1].z, view - tick);
    if (behind_ms > 250 || hypot(drawn->x - x, drawn->z - z) > 0.001)
        ck_abort_msg("at %.2f, %.0f ms behind, it is drawn at %.1f, %.1f and was at %.1f, %.1f",
                     view, behind_ms, drawn->x, drawn->z, x, z);
    frames_checked++;
}

TEST_EACH(others_are_drawn_on_the_servers_exact_paths, run, 2 * SEEDS)
{
    host_def()->send_hz = run < SEEDS ? 60 : 20;
    network_start((uint64_t)run);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_game *watcher = network_join(FAR_AWAY, network_def(NULL));
    ann->on_frame = play_at_random;
    for (int ms = 0; ms < 25000; ms++) {
        network_run_ms(1);
        const fs_entity *entity = network_entity(ann);
        track[network_world()->counters.tick - 1] = (fs_point){entity->x, entity->z};
        if (ms == 2000)
            watcher->on_frame = check_entity_1_is_on_its_track;
    }
    ck_assert_int_gt(frames_checked, 1000);
    ck_assert_uint_gt(count_like(watcher->events, "{'type':'moved'}"), 20);
    network_finish();
}

TEST(a_teleport_is_not_drawn_as_a_walk)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    network_game *watcher = connect_watcher();
    network_run_ms(1500);
    double x = fs_client_find_entity(watcher->client, 1)->x;
    play_teleport(ann, 11111, 0);
    int ms = 0;
    for (; ms < 1000 && fs_client_find_entity(watcher->client, 1)->x == x; ms++)
        network_run_ms(1);
    ck_assert_double_eq(fs_client_find_entity(watcher->client, 1)->x, 11111);
    network_finish();
}

TEST(a_flight_is_drawn_at_its_speed_from_its_caster_to_its_target)
{
    network_start(1);
    network_game *ann = network_join(NEXT_DOOR, network_def("ann"));
    network_game *bob = network_join(NEXT_DOOR, network_def("bob"));
    play_teleport(ann, -5000, 0);
    play_teleport(bob, 5000, 0);
    bob->frame_ms = 1;
    network_run_ms(1500);
    fs_client_cast(ann->client, "blood_bolt", 2);
    for (int ms = 0; ms < 1000 && !fs_client_gfx_at(bob->client, 0); ms++)
        network_run_ms(1);
    network_run_ms(250);
    const fs_mirror_gfx *bolt = fs_client_gfx_at(bob->client, 0);
    ck_assert_str_eq(bolt->flight, "linear");
    /* 20 m/s, give or take a tick. */
    ck_assert_double_eq_tol(bolt->x, 0, 334);
    ck_assert_double_eq(bolt->z, 0);
    network_finish();
}

/* The wolf's attack is 1 m wide, so a runner has left it 180 ms after crossing its middle. */
TEST_EACH(an_attack_at_what_is_drawn_hits_a_runner, run, 2 * SEEDS)
{
    bool is_compensated = run < SEEDS;
    network_start((uint64_t)run);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_game *bob = network_join(NEXT_DOOR, network_def("bob"));
    fs_client_switch(ann->client, "wolf");
    play_teleport(ann, 0, 0);
    play_teleport(bob, -8000, 4000);
    network_run_ms(5000);
    fs_client_steer(bob->client, 9000, 100);
    /* The strike is 100 ms after the command, in which the runner goes 500 mm. */
    while (fs_client_find_entity(ann->client, 2)->x < -500)
        network_run_ms(1);
    fs_client_send(
        ann->client, "attack", 0,
        (const fs_client_argument[]){{"facing", .number = 0},
                                     {is_compensated ? NULL : "seen_tick", .number = INT32_MAX},
                                     {0}});
    network_run_ms(1000);
    only_like(ann->events, "{'type':'attack_signaled'}");
    ck_assert_uint_eq(count_like(ann->events, "{'type':'hit','entity':2}"), is_compensated);
    network_finish();
}

TEST_EACH(the_server_does_not_cap_what_an_honest_client_claims, seed, SEEDS)
{
    static const network_route routes[] = {{20, 20, 10}, {40, 40, 30}, {75, 75, 30}};
    network_start((uint64_t)seed);
    network_game *ann = network_join(routes[(size_t)seed % FS_COUNT(routes)], network_def("ann"));
    network_run_ms(8000);
    for (int i = 0; i < 30; i++) {
        fs_client_attack(ann->client, 0);
        network_run_ms(450);
    }
    ck_assert_uint_eq(count_like(ann->events, "{'type':'attack_started'}"), 30);
    network_finish();

    fs_bytes file = fs_buffer_bytes(&journal_at(0)->file);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file)});
    size_t counts[FS_EVIDENCE_COUNT] = {0};
    for (fs_replay_tick tick; fs_replay_step(replay, &tick);)
        for (size_t i = 0; i < tick.evidence_count; i++)
            counts[tick.evidence[i].kind]++;
    fs_replay_close(replay);
    ck_assert_uint_gt(counts[FS_EVIDENCE_ROUND_TRIP], 0);
    ck_assert_uint_eq(counts[FS_EVIDENCE_CLAIM_CAPPED], 0);
}
