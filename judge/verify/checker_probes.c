/* Each change to a right output is one job, which tries it on the cases from the smallest up. */
#include "verify/checker_probes.h"

#include "base/paths.h"
#include "base/wire.h"
#include "verify/checker_evidence.h"
#include "verify/checker_failures.h"
#include "verify/checker_lists.h"

enum { CHEAP_CASES = 8, COSTLY_CASES = 4 };
/* A change is given up after so many rejections, unless it has been accepted too. */
enum { CHEAP_REJECTIONS = 8, COSTLY_REJECTIONS = 1 };
/* A fraction is moved by so many times the statement's tolerance, or else by a fixed share. */
#define TOLERANCES_IN_STEP 50
#define FIXED_STEP 0.05

typedef struct {
    bool is_late;   /* It ran into the probes' own short limit. */
    bool is_beaten; /* It gave up by itself, and says that the jury is beaten. */
    char *message;
} Failure;

typedef struct {
    Roles *roles;
    Verification *result;
    Role role; /* That judges; ROLE_COUNT for the built-in comparison. */
    bool is_cheap;
    CheckerEvidence evidence;
    Failure *failures; /* For each tally. */
} Probing;

static void probing_free(Probing *self)
{
    for (size_t i = 0; self->failures && i < self->evidence.tallies.count; i++)
        free(self->failures[i].message);
    free(self->failures);
    free(self->evidence.tallies.items);
    right_cases_free(&self->evidence.cases);
}
DEFINE_AUTO(Probing, probing_free)

static bool make_output(const Probing *self, const Tally *tally, size_t index, Blob *output)
{
    AUTO(Buf) text = {0};
    bool applies = output_change_apply(tally->change, &self->evidence.cases, index, &text);

    blob_take(output, &text);
    return applies;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Probing *self = context;
    const RightCases *cases = &self->evidence.cases;
    Tally tally = self->evidence.tallies.items[pool_index(job)];
    const int patience = self->is_cheap ? CHEAP_REJECTIONS : COSTLY_REJECTIONS;
    RoleProgram *judge = NULL;
    AUTO(Blob) output = {0};
    Failure failure = {0};
    Error said = {0};

    if (self->role != ROLE_COUNT) {
        if (!roles_program(self->roles, self->role, 0, &judge, err))
            return false;
        probes_shorten_limits(judge);
    }
    for (size_t i = 0; i < cases->count && !tally.failed; i++) {
        const RightCase *right = &cases->items[i];
        double share;
        if ((!tally.accepted && __builtin_popcount(tally.rejected) >= patience) ||
            !make_output(self, &tally, i, &output))
            continue;
        if (!output_share(self->roles, &right->item, &output, &share, &said))
            tally.failed = 1U << i;
        else
            *(right_case_is_matched(right, share) ? &tally.accepted : &tally.rejected) |= 1U << i;
    }
    if (tally.failed && (!judge || failure_is_hosts(&said))) {
        *err = said;
        return false;
    }
    if (tally.failed && judge && !judge->source.kit) {
        const RunFacts *facts = &judge->runner.facts;
        failure.is_late =
            facts->stop == STOP_CPU || facts->stop == STOP_WALL || facts->stop == STOP_STARVED;
        failure.is_beaten =
            damage_may_claim(tally.change.damage) && failure_claims_beaten_jury(judge, &said);
    }
    WIRE_PUT(result, tally);
    WIRE_PUT(result, failure);
    wire_put_str(result, str(said.message));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Probing *self = context;
    Failure *failure = &self->failures[pool_index(job)];

    WIRE_GET(&result, self->evidence.tallies.items[pool_index(job)]);
    WIRE_GET(&result, *failure);
    failure->message = str_copy(wire_get_str(&result));
}

static void plan(Probing *self)
{
    CheckerEvidence *evidence = &self->evidence;
    const double stated = evidence->stated_tolerance = statement_tolerance(evidence->problem);
    const double step = stated ? TOLERANCES_IN_STEP * stated : FIXED_STEP;
    /* A dialogue that is played back does not fit another case. */
    const OutputDamage end =
        evidence->problem->kind->converses ? OUTPUT_DENIAL : OUTPUT_DAMAGE_COUNT;

    /* A hole is named after its first change, and padding is the mildest. */
    for (int pads = 0; pads < 2; pads++)
        for (OutputDamage damage = 0; damage < end; damage++) {
            if ((damage == OUTPUT_EXTRA_WORD || damage == OUTPUT_EXTRA_NUMBER) != pads)
                continue;
            for (Place place = 0; place < (damage_has_place(damage) ? PLACE_COUNT : 1); place++)
                PUSH(&evidence->tallies, (Tally){.change = {damage, place, step}});
        }
    self->failures = allocate(evidence->tallies.count, sizeof(Failure));
}

