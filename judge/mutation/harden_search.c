/* Four kinds of job take turns: fresh inputs from the families, edits of inputs that are known, a
 * guided search, and a climb on one feature. The first two meet every target that is still
 * uncaught. A guide follows one wrong solution or, for the mutants, the accepted one, and shows all
 * targets the inputs that reach something new. A climb is far cheaper because it asks only the
 * validator, and shows the targets just its best input. */
#include "mutation/harden_search.h"

#include "base/clock.h"
#include "base/wire.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "generate/plan.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/pace.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/guide.h"

/* Jobs are short, so that workers soon hear what the others have caught. */
enum { BATCH = 4, CLIMB_STEPS = 200, NEIGHBOURS = 4, GUIDED_STEPS = 60 };
#define CLIMB_TIME (300 * MILLISECOND)
/* After more edits, an input has lost what made its parent interesting. */
enum { MOST_EDITS = 6 };
/* Simplifications are drawn from the first so many, which are the bold ones. */
enum { BOLD_EDITS = 64 };

/* A reply is a list of these, each followed by an input. */
typedef struct {
    enum { EVENT_CATCH, EVENT_PEAK, EVENT_ACCEPTED_FAILS } kind;
    size_t index;
    int64_t value;
} Event;

typedef struct {
    Hardening *hardening;
    Roles *roles;
    Mix mix;
    int64_t jobs, deadline;

    Tester *testers, original; /* In a worker. */
    Guide *guides;             /* For each target, and then for the original. */
    Attempt attempt;
    Buf *reply;
    Buf *records;     /* For each peak, the input with which this job raised it. */
    const Peak *peak; /* The one whose input came with the job, or NULL. */
    int64_t job, draws, tried;
} Search;

bool fails_reliably(Tester *tester, Attempt *attempt, bool *fails, Error *err)
{
    enum { CONFIRMATIONS = 4 }; /* A coin toss passes all of them once in sixteen. */

    if (!tester_try(tester, attempt, err))
        return false;
    for (int i = 0; i < (attempt->outcome.verdict == VERDICT_TLE ? 1 : CONFIRMATIONS) &&
                    attempt->outcome.verdict != VERDICT_AC;
         i++)
        if (!tester_confirm(tester, attempt, err))
            return false;
    *fails = attempt->outcome.verdict != VERDICT_AC;
    return true;
}

static uint64_t draw(Search *search, uint64_t below)
{
    return derive_number(search->hardening->options->seed, "hunt",
                         (search->job << 20) + search->draws++) %
           below;
}

static void report_event(Search *search, Event event, Str input)
{
    WIRE_PUT(search->reply, event);
    wire_put_str(search->reply, input);
}

/* Validates the input, which comes from the recipe if there is one, and notes each peak that it
 * raises. `value` is that of one peak. */
static bool measure(Search *search, const Recipe *recipe, Case *item, const Peak *wanted,
                    bool *valid, int64_t *value, Error *err)
{
    AUTO(Validation) validation = {0};

    search->tried++;
    if (!case_make(search->roles, recipe, MAKE_MEASURE, item, &validation, err))
        return false;
    *valid = validation.valid;
    FOR_EACH (peak, &search->hardening->peaks) {
        int64_t found;
        if (!*valid || !feature_find(buf_view(&validation.said), peak->name, &found))
            continue;
        *value = peak == wanted ? found : *value;
        if (found > peak->best) {
            peak->best = found;
            buf_set(&search->records[peak - search->hardening->peaks.items],
                    blob_view(&item->input));
        }
    }
    return true;
}

