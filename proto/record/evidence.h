/* The notes of evidence.def. */
#ifndef FS_RECORD_EVIDENCE_H
#define FS_RECORD_EVIDENCE_H

#include "schema/field.h"

typedef enum fs_evidence_kind {
#define EVIDENCE(constant, ...) FS_EVIDENCE_##constant,
#include "record/evidence.def"
    FS_EVIDENCE_COUNT
} fs_evidence_kind;

#define FIELD FS_DECLARE
#define EVIDENCE(constant, member, doc, ...)                                                       \
    typedef struct fs_##member##_evidence {                                                        \
        __VA_ARGS__ char never_empty;                                                              \
    } fs_##member##_evidence;
#include "record/evidence.def"

typedef struct fs_evidence {
    fs_evidence_kind kind;
    int32_t entity; /* 0 for the room. */
    union {
#define EVIDENCE(constant, member, ...) fs_##member##_evidence member;
#include "record/evidence.def"
    } as;
} fs_evidence;

const fs_layout *fs_evidence_layout(fs_evidence_kind kind);

#endif
