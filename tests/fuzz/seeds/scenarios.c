#include "fuzz/seeds/seeds.h"
#include "pack/load.h"
#include "schema/command.h"
#include "sim/random_commands.h"

enum { SEEDS = 16, LINES = 12, TICKS_APART = 3 };

static void append_command(fs_buffer *input, const fs_command *command)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    fs_buffer_print(input, "%s", layout->name);
    for (const fs_field *field = layout->fields; field->name; field++) {
        if (!fs_field_is_given(field, &command->as))
            continue;
        if (field->is_entity)
            fs_buffer_print(input, " %s=bob", field->name);
        else if (field->type == FS_FIELD_INT)
            fs_buffer_print(input, " %s=%d", field->name, fs_field_number(field, &command->as));
        else if (field->type == FS_FIELD_BOOL)
            fs_buffer_print(input, " %s=true", field->name);
        else
            fs_buffer_print(input, " %s=\"%.*s\"", field->name,
                            FS_TEXT_ARGS(fs_field_text(field, &command->as)));
    }
    fs_buffer_print(input, "\n");
}

TEST_EACH(random_commands, seed, SEEDS)
{
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load(seed % 4 ? "wuxia" : "arena", &pack, &error), "%s", error.message);
    fs_world_def def = fs_world_def_default(&pack.revision->rules);
    fs_world *world = fs_world_create(&def);
    command_source source = command_source_of((uint64_t)seed);
    fs_buffer input = {0};
    fs_buffer_print(&input, "# %s\n0 ann spawn x=0 z=0\n0 bob spawn x=0 z=1000\n", pack.name.text);
    for (int line = 0; line < LINES;) {
        fs_command command = random_command(&source, world);
        if (command.kind == FS_COMMAND_SPAWN || command.kind == FS_COMMAND_RELOAD)
            continue;
        fs_buffer_print(&input, "%d %s ", line * TICKS_APART, line % 3 ? "ann" : "bob");
        append_command(&input, &command);
        line++;
    }
    seed_save("scenarios", &input);
    fs_world_destroy(world);
    fs_revision_destroy(pack.revision);
}

TEST(written_by_hand)
{
    fs_buffer input = {0};
    seed_append_source(&input, "tests/scenarios/duel.scenario");
    seed_save("scenarios", &input);
    fs_buffer_print(&input, "# wuxia\n");
    seed_append_source(&input, "tests/scenarios/valley.scenario");
    seed_save("scenarios", &input);
    seed_append_utf16(&input, "0 \"a b\" spawn\r\n1 - end_match result=won\r\n", false);
    seed_save("scenarios", &input);
    seed_save_text("scenarios", "0 ann spawn\r1 ann switch form=wolf\r2 - reload revision=wuxia");
}

TEST(vocabulary)
{
    const dictionary words = {.target = "scenarios"};
    dictionary_add_commands(words);
    dictionary_add_rows(words);
}
