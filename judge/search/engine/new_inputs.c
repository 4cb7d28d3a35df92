/* Small draws, large draws, a package's generators and edits each have a lane, so that each gets
 * its share of the time however dear the others' inputs are. Whatever is guessed may be wrong: a
 * draw that cannot be built, and a validator or an imported generator that falls over, only make
 * the input invalid. */
#include "search/engine/new_inputs.h"

#include "base/interrupt.h"
#include "description/edit/vary_all.h"
#include "description/generate/generate.h"
#include "description/validate.h"
#include "generate/plan.h"
#include "search/engine/input_makers.h"

static void seed_draws(NewInputs *inputs, const char *lane, int64_t index)
{
    kit_seed(&inputs->makers->random, derive_number(inputs->seed, lane, index), 0);
}

static size_t draw_below(NewInputs *inputs, size_t count)
{
    return (size_t)kit_between64(&inputs->makers->random, 0, (int64_t)count - 1);
}

static bool chance(NewInputs *inputs, int percent)
{
    return kit_chance(&inputs->makers->random, percent);
}

/* After a step that has failed. */
static bool pass_over(Evaluation *made)
{
    made->standing = INPUT_INVALID;
    return !interrupt_pending();
}

/* The oracle would try every home, which multiplies the cost of an invalid input. */
static bool admit(NewInputs *inputs, Evaluation *made, Error *err)
{
    Oracle *oracle = inputs->oracle;
    const Homes all = oracle->homes;
    Home widest[MOST_SOUNDED_HOMES] = {0};
    size_t count = MIN(inputs->makers->widest.count, COUNT(widest));

    if (made->standing == INPUT_UNCHECKED && oracle->problem->is_guessed &&
        problem_statement_forbids(oracle->problem, blob_view(&made->item.input)))
        made->standing = INPUT_INVALID;
    for (size_t i = 0; i < count; i++)
        widest[i].settings = inputs->makers->widest.items[i];
    oracle->homes = (Homes){widest, count, 0};
    bool ruled = oracle_admit(oracle, made, err);
    oracle->homes = all;
    return ruled || pass_over(made);
}

static bool admit_if_new(NewInputs *inputs, Evaluation *made, Error *err)
{
    InputMakers *makers = inputs->makers;
    bool is_small = made->item.input.size <= LARGEST_REMEMBERED;
    uint64_t hash = is_small ? text_hash(blob_head(&made->item.input)) : 0,
             *slot = &makers->rejected[hash % COUNT(makers->rejected)];

    if (is_small && *slot == hash)
        made->standing = INPUT_INVALID;
    else if (stream_repeats(&makers->stream, &made->item.input))
        made->standing = INPUT_REPEATED;
    if (!admit(inputs, made, err))
        return false;
    if (is_small && made->standing == INPUT_INVALID)
        *slot = hash;
    return true;
}

/* Fresh inputs */

static bool draw(NewInputs *inputs, const Mix *mix, Recipe recipe, bool is_tiny, Evaluation *made,
                 Error *err)
{
    const FillPlan *plan = mix->problem->described;
    bool is_own = mix->problem == inputs->oracle->problem;
    size_t bytes = 0;

    recipe.settings = made->item.settings = mix->settings;
    made->recipe = recipe_keep(recipe);
    made->standing = INPUT_NONE;
    for (int draws = 0;
         !evaluation_is_valid(made) && draws < FRESH_TRIES && bytes < MOST_REJECTED_BYTES;
         draws++) {
        evaluation_restart(made);
        if (!recipe_draw(mix->problem, &recipe, draws, &made->instance, &made->item.input, err))
            return (!is_own || mix->problem->is_guessed) && pass_over(made);
        /* Not to the end, since tiny values may be just what the validators object to. */
        bool is_changed = is_tiny && draws < FRESH_TRIES - 2;
        if (is_changed)
            input_change_all(plan, instance_make_tiny, &inputs->makers->random, &made->item.input);
        if (is_changed || !is_own)
            evaluation_restart(made);
        made->maker = is_changed ? "a draw whose values were made tiny"
                      : is_own   ? NULL
                                 : "a draw from a variant of the description";
        if (!admit_if_new(inputs, made, err))
            return false;
        bytes += made->item.input.size;
    }
    return true;
}

