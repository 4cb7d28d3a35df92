/* The mutants go onto a switchboard, where the smallest stored cases catch most of them. One that
 * is left may be searched there. But before anything is said of it, it is built as any program is,
 * and meets all the stored cases. `harden` does that first for as many as it has time for, since
 * only they can meet large inputs, and since a narrower type or a smaller array needs a build. */
#include "search/mutation/survivors.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "run/problem/load_case.h"
#include "search/mutation/mutate.h"

/* Of the time for mutants: for the boards, in `harden`. */
#define SCREENING_SHARE 0.6
/* A long program's mutants need several. */
enum { MOST_BOARDS = 3 };
/* The cases for screening: the smallest, while a mutant's runs on them take about this long. */
#define SCREENING_TIME (100 * MILLISECOND)
enum { MOST_SCREENING_CASES = 300, MOST_SCREENING_BYTES = 2 * MIB };
/* Where no --time bounds it, the processor time for all mutants' runs on the stored cases: in a
 * search of the usual minute, and with --count. */
#define MOST_RUN_TIME (40 * SECOND)
#define MOST_RUN_TIME_WITH_COUNT (8 * SECOND)

typedef struct {
    size_t index;
    Case item;
} LoadedCase;

typedef struct {
    Hardening *hardening;
    Squad queue;
    size_t issued, finished;
    Budget budget;
    int64_t most_run_time;
    MutantBoard *board;        /* To screen on; or NULL to build each. */
    ARRAY(LoadedCase) samples; /* For that. Each worker moves one that catches to the front. */
} Sifting;

Source survivor_source(const Hardening *hardening, const Suspect *mutant)
{
    const Mutants *mutants = &hardening->mutating.mutants;

    return edits_apply(&mutants->tree, mutants->edits.items,
                       (Combination){{(int)mutant->mutant}, 1});
}

/* A worker's reply is the time of its runs, the stakes that the mutant holds, the cases that it has
 * failed, and then anything else. */
typedef struct {
    int64_t time;
    uint64_t held;
    Buf failed;
} Sifted;

static void sifted_note(Sifted *sifted, const Stakes *stakes, size_t index, Outcome outcome)
{
    sifted->time += outcome.cpu;
    if (!verdict_fails(outcome.verdict))
        return;
    sifted->held &= ~stakes->of_case[index];
    WIRE_PUT(&sifted->failed, index);
}

static void sifted_pack(Sifted *sifted, Buf *reply)
{
    WIRE_PUT(reply, sifted->time);
    WIRE_PUT(reply, sifted->held);
    wire_put_str(reply, buf_view(&sifted->failed));
    buf_free(&sifted->failed);
}

static void sifted_take(Sifting *sifting, Suspect *mutant, Str *reply)
{
    Sifted sifted;

    WIRE_GET(reply, sifted.time);
    WIRE_GET(reply, sifted.held);
    sifting->hardening->mutating.run_time += sifted.time;
    mutant->held = mutant->open = sifted.held;
    for (Str failed = wire_get_str(reply); failed.length;) {
        size_t index;
        WIRE_GET(&failed, index);
        mutant->outcomes[index] = FAILED_OUTCOME;
    }
    sifting->hardening->roles->host->observer->progress("Mutating", ++sifting->finished,
                                                        sifting->queue.count);
}

/* A mutant is untried until it has a board or a program, or is known to hold nothing. */
static bool is_untried(const Suspect *mutant)
{
    return mutant->held && !mutant->board && !mutant->program.folder;
}

/* The checker may fall over on a mutant's output. That is a case which it does not pass. */
static bool excuse(Outcome *outcome)
{
    *outcome = (Outcome){.verdict = VERDICT_JE};
    return !interrupt_pending();
}

