#include "search/audit/bounds_trials.h"

#include "grade/results/subtasks.h"
#include "run/problem/validator.h"
#include "search/audit/bounds_breaking.h"
#include "workspace/cases/names.h"

/* What is cheap comes first, in case the time runs out. */
enum { ROWS_OF_SMALL_INPUT = 5000 };
static const struct {
    int64_t rows;
    bool generates;
} ROUNDS[] = {{ROWS_OF_SMALL_INPUT, false},
              {ROWS_OF_SMALL_INPUT, true},
              {400000, true},
              {MOST_ROWS_OF_BREACH, true}};
/* Of the time that is left. The generator is slow to give up on rules that contradict each other.
 */
static const double GENERATOR_SHARE = 0.25;
enum { SMALL_INPUT_MICROSECONDS = 300000 };
/* Stored inputs to edit. Random edits copy theirs many times, so those are smaller. */
enum {
    MOST_BASES = 6,
    BASES_OF_LARGE_INPUT = 2,
    LARGEST_BASE = 4 * MIB,
    LARGEST_RANDOM_BASE = 16 * KIB
};
/* A rule such as tree(u, v) can be broken in several ways, and a validator may see only some. */
enum { BREACHES_OF_PROPERTY = 4 };

typedef struct {
    PromiseTrials *trials;
    Breaking breaking;
    PromiseTrial *trial;
    bool generates, was_cut_short;
} Attempt;

typedef struct {
    const StoredCase *items[2 * MOST_BASES + 2];
    size_t count;
} Bases;

static size_t demands_of(const CaseSettings *settings)
{
    size_t demands = settings->validator_arguments.count + (settings->ruled_groups != 0);

    FOR_EACH (named, &settings->named_arguments)
        demands += named->arguments.count;
    return demands;
}

static bool are_alike(const CaseSettings *a, const CaseSettings *b)
{
    return case_settings_validate_alike(a, b) && a->ruled_groups == b->ruled_groups;
}

static const Venue *venue_like(const PromiseTrials *trials, const CaseSettings *settings)
{
    FOR_EACH (venue, &trials->venues)
        if (are_alike(&venue->settings, settings))
            return venue;
    return NULL;
}

static const Venue *widest(const PromiseTrials *trials)
{
    return &trials->venues.items[trials->venues.count - 1];
}

const Venue *venue_of_case(const PromiseTrials *trials, const char *name)
{
    CaseSettings settings = problem_case_settings(trials->roles->problem, name);
    const Venue *venue = venue_like(trials, &settings);

    return venue ? venue : widest(trials);
}

static const Venue *venue_of(const PromiseTrials *trials, const Promise *promise)
{
    FOR_EACH (venue, &trials->venues)
        if (promise->group && venue->name && !strcmp(venue->name, promise->group->name))
            return venue;
    return widest(trials);
}

/* One for each group, or else for each folder whose cases get other arguments. Of those that get
 * the fewest, the last is by custom the widest. */
static void find_venues(PromiseTrials *trials)
{
    const Problem *problem = trials->roles->problem;
    const CaseSet *set = &trials->promises->stored.set;
    Arena *arena = &trials->promises->arena;
    AUTO(Subtasks) subtasks = {0};

    subtasks_open(&subtasks, problem, set);
    for (const Subtask *subtask = subtasks.items; subtask < subtasks.items + subtasks.count;
         subtask++)
        if (subtask->group->points > 0)
            ARENA_PUSH(
                arena, &trials->venues,
                (Venue){arena_keep(arena, text_copy(subtask->group->name)), subtask->settings});
    bool has_groups = trials->venues.count > 0;
    FOR_EACH (item, &set->cases) {
        Venue venue = {.settings = problem_case_settings(problem, item->name)};
        if (has_groups || case_is_sample(item->name) || venue_like(trials, &venue.settings))
            continue;
        if (demands_of(&venue.settings) && strchr(item->name, '/'))
            venue.name = arena_keep(arena, path_parent(item->name));
        ARENA_PUSH(arena, &trials->venues, venue);
    }
    if (!trials->venues.count)
        ARENA_PUSH(arena, &trials->venues,
                   (Venue){.settings = problem_case_settings(problem, set->cases.items[0].name)});
    Venue *last = &trials->venues.items[trials->venues.count - 1];
    FOR_EACH (venue, &trials->venues)
        if (demands_of(&venue->settings) < demands_of(&last->settings)) {
            Venue wider = *venue;
            *venue = *last;
            *last = wider;
        }
}

