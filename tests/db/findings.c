#include "db/findings.h"

#include <stdio.h>
#include <unistd.h>

const findings *findings_in(const char *yaml, int32_t tick_hz)
{
    static findings found;
    fs_problems_free(&found.errors);
    fs_problems_free(&found.warnings);
    found = (findings){0};
    scratch_write("p.yaml", yaml);
    ck_assert_int_eq(chdir(scratch_path(".")), 0);
    ck_assert(fs_pack_check(&(fs_check){.source = "p.yaml", .tick_hz = tick_hz}, &found.errors,
                            &found.warnings));
    return &found;
}

void expect_problems(const fs_problems *problems, const char *lines)
{
    for (size_t i = 0; i < problems->listed_count; i++) {
        fs_error line;
        fs_problem_describe(&problems->listed[i], "", &line);
        ck_assert_msg(*lines, "did not expect %s", line.message);
        const char *rest = line.message;
        do {
            char part[256];
            int size = (int)strcspn(lines, "*\n");
            snprintf(part, sizeof part, "%.*s", size, lines);
            assert_contains(rest, part);
            rest = strstr(rest, part) + size;
            lines += size;
        } while (*lines && *lines++ == '*');
    }
    ck_assert_msg(!*lines, "also expected %s", lines);
}
