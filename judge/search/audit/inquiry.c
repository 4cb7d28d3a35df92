#include "search/audit/inquiry.h"

#include "base/interrupt.h"
#include "description/generate/fill_plan.h"
#include "description/validate.h"
#include "run/problem/guess.h"
#include "run/problem/set_aside.h"
#include "search/audit/unusual.h"
#include "search/engine/panel_seats.h"
#include "workspace/config/values.h"

#include <signal.h>
#include <sys/stat.h>

/* Of the time that is left, and at the most: several findings may follow. */
#define SHRINKING_SHARE 0.25
#define LONGEST_SHRINKING (6 * SECOND)
/* The most that comparing an input with all the stored ones takes. */
#define TIME_FOR_NOVELTY (2 * SECOND)

/* Valid inputs */

bool inquiry_allows(const Inquiry *self, const Blob *input, Buf *why)
{
    const Promise *broken = promises_broken_by(&self->promises, blob_view(input));

    if (broken && why)
        buf_printf(why, "the statement says %s", broken->quote);
    if (broken || !self->fence)
        return !broken;
    AUTO(Instance) instance = instance_new(self->fence);
    return description_validate(&instance, blob_view(input), why);
}

bool inquiry_doubts_input(const Inquiry *self, Roles *roles, const Case *item, Buf *why)
{
    AUTO(Text) habit = self->has_unread ? unusual_pairs(&self->promises, &item->input) : NULL;
    bool is_doubtful = habit || guarantee_doubts_input(&self->guarantee, roles, item);

    if (is_doubtful && why) {
        buf_resize(why, 0);
        buf_printf(why, "it may break \"%s\"", habit ? habit : self->guarantee.sentence);
    }
    return is_doubtful;
}

/* The oracle's way to the validators. Its roles are those of an inquiry. */
static bool ask_if_allowed(Roles *roles, const Case *item, bool measure, Validation *validation,
                           Error *err)
{
    const Inquiry *self = (const void *)((char *)roles - offsetof(Inquiry, roles));

    validation->valid = inquiry_allows(self, &item->input, &validation->said);
    if (validation->valid && !roles_ask_validators(roles, item, measure, validation, err))
        return false;
    if (validation->valid && self->avoids_doubt)
        validation->valid = !inquiry_doubts_input(self, roles, item, &validation->said);
    return true;
}

/* A description that a setter has written is the last word on what is valid. */
static bool find_guarantee(Inquiry *self, Error *err)
{
    const Problem *problem = &self->problem;

    if (problem->described && !problem->is_guessed)
        return true;
    guarantee_find(&self->guarantee, &self->promises.unread);
    guarantee_find(&self->guarantee, &problem->unread);
    if (!problem->kind->has_output || !problem_has(problem, ROLE_REFERENCE))
        self->guarantee.sentence = NULL;
    self->has_unread =
        problem->is_guessed && (self->promises.unread.count || problem->unread.count);
    self->avoids_doubt = self->has_unread || self->guarantee.sentence;
    return guarantee_study(&self->guarantee, &self->result->cases, err);
}

static bool has_lax_validator(const Verification *result)
{
    FOR_EACH (hole, &result->holes)
        if (hole->kind == HOLE_LAX_VALIDATOR)
            return true;
    return false;
}

/* Solutions may rightly differ on what a lax validator lets through. So inputs also keep to the
 * statement or, if that cannot be read and a validator is known to be lax, to what the cases show.
 */
static const Description *choose_fence(const Inquiry *self)
{
    const Problem *problem = &self->problem;

    return problem->described && problem->is_guessed &&
                   (problem->is_from_statement || has_lax_validator(self->result))
               ? problem->described->description
               : NULL;
}

static bool require_all_validators(Inquiry *self, Error *err)
{
    AUTO(Strings) set_aside = {0};

    return set_aside_validators(&self->roles, &set_aside, err) &&
           (!set_aside.count ||
            error_usage(err, "a validator is set aside, so none would be known to be valid"));
}

static bool require_streams(const CaseSet *cases, Error *err)
{
    return cases_take_streams(cases) ||
           error_usage(err, "its cases have arguments or files, and only inputs can be made");
}

static bool open_inputs(Inquiry *self, Error *err)
{
    Problem *problem = &self->problem;
    const CaseSet *cases = &self->result->cases;

    if (!require_streams(cases, err) || !require_all_validators(self, err) ||
        !problem_guess(problem, &self->roles, &self->arena, err) ||
        !roles_prepare(&self->roles, ROLE_BIT(ROLE_GENERATOR) | PLAN_GENERATORS, err))
        return false;
    self->fence = choose_fence(self);
    self->oracle.ask_validators = ask_if_allowed;
    self->inputs = (NewInputs){&self->oracle, cases, self->seed, .sizes = MOSTLY_SMALL};
    return new_inputs_open(&self->inputs, err) && find_guarantee(self, err);
}

