/* The messages of messages.def, and commands as clients send them. */
#ifndef FS_WIRE_MESSAGES_H
#define FS_WIRE_MESSAGES_H

#include "data/decode.h"
#include "schema/command.h"

typedef enum fs_role { FS_ROLE_PLAYER, FS_ROLE_SPECTATOR, FS_ROLE_DIRECTOR } fs_role;
extern const char *const fs_role_names[];

#define FAULT(...)
#define FIELD FS_DECLARE
#define MESSAGE(op, doc, ...)                                                                      \
    typedef struct fs_##op##_message {                                                             \
        __VA_ARGS__ char never_empty;                                                              \
    } fs_##op##_message;                                                                           \
    const fs_layout *fs_##op##_message_layout(void);
#include "wire/messages.def"

typedef enum fs_fault {
#define MESSAGE(...)
#define FAULT(constant, ...) FS_FAULT_##constant,
#include "wire/messages.def"
    FS_FAULT_COUNT
} fs_fault;

const char *fs_fault_code(fs_fault fault);

/* What any command may carry beside its arguments. */
#define FS_STAMP_FIELDS(FIELD)                                                                     \
    FIELD(INT, seq, .max = INT32_MAX, .doc = "Its number, acknowledged once applied; 0 is none.")  \
    FIELD(INT, tick, .max = INT32_MAX,                                                             \
          .doc = "The tick that it is meant for. An early one waits, for a second at most.")       \
    FIELD(INT, entity, .max = INT32_MAX,                                                           \
          .doc = "From a director: whom it is for; the room if left out.")

typedef struct fs_stamp {
    FS_STAMP_FIELDS(FS_DECLARE)
} fs_stamp;

const fs_layout *fs_stamp_layout(void);

/* Each appends one frame. A message's layout has its `op` for a name. */
void fs_message_write(fs_buffer *out, const fs_layout *layout, const void *message);
void fs_message_write_command(fs_buffer *out, const fs_command *command, int32_t tick); /* Or 0. */
void fs_message_write_fault(fs_buffer *out, fs_fault fault, const char *explanation);
/* Leaves room for more keys. Write them, and give the result to fs_frame_end. */
size_t fs_message_begin(fs_buffer *out, const fs_layout *layout, const void *message,
                        size_t extra_key_count);

bool fs_message_op(const msgpack_object *frame, fs_text *op, fs_error *error);
/* Its entity is the one that it names, or 0. `tick` is FS_ABSENT if it has none. */
bool fs_message_read_command(const msgpack_object *frame, fs_command_kind kind, fs_command *command,
                             int32_t *tick, fs_error *error);

#endif
