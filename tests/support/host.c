#include "support/host.h"

#include "core/recovery.h"
#include "core/room.h"
#include "core/shared.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "wire/frame.h"

/* Neither zero nor round, so that the core cannot confuse a time with a duration. */
#define START_NS UINT64_C(86400123456789)
#define START_UNIX_MS INT64_C(1700000000000)

static fs_core_def def;
static fs_pack packs[8];
static fs_core *core;
static uint64_t now_ns;
static uint64_t deadline_ns;

fs_core_def *host_def(void)
{
    if (!def.packs) {
        def = fs_core_def_default();
        def.packs = packs;
    }
    return &def;
}

void host_add_pack(const char *name, const char *const *settings)
{
    ck_assert_uint_lt(host_def()->pack_count, FS_COUNT(packs));
    fs_pack *pack = &packs[def.pack_count++];
    size_t count = 0;
    while (settings && settings[count])
        count++;
    fs_error error;
    ck_assert_msg(fs_pack_load("arena", pack, &error) &&
                      fs_pack_apply_settings(pack, settings, count, NULL, &error),
                  "%s", error.message);
    pack->name = fs_label_of(fs_text_of(name));
}

static fs_core_time core_time(void)
{
    return (fs_core_time){START_NS + now_ns, START_UNIX_MS + (int64_t)(now_ns / FS_NS_PER_MS)};
}

void host_start(void)
{
    if (host_def()->pack_count == 0)
        host_add_pack("arena", NULL);
    def.host = (fs_core_host){.send = peers_take_write,
                              .close = peers_take_close,
                              .ping = peers_take_ping,
                              .store = journal_take_record,
                              .commit = journal_take_commit,
                              .progress = journal_report_progress,
                              .context = &def};
    core = fs_core_create(&def, core_time());
}

void host_stop(void)
{
    fs_core_stop(core);
    peers_disconnect_closed();
    fs_core_destroy(core);
    core = NULL;
}

void host_crash(void)
{
    journal_stall(true);
    peers_drop_all();
    host_stop();
    journal_crash();
}

void host_restart(void)
{
    def.match_key[0]++;
    deadline_ns = now_ns;
    host_start();
    for (size_t i = 0; i < journal_count(); i++) {
        /* A copy, because the core may add to the file while it reads. */
        fs_buffer file = {0};
        fs_buffer_append(&file, journal_at(i)->file.data, journal_at(i)->file.size);
        fs_bytes bytes = fs_buffer_bytes(&file);
        fs_error why;
        if (!journal_at(i)->has_ended)
            fs_recovery_take_up(core, fs_match_source_of(&bytes), &why);
        fs_buffer_free(&file);
    }
    fs_recovery_finish(core, core_time());
}

void host_finish(void)
{
    host_stop();
    for (size_t i = 0; i < journal_count(); i++) {
        fs_replay_report report = journal_verify(journal_at(i));
        ck_assert_msg(report.verdict == FS_VERDICT_MATCH, "the room %s is %s: %s", report.room.text,
                      fs_verdict_names[report.verdict], report.reason.message);
    }
}

fs_core *host_core(void)
{
    return core;
}

fs_core_stats host_stats(void)
{
    return fs_core_stats_of(core);
}

uint64_t host_advance_to(uint64_t ns)
{
    now_ns = ns;
    deadline_ns = fs_core_advance(core, core_time()) - START_NS;
    peers_disconnect_closed();
    return deadline_ns;
}

void host_run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        host_advance_to(deadline_ns > now_ns ? deadline_ns : now_ns);
}

fs_match *host_live_match(const char *room)
{
    const fs_room *found = fs_name_map_find(&core->rooms, fs_text_of(room));
    ck_assert_msg(found, "there is no room %s", room);
    return found->match;
}

int32_t host_next_tick(const char *room)
{
    return fs_match_world(host_live_match(room))->counters.tick;
}

void host_direct(const char *room, int32_t entity, const char *pattern)
{
    fs_buffer frame = {0};
    json_frames_append(&frame, pattern);
    fs_bytes payload = fs_buffer_bytes(&frame);
    fs_bytes_skip(&payload, FS_FRAME_PREFIX_BYTES);
    fs_decoder decoder = {0};
    msgpack_object message;
    fs_text op;
    fs_command_kind kind;
    fs_command command;
    int32_t tick;
    fs_error error = {"unknown op"};
    ck_assert_msg(fs_decode(&decoder, payload, &message, &error) &&
                      fs_message_op(&message, &op, &error) && fs_command_kind_named(op, &kind) &&
                      fs_message_read_command(&message, kind, &command, &tick, &error),
                  "%s", error.message);
    command.entity = entity;
    fs_match_queue(host_live_match(room), &command);
    fs_decoder_free(&decoder);
    fs_buffer_free(&frame);
}

int32_t host_spawn_crowd(const char *room, int count)
{
    char longest[FS_NAME_BYTES_MAX];
    memset(longest, 'x', sizeof longest);
    fs_match *match = host_live_match(room);
    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 0);
    spawn.as.spawn.name = spawn.as.spawn.player = (fs_text){longest, sizeof longest};
    for (int i = 0; i < count; i++) {
        spawn.entity = fs_match_claim_entity_id(match);
        fs_match_queue(match, &spawn);
    }
    return spawn.entity - count + 1;
}
