/* A descent asks the editor for smaller inputs a page at a time, and takes the first that still
 * fails. A candidate counts only if it is shorter, or as long and earlier in byte order, so the
 * descent ends. A thorough search then leaves that local minimum by a few random edits that keep
 * the failure, descends again, and repeats while that gains something. No step depends on the
 * clock, except the one that stops it all.
 *
 * A problem with no editor and no description gets one that is inferred from the input and a few
 * others. What that leaves is then cut as plain text, if a validator can say which cuts are valid.
 */
#include "search/shrink.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/processors.h"
#include "description/generate/generate.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"
#include "description/write.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "problem/guess.h"
#include "problem/pace.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/reduce.h"

/* Candidates for each request to the editor. Large ones come few at a time, to bound memory. */
enum { PAGE = 32, LARGE_PAGE = 2, LARGE_INPUT = 64 * KIB };
/* Slots for texts that did not fail: more than a search tries within its default budget. */
enum { REMEMBERED = 1 << 16 };
/* Candidates without a gain before giving up: about a second's worth, forked or not. */
enum { QUICK_PATIENCE = 3000, SLOW_PATIENCE = 300 };
/* Random edits between descents. One alone is usually undone by the next descent. */
enum { WANDER_STEPS = 6 };

typedef struct {
    Tester *tester; /* NULL where it is the reference that fails. */
    Roles *roles;
    Verdict verdict;
    const char *fault; /* How the reference fails. */
    bool has_warned;
    int64_t deadline, looked_at, draws;
    ShrinkEffort *effort;
    const Fingerprints *forbidden;
    Attempt candidate;
    const FillPlan *guess; /* To simplify by, where the problem cannot edit; NULL for plain text. */
    uint64_t *rejected;    /* Hashes of texts that did not fail. A collision evicts. */
} Shrink;

static uint64_t fingerprint(Str text)
{
    Digest digest = hash_of(text);
    return digest_number(&digest);
}

void fingerprints_add(Fingerprints *set, Str text)
{
    PUSH(set, fingerprint(text));
}

bool fingerprints_have(const Fingerprints *set, Str text)
{
    uint64_t wanted = fingerprint(text);

    FOR_EACH (known, set)
        if (*known == wanted)
            return true;
    return false;
}

static bool is_smaller(Str a, const Blob *b)
{
    return a.length != b->size ? a.length < b->size
                               : memcmp(a.data, blob_view(b).data, a.length) < 0;
}

static bool is_over(Shrink *shrink)
{
    shrink->effort->cut_short |= clock_now() > shrink->deadline || interrupt_pending();
    return shrink->effort->cut_short;
}

/* Two messages about a program's end, apart from the numbers in them. */
static bool faults_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-0123456789");
        b += strspn(b, "-0123456789");
        if (!*a || *a != *b)
            return *a == *b;
    }
}

/* A candidate may break any rule, and a validator that falls over on it has not accepted it. */
static bool is_valid(Shrink *shrink, const Case *item)
{
    AUTO(Validation) validation = {0};
    Error failure;

    if (roles_validate(shrink->roles, item, false, &validation, &failure))
        return validation.valid;
    if (!shrink->has_warned && !interrupt_pending())
        host_warn(shrink->roles->host, "a smaller input is taken as invalid, because %s",
                  failure.message);
    shrink->has_warned = true;
    return false;
}

static bool try_candidate(Shrink *shrink, bool *fails, Error *err)
{
    Attempt *candidate = &shrink->candidate;
    /* Only a wrong answer needs the right one, unless the reference stands in for a validator. */
    candidate->item.lacks_answer = shrink->tester && shrink->verdict != VERDICT_WA &&
                                   shrink->roles->problem->kind->has_output &&
                                   problem_validates(shrink->roles->problem);
    bool solved =
        candidate->item.lacks_answer ||
        (shrink->tester ? roles_solve_if_quick : roles_solve)(shrink->roles, &candidate->item, err);

    shrink->effort->runs += solved || !shrink->tester;
    if (!shrink->tester) {
        *fails = !solved && faults_alike(err->message, shrink->fault);
        return true;
    }
    if (!solved) /* Without a validator, that is how an invalid input shows. */
        return !problem_validates(shrink->roles->problem) ||
               error_wrap(err, "on this valid input:\n%.*s\nwhile shrinking",
                          STR_ARGS(str_head(blob_head(&candidate->item.input), 600)));
    if (!tester_try(shrink->tester, candidate, err))
        return false;
    *fails = candidate->outcome.verdict == shrink->verdict;
    return true;
}

/* Leaves the text in the candidate. */
static bool still_fails(Shrink *shrink, const char *text, bool *fails, Error *err)
{
    uint64_t hash = fingerprint(str(text));

    *fails = false;
    shrink->looked_at++;
    if (shrink->rejected[hash % REMEMBERED] == hash ||
        (shrink->forbidden && fingerprints_have(shrink->forbidden, str(text))))
        return true;
    blob_set(&shrink->candidate.item.input, str(text));
    if (is_valid(shrink, &shrink->candidate.item) && !try_candidate(shrink, fails, err))
        return false;
    if (!*fails)
        shrink->rejected[hash % REMEMBERED] = hash;
    shrink->roles->host->observer->progress("Shrinking", (size_t)shrink->effort->runs, 0);
    return true;
}

