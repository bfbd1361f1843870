#include "random_commands.h"

#include "combat/stats.h"

int32_t random_number(uint64_t *random, const fs_field *field)
{
    if (field->type == FS_FIELD_BOOL)
        return one_in(random, 2);
    if (field->type == FS_FIELD_ENUM) {
        int32_t last = 0;
        while (field->choices[last + 1])
            last++;
        return random_between(random, 0, last);
    }
    if (one_in(random, 4))
        return one_in(random, 2) ? field->min : field->max;
    static const int32_t scales[] = {3, 100, 100, 3000, 3000, INT32_MAX};
    int32_t scale = scales[fs_random_below(random, FS_COUNT(scales))];
    int32_t low = field->min > -scale ? field->min : -scale;
    int32_t high = field->max < scale ? field->max : scale;
    return low <= high ? random_between(random, low, high) : field->min;
}

/* An argument `form` names a row of `forms`, and so on. */
static fs_text random_name(uint64_t *random, const fs_field *argument, const fs_rules *rules)
{
    const fs_layout *layout = fs_rules_layout();
    const char *stem = strstr(argument->name, "weapon") ? "weapons" : argument->name;
    if (strcmp(stem, "emote") == 0 && !one_in(random, 10))
        return fs_text_of("wave");
    if (strcmp(stem, "action") == 0 && one_in(random, 2))
        return fs_text_of(one_in(random, 2) ? "run" : "wounded");
    if (strcmp(stem, "skills") == 0 && one_in(random, 2))
        return fs_text_of(one_in(random, 4) ? "skills0:1000,"
                                            : "skills1,skills2:2,skills3,skills1");
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *table = &layout->fields[i];
        if (table->type != FS_FIELD_TABLE || strncmp(table->name, stem, strlen(stem)) != 0)
            continue;
        fs_list rows = fs_field_list(table, rules);
        if (rows.count == 0 || one_in(random, 10))
            break;
        size_t index = fs_random_below(random, (uint32_t)rows.count);
        return ((const fs_row *)fs_list_item(rows, table->nested(), index))->name;
    }
    if (!argument->required && one_in(random, 4))
        return fs_text_of("");
    return fs_text_of(one_in(random, 2) ? "nonesuch" : "夜裔");
}

static int32_t random_entity(uint64_t *random, const fs_world *world)
{
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    if (entities->count == 0 || one_in(random, 16))
        return random_between(random, 0, (int64_t)world->counters.last_entity_id + 2);
    /* Mostly a living player, since only they know every skill. */
    const fs_entity *entity;
    do
        entity = fs_pool_row(entities, fs_random_below(random, (uint32_t)entities->count));
    while ((entity->hp == 0 || entity->matter || entity->npc) && !one_in(random, 5));
    return entity->id;
}

static void fill_argument(uint64_t *random, const fs_world *world, const fs_field *field,
                          void *arguments)
{
    void *value = fs_field_at(field, arguments);
    if (fs_field_is_text(field))
        *(fs_text *)value = random_name(random, field, world->def.rules);
    else if (field->is_entity)
        *(int32_t *)value = fs_clamp(random_entity(random, world), field->min, field->max);
    else if (field->max == FS_COORDINATE_MAX && !one_in(random, 4))
        *(int32_t *)value = random_between(random, -4400, 4400);
    else if (field->max == FS_TEAM_MAX && !one_in(random, 4))
        *(int32_t *)value = random_between(random, 0, 2);
    else
        *(int32_t *)value = random_number(random, field);
}

command_source command_source_of(uint64_t seed)
{
    command_source source = {.random = fs_mix(seed)};
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        source.weights[kind] = (fs_command_layout(kind)->director_only ? 1U : 2U)
                               << fs_random_below(&source.random, 5);
    /* So that the world fills and fights, and its entities stay long enough to finish things. */
    source.weights[FS_COMMAND_SPAWN] = 30;
    source.weights[FS_COMMAND_CAST] *= 12;
    source.weights[FS_COMMAND_DESPAWN] = 4;
    source.weights[FS_COMMAND_FREEZE] = 1;
    source.weights[FS_COMMAND_END_MATCH] = 0;
    return source;
}

static fs_command_kind random_kind(command_source *source)
{
    uint32_t total = 0;
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        total += source->weights[kind];
    uint32_t left = fs_random_below(&source->random, total);
    fs_command_kind kind = 0;
    while (kind + 1 < FS_COMMAND_COUNT && left >= source->weights[kind])
        left -= source->weights[kind++];
    return kind;
}

fs_command random_command(command_source *source, const fs_world *world)
{
    uint64_t *random = &source->random;
    fs_command_kind kind = random_kind(source);
    const fs_layout *layout = fs_command_layout(kind);
    bool is_for_room =
        kind == FS_COMMAND_SPAWN ? !one_in(random, 8) : layout->works_on_room && one_in(random, 4);
    /* A spawn has so many arguments that with half of them it would seldom be accepted. */
    uint32_t argument_odds = kind == FS_COMMAND_SPAWN ? 6 : 2;
    fs_command command;
    fs_error error;
    do {
        command = fs_command_of(kind, is_for_room ? 0 : random_entity(random, world));
        for (size_t i = 0; i < layout->field_count; i++)
            if (layout->fields[i].required || one_in(random, argument_odds))
                fill_argument(random, world, &layout->fields[i], &command.as);
    } while (!fs_layout_check_given(layout, &command.as, &error));
    command.by_player = one_in(random, 8);
    command.seq = random_between(random, 0, 3);
    return command;
}
