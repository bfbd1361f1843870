/* The checksum covers all of gameplay and none of presentation. */
#include "direct.h"
#include "world/checksum.h"

typedef struct state_field {
    const char *layout; /* Set on the entry that starts a struct. */
    const char *name;
    bool is_hashed;
} state_field;

#define UNHASHED INT32_MAX
#define FIELD(id, since, kind, member, ...) {NULL, #member, (since) <= FS_RULES_VERSION},
#define REFERENCE FIELD
#define SCRATCH(type, member)
#define SINGLE(type, ...) {#type, "", false}, __VA_ARGS__
#define POOL(constant, type, properties, ...) SINGLE(type, __VA_ARGS__)
static const state_field state_fields[] = {
#include "world/state.def"
};

static bool is_hashed(const fs_layout *layout, const fs_field *field)
{
    const char *within = "";
    for (size_t i = 0; i < FS_COUNT(state_fields); i++) {
        within = state_fields[i].layout ? state_fields[i].layout : within;
        if (strcmp(within, layout->name) == 0 && strcmp(state_fields[i].name, field->name) == 0)
            return state_fields[i].is_hashed;
    }
    ck_abort_msg("%s.%s is not in state.def", layout->name, field->name);
    return false;
}

static void change(const fs_world *world, const fs_field *field, void *row)
{
    void *value = fs_field_at(field, row);
    const fs_row *any_row = &world->def.rules->forms.items[0].row;
    if (field->type == FS_FIELD_LABEL)
        *(fs_label *)value = fs_label_of(fs_text_of("changed"));
    else if (field->type == FS_FIELD_PHRASE)
        *(fs_phrase *)value = fs_phrase_of(fs_text_of("changed"));
    else if (field->type == FS_FIELD_ROW)
        memcpy(value, &any_row, sizeof(const fs_row *));
    else if (field->type == FS_FIELD_BITS)
        *(uint64_t *)value ^= UINT64_C(1) << 63;
    else
        *(int32_t *)value += 1;
}

static void change_each_field(const fs_world *world, const fs_layout *layout, void *row)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        uint64_t before = fs_checksum_of_state(world);
        change(world, field, row);
        ck_assert_msg((fs_checksum_of_state(world) != before) == is_hashed(layout, field),
                      "%s.%s is wrongly in or out of the checksum", layout->name, field->name);
    }
}

TEST(a_field_changes_the_checksum_exactly_if_it_is_listed_as_hashed)
{
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    change_each_field(world, fs_counters_layout(), &world->counters);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        fs_pool *pool = &world->pools[kind];
        fs_pool_reserve(pool, 1);
        change_each_field(world, pool->layout, fs_pool_insert(pool, pool->count));
    }
    fs_world_destroy(world);
}

static uint64_t checksum_after(const char *scenario)
{
    given_for(100, scenario);
    return story_world()->counters.checksum;
}

TEST(a_view_radius_changes_no_gameplay)
{
    const char *scenario = "0 ann spawn x=0\n0 bob spawn z=2500\n1 ann attack facing=0\n";
    uint64_t without = checksum_after(scenario);
    with_rules("maps: {arena: {view_radius_mm: 1000}}");
    ck_assert_uint_eq(checksum_after(scenario), without);
    ck_assert_int_lt(story_entity("bob")->hp, 100);
}

TEST(cues_are_outside_the_checksum)
{
    const char *scenario = "0 ann spawn\n"
                           "0 ann switch form=wolf\n"
                           "5 ann damage amount=1\n"
                           "6 ann switch form=mist\n";
    uint64_t with_cues = checksum_after(scenario);
    int32_t instances = story_world()->counters.last_gfx_instance;
    with_rules("switch: {cues: {windup: {gfx: '', sfx: ''}, changed: {gfx: ''}}}");
    ck_assert_uint_eq(checksum_after(scenario), with_cues);
    ck_assert_int_lt(story_world()->counters.last_gfx_instance, instances);
}

TEST(the_checksum_remembers_a_difference_that_has_passed)
{
    uint64_t straight = checksum_after("0 ann spawn x=0\n");
    uint64_t final_state = fs_checksum_of_state(story_world());
    uint64_t turned = checksum_after("0 ann spawn x=0\n1 ann face facing=1\n2 ann face facing=0\n");
    ck_assert_uint_eq(fs_checksum_of_state(story_world()), final_state);
    ck_assert_uint_ne(turned, straight);
}

TEST(two_entities_that_swap_values_change_the_checksum)
{
    uint64_t first = checksum_after("0 ann spawn x=1\n0 bob spawn x=2\n");
    ck_assert_uint_ne(checksum_after("0 ann spawn x=2\n0 bob spawn x=1\n"), first);
}
