/* A short cut past msgpack-c for what nearly every command and tick is made of: short lists, maps
 * and text, and numbers of up to 32 bits. */
#ifndef FS_DATA_SMALL_VALUES_H
#define FS_DATA_SMALL_VALUES_H

#include <msgpack.h>

#include "base/buffer.h"

/* Takes a value off the front of `in`, just as msgpack-c would give it. False, with nothing taken,
 * for any that is not small or not whole. */
bool fs_small_value_take(msgpack_zone *zone, fs_bytes *in, msgpack_object *value);

#endif
