#include "replay/verify.h"

#include <errno.h>
#include <inttypes.h>

#include "output/json.h"

static bool is_database(fs_bytes start)
{
    static const char magic[] = "SQLite format 3";
    return start.size >= sizeof magic && memcmp(start.data, magic, sizeof magic) == 0;
}

bool fs_verify_file(const char *path, fs_verification *verification, fs_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fs_fail(error, "%s: %s", path, strerror(errno));
    fs_replay *replay = fs_replay_begin(verification->listener, verification->context);
    uint8_t chunk[32 * 1024];
    fs_bytes bytes = {chunk, fread(chunk, 1, sizeof chunk, stream)};
    bool ok =
        !is_database(bytes) || fs_fail(error, "%s: this is a database; put --db before it", path);
    while (ok && fs_replay_feed(replay, bytes) && !feof(stream) && !ferror(stream))
        bytes.size = fread(chunk, 1, sizeof chunk, stream);
    if (ferror(stream))
        ok = fs_fail(error, "%s: %s", path, strerror(errno));
    fclose(stream);
    verification->report = fs_replay_finish(replay);
    return ok;
}

static bool feed(void *replay, fs_bytes bytes)
{
    return fs_replay_feed(replay, bytes);
}

static void fill_if_empty(fs_label *label, fs_text text)
{
    if (label->text[0] == '\0' && text.size <= FS_NAME_BYTES_MAX)
        *label = fs_label_of(text);
}

bool fs_verify_stored(fs_store *store, const fs_stored_match *match, fs_verification *verification,
                      fs_error *error)
{
    fs_replay *replay = fs_replay_begin(verification->listener, verification->context);
    bool ok = fs_matches_read(store, match, feed, replay, error);
    verification->report = fs_replay_finish(replay);
    fill_if_empty(&verification->report.id, match->id);
    fill_if_empty(&verification->report.room, match->room);
    return ok;
}

static void print_json(const fs_replay_report *report, const char *file, FILE *out)
{
    json_t *line =
        json_pack("{s:s, s:i, s:s}", "verdict", fs_verdict_names[report->verdict], "ticks",
                  report->ticks, "checksum", fs_checksum_text_of(report->checksum).text);
    if (report->verdict != FS_VERDICT_MATCH) {
        json_object_set_new(line, "tick", json_integer(report->ticks));
        json_object_set_new(line, "reason", fs_json_text(fs_text_of(report->reason.message)));
    }
    if (report->id.text[0]) {
        json_object_set_new(line, "id", fs_json_text(fs_text_of(report->id.text)));
        json_object_set_new(line, "room", fs_json_text(fs_text_of(report->room.text)));
    }
    if (report->has_result)
        json_object_set_new(line, "result", fs_json_text(fs_text_of(report->result.text)));
    if (file)
        json_object_set_new(line, "file", fs_json_text(fs_text_of(file)));
    fs_json_print_line(line, out);
}

void fs_verify_print(const fs_replay_report *report, const char *file, bool is_json, FILE *out)
{
    if (is_json) {
        print_json(report, file, out);
        return;
    }
    fs_error line;
    if (file)
        fs_error_set(&line, "%s: ", file);
    else
        fs_error_set(&line, "%s (room %s): ", report->id.text, report->room.text);
    fs_error_append(&line, "%s", fs_verdict_names[report->verdict]);
    if (report->verdict == FS_VERDICT_MATCH)
        fs_error_append(&line, ", %" PRId32 " ticks, checksum %s", report->ticks,
                        fs_checksum_text_of(report->checksum).text);
    else
        fs_error_append(&line, " at tick %" PRId32 ": %s", report->ticks, report->reason.message);
    if (report->result.text[0])
        fs_error_append(&line, ", result: %s", report->result.text);
    fprintf(out, "%s\n", line.message);
}