static bool simplify(Shrink *shrink, const Blob *input, int64_t first, Strings *page, Error *err)
{
    int64_t count = input->size > LARGE_INPUT ? LARGE_PAGE : PAGE;
    Str text = blob_view(input);

    if (problem_edits(shrink->roles->problem))
        return editor_edit(shrink->roles, EDIT_SIMPLIFY, input, first, count, page, err);
    if (shrink->guess)
        editor_edit_structure(shrink->guess, EDIT_SIMPLIFY, text, first, count, page);
    else if (text.length && !memchr(text.data, '\0', text.length))
        reduce_text(text, !problem_validates(shrink->roles->problem), first, count, page);
    return true;
}

/* After a success it goes on from the same place, because the edits before it have just failed.
 * It ends when a whole round brings nothing. */
static bool descend(Shrink *shrink, Attempt *current, Error *err)
{
    bool improved = false;

    for (int64_t position = 0; !is_over(shrink);) {
        AUTO(Strings) page = {0};
        if (!simplify(shrink, &current->item.input, position, &page, err))
            return false;
        if (!page.count && !improved)
            break;
        if (!page.count) {
            position = 0;
            improved = false;
        }
        for (size_t i = 0; i < page.count && !is_over(shrink); i++, position++) {
            bool fails = false;
            if (page.items[i] && is_smaller(str(page.items[i]), &current->item.input) &&
                !still_fails(shrink, page.items[i], &fails, err))
                return false;
            if (fails) {
                attempt_swap(current, &shrink->candidate);
                improved = true;
                break;
            }
        }
    }
    return true;
}

static void copy_attempt(Attempt *to, const Attempt *from)
{
    blob_copy(&to->item.input, &from->item.input);
    blob_copy(&to->item.answer, &from->item.answer);
    to->item.settings = from->item.settings;
    to->item.lacks_answer = from->item.lacks_answer;
    to->outcome = from->outcome;
}

/* One step to a failing neighbour, if a page of them has one. */
static bool wander(Shrink *shrink, Attempt *current, int64_t seed, Error *err)
{
    AUTO(Strings) page = {0};
    bool fails = false;

    shrink->looked_at++;
    if (!editor_edit(shrink->roles, EDIT_VARY, &current->item.input, seed, PAGE, &page, err))
        return false;
    for (size_t i = 0; i < page.count && !fails && !is_over(shrink); i++)
        if (!str_is(blob_view(&current->item.input), page.items[i]) &&
            !still_fails(shrink, page.items[i], &fails, err))
            return false;
    if (fails)
        attempt_swap(current, &shrink->candidate);
    return true;
}

