/* A descent asks the editor for smaller inputs a page at a time, and takes the first for which
 * the predicate holds. A candidate counts only if it is shorter, or as long and earlier in byte
 * order, so the descent ends. A patient search then leaves that local minimum by a few random edits
 * that keep the predicate, descends again, and repeats while that gains something. No step depends
 * on the clock, except the one that stops it all.
 *
 * A problem with no editor and no description gets one that is inferred from the input and a few
 * others. What that leaves is then cut as plain text, if a validator can say which cuts are valid.
 */
#include "search/engine/shrink.h"

#include "base/interrupt.h"
#include "base/processors.h"
#include "description/generate/generate.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"
#include "description/parse.h"
#include "description/validate.h"
#include "description/write.h"
#include "run/problem/guess.h"
#include "run/problem/stated.h"
#include "search/engine/certainty.h"
#include "search/engine/editor.h"
#include "search/engine/likeness.h"
#include "search/engine/reduce.h"
#include "search/engine/sources.h"

typedef struct {
    Shrinker given;
    const Problem *problem;
    ShrinkEffort effort;
    bool has_warned;
    int64_t looked_at, draws;
    int64_t confirming_time; /* It is kept back from the budget. */
    Evaluation candidate;
    bool lacks_editor;
    const FillPlan *guess;  /* To simplify by, where it lacks one; NULL for plain text. */
    const Examples *models; /* If not NULL, a candidate must be like these. */
    uint64_t *rejected;     /* Hashes of texts that were turned down. A collision evicts. */
} Shrink;

static bool is_smaller(Str a, const Blob *b)
{
    return a.length != b->size ? a.length < b->size
                               : memcmp(a.data, blob_view(b).data, a.length) < 0;
}

static bool is_over(Shrink *shrink)
{
    shrink->effort.cut_short |= budget_is_spent(shrink->given.budget);
    return shrink->effort.cut_short;
}

/* A candidate may break any rule, and a validator that falls over on it has not accepted it. */
static bool is_valid(Shrink *shrink, Evaluation *candidate)
{
    Error failure;

    if (oracle_validate(shrink->given.oracle, candidate, &failure))
        return evaluation_is_valid(candidate);
    if (!shrink->has_warned && !interrupt_pending())
        host_warn(shrink->given.oracle->roles->host,
                  "a smaller input is taken as invalid, because %s", failure.message);
    shrink->has_warned = true;
    return false;
}

static bool score_candidate(Shrink *shrink, Score *score, Error *err)
{
    Evaluation *candidate = &shrink->candidate;

    if (!is_valid(shrink, candidate))
        return true;
    shrink->effort.runs++;
    if (shrink->given.holds.score(shrink->given.holds.context, candidate, score, err))
        return true;
    *score = 0;
    /* Without a validator, a fault of the reference is how an invalid input shows. */
    return (candidate->standing == INPUT_BREAKS_REFERENCE &&
            !oracle_knows_validity(shrink->given.oracle)) ||
           error_wrap(err, "on this input:\n%.*s\nwhile shrinking",
                      STR_ARGS(evaluation_excerpt(candidate)));
}

/* The text becomes the current input if the predicate holds for it. */
static bool try_text(Shrink *shrink, const char *text, Evaluation *current, bool *is_taken,
                     Error *err)
{
    uint64_t hash = text_hash(str(text)), *slot = &shrink->rejected[hash % REMEMBERED_CANDIDATES];
    Score score = 0;

    *is_taken = false;
    shrink->looked_at++;
    if (*slot == hash || (shrink->models && !is_like_examples(shrink->models, str(text))))
        return true;
    evaluation_derive(&shrink->candidate, current, str(text));
    int64_t enforced = budget_enforce(budget_less(shrink->given.budget, shrink->confirming_time));
    bool scored = score_candidate(shrink, &score, err), was_cut_off = budget_lift(enforced);
    shrink->effort.cut_short |= was_cut_off;
    if (!scored || was_cut_off)
        return was_cut_off;
    if ((*is_taken = score > 0)) {
        evaluation_swap(current, &shrink->candidate);
        shrink->confirming_time = current->run.outcome.wall + OVERTIME / 5;
    } else {
        *slot = hash;
    }
    shrink->given.oracle->roles->host->observer->progress("Shrinking", (size_t)shrink->effort.runs,
                                                          0);
    return true;
}

