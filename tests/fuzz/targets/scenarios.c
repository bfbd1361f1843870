/* A scenario's file. One that is sound is played for a while, and its match must verify. */
#include "disk/file.h"
#include "fuzz/fuzz.h"
#include "output/transcript.h"
#include "scenario/runner.h"

enum { TICK_HZ = 10, TICKS_MAX = 60, SETTLING_TICKS = 20 };

static void play(const fs_scenario *scenario, const fs_pack *pack)
{
    fs_buffer file = {0};
    fs_match_def def = {.world = fs_world_def_default(&pack->revision->rules),
                        .revision = pack->revision,
                        .room = fs_text_of("run"),
                        .pack = fs_text_of(pack->name.text),
                        .store = fs_match_record_append,
                        .context = &file};
    def.world.tick_hz = TICK_HZ;
    fs_transcript transcript = {0};
    fs_runner runner = {
        .match = fs_match_begin(&def), .listener = fuzz_print_events, .context = &transcript};
    int32_t ticks = scenario->lines[scenario->count - 1].tick + SETTLING_TICKS;
    fs_runner_play(&runner, scenario, ticks < TICKS_MAX ? ticks : TICKS_MAX);
    fs_runner_finish(&runner);
    fs_transcript_free(&transcript);
    fuzz_require_match(fs_buffer_bytes(&file));
    fs_buffer_free(&file);
}

void fuzz_scenarios(fs_bytes input)
{
    /* The first line, a comment, may name the pack. */
    const fs_pack *pack = &fuzz_stock_packs()[fs_bytes_start_with(input, "# wuxia")];
    fs_buffer text = {0};
    fs_buffer_append(&text, input.data, input.size);
    fs_scenario scenario = {0};
    fs_error error = {0};
    if (!fs_file_to_utf8(&text, "scenario", &error) ||
        !fs_scenario_parse(fuzz_text_of(fs_buffer_bytes(&text)), "scenario", &scenario, &error))
        fuzz_require_refusal(&error);
    else if (scenario.count > 0)
        play(&scenario, pack);
    fs_scenario_free(&scenario);
    fs_buffer_free(&text);
}