static void measure_stored(Inquiry *self)
{
    const CaseSet *cases = &self->result->cases;

    FOR_EACH (stored, &cases->cases) {
        struct stat status = {0};
        if (stored->input)
            fstatat(cases->lock, stored->input, &status, 0);
        PUSH(&self->stored_sizes, status.st_size);
    }
}

char *inquiry_doubt_sizes(const Inquiry *self, size_t largest_tried)
{
    enum { FAR_SMALLER = 8, SMALL_ANYWAY = 64 };
    int64_t stored = 0;

    FOR_EACH (size, &self->stored_sizes)
        stored = MAX(stored, *size);
    AUTO(Text) own = format_bytes((int64_t)largest_tried);
    AUTO(Text) theirs = format_bytes(stored);
    return stored > SMALL_ANYWAY && stored > FAR_SMALLER * (int64_t)largest_tried
               ? text_format("no new input had over %s, and a stored one has %s", own, theirs)
               : NULL;
}

/* The solutions */

static Panelist panelist_of(Inquiry *self, Member *member)
{
    const ProgramSpec *reference = problem_program(&self->problem, ROLE_REFERENCE, 0);

    FOR_EACH (solution, &self->passing)
        if (member->subject.program == &solution->program)
            return (Panelist){member, solution->submission.path,
                              .stored_time = result_peak(&solution->result).cpu};
    char *path = path_join(self->roles.host->config->folder, reference->sources.items[0]);
    return (Panelist){member, .path = arena_keep(&self->arena, path)};
}

/* For the sanitizers, which can run it only as they would a solution. */
static void give_reference_its_source(Inquiry *self, Member *member)
{
    const RoleProgram *reference = roles_prepared(&self->roles, ROLE_REFERENCE);

    if (member->is_reference && !member->source.files.count && reference &&
        !reference->spec->arguments.count && !reference->source.kit)
        member->source = source_copy(&reference->source);
}

/* One that fails a stored case has been reported for that. */
static bool seat_solutions(Inquiry *self, Error *err)
{
    const Verification *result = self->result;

    for (size_t i = 0; i < result->solutions.count; i++)
        if (result->checks[i].earned)
            PUSH(&self->passing, result->solutions.items[i]);
    self->panel.oracle = &self->oracle;
    if (!panel_seat_accepted(&self->panel, &self->passing, err) ||
        !panel_open(&self->panel, &result->cases, err))
        return false;
    FOR_EACH (member, &self->panel.members) {
        give_reference_its_source(self, member);
        PUSH(&self->panelists, panelist_of(self, member));
    }
    return true;
}

bool inquiry_has_tried_all(const Inquiry *self, const Panelist *panelist)
{
    return self->all_inputs && !panelist->member->is_excused &&
           !member_record(panelist->member).sat_out;
}

bool inquiry_doubts_reference(const Inquiry *self)
{
    FOR_EACH (panelist, &self->panelists)
        if (panelist->member->is_reference && panelist->is_blamed)
            return true;
    return false;
}

const Panelist *inquiry_stand_in(const Inquiry *self)
{
    const Panelist *quickest = NULL;

    FOR_EACH (panelist, &self->panelists)
        if (!panelist->is_blamed && !panelist->member->is_excused &&
            (!quickest || panelist->stored_time < quickest->stored_time))
            quickest = panelist;
    return inquiry_doubts_reference(self) ? quickest : NULL;
}

bool inquiry_open(Inquiry *self, const Roles *roles, Error *err)
{
    self->problem = *roles->problem;
    self->roles = (Roles){roles->host, .problem = &self->problem};
    measure_stored(self);
    if (!roles_prepare(&self->roles,
                       ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_REFERENCE) | JUDGING_ROLES, err) ||
        !oracle_open(&self->oracle, &self->roles, &self->result->cases, ORIGIN_STRESS, err))
        return false;
    /* Outputs are judged against each other, so a crash of the reference ends nothing. */
    self->oracle.has_answers &= !self->problem.kind->has_output;
    self->has_inputs = open_inputs(self, err);
    return (self->has_inputs || inquiry_give_up(self, "new inputs", err)) &&
           seat_solutions(self, err);
}

void inquiry_close(Inquiry *self)
{
    free(self->panelists.items);
    panel_close(&self->panel);
    free(self->passing.items);
    free(self->stored_sizes.items);
    new_inputs_close(&self->inputs);
    oracle_close(&self->oracle);
    roles_close(&self->roles);
    arena_free(&self->arena);
    promises_free(&self->promises);
}

