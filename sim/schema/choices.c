#include "schema/choices.h"

#include <stddef.h>

#define CHOICE(constant, name) name,
#define CHOICES(type, ...) const char *const fs_##type##_names[] = {__VA_ARGS__ NULL};
#include "schema/choices.def"