static const Mix *pick_mix(NewInputs *inputs)
{
    return inputs->makers->mixes.items[draw_below(inputs, inputs->makers->mixes.count)];
}

/* The first ones are the smallest, in case the reference takes exponential time. */
static bool make_small(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;
    KitRandom *random = &inputs->makers->random;

    seed_draws(inputs, "small", index);
    const Mix *mix = pick_mix(inputs);
    const FillPlan *plan = mix->problem->described;
    int64_t reach = chance(inputs, 75) ? kit_between(random, 0, TINY_REACH)
                                       : kit_between(random, TINY_REACH, MODEST_REACH);
    Recipe recipe = {.seed = (int64_t)draw_below(inputs, SEED_MASK),
                     .size = plan->largest ? size_for_reach(plan, MIN(reach, 1 + index / 3))
                                           : kit_between(random, 1, 100)};
    return draw(inputs, mix, recipe, chance(inputs, TINY_VALUES_PERCENT), made, err);
}

enum { EVEN_REACH = 300 };

/* The lines of the plan have the shapes that matter at the limits. Unless large inputs are wanted,
 * they grow slowly, since a mistake that a small one shows is quicker to shrink from there. */
static bool make_large(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;
    KitRandom *random = &inputs->makers->random;

    seed_draws(inputs, "large", index);
    const Mix *mix = pick_mix(inputs);
    const FillPlan *plan = mix->problem->described;
    bool wants_large = inputs->sizes == MOSTLY_LARGE;
    bool is_at_limits = wants_large ? index % 2 == 0 : index % LIMITS_EVERY == LIMITS_EVERY - 1;
    int64_t most =
        MIN(plan->largest, wants_large ? INT64_MAX : MIN(MODEST_REACH * (2 + index), MEDIUM_REACH));
    int64_t least = MIN(MODEST_REACH, most / 2) + 1;
    /* Up to a limit such as a subtask's 100, every size should come up. */
    int64_t reach =
        (most <= EVEN_REACH ? kit_between64 : kit_log_between)(random, least, MAX(most, 1));
    Recipe recipe = {.seed = (int64_t)draw_below(inputs, SEED_MASK),
                     .size = is_at_limits || !plan->largest ? 100 : size_for_reach(plan, reach)};
    const PlanEntry *line = mix->entries.count && chance(inputs, 67)
                                ? mix->entries.items[draw_below(inputs, mix->entries.count)]
                                : NULL;
    if (line && !line->generator.sources.count)
        recipe_follow(&recipe, line);
    return draw(inputs, mix, recipe, false, made, err);
}

static bool generate(NewInputs *inputs, Recipe recipe, Evaluation *made, Error *err)
{
    recipe.settings = inputs->makers->settings;
    if (inputs->sizes == MOSTLY_LARGE && !recipe.arguments.count && chance(inputs, 67))
        recipe.size = chance(inputs, 50) ? 100 : kit_between(&inputs->makers->random, 40, 99);
    if (!input_from_recipe(inputs->oracle, recipe, made, err))
        return inputs->oracle->problem->is_guessed && pass_over(made);
    return admit_if_new(inputs, made, err);
}

static bool make_streamed(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;

    seed_draws(inputs, "streamed", index);
    return generate(inputs, stream_recipe(&inputs->makers->stream, index), made, err);
}

static bool make_by_line(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;
    InputMakers *makers = inputs->makers;

    seed_draws(inputs, "line", index);
    const PlanEntry *line = makers->generated.items[draw_below(inputs, makers->generated.count)];
    Recipe recipe = {.seed = (int64_t)draw_below(inputs, SEED_MASK),
                     .size = kit_between64(&makers->random, line->size.low, line->size.high)};
    recipe_follow(&recipe, line);
    return generate(inputs, recipe, made, err);
}

