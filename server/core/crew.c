#include "core/crew.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

/* In clients. A room is placed before its players come, so it must count for something empty. */
enum { ROOM_WEIGHT = 8 };

fs_crew *fs_crew_create(int32_t size)
{
    assert(size >= 1 && size <= FS_CREW_SIZE_MAX);
    fs_crew *crew = fs_alloc(sizeof *crew);
    crew->size = size;
    return crew;
}

void fs_crew_destroy(fs_crew *crew)
{
    fs_crew_sweep(crew);
    assert(crew->placements.count == 0);
    fs_name_map_free(&crew->placements);
    free(crew);
}

static int64_t burden_of(const fs_crew_member *member)
{
    return (member->is_overloaded ? INT32_MAX : 0) + (int64_t)member->weight;
}

/* Of equals the last, because the first also greets every connection. */
static int32_t least_burdened(const fs_crew *crew)
{
    int32_t best = 0;
    for (int32_t i = 1; i < crew->size; i++)
        if (burden_of(&crew->members[i]) <= burden_of(&crew->members[best]))
            best = i;
    return best;
}

fs_placement *fs_crew_place(fs_crew *crew, fs_text room)
{
    fs_placement *placement = fs_name_map_find(&crew->placements, room);
    if (!placement) {
        placement = fs_alloc(sizeof *placement);
        placement->room = fs_label_of(room);
        atomic_flag_clear(&placement->labels_are_busy);
        fs_name_map_add(&crew->placements, fs_text_of(placement->room.text), placement);
    }
    if (placement->holders++ == 0) {
        placement->core_index = least_burdened(crew);
        crew->members[placement->core_index].weight += ROOM_WEIGHT;
    }
    return placement;
}

void fs_crew_sweep(fs_crew *crew)
{
    size_t kept = 0;
    for (size_t i = 0; i < crew->placements.count; i++) {
        fs_placement *placement = crew->placements.entries[i].value;
        if (placement->holders > 0)
            crew->placements.entries[kept++] = crew->placements.entries[i];
        else
            free(placement);
    }
    crew->placements.count = kept;
}

void fs_crew_release(fs_crew *crew, fs_placement *placement)
{
    /* With its last holder gone, the first core may free it at any moment. */
    fs_crew_member *member = &crew->members[placement->core_index];
    if (--placement->holders == 0)
        member->weight -= ROOM_WEIGHT;
}

bool fs_crew_count_room(fs_crew *crew, int32_t rooms_max)
{
    int count = crew->rooms;
    while (count < rooms_max)
        if (atomic_compare_exchange_weak(&crew->rooms, &count, count + 1))
            return true;
    return false;
}

/* Only the making of a room and a request for the list come here, and never from a tick. */
static void take_labels(fs_placement *placement)
{
    while (atomic_flag_test_and_set(&placement->labels_are_busy))
        ;
}

void fs_crew_open_room(fs_placement *placement, const fs_label *pack, fs_text map)
{
    placement->holders++;
    take_labels(placement);
    placement->pack = *pack;
    placement->map = fs_label_of(map);
    atomic_flag_clear(&placement->labels_are_busy);
    placement->is_open = true;
}

void fs_crew_read_labels(fs_placement *placement, fs_label *pack, fs_label *map)
{
    take_labels(placement);
    *pack = placement->pack;
    *map = placement->map;
    atomic_flag_clear(&placement->labels_are_busy);
}

void fs_crew_count_clients(fs_crew *crew, fs_placement *placement, size_t players,
                           size_t spectators)
{
    if (placement->players == (int)players && placement->spectators == (int)spectators)
        return;
    crew->members[placement->core_index].weight +=
        (int)(players + spectators) - placement->players - placement->spectators;
    placement->players = (int)players;
    placement->spectators = (int)spectators;
}

void fs_crew_close_room(fs_crew *crew, fs_placement *placement)
{
    fs_crew_count_clients(crew, placement, 0, 0);
    placement->is_open = false;
    crew->rooms--;
    fs_crew_release(crew, placement);
}
