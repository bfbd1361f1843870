/* Looks numbers up in the rules that a server has sent, which may be newer than this client. */
#ifndef FS_CLIENT_PACK_VIEW_H
#define FS_CLIENT_PACK_VIEW_H

#include "data/decode.h"

/* Zero-initialise it. */
typedef struct fs_pack_view {
    fs_buffer bytes;
    fs_decoder decoder;
    msgpack_object root;
} fs_pack_view;

void fs_pack_view_free(fs_pack_view *view);
void fs_pack_view_load(fs_pack_view *view, fs_bytes rules);

bool fs_pack_view_has(const fs_pack_view *view, const char *table, const char *row);
/* `row` is NULL for a section that is no table. A boolean is 1 or 0, and what is missing is 0. */
int32_t fs_pack_view_number(const fs_pack_view *view, const char *section, const char *row,
                            const char *field);
int32_t fs_pack_view_attack_interval_ms(const fs_pack_view *view, const char *form);

#endif