static bool simplify(Shrink *shrink, const Blob *input, int64_t first, Strings *page, Error *err)
{
    int64_t count = input->size > LARGE_INPUT ? LARGE_PAGE : PAGE;
    Str text = blob_view(input);

    if (!shrink->lacks_editor)
        return editor_edit(shrink->given.oracle, EDIT_SIMPLIFY, input, first, count, page, err);
    if (shrink->guess)
        editor_edit_structure(shrink->guess, EDIT_SIMPLIFY, text, first, count, page);
    else
        reduce_text(text, !oracle_knows_validity(shrink->given.oracle), first, count, page);
    return true;
}

/* Successes in a row at one place or just before it, which left the input as long as it was. */
typedef struct {
    int64_t place;
    int count;
} Streak;

/* Where to go on after a success at the position. In a streak the edit before it, which is mostly a
 * larger step, gets another turn. One that still creeps after a step for each bit is left behind.
 */
static int64_t place_after_success(Streak *streak, int64_t position, bool is_shorter, int *gains)
{
    enum { LONGEST_STREAK = 64 };

    ++*gains;
    if (is_shorter || !streak->count || position > streak->place) {
        *streak = (Streak){position, !is_shorter};
        return position;
    }
    if (++streak->count < LONGEST_STREAK)
        return MAX(position - 1, 0);
    *gains -= streak->count;
    streak->count = 0;
    return streak->place + 1;
}

/* After a success it goes on from the same place, because the edits before it have just failed.
 * It ends when a whole round brings nothing. */
static bool descend(Shrink *shrink, Evaluation *current, Error *err)
{
    Streak streak = {0};
    int gains = 0;

    for (int64_t position = 0; !is_over(shrink);) {
        AUTO(Strings) page = {0};
        if (!simplify(shrink, &current->item.input, position, &page, err))
            return false;
        if (!page.count && !gains)
            break;
        if (!page.count) {
            position = 0;
            gains = streak.count = 0;
        }
        for (size_t i = 0; i < page.count && !is_over(shrink); i++, position++) {
            size_t size = current->item.input.size;
            bool is_taken = false;
            if (page.items[i] && is_smaller(str(page.items[i]), &current->item.input) &&
                !try_text(shrink, page.items[i], current, &is_taken, err))
                return false;
            if (is_taken) {
                position =
                    place_after_success(&streak, position, current->item.input.size < size, &gains);
                break;
            }
        }
    }
    return true;
}

/* One step to a neighbour, if a page of them has one that will do. */
static bool wander(Shrink *shrink, Evaluation *current, int64_t seed, Error *err)
{
    AUTO(Strings) page = {0};
    bool is_taken = false;

    shrink->looked_at++;
    if (!editor_edit(shrink->given.oracle, EDIT_VARY, &current->item.input, seed, PAGE, &page, err))
        return false;
    for (size_t i = 0; i < page.count && !is_taken && !is_over(shrink); i++)
        if (!str_is(blob_view(&current->item.input), page.items[i]) &&
            !try_text(shrink, page.items[i], current, &is_taken, err))
            return false;
    return true;
}

/* A smaller input may be nothing like this one, so fresh small ones get a turn too. */
static bool restart(Shrink *shrink, const Evaluation *best, Evaluation *current, Error *err)
{
    const FillPlan *plan = shrink->problem->described;
    int largest = size_for_reach(plan, MIN((int64_t)best->item.input.size / 2, 8));
    AUTO(Instance) instance = {0};
    AUTO(Buf) text = {0};
    bool is_taken = false;

    for (int i = 0; i < RESTART_DRAWS && !is_taken && !is_over(shrink); i++) {
        Draw draw = {NULL, shrink->draws++, plan->largest ? 1 + i % largest : 1 + i % 100};
        /* The description may be too hard to generate, and still serve to shrink. */
        if (!description_generate(plan, draw, &instance, NULL, err))
            return true;
        buf_resize(&text, 0);
        instance_write(&instance, &text);
        if (text.length < 2 * best->item.input.size &&
            !try_text(shrink, buf_text(&text), current, &is_taken, err))
            return false;
    }
    return true;
}

/* A sign or a digit more than the description's smallest input has; 0 without one. */
static size_t nearly_least_size(const Problem *problem)
{
    AUTO(Instance) instance = {0};
    AUTO(Buf) text = {0};
    size_t least = SIZE_MAX;
    Error unbuilt;

    for (int seed = 0; seed < 8; seed++) {
        if (!problem->described || !description_generate(problem->described, (Draw){NULL, seed, 1},
                                                         &instance, NULL, &unbuilt))
            return 0;
        buf_resize(&text, 0);
        instance_write(&instance, &text);
        least = MIN(least, text.length + 1);
    }
    return least;
}

