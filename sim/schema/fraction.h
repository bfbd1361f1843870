/* Fractions from 0 to 1. People write them as decimals, and rules hold them as whole parts. */
#ifndef FS_SCHEMA_FRACTION_H
#define FS_SCHEMA_FRACTION_H

#include "base/text.h"

/* Reads such text as 0.25, 1 or 5e-2, to the nearest of FS_FRACTION_PARTS. */
bool fs_fraction_read(fs_text text, int64_t *parts);

#endif
