/* The rules versions, and every change of behaviour between them. A world runs under the version
 * that its match began with. docs/compatibility.md says how to add one. */
#ifndef FS_RULES_VERSIONS_H
#define FS_RULES_VERSIONS_H

#include <stdbool.h>
#include <stdint.h>

/* The newest. Raised by any change of behaviour, and by any new command, argument, rule field,
 * choice or hashed state field. */
enum { FS_RULES_VERSION = 1 };

/* Each equals the version that brought it. Say above it what happened before, and why no longer. */
typedef enum fs_rules_change {
    FS_CHANGE_FIRST_RELEASE = 1,
} fs_rules_change;

/* Behaviour depends on a version only through this. */
static inline bool fs_rules_version_has(int32_t version, fs_rules_change change)
{
    return version >= (int32_t)change;
}

#endif