static const char *subject(const Probing *self)
{
    return self->role == ROLE_COUNT
               ? "compare"
               : path_name(self->roles->problem->programs[self->role].sources.items[0]);
}

static const char *judge_title(const Probing *self)
{
    return self->roles->problem->kind->converses ? "the interactor"
           : self->role == ROLE_COUNT            ? "the comparison"
                                                 : "the checker";
}

/* Outputs of one sort that came to one end: the one to show, and the titles of all. */
typedef struct {
    const Tally *tally;
    size_t index;
    Strings titles;
    uint32_t damages; /* A bit for each. */
} Examples;

static void examples_free(Examples *examples)
{
    strings_free(&examples->titles);
}
DEFINE_AUTO(Examples, examples_free)

/* Of a change with several places, the first is enough. */
static void examples_add(Examples *examples, const Tally *tally, size_t index)
{
    AUTO(Text) title = output_change_title(tally->change);

    if (!examples->tally) {
        examples->tally = tally;
        examples->index = index;
    }
    if (!(examples->damages >> tally->change.damage & 1) &&
        !strings_contain(&examples->titles, title))
        strings_add(&examples->titles, title);
    examples->damages |= 1U << tally->change.damage;
}

static void add_hole(const Probing *self, HoleKind kind, const Examples *examples, const char *said)
{
    const RightCase *right = &self->evidence.cases.items[examples->index];
    const bool is_lax = kind == HOLE_LAX_CHECKER;
    AUTO(Text) title = output_change_title(examples->tally->change);
    AUTO(Strings) others = {0};
    AUTO(Blob) output = {0};

    for (size_t i = 1; i < examples->titles.count; i++)
        strings_add(&others, examples->titles.items[i]);
    AUTO(Text) list = strings_join(&others, "; ");

    Hole *hole = holes_add(&self->result->holes, kind, subject(self),
                           text_format("%s %s", is_lax ? "accepts" : "gives no verdict on", title));
    hole->detail =
        text_format("The case is %s.%s%s%s%s", right->name, said ? "\n" : "", said ? said : "",
                    !others.count ? ""
                    : is_lax      ? "\nAlso accepted: "
                                  : "\nNor on: ",
                    list);
    hole_set_input(hole, &right->item.input);
    make_output(self, examples->tally, examples->index, &output);
    if (right->output_count)
        hole_add_side(hole,
                      self->roles->problem->kind->converses ? "a right dialogue" : "the answer",
                      right_output(right));
    hole_add_side(hole, is_lax ? "accepted too" : "no verdict", blob_view(&output));
    strings_add_all(&hole->replay, STRINGS("verify", (char *)self->roles->problem->name));
}

static void warn(const Probing *self, const char *verb, const Examples *examples, const char *end)
{
    AUTO(Text) list = strings_join(&examples->titles, "; ");

    if (examples->tally)
        PUSH(&self->result->warnings,
             text_format("%s %s %s, as on %s%s", judge_title(self), verb, list,
                         self->evidence.cases.items[examples->index].name, end));
}

static void add_doubt(const Probing *self, const Examples *examples)
{
    AUTO(Text) list = strings_join(&examples->titles, "; ");

    if (examples->tally)
        PUSH(&self->result->unchecked,
             text_format("%s: it accepts %s, as on %s; see whether that is right",
                         judge_title(self), list,
                         self->evidence.cases.items[examples->index].name));
}

/* A failure counts once it has happened again, under the problem's own limit. That can take long,
 * so those that ran into the short limit come last, and only one of them is tried. */
static bool report_failures(const Probing *self, bool *has_hole, Error *err)
{
    const CheckerEvidence *evidence = &self->evidence;
    AUTO(Examples) crashes = {0};
    AUTO(Examples) beaten = {0};
    AUTO(Blob) output = {0};
    bool has_waited = false;
    Error said = {0};

    for (int is_late = 0; is_late < 2; is_late++)
        for (size_t i = 0; i < evidence->tallies.count; i++) {
            const Tally *tally = &evidence->tallies.items[i];
            if (!tally->failed || self->failures[i].is_late != is_late ||
                (is_late && (crashes.tally || has_waited)))
                continue;
            const size_t index = (size_t)__builtin_ctz(tally->failed);
            double share;
            if (self->failures[i].is_beaten) {
                examples_add(&beaten, tally, index);
                continue;
            }
            has_waited = is_late;
            make_output(self, tally, index, &output);
            if (!crashes.tally && output_share(self->roles, &evidence->cases.items[index].item,
                                               &output, &share, &said))
                continue;
            if (failure_is_hosts(&said)) {
                *err = said;
                return false;
            }
            examples_add(&crashes, tally, index);
        }
    if ((*has_hole = crashes.tally))
        add_hole(self, HOLE_CHECKER_CRASH, &crashes, said.message);
    warn(self, "takes the jury for beaten by", &beaten,
         ". A solution that prints such a thing gets JE, and not WA");
    return true;
}

