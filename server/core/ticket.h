/* Join tickets: JWTs signed with HS256, by which a game's backend says who may join what. */
#ifndef FS_CORE_TICKET_H
#define FS_CORE_TICKET_H

#include "core/core.h"
#include "core/loadout.h"

/* HS256 is only as strong as its key, and its standard asks for as many bits as its hash has. */
enum { FS_SECRET_BYTES_MIN = 32 };

typedef struct fs_ticket {
    fs_label room;
    int32_t role;
    fs_label player; /* The claim `sub`. This and the other labels below may be empty. */
    fs_label name;
    fs_label pack;
    fs_label map;
    fs_label seed;
    int32_t live;        /* Or FS_ABSENT. */
    int32_t room_size;   /* Or 0. */
    int64_t expires_s;   /* The claim `exp`. */
    fs_loadout *loadout; /* Or NULL. */
} fs_ticket;

/* Its claims, but for the times and the loadout. */
const fs_layout *fs_ticket_layout(void);

/* Appends the ticket as text that ends in a NUL, which `size` does not count. */
void fs_ticket_sign(const fs_ticket *ticket, fs_bytes secret, fs_buffer *out);
/* Either secret will do. An error never quotes the ticket, and leaves nothing to free. */
bool fs_ticket_verify(fs_text text, const fs_secret_pair *secrets, int64_t now_s, fs_ticket *ticket,
                      fs_error *error);
void fs_ticket_free(fs_ticket *ticket);

/* A room's seed, as a ticket or a join gives it. */
bool fs_seed_read(fs_text text, uint64_t *seed, fs_error *error);

#endif
