/* A stand-in for the Agones sidecar, on a free loopback port. It works only while it is pumped. */
#ifndef FS_TESTS_SIDECAR_H
#define FS_TESTS_SIDECAR_H

#include "support/program.h"

typedef struct sidecar {
    int port;
    int listener;
    int watcher; /* -1 for none. */
    int refusals_left;
    /* Its GameServer. */
    const char *state;
    int count;
    int allocations;
    bool is_retiring;
    bool is_deleted;
    /* The calls that it has accepted. */
    int readies;
    int healths;
    int shutdowns;
} sidecar;

enum { SIDECAR_CAPACITY = 10 };

/* Connections are refused until it listens. */
sidecar sidecar_create(void);
void sidecar_listen(sidecar *self);
/* Answers one call, if one comes within a few milliseconds. */
void sidecar_pump(sidecar *self);
/* Sends the GameServer down the watch stream. */
void sidecar_publish(sidecar *self);
void sidecar_allocate(sidecar *self);
void sidecar_cut_stream(sidecar *self);
/* Stops listening. */
void sidecar_refuse(sidecar *self);

#define sidecar_await(self, condition)                                                             \
    for (int rounds = 0; !(condition); keep_waiting(&rounds, #condition))                          \
    sidecar_pump(self)

#endif
