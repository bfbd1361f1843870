#include "replay/verify.h"

#include <inttypes.h>

#include "output/json.h"
#include "replay/input.h"

bool fs_verify_file(const char *path, fs_verification *verification, fs_error *error)
{
    fs_match_input *input = fs_match_input_open(path, NULL, error);
    if (!input)
        return false;
    verification->report = fs_replay_verify(fs_match_input_source(input), verification->listener,
                                            verification->context);
    return fs_match_input_close(input, error);
}

static void fill_if_empty(fs_label *label, fs_text text)
{
    if (label->text[0] == '\0' && text.size <= FS_NAME_BYTES_MAX)
        *label = fs_label_of(text);
}

bool fs_verify_stored(fs_store *store, const fs_stored_match *match, fs_verification *verification,
                      fs_error *error)
{
    fs_match_cursor *cursor = fs_match_cursor_open(store, match);
    verification->report = fs_replay_verify(fs_match_cursor_source(cursor), verification->listener,
                                            verification->context);
    bool ok = fs_match_cursor_close(cursor, error);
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
