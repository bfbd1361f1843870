#include "pack/cell_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The no-break and the ideographic space look like any other in a cell. */
static const char *const blanks[] = {" ", "\t", "\r", "\n", "\xc2\xa0", "\xe3\x80\x80"};

static size_t blank_size_at(fs_text text, bool is_at_end)
{
    for (size_t i = 0; i < FS_COUNT(blanks); i++) {
        size_t size = strlen(blanks[i]);
        if (size <= text.size &&
            memcmp(text.bytes + (is_at_end ? text.size - size : 0), blanks[i], size) == 0)
            return size;
    }
    return 0;
}

fs_text fs_cell_trim(fs_text text)
{
    for (size_t size; (size = blank_size_at(text, false)) > 0;)
        text = (fs_text){text.bytes + size, text.size - size};
    for (size_t size; (size = blank_size_at(text, true)) > 0;)
        text.size -= size;
    return text;
}

bool fs_cell_says(fs_text text, const char *word)
{
    while (text.size > 0) {
        size_t size = *text.bytes == '_' || *text.bytes == '-' ? 1 : blank_size_at(text, false);
        if (size == 0) {
            word += strspn(word, "_");
            if (*word == '\0' || tolower((uint8_t)*text.bytes) != (uint8_t)*word++)
                return false;
            size = 1;
        }
        text = (fs_text){text.bytes + size, text.size - size};
    }
    return *word == '\0';
}

bool fs_cell_says_any(fs_text text, const char *const *words)
{
    while (*words && !fs_cell_says(text, *words))
        words++;
    return *words != NULL;
}

bool fs_cell_is_error(fs_text cell)
{
    static const char *const errors[] = {"#div/0!", "#n/a",   "#name?",  "#null!",  "#num!",
                                         "#ref!",   "#calc!", "#spill!", "#value!", NULL};
    return cell.size > 0 && cell.bytes[0] == '#' && fs_cell_says_any(cell, errors);
}

bool fs_cell_is_total(fs_text cell)
{
    static const char *const totals[] = {"total", "totals", "grand_total", "sum",
                                         "合计",  "总计",   NULL};
    return fs_cell_says_any(cell, totals);
}

fs_text fs_cell_unguard(fs_text cell)
{
    if (cell.size == 0 || cell.bytes[0] != '\'')
        return cell;
    bool is_closed = cell.size > 1 && cell.bytes[cell.size - 1] == '\'';
    return (fs_text){cell.bytes + 1, cell.size - 1 - is_closed};
}

static bool is_all(fs_text text, size_t from, const char *set)
{
    while (from < text.size && strchr(set, text.bytes[from]))
        from++;
    return from == text.size;
}

/* A spreadsheet turns "mar1" into the first of March. */
static bool looks_like_a_date(fs_text text)
{
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    if (text.size < 4 || !isdigit((uint8_t)text.bytes[text.size - 1]) ||
        memchr(text.bytes, '_', text.size))
        return false;
    for (const char *month = months; *month; month += 3)
        if (strncasecmp(text.bytes, month, 3) == 0)
            return true;
    return false;
}

/* Lists what is safe, since what starts a formula or a number differs between spreadsheets. */
static bool is_safe_bare(fs_text text, bool is_row_name)
{
    static const char *const keywords[] = {"true", "false", "null", "{}", NULL};
    if (text.size == 0 || fs_cell_trim(text).size != text.size)
        return false;
    uint8_t first = (uint8_t)text.bytes[0];
    if (isdigit(first))
        return first != '0' && text.size <= 9 && is_all(text, 0, "0123456789");
    if (first == '#')
        return !is_row_name && is_all(text, 1, "0123456789abcdefABCDEF");
    /* These bytes start the currency signs, the mathematical ones and the full-width forms. */
    bool is_letter = isalpha(first) || (first > 0xc2 && first != 0xe2 && first != 0xef);
    return (is_letter || first == '_' || first == '{') && !fs_cell_says_any(text, keywords) &&
           !looks_like_a_date(text) && !(is_row_name && fs_cell_is_total(text));
}

void fs_cell_guard(fs_text text, bool is_row_name, fs_buffer *cell)
{
    bool is_guarded = !is_safe_bare(text, is_row_name);
    bool is_closed = is_guarded && (text.size == 0 || text.bytes[text.size - 1] == '\'' ||
                                    blank_size_at(text, true) > 0);
    fs_buffer_print(cell, "%s%.*s%s", is_guarded ? "'" : "", FS_TEXT_ARGS(text),
                    is_closed ? "'" : "");
}
