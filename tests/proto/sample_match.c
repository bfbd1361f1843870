#include "proto/sample_match.h"

#include "data/encode.h"
#include "support/story.h"

sample_match sample;
static int32_t ticks_stored;

static void add_part(fs_bytes bytes)
{
    ck_assert_uint_lt(sample.count, SAMPLE_PARTS_MAX);
    sample_part *part = &sample.parts[sample.count++];
    fs_buffer_append(&part->bytes, bytes.data, bytes.size);
    fs_record record;
    fs_error error;
    ck_assert_int_eq(fs_record_take(&bytes, &record, &error), FS_RECORD_WHOLE);
    ck_assert_uint_eq(bytes.size, 0);
    fs_buffer space = {0};
    fs_bytes payload;
    ck_assert(fs_record_open(&record, &space, &payload, &error));
    fs_buffer_append(&part->payload, payload.data, payload.size);
    fs_buffer_free(&space);
    part->ticks = record.ticks;
    part->kind = (fs_record_kind)record.kind;
    part->ticks_before = ticks_stored;
}

static void keep_record(void *context, const fs_match_record *record)
{
    (void)context;
    add_part(record->bytes);
    ticks_stored = record->ticks;
}

static void queue_spawn(fs_match *match, const char *name, int32_t z)
{
    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, fs_match_claim_entity_id(match));
    spawn.as.spawn.name = fs_text_of(name);
    spawn.as.spawn.z = z;
    fs_match_queue(match, &spawn);
}

static void queue_commands(fs_match *match, int32_t tick)
{
    fs_command command;
    if (tick == 0) {
        queue_spawn(match, "ann", 0);
        queue_spawn(match, "bob", 2000);
        return;
    }
    if (tick == 5 || tick == 25) {
        command = fs_command_of(FS_COMMAND_ATTACK, 1);
    } else if (tick == 12) {
        command = fs_command_of(FS_COMMAND_SWITCH, 1);
        command.as.switch_form.form = fs_text_of("wolf");
    } else if (tick == SAMPLE_DAMAGE_TICK) {
        command = fs_command_of(FS_COMMAND_DAMAGE, 2);
        command.as.damage.amount = 10;
    } else if (tick == 58) {
        command = fs_command_of(FS_COMMAND_MOVE, 2);
        command.as.move.dir = 4500;
    } else {
        return;
    }
    fs_match_queue(match, &command);
}

void sample_append_events(void *buffer, fs_events events)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        const fs_layout *layout = fs_event_layout(event->type);
        fs_encode_int(buffer, events.tick);
        fs_encode_int(buffer, event->entity);
        fs_encode_string(buffer, layout->name);
        fs_encode_fields(buffer, layout, &event->as, 0);
    }
}

void sample_record(int32_t tick_hz, int32_t ticks)
{
    fs_match_def def = {.world = fs_world_def_default(&story_revision()->rules),
                        .revision = story_revision(),
                        .room = fs_text_of("den"),
                        .pack = fs_text_of("arena"),
                        .store = keep_record};
    def.world.tick_hz = tick_hz;
    def.world.seed = UINT64_MAX;
    memset(def.random_id, 0xff, sizeof def.random_id);
    fs_buffer rules = {0};
    fs_record_write(&rules, NULL, FS_RECORD_RULES, fs_buffer_bytes(&def.revision->encoding));
    add_part(fs_buffer_bytes(&rules));
    fs_buffer_free(&rules);

    fs_match *match = fs_match_begin(&def);
    for (int32_t tick = 0; tick < ticks; tick++) {
        queue_commands(match, tick);
        sample_append_events(&sample.events, fs_match_step(match));
        if (tick % 10 == 9)
            fs_match_flush(match);
    }
    sample.id = fs_label_of(fs_text_of(fs_match_id(match)));
    sample.checksum = fs_match_world(match)->counters.checksum;
    fs_match_finish(match);
}

sample_part *sample_first(fs_record_kind kind)
{
    size_t i = 0;
    while (i < sample.count && sample.parts[i].kind != kind)
        i++;
    ck_assert_uint_lt(i, sample.count);
    return &sample.parts[i];
}

void sample_repair(void)
{
    fs_record_chain chain = {0};
    for (sample_part *part = sample.parts; part < sample.parts + sample.count; part++) {
        part->bytes.size = 0;
        chain.ticks = part->ticks;
        fs_record_write(&part->bytes, part->kind == FS_RECORD_RULES ? NULL : &chain, part->kind,
                        fs_buffer_bytes(&part->payload));
    }
}

fs_buffer *sample_file(void)
{
    static fs_buffer file;
    file.size = 0;
    for (size_t i = 0; i < sample.count; i++)
        fs_buffer_append(&file, sample.parts[i].bytes.data, sample.parts[i].bytes.size);
    return &file;
}

fs_replay_report replay_of(fs_bytes file)
{
    return fs_replay_verify(fs_match_source_of(&file), NULL, NULL);
}

void expect_verdict(const char *verdict, int32_t ticks, const char *reason)
{
    fs_replay_report report = replay_of(fs_buffer_bytes(sample_file()));
    ck_assert_msg(strcmp(fs_verdict_names[report.verdict], verdict) == 0 && report.ticks == ticks,
                  "expected %s at %d, got %s at %d: %s", verdict, ticks,
                  fs_verdict_names[report.verdict], report.ticks, report.reason.message);
    assert_contains(report.reason.message, reason);
}
