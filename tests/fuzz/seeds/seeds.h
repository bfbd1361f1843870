/* Writes each target's first inputs to TARGET/, and its dictionary to TARGET.dict, in the working
 * folder. It is a program of tests, because the builders in tests/support need to be in one. */
#ifndef FS_FUZZ_SEEDS_SEEDS_H
#define FS_FUZZ_SEEDS_SEEDS_H

#include "fuzz/parts.h"
#include "schema/field.h"
#include "support/test.h"

/* Frees the input. */
void seed_save(const char *target, fs_buffer *input);
void seed_save_bytes(const char *target, fs_bytes input);
void seed_save_text(const char *target, const char *input);

/* The path is from the top of the source tree. */
void seed_append_source(fs_buffer *input, const char *path);
/* With a byte order mark. The text must be ASCII to come out the same. */
void seed_append_utf16(fs_buffer *input, const char *text, bool is_big_endian);

typedef struct dictionary {
    const char *target;
    bool is_msgpack; /* Each word is then a whole value. */
} dictionary;

/* The words are separated by spaces. */
void dictionary_add(dictionary self, const char *words);
/* Its name, and all the names and choices of its fields. */
void dictionary_add_layout(dictionary self, const fs_layout *layout);
void dictionary_add_commands(dictionary self);
/* The names of the rows of the built-in packs. */
void dictionary_add_rows(dictionary self);

#endif
