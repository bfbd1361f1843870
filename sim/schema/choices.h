/* The enumerations of choices.def, and their names. */
#ifndef FS_SCHEMA_CHOICES_H
#define FS_SCHEMA_CHOICES_H

#define CHOICE(constant, name) FS_##constant,
#define CHOICES(type, ...)                                                                         \
    typedef enum fs_##type{__VA_ARGS__} fs_##type;                                                 \
    extern const char *const fs_##type##_names[];
#include "schema/choices.def"

#endif