static bool screen(void *context, Str job, Buf *reply, Error *err)
{
    Sifting *sifting = context;
    const Stakes *stakes = &sifting->hardening->stakes;
    const Suspect *mutant = sifting->queue.items[pool_index(job)];
    LoadedCase *samples = sifting->samples.items;
    AUTO(Evaluation) scratch = {0};
    Sifted sifted = {.held = mutant->held};
    bool ran = true;

    for (size_t i = 0; ran && i < sifting->samples.count && sifted.held; i++) {
        LoadedCase tried = samples[i];
        if (!(sifted.held & stakes->of_case[tried.index]))
            continue;
        ran = mutant_board_run(sifting->board, mutant->mutant, &tried.item, &scratch.run, err) ||
              excuse(&scratch.run.outcome);
        sifted_note(&sifted, stakes, tried.index, scratch.run.outcome);
        if (!verdict_fails(evaluation_verdict(&scratch)))
            continue;
        memmove(samples + 1, samples, i * sizeof *samples);
        samples[0] = tried;
    }
    sifted_pack(&sifted, reply);
    return ran;
}

static void take_screened(void *context, Str job, Str reply)
{
    Sifting *sifting = context;
    Suspect *mutant = sifting->queue.items[pool_index(job)];

    sifted_take(sifting, mutant, &reply);
    mutant->board = sifting->board;
    suspect_open(&sifting->hardening->suspects, mutant, sifting->hardening->roles);
}

static bool is_known_code(const Mutating *mutating, Stamp code)
{
    FOR_EACH (known, &mutating->codes)
        if (stamp_equal(*known, code))
            return true;
    return false;
}

static bool run_stored_cases(Hardening *hardening, const Program *program, Sifted *sifted,
                             Error *err)
{
    Roles *roles = hardening->roles;
    AUTO(Subject) subject =
        subject_of(roles, program, mutant_limits(roles->problem, hardening->mutating.original));
    RunKind kind = hardening->options->is_audit && subject.is_cheap ? RUN_ORDINARY : RUN_QUICK;
    AUTO(Case) item = {0};

    FOR_EACH (sized, &hardening->by_size) {
        Outcome outcome;
        if (!(sifted->held & hardening->stakes.of_case[sized->index]))
            continue;
        if (!case_load(roles, hardening->cases, &hardening->cases->cases.items[sized->index], &item,
                       err) ||
            (!subject_outcome(&subject, kind, &item, &outcome, err) && !excuse(&outcome)))
            return false;
        sifted_note(sifted, &hardening->stakes, sized->index, outcome);
    }
    return true;
}

static bool build(void *context, Str job, Buf *reply, Error *err)
{
    Sifting *sifting = context;
    Hardening *hardening = sifting->hardening;
    const Suspect *mutant = sifting->queue.items[pool_index(job)];
    AUTO(Source) source = survivor_source(hardening, mutant);
    AUTO(Program) program = {0};
    Sifted sifted = {0};
    Stamp code = {{0}};

    if (!program_build(&program, hardening->roles->host, &source, BUILD_PLAIN, err) ||
        (program.folder && !mutant_stamp_code(&hardening->mutating.mutants,
                                              (ptrdiff_t)mutant->mutant, &program, &code, err)))
        return false;
    sifted.held = program.folder && !is_known_code(&hardening->mutating, code) ? mutant->held : 0;
    bool ran = !sifted.held || run_stored_cases(hardening, &program, &sifted, err);
    sifted_pack(&sifted, reply);
    WIRE_PUT(reply, code);
    program_pack(&program, reply);
    return ran;
}

static void take_built(void *context, Str job, Str reply)
{
    Sifting *sifting = context;
    Hardening *hardening = sifting->hardening;
    Suspect *mutant = sifting->queue.items[pool_index(job)];
    size_t index = (size_t)(mutant - hardening->suspects.items);
    Stamp code;

    sifted_take(sifting, mutant, &reply);
    WIRE_GET(&reply, code);
    program_unpack(&mutant->program, &reply);
    if (is_known_code(&hardening->mutating, code))
        mutant->held = mutant->open = 0;
    PUSH(&hardening->mutating.codes, code);
    mutant->board = NULL;
    if (mutant->program.folder)
        suspect_open(&hardening->suspects, mutant, hardening->roles);
    FOR_EACH (find, &hardening->finds)
        (*find)->attempts[index].is_sure = false;
}

