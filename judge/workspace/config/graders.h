/* How the results in a folder of cases make the folder's own: the settings of the legacy package
 * format's default grader. */
#pragma once

#include "base/hash.h"
#include "base/json.h"
#include "workspace/config/fields.h"

typedef enum { COMBINE_SUM, COMBINE_AVG, COMBINE_MIN, COMBINE_MAX, COMBINE_COUNT } Combine;
typedef enum { PICK_WORST_ERROR, PICK_FIRST_ERROR, PICK_ALWAYS_ACCEPT, PICK_COUNT } VerdictPick;

typedef struct {
    const char *folder; /* "" is the root, which holds `sample` and `secret`. */
    Combine combine;
    VerdictPick pick;
    bool accepts_any;    /* One accepted result is enough. */
    bool ignores_sample; /* Only the root's counts. */
    bool continues;      /* After a result that is not accepted. */
    bool gives_scores;   /* Else it only picks a verdict. */
    double accept_score, reject_score;
    double least, most; /* Its range. Either may be infinite. */
} Grader;

typedef ARRAY(Grader) Graders;

extern const Grader DEFAULT_GRADER;

/* Changes what the mapping says under the format's keys, and passes over all other keys. */
bool grader_read(const Node *map, Grader *grader, Error *err);
/* The same for its scores and its range alone. */
bool grader_read_scores(const Node *map, Grader *grader, Error *err);
/* Under the same keys. */
json_t *grader_json(const Grader *grader);

FieldReader field_graders; /* Graders */
json_t *graders_json(const Graders *graders);
/* From what that wrote, or from NULL. They live in the arena. False if it is damaged. */
bool graders_load(const json_t *list, Graders *graders, Arena *arena);
/* Adds nothing if there are none. */
void graders_hash(const Graders *graders, Hash *hash);

/* The folder's own, or else the nearest above it. */
const Grader *graders_find(const Graders *graders, const char *folder);
/* Whether they, and not groups, make the score. */
bool graders_give_scores(const Graders *graders);
