/* What a ticket gives its player, and that the player can take no more. */
#include "pack/load.h"
#include "pack/settings.h"
#include "support/host.h"
#include "support/jwt.h"

#define LOADOUT                                                                                    \
    "{'team':2,'profession':'mage','gender':'female','model':'orc_fox','weapon':'staff',"          \
    "'skills':{'fireball':3,'dash':1},'unlocked':['mist'],"                                        \
    "'modifiers':{'windup_delta_ms':-50,'cost_discount_percent':20}}"

enum { HZ = 60 };

/* The pack wuxia, with the mist locked, and one more setting if it is not NULL. */
static fs_pack pack_with(const char *setting)
{
    const char *const settings[] = {"forms.mist.locked=true", setting};
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load("wuxia", &pack, &error) &&
                      fs_pack_apply_settings(&pack, settings, setting ? 2 : 1, NULL, &error),
                  "%s", error.message);
    return pack;
}

static void start(void)
{
    static fs_pack pack;
    pack = pack_with(NULL);
    host_def()->secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, strlen(JWT_SECRET)};
    host_def()->packs = &pack;
    host_def()->pack_count = 1;
    host_start();
}

static void offer(const char *setting)
{
    fs_pack pack = pack_with(setting);
    ck_assert(fs_core_offer_pack(host_core(), &pack));
    fs_revision_destroy(pack.revision);
}

static const char *ticket_with(const char *loadout)
{
    return jwt_of("'room':'r1','live':true,'loadout':%s", loadout);
}

static host_peer *join_with(const char *loadout)
{
    return peer_try_join("'room':'r1','ticket':'%s'", ticket_with(loadout));
}

static void assert_has_the_loadout(host_peer *peer)
{
    only_like(peer->snapshot, "{'type':'entity','id':1,'team':2,'profession':'mage',"
                              "'gender':'female','model':'orc_fox','weapon':'staff',"
                              "'windup_delta_ms':-50,'cost_discount_percent':20}");
    json_t *skills = objects_like(peer->snapshot, "{'type':'known_skill','owner':1}");
    ck_assert_str_eq(objects_column(skills, "skill"), "fireball dash");
    ck_assert_str_eq(objects_column(skills, "level"), "3 1");
    only_like(peer->snapshot, "{'type':'unlock','owner':1,'form':'mist'}");
}

static host_peer *resume(const host_peer *old)
{
    return peer_try_join("'room':'r1','resume':'%s'", old->session.resume_token.text);
}

TEST(a_loadout_is_there_from_the_first_snapshot_and_after_a_resume_and_a_crash)
{
    start();
    host_peer *ann = join_with(LOADOUT);
    assert_has_the_loadout(ann);
    peer_drop(ann);
    host_run(HZ);
    assert_has_the_loadout(resume(ann));
    host_crash();
    host_restart();
    assert_has_the_loadout(resume(ann));
    host_finish();
    json_t *replayed = journal_events_for(journal_at(0), JOURNAL_DIRECTOR, 0, 0);
    only_like(replayed, "{'type':'spawned','team':2,'model':'orc_fox'}");
    only_like(replayed, "{'type':'modified','cost_discount_percent':20}");
    only_like(replayed, "{'type':'unlocked','form':'mist'}");
}

TEST(a_player_has_only_the_skills_and_forms_that_its_ticket_gives)
{
    start();
    host_peer *ann = join_with(LOADOUT);
    host_peer *bob = join_with("{'skills':[],'modifiers':[],'unlocked':{},'team':null}");
    peer_say(ann, "{'op':'cast','skill':'shield'}");
    peer_say(ann, "{'op':'switch','form':'mist'}");
    peer_say(bob, "{'op':'cast','skill':'dash'}");
    peer_say(bob, "{'op':'switch','form':'mist'}");
    host_run(2);
    only_like(ann->events, "{'type':'rejected','command':'cast','reason':'unknown_skill'}");
    only_like(bob->events, "{'type':'rejected','command':'cast','reason':'unknown_skill'}");
    only_like(ann->events, "{'type':'switch_result','result':'success'}");
    only_like(bob->events, "{'type':'switch_result','result':'invalid_target'}");
    host_finish();
}

TEST(neither_a_join_nor_a_command_changes_a_loadout)
{
    static const char *const commands[] = {
        "'op':'spawn','team':1",
        "'op':'set_team','team':1",
        "'op':'set_model','model':'swarm'",
        "'op':'transform','shape':65",
        "'op':'equip','weapon':'axe'",
        "'op':'grant_skill','skill':'dash','level':9",
        "'op':'modify','cost_discount_percent':100",
        "'op':'unlock','form':'mist'",
    };
    start();
    host_peer *ann = peer_try_join("'room':'r1','team':1,'loadout':{'team':1},'ticket':'%s'",
                                   ticket_with(LOADOUT));
    for (size_t i = 0; i < FS_COUNT(commands); i++)
        peer_say(ann, "{%s,'entity':1}", commands[i]);
    host_run(2);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'rejected','reason':'forbidden'}"),
                      FS_COUNT(commands));
    assert_has_the_loadout(peer_try_join("'room':'r1','resume':'%s','ticket':'%s'",
                                         ann->session.resume_token.text,
                                         ticket_with("{'team':1}")));
    host_finish();
}

