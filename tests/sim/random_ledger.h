/* Accounts for what must end, from the events alone: attacks, their sections and lasting GFX. */
#ifndef FS_TESTS_SIM_RANDOM_LEDGER_H
#define FS_TESTS_SIM_RANDOM_LEDGER_H

#include "world/world.h"

enum { LEDGER_OPEN_MAX = 1 << 15 };

typedef struct open_attack {
    int32_t id;
    int32_t owner;
    int32_t sections; /* 0 for a normal attack. */
    uint32_t signaled_sections;
} open_attack;

typedef struct open_gfx {
    int32_t instance;
    int32_t owner;
    int32_t stage;
    int32_t ends_tick;
    int32_t attack;
} open_gfx;

/* Zero-initialise it. */
typedef struct ledger {
    open_attack attacks[LEDGER_OPEN_MAX];
    size_t attack_count;
    int32_t last_attack;
    open_gfx gfx[LEDGER_OPEN_MAX];
    size_t gfx_count;
    int32_t last_instance;
} ledger;

bool ledger_tick(ledger *open, fs_events events, const fs_rules *rules, fs_error *error);

#endif
