#include "record/evidence.h"

#define FIELD FS_DESCRIBE
#define EVIDENCE(constant, member, text, ...)                                                      \
    static FS_DEFINE_LAYOUT(member##_layout, fs_##member##_evidence,                               \
                            (.name = #member, .doc = text), __VA_ARGS__);
#include "record/evidence.def"

const fs_layout *fs_evidence_layout(fs_evidence_kind kind)
{
    static const fs_layout *(*const layouts[])(void) = {
#define EVIDENCE(constant, member, ...) member##_layout,
#include "record/evidence.def"
    };
    return layouts[kind]();
}
