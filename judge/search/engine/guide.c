#include "search/engine/guide.h"

#include "base/interrupt.h"
#include "description/arithmetic.h"
#include "description/generate/generate.h"
#include "generate/plan.h"
#include "search/engine/constants.h"
#include "search/engine/editor.h"

/* Inputs that do something new in the suspect or the reference are kept as parents: they reach a
 * block, reach it a new number of times, give a comparison a new outcome, or bring one that has
 * never been equal nearer to that. A step edits a parent, mostly a recent one, within the
 * description. Its comparisons are the hints: where one side is a value of the input, that becomes
 * the other side. */

enum { OF_SUBJECT, OF_REFERENCE };
enum { MOST_PLACES = 2 * COVERAGE_SITES };

typedef struct {
    uint8_t counts; /* A bit for each band of them. */
    uint8_t relations;
    uint8_t nearness; /* 65 less the binary digits of the least distance. */
} Seen;

bool guide_is_possible(const Oracle *oracle, const Language *language)
{
    return oracle_edits(oracle) && problem_generates(oracle->problem) &&
           oracle->problem->kind->has_output &&
           can_instrument(oracle->roles->host, language, BUILD_COVERAGE);
}

Guide guide_of(Search *search, const Source *source, int64_t seed)
{
    Roles *roles = search->oracle->roles;
    const RoleProgram *reference = roles_prepared(roles, ROLE_REFERENCE);
    bool is_plain = reference && !reference->source.kit && !reference->spec->arguments.count;

    return (Guide){search,
                   {instrumented_of(roles, source, BUILD_COVERAGE, roles->problem->limits),
                    instrumented_of(roles, is_plain ? &reference->source : NULL, BUILD_COVERAGE,
                                    roles->problem->limits)},
                   .seed = seed};
}

bool guide_is_of_use(const Guide *guide)
{
    enum { FEW = 5 };

    return guide->search && !guide->covered[OF_SUBJECT].refusal &&
           (guide->too_slow < FEW || 2 * guide->too_slow < guide->steps);
}

/* Workers start at different numbers, and so draw differently. */
static bool start(Guide *guide, int64_t index, Error *err)
{
    const RoleProgram *reference = roles_prepared(guide->search->oracle->roles, ROLE_REFERENCE);
    int64_t seed = guide->seed + index * ((int64_t)SEED_MASK + 1);

    guide->seen = allocate(1 << SITE_BITS, sizeof(Seen));
    key_set_reset(&guide->places, MOST_PLACES);
    kit_seed(&guide->random, (uint64_t)seed, 1);
    constants_find(guide->covered[OF_SUBJECT].source, &guide->hints);
    if (reference)
        constants_find(&reference->source, &guide->hints);
    constants_find_in_story(guide->search->oracle->problem, &guide->hints);
    guide->constant_words = guide->hints.words.count;
    guide->fresh.has_fixed_settings = true;
    return stream_open(&guide->fresh, guide->search->oracle, seed ^ SEED_MASK, err);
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
            compared->count < 2 * (size_t)MOST_COMPARED_PAIRS * (size_t)(program + 1)) {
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

static bool edit_parent(Guide *guide, Evaluation *made, Error *err)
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
    guide_recall(parent, made);
    return editor_vary(guide->search->oracle, &made->item.input, &guide->random, hints, err);
}

void guide_recall(const Parent *parent, Evaluation *made)
{
    blob_set(&made->item.input, str(parent->text));
    made->item.settings = parent->settings;
    made->maker = "the guided search";
    evaluation_restart(made);
}

