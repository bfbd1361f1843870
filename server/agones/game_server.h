/* What Agones holds about this server: the parts of its GameServer that we act on. */
#ifndef FS_AGONES_GAME_SERVER_H
#define FS_AGONES_GAME_SERVER_H

#include "base/error.h"

typedef enum fs_game_server_state {
    FS_GAME_SERVER_OTHER, /* Starting, on its way to Ready, or Unhealthy. */
    FS_GAME_SERVER_FREE,  /* Ready or Reserved. */
    FS_GAME_SERVER_ALLOCATED,
    FS_GAME_SERVER_ENDING, /* Shutdown, or being deleted. */
} fs_game_server_state;

typedef struct fs_game_server {
    fs_game_server_state state;
    bool is_retiring;
    /* Changes with each allocation, even of a server that is Allocated already. 0 before any. */
    uint64_t allocation_mark;
    bool has_counter;
    int64_t count; /* These two are the `rooms` counter's, and never negative. */
    int64_t capacity;
} fs_game_server;

/* Reads one line of the watch stream. */
bool fs_game_server_parse(fs_text line, fs_game_server *game_server, fs_error *error);

#endif
