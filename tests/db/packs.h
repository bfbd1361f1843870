/* Loads packs for the tests of this folder. What these return lasts as long as the test. */
#ifndef FS_DB_PACKS_H
#define FS_DB_PACKS_H

#include "pack/load.h"
#include "support/scratch.h"
#include "support/test.h"

fs_pack *loaded_pack(const char *source);
const fs_rules *loaded_rules(const char *source);
/* The rules of a pack with this text. */
const fs_rules *rules_of(const char *yaml);
/* The message with which the source must be refused. */
const char *refusal_of(const char *source);
/* `text` follows the line that extends `base`, and has its fault on its second line. */
void expect_field_refused(const char *base, const char *text, const char *field,
                          const char *expected);

/* The form must exist. */
const fs_form *form_in(const fs_rules *rules, const char *name);

#endif