static bool make_fresh(NewInputs *inputs, Evaluation *made, Error *err)
{
    const InputMakers *makers = inputs->makers;
    int64_t index = (int64_t)draw_below(inputs, SEED_MASK);

    if (makers->has_stream && (!makers->mixes.count || chance(inputs, 50)))
        return make_streamed(inputs, index, made, err);
    if (!makers->mixes.count)
        return make_by_line(inputs, index, made, err);
    return (chance(inputs, inputs->sizes == MOSTLY_LARGE ? 50 : 95) ? make_small : make_large)(
        inputs, index, made, err);
}

/* Edits */

static void start_from(Str input, CaseSettings settings, Evaluation *made)
{
    blob_set(&made->item.input, input);
    made->item.settings = settings;
    made->maker = "edits of another input";
    evaluation_restart(made);
}

static bool draw_parent(NewInputs *inputs, Evaluation *made, Error *err)
{
    InputMakers *makers = inputs->makers;
    bool wants_small = inputs->sizes == MOSTLY_SMALL;
    AUTO(Evaluation) parent = {0};

    if (inputs->parents.make && chance(inputs, 25) &&
        !inputs->parents.make(inputs->parents.context, (int64_t)draw_below(inputs, SEED_MASK),
                              &parent, err))
        return false;
    parent.item.settings = makers->settings;
    if (parent.standing != INPUT_NONE) {
        start_from(blob_view(&parent.item.input), makers->settings, made);
        return true;
    }
    if (makers->parents.classes.count && chance(inputs, wants_small ? 92 : 50)) {
        const KeptInput *kept = parents_draw(&makers->parents, &makers->random);
        start_from(str(kept->text), kept->settings, made);
        return true;
    }
    if (makes_fresh(makers) && (!makers->stored.count || chance(inputs, 25))) {
        if (!make_fresh(inputs, &parent, err))
            return false;
    } else {
        size_t index = draw_below(inputs, makers->stored.count);
        if (wants_small)
            index = draw_below(inputs, 1 + index);
        while (wants_small && makers->stored.items[index].size > LARGE_INPUT && index &&
               chance(inputs, 90))
            index = draw_below(inputs, index);
        parent.item.settings = makers->stored.items[index].settings;
        if (!case_load_input(inputs->cases, makers->stored.items[index].stored, &parent.item.input,
                             err))
            return false;
    }
    start_from(blob_view(&parent.item.input), parent.item.settings, made);
    return true;
}

/* Leaves it as it is if there is no such edit. */
static bool edit(NewInputs *inputs, EditKind kind, Blob *input, Error *err)
{
    static const size_t starts[] = {
        [EDIT_SIMPLIFY] = BOLD_EDITS, [EDIT_MIRROR] = MOST_MIRRORS, [EDIT_VARY] = SEED_MASK};
    const Problem *problem = inputs->oracle->problem;
    int64_t start = (int64_t)draw_below(inputs, starts[kind]);
    AUTO(Strings) edited = {0};

    if (problem->is_guessed || !problem_edits(problem))
        editor_edit_by_guess(inputs->makers->guess, kind, blob_view(input), start, 1, &edited);
    else if (!editor_edit(inputs->oracle, kind, input, start, 1, &edited, err))
        return false;
    if (edited.count && edited.items[0])
        blob_set(input, str(edited.items[0]));
    return true;
}

