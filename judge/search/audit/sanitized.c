/* The panelists take turns, so that one slow compile or program does not use up the others' time.
 * What each has been through is kept in shared memory, since the search is run several times and by
 * several workers. */
#include "search/audit/sanitized.h"

#include "generate/plan.h"
#include "run/problem/load_case.h"
#include "search/engine/undefined.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Beside the lanes of new inputs. The stored cases end, and are where large sizes are sure. */
enum { STORED_SHARE = 6, NEW_SHARE = 2 };
/* With fewer stored cases than this, and not all, a panelist has not been checked. */
enum { FEWEST_CASES = 10 };
/* Precompiling a header pays off only over several problems, and one that is cut off is lost. */
#define TIME_FOR_A_HEADER (15 * SECOND)

typedef enum { UNBUILT, BUILDING, BUILT, REFUSED, OBJECTED } Stage;

typedef struct Progress {
    _Atomic Stage stage;
    _Atomic size_t next_case;
    _Atomic int64_t cases, inputs; /* That it has run to their end. */
    _Atomic int64_t build_time;
    char refusal[200];
} Progress;

/* In a worker */

/* The others' compiles tell how long one takes, and the steps after this search would wait for it.
 */
static bool has_time_to_build(const Sanitized *self)
{
    FOR_EACH (one, &self->panelists)
        if (one->progress->build_time > 2 * budget_left(self->search->budget))
            return false;
    return true;
}

static bool wants_work(const Sanitized *self, const SanitizedPanelist *one, bool is_stored)
{
    return one->progress->stage < REFUSED &&
           (one->progress->stage != UNBUILT || has_time_to_build(self)) &&
           (!is_stored || one->progress->next_case < self->order.count);
}

/* It passes over one that another worker is compiling, and waits if there is no other. Without a
 * turn, the input is left as the lane's end or as one to skip. */
static bool take_turn(Sanitized *self, bool is_stored, Evaluation *made)
{
    for (;;) {
        made->standing = INPUT_NONE;
        for (size_t i = 0; i < self->panelists.count; i++) {
            SanitizedPanelist *one = &self->panelists.items[self->turns++ % self->panelists.count];
            Stage stage = UNBUILT;
            if (!wants_work(self, one, is_stored))
                continue;
            made->standing = INPUT_REPEATED;
            self->current = one;
            if (atomic_compare_exchange_strong(&one->progress->stage, &stage, BUILDING) ||
                stage == BUILT)
                return true;
        }
        if (made->standing == INPUT_NONE || budget_is_spent(self->search->budget))
            return false;
        usleep(JOB_TIME);
    }
}

static void note_refusal(SanitizedPanelist *one)
{
    const char *refusal = one->build.refusal;

    snprintf(one->progress->refusal, sizeof one->progress->refusal, "%.*s",
             (int)strcspn(refusal, "\n"), refusal);
    one->progress->stage = REFUSED;
}

static bool open_build(SanitizedPanelist *one)
{
    int64_t started = clock_now();
    bool is_open = instrumented_open(&one->build);

    if (is_open && atomic_compare_exchange_strong(&one->progress->stage, &(Stage){BUILDING}, BUILT))
        one->progress->build_time = clock_now() - started;
    if (one->build.refusal)
        note_refusal(one);
    return is_open;
}

static bool make_stored(void *context, int64_t index, Evaluation *made, Error *err)
{
    Sanitized *self = context;
    const CaseSet *cases = &self->inquiry->result->cases;
    AUTO(Case) item = {0};

    (void)index;
    if (!take_turn(self, true, made) || !open_build(self->current))
        return true;
    size_t place = self->current->progress->next_case++;
    if (place >= self->order.count)
        return true;
    const StoredCase *stored = &cases->cases.items[self->order.items[place]];
    if (!case_load(&self->inquiry->roles, cases, stored, &item, err))
        return false;
    oracle_adopt(&self->inquiry->oracle, &item, stored->name, made);
    return true;
}

static bool make_new(void *context, int64_t index, Evaluation *made, Error *err)
{
    Sanitized *self = context;
    /* Not in turn, since the panelists are, and each would then keep to one source. */
    uint64_t drawn = derive_number(self->inquiry->seed, "sanitized", index);
    InputSource source = self->new_inputs.lanes.items[drawn % self->new_inputs.lanes.count].source;

    if (!take_turn(self, false, made) || !open_build(self->current))
        return true;
    return source.make(source.context, index, made, err);
}

