#include "search/debug/supply.h"

#include "description/edit/vary_all.h"
#include "description/generate/generate.h"
#include "generate/plan.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "search/engine/constants.h"
#include "search/engine/editor.h"
#include "search/engine/pace.h"

enum { MOST_CENTRES = 64, MOST_EXAMPLES = 64, LARGEST_EXAMPLE = 64 * KIB };
/* The ranges of a small case or two have room for hardly any other input. */
enum { MOST_TO_WIDEN = 2 };
/* A layout that was inferred wrongly is given up once the reference has refused so many more. */
enum { MOST_REFUSALS = 30, REFUSALS_FOR_EACH_TAKEN = 10 };
enum { DRAWN_SHARE = 3, NEAR_SHARE = 4, OTHER_ANSWERS_SHARE = 2 };
/* Of the edits, those of an input that was known at the start. The rest wander further. */
enum { FIRST_CENTRE_PERCENT = 50 };
/* A generator's size for small inputs. */
enum { SMALL_SIZE = 50 };
#define BRIEF_TIME (100 * MILLISECOND)
#define SLOW_INPUT (20 * MILLISECOND)

static bool is_new(Supply *supply, const Blob *input)
{
    int64_t before = supply->seen_count;

    supply->seen_count = distinct_add(supply->seen, 0, text_hash(str_trim(blob_view(input))) >> 2);
    return supply->seen_count > before;
}

void supply_centre_on(Supply *supply, const Case *item)
{
    AUTO(Evaluation) centre = {0};

    if (!case_is_stream(item) || supply->centres.count >= MOST_CENTRES ||
        (supply->centres.count && item->input.size > LARGEST_CLIMBED))
        return;
    case_copy(&centre.item, item);
    evaluations_add(&supply->centres, &centre);
}

static void note_known(Supply *supply, const Case *item, bool is_sure, Examples *examples)
{
    if (is_new(supply, &item->input) && is_sure && case_is_stream(item) &&
        examples->count < MOST_EXAMPLES &&
        (item->input.size <= LARGEST_EXAMPLE || !examples->count))
        examples_add(examples, "", blob_view(&item->input));
}

/* An input that is not valid may send the reference into an endless loop. */
static bool solve_briefly(Roles *roles, Case *item, Error *err)
{
    const int64_t time = 3 * BRIEF_TIME + (int64_t)item->input.size;

    item->lacks_answer = false;
    return roles_solve_if_able(roles, item, time, err);
}

/* Such a description takes only tidy white space. */
static void infer_description(Supply *supply, const Examples *examples)
{
    supply->inferred = *supply->oracle.problem;
    supply->inferred.described = guess_description(
        examples, examples->count <= MOST_TO_WIDEN ? INFER_WIDENED : INFER_CAUTIOUS,
        &supply->arena);
    supply->inferred.is_guessed = true;
    if (!supply->inferred.described)
        return;
    supply->oracle.problem = &supply->inferred;
    supply->is_doubtful = !oracle_knows_validity(&supply->oracle);
    if (supply->is_doubtful)
        supply->oracle.solve_if_quick = solve_briefly;
    FOR_EACH (centre, &supply->centres) {
        AUTO(Examples) tidy = {0};
        examples_add(&tidy, "", blob_view(&centre->item.input));
        blob_set(&centre->item.input, buf_view(&tidy.items[0].text));
    }
}

bool supply_open(Supply *supply, const Oracle *oracle, const CaseSet *cases,
                 const Witnesses *witnesses, int64_t seed, Error *err)
{
    const Problem *problem = oracle->problem;
    AUTO(Examples) examples = {0};
    AUTO(Case) item = {0};

    *supply = (Supply){*oracle, problem_generates(problem) && cases_take_streams(cases),
                       .seed = seed, .seen = distinct_new()};
    supply->oracle.objection = (Buf){0};
    for (size_t i = 0; witnesses && i < witnesses->count; i++) {
        const Witness *witness = &witnesses->items[i];
        note_known(supply, &witness->item, !witness->is_doubtful, &examples);
        if (witness_fails(witness))
            supply_centre_on(supply, &witness->item);
    }
    for (size_t i = 0; cases && i < MIN(cases->cases.count, MOST_EXAMPLES); i++) {
        if (!case_load(oracle->roles, cases, &cases->cases.items[i], &item, err))
            return false;
        note_known(supply, &item, true, &examples);
        if (!witnesses)
            supply_centre_on(supply, &item);
    }
    supply->first_centres = supply->centres.count;
    /* Beside a generator's own inputs, doubtful ones would only weaken a proof. */
    if (supply->centres.count && examples.count && !problem_edits(problem) &&
        (!supply->generates || oracle_knows_validity(oracle)))
        infer_description(supply, &examples);
    if (supply->centres.count)
        supply->settings = supply->centres.items[0].item.settings;
    supply->has_answers =
        oracle->has_answers && (supply->generates || supply->oracle.problem == &supply->inferred ||
                                (supply->centres.count && oracle_edits(oracle)));
    supply->nearby = (Nearby){&supply->oracle, &supply->centres, .seed = seed};
    return !supply->generates || stream_open(&supply->stream, &supply->oracle, seed, err);
}

bool supply_open_for(Supply *supply, const Study *study, const Source *source, int64_t seed,
                     Error *err)
{
    if (!supply_open(supply, &study->oracle, study->cases, &study->witnesses, seed, err))
        return false;
    constants_find_in_any_language(source, &supply->nearby.hints);
    constants_find_in_story(study->oracle.problem, &supply->nearby.hints);
    supply->voted = study->voted;
    supply->has_answers |= study->voted != NULL;
    supply->is_doubtful &= !study->voted;
    return true;
}

