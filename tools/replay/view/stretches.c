#include "replay/view/stretches.h"

#include "wire/messages.h"
#include "wire/tick_frames.h"

/* A stretch ends with the tick that reaches either. */
enum { STRETCH_S = 5, TICKS_BYTES_MAX = 2 * 1024 * 1024 };

static const fs_viewer director = {.is_director = true};

static void drop_replay(fs_stretches *self)
{
    if (self->replay)
        fs_replay_close(self->replay);
    self->replay = NULL;
}

void fs_stretches_free(fs_stretches *stretches)
{
    drop_replay(stretches);
    fs_setup_free(&stretches->setup);
    fs_stream_scratch_free(&stretches->scratch);
}

static bool seek(fs_stretches *self, int32_t tick)
{
    if (self->replay && fs_replay_report_of(self->replay)->ticks > tick)
        drop_replay(self);
    if (!self->replay)
        self->replay = fs_replay_open(&(fs_replay_def){.source = fs_match_copy_rewind(self->copy)});
    return fs_replay_seek(self->replay, tick);
}

static void append(fs_buffer *out, fs_bytes frames)
{
    fs_buffer_append(out, frames.data, frames.size);
}

static fs_bytes rules_now(fs_stretches *self)
{
    return fs_setup_rules(&self->setup, &fs_replay_world(self->replay)->def);
}

/* Even an empty tick is written, so that the last one says where the stretch ends. */
static bool write_tick(fs_stretches *self, fs_stream *stream, fs_buffer *out)
{
    fs_replay_tick tick;
    if (!fs_replay_step(self->replay, &tick))
        return false;
    fs_tick_run run = {
        .viewer = director, .after_tick = tick.events.tick - 1, .is_sent_even_if_empty = true};
    for (size_t i = 0; i < tick.events.count; i++)
        if (tick.events.items[i].type == FS_EVENT_RULES_CHANGED)
            run.new_rules = rules_now(self);
    size_t sent_strings = stream->strings.count;
    fs_stream_encode_tick(stream, tick.events, &self->scratch);
    fs_string_table_write(&stream->strings, sent_strings, out, &self->scratch.items);
    fs_tick_frames_write(stream, &run, &self->scratch, out);
    fs_history_free(&stream->history);
    return true;
}

/* A page that is still open from an earlier run can tell by this that the match is another. */
static void write_result(const fs_replay_report *report, fs_buffer *out)
{
    fs_checksum_text checksum = fs_checksum_text_of(report->checksum);
    const fs_result_message result = {.match = fs_text_of(report->id.text),
                                      .ticks = report->ticks,
                                      .checksum = fs_text_of(checksum.text)};
    fs_message_write(out, fs_result_message_layout(), &result);
}

static bool write_stretch(fs_stretches *self, int32_t from_tick, fs_buffer *out)
{
    const fs_world *world = fs_replay_world(self->replay);
    int32_t end_tick = from_tick + STRETCH_S * world->def.tick_hz;
    if (end_tick > self->report.ticks)
        end_tick = self->report.ticks;
    fs_stream stream = {0};
    write_result(&self->report, out);
    append(out, fs_setup_layouts(&self->setup));
    append(out, rules_now(self));
    fs_stream_write_snapshot(&stream, world, director, &self->scratch, out);

    size_t bytes_max = out->size + TICKS_BYTES_MAX;
    bool ok = true;
    for (int32_t tick = from_tick; ok && tick < end_tick && out->size < bytes_max; tick++)
        ok = write_tick(self, &stream, out);
    fs_stream_free(&stream);
    return ok;
}

bool fs_stretches_write(fs_stretches *stretches, int32_t from_tick, fs_buffer *out)
{
    bool ok = seek(stretches, from_tick) && write_stretch(stretches, from_tick, out);
    if (!ok)
        drop_replay(stretches);
    return ok;
}
