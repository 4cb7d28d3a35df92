/* What the searches of one problem's audit share: the solutions that are meant to be right, the
 * source of valid inputs, the time, and the ways to report. */
#pragma once

#include "search/audit/bounds_promises.h"
#include "search/audit/guarantee.h"
#include "search/engine/new_inputs.h"
#include "search/engine/panel.h"
#include "verify/verification.h"

/* A member of the panel: an accepted solution that passes the stored cases, or the reference. */
typedef struct {
    Member *member;
    const char *path;    /* For a command. */
    int64_t stored_time; /* Its longest on a stored case; 0 if that is not known. */
    bool is_blamed;      /* A hole shows it failing, outvoted or in a tie. */
    bool stops_itself;   /* It crashes on some inputs, and a hole blames the validators for that. */
    int findings;        /* The splits that have been reported with it on a failing side. */
    size_t hole;         /* That one, among the verification's. */
    bool is_timed;       /* A hole shows it crashing, or near a limit or over it. */
} Panelist;

typedef struct {
    Verification *result;
    int64_t seed;
    Budget budget;     /* For all of it. */
    Promises promises; /* The statement's bounds, as far as they are known. */

    Arena arena;
    Problem problem; /* A copy, which may get a description. */
    Roles roles;
    Oracle oracle;
    const Description *fence; /* Every new input fits it, whatever the validators allow; or NULL. */
    bool has_met_unsolvable;  /* An input that seems to break the guarantee has been reported. */
    Guarantee guarantee;
    bool has_unread;   /* The statement promises more than is known. */
    bool avoids_doubt; /* Inputs that may break such a promise are invalid for now. */
    NewInputs inputs;
    bool has_inputs;
    int64_t all_inputs;   /* Their number, once the panel has been through every valid one. */
    Numbers stored_sizes; /* Of each case's input. */

    Assessments passing; /* They are borrowed from the verification. */
    Panel panel;
    ARRAY(Panelist) panelists; /* In the order of its members. */
} Inquiry;

/* Set its first three fields first, and do not move it afterwards. A problem for which no valid
 * inputs can be made is no failure: `unchecked` then says why. */
bool inquiry_open(Inquiry *self, const Roles *roles, Error *err);
void inquiry_close(Inquiry *self);
DEFINE_AUTO(Inquiry, inquiry_close)

/* Whether it keeps to what is known of the problem beyond its validators. `why` may be NULL. */
bool inquiry_allows(const Inquiry *self, const Blob *input, Buf *why);
/* Whether it may break a promise that nothing checks. `why` may be NULL. */
bool inquiry_doubts_input(const Inquiry *self, Roles *roles, const Case *item, Buf *why);
/* NULL if the inputs that were tried are not far smaller than the stored ones. */
char *inquiry_doubt_sizes(const Inquiry *self, size_t largest_tried);
/* Whether it has passed every valid input. */
bool inquiry_has_tried_all(const Inquiry *self, const Panelist *panelist);
/* Whether the problem's answers come from a solution that is blamed. */
bool inquiry_doubts_reference(const Inquiry *self);
/* In that case, one that has always been in the majority; or NULL. */
const Panelist *inquiry_stand_in(const Inquiry *self);

/* That share of the time that is left. Work that is under way then may go on to the audit's end. */
Budget inquiry_share(const Inquiry *self, double share);
Budget inquiry_time_to_shrink(const Inquiry *self);
/* The inputs after which a search that draws them has had most of all there are; 0 for no limit. */
int64_t inquiry_count(const Inquiry *self);

/* By the user, and not by a deadline. */
bool inquiry_is_interrupted(void);

/* Adds a line to `unchecked`, unless that has it. */
void inquiry_leave_unchecked(Inquiry *self, const char *format, ...) PRINTF(2);
/* After an error of the step that was to check the `thing`: leaves that unchecked, with the cause.
 * Only the user's interrupt is still a failure. */
bool inquiry_give_up(Inquiry *self, const char *thing, Error *err);
/* Takes the summary. The hole has the input, and the command that runs the file at `path` on it, or
 * with NULL all the accepted solutions. It says so if the input may break the guarantee, or is
 * unlike every stored one. */
Hole *inquiry_add_hole(Inquiry *self, HoleKind kind, const char *subject, const char *path,
                       const Case *item, char *summary);
/* The same for a hole of the validators. */
Hole *inquiry_add_lax_validator(Inquiry *self, const Case *item, char *summary);
void hole_add_detail(Hole *hole, Str lines);
/* For the hole that has just been added. */
void inquiry_blame(Inquiry *self, Panelist *panelist);

/* "s", unless there is one. */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
