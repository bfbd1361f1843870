/* The fields of an event, a command or a row of state: as JSON, or as `name=value` words. */
#ifndef FS_OUTPUT_FIELDS_H
#define FS_OUTPUT_FIELDS_H

#include "output/json.h"
#include "world/world.h"

/* 64-bit values are text. `only_given` is for a command's optional arguments. */
json_t *fs_fields_json(const fs_layout *layout, const void *value, bool only_given);

/* The brief ones leave out what is empty or means none. */
typedef enum fs_fields_style {
    FS_ALL_ON_ONE_LINE,
    FS_BRIEF_ON_ONE_LINE,
    FS_BRIEF_BELOW,
} fs_fields_style;

/* Goes on from a heading that is on the line already, and ends the line. */
void fs_fields_print(FILE *out, json_t *fields, fs_fields_style style);

/* In most fields, 0 means none. */
bool fs_zero_is_telling(const char *field);

/* In quotes if it could be taken for more than one word. Returns the bytes printed. */
int fs_print_word(FILE *out, fs_text text);
/* "room", or "entity 2", with its name if `world` is not NULL and has it. */
void fs_print_entity(FILE *out, const fs_world *world, int32_t id);

#endif
