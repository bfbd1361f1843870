/* formshift replay events */
#include "cli/commands.h"
#include "cli/playback.h"
#include "output/transcript.h"

int fs_cli_replay_events(int argc, char **argv)
{
    fs_transcript transcript = {.out = stdout};
    const char *database = NULL;
    const fs_option options[] = {
        fs_option_match_database(&database),
        fs_option_json(&transcript.is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay events",
        .arguments = "FILE",
        .summary =
            "Runs a match again and prints all its events, private ones included. If it does\n"
            "not verify, this stops where it goes wrong and exits with 1.",
        .example = "formshift replay events duel.fsr --json",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    fs_arguments arguments = fs_options_parse(&usage, argc, argv);
    fs_playback playback;
    if (!fs_playback_open(&playback, arguments.items[0], database))
        return FS_EXIT_USAGE;
    fs_replay_tick tick;
    while (fs_replay_step(playback.replay, &tick))
        fs_transcript_print_tick(&transcript, tick.events);
    fs_transcript_free(&transcript);
    return fs_playback_close(&playback);
}
