/* Asking a problem's description, its validators and the rules of a case's groups, all of which
 * must accept an input. Without any, all is valid. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

typedef struct {
    bool valid;
    Buf said; /* The broken rule or, if it was measured, a valid input's features. */
    const Group *broken_group; /* Whose `where` is all that makes it invalid; or NULL. */
} Validation;

static inline void validation_free(Validation *validation)
{
    buf_free(&validation->said);
}
DEFINE_AUTO(Validation, validation_free)

bool roles_validate(Roles *roles, const Case *item, bool measure, Validation *validation,
                    Error *err);
/* The first of the groups in its settings whose `where` it breaks, or NULL. The objection replaces
 * `said`. The input must fit the description. */
const Group *case_find_broken_group(const Problem *problem, const Case *item, Buf *said);
/* The validators alone. */
bool roles_ask_validators(Roles *roles, const Case *item, bool measure, Validation *validation,
                          Error *err);
/* Undoes what editors add to a typed input (a byte order mark, CRLF, trailing spaces or a ragged
 * end), where a validator would object to it. */
bool roles_tidy(Roles *roles, Case *item, Error *err);
/* Tidies, and fails with ERROR_FINDING and NAME:LINE:COLUMN if the input is invalid even so. */
bool roles_admit(Roles *roles, Case *item, const char *name, Error *err);
/* A validator's objection, behind the input's name. */
char *objection_at(const char *name, const Validation *validation);
