#include "search/engine/undefined.h"

#include "base/interrupt.h"
#include "generate/plan.h"
#include "run/problem/load_case.h"

/* Above 0 if there is an objection, and the same for all those to one line. */
static Score line_score(const Evaluation *evaluation)
{
    const Objection *objection = &evaluation->objection;

    return objection->line ? (Score)((int64_t)objection->file << 32 | objection->line) : 0;
}

bool undefined_is_findable(const Oracle *oracle, const Language *language)
{
    return oracle->problem->kind->has_output &&
           can_instrument(oracle->roles->host, language, BUILD_SANITIZED);
}

bool undefined_look(Instrumented *sanitized, Evaluation *evaluation, Evidence *notes, Error *err)
{
    int64_t time = evaluation->item.input.size <= LARGEST_PARENT ? SMALL_INPUT_TIME
                                                                 : 2 * sanitized->limits.time;
    Error unusable;

    if (instrumented_open(sanitized) &&
        !sanitizer_run(sanitized, &evaluation->item, time, &evaluation->objection, &unusable) &&
        !interrupt_pending())
        sanitized->refusal = text_copy(unusable.message);
    if (interrupt_pending())
        return error_interrupted(err);
    if (sanitized->refusal)
        buf_set(&notes->sanitizer_trouble, str(sanitized->refusal));
    notes->tally.sanitized += !sanitized->refusal && !sanitized->trial.runner.facts.stop;
    if (!objection_is_authors(&evaluation->objection, sanitized->source))
        evaluation->objection = (Objection){.line = 0};
    return true;
}

bool undefined_look_at_cases(Oracle *oracle, Instrumented *sanitized, const CaseSet *cases,
                             Budget budget, Evaluation *found, Evidence *notes, Error *err)
{
    AUTO(Case) item = {0};

    for (size_t i = 0; i < cases->cases.count && !found->objection.line && !sanitized->refusal &&
                       !budget_is_spent(budget);
         i++) {
        if (!case_load(oracle->roles, cases, &cases->cases.items[i], &item, err))
            return false;
        oracle_adopt(oracle, &item, cases->cases.items[i].name, found);
        if (!undefined_look(sanitized, found, notes, err))
            return false;
    }
    return true;
}

static bool make_input(void *context, int64_t index, Evaluation *made, Error *err)
{
    Sanitizing *self = context;
    const Guide *guide = self->guide;
    const Mix *mix = &self->stream->mix;
    size_t waiting = MIN(guide->kept - self->parents, guide->parents.count);
    bool is_extremes_turn = index % (waiting ? EXTREME_EVERY : 2) == 0;

    if (self->sanitized.refusal)
        return true;
    if (is_extremes_turn && self->extremes < mix->entries.count) {
        const PlanEntry *entry = mix->entries.items[self->extremes++];
        Recipe recipe = {
            .seed = mix->seed & SEED_MASK, .size = entry->size.high, .settings = mix->settings};
        recipe_follow(&recipe, entry);
        return input_from_recipe(self->search->oracle, recipe, made, err);
    }
    if (!waiting)
        return input_from_recipe(self->search->oracle, stream_recipe(self->stream, index), made,
                                 err);
    self->parents = guide->kept - waiting + 1;
    guide_recall(&guide->parents.items[guide->parents.count - waiting], made);
    return true;
}

/* Only an input that they object to is run in the ordinary build too. A large one also shows which
 * lines it reaches, since the guide's own are small. */
static bool watch_input(void *context, Evaluation *evaluation, Score *passed, Error *err)
{
    Sanitizing *self = context;
    bool is_for_coverage = !evaluation->maker && evaluation->item.input.size > LARGEST_PARENT;

    if (!undefined_look(&self->sanitized, evaluation, &self->search->notes, err))
        return false;
    *passed = line_score(evaluation);
    return !is_for_coverage || guide_cover(self->guide, &evaluation->item, err);
}

/* Goals are scored in their order, so a line that none of them has goes to the first that is free.
 */
static bool score_new_line(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    const Search *search = context;

    (void)err;
    *score = line_score(evaluation);
    FOR_EACH (goal, &search->goals)
        *score = goal->score == *score ? 0 : *score;
    return true;
}

void sanitizing_join(Sanitizing *self, int64_t repeats)
{
    Search *search = self->search;

    PUSH(&search->lanes, (Lane){{make_input, self},
                                SANITIZER_SHARE,
                                {watch_input, .context = self},
                                STEPS_BEFORE_SANITIZERS,
                                .repeats = repeats});
    for (int i = 0; i < MOST_UNDEFINED; i++)
        PUSH(&search->goals, (Goal){{score_new_line, .context = search}, .enough = 1});
}

void sanitizing_collect(const Sanitizing *self, Evaluations *found)
{
    FOR_EACH (goal, &self->search->goals) {
        bool is_new = goal->gains;
        FOR_EACH (known, found)
            is_new &= line_score(known) != goal->score;
        if (is_new)
            evaluations_add(found, &goal->best);
    }
}

typedef struct {
    Oracle *oracle;
    Instrumented *sanitized;
    Score line;
} SameLine;

/* Without a validator, the reference must at least be able to solve it. */
static bool score_same_line(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    const SameLine *same = context;
    AUTO(Evidence) unwanted = {0};

    if ((!oracle_knows_validity(same->oracle) && !oracle_solve(same->oracle, evaluation, err)) ||
        !undefined_look(same->sanitized, evaluation, &unwanted, err))
        return false;
    *score = line_score(evaluation) == same->line;
    return true;
}

bool undefined_shrink(Oracle *oracle, Instrumented *sanitized, Budget budget, Evaluation *found,
                      ShrinkEffort *effort, Error *err)
{
    SameLine same = {oracle, sanitized, line_score(found)};

    return shrink((Shrinker){oracle, {score_same_line, .context = &same}, .budget = budget}, found,
                  effort, err);
}
