/* Three kinds of job take turns: fresh inputs from the families, edits of inputs that are known,
 * and a climb on one feature. The first two meet every target that is still uncaught. A climb is
 * far cheaper because it asks only the validator, and shows the targets just its best input. */
#include "base/clock.h"
#include "base/wire.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "generate/plan.h"
#include "mutation/harden.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "search/editor.h"

enum { BATCH = 4, CLIMB_STEPS = 200, NEIGHBOURS = 4, MOST_EDITS = 6 };
#define CLIMB_TIME (300 * MILLISECOND)

/* A reply is a list of these, each followed by an input. */
typedef struct {
    enum { NEWS_CATCH, NEWS_PEAK, NEWS_EMBARRASSMENT } kind;
    size_t index;
    int64_t value;
} News;

typedef struct {
    Hardening *hardening;
    Roles *roles;
    Mix mix;
    int64_t jobs, deadline;

    Tester *testers, original; /* In a worker. */
    Attempt attempt;
    Buf *reply;
    int64_t job, draws, tried;
} Hunt;

bool fails_reliably(Tester *tester, Attempt *attempt, bool *fails, Error *err)
{
    enum { CONFIRMATIONS = 4 };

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

static uint64_t draw(Hunt *hunt, uint64_t below)
{
    return derive_number(hunt->hardening->options->seed, "hunt",
                         (hunt->job << 20) + hunt->draws++) %
           below;
}

static void tell(Hunt *hunt, News news, Str input)
{
    WIRE_PUT(hunt->reply, news);
    wire_put_str(hunt->reply, input);
}

/* Validates the input, which comes from the recipe if there is one, and notes each peak that it
 * raises. `value` is that of one peak. */
static bool measure(Hunt *hunt, const Recipe *recipe, Case *item, const Peak *wanted, bool *valid,
                    int64_t *value, Error *err)
{
    AUTO(Validation) validation = {0};

    hunt->tried++;
    if (!case_make(hunt->roles, recipe, MAKE_MEASURE, item, &validation, err))
        return false;
    *valid = validation.valid && blob_is_small(&item->input);
    FOR_EACH (peak, &hunt->hardening->peaks) {
        int64_t found;
        if (!*valid || !feature_find(buf_view(&validation.said), peak->name, &found))
            continue;
        *value = peak == wanted ? found : *value;
        if (found > peak->best) {
            peak->best = found;
            tell(hunt, (News){NEWS_PEAK, (size_t)(peak - hunt->hardening->peaks.items), found},
                 blob_head(&item->input));
        }
    }
    return true;
}

/* The input is in the attempt, and valid. */
static bool confront(Hunt *hunt, Error *err)
{
    Hardening *hardening = hunt->hardening;
    Attempt *attempt = &hunt->attempt;
    bool has_original = hardening->mutation.original.count, fails = false;

    if (!roles_solve(hunt->roles, &attempt->item, err) ||
        (has_original && !fails_reliably(&hunt->original, attempt, &fails, err)))
        return false;
    if (fails)
        tell(hunt, (News){.kind = NEWS_EMBARRASSMENT}, blob_head(&attempt->item.input));
    for (size_t i = 0; i < hardening->targets.count && clock_now() < hunt->deadline; i++) {
        Target *target = &hardening->targets.items[i];
        if (target->caught || (target->is_mutant && fails))
            continue;
        if (!fails_reliably(&hunt->testers[i], attempt, &target->caught, err))
            return false;
        if (target->caught)
            tell(hunt, (News){NEWS_CATCH, i, 0}, blob_head(&attempt->item.input));
    }
    return true;
}

static Recipe draw_recipe(Hunt *hunt)
{
    Recipe recipe = mix_recipe(&hunt->mix, (int64_t)draw(hunt, SEED_MASK));

    /* What small inputs can catch, a set has mostly caught already. */
    if (!recipe.arguments.count && draw(hunt, 3))
        recipe.size = draw(hunt, 2) ? 100 : 40 + (int64_t)draw(hunt, 60);
    recipe.settings = hunt->hardening->settings;
    return recipe;
}

/* A peak's input, a stored case, or a fresh one. */
static bool pick_parent(Hunt *hunt, Blob *input, Error *err)
{
    const Hardening *hardening = hunt->hardening;
    uint64_t choice = draw(hunt, 4);

    if (choice == 0 && hardening->peaks.count) {
        blob_set(input,
                 buf_view(&hardening->peaks.items[draw(hunt, hardening->peaks.count)].input));
        return true;
    }
    if (choice == 1 && problem_has(hunt->roles->problem, ROLE_GENERATOR)) {
        Recipe recipe = draw_recipe(hunt);
        return roles_generate(hunt->roles, &recipe, input, err);
    }
    AUTO(Case) stored = {0};
    bool loaded = case_load(hunt->roles, &hardening->cases,
                            &hardening->cases.cases.items[draw(hunt, hardening->cases.cases.count)],
                            &stored, err);
    blob_swap(input, &stored.input);
    return loaded;
}

/* Leaves the input as it is if the edit is not valid. */
static bool edit_once(Hunt *hunt, Blob *input, Error *err)
{
    uint64_t choice = draw(hunt, 8);
    EditKind kind = choice == 0 ? EDIT_MIRROR : choice == 1 ? EDIT_SIMPLIFY : EDIT_VARY;
    AUTO(Strings) edited = {0};
    AUTO(Case) candidate = {.settings = hunt->hardening->settings};
    AUTO(Validation) validation = {0};

    if (!editor_edit(hunt->roles, kind, input,
                     (int64_t)draw(hunt, kind == EDIT_VARY     ? SEED_MASK
                                         : kind == EDIT_MIRROR ? 8
                                                               : 64),
                     1, &edited, err))
        return false;
    if (edited.count)
        blob_set(&candidate.input, str(edited.items[0]));
    if (edited.count && !roles_validate(hunt->roles, &candidate, false, &validation, err))
        return false;
    if (validation.valid)
        blob_swap(input, &candidate.input);
    return true;
}

static bool explore(Hunt *hunt, bool by_editing, Error *err)
{
    Case *item = &hunt->attempt.item;

    for (int i = 0; i < BATCH && clock_now() < hunt->deadline; i++) {
        Recipe recipe = by_editing ? (Recipe){0} : draw_recipe(hunt);
        int64_t unused = 0;
        bool valid;
        if (by_editing && !pick_parent(hunt, &item->input, err))
            return false;
        for (uint64_t edits = by_editing ? 1 + draw(hunt, MOST_EDITS) : 0; edits--;)
            if (!edit_once(hunt, &item->input, err))
                return false;
        if (!measure(hunt, by_editing ? NULL : &recipe, item, NULL, &valid, &unused, err) ||
            (valid && !confront(hunt, err)))
            return false;
    }
    return true;
}

/* Level steps are taken too, to cross plateaus. */
static bool climb(Hunt *hunt, const Peak *peak, Error *err)
{
    int64_t height = INT64_MIN, stop = MIN(hunt->deadline, clock_now() + CLIMB_TIME);
    Blob *current = &hunt->attempt.item.input;
    AUTO(Case) candidate = {.settings = hunt->hardening->settings};
    bool valid;

    blob_set(current, buf_view(&peak->input));
    if ((draw(hunt, 4) == 0 && !pick_parent(hunt, current, err)) ||
        !measure(hunt, NULL, &hunt->attempt.item, peak, &valid, &height, err))
        return false;
    for (int step = 0; valid && step < CLIMB_STEPS && clock_now() < stop; step++) {
        AUTO(Strings) neighbours = {0};
        if (!editor_edit(hunt->roles, EDIT_VARY, current, (int64_t)draw(hunt, SEED_MASK),
                         NEIGHBOURS, &neighbours, err))
            return false;
        FOR_EACH (neighbour, &neighbours) {
            int64_t value = INT64_MIN;
            bool usable;
            blob_set(&candidate.input, str(*neighbour));
            if (!measure(hunt, NULL, &candidate, peak, &usable, &value, err))
                return false;
            if (usable && value >= height) {
                height = value;
                blob_swap(current, &candidate.input);
            }
        }
    }
    return !valid || confront(hunt, err);
}

static bool next_job(void *context, int worker, Buf *message)
{
    Hunt *hunt = context;
    const Hardening *hardening = hunt->hardening;
    bool anything_left = hardening->peaks.count;

    (void)worker;
    WIRE_PUT(message, hunt->jobs);
    hunt->jobs++;
    FOR_EACH (target, &hardening->targets) {
        WIRE_PUT(message, target->caught);
        anything_left |= !target->caught;
    }
    FOR_EACH (peak, &hardening->peaks) {
        WIRE_PUT(message, peak->best);
        wire_put_str(message, buf_view(&peak->input));
    }
    return anything_left && clock_now() < hunt->deadline &&
           (!hardening->options->count || hardening->tried < hardening->options->count);
}

static bool work(void *context, Str message, Buf *reply, Error *err)
{
    Hunt *hunt = context;
    Hardening *hardening = hunt->hardening;
    bool can_edit = editor_offers(hunt->roles->problem, EDIT_VARY), done;

    WIRE_GET(&message, hunt->job);
    FOR_EACH (target, &hardening->targets)
        WIRE_GET(&message, target->caught);
    FOR_EACH (peak, &hardening->peaks) {
        WIRE_GET(&message, peak->best);
        buf_set(&peak->input, wire_get_str(&message));
    }
    hunt->reply = reply;
    hunt->draws = hunt->tried = 0;
    uint64_t kind = can_edit ? draw(hunt, 5) : 0;
    if (kind == 4 && hardening->peaks.count)
        done = climb(hunt, &hardening->peaks.items[draw(hunt, hardening->peaks.count)], err);
    else
        done = explore(hunt, kind >= 2 || !problem_has(hunt->roles->problem, ROLE_GENERATOR), err);
    WIRE_PUT(reply, hunt->tried);
    return done;
}

static void take_news(Hardening *hardening, News news, Str input)
{
    if (news.kind == NEWS_EMBARRASSMENT &&
        (!hardening->embarrassment.length || input.length < hardening->embarrassment.length)) {
        buf_set(&hardening->embarrassment, input);
    } else if (news.kind == NEWS_PEAK && news.value > hardening->peaks.items[news.index].best) {
        hardening->peaks.items[news.index].best = news.value;
        buf_set(&hardening->peaks.items[news.index].input, input);
    } else if (news.kind == NEWS_CATCH && !hardening->targets.items[news.index].caught) {
        Discovery discovery = {.texts.item.settings = hardening->settings, .target = news.index};
        blob_set(&discovery.texts.item.input, input);
        hardening->targets.items[news.index].caught = true;
        PUSH(&hardening->discoveries, discovery);
    }
}

static void take_reply(void *context, Str message, Str reply)
{
    Hunt *hunt = context;
    int64_t tried;

    (void)message;
    while (reply.length > sizeof tried) {
        News news;
        WIRE_GET(&reply, news);
        take_news(hunt->hardening, news, wire_get_str(&reply));
    }
    WIRE_GET(&reply, tried);
    hunt->hardening->tried += tried;
    hunt->roles->host->observer->progress("Searching", (size_t)hunt->hardening->tried, 0);
}

static void leave(void *context)
{
    Hunt *hunt = context;

    for (size_t i = 0; i < hunt->hardening->targets.count; i++)
        tester_close(&hunt->testers[i]);
    tester_close(&hunt->original);
}

bool hunt(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    int64_t started = clock_now();
    AUTO(Arena) arena = {0};
    Hunt state = {hardening, roles,
                  .deadline =
                      hardening->options->time ? started + hardening->options->time : INT64_MAX,
                  .attempt.item.settings = hardening->settings,
                  .testers = arena_allocate(&arena, hardening->targets.count, sizeof(Tester))};

    for (size_t i = 0; i < hardening->targets.count; i++)
        tester_init(&state.testers[i], roles, &hardening->targets.items[i].program,
                    roles->problem->limits);
    if (hardening->mutation.original.count)
        tester_init(&state.original, roles, &hardening->mutation.original.items[0].program,
                    roles->problem->limits);
    bool ran =
        (!problem_has(roles->problem, ROLE_GENERATOR) ||
         mix_open(&state.mix, roles, hardening->options->seed, err)) &&
        roles_pool(roles,
                   (PoolPlan){&state, next_job, .work = work, .done = take_reply, .leave = leave},
                   err);
    mix_free(&state.mix);
    hardening->time = clock_now() - started;
    return ran;
}
