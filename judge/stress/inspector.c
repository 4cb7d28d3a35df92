#include "stress/inspector.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "description/arithmetic.h"
#include "generate/make_case.h"
#include "generate/plan.h"
#include "problem/pace.h"

/* Each further build waits until the last has had its chance, since a failure ends the search. */
enum { REFERENCE_STEP = 96, SANITIZER_STEP = 192 };
/* The plan's inputs at the limits are sanitized one at a time: the first few at once, and the rest
 * in a third of the time. */
enum { FIRST_EXTREMES = 4, EXTREME_STRIDE = 8 };
#define SMALL_INPUT_TIME (500 * MILLISECOND)

void inspector_init(Inspector *inspector, Tester *tester, const Source *source, int64_t seed,
                    CaseSettings settings)
{
    *inspector = (Inspector){.sanitized = instrumented_of(tester->roles, source, BUILD_SANITIZED,
                                                          tester->roles->problem->limits)};
    guide_init(&inspector->guide, tester, source, seed, settings);
    key_set_reset(&inspector->places, 2 * (size_t)COVERAGE_SITES);
}

static void note_places(Inspector *inspector, Insight *insight)
{
    const CoverageArea *area = inspector->guide.covered[0].trial.runner.coverage;

    for (size_t i = 0;
         area && i < area->site_count && inspector->place_count < 2 * (size_t)COVERAGE_SITES; i++) {
        if (!area->sites[i].count ||
            !key_set_add(&inspector->places, hash_step(0, area->sites[i].place)))
            continue;
        inspector->place_count++;
        insight->code_end = area->code_end;
        PUSH(&insight->places, area->sites[i].place);
    }
}

/* `objects` says whether it was to a new line. */
static bool sanitize(Inspector *inspector, Str text, int64_t time, Insight *insight, bool *objects,
                     Error *err)
{
    Undefined found = {.input = {0}};
    AUTO(Blob) input = {0};
    Error unusable;

    blob_set(&input, text);
    if (!sanitizer_run(&inspector->sanitized, &(Case){.input = input}, time, &found.objection,
                       &unusable)) {
        inspector->sanitized.refusal = text_copy(unusable.message);
        return !interrupt_pending() || error_interrupted(err);
    }
    int64_t line = (int64_t)found.objection.file << 32 | found.objection.line;
    *objects = *found.objection.what && inspector->objected_lines.count < MOST_UNDEFINED;
    FOR_EACH (known, &inspector->objected_lines)
        *objects &= *known != line;
    if (*objects) {
        PUSH(&inspector->objected_lines, line);
        buf_set(&found.input, text);
        PUSH(&insight->undefined, found);
    }
    return true;
}

static bool try_extreme(Inspector *inspector, Attempt *attempt, Insight *insight, Error *err)
{
    Guide *guide = &inspector->guide;
    const PlanEntry *entry = guide->mix.entries.items[inspector->extremes++];
    Recipe recipe = {entry->family,    guide->mix.seed & SEED_MASK,
                     entry->size.high, entry->arguments,
                     guide->settings,  entry};
    AUTO(Validation) validation = {0};
    int64_t started = clock_now();
    bool objects = false;

    if (!case_make(guide->roles, &recipe, MAKE_VALIDATE, &attempt->item, &validation, err))
        return false;
    if (validation.valid &&
        ((instrumented_open(&inspector->sanitized) &&
          !sanitize(inspector, blob_view(&attempt->item.input),
                    2 * guide->roles->problem->limits.time, insight, &objects, err)) ||
         !instrumented_run(&guide->covered[0], &attempt->item, SMALL_INPUT_TIME, err)))
        return false;
    note_places(inspector, insight);
    inspector->extreme_time += clock_now() - started;
    return !objects || (roles_solve_if_quick(guide->roles, &attempt->item, err) &&
                        tester_confirm(guide->tester, attempt, err));
}

/* The suspect's coverage build is not optimised, and undefined behaviour may show only where it is.
 */