static bool next_mutant(void *context, int worker, Buf *job)
{
    Sifting *sifting = context;

    (void)worker;
    if (sifting->issued == sifting->queue.count || budget_is_spent(sifting->budget) ||
        sifting->hardening->mutating.run_time > sifting->most_run_time)
        return false;
    WIRE_PUT(job, sifting->issued);
    sifting->issued++;
    return true;
}

static void leave(void *context)
{
    hardening_rest(((Sifting *)context)->hardening);
}

static Sifting sifting_of(Hardening *hardening, Budget budget)
{
    int64_t most = hardening->options->count ? MOST_RUN_TIME_WITH_COUNT : MOST_RUN_TIME;

    return (Sifting){hardening, .budget = budget,
                     .most_run_time = budget_is_endless(hardening->budget) ? most : INT64_MAX};
}

static void sifting_free(Sifting *sifting)
{
    FOR_EACH (sample, &sifting->samples)
        case_free(&sample->item);
    free(sifting->samples.items);
    free(sifting->queue.items);
}
DEFINE_AUTO(Sifting, sifting_free)

static bool sift(Sifting *sifting, Error *err)
{
    int64_t enforced = budget_enforce(sifting->budget);
    bool ran =
        roles_pool(sifting->hardening->roles,
                   (PoolPlan){sifting, next_mutant, .work = sifting->board ? screen : build,
                              .done = sifting->board ? take_screened : take_built, .leave = leave},
                   err);

    return budget_lift(enforced) || ran;
}

/* None if the unchanged program does not work on the board. */
static bool load_samples(Sifting *sifting, Error *err)
{
    Hardening *hardening = sifting->hardening;
    int64_t bytes = 0, time = 0;

    FOR_EACH (sized, &hardening->by_size) {
        AUTO(Case) item = {0};
        int64_t allowance = 0;
        bytes += sized->size;
        time += hardening->mutating.original->result.outcomes[sized->index].cpu;
        if (sifting->samples.count == MOST_SCREENING_CASES || bytes > MOST_SCREENING_BYTES ||
            (sifting->samples.count && time > SCREENING_TIME))
            break;
        if (!case_load(hardening->roles, hardening->cases,
                       &hardening->cases->cases.items[sized->index], &item, err) ||
            (!mutant_board_measure(sifting->board, &item, &allowance, err) && interrupt_pending()))
            return false;
        if (!allowance)
            continue;
        PUSH(&sifting->samples, (LoadedCase){sized->index, item});
        item = (Case){0};
    }
    return true;
}

/* `wanted` loses the mutants that need no further board. */
static bool screen_on_a_board(Hardening *hardening, Suspect *mutants, bool *wanted, Budget budget,
                              bool *goes_on, Error *err)
{
    Mutating *mutating = &hardening->mutating;
    AUTO(Sifting) sifting = sifting_of(hardening, budget);
    MutantBoard *board = sifting.board = allocate(1, sizeof *board);

    *goes_on = false;
    PUSH(&mutating->boards, board);
    int64_t enforced = budget_enforce(budget);
    bool ran = mutant_board_build(board, hardening->roles, &mutating->mutants, wanted, err) &&
               (!board->board.variant.program.folder || load_samples(&sifting, err));
    mutant_board_rest(board);
    if (budget_lift(enforced) || !ran)
        return ran || !budget_left(budget);
    for (size_t i = 0; i < mutating->mutants.edits.count && sifting.samples.count; i++) {
        SwitchState state = board->board.states[i];
        *goes_on |= wanted[i] = state == SWITCH_WAITING;
        if (state == SWITCH_WIRED)
            PUSH(&sifting.queue, &mutants[i]);
        else if (state == SWITCH_BREAKS_BUILD)
            mutants[i].held = 0;
    }
    return sift(&sifting, err);
}

static bool screen_all(Hardening *hardening, Suspect *mutants, Budget budget, Error *err)
{
    size_t count = hardening->mutating.mutants.edits.count;
    AUTO(Arena) arena = {0};
    bool *wanted = memset(arena_allocate(&arena, count, sizeof(bool)), true, count);
    bool goes_on = hardening->roles->problem->kind == &PROBLEM_KINDS[KIND_BATCH];

    for (int boards = 0; goes_on && boards < MOST_BOARDS && !budget_is_spent(budget); boards++)
        if (!screen_on_a_board(hardening, mutants, wanted, budget, &goes_on, err))
            return false;
    return true;
}

