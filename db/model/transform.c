#include "model/transform.h"

#include <math.h>
#include <string.h>

fs_transform fs_transform_of_pose(const fs_pose *pose)
{
    const double *rotation = pose->parts[FS_POSE_ROTATION];
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double length_squared = x * x + y * y + z * z + w * w;
    double s = length_squared > 0 ? 2 / length_squared : 0;
    fs_transform transform = {{
        {1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
        {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
        {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)},
    }};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            transform.rows[row][column] *= pose->parts[FS_POSE_SCALE][column];
        transform.rows[row][3] = pose->parts[FS_POSE_TRANSLATION][row];
    }
    return transform;
}

fs_transform fs_transform_of_columns(const double columns[16])
{
    fs_transform transform;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            transform.rows[row][column] = columns[4 * column + row];
    return transform;
}

fs_transform fs_transform_join(const fs_transform *outer, const fs_transform *inner)
{
    fs_transform joined = {0};
    for (int row = 0; row < 3; row++) {
        joined.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 3; i++)
                joined.rows[row][column] += outer->rows[row][i] * inner->rows[i][column];
    }
    return joined;
}

void fs_transform_point(const fs_transform *transform, double point[3])
{
    double moved[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->rows[axis];
        moved[axis] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    }
    memcpy(point, moved, sizeof moved);
}

void fs_rotation_between(const float from[4], const float to[4], double part, double rotation[4])
{
    double dot = 0;
    for (int i = 0; i < 4; i++)
        dot += (double)from[i] * to[i];
    double from_weight = 1 - part;
    double to_weight = part;
    /* For a tiny angle the sines vanish, and a straight line is as good. */
    if (fabs(dot) < 0.999999) {
        double angle = acos(fabs(dot));
        from_weight = sin(angle * from_weight) / sin(angle);
        to_weight = sin(angle * to_weight) / sin(angle);
    }
    for (int i = 0; i < 4; i++)
        rotation[i] = from_weight * from[i] + (dot < 0 ? -to_weight : to_weight) * to[i];
}