static bool sanitize_parent(Inspector *inspector, Attempt *attempt, Insight *insight, Error *err)
{
    Guide *guide = &inspector->guide;
    size_t waiting = MIN(guide->kept - inspector->sanitized_parents, guide->parents.count);
    bool objects = false;

    inspector->sanitized_parents = guide->kept - waiting + 1;
    blob_set(&attempt->item.input, str(guide->parents.items[guide->parents.count - waiting].text));
    return (!instrumented_open(&inspector->sanitized) ||
            sanitize(inspector, blob_head(&attempt->item.input), SMALL_INPUT_TIME, insight,
                     &objects, err)) &&
           roles_solve_if_quick(guide->roles, &attempt->item, err) &&
           tester_try(guide->tester, attempt, err) &&
           (!verdict_fails(attempt->outcome.verdict) ||
            tester_confirm(guide->tester, attempt, err));
}

bool inspector_step(Inspector *inspector, Attempt *attempt, Insight *insight, Error *err)
{
    Guide *guide = &inspector->guide;
    bool is_new, is_late = guide->steps >= SANITIZER_STEP;

    attempt->outcome.verdict = VERDICT_NONE;
    inspector->started = inspector->started ? inspector->started : clock_now();
    guide->wants_reference = guide->steps >= REFERENCE_STEP;
    while (is_late && inspector->sanitized_parents < guide->kept &&
           !verdict_fails(attempt->outcome.verdict))
        if (!sanitize_parent(inspector, attempt, insight, err))
            return false;
    if (is_late && !verdict_fails(attempt->outcome.verdict) && guide->steps % EXTREME_STRIDE == 0 &&
        inspector->extremes < guide->mix.entries.count &&
        (inspector->extremes < FIRST_EXTREMES ||
         3 * inspector->extreme_time < clock_now() - inspector->started) &&
        !try_extreme(inspector, attempt, insight, err))
        return false;
    if (verdict_fails(attempt->outcome.verdict))
        return true;
    if (!guide_step(guide, attempt, &is_new, err))
        return false;
    if (is_new)
        note_places(inspector, insight);
    return true;
}

void inspector_close(Inspector *inspector)
{
    guide_close(&inspector->guide);
    instrumented_close(&inspector->sanitized);
    key_set_free(&inspector->places);
    free(inspector->objected_lines.items);
}

void insight_pack(const Insight *insight, Buf *message)
{
    WIRE_PUT(message, *insight);
    FOR_EACH (place, &insight->places)
        WIRE_PUT(message, *place);
    FOR_EACH (found, &insight->undefined) {
        WIRE_PUT(message, found->objection);
        wire_put_str(message, buf_view(&found->input));
    }
}

void insight_unpack(Insight *insight, Str *message)
{
    Insight counts;

    WIRE_GET(message, counts);
    insight->code_end = MAX(insight->code_end, counts.code_end);
    if (*counts.sanitizer_trouble)
        memcpy(insight->sanitizer_trouble, counts.sanitizer_trouble,
               sizeof counts.sanitizer_trouble);
    for (size_t i = 0; i < counts.places.count; i++) {
        int64_t place;
        WIRE_GET(message, place);
        PUSH(&insight->places, place);
    }
    for (size_t i = 0; i < counts.undefined.count; i++) {
        Undefined found = {.input = {0}};
        bool is_new = insight->undefined.count < MOST_UNDEFINED;
        WIRE_GET(message, found.objection);
        Str input = wire_get_str(message);
        FOR_EACH (known, &insight->undefined)
            is_new &= known->objection.line != found.objection.line ||
                      known->objection.file != found.objection.file;
        if (!is_new)
            continue;
        buf_set(&found.input, input);
        PUSH(&insight->undefined, found);
    }
}

void insight_free(Insight *insight)
{
    FOR_EACH (found, &insight->undefined)
        buf_free(&found->input);
    free(insight->undefined.items);
    free(insight->places.items);
}