/* Makes a small input of a large one, by the bold cuts that stay valid. */
static bool cut_down(NewInputs *inputs, Evaluation *made, Error *err)
{
    size_t wanted = (size_t)kit_log_between(&inputs->makers->random, 32, LARGEST_KEPT);
    AUTO(Evaluation) candidate = {0};

    for (int failures = 0; failures < EDIT_TRIES && made->item.input.size > wanted;) {
        start_from(blob_view(&made->item.input), made->item.settings, &candidate);
        if (!edit(inputs, EDIT_SIMPLIFY, &candidate.item.input, err))
            return false;
        bool is_bold = candidate.item.input.size < made->item.input.size / 10 * 9;
        if (is_bold && !admit(inputs, &candidate, err))
            return false;
        failures += !evaluation_is_valid(&candidate);
        if (evaluation_is_valid(&candidate))
            evaluation_swap(made, &candidate);
    }
    return true;
}

static bool make_edited(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;
    const FillPlan *plan =
        problem_has(inputs->oracle->problem, ROLE_EDITOR) ? NULL : inputs->makers->guess.plan;
    AUTO(Evaluation) parent = {0};

    seed_draws(inputs, "edited", index);
    if (!draw_parent(inputs, &parent, err) ||
        (inputs->sizes == MOSTLY_SMALL && parent.item.input.size > LARGEST_KEPT &&
         !cut_down(inputs, &parent, err)))
        return false;
    if (evaluation_is_valid(&parent)) {
        evaluation_swap(made, &parent);
        return true;
    }
    made->standing = INPUT_NONE;
    for (int tries = 0; tries < EDIT_TRIES && !evaluation_is_valid(made); tries++) {
        start_from(blob_view(&parent.item.input), parent.item.settings, made);
        if (plan && made->item.input.size <= LARGEST_KEPT && chance(inputs, TINY_PARENTS_PERCENT))
            input_change_all(plan, instance_make_tiny, &inputs->makers->random, &made->item.input);
        /* An editor program needs a valid input, and only its variations are sure to be. */
        for (size_t edits =
                 tries || chance(inputs, 50) ? 1 : 1 + draw_below(inputs, MOST_EDITS_OF_A_CASE);
             edits--;)
            if (!edit(inputs,
                      edits || chance(inputs, 85) ? EDIT_VARY
                      : chance(inputs, 67)        ? EDIT_SIMPLIFY
                                                  : EDIT_MIRROR,
                      &made->item.input, err))
                return false;
        if (str_equal(blob_view(&made->item.input), blob_view(&parent.item.input)))
            made->standing = INPUT_REPEATED;
        if (!admit_if_new(inputs, made, err))
            return false;
    }
    return true;
}

/* While draws keep failing, as for a promise that no rule states, edits take most of their turns.
 */
static bool draw_or_edit(NewInputs *inputs, typeof(make_small) *make, int64_t *misses,
                         int64_t index, Evaluation *made, Error *err)
{
    if (*misses >= BARREN_DRAWS && index % *misses && inputs->makers->edits)
        return make_edited(inputs, -1 - index, made, err);
    bool drawn = make(inputs, index, made, err);
    *misses = made->standing == INPUT_INVALID ? *misses + 1 + *misses / 2 : 0;
    return drawn;
}

static bool make_small_or_edited(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;

    return draw_or_edit(inputs, make_small, &inputs->makers->small_misses, index, made, err);
}

static bool make_large_or_edited(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;

    return draw_or_edit(inputs, make_large, &inputs->makers->large_misses, index, made, err);
}

static void keep_as_parent(void *context, int64_t index, const Evaluation *made)
{
    InputMakers *makers = ((NewInputs *)context)->makers;

    (void)index;
    if (evaluation_is_valid(made) && made->item.input.size <= LARGEST_KEPT)
        parents_keep(&makers->parents, &made->item, &makers->random);
}

static bool make_start(void *inputs, int64_t index, Evaluation *made, Error *err)
{
    seed_draws(inputs, "start", index);
    return draw_parent(inputs, made, err) && admit(inputs, made, err);
}

