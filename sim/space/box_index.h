/* Which of a map's many walls or grates are near a place. */
#ifndef FS_SPACE_BOX_INDEX_H
#define FS_SPACE_BOX_INDEX_H

#include "space/walls.h"

/* Each square cell lists the boxes that are within a cell's width of it, in the map's order. */
typedef struct fs_box_index {
    const fs_box *boxes; /* Those that it was built from. */
    fs_box bounds;
    int cell_bits;
    uint32_t columns;
    size_t cell_count;
    uint32_t *starts; /* Of each cell in `picks`, and then the end. NULL if the boxes are few. */
    uint16_t *picks;
} fs_box_index;

/* Some of a list of boxes, or with no `picks`, all. */
typedef struct fs_near_boxes {
    const fs_box *boxes;
    const uint16_t *picks;
    size_t count;
} fs_near_boxes;

/* Does nothing if it has these boxes already. */
void fs_box_index_build(fs_box_index *index, const fs_box *bounds, const fs_box *boxes,
                        size_t count);
void fs_box_index_free(fs_box_index *index);
size_t fs_box_index_bytes(const fs_box_index *index);
fs_near_boxes fs_box_index_cell(const fs_box_index *index, fs_point place);

/* At least those within `reach_mm` on both axes. An index of other boxes, as in the tick of a
 * reload, gives them all. */
static inline fs_near_boxes fs_boxes_near(const fs_box_index *index, const fs_box *boxes,
                                          size_t count, fs_point place, int64_t reach_mm)
{
    if (index->starts && index->boxes == boxes && reach_mm <= INT64_C(1) << index->cell_bits)
        return fs_box_index_cell(index, place);
    return (fs_near_boxes){boxes, NULL, count};
}

static inline const fs_box *fs_near_box(fs_near_boxes near, size_t i)
{
    return &near.boxes[near.picks ? near.picks[i] : i];
}

/* As fs_wall_between, with an index of the map's walls. */
const fs_box *fs_indexed_wall_between(const fs_box_index *index, const fs_map *map, fs_point from,
                                      fs_point to);

#endif
