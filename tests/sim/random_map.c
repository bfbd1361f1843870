#include "random_map.h"

#include "random_commands.h"

enum { REACH_MM = 4000 };

/* Two of them form a corner, one is thinner than any step, and one is smaller than any body. */
static const char awkward_walls[] = "{min_x: 1000, min_z: -2000, max_x: 1001, max_z: 2000},"
                                    "{min_x: -1500, min_z: 1700, max_x: 1000, max_z: 2000},"
                                    "{min_x: 50, min_z: -90, max_x: 90, max_z: -50},";

/* They keep off the line x = 0, where everything starts. */
static void write_boxes(uint64_t *random, fs_buffer *yaml)
{
    for (uint32_t left = fs_random_below(random, 3); left > 0; left--) {
        int32_t width = random_between(random, 1, 1000);
        int32_t x = random_between(random, 1000, REACH_MM);
        int32_t z = random_between(random, -REACH_MM, REACH_MM);
        int32_t depth = random_between(random, 1, REACH_MM);
        if (one_in(random, 2))
            x = -x - width;
        fs_buffer_print(yaml, "{min_x: %d, min_z: %d, max_x: %d, max_z: %d},", x, z, x + width,
                        z + depth);
    }
}

/* Opens an item of a list. */
static void write_start(uint64_t *random, fs_buffer *yaml)
{
    fs_buffer_print(yaml, "{x: 0, z: %d, ", random_between(random, -REACH_MM, 1699));
}

void random_maps_write(uint64_t *random, fs_buffer *yaml)
{
    int32_t edge = one_in(random, 6) ? FS_COORDINATE_MAX : REACH_MM;
    fs_buffer_print(yaml, "{maps0: {bounds: {min_x: %d, min_z: %d, max_x: %d, max_z: %d},\n", -edge,
                    -edge, edge, edge);
    fs_buffer_print(yaml, "walls: [%s", one_in(random, 2) ? awkward_walls : "");
    write_boxes(random, yaml);
    fs_buffer_print(yaml, "],\ngrates: [");
    write_boxes(random, yaml);
    fs_buffer_print(yaml, "],\nspawn_points: [%s", one_in(random, 2) ? "{x: 999, z: 9}," : "");
    for (uint32_t left = fs_random_below(random, 4); left > 0; left--) {
        write_start(random, yaml);
        fs_buffer_print(yaml, "team: %u},", fs_random_below(random, 3));
    }
    fs_buffer_print(yaml, "],\nnpc_spawns: [");
    for (uint32_t left = fs_random_below(random, 3); left > 0; left--) {
        write_start(random, yaml);
        fs_buffer_print(yaml, "npc: npcs%u, ", fs_random_below(random, RANDOM_ROWS));
        fs_buffer_print(yaml, "count: %d, ", random_between(random, 1, 2));
        fs_buffer_print(yaml, "spread_mm: %d},", random_between(random, 0, REACH_MM));
    }
    fs_buffer_print(yaml, "],\nmatter_spawns: [");
    for (uint32_t left = fs_random_below(random, 3); left > 0; left--) {
        write_start(random, yaml);
        fs_buffer_print(yaml, "matter: matter%u},", fs_random_below(random, RANDOM_ROWS));
    }
    fs_buffer_print(yaml, "]}}");
}
