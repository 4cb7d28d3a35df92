#include "search/guide.h"

#include "base/clock.h"
#include "description/generate/generate.h"
#include "generate/plan.h"
#include "problem/pace.h"
#include "problem/validator.h"
#include "search/constants.h"
#include "search/editor.h"

/* Inputs that do something new in the suspect or the reference are kept as parents: they reach a
 * block, reach it a new number of times, give a comparison a new outcome, or bring one that has
 * never been equal nearer to that. A step edits a parent, mostly a recent one, within the
 * description. Its comparisons are the hints: where one side is a value of the input, that becomes
 * the other side.
 *
 * Parents are few and small, and the tables have a fixed size, so memory stays flat. */

enum {
    MOST_PARENTS = 512,
    LARGEST_PARENT = 6 * KIB,
    MOST_PAIRS = 40,
    SITE_BITS = 16,
    MOST_HINT_WORDS = 160
};
/* The first steps, and one in so many later ones, take a fresh input. */
enum { FRESH_STEPS = 40, FRESH_EVERY = 8 };
/* A run that takes longer teaches too little for its time. */
#define RUN_TIME (100 * MILLISECOND)
#define QUICK_REFERENCE (5 * MILLISECOND)

typedef struct {
    uint8_t counts; /* A bit for each band of them. */
    uint8_t relations;
    uint8_t nearness; /* 65 less the binary digits of the least distance. */
} Seen;

bool guide_is_possible(Roles *roles, const Language *language)
{
    return problem_edits(roles->problem) && problem_generates(roles->problem) &&
           roles->problem->kind->has_output &&
           can_instrument(roles->host, language, BUILD_COVERAGE);
}

void guide_init(Guide *guide, Tester *tester, const Source *source, int64_t seed,
                CaseSettings settings)
{
    Roles *roles = tester->roles;
    const RoleProgram *reference = roles_prepared(roles, ROLE_REFERENCE);
    bool is_plain = reference && !reference->source.kit && !reference->spec->arguments.count;

    *guide = (Guide){roles,
                     tester,
                     {instrumented_of(roles, source, BUILD_COVERAGE, roles->problem->limits),
                      instrumented_of(roles, is_plain ? &reference->source : NULL, BUILD_COVERAGE,
                                      roles->problem->limits)},
                     .mix.seed = seed,
                     .settings = settings};
    kit_seed(&guide->random, (uint64_t)seed, 1);
}

bool guide_works(Guide *guide)
{
    return instrumented_open(&guide->covered[0]) &&
           (guide->too_slow < 5 || 2 * guide->too_slow < guide->steps);
}

static bool start(Guide *guide, Error *err)
{
    const RoleProgram *reference = roles_prepared(guide->roles, ROLE_REFERENCE);

    guide->seen = allocate(1 << SITE_BITS, sizeof(Seen));
    constants_find(guide->covered[0].source, &guide->hints);
    if (reference)
        constants_find(&reference->source, &guide->hints);
    guide->constant_words = guide->hints.words.count;
    return mix_open(&guide->mix, guide->roles, guide->mix.seed ^ SEED_MASK, err);
}

