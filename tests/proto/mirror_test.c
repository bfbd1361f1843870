/* The picture of a room that bots, `watch` and `demo` keep from its stream. */
#include "client/mirror.h"

#include "base/hash.h"
#include "support/host.h"

static void update(void *mirror, const fs_client_event *event)
{
    fs_mirror_update(mirror, event);
}

static void assert_agrees(const fs_mirror *mirror, const fs_world *world)
{
    ck_assert_uint_eq(mirror->count, world->pools[FS_ENTITIES].count);
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        const fs_member *member = fs_mirror_find(mirror, entity->id);
        ck_assert_ptr_nonnull(member);
        fs_point at = fs_course_at(&member->course, world->counters.tick - 1, world->def.tick_hz);
        ck_assert_int_eq(at.x, entity->x);
        ck_assert_int_eq(at.z, entity->z);
        ck_assert_int_eq(member->told.hp, entity->hp);
        ck_assert_str_eq(member->told.phase, fs_phase_names[entity->phase]);
        ck_assert(fs_text_is(entity->form->row.name, member->told.form));
    }
}

static void act_at_random(host_peer *peer, uint64_t *random)
{
    uint32_t angle = fs_random_below(random, FS_ANGLE_FULL);
    uint32_t chance = fs_random_below(random, 200);
    if (chance == 0)
        peer_say(peer, "{'op':'move','dir':%u,'speed_percent':%u}", angle, 60 + angle % 41);
    else if (chance == 1)
        peer_say(peer, "{'op':'switch','form':'%s'}", angle % 2 ? "wolf" : "mist");
    else if (chance < 5)
        peer_say(peer, "{'op':'attack'}");
}

TEST_EACH(a_late_joiners_mirror_is_exact_at_every_tick, seed, 2)
{
    enum { JOIN_TICK = 200, LEAVE_TICK = 900, TICKS = 1800 };
    host_add_pack("arena",
                  (const char *[]){"forms.mist.attack.range_mm=15000", "player.hp=30", NULL});
    host_start();
    host_peer *players[6];
    for (size_t i = 0; i < FS_COUNT(players); i++)
        players[i] = peer_join("r1", "player");
    uint64_t random = (uint64_t)seed;
    fs_mirror mirror = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == JOIN_TICK) {
            host_peer *watcher = peer_connect();
            watcher->session.def =
                (fs_client_def){.on_snapshot = update, .on_event = update, .user = &mirror};
            peer_say(watcher, "{'op':'join','protocol':1,'room':'r1','role':'spectator'}");
        }
        if (tick == LEAVE_TICK)
            peer_say(players[2], "{'op':'leave'}");
        for (size_t i = 0; i < FS_COUNT(players); i++)
            if (i != 2 || tick < LEAVE_TICK)
                act_at_random(players[i], &random);
        host_run(1);
        if (tick >= JOIN_TICK)
            assert_agrees(&mirror, fs_match_world(host_live_match("r1")));
    }
    ck_assert_uint_gt(count_like(players[0]->events, "{'type':'revived'}"), 0);
    host_finish();
    fs_mirror_free(&mirror);
}
