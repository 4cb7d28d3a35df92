#include "search/stress/statement_samples.h"

#include "description/model.h"

static bool make_own(void *context, int64_t index, Evaluation *made, Error *err)
{
    const SamplesOfStatement *self = context;

    (void)err;
    if ((size_t)index >= self->own.count)
        return true;
    const StatementSample *sample = &self->list->items[index];
    evaluation_restart(made);
    made->maker = self->names.items[index];
    case_copy(&made->item, &(Case){.lacks_answer = self->drops_answers ||
                                                   !str_trim(str(sample->output)).length});
    blob_set(&made->item.input, str(sample->input));
    blob_set(&made->item.answer, str(made->item.lacks_answer ? "" : sample->output));
    return true;
}

static bool make_any(void *context, int64_t index, Evaluation *made, Error *err)
{
    const SamplesOfStatement *self = context;
    int64_t own = (int64_t)self->own.count;

    if (index < own || self->all.count == self->own.count)
        return make_own(context, index, made, err);
    return self->others->source.make(self->others->source.context, index - own, made, err);
}

void statement_samples_open(SamplesOfStatement *self, const char *statement_name, Arena *arena)
{
    size_t count = self->list->count;

    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(arena, &self->names,
                   arena_keep(arena, text_format("sample %zu of %s", i + 1, statement_name)));
    self->own = (Samples){{make_own, self}, count};
    self->all = (Samples){{make_any, self}, count + self->others->count};
}