/* The input is in the attempt, and valid. */
static bool run_targets(Search *search, Error *err)
{
    Hardening *hardening = search->hardening;
    Attempt *attempt = &search->attempt;
    bool has_original = hardening->mutation.original.count, fails = false;

    if (!roles_solve_if_quick(search->roles, &attempt->item, err))
        return error_wrap(err, "on this valid input:\n%.*s\nwhile searching",
                          STR_ARGS(str_head(blob_head(&attempt->item.input), 600)));
    if (has_original && !fails_reliably(&search->original, attempt, &fails, err))
        return false;
    if (fails)
        report_event(search, (Event){.kind = EVENT_ACCEPTED_FAILS},
                     blob_view(&attempt->item.input));
    for (size_t i = 0; i < hardening->targets.count && clock_now() < search->deadline; i++) {
        Target *target = &hardening->targets.items[i];
        if (target->caught || (target->is_mutant && fails))
            continue;
        if (!fails_reliably(&search->testers[i], attempt, &target->caught, err))
            return false;
        if (target->caught)
            report_event(search, (Event){EVENT_CATCH, i, 0}, blob_view(&attempt->item.input));
    }
    return true;
}

static Recipe draw_recipe(Search *search)
{
    Recipe recipe = mix_recipe(&search->mix, (int64_t)draw(search, SEED_MASK));

    /* What small inputs can catch, a set has mostly caught already. */
    if (!recipe.arguments.count && draw(search, 3))
        recipe.size = draw(search, 2) ? 100 : 40 + (int64_t)draw(search, 60);
    recipe.settings = search->hardening->settings;
    return recipe;
}

/* A peak's input, a stored case, or a fresh one. */
static bool pick_parent(Search *search, Blob *input, Error *err)
{
    const Hardening *hardening = search->hardening;
    uint64_t choice = draw(search, 4);

    if (choice == 0 && search->peak) {
        blob_set(input, buf_view(&search->peak->input));
        return true;
    }
    if (choice == 1 && problem_generates(search->roles->problem)) {
        Recipe recipe = draw_recipe(search);
        return roles_generate(search->roles, &recipe, input, err);
    }
    AUTO(Case) stored = {0};
    bool loaded = case_load(
        search->roles, &hardening->cases,
        &hardening->cases.cases.items[draw(search, hardening->cases.cases.count)], &stored, err);
    blob_swap(input, &stored.input);
    return loaded;
}

/* Leaves the input as it is if the edit is not valid. */
static bool edit_once(Search *search, Blob *input, Error *err)
{
    uint64_t choice = draw(search, 8);
    EditKind kind = choice == 0 ? EDIT_MIRROR : choice == 1 ? EDIT_SIMPLIFY : EDIT_VARY;
    AUTO(Strings) edited = {0};
    AUTO(Case) candidate = {.settings = search->hardening->settings};
    AUTO(Validation) validation = {0};

    if (!editor_edit(search->roles, kind, input,
                     (int64_t)draw(search, kind == EDIT_VARY     ? SEED_MASK
                                           : kind == EDIT_MIRROR ? MOST_MIRRORS
                                                                 : BOLD_EDITS),
                     1, &edited, err))
        return false;
    if (!edited.count || !edited.items[0])
        return true;
    blob_set(&candidate.input, str(edited.items[0]));
    if (!roles_validate(search->roles, &candidate, false, &validation, err))
        return false;
    if (validation.valid)
        blob_swap(input, &candidate.input);
    return true;
}

static bool explore(Search *search, bool by_editing, Error *err)
{
    Case *item = &search->attempt.item;

    for (int i = 0; i < BATCH && clock_now() < search->deadline; i++) {
        Recipe recipe = by_editing ? (Recipe){0} : draw_recipe(search);
        int64_t unused = 0;
        bool valid;
        if (by_editing && !pick_parent(search, &item->input, err))
            return false;
        for (uint64_t edits = by_editing ? 1 + draw(search, MOST_EDITS) : 0; edits--;)
            if (!edit_once(search, &item->input, err))
                return false;
        if (!measure(search, by_editing ? NULL : &recipe, item, NULL, &valid, &unused, err) ||
            (valid && !run_targets(search, err)))
            return false;
    }
    return true;
}

