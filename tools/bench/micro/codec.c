/* What a command costs on its way from a frame into a record and back, and an event on its way out.
 * Usage: bench_codec [SECONDS], which is the length of the arena's match. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/hash.h"
#include "pack/load.h"
#include "record/match.h"
#include "wire/frame.h"
#include "wire/messages.h"
#include "wire/stream.h"

enum { TICK_HZ = 60, TICKS_PER_COMMAND = 6, TICKS_PER_RECORD = 30 };

/* The same match is run three ways, and the bare step's time is taken off the other two. */
typedef struct bench {
    int32_t players;
    fs_revision *revision;
    fs_world *bare;
    fs_world *streamed;
    fs_match *recorded;
    fs_stream stream;
    fs_stream_scratch scratch;
    fs_buffer file;

    /* One record's worth, drawn before the clock starts. */
    fs_command *commands;
    size_t starts[TICKS_PER_RECORD + 1];
    uint64_t random;

    double command_count;
    double event_count;
    double frames_ns;
    double bare_ns;
    double streamed_ns;
    double recorded_ns;
} bench;

static double cpu_ns(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void begin(bench *self, const char *pack_name, int32_t players)
{
    fs_pack pack;
    fs_error error;
    bool is_loaded = fs_pack_load(pack_name, &pack, &error);
    assert(is_loaded);
    const fs_match_def def = {.world = fs_world_def_default(&pack.revision->rules),
                              .revision = pack.revision,
                              .room = fs_text_of("bench"),
                              .pack = fs_text_of(pack_name),
                              .store = fs_match_record_append,
                              .context = &self->file};
    self->players = players;
    self->revision = pack.revision;
    self->bare = fs_world_create(&def.world);
    self->streamed = fs_world_create(&def.world);
    self->recorded = fs_match_begin(&def);
    self->commands = fs_alloc((size_t)players * TICKS_PER_RECORD * sizeof(fs_command));
}

static fs_command draw_command(bench *self, int32_t player, int32_t tick)
{
    if (tick == 0)
        return fs_command_of(FS_COMMAND_SPAWN, player);
    const fs_rules *rules = &self->revision->rules;
    uint32_t roll = fs_random_below(&self->random, 100);
    int32_t angle = (int32_t)fs_random_below(&self->random, FS_ANGLE_MAX + 1);
    fs_command command = fs_command_of(roll < 70   ? FS_COMMAND_MOVE
                                       : roll < 95 ? FS_COMMAND_ATTACK
                                                   : FS_COMMAND_SWITCH,
                                       player);
    if (command.kind == FS_COMMAND_MOVE)
        command.as.move.dir = angle;
    else if (command.kind == FS_COMMAND_ATTACK)
        command.as.attack.facing = angle;
    else
        command.as.switch_form.form =
            rules->forms.items[(size_t)angle % rules->forms.count].row.name;
    command.by_player = true;
    command.seq = 1 + tick / TICKS_PER_COMMAND;
    return command;
}

static void draw_commands(bench *self)
{
    size_t count = 0;
    for (int32_t i = 0; i < TICKS_PER_RECORD; i++) {
        int32_t tick = self->bare->counters.tick + i;
        for (int32_t player = 1; player <= self->players; player++)
            if (tick == 0 || (tick + player) % TICKS_PER_COMMAND == 0)
                self->commands[count++] = draw_command(self, player, tick);
        self->starts[i + 1] = count;
    }
    self->command_count += (double)count;
}

static void read_frames(fs_decoder *decoder, fs_bytes in)
{
    while (in.size > 0) {
        fs_bytes payload;
        msgpack_object frame;
        fs_text op;
        fs_command command;
        int32_t tick;
        fs_error error;
        bool is_read = fs_frame_take(&in, &payload, &error) == FS_FRAME_WHOLE &&
                       fs_decode(decoder, payload, &frame, &error) &&
                       fs_message_op(&frame, &op, &error) &&
                       fs_command_kind_named(op, &command.kind) &&
                       fs_message_read_command(&frame, command.kind, &command, &tick, &error);
        assert(is_read);
    }
}

static void time_frames(bench *self)
{
    fs_buffer frames = {0};
    fs_decoder decoder = {0};
    for (size_t i = 0; i < self->starts[TICKS_PER_RECORD]; i++) {
        fs_command sent = self->commands[i];
        sent.entity = 0;
        fs_message_write_command(&frames, &sent, 0);
    }
    self->frames_ns -= cpu_ns();
    read_frames(&decoder, fs_buffer_bytes(&frames));
    self->frames_ns += cpu_ns();
    fs_decoder_free(&decoder);
    fs_buffer_free(&frames);
}

static fs_events step(const bench *self, fs_world *world, size_t tick)
{
    return fs_world_step(world, self->commands + self->starts[tick],
                         self->starts[tick + 1] - self->starts[tick]);
}

static void time_steps(bench *self)
{
    double start_ns = cpu_ns();
    for (size_t tick = 0; tick < TICKS_PER_RECORD; tick++)
        self->event_count += (double)step(self, self->bare, tick).count;
    double bare_end_ns = cpu_ns();
    for (size_t tick = 0; tick < TICKS_PER_RECORD; tick++)
        fs_stream_encode_tick(&self->stream, step(self, self->streamed, tick), &self->scratch);
    fs_history_trim(&self->stream.history, self->stream.tick, 0);
    double streamed_end_ns = cpu_ns();
    for (size_t tick = 0; tick < TICKS_PER_RECORD; tick++) {
        for (size_t i = self->starts[tick]; i < self->starts[tick + 1]; i++)
            fs_match_queue(self->recorded, &self->commands[i]);
        fs_match_step(self->recorded);
    }
    fs_match_flush(self->recorded);
    self->recorded_ns += cpu_ns() - streamed_end_ns;
    self->streamed_ns += streamed_end_ns - bare_end_ns;
    self->bare_ns += bare_end_ns - start_ns;
}

/* Checks, decompresses and decodes, as a replay does, but runs nothing. */
static double time_reading_back(fs_bytes file)
{
    fs_record_reader reader = {.source = fs_match_source_of(&file)};
    fs_record_coder coder = {0};
    fs_decoder decoder = {0};
    fs_tick_payload tick = {0};
    fs_buffer space = {0};
    fs_error error;
    double start_ns = cpu_ns();
    for (fs_record record; fs_reader_next(&reader, &record);) {
        fs_bytes in;
        bool is_sound = fs_record_open_with(&coder, &record, &space, &in, &error);
        for (msgpack_object array; is_sound && record.kind == FS_RECORD_TICKS && in.size > 0;)
            is_sound = fs_decode_next(&decoder, &in, &array, &error) &&
                       fs_tick_payload_decode(&array, &tick, &error);
        assert(is_sound);
    }
    double spent_ns = cpu_ns() - start_ns;
    assert(reader.verdict == FS_VERDICT_MATCH);
    fs_buffer_free(&space);
    fs_tick_payload_free(&tick);
    fs_decoder_free(&decoder);
    fs_record_coder_free(&coder);
    fs_reader_free(&reader);
    return spent_ns;
}

static void print_commands(const bench *self, size_t bytes)
{
    printf("  read a command from a frame %8.0f ns\n", self->frames_ns / self->command_count);
    printf("  record it                   %8.0f ns, %.1f bytes\n",
           (self->recorded_ns - self->bare_ns) / self->command_count,
           (double)bytes / self->command_count);
    printf("  read it back                %8.0f ns\n",
           time_reading_back(fs_buffer_bytes(&self->file)) / self->command_count);
    printf("  encode an event             %8.0f ns\n",
           (self->streamed_ns - self->bare_ns) / self->event_count);
}

static void run(const char *pack_name, int32_t players, long seconds, bool shows_commands)
{
    bench self = {0};
    begin(&self, pack_name, players);
    while (self.bare->counters.tick < seconds * TICK_HZ) {
        draw_commands(&self);
        time_frames(&self);
        time_steps(&self);
    }
    /* One more tick, so that the match does not end on a snapshot that it has already. */
    fs_match_step(self.recorded);
    fs_match_flush(self.recorded);
    size_t bytes = self.file.size;
    double start_ns = cpu_ns();
    fs_match_finish(self.recorded);
    double snapshot_ns = cpu_ns() - start_ns;

    printf("%s, %d players, %ld s\n", pack_name, (int)players, seconds);
    if (shows_commands)
        print_commands(&self, bytes);
    printf("  record a snapshot and end   %8.0f us, %zu bytes\n", snapshot_ns / 1000,
           self.file.size - bytes);

    fs_world_destroy(self.bare);
    fs_world_destroy(self.streamed);
    fs_revision_destroy(self.revision);
    fs_stream_free(&self.stream);
    fs_stream_scratch_free(&self.scratch);
    fs_buffer_free(&self.file);
    free(self.commands);
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    long seconds = argc > 1 ? strtol(argv[1], &rest, 10) : 1000;
    if (argc > 2 || (rest && *rest) || seconds < 1 || seconds > 100000) {
        fprintf(stderr, "Usage: %s [SECONDS], from 1 to 100000\n", argv[0]);
        return 2;
    }
    run("arena", 16, seconds, true);
    /* Its step is so long that a difference from it would be noise. */
    run("zone", 2000, 1 + seconds / 1000, false);
    return 0;
}
