#include "wire/messages.h"

#include "data/encode.h"
#include "wire/frame.h"

const char *const fs_role_names[] = {"player", "spectator", "director", NULL};

#define FAULT(...)
#define FIELD FS_DESCRIBE
#define MESSAGE(op, text, ...)                                                                     \
    FS_DEFINE_LAYOUT(fs_##op##_message_layout, fs_##op##_message, (.name = #op, .doc = text),      \
                     __VA_ARGS__);
#include "wire/messages.def"

FS_DEFINE_LAYOUT(fs_stamp_layout, fs_stamp, (.name = "stamp"), FS_STAMP_FIELDS(FS_DESCRIBE));

const char *fs_fault_code(fs_fault fault)
{
    static const char *const codes[] = {
#define MESSAGE(...)
#define FAULT(constant, code, doc) #code,
#include "wire/messages.def"
    };
    return codes[fault];
}

size_t fs_message_begin(fs_buffer *out, const fs_layout *layout, const void *message,
                        size_t extra_key_count)
{
    size_t start = fs_frame_begin(out);
    fs_encode_fields(out, layout, message, 1 + extra_key_count);
    fs_encode_string(out, "op");
    fs_encode_string(out, layout->name);
    return start;
}

/* The fields of the stamp that are 0 are left out. */
static void write_map(fs_buffer *out, const fs_layout *layout, const void *message, fs_stamp stamp)
{
    const fs_layout *stamps = fs_stamp_layout();
    size_t start = fs_message_begin(out, layout, message,
                                    (stamp.seq > 0) + (stamp.tick > 0) + (stamp.entity > 0));
    for (size_t i = 0; i < stamps->field_count; i++) {
        if (fs_field_number(&stamps->fields[i], &stamp) > 0) {
            fs_encode_string(out, stamps->fields[i].name);
            fs_encode_field(out, &stamps->fields[i], &stamp);
        }
    }
    fs_frame_end(out, start);
}

void fs_message_write(fs_buffer *out, const fs_layout *layout, const void *message)
{
    write_map(out, layout, message, (fs_stamp){0});
}

void fs_message_write_command(fs_buffer *out, const fs_command *command, int32_t tick)
{
    write_map(out, fs_command_layout(command->kind), &command->as,
              (fs_stamp){.seq = command->seq, .tick = tick, .entity = command->entity});
}

void fs_message_write_fault(fs_buffer *out, fs_fault fault, const char *explanation)
{
    fs_error_message message = {.code = fs_text_of(fs_fault_code(fault)),
                                .message = fs_text_of(explanation)};
    fs_message_write(out, fs_error_message_layout(), &message);
}

typedef struct envelope {
    fs_text op;
} envelope;

static FS_DEFINE_LAYOUT(envelope_layout, envelope, (.name = "envelope"),
                        FS_DESCRIBE(TEXT, op, .required = true));

bool fs_message_op(const msgpack_object *frame, fs_text *op, fs_error *error)
{
    if (frame->type != MSGPACK_OBJECT_MAP)
        return fs_fail(error, "expected a map with an op");
    envelope found;
    if (!fs_decode_fields(envelope_layout(), frame, &found, error))
        return false;
    *op = found.op;
    return true;
}

bool fs_message_read_command(const msgpack_object *frame, fs_command_kind kind, fs_command *command,
                             int32_t *tick, fs_error *error)
{
    const fs_layout *layout = fs_command_layout(kind);
    fs_stamp stamp;
    *command = (fs_command){.kind = kind};
    if (!fs_decode_fields(fs_stamp_layout(), frame, &stamp, error) ||
        !fs_decode_fields(layout, frame, &command->as, error))
        return fs_fail_in(error, "%s: ", layout->name);
    command->seq = fs_given_or(stamp.seq, 0);
    command->entity = fs_given_or(stamp.entity, 0);
    *tick = stamp.tick;
    return true;
}
