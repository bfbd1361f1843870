/* The client's clocks, predictor and HUD against the server's core, over the simulated network. */
#include <math.h>

#include "support/network_play.h"
#include "support/sampling.h"

#define SEEDS sampled(4)
enum { SWITCH_TICKS = 48, SETTLE_MS = 500 };

static void start_with_endless_energy(int seed, int32_t send_hz)
{
    host_add_pack("arena", (const char *[]){"energy.regen_per_s=100", NULL});
    host_def()->send_hz = send_hz;
    network_start((uint64_t)seed);
}

static int32_t corrections_of(const network_game *game)
{
    return fs_client_corrections(game->client);
}

static const fs_mirror_entity *drawn_self(const network_game *game)
{
    return fs_client_find_entity(game->client, fs_client_entity(game->client));
}

static size_t count_slides(const network_game *game)
{
    json_t *moves = play_own_events(game, "{'type':'moved'}");
    size_t slides = 0;
    for (size_t i = 1; i < json_array_size(moves); i++) {
        const json_t *before = json_array_get(moves, i - 1);
        const json_t *after = json_array_get(moves, i);
        slides += object_int(before, "vx") != 0 && object_int(after, "vx") == 0 &&
                  object_int(before, "vz") != 0 &&
                  object_int(after, "vz") == object_int(before, "vz");
    }
    return slides;
}

TEST_EACH(a_client_that_nobody_hits_needs_no_correction, run, 2 * SEEDS)
{
    start_with_endless_energy(run, run < SEEDS ? 60 : 20);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    /* From its spawn point, this runs into the edge of the map at a slant. */
    fs_client_steer(ann->client, drawn_self(ann)->z > 0 ? 11000 : 7000, 100);
    network_run_ms(6500);
    ann->on_frame = play_at_random;
    for (int second = 0; second < 40; second++) {
        network_run_ms(1000);
        ck_assert(fs_client_hud(ann->client)->is_predicted);
    }
    ann->on_frame = NULL;
    fs_client_steer(ann->client, 0, 0);
    network_run_ms(1500);

    ck_assert_int_eq(corrections_of(ann), 0);
    ck_assert_double_eq(drawn_self(ann)->x, network_entity(ann)->x);
    ck_assert_double_eq(drawn_self(ann)->z, network_entity(ann)->z);
    ck_assert_uint_gt(count_slides(ann), 0);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'form_changed'}"), 3);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'attack_started','skill':''}"), 10);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'attack_started','skill':'pounce'}"), 0);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'status_applied'}"), 0);
    /* The client reads once a frame, which adds up to a frame to what it measures. */
    ck_assert_double_eq_tol(fs_client_round_trip_ms(ann->client), 160, 31);
    network_finish();
}

TEST(the_own_entity_answers_before_the_server_can)
{
    network_start(1);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    network_run_ms(2000);
    double x = drawn_self(ann)->x;
    fs_client_steer(ann->client, 9000, 100);
    fs_client_switch(ann->client, "wolf");
    int32_t tick = fs_client_command_tick(ann->client);
    const fs_hud *hud = fs_client_hud(ann->client);
    ck_assert_str_eq(hud->phase, "windup");
    ck_assert_str_eq(hud->target_form, "wolf");
    ck_assert_int_eq(hud->energy, 80);
    network_run_ms(50);
    ck_assert_double_gt(drawn_self(ann)->x, x + 50);
    ck_assert_int_eq(network_entity(ann)->phase, FS_PHASE_IDLE);
    network_run_ms(SETTLE_MS);
    ck_assert_int_eq(object_int(only_like(ann->events, "{'phase':'windup'}"), "tick"), tick);
    ck_assert_int_eq(drawn_self(ann)->phase_ends_tick, tick + SWITCH_TICKS);
    ck_assert_double_lt(fs_client_view_time(ann->client), network_world()->counters.tick);
    network_finish();
}

/* Neither the present form nor the one being entered. */
static const char *next_form(const fs_hud *hud)
{
    return strcmp(hud->target_form[0] ? hud->target_form : hud->form, "wolf") == 0 ? "mist"
                                                                                   : "wolf";
}

static void switch_by_buffering(network_game *game)
{
    const fs_hud *hud = fs_client_hud(game->client);
    /* Recovery's last 6 ticks, and then the 18 of the cooldown. */
    bool is_in_window = hud->switch_wait_ticks > 18 && hud->switch_wait_ticks <= 24;
    if (!hud->buffered_form[0] && (is_in_window || game->client->last_seq == 0))
        fs_client_switch(game->client, next_form(hud));
}

static void switch_when_allowed(network_game *game)
{
    const char *form = next_form(fs_client_hud(game->client));
    if (fs_client_can_switch(game->client, form))
        fs_client_switch(game->client, form);
}

