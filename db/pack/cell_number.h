/* Whole numbers as spreadsheets format them: 20,000 or 20.000,0 or 2E+04. */
#ifndef FS_PACK_CELL_NUMBER_H
#define FS_PACK_CELL_NUMBER_H

#include "base/text.h"

/* What a file's numbers show of their decimal mark. */
typedef struct fs_notation {
    char separator; /* The file's. */
    bool has_decimal_point;
    bool has_decimal_comma;
} fs_notation;

void fs_notation_learn(fs_notation *notation, fs_text cell);

/* False if it is not a whole number, or if it is one like 1.500 and `notation` leaves a doubt. */
bool fs_cell_number(fs_text cell, const fs_notation *notation, int64_t *number);

#endif
