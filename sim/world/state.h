/* The structs of state.def, and the pools that hold them. */
#ifndef FS_WORLD_STATE_H
#define FS_WORLD_STATE_H

#include "rules/rules.h"
#include "world/pool.h"

/* Each member becomes a pair, (hot, cold), with one half empty. A pair of macros that call each
 * other walks the pairs for one half, and FS_END_WALK removes the name that is left at the end. */
#define FIELD(id, since, kind, member, ...) (, FS_CTYPE_##kind member;)
#define REFERENCE(id, since, type, member, ...) (, const fs_##type *member;)
#define SCRATCH(type, member) (, type member;)
#define HOT_FIELD(id, since, kind, member, ...) (FS_CTYPE_##kind member;, )
#define HOT_REFERENCE(id, since, type, member, ...) (const fs_##type *member;, )
#define HOT_SCRATCH(type, member) (type member;, )
#define FS_HOT_A(hot, cold) hot FS_HOT_B
#define FS_HOT_B(hot, cold) hot FS_HOT_A
#define FS_COLD_A(hot, cold) cold FS_COLD_B
#define FS_COLD_B(hot, cold) cold FS_COLD_A
#define FS_HOT_A_END
#define FS_HOT_B_END
#define FS_COLD_A_END
#define FS_COLD_B_END
#define FS_PASTE_END(walk) walk##_END
#define FS_END_WALK(walk) FS_PASTE_END(walk)
#define SINGLE(type, ...)                                                                          \
    typedef struct fs_##type {                                                                     \
        FS_END_WALK(FS_HOT_A __VA_ARGS__) FS_END_WALK(FS_COLD_A __VA_ARGS__)                       \
    } fs_##type;                                                                                   \
    const fs_layout *fs_##type##_layout(void);
#define POOL(constant, type, properties, ...) SINGLE(type, __VA_ARGS__)
#include "world/state.def"

typedef enum fs_pool_kind {
#define SINGLE(...)
#define POOL(constant, ...) FS_##constant,
#include "world/state.def"
    FS_POOL_COUNT
} fs_pool_kind;

const fs_layout *fs_pool_layout(fs_pool_kind kind);

/* The entity that a row is, or belongs to. */
int32_t fs_pool_owner_of(const fs_pool *pool, const void *row);
/* A row's place in the pool's order, as one number. */
int64_t fs_pool_rank_of(const fs_pool *pool, const void *row);

#endif
