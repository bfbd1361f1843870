#include "cli/playback.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/log.h"

bool fs_playback_open(fs_playback *playback, const char *name, const char *database)
{
    fs_error error;
    *playback = (fs_playback){.name = name, .input = fs_match_input_open(name, database, &error)};
    if (!playback->input) {
        fs_exit_with(&error);
        return false;
    }
    playback->replay =
        fs_replay_open(&(fs_replay_def){.source = fs_match_input_source(playback->input)});
    return true;
}

void fs_playback_refuse_tick(fs_playback *playback, int32_t tick)
{
    const fs_replay_report *report = fs_replay_report_of(playback->replay);
    const char *sound = report->verdict == FS_VERDICT_MATCH ? "" : "sound ";
    playback->lacks_tick = true;
    if (report->ticks > 0)
        fs_log("%s has no %stick %" PRId32 ": it has ticks 0 to %" PRId32, playback->name, sound,
               tick, report->ticks - 1);
    else if (report->verdict == FS_VERDICT_MATCH)
        fs_log("%s has no ticks", playback->name);
}

void fs_log_verdict(const char *name, const fs_replay_report *report)
{
    fs_log("%s: %s at tick %" PRId32 ": %s", name, fs_verdict_names[report->verdict], report->ticks,
           report->reason.message);
}

int fs_playback_close(fs_playback *playback)
{
    fs_replay_seek(playback->replay, INT32_MAX);
    const fs_replay_report *report = fs_replay_report_of(playback->replay);
    int status = report->verdict == FS_VERDICT_MATCH ? FS_EXIT_OK : FS_EXIT_WRONG;
    fs_error error;
    fflush(stdout);
    if (!fs_match_input_close(playback->input, &error))
        status = fs_exit_with(&error);
    else if (status != FS_EXIT_OK)
        fs_log_verdict(playback->name, report);
    else if (playback->lacks_tick)
        status = FS_EXIT_USAGE;
    fs_replay_close(playback->replay);
    return status;
}

fs_option fs_option_match_database(const char **database)
{
    return (fs_option){"db", "FILE", "take matches from here, by their ids", .text = database};
}
