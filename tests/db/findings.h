/* Checks a pack with the given text, as p.yaml in the scratch folder. */
#ifndef FS_DB_FINDINGS_H
#define FS_DB_FINDINGS_H

#include "db/packs.h"
#include "pack/check.h"

typedef struct findings {
    fs_problems errors;
    fs_problems warnings;
} findings;

/* They last until the next call. */
const findings *findings_in(const char *yaml, int32_t tick_hz);

/* `lines` has a part of each problem, in order. A * stands for any text. */
void expect_problems(const fs_problems *problems, const char *lines);
#define expect_errors(yaml, lines) expect_problems(&findings_in(yaml, 60)->errors, lines)
#define expect_warnings(yaml, lines) expect_problems(&findings_in(yaml, 60)->warnings, lines)

#endif
