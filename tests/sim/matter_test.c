/* Pickups. The arena's blood vial heals 30, gives 30 energy, and is back in 10 s. */
#include "support/story.h"

#define VIAL "0 vial spawn matter=blood_vial x=0 z=0\n"

TEST(a_body_at_the_edge_takes_it_and_again_when_it_is_back)
{
    given_for(700, VIAL "0 ann spawn x=0 z=901\n"
                        "1 ann damage amount=50\n"
                        "10 ann teleport x=0 z=900\n");
    expect("picked_up healed revived", "10 vial picked_up by=ann revive_tick=610\n"
                                       "10 ann healed amount=30\n"
                                       "610 vial revived x=0 z=0\n"
                                       "610 vial picked_up by=ann\n"
                                       "610 ann healed amount=20\n");
}

TEST(the_nearest_player_takes_it_and_ties_go_to_the_lower_id)
{
    given_for(1, VIAL "0 ann spawn x=0 z=600\n"
                      "0 bob spawn x=0 z=500\n"
                      "0 cy spawn x=500 z=0\n"
                      "0 bug spawn npc=swarm x=0 z=0\n");
    expect("picked_up", "0 vial picked_up by=bob\n");
}

TEST(neither_the_dead_nor_anyone_behind_a_wall_takes_it)
{
    given_for(100, "0 vial spawn matter=blood_vial x=13100 z=15000\n"
                   "0 ann spawn x=13800 z=15000\n"
                   "0 bob spawn x=0 z=0\n"
                   "1 bob damage amount=100\n"
                   "2 bob teleport x=13000 z=15000\n");
    expect("picked_up rejected", "");
}

TEST(with_no_respawn_it_is_removed)
{
    with_rules("matter: {blood_vial: {revive_ms: 0}}");
    given(VIAL "5 ann spawn x=0 z=0\n");
    expect("picked_up despawned revived", "5 vial picked_up revive_tick=0\n"
                                          "5 vial despawned\n");
}

TEST(it_works_on_the_invulnerable)
{
    given_for(100, VIAL "0 ann spawn x=0 z=5000\n"
                        "1 ann damage amount=50\n"
                        "10 ann switch form=wolf\n"
                        "26 ann teleport x=0 z=0\n");
    expect("healed missed", "26 ann healed amount=30\n");
}

TEST(it_is_no_part_of_combat)
{
    given(VIAL "0 ann spawn x=0 z=-2000\n"
               "0 bug spawn npc=swarm x=0 z=7000\n"
               "1 ann attack\n"
               "2 vial damage amount=1\n"
               "3 vial move dir=0\n");
    expect("hit mind rejected", "2 vial rejected reason=matter\n"
                                "3 vial rejected reason=matter\n");
}
