#include "scenario/runner.h"

#include <assert.h>

void fs_runner_finish(fs_runner *runner)
{
    fs_match_finish(runner->match);
    fs_labels_free(&runner->labels);
}

int32_t fs_runner_next_tick(const fs_runner *runner)
{
    return fs_match_world(runner->match)->counters.tick;
}

bool fs_runner_has_ended(const fs_runner *runner)
{
    return fs_match_world(runner->match)->counters.has_ended ||
           (runner->is_interrupted && *runner->is_interrupted);
}

bool fs_runner_queue(fs_runner *runner, const fs_scenario_line *line, fs_error *error)
{
    int32_t new_id =
        line->command.kind == FS_COMMAND_SPAWN ? fs_match_claim_entity_id(runner->match) : 0;
    fs_command command;
    if (!fs_labels_resolve(&runner->labels, line, new_id, &command, error))
        return false;
    if (line->revision)
        fs_match_reload(runner->match, line->revision);
    else
        fs_match_queue(runner->match, &command);
    return true;
}

void fs_runner_run_until(fs_runner *runner, int32_t tick)
{
    while (fs_runner_next_tick(runner) < tick && !fs_runner_has_ended(runner))
        runner->listener(runner->context, fs_match_step(runner->match));
}

size_t fs_runner_play(fs_runner *runner, const fs_scenario *scenario, int32_t tick)
{
    size_t done = 0;
    for (; done < scenario->count && scenario->lines[done].tick < tick; done++) {
        fs_error error;
        fs_runner_run_until(runner, scenario->lines[done].tick);
        if (fs_runner_has_ended(runner))
            break;
        bool was_checked = fs_runner_queue(runner, &scenario->lines[done], &error);
        assert(was_checked);
    }
    fs_runner_run_until(runner, tick);
    return scenario->count - done;
}
