/* The ranges of the simulation's numbers, chosen so that no arithmetic on them overflows. */
#ifndef FS_SCHEMA_LIMITS_H
#define FS_SCHEMA_LIMITS_H

enum {
    FS_ANGLE_FULL = 36000,
    FS_ANGLE_MAX = FS_ANGLE_FULL - 1,
    FS_COORDINATE_MAX = 10000000,
    FS_LENGTH_MAX = 1000000,
    FS_SPEED_MAX = 1000000,
    FS_AMOUNT_MAX = 1000000000,
    FS_TEAM_MAX = 65535,
    FS_MS_MAX = 3600000,
    FS_TICK_HZ_MAX = 1000,
    /* A duration and the modifier added to it, at the highest tick rate. */
    FS_TIMER_MAX = 2 * FS_MS_MAX,
    /* These two leave room below INT32_MAX for a timer, or for the next id. */
    FS_TICK_MAX = 2000000000,
    FS_ID_MAX = 2000000000,
    /* The most that a world may hold: entities, attacks, and rows of each other pool. */
    FS_ENTITIES_MAX = 16384,
    FS_ATTACKS_MAX = 65536,
    FS_ROWS_MAX = 262144,
    FS_LEVEL_MAX = 1000,
    FS_STACKS_MAX = 100,
    FS_SECTIONS_MAX = 16,
    FS_STATUSES_PER_ENTITY_MAX = 64,
    FS_PERCENT_MAX = 10000,
    FS_ATTACK_SPEED_NORMAL = 50,
    FS_ATTACK_SPEED_MAX = 1000,
    FS_WEAPON_TYPE_NONE = 10,
    FS_WEAPON_TYPE_MAX = 14,
    FS_SHAPE_MAX = 255,
    FS_CHANNEL_MAX = 2,
    FS_FRACTION_PARTS = 10000,
    FS_CLIP_WHOLE = FS_FRACTION_PARTS,
    FS_CLIP_FRAME_MAX = 1000000,
    FS_KEYS_MAX = 4096,
    FS_SUBMESHES_MAX = 64,
    FS_OVERRIDES_MAX = 1000,
};

/* Ranges, as a field in a table gives them. */
#define FS_ANGLE .max = FS_ANGLE_MAX
#define FS_COORDINATE .min = -FS_COORDINATE_MAX, .max = FS_COORDINATE_MAX
#define FS_AMOUNT_DELTA .min = -FS_AMOUNT_MAX, .max = FS_AMOUNT_MAX
#define FS_ANY_NUMBER .min = -INT32_MAX, .max = INT32_MAX
#define FS_ATTACK_SPEED .min = 1, .max = FS_ATTACK_SPEED_MAX
#define FS_BONUS .min = -FS_PERCENT_MAX, .max = FS_PERCENT_MAX
#define FS_ENTITY_ID .min = 1, .max = FS_ID_MAX, .is_entity = true
#define FS_FRAME .max = 65535
#define FS_OFFSET .min = -FS_LENGTH_MAX, .max = FS_LENGTH_MAX
#define FS_LEVEL .min = 1, .max = FS_LEVEL_MAX
#define FS_MS_OR_UNSET .min = -1, .max = FS_MS_MAX, .fallback = -1
#define FS_PATH .max = FS_PATH_BYTES_MAX
#define FS_MS_DELTA .min = -FS_MS_MAX, .max = FS_MS_MAX
#define FS_VELOCITY .min = -FS_SPEED_MAX, .max = FS_SPEED_MAX

#endif
