/* What rooms do when their pack changes. */
#include "pack/load.h"
#include "pack/settings.h"
#include "support/host.h"

static bool offer(const char *name, const char *setting)
{
    fs_pack pack;
    fs_error error;
    ck_assert(fs_pack_load("arena", &pack, &error));
    ck_assert_msg(fs_pack_apply_settings(&pack, &setting, setting ? 1 : 0, NULL, &error), "%s",
                  error.message);
    pack.name = fs_label_of(fs_text_of(name));
    bool is_new = fs_core_offer_pack(host_core(), &pack);
    fs_revision_destroy(pack.revision);
    return is_new;
}

static int32_t hp_in(const char *room)
{
    return fs_match_world(host_live_match(room))->def.rules->player.hp;
}

TEST(a_live_room_reloads_a_ranked_one_keeps_its_rules_and_a_new_one_starts_new)
{
    host_start();
    host_peer *live = peer_try_join("'room':'live','live':true");
    host_peer *ranked = peer_join("ranked", "bob");
    ck_assert(!offer("arena", NULL));
    ck_assert(offer("arena", "player.hp=70"));
    peer_join("new", "cat");
    host_run(5);
    ck_assert_int_eq(hp_in("live"), 70);
    ck_assert_int_eq(hp_in("ranked"), 100);
    ck_assert_int_eq(hp_in("new"), 70);
    ck_assert_uint_eq(count_like(live->events, "{'type':'rules_changed'}"), 1);
    ck_assert_uint_eq(count_like(ranked->events, "{'type':'rules_changed'}"), 0);
    host_finish();
}

TEST(clients_get_the_new_rules_and_names_in_one_write_before_they_are_used)
{
    host_def()->reloads_live = true;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    size_t writes = ann->writes;
    offer("arena", "forms.bat={attack: {shape: circle}}");
    peer_say(ann, "{'op':'switch','form':'bat'}");
    host_run(1);
    ck_assert_uint_eq(ann->writes, writes + 1);
    ck_assert_str_eq(ann->session.forms[0].text, "bat");
    only_like(ann->events, "{'type':'phase','form':'bat'}");
    host_finish();
    assert_same_objects(ann->events, journal_events_for(journal_at(0), 1, 1, INT32_MAX));
}

TEST(a_room_may_opt_out_and_one_whose_map_is_gone_keeps_its_rules)
{
    host_def()->reloads_live = true;
    host_start();
    host_peer *ranked = peer_try_join("'room':'ranked','live':false");
    host_peer *stranded = peer_try_join("'room':'lair','map':'lair'");
    offer("arena", "maps.lair=null");
    host_run(3);
    ck_assert_uint_eq(count_like(ranked->events, "{'type':'rules_changed'}"), 0);
    ck_assert_uint_eq(count_like(stranded->events, "{'type':'rules_changed'}"), 0);
    offer("arena", "player.hp=70");
    host_run(1);
    ck_assert_int_eq(hp_in("lair"), 70);
    host_finish();
}

TEST(a_new_pack_can_be_joined_and_rooms_share_one_copy_of_it)
{
    host_start();
    assert_peer_failed(peer_try_join("'room':'a','pack':'duel'"), "unknown_pack");
    offer("duel", "player.hp=70");
    peer_try_join("'room':'a','pack':'duel'");
    peer_try_join("'room':'b','pack':'duel'");
    ck_assert_int_eq(hp_in("a"), 70);
    ck_assert_ptr_eq(fs_match_world(host_live_match("a"))->def.rules,
                     fs_match_world(host_live_match("b"))->def.rules);
    host_finish();
}

TEST(a_busy_room_survives_many_reloads_back_and_forth_and_verifies)
{
    static const char *const settings[] = {"skills.blood_bolt.damage=1",
                                           "npcs.swarm.hp=50",
                                           "skills.blood_bolt=null",
                                           NULL,
                                           "forms.wolf=null",
                                           "statuses.bleeding.period_ms=100"};
    host_def()->reloads_live = true;
    host_start();
    host_peer *ann = peer_try_join("'room':'r1','map':'lair'");
    for (int round = 0; round < 200; round++) {
        peer_say(ann, "{'op':'cast','skill':'blood_bolt','target':%d}", 2 + round % 10);
        peer_say(ann, "{'op':'switch','form':'%s'}",
                 round % 9   ? "nothing"
                 : round % 2 ? "wolf"
                             : "mist");
        peer_say(ann, "{'op':'move','dir':%d}", round * 700 % 36000);
        offer("arena", settings[round % FS_COUNT(settings)]);
        host_run(10);
    }
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rules_changed'}"), 200);
    ck_assert_uint_gt(count_like(ann->events, "{'type':'skill_phase','phase':'land'}"), 0);
    host_finish();
}