static bool escape(Shrink *shrink, Evaluation *best, Error *err)
{
    /* A description's edits are all valid and its descent is stronger, so it needs fewer. */
    bool draws = problem_draws(shrink->problem);
    int64_t patience = shrink->given.patience / (draws ? 2 : 1);
    int64_t last_gain = shrink->looked_at, seed = 0;
    size_t least = nearly_least_size(shrink->problem);
    AUTO(Evaluation) current = {0};

    evaluation_copy(&current, best);
    for (int round = 0; shrink->looked_at - last_gain < patience && best->item.input.size > least &&
                        !is_over(shrink);
         round++) {
        if (round % 2 && draws && shrink->given.patience >= QUICK_PATIENCE &&
            !restart(shrink, best, &current, err))
            return false;
        for (int step = 0; step < WANDER_STEPS; step++)
            if (!wander(shrink, &current, seed++, err))
                return false;
        if (!descend(shrink, &current, err))
            return false;
        if (current.item.input.size < best->item.input.size)
            last_gain = shrink->looked_at;
        if (is_smaller(blob_view(&current.item.input), &best->item.input))
            evaluation_copy(best, &current);
        else if (current.item.input.size > 2 * best->item.input.size)
            evaluation_copy(&current, best);
    }
    return true;
}

/* The generator's inputs, or the small stored ones, show which of this one's traits are chance. */
static void add_other_examples(const Shrink *shrink, const Case *like, bool is_confined,
                               Examples *examples)
{
    enum { GENERATED = 6, GENERATED_TO_CONFINE = 64 };
    Oracle *oracle = shrink->given.oracle;
    Budget for_more = budget_part(budget_share(shrink->given.budget, 0.3), 2 * SECOND);
    AUTO(Stream) stream = {0};
    AUTO(Evaluation) made = {0};
    Error ignored;

    if (oracle->problem->cases)
        examples_add_stored(examples, oracle->roles, LARGE_INPUT, &ignored);
    if ((examples->count > GENERATED && !is_confined) || !problem_generates(oracle->problem) ||
        !stream_open(&stream, oracle, 0, &ignored))
        return;
    for (int64_t i = 0;
         i < GENERATED || (is_confined && i < GENERATED_TO_CONFINE && !budget_is_spent(for_more));
         i++)
        if (input_from_recipe(oracle, stream_recipe(&stream, i), &made, &ignored) &&
            made.item.input.size <= MAX(like->input.size, LARGE_INPUT))
            examples_add(examples, "", blob_view(&made.item.input));
}

static bool descend_by_guess(Shrink *shrink, Evaluation *best, Error *err)
{
    bool is_checked = oracle_knows_validity(shrink->given.oracle), is_tidy = true;
    /* Nothing would object to an invalid input, so only the generator shows what is valid. */
    bool is_confined = !is_checked && problem_has(shrink->problem, ROLE_GENERATOR) &&
                       !problem_has(shrink->problem, ROLE_REFERENCE);
    InferMode mode = is_confined ? INFER_CONFINED : INFER_CAUTIOUS;
    AUTO(Examples) examples = {0};
    AUTO(Arena) arena = {0};

    examples_add(&examples, "", blob_view(&best->item.input));
    add_other_examples(shrink, &best->item, is_confined, &examples);
    shrink->models = is_confined ? &examples : NULL;
    shrink->guess = guess_description(&examples, mode, &arena);
    if (!shrink->guess && examples.count > 1)
        shrink->guess = guess_description(&(Examples){examples.items, 1, 0}, mode, &arena);
    Buf *tidy = &examples.items[0].text;
    if (shrink->guess && !str_equal(buf_view(tidy), blob_view(&best->item.input)) &&
        !try_text(shrink, buf_text(tidy), best, &is_tidy, err))
        return false;
    bool is_guessed = shrink->guess && is_tidy;
    if (is_guessed && !descend(shrink, best, err))
        return false;
    /* Once more without the rules that may be chance. */
    if (is_checked && (shrink->guess = guess_description(&examples, INFER_LOOSE, &arena)) &&
        !descend(shrink, best, err))
        return false;
    shrink->guess = NULL;
    bool done = (is_guessed && !is_checked) || descend(shrink, best, err);
    shrink->models = NULL;
    return done;
}

/* The statement's description, if it is safe to go by and accepts the input; or NULL. */
static const FillPlan *stated_plan(const Shrink *shrink, Str input, Arena *arena)
{
    Statement statement;
    const Description *description;
    Error unused;

    if (!shrink->problem->statement ||
        !stated_read_if_safe(shrink->given.oracle->roles, LARGE_INPUT, arena, &statement,
                             &unused) ||
        !description_parse((DescriptionText){statement.description, "", {1, 1}}, NULL, arena,
                           &description, &unused))
        return NULL;
    AUTO(Instance) instance = instance_new(description);
    return description_validate(&instance, input, NULL) ? fill_plan_make(description) : NULL;
}

