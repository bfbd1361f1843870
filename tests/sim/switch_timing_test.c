/* The ticks of a switch at 60 Hz. */
#include "support/story.h"

TEST(a_switch_takes_30_ticks_and_the_next_may_start_after_48)
{
    given_for(59, "0 ann spawn\n"
                  "10 ann switch form=wolf\n"
                  "57 ann switch form=mist\n"
                  "58 ann switch form=mist\n");
    expect("switch_result phase form_changed",
           "10 ann switch_result form=wolf result=success\n"
           "10 ann phase phase=windup form=wolf ends_tick=25\n"
           "25 ann phase phase=switching form=wolf ends_tick=31\n"
           "31 ann phase phase=recovery form=wolf ends_tick=40\n"
           "40 ann form_changed from=human to=wolf\n"
           "40 ann phase phase=idle form=wolf ends_tick=58\n"
           "57 ann switch_result form=mist result=on_cooldown buffered=false\n"
           "58 ann switch_result form=mist result=success\n"
           "58 ann phase phase=windup form=mist\n");
}
