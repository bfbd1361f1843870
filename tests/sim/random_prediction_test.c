/* The predictor against worlds in which a seed picks everything. */
#include <assert.h>

#include "data/encode.h"
#include "predictor/predictor.h"
#include "random_match.h"
#include "support/sampling.h"
#include "wire/frame.h"
#include "wire/messages.h"
#include "wire/setup.h"
#include "world/snapshot.h"

enum { SEEDS = 24, TICKS = 200 };

static fs_buffer prediction_rules_of(const fs_world *world)
{
    fs_setup setup = {0};
    fs_decoder decoder = {0};
    fs_buffer joined = {0};
    fs_bytes frames = fs_setup_prediction(&setup, &world->def);
    fs_bytes payload;
    fs_error error;
    while (fs_frame_take(&frames, &payload, &error) == FS_FRAME_WHOLE) {
        msgpack_object frame;
        ck_assert(fs_decode(&decoder, payload, &frame, &error));
        const msgpack_object *part = fs_object_get(&frame, "part");
        fs_buffer_append(&joined, part->via.bin.ptr, part->via.bin.size);
    }
    fs_decoder_free(&decoder);
    fs_setup_free(&setup);
    return joined;
}

static fs_predictor *predictor_for(const fs_world *world)
{
    fs_predictor *predictor = fs_predictor_create();
    fs_buffer rules = prediction_rules_of(world);
    ck_assert(fs_predictor_load_rules(predictor, rules.data, (int32_t)rules.size));
    fs_buffer_free(&rules);
    return predictor;
}

static bool confirm(fs_predictor *predictor, const fs_world *world, const fs_entity *entity)
{
    fs_buffer state = {0};
    fs_snapshot_save_own(world, entity, &state);
    bool is_used = fs_predictor_confirm(predictor, state.data, (int32_t)state.size);
    fs_buffer_free(&state);
    return is_used;
}

static void send_command(fs_predictor *predictor, const fs_command *command, int32_t tick)
{
    fs_buffer message = {0};
    fs_encode_fields(&message, fs_command_layout(command->kind), &command->as, 3);
    fs_encode_string(&message, "op");
    fs_encode_string(&message, fs_command_layout(command->kind)->name);
    fs_encode_string(&message, "seq");
    fs_encode_int(&message, command->seq);
    fs_encode_string(&message, "tick");
    fs_encode_int(&message, tick);
    fs_predictor_send(predictor, message.data, (int32_t)message.size, 0, 0, 0);
    fs_buffer_free(&message);
}

TEST(any_players_state_can_be_predicted_from)
{
    size_t casts = 0;
    for (uint64_t seed = 0; seed < (uint64_t)sampled(SEEDS); seed++) {
        random_match match = random_match_begin(seed);
        fs_predictor *predictor = predictor_for(match.world);
        for (int32_t tick = 0; tick < TICKS; tick++) {
            random_match_step(&match);
            FS_EACH (const fs_entity, entity, &match.world->pools[FS_ENTITIES]) {
                if (entity->npc || entity->matter)
                    continue;
                fs_predictor_advance(predictor, tick + 3);
                if (!confirm(predictor, match.world, entity) ||
                    !fs_predictor_number(predictor, FS_PREDICTED_IS_READY))
                    ck_abort_msg("seed %d: entity %d at tick %d", (int)seed, entity->id, tick);
                casts += entity->skill != NULL;
            }
        }
        fs_predictor_destroy(predictor);
        random_match_end(&match);
    }
    ck_assert_uint_gt(casts, 100);
}

static fs_world *world_with_one_player(const char *pack)
{
    with_pack(pack);
    with_rules("maps: {yard: {bounds: {min_x: -4000, min_z: -4000, max_x: 4000, max_z: 4000},"
               "walls: [{min_x: 900, min_z: -2000, max_x: 1400, max_z: 2000}]}}\n"
               "default_map: yard\nenergy: {regen_per_s: 17}");
    fs_world_def def = fs_world_def_default(&story_revision()->rules);
    fs_world *world = fs_world_create(&def);
    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 1);
    fs_world_step(world, &spawn, 1);
    return world;
}

static fs_command player_command(command_source *source, const fs_world *world, int32_t seq)
{
    fs_command command;
    do
        command = random_command(source, world);
    while (fs_command_layout(command.kind)->director_only ||
           (command.kind == FS_COMMAND_CAST && command.as.cast.target != FS_ABSENT));
    command.entity = 1;
    command.seq = seq;
    command.by_player = true;
    return command;
}