/* Validators may allow what the statement's description does not, so with them it goes on. */
static bool descend_without_editor(Shrink *shrink, Evaluation *best, Error *err)
{
    AUTO(Arena) arena = {0};
    const FillPlan *stated = stated_plan(shrink, blob_view(&best->item.input), &arena);

    shrink->guess = stated;
    bool done = !stated || descend(shrink, best, err);
    shrink->guess = NULL;
    return done && ((stated && !oracle_knows_validity(shrink->given.oracle)) ||
                    descend_by_guess(shrink, best, err));
}

/* A guess may not fit an input that has come from elsewhere. */
static bool has_editor_for(const Problem *problem, Str input)
{
    if (!problem->is_guessed)
        return problem_edits(problem);
    AUTO(Instance) instance =
        problem->described ? instance_new(problem->described->description) : (Instance){0};
    return problem->described && description_validate(&instance, input, NULL);
}

static bool search(Shrink *shrink, Evaluation *best, Error *err)
{
    shrink->lacks_editor = !has_editor_for(shrink->problem, blob_view(&best->item.input));
    if (!(shrink->lacks_editor ? descend_without_editor : descend)(shrink, best, err))
        return false;
    if (!problem_edits(shrink->problem))
        return true;
    shrink->lacks_editor = false;
    bool is_costly = (LIMIT_VERDICTS & VERDICT_BIT(evaluation_verdict(best))) ||
                     best->item.input.size > LARGE_INPUT;
    return is_costly || !shrink->given.patience || escape(shrink, best, err);
}

/* A program that fails only now and then keeps the input on which it was seen to. */
static bool confirm(Objective holds, Evaluation *best, Evaluation *before, Error *err)
{
    Score score = 1;

    if (str_equal(blob_view(&best->item.input), blob_view(&before->item.input)))
        return true;
    if (holds.confirm && !holds.confirm(holds.context, best, &score, err))
        return false;
    if (score > 0)
        evaluation_swap(before, best);
    return true;
}

static bool shrink_once(Shrinker shrinker, Evaluation *evaluation, ShrinkEffort *effort, Error *err)
{
    int64_t started = shrinker.budget.now();
    AUTO(Arena) arena = {0};
    AUTO(Evaluation) best = {0};
    Shrink state = {shrinker, shrinker.oracle->problem,
                    .confirming_time = evaluation->run.outcome.wall / 2,
                    .rejected = arena_allocate(&arena, REMEMBERED_CANDIDATES, sizeof(uint64_t))};

    evaluation_copy(&best, evaluation);
    int64_t enforced = budget_enforce(shrinker.budget);
    Pin pin = pin_after(sched_getcpu(), 0);
    bool done = search(&state, &best, err);
    pin_release(&pin);
    if (interrupt_absorb())
        done = state.effort.cut_short = true;
    done = done && confirm(shrinker.holds, &best, evaluation, err);
    if (budget_lift(enforced))
        done = state.effort.cut_short = true;
    evaluation_free(&state.candidate);
    state.effort.time = shrinker.budget.now() - started;
    if (effort)
        *effort = state.effort;
    return done;
}

/* Again if a short cut has been found wrong meanwhile, since it may have hidden smaller inputs. */
bool shrink(Shrinker shrinker, Evaluation *evaluation, ShrinkEffort *effort, Error *err)
{
    Host *host = shrinker.oracle->roles->host;
    Haste usual = host_set_haste(host, HASTE_IN_PLACE);
    int64_t differed;
    bool done;

    do {
        differed = host->shortcuts->differed;
        done = shrink_once(shrinker, evaluation, effort, err);
    } while (done && differed != host->shortcuts->differed && !budget_is_spent(shrinker.budget));
    host_set_haste(host, usual);
    return done;
}

bool shrink_failure(Oracle *oracle, Subject *subject, Budget budget, bool is_thorough,
                    Evaluation *failure, ShrinkEffort *effort, Error *err)
{
    Failure fails = {oracle, subject,
                     .verdicts = verdicts_for_shrinking(oracle, evaluation_verdict(failure)),
                     .needs_certainty = !evaluation_only_differs(oracle->problem, failure)};
    int64_t patience = subject->is_cheap ? QUICK_PATIENCE : SLOW_PATIENCE;

    return shrink((Shrinker){oracle, failure_objective(&fails), budget, is_thorough ? patience : 0},
                  failure, effort, err);
}