/* A smaller failure may be nothing like this one, so fresh small inputs get a turn too. */
static bool restart(Shrink *shrink, const Attempt *best, Attempt *current, Error *err)
{
    enum { DRAWS = 300 };
    const FillPlan *plan = shrink->roles->problem->described;
    int largest = size_for_reach(plan, MIN((int64_t)best->item.input.size / 2, 8));
    AUTO(Instance) instance = {0};
    AUTO(Buf) text = {0};
    bool fails = false;

    for (int i = 0; i < DRAWS && !fails && !is_over(shrink); i++) {
        Draw draw = {NULL, shrink->draws++, plan->largest ? 1 + i % largest : 1 + i % 100};
        if (!description_generate(plan, draw, &instance, NULL, err))
            return true; /* The description may be too hard to generate, and still serve to shrink.
                          */
        buf_resize(&text, 0);
        instance_write(&instance, &text);
        if (text.length < 2 * best->item.input.size &&
            !still_fails(shrink, buf_text(&text), &fails, err))
            return false;
    }
    if (fails)
        attempt_swap(current, &shrink->candidate);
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

static bool escape(Shrink *shrink, Attempt *best, Error *err)
{
    /* A description's edits are all valid and its descent is stronger, so it needs fewer. */
    int64_t patience = (tester_is_quick(shrink->tester) ? QUICK_PATIENCE : SLOW_PATIENCE) /
                       (problem_draws(shrink->roles->problem) ? 2 : 1);
    int64_t last_gain = shrink->looked_at, seed = 0;
    size_t least = nearly_least_size(shrink->roles->problem);
    AUTO(Attempt) current = {0};

    copy_attempt(&current, best);
    for (int round = 0; shrink->looked_at - last_gain < patience && best->item.input.size > least &&
                        !is_over(shrink);
         round++) {
        if (round % 2 && problem_draws(shrink->roles->problem) && tester_is_quick(shrink->tester) &&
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
            copy_attempt(best, &current);
        else if (current.item.input.size > 2 * best->item.input.size)
            copy_attempt(&current, best);
    }
    return true;
}

/* The generator's inputs, or the small stored ones, show which of this one's traits are chance. */
static void add_other_examples(Roles *roles, const Case *like, Examples *examples)
{
    enum { GENERATED = 6 };
    AUTO(Mix) mix = {0};
    AUTO(Blob) input = {0};
    Error ignored;

    if (roles->problem->cases)
        examples_add_stored(examples, roles, LARGE_INPUT, &ignored);
    if (examples->count > GENERATED || !problem_generates(roles->problem) ||
        !mix_open(&mix, roles, 0, &ignored))
        return;
    for (int64_t i = 0; i < GENERATED; i++) {
        Recipe recipe = mix_recipe(&mix, i);
        if (roles_generate(roles, &recipe, &input, &ignored) &&
            input.size <= MAX(like->input.size, LARGE_INPUT))
            examples_add(examples, "", blob_view(&input));
    }
}

static bool descend_by_guess(Shrink *shrink, Attempt *best, Error *err)
{
    bool is_checked = problem_validates(shrink->roles->problem), fails = true;
    AUTO(Examples) examples = {0};
    AUTO(Arena) arena = {0};

    examples_add(&examples, "", blob_view(&best->item.input));
    add_other_examples(shrink->roles, &best->item, &examples);
    shrink->guess = guess_description(&examples, INFER_CAUTIOUS, &arena);
    if (!shrink->guess && examples.count > 1)
        shrink->guess =
            guess_description(&(Examples){examples.items, 1, 0}, INFER_CAUTIOUS, &arena);
    Buf *tidy = &examples.items[0].text;
    if (shrink->guess && !str_equal(buf_view(tidy), blob_view(&best->item.input))) {
        if (!still_fails(shrink, buf_text(tidy), &fails, err))
            return false;
        if (fails)
            attempt_swap(best, &shrink->candidate);
    }
    bool is_guessed = shrink->guess && fails;
    if (is_guessed && !descend(shrink, best, err))
        return false;
    /* Once more without the rules that may be chance. */
    if (is_checked && (shrink->guess = guess_description(&examples, INFER_LOOSE, &arena)) &&
        !descend(shrink, best, err))
        return false;
    shrink->guess = NULL;
    return (is_guessed && !is_checked) || descend(shrink, best, err);
}

static bool search(Shrink *shrink, Attempt *best, bool thorough, Error *err)
{
    bool costly = shrink->verdict == VERDICT_TLE || shrink->verdict == VERDICT_MLE ||
                  shrink->verdict == VERDICT_OLE;

    if (!problem_edits(shrink->roles->problem))
        return descend_by_guess(shrink, best, err);
    return descend(shrink, best, err) &&
           (!thorough || costly || best->item.input.size > LARGE_INPUT ||
            escape(shrink, best, err));
}

/* `best` starts as a copy of the failure. */
static bool run(Shrink shrink, const Attempt *failure, ShrinkOptions options, Attempt *best,
                Error *err)
{
    int64_t started = clock_now();
    AUTO(Arena) arena = {0};
    AUTO(Pin) pin = pin_after(sched_getcpu(), 0);

    shrink.deadline = started + options.budget;
    shrink.forbidden = options.forbidden;
    shrink.candidate.item.settings = failure->item.settings;
    shrink.rejected = arena_allocate(&arena, REMEMBERED, sizeof(uint64_t));
    copy_attempt(best, failure);
    bool searched = search(&shrink, best, options.thorough, err);
    if (interrupt_absorb())
        searched = shrink.effort->cut_short = true;
    attempt_free(&shrink.candidate);
    shrink.effort->time = clock_now() - started;
    return searched;
}

bool shrink_failure(Tester *tester, Attempt *failure, ShrinkOptions options, ShrinkEffort *effort,
                    Error *err)
{
    AUTO(Attempt) best = {0};

    if (!run((Shrink){tester, tester->roles, failure->outcome.verdict, .effort = effort}, failure,
             options, &best, err))
        return false;
    if (str_equal(blob_view(&best.item.input), blob_view(&failure->item.input)))
        return true;
    if ((best.item.lacks_answer && !roles_solve_if_quick(tester->roles, &best.item, err)) ||
        !tester_confirm(tester, &best, err))
        return false;
    /* A program that fails only now and then keeps the input on which it was seen to. */
    if (best.outcome.verdict == failure->outcome.verdict)
        attempt_swap(failure, &best);
    return true;
}

bool shrink_reference_fault(Roles *roles, Attempt *failure, int64_t budget, ShrinkEffort *effort,
                            Error *err)
{
    AUTO(Attempt) best = {0};
    Error fault;

    if (!run((Shrink){NULL, roles, .fault = buf_text(&failure->message), .effort = effort}, failure,
             (ShrinkOptions){.budget = budget}, &best, err))
        return false;
    if (!roles_solve(roles, &best.item, &fault)) {
        buf_set(&best.message, str(fault.message));
        attempt_swap(failure, &best);
    }
    return true;
}