static bool make_voted(void *context, int64_t index, Evaluation *made, Error *err)
{
    const Supply *supply = context;

    (void)err;
    if ((size_t)index < supply->voted->count)
        evaluation_copy(made, &supply->voted->items[index]);
    return true;
}

static bool make_near(void *context, int64_t index, Evaluation *made, Error *err)
{
    Supply *supply = context;
    KitRandom random;

    if (supply->refusals >= MOST_REFUSALS)
        return true;
    supply->drawn_at = 0;
    kit_seed(&random, (uint64_t)supply->seed, (uint64_t)index);
    size_t count =
        kit_chance(&random, FIRST_CENTRE_PERCENT) ? supply->first_centres : supply->centres.count;
    const Evaluation *centre = &supply->centres.items[kit_between(&random, 0, (int)count - 1)];
    evaluation_derive(made, centre, blob_view(&centre->item.input));
    made->maker = "an edit of a failing input";
    return editor_vary(&supply->oracle, &made->item.input, &random,
                       kit_chance(&random, HINTED_PERCENT) ? &supply->nearby.hints : NULL, err);
}

static Recipe small_recipe(const Supply *supply, int64_t index)
{
    const Problem *problem = supply->oracle.problem;
    Mix inferred = {problem, supply->seed, .settings = supply->settings};
    Recipe recipe =
        supply->generates ? stream_recipe(&supply->stream, index) : mix_recipe(&inferred, index);

    if (!recipe_is_drawn(problem, &recipe))
        recipe.size = MIN(recipe.size, SMALL_SIZE);
    else if (problem->described->largest > supply->reach)
        recipe.size = MIN(recipe.size, size_for_reach(problem->described, supply->reach));
    return recipe;
}

/* A short input is slow only for its large numbers, so those that are slow get half of the time. */
static bool make_drawn(void *context, int64_t index, Evaluation *made, Error *err)
{
    Supply *supply = context;
    int64_t now = clock_now(), taken = supply->drawn_at ? now - supply->drawn_at : 0;
    Recipe recipe = small_recipe(supply, index);
    KitRandom random;

    if (supply->refusals >= MOST_REFUSALS)
        return true;
    supply->overspent = MAX(supply->overspent + (taken > SLOW_INPUT ? taken : -taken), 0);
    supply->drawn_at = now;
    if (!input_from_recipe(&supply->oracle, recipe, made, err))
        return false;
    if (!supply->overspent || !recipe_is_drawn(supply->oracle.problem, &recipe))
        return true;
    kit_seed(&random, (uint64_t)recipe.seed, 1);
    input_change_all(supply->oracle.problem->described, instance_make_tiny, &random,
                     &made->item.input);
    evaluation_restart(made);
    return true;
}

void supply_join(Supply *supply, Search *search, int64_t reach)
{
    bool is_inferred = supply->oracle.problem == &supply->inferred;

    supply->reach = reach;
    if (supply->voted) {
        PUSH(&search->lanes, (Lane){{make_voted, supply}, .share = 1});
        return;
    }
    if (supply->centres.count && (is_inferred || oracle_edits(&supply->oracle)))
        PUSH(&search->lanes, (Lane){{make_near, supply}, .share = NEAR_SHARE});
    if (supply->generates || is_inferred)
        PUSH(&search->lanes, (Lane){{make_drawn, supply}, .share = DRAWN_SHARE});
    if (supply->generates && !is_inferred && nearby_is_possible(&supply->oracle))
        PUSH(&search->lanes, nearby_lane(&supply->nearby, OTHER_ANSWERS_SHARE, 0));
}

/* The lines of the plan in turn; without any, the generator's families. */
static bool make_extreme(void *context, int64_t index, Evaluation *made, Error *err)
{
    Supply *supply = context;
    const Mix *mix = &supply->stream.mix;
    Recipe recipe = stream_recipe(&supply->stream, index);

    recipe.size = 100;
    if (mix->entries.count) {
        const PlanEntry *entry = mix->entries.items[(size_t)index % mix->entries.count];
        recipe = (Recipe){.seed = recipe.seed, .size = entry->size.high, .settings = mix->settings};
        recipe_follow(&recipe, entry);
    }
    return input_from_recipe(&supply->oracle, recipe, made, err);
}

void supply_join_limits(Supply *supply, Search *search)
{
    if (supply->generates)
        PUSH(&search->lanes, (Lane){{make_extreme, supply}, .share = 1});
}

bool supply_answer(Supply *supply, Evaluation *input, bool *is_usable, Error *err)
{
    if (!(*is_usable = is_new(supply, &input->item.input)))
        return true;
    bool is_solved = oracle_solve(&supply->oracle, input, err);
    *is_usable =
        is_solved && !(supply->is_doubtful && supply->has_answers && input->item.lacks_answer);
    if (supply->is_doubtful)
        supply->refusals += *is_usable ? -REFUSALS_FOR_EACH_TAKEN : 1;
    if (input->standing != INPUT_BREAKS_REFERENCE)
        return is_solved;
    input->standing = INPUT_INVALID;
    return true;
}

void supply_close(Supply *supply)
{
    nearby_close(&supply->nearby);
    stream_close(&supply->stream);
    evaluations_free(&supply->centres);
    free(supply->seen);
    buf_free(&supply->oracle.objection);
    arena_free(&supply->arena);
}

Subject brief_subject(Roles *roles, const Program *program, int64_t usual_time)
{
    Limits limits = roles->problem->limits;

    limits.time = MIN(limits.time, BRIEF_TIME + 2 * usual_time);
    return subject_of(roles, program, limits);
}

Subject study_brief_subject(const Study *study)
{
    const Outcome *first = &study->witnesses.items[0].outcome;

    return brief_subject(study->roles, study->program,
                         first->verdict == VERDICT_TLE ? 0 : first->cpu);
}