/* Level steps are taken too, to cross plateaus. */
static bool climb(Search *search, const Peak *peak, Error *err)
{
    int64_t height = INT64_MIN, stop = MIN(search->deadline, clock_now() + CLIMB_TIME);
    Blob *current = &search->attempt.item.input;
    AUTO(Case) candidate = {.settings = search->hardening->settings};
    bool valid;

    blob_set(current, buf_view(&peak->input));
    if ((draw(search, 4) == 0 && !pick_parent(search, current, err)) ||
        !measure(search, NULL, &search->attempt.item, peak, &valid, &height, err))
        return false;
    for (int step = 0; valid && step < CLIMB_STEPS && clock_now() < stop; step++) {
        AUTO(Strings) neighbours = {0};
        if (!editor_edit(search->roles, EDIT_VARY, current, (int64_t)draw(search, SEED_MASK),
                         NEIGHBOURS, &neighbours, err))
            return false;
        FOR_EACH (neighbour, &neighbours) {
            int64_t value = INT64_MIN;
            bool usable;
            blob_set(&candidate.input, str(*neighbour));
            if (!measure(search, NULL, &candidate, peak, &usable, &value, err))
                return false;
            if (usable && value >= height) {
                height = value;
                blob_swap(current, &candidate.input);
            }
        }
    }
    return !valid || run_targets(search, err);
}

/* The guide of a target that is still open, or NULL. */
static Guide *pick_guide(Search *search)
{
    Hardening *hardening = search->hardening;
    size_t count = hardening->targets.count, first = count ? draw(search, count) : 0;
    bool prefers_solution = draw(search, 3);
    Target *chosen = NULL;

    for (size_t i = 0; i < count && !hardening->options->is_plain; i++) {
        Target *target = &hardening->targets.items[(first + i) % count];
        if (!target->caught && (!chosen || (prefers_solution && chosen->is_mutant)) &&
            guide_is_possible(search->roles, target->program.language))
            chosen = target;
    }
    if (!chosen)
        return NULL;
    size_t index = chosen->is_mutant ? count : (size_t)(chosen - hardening->targets.items);
    Guide *guide = &search->guides[index];
    if (!guide->roles)
        guide_init(guide, chosen->is_mutant ? &search->original : &search->testers[index],
                   chosen->is_mutant ? &hardening->mutation.source : &chosen->source,
                   (int64_t)draw(search, SEED_MASK), hardening->settings);
    guide->wants_reference = true;
    return guide_works(guide) ? guide : NULL;
}

static bool follow_guide(Search *search, Guide *guide, Error *err)
{
    int64_t stop = MIN(search->deadline, clock_now() + CLIMB_TIME);
    size_t index = (size_t)(guide - search->guides);
    const Target *target =
        index < search->hardening->targets.count ? &search->hardening->targets.items[index] : NULL;

    for (int i = 0;
         i < GUIDED_STEPS && clock_now() < (search->hardening->options->time ? stop : INT64_MAX) &&
         !(target && target->caught);
         i++, search->tried++) {
        bool is_new;
        if (!guide_step(guide, &search->attempt, &is_new, err) ||
            ((is_new || verdict_fails(search->attempt.outcome.verdict)) &&
             !run_targets(search, err)))
            return false;
    }
    return true;
}

/* Inputs may be large, so a job brings that of just one peak. */
static Peak *peak_of_job(const Hardening *hardening, int64_t job)
{
    return hardening->peaks.count ? &hardening->peaks.items[(size_t)job % hardening->peaks.count]
                                  : NULL;
}

static bool next_job(void *context, int worker, Buf *message)
{
    Search *search = context;
    const Hardening *hardening = search->hardening;
    bool anything_left = false;

    (void)worker;
    WIRE_PUT(message, search->jobs);
    FOR_EACH (target, &hardening->targets) {
        WIRE_PUT(message, target->caught);
        anything_left |= !target->caught;
    }
    FOR_EACH (peak, &hardening->peaks) {
        WIRE_PUT(message, peak->best);
        anything_left |= peak->best < peak->limit;
    }
    if (hardening->peaks.count)
        wire_put_str(message, buf_view(&peak_of_job(hardening, search->jobs)->input));
    search->jobs++;
    return anything_left && clock_now() < search->deadline &&
           (!hardening->options->count || hardening->tried < hardening->options->count);
}

