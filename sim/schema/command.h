/* The commands of commands.def: the only way to change a world. */
#ifndef FS_SCHEMA_COMMAND_H
#define FS_SCHEMA_COMMAND_H

#include "schema/field.h"

typedef enum fs_command_kind {
#define COMMAND(constant, ...) FS_COMMAND_##constant,
#include "schema/commands.def"
    FS_COMMAND_COUNT
} fs_command_kind;

#define FIELD FS_DECLARE
#define COMMAND(constant, member, properties, ...)                                                 \
    typedef struct fs_##member##_command {                                                         \
        __VA_ARGS__ char never_empty;                                                              \
    } fs_##member##_command;
#include "schema/commands.def"

typedef struct fs_command {
    fs_command_kind kind;
    /* 0 is the room. For a spawn it is the id to give, above all earlier ones, or 0 for the next.
     */
    int32_t entity;
    int32_t seq;    /* The sender's number for it, or 0. */
    bool by_player; /* Players may not use a director's commands. */
    union {
#define COMMAND(constant, member, ...) fs_##member##_command member;
#include "schema/commands.def"
    } as;
} fs_command;

const fs_layout *fs_command_layout(fs_command_kind kind);
bool fs_command_kind_named(fs_text name, fs_command_kind *kind);
void fs_command_append_names(fs_error *error);

/* A director's command with no arguments given. */
fs_command fs_command_of(fs_command_kind kind, int32_t entity);

#endif