/* A command that is added to these must not be able to change what a loadout decides. */
TEST(these_are_all_the_commands_that_a_player_has)
{
    fs_error names = {0};
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        if (!fs_command_layout(kind)->director_only)
            fs_error_append(&names, " %s", fs_command_layout(kind)->name);
    ck_assert_str_eq(names.message,
                     " move face switch attack cast cancel stance emote appearance set_dancing");
}

static const struct {
    const char *loadout;
    const char *complaint;
} bad_loadouts[] = {
    {"7", "loadout: expected a map, got a number"},
    {"{'skill':{}}", "loadout: unknown key \"skill\"; expected one of team, "},
    {"{'team':65536}", "loadout: team: expected a whole number from 0 to 65535, got 65536"},
    {"{'team':1.5}", "loadout: team: expected a whole number"},
    {"{'gender':0}", "loadout: gender: expected one of male, female"},
    {"{'profession':'cook'}", "profession: \"cook\" is not in professions; expected one of angel"},
    {"{'model':'cube'}", "loadout: model: \"cube\" is not in models"},
    {"{'weapon':'pan'}", "loadout: weapon: \"pan\" is not in weapons"},
    {"{'skills':['dash']}", "loadout: skills: expected a map of skills to levels, got a list"},
    {"{'skills':{'fly':1}}", "loadout: skills: \"fly\" is not in skills"},
    {"{'skills':{'dash,stun':1}}", "loadout: skills: expected one skill's name"},
    {"{'skills':{'dash':null}}", "loadout: skills: dash: level: expected a whole number"},
    {"{'skills':{'dash':11}}", "loadout: skills: dash: expected a whole number from 0 to 10, got"},
    {"{'modifiers':{'speed':1}}", "modifiers: unknown key \"speed\"; expected one of windup_"},
    {"{'modifiers':{'cost_discount_percent':101}}", "cost_discount_percent: expected a whole"},
    {"{'unlocked':'mist'}", "loadout: unlocked: expected a list of forms, got text"},
    {"{'unlocked':[null]}", "loadout: unlocked: form: expected text"},
    {"{'unlocked':['bat']}", "loadout: unlocked: \"bat\" is not in forms"},
};

TEST(a_bad_loadout_is_refused_with_its_cause_and_makes_no_room)
{
    start();
    for (size_t i = 0; i < FS_COUNT(bad_loadouts); i++) {
        host_peer *peer = join_with(bad_loadouts[i].loadout);
        assert_peer_failed(peer, "bad_ticket");
        assert_contains(peer->session.error.message, bad_loadouts[i].complaint);
    }
    ck_assert_uint_eq(journal_count(), 0);
    host_finish();
}

TEST(a_loadout_is_checked_against_the_rules_that_it_will_spawn_under)
{
    start();
    host_peer *ann = join_with(LOADOUT);
    host_peer *overtaken = peer_connect();
    peer_say(overtaken, "{'op':'join','protocol':1,'room':'r1','ticket':'%s'}",
             ticket_with(LOADOUT));
    offer("skills.fireball.max_level=2");
    host_run(2);
    assert_peer_failed(overtaken, "bad_ticket");
    assert_contains(overtaken->session.error.message,
                    "fireball: expected a whole number from 0 to 2");

    offer("skills.fireball.max_level=20");
    only_like(join_with("{'skills':{'fireball':20}}")->snapshot,
              "{'type':'known_skill','level':20}");
    assert_has_the_loadout(resume(ann));
    host_finish();
}

TEST(a_loadout_outlasts_death)
{
    start();
    host_peer *ann = join_with(LOADOUT);
    host_direct("r1", 1, "{'op':'damage','amount':1000}");
    host_run(4 * HZ);
    only_like(ann->events, "{'type':'revived'}");
    assert_has_the_loadout(resume(ann));
    host_finish();
}

TEST(after_a_reload_that_drops_its_rows_a_player_keeps_its_body_but_not_its_skills)
{
    start();
    host_peer *ann =
        peer_try_join("'room':'r1','ticket':'%s'",
                      jwt_of("'room':'r1','live':true,'map':'arena','loadout':" LOADOUT));
    fs_pack bare;
    fs_error error;
    ck_assert(fs_pack_load("arena", &bare, &error));
    bare.name = host_def()->packs->name;
    fs_core_offer_pack(host_core(), &bare);
    fs_revision_destroy(bare.revision);
    peer_say(ann, "{'op':'cast','skill':'dash'}");
    host_run(2);
    only_like(ann->events, "{'type':'rejected','reason':'unknown_skill'}");
    assert_has_the_loadout(resume(ann));
    assert_peer_failed(join_with(LOADOUT), "bad_ticket");
    host_finish();
}
