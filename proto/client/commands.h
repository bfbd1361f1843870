/* Stamps a client's commands, and keeps them until they are acknowledged. */
#ifndef FS_CLIENT_COMMANDS_H
#define FS_CLIENT_COMMANDS_H

#include "client/core.h"

/* The server would end the connection over a bad value, so this catches it first. */
bool fs_check_outgoing(const fs_layout *layout, void *message, fs_error *error);

/* Forgets those up to `seq`. */
void fs_commands_acknowledge(fs_client *client, int32_t seq);
/* Sends again those above `seq`. */
void fs_commands_resend(fs_client *client, int32_t seq);
/* For when the server has stopped the entity by itself. */
void fs_commands_steer_again(fs_client *client);
/* Sends a change of steering that has had to wait. */
void fs_commands_send_steering(fs_client *client);
/* For a command that the server has dropped before it reached the world. */
void fs_commands_withdraw(fs_client *client, int32_t seq);

#endif