/* A failed assertion of the program's own, or an exception, is no undefined behaviour. */
static bool look(Instrumented *build, Evaluation *evaluation, int64_t *runs, Error *err)
{
    AUTO(Evidence) notes = {0};

    if (!undefined_look(build, evaluation, &notes, err))
        return false;
    if (!strcmp(evaluation->objection.what, OBJECTION_ABORTED))
        evaluation->objection = (Objection){.line = 0};
    *runs = notes.tally.sanitized;
    return true;
}

static bool watch(Sanitized *self, Evaluation *evaluation, _Atomic int64_t *count, Score *passed,
                  Error *err)
{
    int64_t runs;

    if (!look(&self->current->build, evaluation, &runs, err))
        return false;
    if (self->current->build.refusal)
        note_refusal(self->current);
    *count += runs;
    *passed = evaluation->objection.line;
    return true;
}

static bool watch_stored(void *context, Evaluation *evaluation, Score *passed, Error *err)
{
    Sanitized *self = context;

    return watch(self, evaluation, &self->current->progress->cases, passed, err);
}

static bool watch_new(void *context, Evaluation *evaluation, Score *passed, Error *err)
{
    Sanitized *self = context;

    return watch(self, evaluation, &self->current->progress->inputs, passed, err);
}

static bool score_objection(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    SanitizedPanelist *one = context;

    (void)err;
    *score = evaluation->objection.line && one->owner->current == one;
    if (*score > 0)
        one->progress->stage = OBJECTED;
    return true;
}

void sanitized_leave(Sanitized *self)
{
    FOR_EACH (one, &self->panelists)
        instrumented_close(&one->build);
}

/* In the parent */

typedef struct {
    int64_t bytes, index;
} RankedCase;

static int size_order(const void *a, const void *b)
{
    return numbers_order(&((const RankedCase *)a)->bytes, &((const RankedCase *)b)->bytes);
}

/* From both ends, since the time may not do for all: the smallest make the best reports, and the
 * largest are the likeliest to overrun or overflow. */
static void order_cases(Sanitized *self)
{
    const Verification *result = self->inquiry->result;
    ARRAY(RankedCase) sized = {0};

    for (size_t i = 0; i < result->cases.cases.count; i++)
        if (!result->audits[i].flaw)
            PUSH(&sized, (RankedCase){self->inquiry->stored_sizes.items[i], (int64_t)i});
    SORT(&sized, size_order);
    for (size_t i = 0; i < sized.count; i++)
        PUSH(&self->order, sized.items[i % 2 ? sized.count - 1 - i / 2 : i / 2].index);
    free(sized.items);
}

static void add_panelists(Sanitized *self)
{
    Inquiry *inquiry = self->inquiry;

    FOR_EACH (panelist, &inquiry->panelists) {
        Source *source = &panelist->member->source;
        if (!source->files.count ||
            !can_instrument(inquiry->roles.host, source->language, BUILD_SANITIZED))
            continue;
        if (!undefined_is_findable(&inquiry->oracle, source->language)) {
            inquiry_leave_unchecked(inquiry, "undefined behaviour: the problem is %s",
                                    inquiry->problem.kind->name);
            continue;
        }
        /* What is reported must show with the sanitizers alone. */
        source_add_flags(source, STRINGS("-U_GLIBCXX_ASSERTIONS"));
        PUSH(&self->panelists,
             (SanitizedPanelist){self, panelist,
                                 .build = instrumented_of(&inquiry->roles, source, BUILD_SANITIZED,
                                                          inquiry->problem.limits)});
    }
}