/* Those that no board has come first. Those that pass only some groups stay on theirs. */
static bool build_ahead(Hardening *hardening, Suspect *mutants, Budget budget, Error *err)
{
    AUTO(Sifting) sifting = sifting_of(hardening, budget);
    size_t count = hardening->mutating.mutants.edits.count;

    for (size_t i = 0; i < count; i++)
        if (is_untried(&mutants[i]))
            PUSH(&sifting.queue, &mutants[i]);
    for (size_t i = 0; i < count; i++)
        if (mutants[i].board && mutants[i].held == hardening->stakes.all)
            PUSH(&sifting.queue, &mutants[i]);
    return sift(&sifting, err);
}

static bool has_screened(const Hardening *hardening)
{
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->board)
            return true;
    return false;
}

static void add_suspects(Hardening *hardening)
{
    const Mutating *mutating = &hardening->mutating;
    size_t cases = hardening->cases->cases.count;

    for (size_t i = 0; i < mutating->mutants.edits.count; i++) {
        AUTO(MutantView) view = mutant_view(&mutating->mutants, i);
        Suspect mutant = {.kind = SUSPECT_MUTANT,
                          .label = text_format("%s:%zu [-%s-]{+%s+}",
                                               path_name(mutating->original->submission.path),
                                               view.line, view.removed, view.added),
                          .outcomes = allocate(cases, sizeof(Outcome)),
                          .held = hardening->stakes.all,
                          .mutant = i};
        for (size_t j = 0; j < cases; j++)
            mutant.outcomes[j] = PASSED_OUTCOME;
        PUSH(&hardening->suspects, mutant);
    }
}

bool survivors_add(Hardening *hardening, const Assessment *original, Budget budget,
                   bool *is_unparsed, Error *err)
{
    Mutating *mutating = &hardening->mutating;
    bool is_audit = hardening->options->is_audit;
    size_t first = hardening->suspects.count;
    Stamp code;

    *is_unparsed = false;
    if (!submission_source(&original->submission, &mutating->source, err))
        return false;
    source_keep_standard(&mutating->source, &original->program);
    int64_t enforced = budget_enforce(budget);
    bool is_parsed =
        mutants_find(hardening->roles->host, &mutating->source, &mutating->mutants, err);
    if (budget_lift(enforced) || !is_parsed) {
        *is_unparsed = !budget_is_spent(budget);
        return !*is_unparsed && !interrupt_pending();
    }
    mutating->original = original;
    if (!mutating->mutants.edits.count)
        return true;
    if (!mutant_stamp_code(&mutating->mutants, NONE, &original->program, &code, err))
        return false;
    PUSH(&mutating->codes, code);
    add_suspects(hardening);
    Suspect *mutants = &hardening->suspects.items[first];
    bool ran =
        screen_all(hardening, mutants, is_audit ? budget : budget_share(budget, SCREENING_SHARE),
                   err) &&
        ((is_audit && has_screened(hardening)) || build_ahead(hardening, mutants, budget, err));
    for (size_t i = 0; i < mutating->mutants.edits.count; i++) {
        mutating->untried += is_untried(&mutants[i]);
        mutants[i].open = mutants[i].held = is_untried(&mutants[i]) ? 0 : mutants[i].held;
    }
    return ran;
}

bool survivors_build_leads(Hardening *hardening, Budget budget, Error *err)
{
    AUTO(Sifting) sifting = sifting_of(hardening, budget);

    hardening->mutating.run_time = 0;
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->board && suspect->open != suspect->held)
            PUSH(&sifting.queue, suspect);
    squad_sort(&sifting.queue);
    return sift(&sifting, err);
}

bool survivors_build(Hardening *hardening, const Squad *mutants, Budget budget, Error *err)
{
    AUTO(Sifting) sifting = sifting_of(hardening, budget);

    FOR_EACH (mutant, mutants)
        PUSH(&sifting.queue, *mutant);
    return sift(&sifting, err);
}
