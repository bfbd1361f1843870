/* Reads msgpack into a document, in place of msgpack-c, which a plug-in should not need. */
#ifndef FS_PREDICTOR_UNPACK_H
#define FS_PREDICTOR_UNPACK_H

#include "base/buffer.h"
#include "data/node.h"

/* The document points into `in`. False unless that is one value made of maps with text keys, lists,
 * text, whole numbers, booleans and nil. */
bool fs_unpack(fs_bytes in, fs_arena *arena, fs_node *document);

#endif