void sanitized_join(Sanitized *self)
{
    Search *search = self->search;

    add_panelists(self);
    if (!self->panelists.count)
        return;
    order_cases(self);
    self->shared = mmap(NULL, self->panelists.count * sizeof(Progress), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (self->shared == MAP_FAILED)
        abort();
    self->first_goal = search->goals.count;
    FOR_EACH (one, &self->panelists) {
        one->progress = self->shared + (one - self->panelists.items);
        PUSH(&search->goals, (Goal){{score_objection, .context = one}, .enough = 1});
    }
    bool is_late = search->lanes.count;
    PUSH(&search->lanes, (Lane){{make_stored, self},
                                STORED_SHARE,
                                {watch_stored, .context = self},
                                is_late,
                                .repeats = INT64_MAX});
    if (!self->inquiry->has_inputs)
        return;
    new_inputs_add_lanes(&self->inquiry->inputs, &self->new_inputs);
    PUSH(&search->lanes, (Lane){{make_new, self},
                                NEW_SHARE,
                                {watch_new, .context = self},
                                is_late,
                                .repeats = INT64_MAX});
}

static Goal *goal_of(const Sanitized *self, const SanitizedPanelist *one)
{
    return &self->search->goals.items[self->first_goal + (size_t)(one - self->panelists.items)];
}

void sanitized_begin(Sanitized *self, Budget budget)
{
    FOR_EACH (lane, &self->search->lanes)
        lane->has_ended &= lane->source.context != self;
    FOR_EACH (one, &self->panelists) {
        one->panelist->member->source.surroundings.bars_precompiling |=
            budget_left(budget) < TIME_FOR_A_HEADER;
        /* The run before may have ended in the middle of a worker's job. */
        atomic_compare_exchange_strong(&one->progress->stage, &(Stage){BUILDING}, UNBUILT);
        if (!goal_is_settled(goal_of(self, one)))
            atomic_compare_exchange_strong(&one->progress->stage, &(Stage){OBJECTED}, BUILT);
    }
}

bool sanitized_is_building(const Sanitized *self)
{
    FOR_EACH (one, &self->panelists)
        if (one->progress->stage == BUILDING)
            return true;
    return false;
}

static char *describe(const SanitizedPanelist *one, const Objection *objection)
{
    Buf text = {0};

    objection_describe(objection, &one->panelist->member->source, &text);
    return buf_take(&text);
}

static bool is_a_fault_of_its_own(const SanitizedPanelist *one)
{
    const Goal *goal = goal_of(one->owner, one);
    const Objection *found = &goal->best.objection;

    return goal_is_settled(goal) &&
           (found->line != one->cause.line || found->file != one->cause.file);
}

/* Gives the panelist's hole the objection to its input, if there is one. */
static bool explain_failure(SanitizedPanelist *one, Instrumented *build, Error *err)
{
    Hole *hole = &one->owner->inquiry->result->holes.items[one->panelist->hole];
    AUTO(Evaluation) input = {0};

    blob_copy(&input.item.input, &hole->input);
    if (!look(build, &input, &(int64_t){0}, err))
        return false;
    one->cause = input.objection;
    if (!one->cause.line)
        return true;
    AUTO(Text) place = describe(one, &one->cause);
    AUTO(Text) detail = text_format("Undefined behaviour at %s", place);
    hole_add_detail(hole, str(detail));
    return true;
}

static void add_hole(SanitizedPanelist *one, const Evaluation *found, const StoredCase *stored)
{
    Inquiry *inquiry = one->owner->inquiry;
    const Panelist *panelist = one->panelist;
    const Objection *objection = &found->objection;
    AUTO(Text) place = describe(one, objection);
    AUTO(Text) origin =
        stored ? text_format("The stored case %s shows it too.", stored->name) : NULL;
    Hole *hole = inquiry_add_hole(inquiry, HOLE_UNDEFINED, panelist->member->name, panelist->path,
                                  &found->item,
                                  text_format("line %d: %s", objection->line, objection->what));

    one->has_hole = true;
    hole_add_detail(hole, str(place));
    hole_add_detail(hole, str(origin));
    if (!stored || !stored->extras)
        return;
    /* The input is only a part of such a case. */
    hole->has_input = false;
    strings_free(&hole->replay);
    strings_add_all(&hole->replay,
                    STRINGS("debug", (char *)inquiry->problem.name, (char *)panelist->path));
}

/* A later failure has turned out to come from the same line. */
static void withdraw_hole(const SanitizedPanelist *one)
{
    Holes *holes = &one->owner->inquiry->result->holes;
    AUTO(Holes) withdrawn = {0};
    size_t kept = 0;

    FOR_EACH (hole, holes)
        if (hole->kind == HOLE_UNDEFINED && !strcmp(hole->subject, one->panelist->member->name))
            PUSH(&withdrawn, *hole);
        else
            holes->items[kept++] = *hole;
    holes->count = kept;
}

/* The finding stands even if explaining or shrinking fails. */
static bool follow_up(SanitizedPanelist *one, Error *err)
{
    Inquiry *inquiry = one->owner->inquiry;
    Evaluation *found = &goal_of(one->owner, one)->best;
    const StoredCase *stored =
        found->maker ? cases_find(&inquiry->result->cases, found->maker) : NULL;
    /* The workers that are yet to be forked must not get an open one. */
    AUTO(Instrumented) build = one->build;
    Budget budget = inquiry_time_to_shrink(inquiry);
    int64_t enforced = budget_enforce(budget);

    if (one->panelist->is_blamed && !one->is_explained && one->progress->stage >= BUILT)
        one->is_explained = explain_failure(one, &build, err);
    bool is_new = !one->has_hole && is_a_fault_of_its_own(one);
    if (is_new && inquiry->has_inputs && oracle_knows_validity(&inquiry->oracle) &&
        !(stored && stored->extras))
        undefined_shrink(&inquiry->oracle, &build, budget, found, NULL, err);
    budget_lift(enforced);
    if (is_new)
        add_hole(one, found, stored);
    return !inquiry_is_interrupted() || error_interrupted(err);
}

bool sanitized_follow_up(Sanitized *self, Error *err)
{
    FOR_EACH (one, &self->panelists)
        if (!follow_up(one, err))
            return false;
    return true;
}

static void leave(void *self)
{
    sanitized_leave(self);
}

bool sanitized_catch_up(Sanitized *self, Budget budget, Error *err)
{
    Search *shared = self->search;
    Lane lane = {{make_stored, self}, 1, {watch_stored, .context = self}, .repeats = INT64_MAX};
    /* It borrows the goals. */
    Search own = {shared->oracle,         budget,         .lanes = {&lane, 1, 0},
                  .goals = shared->goals, .leave = leave, .context = self};
    bool is_needed = false;

    self->search = &own;
    sanitized_begin(self, budget);
    FOR_EACH (one, &self->panelists)
        is_needed |= wants_work(self, one, true);
    bool ran = !is_needed || budget_is_spent(budget) || search_run(&own, err);
    self->search = shared;
    evidence_free(&own.notes);
    evaluation_free(&own.finding);
    return (ran || inquiry_give_up(self->inquiry, "undefined behaviour", err)) &&
           (!is_needed || sanitized_follow_up(self, err));
}

static char *why_unchecked(const Sanitized *self, const Progress *progress)
{
    if (progress->stage == REFUSED)
        return text_copy(progress->refusal);
    if (progress->stage < BUILT)
        return text_copy("there was no time to compile it with the sanitizers");
    if (progress->cases < (int64_t)MIN(self->order.count, FEWEST_CASES))
        return text_format("there was time for only %" PRId64 " of the %zu stored cases",
                           progress->cases, self->order.count);
    return NULL;
}

void sanitized_conclude(const Sanitized *self)
{
    Verification *result = self->inquiry->result;

    FOR_EACH (one, &self->panelists) {
        const Progress *progress = one->progress;
        AUTO(Text) why = why_unchecked(self, progress);
        if (one->has_hole && !is_a_fault_of_its_own(one))
            withdraw_hole(one);
        if (one->has_hole || one->cause.line)
            continue;
        if (why)
            inquiry_leave_unchecked(self->inquiry, "undefined behaviour of %s: %s",
                                    one->panelist->member->name, why);
        else
            PUSH(&result->grounds,
                 text_format("%s has no undefined behaviour on %" PRId64
                             " of the %zu stored cases and %" PRId64 " new input%s",
                             one->panelist->member->name, progress->cases, self->order.count,
                             progress->inputs, plural(progress->inputs)));
    }
}

void sanitized_close(Sanitized *self)
{
    if (self->shared)
        munmap(self->shared, self->panelists.count * sizeof(Progress));
    free(self->panelists.items);
    free(self->order.items);
    search_free(&self->new_inputs);
}
