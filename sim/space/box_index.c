#include "space/box_index.h"

#include <stdlib.h>

#include "base/numbers.h"

/* Cells start at about 16 m, and widen until the index is within these sizes for each box. */
enum { CELL_BITS_MIN = 14, CELLS_PER_BOX_MAX = 16, PICKS_PER_BOX_MAX = 32, SCANNED_BOXES_MAX = 8 };

typedef struct cell_range {
    uint32_t first_column, last_column, first_row, last_row;
} cell_range;

static uint32_t line_of(const fs_box_index *index, int64_t coordinate, int32_t min, int32_t max)
{
    return (uint32_t)(fs_clamp(coordinate, min, max) - min) >> index->cell_bits;
}

static cell_range cells_around(const fs_box_index *index, const fs_box *box, int64_t margin_mm)
{
    const fs_box *bounds = &index->bounds;
    return (cell_range){line_of(index, box->min_x - margin_mm, bounds->min_x, bounds->max_x),
                        line_of(index, box->max_x + margin_mm, bounds->min_x, bounds->max_x),
                        line_of(index, box->min_z - margin_mm, bounds->min_z, bounds->max_z),
                        line_of(index, box->max_z + margin_mm, bounds->min_z, bounds->max_z)};
}

static cell_range cells_listing(const fs_box_index *index, size_t box)
{
    return cells_around(index, &index->boxes[box], INT64_C(1) << index->cell_bits);
}

static uint64_t size_of(cell_range range)
{
    return (uint64_t)(range.last_column - range.first_column + 1) *
           (range.last_row - range.first_row + 1);
}

/* Gives how many picks it then needs. */
static size_t choose_cells(fs_box_index *index, size_t count)
{
    for (index->cell_bits = CELL_BITS_MIN;; index->cell_bits++) {
        cell_range all = cells_around(index, &index->bounds, 0);
        uint64_t pick_count = 0;
        for (size_t i = 0; i < count; i++)
            pick_count += size_of(cells_listing(index, i));
        if (size_of(all) <= CELLS_PER_BOX_MAX * count && pick_count <= PICKS_PER_BOX_MAX * count) {
            index->columns = all.last_column + 1;
            index->cell_count = (size_t)size_of(all);
            return (size_t)pick_count;
        }
    }
}

/* With no `picks` yet it counts the box in its cells. Then it fills them from their ends. */
static void file_box(fs_box_index *index, size_t box)
{
    cell_range range = cells_listing(index, box);
    for (uint32_t row = range.first_row; row <= range.last_row; row++) {
        for (uint32_t column = range.first_column; column <= range.last_column; column++) {
            uint32_t *start = &index->starts[row * index->columns + column];
            if (index->picks)
                index->picks[--*start] = (uint16_t)box;
            else
                ++*start;
        }
    }
}

void fs_box_index_build(fs_box_index *index, const fs_box *bounds, const fs_box *boxes,
                        size_t count)
{
    if (index->boxes == boxes)
        return;
    fs_box_index_free(index);
    *index = (fs_box_index){.boxes = boxes, .bounds = *bounds};
    if (count <= SCANNED_BOXES_MAX)
        return;
    size_t pick_count = choose_cells(index, count);
    index->starts = fs_alloc((index->cell_count + 1) * sizeof *index->starts);
    for (size_t i = 0; i < count; i++)
        file_box(index, i);
    for (size_t cell = 1; cell <= index->cell_count; cell++)
        index->starts[cell] += index->starts[cell - 1];
    index->picks = fs_alloc(pick_count * sizeof *index->picks);
    for (size_t i = count; i-- > 0;)
        file_box(index, i);
}

void fs_box_index_free(fs_box_index *index)
{
    free(index->starts);
    free(index->picks);
}

size_t fs_box_index_bytes(const fs_box_index *index)
{
    return index->starts ? (index->cell_count + 1) * sizeof *index->starts +
                               index->starts[index->cell_count] * sizeof *index->picks
                         : 0;
}

fs_near_boxes fs_box_index_cell(const fs_box_index *index, fs_point place)
{
    const fs_box *bounds = &index->bounds;
    const uint32_t *start =
        &index->starts[line_of(index, place.z, bounds->min_z, bounds->max_z) * index->columns +
                       line_of(index, place.x, bounds->min_x, bounds->max_x)];
    return (fs_near_boxes){index->boxes, index->picks + start[0], start[1] - start[0]};
}

const fs_box *fs_indexed_wall_between(const fs_box_index *index, const fs_map *map, fs_point from,
                                      fs_point to)
{
    fs_point middle = {from.x + (to.x - from.x) / 2, from.z + (to.z - from.z) / 2};
    fs_near_boxes near = fs_boxes_near(index, map->walls.items, map->walls.count, middle,
                                       fs_axis_distance(from, to) / 2 + 1);
    for (size_t i = 0; i < near.count; i++)
        if (fs_segment_touches(fs_near_box(near, i), from, to))
            return fs_near_box(near, i);
    return NULL;
}
