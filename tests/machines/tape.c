#include "tape.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"

enum { NUMBER_BYTES = 8 };

void tape_put_number(fs_buffer *tape, uint64_t number)
{
    fs_put_big_endian(fs_buffer_extend(tape, NUMBER_BYTES), NUMBER_BYTES, number);
}

void tape_put_text(fs_buffer *tape, fs_text text)
{
    tape_put_number(tape, text.bytes ? text.size + 1 : 0);
    if (text.bytes)
        fs_buffer_append(tape, text.bytes, text.size);
}

void tape_put_bytes(fs_buffer *tape, fs_bytes bytes)
{
    tape_put_text(tape, (fs_text){(const char *)bytes.data, bytes.size});
}

void tape_put_def(fs_buffer *tape, const fs_world_def *def)
{
    tape_put_text(tape, def->rules->row.name);
    tape_put_text(tape, def->map->row.name);
    tape_put_number(tape, def->seed);
    tape_put_number(tape, def->rules_version);
    tape_put_number(tape, def->tick_hz);
    tape_put_number(tape, def->entities_max);
    tape_put_number(tape, def->attacks_max);
    tape_put_number(tape, def->rows_max);
}

void tape_put_command(fs_buffer *tape, const fs_command *command)
{
    tape_put_number(tape, command->kind);
    tape_put_number(tape, command->entity);
    tape_put_number(tape, command->seq);
    tape_put_number(tape, command->by_player);
    const fs_layout *layout = fs_command_layout(command->kind);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (fs_field_is_text(field))
            tape_put_text(tape, fs_field_text(field, &command->as));
        else
            tape_put_number(tape, fs_field_number(field, &command->as));
    }
}

static const uint8_t *take(fs_bytes *tape, uint64_t size)
{
    if (size > tape->size) {
        fputs("The tape is cut short.\n", stderr);
        exit(2);
    }
    const uint8_t *start = tape->data;
    fs_bytes_skip(tape, (size_t)size);
    return start;
}

uint64_t tape_take_number(fs_bytes *tape)
{
    return fs_get_big_endian(take(tape, NUMBER_BYTES), NUMBER_BYTES);
}

fs_bytes tape_take_bytes(fs_bytes *tape)
{
    uint64_t size = tape_take_number(tape);
    return size ? (fs_bytes){take(tape, size - 1), (size_t)size - 1} : (fs_bytes){0};
}

fs_text tape_take_text(fs_bytes *tape)
{
    fs_bytes bytes = tape_take_bytes(tape);
    return (fs_text){(const char *)bytes.data, bytes.size};
}

void tape_take_def(fs_bytes *tape, fs_world_def *def)
{
    def->rules = def->find_rules(def->shelf, tape_take_text(tape));
    assert(def->rules);
    def->map = fs_rules_map(def->rules, tape_take_text(tape));
    assert(def->map);
    def->seed = tape_take_number(tape);
    def->rules_version = (int32_t)tape_take_number(tape);
    def->tick_hz = (int32_t)tape_take_number(tape);
    def->entities_max = (int32_t)tape_take_number(tape);
    def->attacks_max = (int32_t)tape_take_number(tape);
    def->rows_max = (int32_t)tape_take_number(tape);
}

fs_command tape_take_command(fs_bytes *tape)
{
    fs_command command = {.kind = (fs_command_kind)tape_take_number(tape)};
    command.entity = (int32_t)tape_take_number(tape);
    command.seq = (int32_t)tape_take_number(tape);
    command.by_player = tape_take_number(tape) != 0;
    const fs_layout *layout = fs_command_layout(command.kind);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (fs_field_is_text(field))
            *(fs_text *)fs_field_at(field, &command.as) = tape_take_text(tape);
        else
            *(int32_t *)fs_field_at(field, &command.as) = (int32_t)tape_take_number(tape);
    }
    return command;
}

static uint64_t fold(uint64_t hash, uint64_t value)
{
    return fs_mix(hash + FS_GOLDEN_RATIO + value);
}

uint64_t tape_hash_of_event(const fs_event *event)
{
    uint64_t hash = fold(fold(0, event->type), (uint32_t)event->entity);
    const fs_layout *layout = fs_event_layout(event->type);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        hash = fold(hash, fs_field_is_text(field) ? fs_text_hash(fs_field_text(field, &event->as))
                                                  : (uint32_t)fs_field_number(field, &event->as));
    }
    return hash;
}

void tape_totals_add_tick(tape_totals *totals, fs_events events)
{
    totals->ticks++;
    totals->events += events.count;
    for (size_t i = 0; i < events.count; i++)
        totals->events_hash = fold(totals->events_hash, tape_hash_of_event(&events.items[i]));
}

void tape_totals_print(const tape_totals *totals)
{
    printf("%zu matches, %zu ticks, %zu snapshots, %zu events with the hash %016" PRIx64 "\n",
           totals->matches, totals->ticks, totals->snapshots, totals->events, totals->events_hash);
}
