#include "random_match.h"

#include "base/hash.h"
#include "direct.h"

/* Small, so that strikes find targets and bodies meet walls. Two of the walls form a corner. */
static const char cramped_map[] =
    "default_map: cramped\n"
    "maps:\n"
    "  cramped:\n"
    "    bounds: {min_x: -4000, min_z: -4000, max_x: 4000, max_z: 4000}\n"
    "    walls:\n"
    "      - {min_x: 1000, min_z: -2000, max_x: 1001, max_z: 2000}\n"
    "      - {min_x: -1500, min_z: 1700, max_x: 1000, max_z: 2000}\n"
    "      - {min_x: 50, min_z: -90, max_x: 90, max_z: -50}\n"
    "    grates: [{min_x: -2000, min_z: -4000, max_x: -1500, max_z: 0}]\n"
    "    spawn_points: [{x: 0, z: 0}, {x: 0, z: 1000, facing: 18000}, {x: 999, z: 9, team: 1}]\n";

static void vary_number(uint64_t *random, const fs_layout *layout, const fs_field *field,
                        void *owner)
{
    int32_t *number = fs_field_at(field, owner);
    int32_t before = *number;
    fs_error error;
    *number = random_number(random, field);
    if (layout->check && !layout->check(owner, &error))
        *number = before;
}

/* Changes each number with the given chance. Maps are left alone: a random one is seldom valid. */
static void vary(uint64_t *random, uint32_t percent, const fs_layout *layout, void *owner)
{
    if (layout == fs_map_layout())
        return;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (field->type == FS_FIELD_GROUP) {
            vary(random, percent, field->nested(), fs_field_at(field, owner));
        } else if (fs_field_is_list(field)) {
            fs_list list = fs_field_list(field, owner);
            for (size_t item = 0; item < list.count; item++)
                vary(random, percent, field->nested(), fs_list_item(list, field->nested(), item));
        } else if (!fs_field_is_text(field) && fs_random_below(random, 100) < percent) {
            vary_number(random, layout, field, owner);
        }
    }
}

random_match random_match_begin(uint64_t seed)
{
    static const uint32_t varied_percents[] = {0, 10, 40, 100};
    static const int32_t tick_rates[] = {1, 10, 10, 13, 30, 60, 60, 240, FS_TICK_HZ_MAX};
    random_match match = {.seed = seed, .source = command_source_of(seed)};
    uint64_t *random = &match.source.random;

    fs_error error;
    with_rules(cramped_map);
    match.revision =
        fs_revision_from_encoding(fs_buffer_bytes(&story_revision()->encoding), &error);
    ck_assert_msg(match.revision, "%s", error.message);
    vary(random, varied_percents[seed % FS_COUNT(varied_percents)], fs_rules_layout(),
         &match.revision->rules);

    fs_world_def def = fs_world_def_default(&match.revision->rules);
    def.seed = seed;
    def.tick_hz = tick_rates[fs_random_below(random, FS_COUNT(tick_rates))];
    def.entities_max = 1 + (int32_t)fs_random_below(random, 12);
    if (fs_random_below(random, 3) == 0) {
        def.attacks_max = 1 + (int32_t)fs_random_below(random, 3);
        def.rows_max = 1 + (int32_t)fs_random_below(random, 3);
    }
    match.world = fs_world_create(&def);
    return match;
}

fs_events random_match_step(random_match *match)
{
    uint64_t *random = &match->source.random;
    bool is_burst = fs_random_below(random, 32) == 0;
    match->command_count = fs_random_below(random, is_burst ? RANDOM_COMMANDS_MAX : 3);
    for (size_t i = 0; i < match->command_count; i++)
        match->commands[i] = random_command(&match->source, match->world);
    return direct_step(match->world, match->commands, match->command_count);
}

void random_match_end(random_match *match)
{
    fs_world_destroy(match->world);
    fs_revision_destroy(match->revision);
}