/* The predictor is told of each state 10 ticks late. */
static void play_alone(const char *pack, uint64_t seed)
{
    enum { DELAY = 10 };
    fs_world *world = world_with_one_player(pack);
    fs_predictor *predictor = predictor_for(world);
    ck_assert(confirm(predictor, world, fs_world_entity(world, 1)));
    command_source source = command_source_of(seed);
    fs_buffer states[DELAY] = {{0}};
    for (int32_t tick = 1; tick < 1200; tick++) {
        fs_predictor_advance(predictor, tick);
        fs_command command = player_command(&source, world, tick);
        bool sends = one_in(&source.random, 5);
        if (sends)
            send_command(predictor, &command, tick);
        fs_buffer *state = &states[tick % DELAY];
        if (state->size > 0)
            ck_assert(fs_predictor_confirm(predictor, state->data, (int32_t)state->size));

        fs_world_step(world, &command, sends);
        const fs_entity *entity = fs_world_entity(world, 1);
        state->size = 0;
        fs_snapshot_save_own(world, entity, state);
        if (fs_predictor_number(predictor, FS_PREDICTED_X) != entity->x ||
            fs_predictor_number(predictor, FS_PREDICTED_DRAWN_TO_Z) != entity->z ||
            fs_predictor_number(predictor, FS_PREDICTED_ENERGY) != entity->energy ||
            strcmp(fs_predictor_text(predictor, FS_PREDICTED_PHASE),
                   fs_phase_names[entity->phase]) != 0)
            ck_abort_msg("%s, seed %d: tick %d differs", pack, (int)seed, tick);
    }
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_CORRECTIONS), 0);
    for (int i = 0; i < DELAY; i++)
        fs_buffer_free(&states[i]);
    fs_predictor_destroy(predictor);
    fs_world_destroy(world);
}

TEST(a_player_that_is_left_alone_is_predicted_exactly)
{
    for (uint64_t seed = 0; seed < 6; seed++)
        play_alone(seed % 2 ? "arena" : "wuxia", seed);
}

TEST(the_hud_counts_down_a_switch_and_a_hit_corrects_it_smoothly)
{
    fs_world *world = world_with_one_player("arena");
    fs_predictor *predictor = predictor_for(world);
    ck_assert_str_eq(fs_predictor_check_switch(predictor, "wolf"), "");
    ck_assert(confirm(predictor, world, fs_world_entity(world, 1)));
    ck_assert_str_eq(fs_predictor_check_switch(predictor, "wolf"), "success");
    ck_assert_str_eq(fs_predictor_check_switch(predictor, "human"), "invalid_target");

    fs_command commands[] = {fs_command_of(FS_COMMAND_MOVE, 1), fs_command_of(FS_COMMAND_SWITCH, 1),
                             fs_command_of(FS_COMMAND_DAMAGE, 1)};
    commands[0].as.move.dir = 0;
    commands[1].as.switch_form.form = fs_text_of("wolf");
    commands[2].as.damage.amount = 1;
    for (int i = 0; i < 2; i++) {
        commands[i].seq = i + 1;
        commands[i].by_player = true;
        send_command(predictor, &commands[i], 1);
    }
    for (int32_t tick = 48; tick >= 12; tick--) {
        fs_predictor_advance(predictor, tick);
        ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_SWITCH_READY_TICK), 1 + 48);
        ck_assert_str_eq(fs_predictor_check_switch(predictor, "mist"), "on_cooldown");
    }
    ck_assert_str_eq(fs_predictor_text(predictor, FS_PREDICTED_TARGET_FORM), "wolf");
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_Z), 12 * 2500 / 60);

    fs_world_step(world, commands, 3);
    ck_assert(confirm(predictor, world, fs_world_entity(world, 1)));
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_CORRECTIONS), 1);
    ck_assert_str_eq(fs_predictor_text(predictor, FS_PREDICTED_PHASE), "idle");
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_Z), (2500 + 11 * 5000) / 60);
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_DRAWN_TO_Z), 12 * 2500 / 60);
    fs_predictor_advance(predictor, 42);
    ck_assert_int_eq(fs_predictor_number(predictor, FS_PREDICTED_DRAWN_TO_Z),
                     (2500 + 41 * 5000) / 60);

    fs_predictor_advance(predictor, 2 + 3 * 60 + 1);
    ck_assert(!fs_predictor_number(predictor, FS_PREDICTED_IS_READY));
    fs_predictor_destroy(predictor);
    fs_world_destroy(world);
}

TEST(newer_rules_are_refused_and_damaged_bytes_do_no_harm)
{
    fs_world *world = world_with_one_player("wuxia");
    fs_predictor *predictor = fs_predictor_create();
    fs_buffer rules = prediction_rules_of(world);
    assert(rules.size > 1 && rules.data);
    rules.data[1]++;
    ck_assert(!fs_predictor_load_rules(predictor, rules.data, (int32_t)rules.size));
    ck_assert(!confirm(predictor, world, fs_world_entity(world, 1)));
    rules.data[1]--;

    fs_buffer state = {0};
    fs_snapshot_save_own(world, fs_world_entity(world, 1), &state);
    uint64_t random = 1;
    size_t refusals = 0;
    for (int i = 0; i < 3000; i++) {
        fs_buffer *victim = i % 10 ? &state : &rules;
        uint8_t *byte = &victim->data[fs_random_below(&random, (uint32_t)victim->size)];
        uint8_t kept = *byte;
        *byte = (uint8_t)fs_random_below(&random, 256);
        if (i % 10 < 2)
            fs_predictor_load_rules(predictor, rules.data, (int32_t)rules.size);
        refusals += !fs_predictor_confirm(predictor, state.data, (int32_t)state.size);
        fs_predictor_send(predictor, byte, 1, 0, 0, 0);
        fs_predictor_advance(predictor, i % 20);
        *byte = kept;
    }
    ck_assert_uint_gt(refusals, 1000);
    ck_assert(confirm(predictor, world, fs_world_entity(world, 1)));
    fs_buffer_free(&state);
    fs_buffer_free(&rules);
    fs_predictor_destroy(predictor);
    fs_world_destroy(world);
}
