#include "search/engine/evaluation.h"

#include "base/wire.h"

enum { BLOBS = 3, BUFS = 4 };

typedef struct {
    Blob *blobs[BLOBS];
    Buf *bufs[BUFS];
} Texts;

static Texts texts_of(const Evaluation *evaluation)
{
    Evaluation *self = (Evaluation *)evaluation;

    return (Texts){
        {&self->item.input, &self->item.answer, &self->run.output},
        {&self->said, &self->run.message, &self->run.team_message, &self->run.left_file}};
}

KeptRecipe recipe_keep(Recipe recipe)
{
    KeptRecipe kept = {recipe, .is_set = true};

    if (recipe.family)
        memcpy(kept.family, recipe.family, strnlen(recipe.family, sizeof kept.family - 1));
    return kept;
}

Recipe recipe_kept(const KeptRecipe *kept)
{
    Recipe recipe = kept->recipe;

    recipe.family = *kept->family ? kept->family : NULL;
    return recipe;
}

void evaluation_restart(Evaluation *self)
{
    self->standing = INPUT_UNCHECKED;
    self->item.lacks_answer = true;
    self->is_trusted = self->run.is_ordinary = self->run.is_intermittent = false;
    self->run.subject = self->run.in_place = NULL;
    self->solved = (Provenance){0};
    self->run.outcome = (Outcome){0};
    self->objection.line = self->objection.what[0] = 0;
    blob_set(&self->item.answer, str(""));
    blob_set(&self->run.output, str(""));
    instance_free(&self->instance);
}

void evaluation_derive(Evaluation *self, const Evaluation *parent, Str input)
{
    blob_set(&self->item.input, input);
    self->item.settings = parent->item.settings;
    self->recipe = parent->recipe;
    self->maker = parent->maker;
    self->position = parent->position;
    evaluation_restart(self);
}

/* All that is no text. */
static void copy_facts(Evaluation *copy, const Evaluation *self)
{
    evaluation_derive(copy, self, str(""));
    copy->item.lacks_answer = self->item.lacks_answer;
    copy->standing = self->standing;
    copy->is_trusted = self->is_trusted;
    copy->run.subject = self->run.subject;
    copy->run.is_ordinary = self->run.is_ordinary;
    copy->run.is_intermittent = self->run.is_intermittent;
    copy->run.in_place = self->run.in_place;
    copy->solved = self->solved;
    copy->run.outcome = self->run.outcome;
    copy->run.offence = self->run.offence;
    copy->objection = self->objection;
}

void evaluation_copy(Evaluation *copy, const Evaluation *self)
{
    Texts to = texts_of(copy), from = texts_of(self);

    copy_facts(copy, self);
    case_copy(&copy->item, &self->item);
    blob_copy(&copy->run.output, &self->run.output);
    for (size_t i = 0; i < BUFS; i++)
        buf_set(to.bufs[i], buf_view(from.bufs[i]));
}

void evaluation_swap(Evaluation *a, Evaluation *b)
{
    Evaluation first = *a;
    *a = *b;
    *b = first;
}

char *evaluation_origin(const Evaluation *self)
{
    Recipe recipe = recipe_kept(&self->recipe);

    return self->maker ? text_copy(self->maker) : recipe_describe(&recipe);
}

void evaluation_pack(const Evaluation *self, Buf *message)
{
    Texts texts = texts_of(self);

    WIRE_PUT(message, *self);
    for (size_t i = 0; i < BLOBS; i++)
        wire_put_str(message, blob_view(texts.blobs[i]));
    for (size_t i = 0; i < BUFS; i++)
        wire_put_str(message, buf_view(texts.bufs[i]));
}

void evaluation_unpack(Evaluation *self, Str *message)
{
    Texts texts = texts_of(self);
    Evaluation facts;

    WIRE_GET(message, facts);
    copy_facts(self, &facts);
    for (size_t i = 0; i < BLOBS; i++)
        blob_set(texts.blobs[i], wire_get_str(message));
    for (size_t i = 0; i < BUFS; i++)
        buf_set(texts.bufs[i], wire_get_str(message));
}

void evaluation_free(Evaluation *self)
{
    Texts texts = texts_of(self);

    case_free(&self->item);
    blob_free(&self->run.output);
    for (size_t i = 0; i < BUFS; i++)
        buf_free(texts.bufs[i]);
    instance_free(&self->instance);
    *self = (Evaluation){0};
}

void evaluations_add(Evaluations *list, const Evaluation *copied)
{
    PUSH(list, (Evaluation){0});
    evaluation_copy(&list->items[list->count - 1], copied);
}

void evaluations_free(Evaluations *list)
{
    FOR_EACH (evaluation, list)
        evaluation_free(evaluation);
    free(list->items);
    *list = (Evaluations){0};
}

bool objective_assess(Objective objective, Evaluation *evaluation, Score bar, Score *score,
                      Error *err)
{
    return objective.score(objective.context, evaluation, score, err) &&
           (*score <= bar || !objective.confirm ||
            objective.confirm(objective.context, evaluation, score, err));
}
