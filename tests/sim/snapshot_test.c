/* Damaged snapshots are refused, or else safe to step. A test's index is its seed. */
#include "base/hash.h"
#include "direct.h"
#include "random_match.h"
#include "same_world.h"
#include "support/sampling.h"
#include "world/invariants.h"
#include "world/snapshot.h"

enum { SEEDS = 16, ROUNDS = 300 };

/* Returns whether the bytes were accepted. */
static bool load_and_play(random_match *match, fs_bytes bytes)
{
    fs_error error = {0};
    fs_world *loaded = fs_snapshot_load(&match->world->def, bytes, &error);
    if (!loaded) {
        if (!error.message[0])
            ck_abort_msg("seed %d: refused with no reason", (int)match->seed);
        return false;
    }
    /* A match ends at the last tick, so whoever steps a world looks for it first. */
    for (int tick = 0; tick < 12 && loaded->counters.tick < FS_TICK_MAX; tick++) {
        fs_command command = random_command(&match->source, loaded);
        direct_step(loaded, &command, 1);
        random_match_require(match, fs_invariants_check(loaded, &error), &error);
    }
    fs_world_destroy(loaded);
    return true;
}

TEST_EACH(changed_bytes_are_refused_or_harmless, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    uint64_t *random = &match.source.random;
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        random_match_step(&match);
        fs_buffer saved = {0};
        fs_snapshot_save(match.world, &saved);
        size_t at = fs_random_below(random, (uint32_t)saved.size);
        if (round % 4 == 0)
            saved.size = at;
        else if (round % 4 == 1)
            saved.data[at] = (uint8_t)fs_random_next(random);
        else
            saved.data[at] ^= (uint8_t)(1U << fs_random_below(random, 8));
        accepted += load_and_play(&match, fs_buffer_bytes(&saved));
        fs_buffer_free(&saved);
    }
    ck_assert_msg(accepted > 0 && accepted < ROUNDS, "seed %d: %d accepted", seed, accepted);
    random_match_end(&match);
}

static void change_a_field(uint64_t *random, fs_world *world)
{
    const fs_pool *pool = &world->pools[fs_random_below(random, FS_POOL_COUNT)];
    const fs_layout *layout = pool->count ? pool->layout : fs_counters_layout();
    void *row = &world->counters;
    if (pool->count)
        row = fs_pool_row(pool, fs_random_below(random, (uint32_t)pool->count));
    const fs_field *field = &layout->fields[fs_random_below(random, (uint32_t)layout->field_count)];
    if (field->type == FS_FIELD_ROW) {
        const fs_field *table = fs_layout_find(fs_rules_layout(), fs_text_of(field->refers_to));
        fs_list rows = fs_field_list(table, world->def.rules);
        size_t index = fs_random_below(random, (uint32_t)rows.count + 1);
        const void *named = index < rows.count ? fs_list_item(rows, table->nested(), index) : NULL;
        memcpy(fs_field_at(field, row), &named, sizeof named);
    } else if (field->type != FS_FIELD_BITS && !fs_field_holds_text(field)) {
        *(int32_t *)fs_field_at(field, row) = random_number(random, field);
    }
}

/* Well-formed bytes get past the parser, to states that no play would reach. */
TEST_EACH(changed_fields_are_refused_or_harmless, seed, sampled(SEEDS))
{
    random_match match = random_match_begin(seed);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        random_match_step(&match);
        fs_error error;
        fs_world *changed = save_and_load(match.world, &error);
        random_match_require(&match, changed != NULL, &error);
        for (int i = 0; i <= round % 4; i++)
            change_a_field(&match.source.random, changed);
        fs_buffer saved = {0};
        fs_snapshot_save(changed, &saved);
        accepted += load_and_play(&match, fs_buffer_bytes(&saved));
        fs_buffer_free(&saved);
        fs_world_destroy(changed);
    }
    ck_assert_msg(accepted > 0 && accepted < ROUNDS, "seed %d: %d accepted", seed, accepted);
    random_match_end(&match);
}

TEST(a_snapshot_does_not_load_under_rules_that_lack_its_form)
{
    with_rules("forms: {bat: {attack: {shape: circle}}}");
    given_for(1, "0 ann spawn form=bat\n");
    fs_buffer saved = {0};
    fs_snapshot_save(story_world(), &saved);
    with_pack("arena");
    fs_world_def def = direct_def();
    fs_error error;
    ck_assert_ptr_null(fs_snapshot_load(&def, fs_buffer_bytes(&saved), &error));
    assert_contains(error.message, "\"bat\" is not in forms");
    fs_buffer_free(&saved);
}
