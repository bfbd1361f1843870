/* The geometry of a model's nodes. */
#ifndef FS_MODEL_TRANSFORM_H
#define FS_MODEL_TRANSFORM_H

/* Three rows of a 4x4 matrix whose last is 0 0 0 1. The last column is where the origin goes. */
typedef struct fs_transform {
    double rows[3][4];
} fs_transform;

typedef enum fs_pose_part {
    FS_POSE_TRANSLATION,
    FS_POSE_ROTATION, /* A quaternion, x y z w, of any length. */
    FS_POSE_SCALE,
    FS_POSE_PARTS,
} fs_pose_part;

typedef struct fs_pose {
    double parts[FS_POSE_PARTS][4];
} fs_pose;

fs_transform fs_transform_of_pose(const fs_pose *pose);
fs_transform fs_transform_of_columns(const double columns[16]);
/* `inner` applies first. */
fs_transform fs_transform_join(const fs_transform *outer, const fs_transform *inner);
void fs_transform_point(const fs_transform *transform, double point[3]);

/* Part of the shorter way from one rotation to another, at an even speed. */
void fs_rotation_between(const float from[4], const float to[4], double part, double rotation[4]);

#endif
