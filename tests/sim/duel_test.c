/* The duel in tests/scenarios gives the ticks that its comments state. */
#include "support/story.h"

#include <stdio.h>

static void given_the_duel(void)
{
    static char scenario[2048];
    FILE *file = fopen(FORMSHIFT_SOURCE_DIR "/tests/scenarios/duel.scenario", "r");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(scenario, 1, sizeof scenario - 1, file);
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_uint_lt(size, sizeof scenario - 1);
    with_pack(FORMSHIFT_SOURCE_DIR "/tests/scenarios/duel");
    given_for(400, scenario);
}

TEST(the_flame_is_cast_flies_and_burns)
{
    given_the_duel();
    expect("skill_phase hit rejected", "10 ann skill_phase phase=cast\n"
                                       "34 ann skill_phase phase=launch\n"
                                       "52 ann skill_phase phase=land\n"
                                       "76 ann skill_phase phase=done\n"
                                       "82 bob hit by=ann damage=30 hp=70\n"
                                       "142 bob hit by=ann damage=4 hp=66\n"
                                       "202 bob hit by=ann damage=4 hp=62\n"
                                       "262 bob hit by=ann damage=4 hp=58\n");
}

TEST(the_flame_interrupts_a_switch_and_the_burn_does_not)
{
    given_the_duel();
    expect("phase switch_interrupted form_changed", "70 bob phase phase=windup form=wolf\n"
                                                    "82 bob switch_interrupted form=wolf\n"
                                                    "82 bob phase phase=idle\n"
                                                    "130 bob phase phase=windup form=bat\n"
                                                    "145 bob phase phase=switching\n"
                                                    "151 bob phase phase=recovery\n"
                                                    "160 bob form_changed from=human to=bat\n"
                                                    "160 bob phase phase=idle\n");
}
