/* Events, frames and output as lists of JSON objects, and patterns that pick from them.
 *
 *     json_t *hit = only_like(events, "{'type':'hit','entity':%d}", bob);
 *
 * A pattern is JSON with ' for ". What these return lasts until the test ends.
 */
#ifndef FS_SUPPORT_OBJECTS_H
#define FS_SUPPORT_OBJECTS_H

#include <formshift/client.h>
#include <jansson.h>

#include "base/error.h"
#include "support/test.h"

/* Takes the reference over. */
json_t *object_keep(json_t *value);
json_t *object_parse(const char *pattern);
/* The caller owns it. */
json_t *object_of_event(const fs_client_event *event);
json_t *objects_of_lines(const char *text);

/* The items that have all of the pattern's fields. */
json_t *objects_like(const json_t *list, const char *pattern, ...) FS_PRINTF(2);
#define count_like(...) json_array_size(objects_like(__VA_ARGS__))
#define only_like(...) objects_only(__FILE__, __LINE__, objects_like(__VA_ARGS__))
json_t *objects_only(const char *file, int line, const json_t *list);

/* The field of each item, with spaces between. */
const char *objects_column(const json_t *list, const char *field);
/* These fail the test if there is no such field. */
int object_int(const json_t *object, const char *field);
const char *object_text(const json_t *object, const char *field);

void assert_same_objects(const json_t *actual, const json_t *expected);

#endif