static int binary_digits(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

static bool note_site(Seen *seen, const CoverageSite *site)
{
    Seen before = *seen;
    uint64_t distance = site->a < site->b ? (uint64_t)site->b - (uint64_t)site->a
                                          : (uint64_t)site->a - (uint64_t)site->b;

    if (site->count)
        seen->counts |=
            1U << (site->count <= 4 ? site->count - 1
                                    : (unsigned)MIN((binary_digits(site->count) + 5) / 2, 7));
    seen->relations |= site->relations;
    if (distance && !(seen->relations & COVERAGE_EQUAL))
        seen->nearness = (uint8_t)MAX(seen->nearness, 65 - binary_digits(distance));
    return memcmp(&before, seen, sizeof before) != 0;
}

static void keep_words(Guide *guide, const CoverageArea *area)
{
    Strings *words = &guide->hints.words;

    for (size_t i = 0; i < area->word_count; i++) {
        if (strings_contain(words, area->words[i]))
            continue;
        if (words->count == MOST_HINT_WORDS) {
            size_t old = (size_t)kit_between(&guide->random, (int)guide->constant_words,
                                             MOST_HINT_WORDS - 1);
            free(words->items[old]);
            words->items[old] = words->items[--words->count];
        }
        strings_add(words, area->words[i]);
    }
}

/* Returns whether the last run of that program did something new. */
static bool note_run(Guide *guide, int program, Numbers *compared)
{
    const CoverageArea *area = guide->covered[program].trial.runner.coverage;
    bool is_new = false;

    for (const CoverageSite *site = area->sites; site < area->sites + area->site_count; site++) {
        Seen *seen = (Seen *)guide->seen +
                     ((site->place + (uint32_t)program) * 2654435761U >> (32 - SITE_BITS));
        is_new |= note_site(seen, site);
        /* One that has been equal elsewhere may matter here too, but less often. */
        bool is_open = !(seen->relations & COVERAGE_EQUAL) ||
                       (!(site->relations & COVERAGE_EQUAL) && kit_chance(&guide->random, 50));
        if (site->a != site->b && is_open &&
            compared->count < 2 * (size_t)MOST_PAIRS * (size_t)(program + 1)) {
            PUSH(compared, site->a);
            PUSH(compared, site->b);
        }
    }
    if (is_new)
        keep_words(guide, area);
    return is_new;
}

static void parent_free(Parent *parent)
{
    free(parent->text);
    free(parent->compared.items);
}

static void keep_parent(Guide *guide, Parent parent)
{
    if (guide->parents.count == MOST_PARENTS) {
        Parent *old = &guide->parents.items[kit_between(&guide->random, 0, MOST_PARENTS / 2)];
        parent_free(old);
        memmove(old, old + 1,
                (size_t)(guide->parents.items + --guide->parents.count - old) * sizeof *old);
    }
    PUSH(&guide->parents, parent);
    guide->kept++;
}

static bool edit_parent(Guide *guide, Blob *input, Error *err)
{
    int64_t last = (int64_t)guide->parents.count - 1;
    const Parent *parent =
        &guide->parents
             .items[kit_chance(&guide->random, 50) ? last - kit_log_between(&guide->random, 0, last)
                                                   : kit_between64(&guide->random, 0, last)];
    Hints *hints = &guide->hints;

    hints->from.count = hints->to.count = 0;
    for (size_t i = 0; i < parent->compared.count; i++) {
        PUSH(&hints->from, parent->compared.items[i]);
        PUSH(&hints->to, parent->compared.items[i ^ 1]);
    }
    blob_set(input, str(parent->text));
    return editor_vary(guide->roles, input, &guide->random, hints, err);
}

static bool make_input(Guide *guide, Blob *input, Error *err)
{
    const FillPlan *plan = guide->roles->problem->described;

    if (guide->parents.count && guide->steps > FRESH_STEPS && guide->steps % FRESH_EVERY)
        return edit_parent(guide, input, err);
    Recipe recipe =
        mix_recipe(&guide->mix, guide->steps < FRESH_STEPS / 2 ? guide->steps : guide->steps + KIB);
    if (problem_draws(guide->roles->problem) && plan->largest)
        recipe.size = MIN(recipe.size, size_for_reach(plan, 100));
    recipe.settings = guide->settings;
    return roles_generate(guide->roles, &recipe, input, err);
}

/* In the coverage build, and in an ordinary run too unless that is accepted. */
static bool try_suspect(Guide *guide, Attempt *attempt, Error *err)
{
    Trial *trial = &guide->covered[0].trial;

    trial->runner.limits.time = RUN_TIME;
    if (!trial_run(trial, &attempt->item, &attempt->outcome, err))
        return false;
    guide->too_slow += attempt->outcome.verdict == VERDICT_TLE;
    return attempt->outcome.verdict == VERDICT_AC || tester_confirm(guide->tester, attempt, err);
}

bool guide_step(Guide *guide, Attempt *attempt, bool *is_new, Error *err)
{
    AUTO(Validation) validation = {0};
    Case *item = &attempt->item;
    Parent parent = {0};

    *is_new = false;
    attempt->outcome.verdict = VERDICT_NONE;
    item->settings = guide->settings;
    guide->steps++;
    if ((!guide->seen && !start(guide, err)) || !make_input(guide, &item->input, err) ||
        !roles_ask_validators(guide->roles, item, false, &validation, err))
        return false;
    if (validation.valid && problem_has(guide->roles->problem, ROLE_EDITOR) &&
        guide->roles->problem->described &&
        !roles_validate(guide->roles, item, false, &validation, err))
        return false;
    if (!validation.valid)
        return true;
    if (!roles_solve_if_quick(guide->roles, item, err))
        return error_wrap(err, "on this valid input:\n%.*s\nwhile searching",
                          STR_ARGS(str_head(blob_head(&item->input), 600)));
    if (!try_suspect(guide, attempt, err))
        return false;
    bool covers_reference =
        guide->wants_reference && !item->lacks_answer && instrumented_open(&guide->covered[1]) &&
        roles_prepared(guide->roles, ROLE_REFERENCE)->runner.facts.cpu < QUICK_REFERENCE;
    if (covers_reference && !instrumented_run(&guide->covered[1], item, RUN_TIME, err))
        return false;
    *is_new = note_run(guide, 0, &parent.compared) |
              (covers_reference && note_run(guide, 1, &parent.compared));
    parent.text = str_copy(blob_head(&item->input));
    if (*is_new && item->input.size <= LARGEST_PARENT &&
        !guide->covered[0].trial.runner.facts.stop &&
        (!item->lacks_answer || !problem_has(guide->roles->problem, ROLE_REFERENCE)))
        keep_parent(guide, parent);
    else
        parent_free(&parent);
    return true;
}

void guide_close(Guide *guide)
{
    FOR_EACH (parent, &guide->parents)
        parent_free(parent);
    free(guide->parents.items);
    free(guide->seen);
    free(guide->hints.from.items);
    free(guide->hints.to.items);
    free(guide->hints.constants.items);
    strings_free(&guide->hints.words);
    mix_free(&guide->mix);
    for (size_t i = 0; i < COUNT(guide->covered); i++)
        instrumented_close(&guide->covered[i]);
    *guide = (Guide){0};
}
