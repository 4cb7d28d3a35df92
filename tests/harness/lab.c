#include "harness/lab.h"

#include "base/clock.h"
#include "harness/harness.h"

#include <inttypes.h>
#include <stdio.h>

static Lab lab;
/* Far ahead of the real one, so that no real timer rings. */
static int64_t now = INT64_C(1) << 54;

int64_t lab_now(void)
{
    return now;
}

Budget lab_budget(int64_t time)
{
    return budget_on_clock(lab_now, time);
}

static Numbers numbers_in(const Case *item)
{
    Numbers numbers = {0};
    int64_t number;

    for (Str rest = blob_view(&item->input); str_next_int(&rest, &number);)
        PUSH(&numbers, number);
    return numbers;
}

static Verdict call(LabFunction *function, const Case *item, Blob *output)
{
    Numbers input = numbers_in(item);
    int64_t printed = 0;
    Verdict verdict = function(&input, &printed);
    AUTO(Text) text = text_format("%" PRId64 "\n", printed);

    blob_set(output, str(text));
    free(input.items);
    return verdict;
}

static bool ask_validator(Roles *roles, const Case *item, bool measure, Validation *validation,
                          Error *err)
{
    Numbers input = numbers_in(item);

    (void)roles;
    (void)measure;
    (void)err;
    validation->valid = !lab.validator || lab.validator(&input, &item->settings);
    buf_set(&validation->said, str(validation->valid ? "" : "the lab says no"));
    free(input.items);
    return true;
}

typedef struct {
    LabFunction *function;
    const Case *item;
    Blob output;
    Verdict verdict;
} Call;

static bool call_ordinarily(void *context, RunSummary *summary, Error *err)
{
    Call *self = context;

    (void)err;
    self->verdict = call(self->function, self->item, &self->output);
    *summary = (RunSummary){digest_add(self->verdict, blob_view(&self->output)), lab.run_time,
                            self->verdict == VERDICT_TLE};
    return true;
}

/* As a runner does it, in a twentieth of an ordinary run's time. Otherwise it calls `quick`. */
static Verdict call_in_place(LabProgram *program, LabFunction *ordinary, LabFunction *quick,
                             const Case *item, Blob *output)
{
    Shortcut *shortcut = program && program->when_in_place && lab.host.haste == HASTE_IN_PLACE
                             ? shortcuts_find(lab.host.shortcuts, program->name, program->name)
                             : NULL;
    Call again = {ordinary, .item = item};
    bool differs = false;
    Error err;

    lab.host.latest = (Provenance){0};
    if (!program || !shortcut_is_open(shortcut))
        return call(quick, item, output);
    Verdict verdict = call(program->when_in_place, item, output);
    uint64_t digest = digest_add(verdict, blob_view(output));
    if (sampler_picks(&program->sampler, shortcut, lab.run_time / 20)) {
        cross_check_run(
            (CrossCheck){lab.host.shortcuts, shortcut, call_ordinarily, .context = &again}, digest,
            &err);
        differs = again.verdict != VERDICT_TLE &&
                  digest_add(again.verdict, blob_view(&again.output)) != digest;
    }
    if (differs)
        blob_swap(output, &again.output);
    else
        lab.host.latest = (Provenance){true, shortcut};
    blob_free(&again.output);
    return differs ? again.verdict : verdict;
}

static bool solve(Roles *roles, Case *item, Error *err)
{
    Verdict verdict =
        call_in_place(lab.reference_in_place, lab.reference, lab.reference, item, &item->answer);

    (void)roles;
    item->lacks_answer = verdict == VERDICT_TLE;
    return verdict != VERDICT_RE || error_judge(err, "the lab's reference failed");
}

static bool run(Subject *subject, RunKind kind, const Case *item, Run *run, Error *err)
{
    LabProgram *program = subject->context;
    Verdict verdict = call_in_place(kind == RUN_QUICK ? program : NULL, program->function,
                                    kind == RUN_QUICK && program->when_forked ? program->when_forked
                                                                              : program->function,
                                    item, &run->output);
    int64_t time = verdict == VERDICT_TLE ? lab.problem.limits.time : lab.run_time;

    (void)err;
    program->runs++;
    run->in_place = lab.host.latest.in_place;
    now += time;
    run->outcome = (Outcome){verdict, .cpu = time, .wall = time};
    if (verdict == VERDICT_AC && !item->lacks_answer &&
        !str_equal(blob_view(&run->output), blob_view(&item->answer))) {
        run->outcome.verdict = VERDICT_WA;
        run->outcome.signature = (uint64_t)strtoll(buf_text(&run->output.head), NULL, 10);
    }
    return true;
}

Lab *lab_open(const char *settings, LabFunction *reference)
{
    const Node *root;
    Error err;

    oracle_close(&lab.oracle);
    arena_free(&lab.arena);
    shortcuts_close(lab.host.shortcuts);
    lab = (Lab){.host = {.observer = &SILENT_OBSERVER, .jobs = 1, .shortcuts = shortcuts_open()},
                .problem = problem_defaults("lab"),
                .roles = {.host = &lab.host, .problem = &lab.problem},
                .reference = reference,
                .run_time = MILLISECOND};
    EXPECT_OK(document_parse(str(settings), "lab.yaml", &lab.arena, &root, &err) &&
              problem_read(root, &lab.problem, &lab.arena, &err));
    lab.problem.cases = NULL;
    lab.oracle = (Oracle){&lab.roles, &lab.problem, ask_validator,
                          solve,      solve,        .has_answers = reference != NULL};
    return &lab;
}

LabProgram *lab_program(LabFunction *function)
{
    static int programs;
    LabProgram *program = arena_allocate(&lab.arena, 1, sizeof *program);

    *program = (LabProgram){{run, true, true, .context = program, .roles = &lab.roles},
                            .function = function};
    snprintf(program->name, sizeof program->name, "lab%d", programs++);
    return program;
}

Evaluation lab_input(const char *text)
{
    Evaluation input = {0};
    Error err;

    evaluation_derive(&input, &input, str(text));
    EXPECT_OK(oracle_admit(&lab.oracle, &input, &err) && oracle_solve(&lab.oracle, &input, &err));
    return input;
}

Verdict sum(const Numbers *input, int64_t *printed)
{
    for (size_t i = 1; i < input->count; i++)
        *printed += input->items[i];
    return VERDICT_AC;
}

Verdict always_wrong(const Numbers *input, int64_t *printed)
{
    *printed = 1;
    return sum(input, printed);
}