static void assert_switches_every_48_ticks(const network_game *game)
{
    json_t *starts = play_own_events(game, "{'type':'phase','phase':'windup'}");
    ck_assert_uint_ge(json_array_size(starts), 24);
    for (size_t i = 1; i < json_array_size(starts); i++)
        ck_assert_int_eq(object_int(json_array_get(starts, i), "tick") -
                             object_int(json_array_get(starts, i - 1), "tick"),
                         SWITCH_TICKS);
}

TEST_EACH(buffered_switches_come_every_48_ticks_as_at_0_ms, run, 2 * SEEDS)
{
    start_with_endless_energy(run, run < SEEDS ? 60 : 20);
    network_game *games[] = {network_join(NEXT_DOOR, network_def("ann")),
                             network_join(FAR_AWAY, network_def("bob"))};
    games[0]->on_frame = games[1]->on_frame = switch_by_buffering;
    network_run_ms(20000);
    for (size_t i = 0; i < FS_COUNT(games); i++) {
        assert_switches_every_48_ticks(games[i]);
        ck_assert_uint_ge(count_like(games[i]->events, "{'buffered':true}"), 24);
        ck_assert_int_eq(corrections_of(games[i]), 0);
    }
    network_finish();
}

TEST_EACH(switches_pressed_when_the_hud_allows_come_every_48_ticks_as_at_0_ms, run, 2 * SEEDS)
{
    start_with_endless_energy(run, run < SEEDS ? 60 : 20);
    fs_client_def unpredicted = network_def("cat");
    unpredicted.predict = false;
    network_game *games[] = {network_join(NEXT_DOOR, network_def("ann")),
                             network_join(FAR_AWAY, network_def("bob")),
                             network_join(FAR_AWAY, unpredicted)};
    for (size_t i = 0; i < FS_COUNT(games); i++) {
        games[i]->on_frame = switch_when_allowed;
        /* A game can press in every tick only if its frames are shorter than ticks. */
        games[i]->frame_ms = 7;
    }
    network_run_ms(20000);
    for (size_t i = 0; i < FS_COUNT(games); i++) {
        assert_switches_every_48_ticks(games[i]);
        ck_assert_uint_eq(count_like(games[i]->events, "{'result':'on_cooldown'}"), 0);
        ck_assert_int_eq(corrections_of(games[i]), 0);
    }
    network_finish();
}

TEST_EACH(a_client_that_is_hit_in_windup_is_corrected, seed, SEEDS)
{
    network_start((uint64_t)seed);
    network_game *ann = network_join(FAR_AWAY, network_def("ann"));
    fs_client_steer(ann->client, 9000, 100);
    fs_client_switch(ann->client, "wolf");
    while (network_entity(ann)->phase != FS_PHASE_WINDUP)
        network_run_ms(1);
    fs_command damage = fs_command_of(FS_COMMAND_DAMAGE, 0);
    damage.as.damage.amount = 1;
    network_direct(ann, damage);
    network_run_ms(SETTLE_MS);
    only_like(ann->events, "{'type':'switch_interrupted'}");
    ck_assert_int_eq(corrections_of(ann), 1);
    ck_assert_str_eq(fs_client_hud(ann->client)->form, "human");
    ck_assert(fs_client_can_switch(ann->client, "wolf"));

    fs_client_steer(ann->client, 0, 0);
    network_run_ms(1000);
    ck_assert_double_eq(drawn_self(ann)->x, network_entity(ann)->x);
    ck_assert_int_eq(corrections_of(ann), 1);
    network_finish();
}

TEST_EACH(after_the_route_gets_longer_corrections_stop_again, seed, SEEDS)
{
    start_with_endless_energy(seed, 60);
    network_game *ann = network_join((network_route){10, 10, 4}, network_def("ann"));
    ann->on_frame = play_at_random;
    network_run_ms(5000);
    ann->route = (network_route){.up_ms = 140, .down_ms = 40, .jitter_ms = 30};
    network_run_ms(4000);
    int32_t corrections = corrections_of(ann);
    ck_assert_int_gt(corrections, 0);
    network_run_ms(10000);
    ck_assert_int_eq(corrections_of(ann), corrections);
    network_finish();
}

static void raise_rules_version(uint8_t *bytes, size_t size)
{
    static const char key[] = "rules_version";
    for (size_t i = 0; i + sizeof key <= size; i++)
        if (memcmp(bytes + i, key, sizeof key - 1) == 0)
            bytes[i + sizeof key - 1]++;
}

TEST(newer_rules_stop_prediction_and_play_goes_on)
{
    network_start(1);
    network_game *ann = network_connect(FAR_AWAY, network_def("ann"));
    ann->tamper = raise_rules_version;
    network_await(ann, FS_CLIENT_JOINED);
    ck_assert_int_eq(ann->client->session.welcome.rules_version, fs_predictor_rules_version() + 1);
    ck_assert(ann->client->session.welcome.predicts);
    double x = drawn_self(ann)->x;
    fs_client_steer(ann->client, 9000, 100);
    fs_client_switch(ann->client, "wolf");
    ck_assert_str_eq(fs_client_hud(ann->client)->phase, "idle");
    network_run_ms(1200);
    ck_assert(!fs_client_hud(ann->client)->is_predicted);
    ck_assert_str_eq(fs_client_hud(ann->client)->form, "wolf");
    ck_assert_double_gt(drawn_self(ann)->x, x + 2000);
    network_finish();
}

