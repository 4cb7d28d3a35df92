#include "search/stress/samples.h"

#include "base/clock.h"
#include "base/excerpt.h"
#include "base/interrupt.h"
#include "run/trial/trial.h"
#include "search/engine/pace.h"

/* A brute force may never finish a large sample, and the search needs the time more. */
#define REFERENCE_SHARE 0.3
#define MOST_REFERENCE_TIME (4 * SECOND)
#define TIME_FOR_A_SAMPLE (1 * SECOND)

typedef struct {
    const Samples *samples;
    Oracle *oracle;
    SampleRecord *record;
    size_t validated;
    Strings answered; /* The names of those that the reference is to be checked on. */
    Strings passed;
    Buf fault; /* The reference's. */
} Check;

static void check_free(Check *check)
{
    strings_free(&check->answered);
    strings_free(&check->passed);
    buf_free(&check->fault);
}
DEFINE_AUTO(Check, check_free)

static bool make_sample(const Samples *samples, int64_t index, Evaluation *made, Error *err)
{
    made->standing = INPUT_NONE;
    return samples->source.make(samples->source.context, index, made, err);
}

static bool make_checked(void *context, int64_t index, Evaluation *made, Error *err)
{
    const CheckedSamples *checked = context;
    AUTO(Evaluation) sample = {0};

    if (!make_sample(checked->samples, index, &sample, err))
        return false;
    if (sample.standing == INPUT_NONE)
        return true;
    oracle_adopt(checked->oracle, &sample.item, sample.maker, made);
    made->standing = sample.item.lacks_answer ? INPUT_VALID : INPUT_SOLVED;
    return true;
}

Lane samples_lane(CheckedSamples *checked)
{
    return (Lane){{make_checked, checked}, .share = 1};
}

static void add_block(Buf *message, const char *title, Str text, size_t around)
{
    enum { SHOWN_BYTES = 330 };
    AUTO(Buf) excerpt = {0};

    excerpt_around(text, around, &excerpt);
    buf_printf(message, "\n%s:%s", title, text.length ? "" : " nothing");
    Str rest = str_head(buf_view(&excerpt), SHOWN_BYTES), line;
    while (str_split(&rest, '\n', &line))
        buf_printf(message, "\n    %.*s", STR_ARGS(line));
    if (excerpt.length > SHOWN_BYTES)
        buf_append(message, str(" [...]"));
}

static bool make_validated(void *context, int64_t index, Evaluation *made, Error *err)
{
    Check *check = context;
    const Problem *problem = check->oracle->problem;
    Oracle quiet = *check->oracle; /* A rejection here is none of a search's. */
    AUTO(Buf) input = {0};

    quiet.objection = (Buf){0};
    bool ruled = make_sample(check->samples, index, made, err) &&
                 (oracle_admit(&quiet, made, err) || error_wrap(err, "on %s", made->maker));
    buf_free(&quiet.objection);
    if (!ruled || made->standing == INPUT_NONE)
        return ruled;
    if (evaluation_is_valid(made)) {
        check->validated++;
        if (!made->item.lacks_answer)
            strings_add(&check->answered, made->maker);
        return true;
    }
    bool is_described = problem->described && !problem->is_guessed && !made->instance.description;
    add_block(&input, "Input", blob_view(&made->item.input), 0);
    return error_usage(err, "the %s rejects %s: %.*s%s\n%s",
                       is_described ? "description" : "validator", made->maker,
                       STR_ARGS(str_head(str_trim(buf_view(&made->said)), 600)), buf_text(&input),
                       is_described ? "Give the description the statement's layout and limits. A "
                                      "search tries small inputs first, whatever the limits are"
                                    : "Correct the validator, or the sample");
}

static size_t first_difference(Str a, Str b)
{
    size_t at = 0;

    while (at < MIN(a.length, b.length) && a.data[at] == b.data[at])
        at++;
    return at;
}

