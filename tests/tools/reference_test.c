/* docs/reference.md is generated, and must not fall behind the tables. */
#include "pack/file.h"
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
