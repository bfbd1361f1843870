#include "schema/command.h"

#include <assert.h>

#include "schema/choices.h"

static bool check_move(const void *value, fs_error *error)
{
    const fs_move_command *move = value;
    if (move->dir == FS_ABSENT && move->speed_percent != 0)
        return fs_fail(error, "dir: expected a whole number from 0 to %d, got nothing",
                       FS_ANGLE_MAX);
    return true;
}

static bool check_spawn(const void *value, fs_error *error)
{
    const fs_spawn_command *spawn = value;
    return !spawn->npc.bytes || !spawn->matter.bytes ||
           fs_fail(error, "expected npc or matter, got both");
}

static bool check_cast(const void *value, fs_error *error)
{
    const fs_cast_command *cast = value;
    if ((cast->x == FS_ABSENT) != (cast->z == FS_ABSENT))
        return fs_fail(error, "expected both x and z, or neither");
    return cast->x == FS_ABSENT || cast->target == FS_ABSENT ||
           fs_fail(error, "expected a target or a point, got both");
}

#define FIELD FS_DESCRIBE
#define COMMAND(constant, member, properties, ...)                                                 \
    static FS_DEFINE_LAYOUT(member##_layout, fs_##member##_command, properties, __VA_ARGS__);
#include "schema/commands.def"

const fs_layout *fs_command_layout(fs_command_kind kind)
{
    static const fs_layout *(*const layouts[])(void) = {
#define COMMAND(constant, member, ...) member##_layout,
#include "schema/commands.def"
    };
    assert(kind < FS_COMMAND_COUNT);
    return layouts[kind]();
}

bool fs_command_kind_named(fs_text name, fs_command_kind *kind)
{
    for (*kind = 0; *kind < FS_COMMAND_COUNT; ++*kind)
        if (fs_text_is(name, fs_command_layout(*kind)->name))
            return true;
    return false;
}

void fs_command_append_names(fs_error *error)
{
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        fs_error_append(error, "%s%s", kind ? ", " : "", fs_command_layout(kind)->name);
}

fs_command fs_command_of(fs_command_kind kind, int32_t entity)
{
    fs_command command = {.kind = kind, .entity = entity};
    fs_layout_mark_absent(fs_command_layout(kind), &command.as);
    return command;
}
