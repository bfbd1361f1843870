/* The sounds of weapons and skills, and the table of sounds. */
#include <stdio.h>

#include "support/story.h"

#define FOLDER "item/weaponattack/"

static const struct {
    const char *swings[4];
    const char *hits[4];
} by_type[FS_WEAPON_TYPE_MAX + 1] = {
    {{"1hshorta", "1hshortb", "1hshortc"}, {"hitsword", "hitswordbig"}},
    {{"1hshorta", "1hshortb", "1hshortc"}, {"hitsword", "hitswordbig"}},
    {{"2hlonga", "2hlongb", "2hlongc", "2hlongd"}, {"hitmace", "hitmacebig"}},
    {{"1hshorta", "1hshortb", "1hshortc"}, {"hithammer", "hithammerbig"}},
    {{"2hlonga", "2hlongb", "2hlongc", "2hlongd"}, {"hitaxe", "hitaxebig"}},
    {{"1hshorta", "1hshortb"}, {"hithammer"}},
    {{"bow", "bowb", "drawbow"}, {"hitthrow"}},
    {{"bow", "bowb", "drawbow"}, {"hitthrow"}},
    {{"fista", "fistb", "fistc", "fistd"}, {"hithand"}},
    {{"bow", "bowb", "drawbow"}, {"hitthrow"}},
    {{"fista", "fistb", "fistc", "fistd"}, {"hithand"}},
};

/* The bit of the name in its list. */
static unsigned bit_of(fs_text path, const char *const names[4])
{
    for (unsigned i = 0; i < 4 && names[i]; i++) {
        char full[64];
        snprintf(full, sizeof full, FOLDER "%s", names[i]);
        if (fs_text_is(path, full))
            return 1U << i;
    }
    ck_abort_msg("%.*s is not in the list", FS_TEXT_ARGS(path));
    return 0;
}

static unsigned all_of(const char *const names[4])
{
    unsigned bits = 0;
    for (unsigned i = 0; i < 4 && names[i]; i++)
        bits |= 1U << i;
    return bits;
}

/* Swings once, and gives the swing's bit with the hit's four places above it. */
static unsigned heard_with_seed(int type, uint64_t seed)
{
    with_seed(seed);
    given_for(1, "0 ann spawn weapon=it\n0 ann attack\n");
    expect("sfx",
           by_type[type].swings[0] ? "0 ann sfx delay_ms=200\n0 ann sfx delay_ms=300\n" : "");
    unsigned heard = 0;
    const fs_world *world = story_world();
    for (const fs_event *event = world->events; event < world->events + world->event_count; event++)
        if (event->type == FS_EVENT_SFX)
            heard |= heard ? bit_of(event->as.sfx.path, by_type[type].hits) << 4
                           : bit_of(event->as.sfx.path, by_type[type].swings);
    return heard;
}

TEST_EACH(the_seed_picks_from_the_whole_of_each_types_lists, type, FS_COUNT(by_type))
{
    char yaml[64];
    snprintf(yaml, sizeof yaml, "weapons: {it: {type: %d}}", type);
    with_pack("wuxia");
    with_rules(yaml);
    unsigned heard = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        unsigned pick = heard_with_seed(type, seed);
        ck_assert_uint_eq(heard_with_seed(type, seed), pick);
        heard |= pick;
    }
    ck_assert_uint_eq(heard, all_of(by_type[type].swings) | all_of(by_type[type].hits) << 4);
}

TEST(the_delays_follow_the_rules_and_a_swing_with_no_fx_is_silent)
{
    with_rules("timeline: {blend_ms: 50, hit_sound_delay_ms: 30}\n"
               "sounds: {5: whoosh}\n"
               "weapon_sounds: {bare: {types: [10], attack: [5], hit: [thud]}}\n"
               "actions: {attack_2: {no_fx: true}}\n");
    given("0 ann spawn\n"
          "10 ann attack\n"
          "50 ann attack\n");
    expect("sfx", "10 ann sfx path=whoosh delay_ms=50\n"
                  "10 ann sfx path=thud delay_ms=80\n");
}

TEST(a_skills_sounds_are_ids_or_paths_and_its_hit_is_heard_at_the_target)
{
    with_pack("wuxia");
    with_rules("skills: {fireball: {sfx: {launch: skill/fire/throw}}}\n");
    given("0 ann spawn x=0 z=0\n"
          "0 bob spawn x=0 z=10000\n"
          "10 ann cast skill=fireball target=bob\n");
    expect("sfx", "10 ann sfx path=skill/fire/cast delay_ms=0\n"
                  "34 ann sfx path=skill/fire/throw\n"
                  "82 bob sfx path=skill/fire/burst\n");
}

TEST(a_director_plays_a_sound_by_its_id)
{
    with_pack("wuxia");
    given("0 ann spawn\n"
          "1 ann play_sound sound=3 delay_ms=250\n"
          "2 ann play_sound sound=99\n");
    expect("sfx rejected", "1 ann sfx path=skill/meteor/impact delay_ms=250 looping=false\n"
                           "2 ann rejected reason=unknown_name\n");
}

TEST(cancelling_a_cast_stops_its_sound)
{
    with_pack("wuxia");
    given("0 ann spawn\n"
          "10 ann cast skill=fireball\n"
          "15 ann cancel\n");
    expect("sfx", "10 ann sfx path=skill/fire/cast stop=false\n"
                  "15 ann sfx path=skill/fire/cast stop=true\n");
}
