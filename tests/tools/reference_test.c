/* docs/reference.md is generated, and must not fall behind the tables. */
#include "disk/file.h"
#include "support/program.h"

TEST(the_reference_page_is_what_the_program_prints)
{
    fs_buffer page = {0};
    fs_error error;
    ck_assert_msg(fs_file_read(FORMSHIFT_SOURCE_DIR "/docs/reference.md", &page, &error), "%s",
                  error.message);
    fs_text written = {(const char *)page.data, page.size};
    ck_assert_msg(fs_text_is(written, program_exited(program_run("reference"), 0)->out),
                  "it is out of date: run `build/formshift reference > docs/reference.md`");
    fs_buffer_free(&page);
}

TEST(the_json_gives_ranges_and_what_a_command_works_on)
{
    const json_t *reference = only_like(program_json(program_run("reference --json")), "{}");
    json_t *commands = json_object_get(reference, "commands");
    only_like(commands, "{'name':'emit','works_on_room':true,'needs_entity':false}");
    only_like(commands, "{'name':'spawn','works_on_room':false,'needs_entity':false}");
    const json_t *move =
        only_like(commands, "{'name':'move','works_on_dead':false,'needs_entity':true}");
    only_like(json_object_get(move, "fields"), "{'name':'speed_percent','min':0,'max':100}");
}
