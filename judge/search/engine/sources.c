#include "search/engine/sources.h"

#include "base/interrupt.h"
#include "description/edit/vary_all.h"
#include "run/toolchain/cross_check.h"

uint64_t text_hash(Str text)
{
    return digest_add(0, text);
}

bool input_from_recipe(Oracle *oracle, Recipe recipe, Evaluation *made, Error *err)
{
    size_t bytes = 0;

    made->recipe = recipe_keep(recipe);
    made->maker = NULL;
    made->item.settings = recipe.settings;
    evaluation_restart(made);
    if (!recipe_is_drawn(oracle->problem, &recipe))
        return roles_generate(oracle->roles, &recipe, &made->item.input, err);
    for (int draws = 0; !evaluation_is_valid(made) && draws < MOST_DRAWS &&
                        (draws < FEWEST_DRAWS || bytes < MOST_REJECTED_BYTES);
         draws++) {
        evaluation_restart(made);
        if (!recipe_draw(oracle->problem, &recipe, draws, &made->instance, &made->item.input,
                         err) ||
            !oracle_admit(oracle, made, err))
            return false;
        bytes += made->item.input.size;
    }
    return true;
}

bool stream_open(Stream *stream, Oracle *oracle, int64_t seed, Error *err)
{
    stream->oracle = oracle;
    if (!mix_open(&stream->mix, oracle->roles, seed, err))
        return false;
    if (oracle->homes.count)
        stream->mix.settings = oracle->homes.items[0].settings;
    if (problem_draws(oracle->problem))
        stream->as_graph = drawing_open_as_graph(oracle->problem->described, seed);
    return true;
}

Recipe stream_recipe(const Stream *stream, int64_t index)
{
    Recipe recipe = mix_recipe(&stream->mix, index);

    if (stream->has_fixed_settings)
        recipe.settings = stream->mix.settings;
    return recipe;
}

bool stream_repeats(Stream *stream, const Blob *input)
{
    if (input->size > LARGEST_REMEMBERED)
        return false;
    int64_t differed = stream->oracle->roles->host->shortcuts->differed;
    if (stream->recent && stream->differed != differed) /* They must be tried again. */
        memset(stream->recent, 0, REMEMBERED_INPUTS * sizeof *stream->recent);
    stream->differed = differed;
    if (!stream->recent)
        stream->recent = allocate(REMEMBERED_INPUTS, sizeof *stream->recent);
    uint64_t hash = text_hash(blob_head(input)), *slot = &stream->recent[hash % REMEMBERED_INPUTS];
    bool is_known = *slot == hash;
    *slot = hash;
    return is_known;
}

void stream_forget(Stream *stream)
{
    free(stream->recent);
    stream->recent = NULL;
}

/* It leaves the standing at INPUT_NONE if that has not given a valid input. */
static bool make_as_graph(Stream *stream, int64_t index, Evaluation *made, Error *err)
{
    const Mix *mix = &stream->as_graph->mix;
    /* Its own stream has no need to start small. */
    Recipe recipe = mix_recipe(mix, (index - INPUTS_BEFORE_GRAPHS) / GRAPH_EVERY + MIX_TOUR_START);
    AUTO(Instance) instance = {0};

    made->standing = INPUT_NONE;
    if (!recipe_draw(mix->problem, &recipe, 0, &instance, &made->item.input, err))
        return !interrupt_pending();
    made->recipe = recipe_keep(recipe);
    made->maker = "the description, with its pairs as the edges of a graph";
    made->item.settings = stream->mix.settings;
    evaluation_restart(made);
    if (!oracle_validate(stream->oracle, made, err))
        return false;
    made->standing = evaluation_is_valid(made) ? made->standing : INPUT_NONE;
    return true;
}

static bool make_tiny(Stream *stream, Evaluation *made, Error *err)
{
    KitRandom random;

    kit_seed(&random, (uint64_t)made->recipe.recipe.seed, 1);
    input_change_all(stream->oracle->problem->described, instance_make_tiny, &random,
                     &made->item.input);
    made->maker = "the first, tiny inputs";
    evaluation_restart(made);
    return oracle_admit(stream->oracle, made, err);
}

static void work_ahead(Stream *stream, int64_t index)
{
    Recipe recipes[BATCH_SIZE];

    if (!stream->works_ahead || index < MAX(stream->next_batch, INPUTS_BEFORE_BATCHES))
        return;
    for (int i = 0; i < BATCH_SIZE; i++)
        recipes[i] = stream_recipe(stream, index + i);
    bool has_worked = roles_work_ahead(stream->oracle->roles, recipes, BATCH_SIZE);
    stream->next_batch = index + (has_worked ? BATCH_SIZE : INPUTS_AFTER_FAILED_BATCH);
}

static bool make_from_stream(void *context, int64_t index, Evaluation *made, Error *err)
{
    Stream *stream = context;

    work_ahead(stream, index);
    /* The tour of the plan's lines keeps its turns. */
    Recipe recipe = stream_recipe(stream, index);
    bool is_graph = stream->as_graph && index >= INPUTS_BEFORE_GRAPHS && index % GRAPH_EVERY == 0 &&
                    !recipe.line;
    if (is_graph && !make_as_graph(stream, index, made, err))
        return false;
    if ((!is_graph || made->standing == INPUT_NONE) &&
        !input_from_recipe(stream->oracle, recipe, made, err))
        return false;
    if (index < stream->tiny_start && !make_tiny(stream, made, err))
        return false;
    if (evaluation_is_valid(made) && stream_repeats(stream, &made->item.input))
        made->standing = INPUT_REPEATED;
    if (made->standing == INPUT_UNCHECKED && stream->blames_generator) {
        made->standing = INPUT_PROMISED;
        made->is_trusted = index >= ALWAYS_VALIDATED && index % THEN_VALIDATED_EVERY;
    }
    return true;
}

InputSource stream_source(Stream *stream)
{
    return (InputSource){make_from_stream, stream};
}

void stream_close(Stream *stream)
{
    mix_free(&stream->mix);
    drawing_close(stream->as_graph);
    free(stream->recent);
    *stream = (Stream){0};
}

static bool make_from_list(void *context, int64_t index, Evaluation *made, Error *err)
{
    const Evaluations *list = context;

    (void)err;
    if ((size_t)index < list->count)
        evaluation_copy(made, &list->items[index]);
    return true;
}

InputSource list_source(Evaluations *list)
{
    return (InputSource){make_from_list, list};
}
