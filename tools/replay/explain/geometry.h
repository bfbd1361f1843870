/* Measures a place against an attack's shape. The simulation has given the verdict already: these
 * numbers only show it. */
#ifndef FS_EXPLAIN_GEOMETRY_H
#define FS_EXPLAIN_GEOMETRY_H

#include "replay/explain/findings.h"

/* Says where the shape lay, and how large it was. */
void fs_explain_shape(json_t *finding, const fs_search *search, const char *opening);
/* Adds the measures and their limits. Gives by how much the place is outside, as words, if it is.
 */
fs_error fs_explain_measures(json_t *finding, const fs_search *search,
                             const fs_target_sighting *sighting, int32_t body_radius_mm);

#endif
