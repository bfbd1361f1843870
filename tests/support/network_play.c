#include "support/network_play.h"

#include "base/hash.h"

static int32_t roll(network_game *game, size_t sides)
{
    return (int32_t)fs_random_below(&game->random, (uint32_t)sides);
}

static void cast_at_random(network_game *game)
{
    static const char *const skills[] = {"blood_bolt", "pounce", "night_ward", "fireball",
                                         "meteor",     "combo",  "renew",      "stun",
                                         "dash",       "shield", "polymorph"};
    fs_client *client = game->client;
    const char *skill = skills[roll(game, FS_COUNT(skills))];
    const fs_mirror_entity *self = fs_client_find_entity(client, fs_client_entity(client));
    const fs_mirror_entity *other = fs_client_entity_at(client, (size_t)roll(game, 4));
    if (self && roll(game, 3) == 0) {
        int32_t x = (int32_t)self->x + roll(game, 8000) - 4000;
        fs_client_cast_at(client, skill, x, (int32_t)self->z + roll(game, 8000) - 4000);
    } else {
        fs_client_cast(client, skill, other && other != self ? other->id : 0);
    }
}

void play_at_random(network_game *game)
{
    fs_client *client = game->client;
    int32_t choice = roll(game, 200);
    int32_t angle = roll(game, FS_ANGLE_FULL);
    if (choice < 4)
        fs_client_steer(client, angle, choice == 0 ? 0 : 100);
    else if (choice < 10)
        fs_client_attack(client, angle);
    else if (choice < 12)
        fs_client_switch(client, fs_client_form_name(client, (size_t)roll(game, 3)));
    else if (choice < 24)
        cast_at_random(game);
    else if (choice == 24)
        fs_client_send(client, "stance", 0,
                       (const fs_client_argument[]){{"stance", .text = "jump"}, {0}});
}

void play_teleport(const network_game *game, int32_t x, int32_t z)
{
    fs_command teleport = fs_command_of(FS_COMMAND_TELEPORT, 0);
    teleport.as.teleport.x = x;
    teleport.as.teleport.z = z;
    network_direct(game, teleport);
}

json_t *play_own_events(const network_game *game, const char *pattern)
{
    return objects_like(objects_like(game->events, "%s", pattern), "{'entity':%d}",
                        fs_client_entity(game->client));
}