static bool tells_groups_apart(const PromiseTrials *trials)
{
    FOR_EACH (venue, &trials->venues)
        if (!are_alike(&venue->settings, &widest(trials)->settings))
            return true;
    return false;
}

static bool passes(Roles *roles, const Buf *input, const Venue *venue, bool *is_valid, Error *err)
{
    AUTO(Case) item = {.settings = venue->settings};
    AUTO(Validation) validation = {0};

    blob_set(&item.input, buf_view(input));
    if (!roles_validate(roles, &item, false, &validation, err))
        return false;
    *is_valid = validation.valid;
    return true;
}

static void raise_to(PromiseTrial *trial, Enforcement enforcement)
{
    trial->enforcement = MAX(trial->enforcement, enforcement);
}

static bool ask(Attempt *attempt, BreakResult made, const Breach *breach, const Venue *venue,
                Error *err)
{
    static const Enforcement WITHOUT_ASKING[] = {[BREAK_FAILED] = RULE_UNBREAKABLE,
                                                 [BREAK_TOO_LARGE] = RULE_TOO_LARGE,
                                                 [BREAK_WITH_OTHERS] = RULE_IMPLIED};
    Roles *roles = attempt->trials->roles;
    PromiseTrial *trial = attempt->trial;
    bool is_valid;

    if (made != BREAK_ALONE) {
        raise_to(trial, WITHOUT_ASKING[made]);
        return true;
    }
    if (!passes(roles, &breach->input, venue, &is_valid, err))
        return false;
    buf_set(&trial->input, buf_view(&breach->input));
    trial->venue = venue;
    if (is_valid) {
        raise_to(trial, RULE_LAX);
        return true;
    }
    if (breach->has_twin && trial->enforcement < RULE_EXACT &&
        !passes(roles, &breach->twin, venue, &is_valid, err))
        return false;
    raise_to(trial, !breach->has_twin ? RULE_REJECTS : is_valid ? RULE_EXACT : RULE_UNCLEAR);
    return true;
}

/* Small stored cases of different sizes, and then one that is at the bound already. */
static void add_bases(const Attempt *attempt, const Group *group, Bases *bases)
{
    const Promise *promise = attempt->breaking.promise;
    size_t largest = promise_bounds_a_value(promise) ? LARGEST_BASE : LARGEST_RANDOM_BASE;
    size_t small = 0, last_size = 0;

    FOR_EACH (sized, &attempt->trials->promises->stored.cases) {
        bool is_small = small < MOST_BASES && sized->size > last_size * 3 / 2;
        if (sized->size > largest || (group && !name_matches(&group->cases, sized->item->name)) ||
            !(is_small || (sized->item == promise->tight && group == promise->group)))
            continue;
        bases->items[bases->count++] = sized->item;
        small += is_small;
        last_size = sized->size;
    }
}

/* A rejection without a twin may have had another cause, so that it is tried again. */
static bool is_decided(const PromiseTrial *trial)
{
    return trial->enforcement >= RULE_EXACT || trial->enforcement == RULE_TOO_LARGE;
}

static bool try_generated(Attempt *attempt, Error *err)
{
    const Venue *venue = venue_of(attempt->trials, attempt->breaking.promise);

    for (int plain = 0;
         plain < 2 && !is_decided(attempt->trial) && !budget_is_spent(attempt->breaking.budget);
         plain++) {
        AUTO(Breach) breach = {0};
        Budget part = budget_share(attempt->breaking.budget, GENERATOR_SHARE);
        if (attempt->breaking.most_rows == ROWS_OF_SMALL_INPUT)
            part = budget_part(part, SMALL_INPUT_MICROSECONDS);
        part.cutoff = part.end;
        int64_t enforced = budget_enforce(part);
        BreakResult made = break_by_generating(&attempt->breaking, !plain, &breach);
        if (budget_lift(enforced)) {
            attempt->was_cut_short = attempt->trial->enforcement != RULE_IMPLIED;
            break;
        }
        if (!ask(attempt, made, &breach, venue, err))
            return false;
    }
    return true;
}

