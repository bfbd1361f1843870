/* Describes a struct's fields, so that codecs, parsers, SQL and docs can be written once. */
#ifndef FS_SCHEMA_FIELD_H
#define FS_SCHEMA_FIELD_H

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "schema/limits.h"

typedef enum fs_field_type {
    FS_FIELD_INT,
    FS_FIELD_BOOL,
    FS_FIELD_ENUM,   /* An index into `choices`. */
    FS_FIELD_NAME,   /* Text from the rules, which earns a place in a room's string table. */
    FS_FIELD_TEXT,   /* Text from a user, which does not. */
    FS_FIELD_LABEL,  /* Text held by value. */
    FS_FIELD_PHRASE, /* Longer text held by value. */
    FS_FIELD_BITS,   /* 64 of them. */
    FS_FIELD_ROW,    /* A pointer to a row of the table `refers_to`, or NULL. */
    FS_FIELD_GROUP,  /* A nested struct. */
    FS_FIELD_LIST,   /* An fs_list of structs, in the order written. */
    FS_FIELD_TABLE,  /* An fs_list of structs that start with an fs_row, sorted by name. */
} fs_field_type;

#define FS_CTYPE_INT int32_t
#define FS_CTYPE_BOOL int32_t
#define FS_CTYPE_ENUM int32_t
#define FS_CTYPE_NAME fs_text
#define FS_CTYPE_TEXT fs_text
#define FS_CTYPE_LABEL fs_label
#define FS_CTYPE_PHRASE fs_phrase
#define FS_CTYPE_BITS uint64_t
#define FS_CTYPE_GROUP(type) type
#define FS_CTYPE_LIST(type)                                                                        \
    struct {                                                                                       \
        const type *items;                                                                         \
        size_t count;                                                                              \
    }
#define FS_CTYPE_TABLE FS_CTYPE_LIST

/* Who may learn of an event or a state field. Directors, scenarios and replays see everything. */
typedef enum fs_audience { FS_FOR_ALL, FS_FOR_OWNER, FS_FOR_NOBODY } fs_audience;

typedef struct fs_list {
    void *items;
    size_t count;
} fs_list;

typedef struct fs_row {
    fs_text name;
    uint64_t name_hash;
    const struct fs_rules *rules; /* Those that it is part of, where the names in it are found. */
} fs_row;

typedef struct fs_layout fs_layout;

/* Values outside it are allowed, with a warning. */
typedef struct fs_safe_range {
    int32_t min;
    int32_t max;
    const char *row; /* Such as "forms.wolf", or NULL for wherever the field is. */
} fs_safe_range;

enum { FS_SAFE_RANGES_MAX = 3 };

#define FS_SHORTHAND .required = true, .is_shorthand = true
#define FS_SAFE(low, high) .safe = {{.min = (low), .max = (high)}}

typedef struct fs_field {
    const char *name;
    const char *doc;
    fs_field_type type;
    size_t offset;
    /* A number's range, or a list's length. For text, `max` is bytes, and 0 means a name's. */
    int32_t min;
    int32_t max;
    bool required;
    bool is_in_progress; /* A row that a reload leaves as it is. */
    bool is_entity;      /* An id, which a scenario gives as a label. */
    int32_t fallback;
    const char *fallback_text;
    const char *const *choices; /* Ends with NULL. */
    const char *refers_to;
    const fs_layout *(*nested)(void);
    uint32_t id;
    bool is_gameplay; /* Of state: it is in the checksum. */
    fs_audience audience;
    /* The rest is for rule fields. */
    bool is_shorthand; /* Of a struct's first field: a pack may give its value for the struct. */
    bool is_fraction;  /* Of a number: it counts FS_FRACTION_PARTS, but as text is from 0 to 1. */
    bool is_unique;    /* Of a number with a small range: only its fallback may be in two rows. */
    bool (*check_text)(fs_text text, fs_error *error);
    bool (*check_item)(const void *owner, size_t index, fs_error *error); /* Of a list. */
    fs_safe_range safe[FS_SAFE_RANGES_MAX]; /* Those in use have a `max`. */
} fs_field;

struct fs_layout {
    const char *name;
    const char *doc;
    size_t size;
    const fs_field *fields;
    size_t field_count;
    fs_audience audience;
    bool director_only; /* Of a command, as are the next two. */
    bool works_on_dead;
    bool works_on_room;   /* With entity 0. */
    bool is_presentation; /* Of an event: a client may go without it. */
    bool is_by_owner;     /* Of a pool: see fs_pool. */
    bool is_slotted;      /* Likewise. */
    /* Checks what no single field can, and may blame one by starting with "name: ". May be NULL. */
    bool (*check)(const void *value, fs_error *error);
};

/* One member of a struct. */
#define FS_DECLARE(kind, member, ...) FS_CTYPE_##kind member;

