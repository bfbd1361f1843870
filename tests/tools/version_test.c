/* formshift --version */
#include <stdio.h>

#include "record/record.h"
#include "store/store.h"
#include "support/program.h"
#include "wire/frame.h"
#include "world/world.h"

TEST(it_prints_the_version_of_each_format_as_text_or_json)
{
    json_t *versions =
        only_like(program_json(program_run("--version --json")),
                  "{'protocol_version':%d,'rules_version':%d,'match_version':%d,"
                  "'database_version':%d}",
                  FS_PROTOCOL_VERSION, FS_RULES_VERSION, FS_RECORD_VERSION, FS_STORE_VERSION);
    char text[128];
    snprintf(text, sizeof text, "formshift %s\nprotocol %d\nrules %d\nmatch %d\ndatabase %d\n",
             object_text(versions, "version"), FS_PROTOCOL_VERSION, FS_RULES_VERSION,
             FS_RECORD_VERSION, FS_STORE_VERSION);
    ck_assert_str_eq(program_exited(program_run("--version"), 0)->out, text);
}