/* `made` counts the breaches. */
static bool try_edited(Attempt *attempt, const StoredCase *item, int way, int *made, Error *err)
{
    const PromiseTrials *trials = attempt->trials;
    const Promise *promise = attempt->breaking.promise;
    const Venue *venue = venue_of(trials, promise), *own = venue_of_case(trials, item->name);
    AUTO(Instance) base = instance_new(trials->promises->layout);
    AUTO(Breach) breach = {0};

    if (!stored_input_read(&trials->promises->stored, item, &base))
        return true;
    BreakResult result = break_by_editing(&attempt->breaking, &base, way, &breach);
    /* A larger base may grow too large where a smaller one has not. */
    if (result == BREAK_TOO_LARGE && attempt->trial->enforcement >= RULE_IMPLIED)
        return true;
    *made += result == BREAK_ALONE;
    return ask(attempt, result, &breach, venue, err) &&
           (attempt->trial->enforcement != RULE_UNCLEAR || promise->group ||
            are_alike(&own->settings, &venue->settings) || ask(attempt, result, &breach, own, err));
}

static bool try_promise(Attempt *attempt, Error *err)
{
    const Promise *promise = attempt->breaking.promise;
    PromiseTrial *trial = attempt->trial;
    bool is_random = !promise_bounds_a_value(promise);
    Bases bases = {0};
    int made = 0;

    /* A group without queries has no case that could be given one, but others have. */
    if (promise->group)
        add_bases(attempt, promise->group, &bases);
    add_bases(attempt, NULL, &bases);
    if (attempt->breaking.most_rows > ROWS_OF_SMALL_INPUT)
        bases.count = MIN(bases.count, BASES_OF_LARGE_INPUT);
    /* Its edits have been tried in the round before. */
    if (attempt->generates && attempt->breaking.most_rows == ROWS_OF_SMALL_INPUT)
        bases.count = 0;
    else
        trial->enforcement = RULE_UNTRIED;
    for (size_t at = 0; at < MAX(bases.count * (is_random ? 2 : 1), 1); at++) {
        if (trial->enforcement == RULE_LAX || budget_is_spent(attempt->breaking.budget) ||
            (is_decided(trial) && (promise->test || made >= BREACHES_OF_PROPERTY)))
            break;
        if ((bases.count && !try_edited(attempt, bases.items[at % bases.count],
                                        is_random ? made : (int)at, &made, err)) ||
            (!at && attempt->generates && !try_generated(attempt, err)))
            return false;
    }
    if (trial->enforcement < RULE_TOO_LARGE &&
        (attempt->was_cut_short || budget_is_spent(attempt->breaking.budget)))
        trial->enforcement = RULE_UNTRIED;
    return true;
}

/* A group's arguments may widen a bound of every input. */
static bool try_other_venues(PromiseTrials *trials, PromiseTrial *trial, Budget budget, Error *err)
{
    bool is_valid = false;

    FOR_EACH (venue, &trials->venues) {
        if (budget_is_spent(budget) || venue_like(trials, &venue->settings) != venue ||
            are_alike(&venue->settings, &trial->venue->settings))
            continue;
        if (!passes(trials->roles, &trial->input, venue, &is_valid, err))
            return false;
        if (is_valid) {
            trial->enforcement = RULE_LAX;
            trial->venue = venue;
            break;
        }
    }
    return true;
}

bool promise_trials_run(PromiseTrials *trials, int64_t seed, Budget budget, Error *err)
{
    const PromiseList *list = &trials->promises->list;

    trials->items = allocate(list->count + 1, sizeof *trials->items);
    find_venues(trials);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].breakers || (list->items[i].group && !tells_groups_apart(trials)))
            trials->items[i].enforcement = RULE_NOT_THEIRS;
    for (size_t round = 0; round < COUNT(ROUNDS); round++)
        for (size_t i = 0; i < list->count; i++) {
            PromiseTrial *trial = &trials->items[i];
            Attempt attempt = {
                trials,
                {trials->promises, &list->items[i], ROUNDS[round].rows, seed, budget},
                trial,
                .generates = ROUNDS[round].generates};
            bool is_due = ROUNDS[round].rows > ROWS_OF_SMALL_INPUT
                              ? trial->enforcement == RULE_TOO_LARGE
                              : !is_decided(trial);
            if (is_due && !try_promise(&attempt, err)) {
                for (PromiseTrial *left = trials->items; left < trials->items + list->count; left++)
                    if (left == trial || left->enforcement == RULE_TOO_LARGE)
                        left->enforcement = RULE_UNTRIED;
                return false;
            }
        }
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].group && trials->items[i].enforcement == RULE_EXACT &&
            !try_other_venues(trials, &trials->items[i], budget, err))
            return false;
    return true;
}

void promise_trials_free(PromiseTrials *trials)
{
    for (size_t i = 0; trials->items && i < trials->promises->list.count; i++)
        buf_free(&trials->items[i].input);
    free(trials->items);
}
