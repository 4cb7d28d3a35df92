#include "search/engine/new_inputs.h"

#include "generate/plan.h"
#include "run/problem/load_case.h"
#include "search/engine/editor.h"

struct InputMakers {
    Stream stream;
    KitRandom random;
    bool generates, edits;
};

static void seed_draws(NewInputs *inputs, const char *lane, int64_t index)
{
    kit_seed(&inputs->makers->random, derive_number(inputs->seed, lane, index), 0);
}

static size_t draw_below(NewInputs *inputs, size_t count)
{
    return (size_t)kit_between64(&inputs->makers->random, 0, (int64_t)count - 1);
}

/* Keeps the oracle from moving an input to another home. It returns those to put back. */
static Homes confine(NewInputs *inputs)
{
    Homes all = inputs->oracle->homes;

    if (inputs->home)
        inputs->oracle->homes = (Homes){0};
    return all;
}

static bool admit(NewInputs *inputs, Evaluation *made, Error *err)
{
    Homes all = confine(inputs);
    bool ruled = oracle_admit(inputs->oracle, made, err);

    inputs->oracle->homes = all;
    return ruled;
}

static bool draw_fresh(NewInputs *inputs, int64_t index, Evaluation *made, Error *err)
{
    KitRandom *random = &inputs->makers->random;
    Recipe recipe = stream_recipe(&inputs->makers->stream, index);

    if (inputs->sizes == MOSTLY_LARGE && !recipe.arguments.count && kit_chance(random, 67))
        recipe.size = kit_chance(random, 50) ? 100 : kit_between(random, 40, 99);
    Homes all = confine(inputs);
    bool drawn = input_from_recipe(inputs->oracle, recipe, made, err);
    inputs->oracle->homes = all;
    return drawn && admit(inputs, made, err);
}

static bool make_fresh(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;

    seed_draws(inputs, "fresh", index);
    return draw_fresh(
        inputs, inputs->sizes == MOSTLY_LARGE ? (int64_t)draw_below(inputs, SEED_MASK) : index,
        made, err);
}

static void start_from(const NewInputs *inputs, Str input, Evaluation *made)
{
    blob_set(&made->item.input, input);
    made->item.settings = inputs->makers->stream.mix.settings;
    made->maker = "edits of another input";
    evaluation_restart(made);
}

static bool draw_parent(NewInputs *inputs, Evaluation *made, Error *err)
{
    size_t choice = draw_below(inputs, 4), stored = inputs->cases ? inputs->cases->cases.count : 0;
    AUTO(Blob) input = {0};

    made->standing = INPUT_NONE;
    if (choice == 0 && inputs->parents.make &&
        !inputs->parents.make(inputs->parents.context, (int64_t)draw_below(inputs, SEED_MASK), made,
                              err))
        return false;
    if (made->standing != INPUT_NONE)
        blob_copy(&input, &made->item.input);
    else if (inputs->makers->generates && (choice == 1 || !stored))
        return draw_fresh(inputs, (int64_t)draw_below(inputs, SEED_MASK), made, err);
    else if (!case_load_input(inputs->cases,
                              &inputs->cases->cases.items[draw_below(inputs, stored)], &input, err))
        return false;
    start_from(inputs, blob_view(&input), made);
    return true;
}

/* Leaves the input as it is if the edit is not valid. */
static bool edit_once(NewInputs *inputs, Evaluation *made, Error *err)
{
    static const struct {
        EditKind kind;
        size_t starts;
    } edits[] = {{EDIT_MIRROR, MOST_MIRRORS}, {EDIT_SIMPLIFY, BOLD_EDITS}, {EDIT_VARY, SEED_MASK}};
    size_t choice = draw_below(inputs, 8);
    AUTO(Strings) edited = {0};
    AUTO(Evaluation) candidate = {0};

    choice = MIN(choice, COUNT(edits) - 1);
    if (!editor_edit(inputs->oracle, edits[choice].kind, &made->item.input,
                     (int64_t)draw_below(inputs, edits[choice].starts), 1, &edited, err))
        return false;
    if (!edited.count || !edited.items[0])
        return true;
    start_from(inputs, str(edited.items[0]), &candidate);
    if (!admit(inputs, &candidate, err))
        return false;
    if (evaluation_is_valid(&candidate))
        evaluation_swap(made, &candidate);
    return true;
}

static bool make_edited(void *context, int64_t index, Evaluation *made, Error *err)
{
    NewInputs *inputs = context;

    seed_draws(inputs, "edited", index);
    if (!draw_parent(inputs, made, err))
        return false;
    for (size_t edits = 1 + draw_below(inputs, MOST_EDITS_OF_A_CASE); edits--;)
        if (!edit_once(inputs, made, err))
            return false;
    return admit(inputs, made, err);
}

static bool make_start(void *inputs, int64_t index, Evaluation *made, Error *err)
{
    seed_draws(inputs, "start", index);
    return draw_parent(inputs, made, err);
}

bool new_inputs_open(NewInputs *inputs, Error *err)
{
    Oracle *oracle = inputs->oracle;
    InputMakers *makers = inputs->makers = allocate(1, sizeof *makers);

    makers->generates = problem_generates(oracle->problem);
    makers->edits = oracle_edits(oracle) &&
                    (makers->generates || (inputs->cases && inputs->cases->cases.count));
    if (!makers->generates && !makers->edits)
        return error_usage(err,
                           oracle_knows_validity(oracle)
                               ? "%s has no `input`, no generator and no cases to edit"
                               : "%s has no `input`, no generator and no validator, so nothing can "
                                 "tell that a new input is valid",
                           oracle->problem->name);
    makers->stream.has_fixed_settings = true;
    if (!stream_open(&makers->stream, oracle, inputs->seed, err))
        return false;
    if (inputs->home)
        makers->stream.mix.settings = inputs->home->settings;
    return true;
}

void new_inputs_add_lanes(NewInputs *inputs, Search *search)
{
    if (inputs->makers->generates)
        PUSH(&search->lanes, (Lane){{make_fresh, inputs}, .share = FRESH_SHARE});
    if (inputs->makers->edits)
        PUSH(&search->lanes, (Lane){{make_edited, inputs}, .share = EDITED_SHARE});
}

InputSource new_inputs_starts(NewInputs *inputs)
{
    return (InputSource){make_start, inputs};
}

const char *new_inputs_means(const NewInputs *inputs)
{
    const Problem *problem = inputs->oracle->problem;

    return !inputs->makers->generates   ? "edits of its cases"
           : !problem_draws(problem)    ? "its generator"
           : problem->is_from_statement ? "a description read from its statement"
           : problem->is_guessed        ? "a description inferred from its cases"
                                        : "its description";
}

void new_inputs_close(NewInputs *inputs)
{
    if (inputs->makers)
        stream_close(&inputs->makers->stream);
    free(inputs->makers);
    inputs->makers = NULL;
}
