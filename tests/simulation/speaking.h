/* What a client sends when it behaves. */
#ifndef FS_SIMULATION_SPEAKING_H
#define FS_SIMULATION_SPEAKING_H

#include "client.h"

/* Its ticket lasts until the next is made. */
fs_join_message speaking_usual_join(const client *self);
const char *speaking_ticket(const client *self, const char *room, fs_role role);
void speaking_join(client *self, fs_join_message join);

/* Any command that its role may give, and now and then one that it may not. */
fs_command speaking_draw_command(client *self);
void speaking_play(client *self);
void speaking_ping(client *self);
/* Only a spectator's may change anything, and only in a zone. */
void speaking_watch(client *self);
void speaking_leave(client *self);
/* Puts the outbox on the wire. */
void speaking_flush(client *self);

#endif