/* One entry in the fields of an FS_DEFINE_LAYOUT. */
#define FS_DESCRIBE(kind, member, ...)                                                             \
    {.name = #member, .type = FS_FIELD_##kind, .offset = offsetof(described, member), __VA_ARGS__},
#define FS_DESCRIBE_NESTED(kind, member, key, layout, ...)                                         \
    {.name = key,                                                                                  \
     .type = FS_FIELD_##kind,                                                                      \
     .offset = offsetof(described, member),                                                        \
     .nested = layout,                                                                             \
     __VA_ARGS__},

#define FS_UNWRAP(...) __VA_ARGS__

/* Defines `function`, which returns the layout of `type`. `properties` go in parentheses. */
#define FS_DEFINE_LAYOUT(function, type, properties, ...)                                          \
    const fs_layout *function(void)                                                                \
    {                                                                                              \
        typedef type described;                                                                    \
        static const fs_field fields[] = {__VA_ARGS__{0}};                                         \
        static const fs_layout layout = {.size = sizeof(described),                                \
                                         .fields = fields,                                         \
                                         .field_count = FS_COUNT(fields) - 1,                      \
                                         FS_UNWRAP properties};                                    \
        return &layout;                                                                            \
    }                                                                                              \
    _Static_assert(true, "so that a use ends in a semicolon")

/* An optional number that was not given. Absent text has NULL bytes. */
#define FS_ABSENT INT32_MIN

static inline int32_t fs_given_or(int32_t value, int32_t fallback)
{
    return value == FS_ABSENT ? fallback : value;
}

static inline void *fs_field_at(const fs_field *field, void *owner)
{
    return (char *)owner + field->offset;
}

static inline const void *fs_field_in(const fs_field *field, const void *owner)
{
    return (const char *)owner + field->offset;
}

static inline bool fs_field_is_text(const fs_field *field)
{
    return field->type == FS_FIELD_NAME || field->type == FS_FIELD_TEXT;
}

static inline bool fs_field_holds_text(const fs_field *field)
{
    return field->type == FS_FIELD_LABEL || field->type == FS_FIELD_PHRASE;
}

static inline bool fs_field_is_list(const fs_field *field)
{
    return field->type == FS_FIELD_LIST || field->type == FS_FIELD_TABLE;
}

/* The field whose value may stand for the whole struct, or NULL. */
static inline const fs_field *fs_layout_shorthand(const fs_layout *layout)
{
    return layout->fields[0].is_shorthand ? layout->fields : NULL;
}

/* For INT, BOOL and ENUM. */
static inline int32_t fs_field_number(const fs_field *field, const void *owner)
{
    return *(const int32_t *)fs_field_in(field, owner);
}

static inline const fs_row *fs_field_row(const fs_field *field, const void *owner)
{
    const fs_row *row;
    memcpy(&row, fs_field_in(field, owner), sizeof(const fs_row *));
    return row;
}

/* Rows of different revisions are the same if their names are. Either may be NULL. */
static inline bool fs_is_same_row(const void *a, const void *b)
{
    return a == b || (a && b && ((const fs_row *)a)->name_hash == ((const fs_row *)b)->name_hash &&
                      fs_text_compare(((const fs_row *)a)->name, ((const fs_row *)b)->name) == 0);
}

static inline fs_list fs_field_list(const fs_field *field, const void *owner)
{
    fs_list list;
    memcpy(&list, fs_field_in(field, owner), sizeof list);
    return list;
}

static inline void *fs_list_item(fs_list list, const fs_layout *layout, size_t index)
{
    return (char *)list.items + index * layout->size;
}

/* For ENUM, NAME, TEXT, LABEL, PHRASE and ROW. */
fs_text fs_field_text(const fs_field *field, const void *owner);
bool fs_field_is_given(const fs_field *field, const void *owner);

/* These check the value. On failure the error says what was expected, but not the field's name. */
bool fs_field_set_number(const fs_field *field, void *owner, int64_t number, fs_error *error);
/* Reads numbers and booleans too. NAME and TEXT keep pointing at `text`. */
bool fs_field_set_text(const fs_field *field, void *owner, fs_text text, fs_error *error);
/* Fails with "expected ..., got <found>". */
bool fs_field_refuse(const fs_field *field, const char *found, fs_error *error);
/* Appends what the field takes, such as "a whole number from 0 to 100". */
void fs_field_append_expected(const fs_field *field, fs_error *error);
/* Appends a sentence for each that it has. */
void fs_field_append_safe_ranges(const fs_field *field, fs_error *text);

const fs_field *fs_layout_find(const fs_layout *layout, fs_text name);
/* Appends the names of the fields, for a message about an unknown one. */
void fs_layout_append_names(const fs_layout *layout, fs_error *error);
/* For a message with optional arguments: marks them all as not given. */
void fs_layout_mark_absent(const fs_layout *layout, void *owner);
/* Fails if a required argument was not given, or if the layout's own check does. */
bool fs_layout_check_given(const fs_layout *layout, const void *owner, fs_error *error);

#endif
