#include "fuzz/seeds/seeds.h"
#include "fuzz/steps.h"
#include "pack/load.h"
#include "sim/random_match.h"
#include "support/json_frames.h"
#include "support/jwt.h"
#include "wire/messages.h"

enum { ANN, BOB, DIRECTOR, SEEDS = 12, COMMANDS = 9 };

#define JOIN "{'op':'join','protocol':1,'room':'r1',"

static void add(fs_buffer *input, int peer, fuzz_step_kind kind, uint8_t amount)
{
    fuzz_append_step(input, (fuzz_step){kind, peer, amount, {0}});
}

/* Frees the frame. */
static void add_frame(fs_buffer *input, int peer, fuzz_step_kind kind, fs_buffer *frame)
{
    fs_bytes payload = fs_buffer_bytes(frame);
    if (kind != FUZZ_SEND_BYTES)
        fs_bytes_skip(&payload, FS_FRAME_PREFIX_BYTES);
    fuzz_append_step(input, (fuzz_step){kind, peer, kind == FUZZ_SEND_BYTES ? 3 : 0, payload});
    fs_buffer_free(frame);
}

static void say(fs_buffer *input, int peer, fuzz_step_kind kind, const char *pattern)
{
    fs_buffer frame = {0};
    json_frames_append(&frame, pattern);
    if (kind == FUZZ_RESUME)
        frame.data[FS_FRAME_PREFIX_BYTES]++; /* The count of a small map. */
    add_frame(input, peer, kind, &frame);
}

static void join_director(fs_buffer *input)
{
    char join[1024];
    snprintf(join, sizeof join, JOIN "'ticket':'%s'}", jwt_of("'room':'r1','role':'director'"));
    say(input, DIRECTOR, FUZZ_SEND_FRAME, join);
}

TEST_EACH(random_commands, seed, SEEDS)
{
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load("wuxia", &pack, &error), "%s", error.message);
    fs_world_def def = fs_world_def_default(&pack.revision->rules);
    fs_world *world = fs_world_create(&def);
    command_source source = command_source_of((uint64_t)seed);
    fs_buffer input = {0};
    say(&input, ANN, FUZZ_SEND_FRAME, JOIN "'pack':'wuxia','name':'ann','predict':true}");
    join_director(&input);
    for (int i = 0; i < COMMANDS; i++) {
        if (i % 3 == 0)
            add(&input, ANN, FUZZ_WAIT, 2);
        fs_command command = random_command(&source, world);
        bool is_directed = fs_command_layout(command.kind)->director_only;
        command.entity = is_directed && command.kind != FS_COMMAND_SPAWN;
        command.seq = i + 1;
        fs_buffer frame = {0};
        fs_message_write_command(&frame, &command, i % 2 * i);
        add_frame(&input, is_directed ? DIRECTOR : ANN, FUZZ_SEND_FRAME, &frame);
        fs_world_step(world, NULL, 0);
    }
    seed_save("frames", &input);
    fs_world_destroy(world);
    fs_revision_destroy(pack.revision);
}

TEST(a_player_stalls_and_resumes)
{
    fs_buffer input = {0};
    say(&input, ANN, FUZZ_SEND_BYTES, JOIN "'heartbeat':true,'omit':['sfx'],'live':true}");
    add(&input, ANN, FUZZ_STALL, 1);
    add(&input, ANN, FUZZ_WAIT, 11);
    add(&input, ANN, FUZZ_STALL, 0);
    say(&input, ANN, FUZZ_SEND_FRAME, "{'op':'pong','id':1}");
    say(&input, ANN, FUZZ_SEND_FRAME, "{'op':'attack','seq':1,'seen_tick':3}");
    add(&input, ANN, FUZZ_DROP, 0);
    add(&input, ANN, FUZZ_WAIT, 2);
    say(&input, ANN, FUZZ_RESUME, JOIN "'last_tick':9}");
    add(&input, ANN, FUZZ_WAIT, 1);
    say(&input, ANN, FUZZ_SEND_FRAME, "{'op':'leave'}");
    seed_save("frames", &input);
}

TEST(a_director_ends_a_match)
{
    fs_buffer input = {0};
    say(&input, BOB, FUZZ_SEND_FRAME, "{'op':'ping','id':7,'other':[{'a':null}]}");
    say(&input, BOB, FUZZ_SEND_FRAME, JOIN "'role':'spectator'}");
    join_director(&input);
    add(&input, BOB, FUZZ_WAIT, 1);
    say(&input, DIRECTOR, FUZZ_SEND_FRAME, "{'op':'end_match','result':'won'}");
    add(&input, BOB, FUZZ_WAIT, 7);
    seed_save("frames", &input);
}

TEST(vocabulary)
{
    const dictionary words = {.target = "frames", .is_msgpack = true};
    dictionary_add(words, "op omit leave ping pong id r2");
    dictionary_add_layout(words, fs_join_message_layout());
    dictionary_add_layout(words, fs_stamp_layout());
    dictionary_add_commands(words);
    dictionary_add_rows(words);
}
