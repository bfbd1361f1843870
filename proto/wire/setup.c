#include "wire/setup.h"

#include "data/encode.h"
#include "data/unbind.h"
#include "record/revision.h"
#include "wire/frame.h"

enum { PART_BYTES = FS_FRAME_BYTES_MAX - 64 };

void fs_setup_free(fs_setup *setup)
{
    fs_buffer_free(&setup->layouts);
    fs_buffer_free(&setup->rules);
    fs_buffer_free(&setup->prediction);
}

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

/* Each of these frames is an op and two more pairs. */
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

fs_bytes fs_setup_layouts(fs_setup *setup)
{
    if (setup->layouts.size == 0)
        write_layouts(&setup->layouts);
    return fs_buffer_bytes(&setup->layouts);
}

static void write_in_parts(const char *op, fs_bytes left, fs_buffer *out)
{
    while (left.size > 0) {
        fs_bytes part = {left.data, left.size < PART_BYTES ? left.size : PART_BYTES};
        fs_bytes_skip(&left, part.size);
        size_t start = begin_message(out, op);
        fs_encode_string(out, "part");
        fs_encode_binary(out, part);
        fs_encode_string(out, "last");
        fs_encode_bool(out, left.size == 0);
        fs_frame_end(out, start);
    }
}

static void turn_to(fs_setup *setup, const fs_world_def *world)
{
    if (fs_text_is(world->rules->row.name, setup->revision.text) &&
        fs_text_is(world->map->row.name, setup->map.text))
        return;
    setup->revision = fs_label_of(world->rules->row.name);
    setup->map = fs_label_of(world->map->row.name);
    fs_buffer_clear(&setup->rules);
    fs_buffer_clear(&setup->prediction);
}

/* These tables may be huge, so a client gets only what it draws from. */
static const struct brief_table {
    const char *name;
    const char *fields[6];
} brief_tables[] = {
    {"skills", {"type", "target", "affects", "range_mm", "energy_cost", "cooldown_ms"}},
    {"models", {"path"}},
    {"weapons", {"type"}},
};

static void encode_brief_table(const fs_rules *rules, const struct brief_table *brief,
                               fs_buffer *out)
{
    const fs_field *table = fs_layout_find(fs_rules_layout(), fs_text_of(brief->name));
    const fs_field *fields[FS_COUNT(brief->fields)];
    size_t count = 0;
    for (; count < FS_COUNT(fields) && brief->fields[count]; count++)
        fields[count] = fs_layout_find(table->nested(), fs_text_of(brief->fields[count]));

    fs_list rows = fs_field_list(table, rules);
    fs_encode_map(out, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        const fs_row *row = fs_list_item(rows, table->nested(), i);
        fs_encode_text(out, row->name);
        fs_encode_map(out, count);
        for (size_t f = 0; f < count; f++) {
            fs_encode_string(out, fields[f]->name);
            fs_encode_field(out, fields[f], row);
        }
    }
}

static void encode_section(const fs_rules *rules, const fs_node *section, fs_buffer *out)
{
    fs_encode_text(out, section->key);
    for (size_t i = 0; i < FS_COUNT(brief_tables); i++) {
        if (fs_text_is(section->key, brief_tables[i].name)) {
            encode_brief_table(rules, &brief_tables[i], out);
            return;
        }
    }
    fs_encode_node(out, section);
}

static void keep_only_map(fs_rules *rules, const fs_map *map)
{
    rules->default_map = map->row.name;
    rules->maps.items = map;
    rules->maps.count = 1;
}

static void encode_rules(const fs_world_def *world, fs_buffer *out)
{
    const fs_rules *all = world->rules;
    fs_rules rules = {.switching = all->switching,
                      .energy = all->energy,
                      .player = all->player,
                      .forms = all->forms,
                      .timeline = all->timeline,
                      .triggers = all->triggers,
                      .stances = all->stances};
    keep_only_map(&rules, world->map);
    fs_arena arena = {0};
    fs_node document = fs_unbind(fs_rules_layout(), &rules, FS_EVERY_FIELD, &arena);
    fs_encode_map(out, document.count);
    for (size_t i = 0; i < document.count; i++)
        encode_section(all, &document.children[i], out);
    fs_arena_free(&arena);
}

fs_bytes fs_setup_rules(fs_setup *setup, const fs_world_def *world)
{
    turn_to(setup, world);
    if (setup->rules.size == 0) {
        fs_buffer encoding = {0};
        encode_rules(world, &encoding);
        write_in_parts("rules", fs_buffer_bytes(&encoding), &setup->rules);
        fs_buffer_free(&encoding);
    }
    return fs_buffer_bytes(&setup->rules);
}

/* [rules version, tick rate, rules], which predictor/rulebook.c reads. */
static void encode_prediction(const fs_world_def *world, fs_buffer *out)
{
    fs_map map = *world->map;
    map.npc_spawns.count = map.matter_spawns.count = 0;
    fs_rules rules = *world->rules;
    rules.npcs.count = rules.matter.count = rules.sounds.count = 0;
    keep_only_map(&rules, &map);

    fs_arena arena = {0};
    fs_node document = fs_unbind(fs_rules_layout(), &rules, FS_WITHOUT_FALLBACKS, &arena);
    fs_encode_array(out, 3);
    fs_encode_int(out, world->rules_version);
    fs_encode_int(out, world->tick_hz);
    fs_encode_node(out, &document);
    fs_arena_free(&arena);
}

fs_bytes fs_setup_prediction(fs_setup *setup, const fs_world_def *world)
{
    turn_to(setup, world);
    if (setup->prediction.size == 0 &&
        fs_revision_of(world->rules)->encoding.size <= FS_PREDICTION_BYTES_MAX) {
        fs_buffer encoding = {0};
        encode_prediction(world, &encoding);
        write_in_parts("prediction", fs_buffer_bytes(&encoding), &setup->prediction);
        fs_buffer_free(&encoding);
    }
    return fs_buffer_bytes(&setup->prediction);
}