static void assert_cannot_switch(const network_game *game, const char *form, const char *reason)
{
    ck_assert(!fs_client_can_switch(game->client, form));
    ck_assert_str_eq(fs_client_check_switch(game->client, form), reason);
}

static int32_t ticks_since(const network_game *game, const char *event_pattern)
{
    json_t *event = only_like(game->events, "%s", event_pattern);
    return fs_client_command_tick(game->client) -
           (int32_t)json_integer_value(json_object_get(event, "tick"));
}

TEST_EACH(the_hud_times_an_attack_a_phase_and_the_cooldown, is_predicted, 2)
{
    host_add_pack("arena", (const char *[]){"switch.windup_ms=2000", "switch.cooldown_ms=3000",
                                            "forms.human.attack.interval_ms=1000", NULL});
    network_start(1);
    fs_client_def def = network_def("ann");
    def.predict = is_predicted;
    network_game *ann = network_join(FAR_AWAY, def);
    network_run_ms(2000);
    fs_client_attack(ann->client, 0);
    network_run_ms(SETTLE_MS);
    const fs_hud *hud = fs_client_hud(ann->client);
    ck_assert_int_eq(hud->attack_wait_ticks, 60 - ticks_since(ann, "{'type':'attack_started'}"));

    fs_client_switch(ann->client, "wolf");
    network_run_ms(1000);
    hud = fs_client_hud(ann->client);
    ck_assert_int_eq(hud->phase_left_ticks, 120 - ticks_since(ann, "{'phase':'windup'}"));
    ck_assert_int_eq(hud->phase_whole_ticks, 120);
    ck_assert_int_eq(hud->cooldown_left_ticks, 0);

    network_run_ms(2000);
    hud = fs_client_hud(ann->client);
    ck_assert_int_eq(hud->phase_left_ticks + hud->phase_whole_ticks, 0);
    ck_assert_int_eq(hud->cooldown_left_ticks, 180 - ticks_since(ann, "{'phase':'idle'}"));
    ck_assert_int_eq(hud->cooldown_whole_ticks, 180);
    network_finish();
}

TEST_EACH(the_hud_answers_with_a_predictor_and_without, is_predicted, 2)
{
    host_add_pack("arena", (const char *[]){"energy.max=50", "energy.regen_per_s=1",
                                            "forms.mist.locked=true", NULL});
    network_start(1);
    fs_client_def def = network_def("ann");
    def.predict = is_predicted;
    network_game *ann = network_connect(FAR_AWAY, def);
    fs_client *client = ann->client;
    assert_cannot_switch(ann, "wolf", "dead");
    ck_assert_str_eq(fs_client_hud(client)->form, "");
    network_run_ms(2000);
    ck_assert_int_eq(fs_client_hud(client)->is_predicted, is_predicted);
    ck_assert_int_eq(fs_client_hud(client)->max_energy, 50);
    assert_cannot_switch(ann, "human", "invalid_target");
    assert_cannot_switch(ann, "mist", "invalid_target");
    assert_cannot_switch(ann, "bat", "invalid_target");
    assert_cannot_switch(ann, NULL, "invalid_target");

    fs_command unlock = fs_command_of(FS_COMMAND_UNLOCK, 0);
    unlock.as.unlock.form = fs_text_of("mist");
    network_direct(ann, unlock);
    network_run_ms(SETTLE_MS);
    ck_assert(fs_client_can_switch(client, "mist"));
    fs_client_switch(client, "wolf");
    assert_cannot_switch(ann, "mist", "on_cooldown");
    ck_assert_int_eq(fs_client_hud(client)->switch_wait_ticks, SWITCH_TICKS);
    ck_assert_int_eq(fs_client_hud(client)->switch_whole_ticks, SWITCH_TICKS);

    while (fs_client_hud(client)->switch_wait_ticks > 22)
        network_run_ms(1);
    fs_client_switch(client, "mist");
    network_run_ms(300);
    ck_assert_str_eq(fs_client_hud(client)->buffered_form, "mist");
    network_run_ms(1500);
    const fs_hud *hud = fs_client_hud(client);
    ck_assert_str_eq(hud->form, "mist");
    ck_assert_str_eq(hud->buffered_form, "");
    ck_assert_int_eq(hud->switch_wait_ticks, 0);
    /* Two switches at 20, and a little over two seconds of refilling. */
    ck_assert_int_eq(hud->energy, 12);
    assert_cannot_switch(ann, "wolf", "insufficient_energy");

    fs_command damage = fs_command_of(FS_COMMAND_DAMAGE, 0);
    damage.as.damage.amount = 100;
    network_direct(ann, damage);
    network_run_ms(SETTLE_MS);
    assert_cannot_switch(ann, "wolf", "dead");
    network_finish();
}
