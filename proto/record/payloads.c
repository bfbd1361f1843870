#include "record/payloads.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/encode.h"

enum { COMMAND_HEAD_COUNT = 3, EVIDENCE_HEAD_COUNT = 2 };

FS_DEFINE_LAYOUT(fs_match_start_layout, fs_match_start, (.name = "start"),
                 FS_MATCH_START_FIELDS(FS_DESCRIBE));
FS_DEFINE_LAYOUT(fs_match_end_layout, fs_match_end, (.name = "end"),
                 FS_MATCH_END_FIELDS(FS_DESCRIBE));

fs_checksum_text fs_checksum_text_of(uint64_t checksum)
{
    fs_checksum_text hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, checksum);
    return hex;
}

void fs_command_encode(fs_buffer *out, const fs_command *command)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    size_t count = layout->field_count;
    while (count > 0 && !fs_field_is_given(&layout->fields[count - 1], &command->as))
        count--;
    fs_encode_array(out, COMMAND_HEAD_COUNT + count);
    fs_encode_int(out, 2 * (int64_t)command->kind + command->by_player);
    fs_encode_int(out, command->entity);
    fs_encode_int(out, command->seq);
    for (size_t i = 0; i < count; i++) {
        if (fs_field_is_given(&layout->fields[i], &command->as))
            fs_encode_field(out, &layout->fields[i], &command->as);
        else
            fs_encode_nil(out);
    }
}

static bool is_count_up_to(const msgpack_object *object, uint64_t max)
{
    return object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= max;
}

bool fs_command_decode(const msgpack_object *array, fs_command *command, fs_error *error)
{
    if (array->type != MSGPACK_OBJECT_ARRAY || array->via.array.size < COMMAND_HEAD_COUNT)
        return fs_fail(error, "expected a command");
    const msgpack_object *items = array->via.array.ptr;
    if (!is_count_up_to(&items[0], 2 * FS_COMMAND_COUNT - 1) ||
        !is_count_up_to(&items[1], INT32_MAX) || !is_count_up_to(&items[2], INT32_MAX))
        return fs_fail(error, "a command's kind, entity or seq is out of range");
    command->kind = (fs_command_kind)(items[0].via.u64 / 2);
    command->entity = (int32_t)items[1].via.u64;
    command->by_player = items[0].via.u64 % 2;
    command->seq = (int32_t)items[2].via.u64;

    const fs_layout *layout = fs_command_layout(command->kind);
    fs_layout_mark_absent(layout, &command->as);
    size_t count = array->via.array.size - COMMAND_HEAD_COUNT;
    if (count > layout->field_count)
        return fs_fail(error, "%s has too many arguments", layout->name);
    for (size_t i = 0; i < count; i++)
        if (!fs_decode_field(&layout->fields[i], &items[COMMAND_HEAD_COUNT + i], &command->as,
                             error))
            return fs_fail_in(error, "%s: ", layout->name);
    return fs_layout_check_given(layout, &command->as, error) ||
           fs_fail_in(error, "%s: ", layout->name);
}

static uint32_t base_seq_of(const fs_command *command, const fs_world *world)
{
    const fs_entity *entity = command->by_player ? fs_world_entity(world, command->entity) : NULL;
    return entity ? (uint32_t)entity->last_seq : 0;
}

int32_t fs_command_recorded_seq(const fs_command *command, const fs_world *world)
{
    return (int32_t)(((uint32_t)command->seq - base_seq_of(command, world)) & INT32_MAX);
}

/* The head is all shortest forms, and its numbers are not negative. */
static size_t size_of_count(uint8_t first)
{
    return first < 0x80 ? 1 : 1 + ((size_t)1 << (first - 0xcc));
}