/* The time */

Budget inquiry_share(const Inquiry *self, double share)
{
    Budget part = self->budget;

    part.end = budget_share(part, share).end;
    return part;
}

Budget inquiry_time_to_shrink(const Inquiry *self)
{
    Budget part = budget_part(inquiry_share(self, SHRINKING_SHARE), LONGEST_SHRINKING);

    part.cutoff = MIN(part.cutoff, part.end + OVERTIME);
    return part;
}

int64_t inquiry_count(const Inquiry *self)
{
    enum { DRAWS_FOR_EACH = 4 };

    return DRAWS_FOR_EACH * self->all_inputs;
}

bool inquiry_is_interrupted(void)
{
    return interrupt_pending() && interrupt_pending() != SIGALRM;
}

/* Reporting */

void inquiry_leave_unchecked(Inquiry *self, const char *format, ...)
{
    AUTO(Buf) line = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&line, format, arguments);
    va_end(arguments);
    /* A cause may end with a program's own lines. */
    buf_resize(&line, strcspn(buf_text(&line), "\n"));
    if (!strings_contain(&self->result->unchecked, buf_text(&line)))
        strings_add(&self->result->unchecked, buf_text(&line));
}

bool inquiry_give_up(Inquiry *self, const char *thing, Error *err)
{
    if (inquiry_is_interrupted())
        return error_interrupted(err);
    bool is_late = self->budget.now() >= self->budget.cutoff;
    AUTO(Text) cause = text_replace(is_late ? "the time ran out" : err->message, "\n", " ");
    inquiry_leave_unchecked(self, "%s: %s", thing, cause);
    return true;
}

void hole_add_detail(Hole *hole, Str lines)
{
    AUTO(Text) before = hole->detail;

    hole->detail = before || lines.length
                       ? text_format("%s%s%.*s", before ? before : "",
                                     before && lines.length ? "\n" : "", STR_ARGS(lines))
                       : NULL;
}

static void note_novelty(const Inquiry *self, Hole *hole)
{
    bool has_time = self->has_inputs && self->budget.cutoff - self->budget.now() > TIME_FOR_NOVELTY;
    AUTO(Text) novelty =
        has_time ? new_inputs_novelty(&self->inputs, blob_view(&hole->input)) : NULL;

    if (novelty && unusual_is_allowed(&self->promises, novelty))
        text_free(&novelty);
    if (!novelty && self->has_unread)
        novelty = unusual_pairs(&self->promises, &hole->input);
    if (novelty)
        hole->detail =
            text_format("No stored case is like this input (%s). If the statement forbids "
                        "it, the validators are at fault.",
                        novelty);
}

static void set_replay(const Inquiry *self, Hole *hole, const char *path)
{
    const Panelist *stand_in = inquiry_stand_in(self);
    bool needs_answer = hole->kind == HOLE_MUTANT || hole->kind == HOLE_WRONG_SOLUTION;

    strings_add_all(&hole->replay, STRINGS("shrink", (char *)self->problem.name));
    if (path)
        strings_add(&hole->replay, path);
    strings_add_all(&hole->replay, STRINGS("-", "--no-shrink"));
    /* The reference may fail on this input, and would hide what it is to show. */
    if (path && inquiry_doubts_reference(self) && (stand_in || !needs_answer))
        strings_add_all(&hole->replay,
                        STRINGS("--ref", (char *)(stand_in ? stand_in->path : path)));
}

Hole *inquiry_add_lax_validator(Inquiry *self, const Case *item, char *summary)
{
    Hole *hole = holes_add(&self->result->holes, HOLE_LAX_VALIDATOR, "validation", summary);

    hole_set_input(hole, &item->input);
    set_replay(self, hole, NULL);
    return hole;
}

Hole *inquiry_add_hole(Inquiry *self, HoleKind kind, const char *subject, const char *path,
                       const Case *item, char *summary)
{
    Hole *hole = holes_add(&self->result->holes, kind, subject, summary);

    hole_set_input(hole, &item->input);
    note_novelty(self, hole);
    const char *doubt = guarantee_doubts_input(&self->guarantee, &self->roles, item)
                            ? self->guarantee.sentence
                            : self->guarantee.of_randomness;
    if (doubt) {
        hole->summary =
            text_format("%s; or the validators miss that the input breaks \"%s\"", summary, doubt);
        free(summary);
    }
    set_replay(self, hole, path);
    return hole;
}

void inquiry_blame(Inquiry *self, Panelist *panelist)
{
    if (!panelist->is_blamed)
        panelist->hole = self->result->holes.count - 1;
    panelist->is_blamed = true;
}