static bool work(void *context, Str message, Buf *reply, Error *err)
{
    Search *search = context;
    Hardening *hardening = search->hardening;
    bool can_edit = problem_edits(search->roles->problem), done;

    WIRE_GET(&message, search->job);
    FOR_EACH (target, &hardening->targets)
        WIRE_GET(&message, target->caught);
    FOR_EACH (peak, &hardening->peaks)
        WIRE_GET(&message, peak->best);
    search->peak = peak_of_job(hardening, search->job);
    if (search->peak)
        buf_set(&peak_of_job(hardening, search->job)->input, wire_get_str(&message));
    search->reply = reply;
    search->draws = search->tried = 0;
    uint64_t kind = can_edit ? draw(search, 7) : 0;
    Guide *guide = kind > 4 ? pick_guide(search) : NULL;
    if (guide)
        done = follow_guide(search, guide, err);
    else if (kind == 4 && search->peak && search->peak->best < search->peak->limit)
        done = climb(search, search->peak, err);
    else
        done = explore(search, kind >= 2 || !problem_generates(search->roles->problem), err);
    for (size_t i = 0; i < hardening->peaks.count; i++) {
        if (search->records[i].data)
            report_event(search, (Event){EVENT_PEAK, i, hardening->peaks.items[i].best},
                         buf_view(&search->records[i]));
        buf_free(&search->records[i]);
    }
    WIRE_PUT(reply, search->tried);
    return done;
}

static void take_event(Hardening *hardening, Event event, Str input)
{
    if (event.kind == EVENT_ACCEPTED_FAILS &&
        (!hardening->input_failing_accepted.length ||
         input.length < hardening->input_failing_accepted.length)) {
        buf_set(&hardening->input_failing_accepted, input);
    } else if (event.kind == EVENT_PEAK && event.value > hardening->peaks.items[event.index].best) {
        hardening->peaks.items[event.index].best = event.value;
        buf_set(&hardening->peaks.items[event.index].input, input);
    } else if (event.kind == EVENT_CATCH && !hardening->targets.items[event.index].caught) {
        NewCase new_case = {.texts.item.settings = hardening->settings, .target = event.index};
        blob_set(&new_case.texts.item.input, input);
        hardening->targets.items[event.index].caught = true;
        PUSH(&hardening->new_cases, new_case);
    }
}

static void take_reply(void *context, Str message, Str reply)
{
    Search *search = context;
    int64_t tried;

    (void)message;
    while (reply.length > sizeof tried) {
        Event event;
        WIRE_GET(&reply, event);
        take_event(search->hardening, event, wire_get_str(&reply));
    }
    WIRE_GET(&reply, tried);
    search->hardening->tried += tried;
    search->roles->host->observer->progress("Searching", (size_t)search->hardening->tried, 0);
}

static void leave(void *context)
{
    Search *search = context;

    for (size_t i = 0; i <= search->hardening->targets.count; i++)
        guide_close(&search->guides[i]);
    for (size_t i = 0; i < search->hardening->targets.count; i++)
        tester_close(&search->testers[i]);
    tester_close(&search->original);
}

bool harden_search(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    int64_t started = clock_now() - hardening->time;
    AUTO(Arena) arena = {0};
    Search state = {hardening,
                    roles,
                    .deadline =
                        hardening->options->time ? started + hardening->options->time : INT64_MAX,
                    .attempt.item.settings = hardening->settings,
                    .records = arena_allocate(&arena, hardening->peaks.count, sizeof(Buf)),
                    .guides = arena_allocate(&arena, hardening->targets.count + 1, sizeof(Guide)),
                    .testers = arena_allocate(&arena, hardening->targets.count, sizeof(Tester))};

    for (size_t i = 0; i < hardening->targets.count; i++)
        tester_init(&state.testers[i], roles, &hardening->targets.items[i].program,
                    roles->problem->limits);
    if (hardening->mutation.original.count)
        tester_init(&state.original, roles, &hardening->mutation.original.items[0].program,
                    roles->problem->limits);
    bool ran =
        (!problem_generates(roles->problem) ||
         mix_open(&state.mix, roles, hardening->options->seed, err)) &&
        roles_pool(roles,
                   (PoolPlan){&state, next_job, .work = work, .done = take_reply, .leave = leave},
                   err);
    mix_free(&state.mix);
    hardening->time = clock_now() - started;
    return ran;
}
