/* YAML, and so JSON, as a sorted document. Every scalar but null is left as text. */
#ifndef FS_PACK_YAML_READER_H
#define FS_PACK_YAML_READER_H

#include "base/buffer.h"
#include "data/node.h"

/* `name` is for messages, and must last as long as the document. An empty file is an empty map. */
bool fs_yaml_read(fs_bytes yaml, const char *name, fs_arena *arena, fs_node *document,
                  fs_error *error);
/* This leaves the document unsorted, with any repeated keys still in it. */
bool fs_yaml_read_file(const char *path, fs_arena *arena, fs_node *document, fs_error *error);

#endif
