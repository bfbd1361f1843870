/* Join tickets: JWTs signed with HS256, by which a game's backend says who may join what. */
#ifndef FS_CORE_TICKET_H
#define FS_CORE_TICKET_H

#include "wire/messages.h"

/* HS256 is only as strong as its key, and its standard asks for as many bits as its hash has. */
enum { FS_SECRET_BYTES_MIN = 32 };

typedef struct fs_ticket {
    fs_label room;
    int32_t role;
    fs_label player; /* The claim `sub`. This and the next two may be empty. */
    fs_label pack;
    fs_label map;
    int32_t live;      /* Or FS_ABSENT. */
    int64_t expires_s; /* The claim `exp`. */
} fs_ticket;

/* Appends the ticket as text that ends in a NUL, which `size` does not count. */
void fs_ticket_sign(const fs_ticket *ticket, fs_bytes secret, fs_buffer *out);
/* An error never quotes the ticket. */
bool fs_ticket_verify(fs_text text, fs_bytes secret, int64_t now_s, fs_ticket *ticket,
                      fs_error *error);

#endif