static bool make_step(void *context, int64_t index, Evaluation *made, Error *err)
{
    Guide *guide = context;
    Oracle *oracle = guide->search->oracle;
    const FillPlan *plan = oracle->problem->described;

    if (!instrumented_open(&guide->covered[OF_SUBJECT]) || !guide_is_of_use(guide))
        return !interrupt_pending() || error_interrupted(err);
    if (!guide->seen && !start(guide, index, err))
        return false;
    if (guide->samples && guide->samples_taken < guide->samples->count) {
        const Evaluation *sample = &guide->samples->items[guide->samples_taken++];
        evaluation_derive(made, sample, blob_view(&sample->item.input));
        return true;
    }
    if (++guide->steps > FRESH_STEPS && guide->parents.count && guide->steps % FRESH_EVERY)
        return edit_parent(guide, made, err);
    /* The stream starts with its smallest inputs, and far on it has the usual mix. */
    Recipe recipe =
        stream_recipe(&guide->fresh, guide->steps + (guide->steps < FRESH_STEPS / 2 ? 0 : KIB));
    if (problem_draws(oracle->problem) && plan->largest)
        recipe.size = MIN(recipe.size, size_for_reach(plan, FRESH_REACH));
    return input_from_recipe(oracle, recipe, made, err);
}

static void note_places(Guide *guide)
{
    const CoverageArea *area = guide->covered[OF_SUBJECT].trial.runner.coverage;
    Evidence *notes = &guide->search->notes;

    notes->tally.code_end = area->code_end;
    for (size_t i = 0; i < area->site_count && guide->place_count < MOST_PLACES; i++)
        if (area->sites[i].count &&
            key_set_add(&guide->places, hash_step(0, area->sites[i].place))) {
            guide->place_count++;
            PUSH(&notes->places, area->sites[i].place);
        }
}

bool guide_cover(Guide *guide, const Case *item, Error *err)
{
    if (!guide->seen)
        return true;
    if (!instrumented_run(&guide->covered[OF_SUBJECT], item, SMALL_INPUT_TIME, err))
        return false;
    note_places(guide);
    return true;
}

static bool covers_reference(Guide *guide, const Case *item)
{
    return guide->steps >= STEPS_BEFORE_REFERENCE && !item->lacks_answer &&
           instrumented_open(&guide->covered[OF_REFERENCE]) &&
           roles_prepared(guide->search->oracle->roles, ROLE_REFERENCE)->runner.facts.cpu <
               QUICK_REFERENCE;
}

static bool watch_step(void *context, Evaluation *step, Score *passed, Error *err)
{
    Guide *guide = context;
    Oracle *oracle = guide->search->oracle;
    Trial *trial = &guide->covered[OF_SUBJECT].trial;
    Parent parent = {.settings = step->item.settings};

    trial->runner.limits.time = GUIDED_RUN_TIME;
    if (!oracle_solve(oracle, step, err) || !run_in_trial(trial, &step->item, &step->run, err))
        return false;
    guide->too_slow += evaluation_verdict(step) == VERDICT_TLE;
    bool has_reference = covers_reference(guide, &step->item);
    if (has_reference &&
        !instrumented_run(&guide->covered[OF_REFERENCE], &step->item, GUIDED_RUN_TIME, err))
        return false;
    bool is_new = note_run(guide, OF_SUBJECT, &parent.compared);
    is_new |= has_reference && note_run(guide, OF_REFERENCE, &parent.compared);
    if (is_new)
        note_places(guide);
    if (is_new && step->item.input.size <= LARGEST_PARENT && !trial->runner.facts.stop &&
        (!step->item.lacks_answer || !oracle->has_answers)) {
        parent.text = str_copy(blob_head(&step->item.input));
        keep_parent(guide, parent);
    } else {
        parent_free(&parent);
    }
    *passed = is_new || evaluation_verdict(step) != VERDICT_AC;
    return true;
}

Lane guide_lane(Guide *guide, int share, int64_t head_start)
{
    return (Lane){
        {make_step, guide}, share, {watch_step, .context = guide}, .head_start = head_start};
}

void guide_close(Guide *guide)
{
    FOR_EACH (parent, &guide->parents)
        parent_free(parent);
    free(guide->parents.items);
    free(guide->seen);
    hints_free(&guide->hints);
    stream_close(&guide->fresh);
    key_set_free(&guide->places);
    for (size_t i = 0; i < COUNT(guide->covered); i++)
        instrumented_close(&guide->covered[i]);
    *guide = (Guide){0};
}