/* `printed` is NULL if the reference did not end well. */
static void blame_reference(Check *check, const Evaluation *sample, Str reason, const Blob *printed)
{
    const Problem *problem = check->oracle->problem;
    Str expected = blob_view(&sample->item.answer);
    size_t at = printed ? first_difference(expected, blob_view(printed)) : 0;

    buf_printf(&check->fault, "the reference %s fails %s, so it cannot judge other programs: %.*s",
               problem->programs[ROLE_REFERENCE].sources.items[0], sample->maker,
               STR_ARGS(str_head(str_trim(reason), 400)));
    add_block(&check->fault, "Input", blob_view(&sample->item.input), 0);
    add_block(&check->fault, "Expected", expected, at);
    if (printed)
        add_block(&check->fault, "The reference printed", blob_view(printed), at);
    if (printed && printed->size && !problem_has(problem, ROLE_CHECKER))
        buf_printf(&check->fault,
                   "\nIf that is right too, the problem has several right answers, and needs "
                   "--checker FILE%s",
                   str_contains(expected, ".") ? ", or --tolerance for decimals" : "");
}

static bool reference_fails(void *context, Evaluation *sample, Score *fails, Error *err)
{
    Check *check = context;
    Roles *roles = check->oracle->roles;
    AUTO(Case) solved = {0};
    AUTO(Ruling) ruling = {0};

    *fails = 0;
    if (sample->item.lacks_answer)
        return true;
    case_copy(&solved, &sample->item);
    if (!roles_solve_if_able(roles, &solved, TIME_FOR_A_SAMPLE, err)) {
        if (err->kind != ERROR_JUDGE || interrupt_pending())
            return false;
        blame_reference(check, sample, str(err->message), NULL);
    } else if (solved.lacks_answer) {
        return true;
    } else if (!reference_judge(roles, &sample->item, &solved.answer, &ruling, err)) {
        return false;
    } else if (ruling_rejects(&ruling)) {
        blame_reference(check, sample, buf_view(&ruling.reason), &solved.answer);
    } else {
        strings_add(&check->passed, sample->maker);
    }
    *fails = check->fault.length > 0;
    return true;
}

static bool check_reference(Check *check, Budget budget, Error *err)
{
    CheckedSamples checked = {check->samples, check->oracle};
    AUTO(Search) search = {check->oracle,
                           budget_part(budget_share(budget, REFERENCE_SHARE), MOST_REFERENCE_TIME),
                           .stop = {reference_fails, .context = check}, .is_local = true};

    PUSH(&search.lanes, samples_lane(&checked));
    if (!search_run(&search, err))
        return false;
    if (check->fault.length)
        return error_judge(err, "%s", buf_text(&check->fault));
    check->record->reference_passed = (int64_t)check->passed.count;
    FOR_EACH (name, &check->answered)
        if (!strings_contain(&check->passed, *name))
            strings_add(&check->record->unchecked, *name);
    return true;
}

bool samples_check(const Samples *samples, Oracle *oracle, Budget budget, SampleRecord *record,
                   Error *err)
{
    AUTO(Check) check = {samples, oracle, .record = record};
    AUTO(Search) search = {oracle, budget, .is_local = true};

    record->count = (int64_t)samples->count;
    PUSH(&search.lanes, (Lane){{make_validated, &check}, .share = 1});
    if (!search_run(&search, err))
        return false;
    if (check.validated < samples->count)
        return error_usage(err, "the time ran out while the samples were being read and "
                                "validated; give a longer --time");
    return !problem_has(oracle->problem, ROLE_REFERENCE) || !oracle->problem->kind->has_output ||
           check_reference(&check, budget, err);
}

bool samples_answer(const Samples *samples, Evaluation *evaluation, Error *err)
{
    AUTO(Evaluation) sample = {0};
    Case *item = &evaluation->item;

    for (size_t i = 0; i < samples->count && item->lacks_answer; i++) {
        if (!make_sample(samples, (int64_t)i, &sample, err))
            return false;
        if (sample.item.lacks_answer ||
            !str_equal(str_trim(blob_view(&sample.item.input)), str_trim(blob_view(&item->input))))
            continue;
        blob_swap(&item->answer, &sample.item.answer);
        item->lacks_answer = false;
    }
    return true;
}
