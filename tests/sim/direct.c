#include "direct.h"

#include "scenario/line.h"

fs_world_def direct_def(void)
{
    return fs_world_def_default(&story_revision()->rules);
}

fs_command direct_command(int32_t entity, const char *line)
{
    fs_scenario_line parsed = {0};
    fs_error error;
    ck_assert_msg(fs_scenario_parse_command(fs_text_of(line), &parsed, &error), "%s",
                  error.message);
    parsed.command.entity = entity;
    return parsed.command;
}

fs_events direct_step(fs_world *world, const fs_command *commands, size_t count)
{
    return fs_world_step(world, commands, count);
}

fs_events direct_do(fs_world *world, int32_t entity, const char *line)
{
    fs_command command = direct_command(entity, line);
    return direct_step(world, &command, 1);
}

size_t count_events(fs_events events, fs_event_type type)
{
    size_t count = 0;
    for (size_t i = 0; i < events.count; i++)
        count += events.items[i].type == type;
    return count;
}