static bool conclude(Probing *self, Error *err)
{
    const CheckerEvidence *evidence = &self->evidence;
    AUTO(Examples) wrong = {0};
    AUTO(Examples) doubted = {0};
    AUTO(Examples) layouts = {0};
    int rejected = 0, accepted = 0;
    bool has_crash;

    FOR_EACH (tally, &evidence->tallies) {
        size_t index = 0;
        if (tally->change.damage >= OUTPUT_NO_LINE_FEED) {
            if (tally->rejected && self->role != ROLE_COUNT && !evidence->problem->passes)
                examples_add(&layouts, tally, (size_t)__builtin_ctz(tally->rejected));
            continue;
        }
        rejected += __builtin_popcount(tally->rejected);
        accepted += __builtin_popcount(tally->accepted);
        Certainty certainty = evidence_weigh(evidence, tally, &index);
        if (certainty == SURELY_WRONG)
            examples_add(&wrong, tally, index);
        else if (certainty == LIKELY_WRONG)
            examples_add(&doubted, tally, index);
    }
    AUTO(Text) stated =
        wrong.tally && wrong.tally->change.damage == OUTPUT_ABOVE
            ? text_format("The statement allows an error of %g.", evidence->stated_tolerance)
            : NULL;
    if (wrong.tally)
        add_hole(self, HOLE_LAX_CHECKER, &wrong, stated);
    else
        add_doubt(self, &doubted);
    warn(self, "rejects", &layouts, "");
    if (!report_failures(self, &has_crash, err))
        return false;
    if (self->roles->problem->passes)
        PUSH(&self->result->unchecked,
             text_format("%s: it is only tried for crashes, and only in the first pass",
                         judge_title(self)));
    else if (!wrong.tally && !has_crash)
        PUSH(&self->result->grounds,
             text_format("%s rejects %d of %d damaged outputs%s", judge_title(self), rejected,
                         rejected + accepted, accepted ? ", and the others may be right" : ""));
    /* A checker that is lax about more than padding would only be reported again. */
    if (self->role != ROLE_CHECKER || evidence->problem->kind->converses ||
        evidence->problem->passes ||
        wrong.damages & ~(1U << OUTPUT_EXTRA_WORD | 1U << OUTPUT_EXTRA_NUMBER))
        return true;
    return checker_lists_probe(self->roles, self->result, &self->evidence.cases, has_crash, err);
}

/* What `ignore` and `prompts` leave out is left out on purpose, and with `any` a driver or the
 * run's effects may judge. */
static bool may_be_lax(const Comparison *how, const Problem *problem, const CaseSet *cases)
{
    bool has_other_judge = problem->rules.with.count || problem->rules.include;

    FOR_EACH (stored, &cases->cases)
        has_other_judge |= stored->extras >> EXTRA_STATUS != 0;
    return !how->ignore.count && !how->prompts && (how->any ? !has_other_judge : how->floats);
}

static bool needs_probes(const Probing *self)
{
    const Problem *problem = self->roles->problem;
    const CaseSet *cases = &self->result->cases;
    bool needs = self->role != ROLE_COUNT || may_be_lax(&problem->comparison, problem, cases);

    FOR_EACH (override, &problem->overrides)
        needs |= override->settings.compares && !override->settings.comparison.any &&
                 may_be_lax(&override->settings.comparison, problem, cases);
    return needs;
}

bool checker_probes_run(Roles *roles, Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    const Role role = problem->kind->converses ? problem_interactor(problem) : ROLE_CHECKER;
    AUTO(Probing) self = {roles, result, problem_has(problem, role) ? role : ROLE_COUNT, true,
                          .evidence = {.problem = problem}};
    const RightCases *cases = &self.evidence.cases;
    bool has_output = false;

    if (!needs_probes(&self))
        return true;
    if (!roles_prepare(roles, JUDGING_ROLES | ROLE_BIT(ROLE_REFERENCE), err))
        return false;
    self.is_cheap = self.role == ROLE_COUNT || probes_are_cheap(roles_prepared(roles, role));
    if (!right_cases_find(roles, result, self.is_cheap ? CHEAP_CASES : COSTLY_CASES,
                          &self.evidence.cases, err))
        return false;
    FOR_EACH (right, cases)
        has_output |= right->output_count > 0;
    if (!has_output && !problem->passes && self.role != ROLE_COUNT)
        PUSH(&result->unchecked,
             text_format("%s: no small case has %s to damage", judge_title(&self),
                         problem->kind->converses ? "a dialogue that can be played back"
                                                  : "a right output"));
    if (!cases->count)
        return true;
    plan(&self);
    return roles_pool(roles,
                      (PoolPlan){&self, .count = self.evidence.tallies.count, .work = work,
                                 .done = take_result, .activity = "Probing the checker"},
                      err) &&
           conclude(&self, err);
}