void fs_command_copy_with_seq(fs_buffer *out, fs_bytes encoded, int32_t seq)
{
    size_t seq_at = encoded.data[0] == 0xdc ? 3 : 1;
    seq_at += size_of_count(encoded.data[seq_at]);
    seq_at += size_of_count(encoded.data[seq_at]);
    fs_buffer_append(out, encoded.data, seq_at);
    fs_encode_int(out, seq);
    fs_bytes_skip(&encoded, seq_at + size_of_count(encoded.data[seq_at]));
    fs_buffer_append(out, encoded.data, encoded.size);
}

void fs_command_restore_seq(fs_command *command, const fs_world *world)
{
    command->seq = (int32_t)(((uint32_t)command->seq + base_seq_of(command, world)) & INT32_MAX);
}

void fs_evidence_encode(fs_buffer *out, const fs_evidence *evidence)
{
    const fs_layout *layout = fs_evidence_layout(evidence->kind);
    fs_encode_array(out, EVIDENCE_HEAD_COUNT + layout->field_count);
    fs_encode_int(out, -1 - (int64_t)evidence->kind);
    fs_encode_int(out, evidence->entity);
    for (size_t i = 0; i < layout->field_count; i++)
        fs_encode_field(out, &layout->fields[i], &evidence->as);
}

static bool add_evidence(const msgpack_object_array *array, fs_tick_payload *tick, fs_error *error)
{
    int64_t kind = -1 - array->ptr[0].via.i64;
    if (kind >= FS_EVIDENCE_COUNT)
        return true;
    if (array->size < EVIDENCE_HEAD_COUNT || !is_count_up_to(&array->ptr[1], INT32_MAX))
        return fs_fail(error, "evidence: expected an entity");
    fs_evidence evidence;
    memset(&evidence, 0, sizeof evidence);
    evidence.kind = (fs_evidence_kind)kind;
    evidence.entity = (int32_t)array->ptr[1].via.u64;
    const fs_layout *layout = fs_evidence_layout(evidence.kind);
    for (size_t i = 0; i < layout->field_count && EVIDENCE_HEAD_COUNT + i < array->size; i++)
        if (!fs_decode_field(&layout->fields[i], &array->ptr[EVIDENCE_HEAD_COUNT + i], &evidence.as,
                             error))
            return fs_fail_in(error, "evidence: ");
    tick->evidence = fs_grow(tick->evidence, &tick->evidence_capacity, tick->evidence_count + 1,
                             sizeof evidence);
    tick->evidence[tick->evidence_count++] = evidence;
    return true;
}

static bool add_item(const msgpack_object *item, fs_tick_payload *tick, fs_error *error)
{
    if (item->type == MSGPACK_OBJECT_ARRAY && item->via.array.size > 0 &&
        item->via.array.ptr[0].type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        return add_evidence(&item->via.array, tick, error);
    return fs_command_decode(item, &tick->commands[tick->command_count++], error) ||
           fs_fail_in(error, "a command: ");
}

bool fs_tick_payload_decode(const msgpack_object *array, fs_tick_payload *tick, fs_error *error)
{
    if (array->type != MSGPACK_OBJECT_ARRAY || array->via.array.size == 0 ||
        !is_count_up_to(&array->via.array.ptr[0], UINT32_MAX))
        return fs_fail(error, "expected a tick's checksum and commands");
    if (array->via.array.size - 1 > FS_TICK_ITEMS_MAX)
        return fs_fail(error, "it has %" PRIu32 " commands; the limit is %d",
                       array->via.array.size - 1, FS_TICK_ITEMS_MAX);
    tick->checksum = (uint32_t)array->via.array.ptr[0].via.u64;
    tick->command_count = tick->evidence_count = 0;
    tick->commands = fs_grow(tick->commands, &tick->command_capacity, array->via.array.size - 1,
                             sizeof(fs_command));
    for (size_t i = 1; i < array->via.array.size; i++)
        if (!add_item(&array->via.array.ptr[i], tick, error))
            return false;
    return true;
}

void fs_tick_payload_free(fs_tick_payload *tick)
{
    free(tick->commands);
    free(tick->evidence);
}
