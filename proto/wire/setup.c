#include "wire/setup.h"

#include "data/encode.h"
#include "data/unbind.h"
#include "wire/frame.h"

enum { RULES_PART_BYTES = FS_FRAME_BYTES_MAX - 64 };

const char *fs_setup_kind_of(const fs_field *field)
{
    switch (field->type) {
    case FS_FIELD_INT:
        return "int";
    case FS_FIELD_BOOL:
        return "bool";
    case FS_FIELD_TEXT:
    case FS_FIELD_LABEL:
    case FS_FIELD_PHRASE:
        return "text";
    default:
        return "name";
    }
}

static void encode_layout(fs_buffer *out, const fs_layout *layout)
{
    fs_encode_array(out, 1 + layout->field_count);
    fs_encode_string(out, layout->name);
    for (size_t i = 0; i < layout->field_count; i++) {
        fs_encode_array(out, 2);
        fs_encode_string(out, layout->fields[i].name);
        fs_encode_string(out, fs_setup_kind_of(&layout->fields[i]));
    }
}

/* Both kinds of frame are an op and two more pairs. */
static size_t begin_message(fs_buffer *out, const char *op)
{
    size_t start = fs_frame_begin(out);
    fs_encode_map(out, 3);
    fs_encode_string(out, "op");
    fs_encode_string(out, op);
    return start;
}

static void write_layouts(fs_buffer *out)
{
    size_t start = begin_message(out, "layouts");
    fs_encode_string(out, "events");
    fs_encode_array(out, FS_EVENT_COUNT);
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        encode_layout(out, fs_event_layout(type));
    fs_encode_string(out, "rows");
    fs_encode_array(out, FS_POOL_COUNT);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        encode_layout(out, fs_pool_layout(kind));
    fs_frame_end(out, start);
}

static void encode_rules(const fs_world_def *world, fs_buffer *out)
{
    /* What movement and forms need. The other tables may be huge, and events say enough of them. */
    const fs_rules *all = world->rules;
    fs_rules rules = {.switching = all->switching,
                      .energy = all->energy,
                      .player = all->player,
                      .forms = all->forms,
                      .timeline = all->timeline,
                      .triggers = all->triggers,
                      .stances = all->stances};
    rules.default_map = world->map->row.name;
    rules.maps.items = world->map;
    rules.maps.count = 1;
    fs_arena arena = {0};
    fs_node document = fs_unbind(fs_rules_layout(), &rules, FS_EVERY_FIELD, &arena);
    fs_encode_node(out, &document);
    fs_arena_free(&arena);
}

void fs_setup_write_rules(const fs_world_def *world, fs_buffer *out)
{
    fs_buffer encoding = {0};
    encode_rules(world, &encoding);
    for (fs_bytes left = fs_buffer_bytes(&encoding); left.size > 0;) {
        fs_bytes part = {left.data, left.size < RULES_PART_BYTES ? left.size : RULES_PART_BYTES};
        fs_bytes_skip(&left, part.size);
        size_t start = begin_message(out, "rules");
        fs_encode_string(out, "part");
        fs_encode_binary(out, part);
        fs_encode_string(out, "last");
        fs_encode_bool(out, left.size == 0);
        fs_frame_end(out, start);
    }
    fs_buffer_free(&encoding);
}

void fs_setup_write(const fs_world_def *world, fs_buffer *out)
{
    write_layouts(out);
    fs_setup_write_rules(world, out);
}
