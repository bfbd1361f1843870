#include "scenario/scenario.h"

#include <stdlib.h>

#include "scenario/labels.h"

/* Lines end in LF, CRLF or CR. */
static fs_text take_line(fs_text *rest)
{
    size_t size = 0;
    while (size < rest->size && rest->bytes[size] != '\n' && rest->bytes[size] != '\r')
        size++;
    fs_text line = {rest->bytes, size};
    if (size + 1 < rest->size && rest->bytes[size] == '\r' && rest->bytes[size + 1] == '\n')
        size++;
    size += size < rest->size;
    *rest = (fs_text){rest->bytes + size, rest->size - size};
    return line;
}

static int compare_lines(const void *left, const void *right)
{
    const fs_scenario_line *a = left;
    const fs_scenario_line *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* A dry run of the labels, in the order that the lines will run in. */
static bool check_lines(const fs_scenario *scenario, const char *name, fs_error *error)
{
    fs_labels labels = {0};
    int32_t reload_tick = -1;
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->count; i++) {
        const fs_scenario_line *line = &scenario->lines[i];
        fs_command command;
        if (i >= FS_SCENARIO_LINES_PER_TICK_MAX &&
            line[-FS_SCENARIO_LINES_PER_TICK_MAX].tick == line->tick)
            ok =
                fs_fail(error, "more than %d commands in one tick", FS_SCENARIO_LINES_PER_TICK_MAX);
        ok = (ok && fs_scenario_check_reload(line, line->tick, &reload_tick, error) &&
              fs_labels_resolve(&labels, line, 1, &command, error)) ||
             fs_fail_in(error, "%s:%zu: ", name, line->number);
    }
    fs_labels_free(&labels);
    return ok;
}

bool fs_scenario_parse(fs_text text, const char *name, fs_scenario *scenario, fs_error *error)
{
    *scenario = (fs_scenario){0};
    for (size_t number = 1; text.size > 0; number++) {
        fs_text rest = take_line(&text);
        fs_text tick = fs_scenario_take_word(&rest);
        if (tick.size == 0)
            continue;
        fs_scenario_line line = {.number = number};
        if (!fs_scenario_parse_tick(tick, &line.tick, error) ||
            !fs_scenario_parse_command(rest, &line, error) || !fs_scenario_load_pack(&line, error))
            return fs_fail_in(error, "%s:%zu: ", name, number);
        scenario->lines =
            fs_grow(scenario->lines, &scenario->capacity, scenario->count + 1, sizeof line);
        scenario->lines[scenario->count++] = line;
    }
    if (scenario->count > 0)
        qsort(scenario->lines, scenario->count, sizeof *scenario->lines, compare_lines);
    return check_lines(scenario, name, error);
}

void fs_scenario_free(fs_scenario *scenario)
{
    for (size_t i = 0; i < scenario->count; i++)
        fs_revision_destroy(scenario->lines[i].revision);
    free(scenario->lines);
    *scenario = (fs_scenario){0};
}