static bool make_large_start(void *context, int64_t index, Evaluation *made, Error *err)
{
    enum { LARGEST_PART = 4 };
    NewInputs *inputs = context;
    const SizedCases *stored = &inputs->makers->stored;

    seed_draws(inputs, "large start", index);
    if (inputs->makers->mixes.count && (!stored->count || chance(inputs, 50)))
        return make_large(inputs, LIMITS_EVERY * (index + 1) - 1, made, err);
    if (!stored->count)
        return make_start(inputs, index, made, err);
    const SizedCase *chosen =
        &stored->items[stored->count - 1 - draw_below(inputs, 1 + stored->count / LARGEST_PART)];
    start_from(str(""), chosen->settings, made);
    return case_load_input(inputs->cases, chosen->stored, &made->item.input, err) &&
           admit(inputs, made, err);
}

bool new_inputs_open(NewInputs *inputs, Error *err)
{
    InputMakers *makers = inputs->makers = allocate(1, sizeof *makers);

    makers->oracle = inputs->oracle;
    makers->cases = inputs->cases;
    makers->home = inputs->home;
    return input_makers_choose(makers, inputs->seed, err);
}

void new_inputs_add_lanes(NewInputs *inputs, Search *search)
{
    InputMakers *makers = inputs->makers;
    bool is_large = inputs->sizes == MOSTLY_LARGE, draws = makers->mixes.count;
    /* A count knows nothing of what an input costs, so with one the dear lanes get less. */
    int scale = search->count && !is_large && draws ? CHEAP_INPUTS_FOR_A_DEAR_ONE : 1;
    const struct {
        bool is_there;
        typeof(make_small) *make;
        int share;
    } lanes[] = {
        {makers->has_stream, make_streamed, 2 * scale},
        {draws && is_large, make_large_or_edited, 2},
        {draws, make_small_or_edited, is_large ? 1 : 2 * scale},
        {draws && !is_large, make_large_or_edited, 1},
        {makers->generated.count, make_by_line, draws ? 1 : 1 + is_large},
        /* A caller's late lane waits for the last one, which should therefore be quick. */
        {makers->edits, make_edited, is_large ? 1 : (2 + !draws) * scale},
    };

    makers->stream.mix.seed = inputs->seed;
    stream_forget(&makers->stream);
    for (size_t i = 0; i < COUNT(lanes); i++)
        if (lanes[i].is_there)
            PUSH(&search->lanes,
                 (Lane){{lanes[i].make, inputs}, lanes[i].share, .finish = keep_as_parent});
}

InputSource new_inputs_starts(NewInputs *inputs)
{
    return (InputSource){make_start, inputs};
}

InputSource new_inputs_large_starts(NewInputs *inputs)
{
    return (InputSource){make_large_start, inputs};
}

bool new_inputs_take_edits(const NewInputs *inputs)
{
    const Guess *guess = &inputs->makers->guess;

    return inputs->makers->edits && (guess->plan || guess->has_strict_validators);
}

bool new_inputs_admit_edit(NewInputs *inputs, Evaluation *edited, Error *err)
{
    const FillPlan *plan = inputs->makers->guess.plan;
    AUTO(Instance) instance = plan ? instance_new(plan->description) : (Instance){0};

    if (plan && !description_validate(&instance, blob_view(&edited->item.input), NULL))
        edited->standing = INPUT_INVALID;
    return admit(inputs, edited, err);
}

const char *new_inputs_means(const NewInputs *inputs)
{
    return inputs->makers->means;
}

char *new_inputs_novelty(const NewInputs *inputs, Str input)
{
    Oracle *oracle = inputs->oracle;
    const Problem *problem = oracle->problem;

    return problem->described && (!problem->is_guessed || problem->is_from_statement)
               ? NULL
               : sounding_novelty(&(Sounding){oracle->roles, inputs->cases, oracle->ask_validators},
                                  input);
}

void new_inputs_close(NewInputs *inputs)
{
    if (inputs->makers)
        input_makers_free(inputs->makers);
    free(inputs->makers);
    inputs->makers = NULL;
}
