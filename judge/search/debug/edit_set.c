#include "search/debug/edit_set.h"

#include "base/clock.h"
#include "base/wire.h"
#include "search/debug/edit_expressions.h"
#include "search/debug/edit_literals.h"
#include "search/debug/edit_statements.h"
#include "search/debug/edit_types.h"

/* An edit first runs on one witness that still fails. Only if it comes nearer there does it meet
 * the others, and it stops once it cannot beat what it is added to. */

/* What one compile takes in about a second. A function's copies count by their length. */
enum { MOST_EDITS = 3500, MOST_BODY_TOKENS = 40000, MOST_ANSWERS = 8, CHUNK = 100 };
/* Loops and calls for an edited run: some, and more for each microsecond that the original took. */
enum { LEAST_FUEL = 30000, FUEL_PER_MICROSECOND = 1000, ENDLESS_FUEL = 2000000 };
#define START_UP (2 * MILLISECOND)
enum { SUSPICION_WEIGHT = 8, CAUSE_WEIGHT = 4 };
/* Coverage says nothing of a line such as a declaration, so it counts as fairly suspect. */
#define SUSPICION_WITHOUT_CODE 0.7

typedef struct {
    EditSet *set;
    Combination combination;
    double *near; /* The combination's own, for each witness. */
    size_t focus;
    Outcome focus_outcome;
    EditScore *scores;
    Trial trial;
} Scan;

/* The lower, the sooner it is tried. A line that only failing runs reach takes more off an edit's
 * cost than lies between the usual and the bold ones, and a line that a cause names half as much.
 */
static double priority(const EditSet *set, const Edit *edit)
{
    const LineFacts *line = study_line(set->study, set->file, edit->line);
    double suspicion = line->has_code ? line_suspicion(set->study, line) : SUSPICION_WITHOUT_CODE;

    return edit->cost - SUSPICION_WEIGHT * suspicion - CAUSE_WEIGHT * line->cause;
}

static int edit_order(const void *a, const void *b, void *set)
{
    const Edit *first = a, *second = b;
    double difference = priority(set, first) - priority(set, second);

    if (difference != 0)
        return difference < 0 ? -1 : 1;
    if (first->splices->first != second->splices->first)
        return first->splices->first - second->splices->first;
    return strcmp(first->splices->with, second->splices->with);
}

static bool is_run_by_failure(const EditSet *set, int line)
{
    const LineFacts *facts = study_line(set->study, set->file, line);

    return !facts->has_code || facts->failing;
}

/* A later edit may lead a failing run to a line that it does not reach yet, so strings are edited
 * everywhere. */
static void propose_all(EditSet *set, bool with_types)
{
    Strings answers = {0};
    Proposer proposer = {&set->syntax, &answers, &set->arena, &set->edits, 0};
    size_t kept = 0, body_tokens = 0;

    FOR_EACH (witness, &set->study->witnesses)
        if (answers.count < MOST_ANSWERS && !(witness->is_secret && set->study->keeps_secrets))
            PUSH(&answers,
                 arena_keep(&set->arena,
                            str_copy(str_head(blob_head(&witness->item.answer), 4 * KIB))));
    for (; proposer.site < (int)set->syntax.sites.count; proposer.site++) {
        const Site *site = &set->syntax.sites.items[proposer.site];
        if (site->kind == SITE_BODY)
            continue;
        propose_literal_edits(&proposer);
        if (!is_run_by_failure(set, set->syntax.lines[site->first]) && site->kind != SITE_GAP &&
            site->kind != SITE_CONDITION)
            continue;
        propose_expression_edits(&proposer);
        propose_statement_edits(&proposer);
    }
    propose_structure_edits(&proposer);
    if (with_types)
        propose_type_edits(&proposer);
    free(answers.items);
    if (set->edits.count)
        qsort_r(set->edits.items, set->edits.count, sizeof(Edit), edit_order, set);
    FOR_EACH (edit, &set->edits) {
        const Site *site = edit->site == NONE ? NULL : &set->syntax.sites.items[edit->site];
        if (!site || (kept < MOST_EDITS &&
                      (site->kind != SITE_BODY ||
                       (body_tokens += (size_t)(site->end - site->first)) < MOST_BODY_TOKENS)))
            set->edits.items[kept++] = *edit;
    }
    set->edits.count = kept;
}

static void open_trial(Trial *trial, const Study *study, const Program *program)
{
    Limits limits = study->roles->problem->limits;
    int64_t slowest = 0, longest = 0;

    FOR_EACH (witness, &study->witnesses) {
        slowest = MAX(slowest, witness->outcome.verdict == VERDICT_TLE ? 0 : witness->outcome.cpu);
        longest = MAX(longest, (int64_t)witness->item.answer.size);
    }
    limits.time = MIN(limits.time, 10 * slowest + 30 * MILLISECOND);
    limits.output = MIN(limits.output, 4 * longest + 64 * KIB);
    trial_init(trial, study->roles, program, limits);
    trial->runner.forks_from_template = true;
}

static bool run_witness(Trial *trial, const Case *item, Outcome *outcome, double *near, Error *err)
{
    if (!trial_run(trial, item, outcome, err))
        return false;
    *near = nearness(outcome->verdict, blob_head(&trial->runner.output), blob_head(&item->answer));
    return true;
}

static bool score_alone(EditSet *set, size_t index, EditScore *score, Error *err)
{
    AUTO(Buf) text = {0};
    AUTO(Variant) variant = {0};
    AUTO(Trial) trial = {0};

    edit_set_apply(set, (Combination){{(int)index}, 1}, &text);
    if (!variant_build(&variant, set->study->roles->host, set->study->source, set->file,
                       buf_view(&text), STRINGS("-w"), err))
        return false;
    if (variant.program.folder)
        open_trial(&trial, set->study, &variant.program);
    FOR_EACH (witness, &set->study->witnesses) {
        Outcome outcome;
        double near;
        if (!variant.program.folder)
            break;
        if (!run_witness(&trial, &witness->item, &outcome, &near, err))
            return false;
        *score = (EditScore){score->fitness + near, true,
                             score->alters || !outcomes_alike(&outcome, &witness->outcome)};
    }
    return true;
}

/* The index of the edit that is the job-th, from 1, of those that need a compile of their own. */
static size_t edit_of_job(const EditSet *set, size_t job)
{
    for (size_t index = 0;; index++)
        if (set->edits.items[index].site == NONE && --job == 0)
            return index;
}

/* The first job builds the edits together, and each other one an edit that needs a compile. */
static bool build(void *context, Str job, Buf *reply, Error *err)
{
    EditSet *set = context;
    EditScore score = {0};
    Variant variant = {0};

    if (!pool_index(job)) {
        bool built = schemata_build(&variant, set->study->roles->host, set->study->source,
                                    set->file, &set->syntax, &set->edits, set->is_dropped, err);
        program_pack(&variant.program, reply);
        wire_put_str(reply, str(variant.folder));
        buf_append(reply, (Str){(const char *)set->is_dropped, set->edits.count});
        return built;
    }
    size_t index = edit_of_job(set, pool_index(job));
    if (!study_is_over(set->study) && !score_alone(set, index, &score, err))
        return false;
    WIRE_PUT(reply, index);
    WIRE_PUT(reply, score);
    return true;
}

static void take_build(void *context, Str job, Str reply)
{
    EditSet *set = context;
    size_t index;

    if (pool_index(job)) {
        WIRE_GET(&reply, index);
        WIRE_GET(&reply, set->own_scores[index]);
        return;
    }
    program_unpack(&set->program, &reply);
    set->folder = str_copy(wire_get_str(&reply));
    wire_get(&reply, set->is_dropped, set->edits.count);
}

bool edit_set_open(EditSet *set, Study *study, int file, Str text, bool with_types, Error *err)
{
    size_t jobs = 1;

    *set = (EditSet){.study = study, .file = file};
    buf_set(&set->text, text);
    syntax_parse(&set->syntax, str(buf_text(&set->text)));
    propose_all(set, with_types);
    set->is_dropped = arena_allocate(&set->arena, set->edits.count, sizeof(bool));
    set->own_scores = arena_allocate(&set->arena, set->edits.count, sizeof(EditScore));
    FOR_EACH (edit, &set->edits)
        jobs += edit->site == NONE;
    return roles_pool(study->roles,
                      (PoolPlan){set, .count = jobs, .work = build, .done = take_build,
                                 .activity = "Compiling edits"},
                      err);
}

/* A checker reads the input as it is, so only the program gets the choice in front of it. */
static bool run_chosen(Scan *scan, Combination combination, size_t index, Outcome *outcome,
                       double *near, Error *err)
{
    const Witness *witness = &scan->set->study->witnesses.items[index];
    Choice choice = {
        .fuel = witness->outcome.verdict == VERDICT_TLE
                    ? ENDLESS_FUEL
                    : (int32_t)MIN(LEAST_FUEL + FUEL_PER_MICROSECOND *
                                                    MAX(witness->outcome.cpu - START_UP, 0),
                                   INT32_MAX)};

    for (int i = 0; i < combination.count; i++) {
        choice.chosen[i].site = scan->set->edits.items[combination.edits[i]].site;
        choice.chosen[i].edit = combination.edits[i] + 1;
    }
    if (!scan->trial.roles)
        open_trial(&scan->trial, scan->set->study, &scan->set->program);
    scan->trial.runner.preamble = (Str){(const char *)&choice, sizeof choice};
    bool ran = run_witness(&scan->trial, &witness->item, outcome, near, err);
    scan->trial.runner.preamble = (Str){0};
    return ran;
}

static bool can_join(const Scan *scan, size_t index)
{
    const EditSet *set = scan->set;
    const Edit *edit = &set->edits.items[index];

    for (int i = 0; i < scan->combination.count; i++) {
        const Edit *other = &set->edits.items[scan->combination.edits[i]];
        /* A function's copy has none of the sites within it. */
        if (edit->site == NONE || edits_overlap(edit, other) ||
            set->syntax.sites.items[edit->site].kind == SITE_BODY ||
            set->syntax.sites.items[other->site].kind == SITE_BODY ||
            (edit->cost == COST_GUARD && other->cost == COST_GUARD))
            return false;
    }
    return edit->site != NONE && !set->is_dropped[index];
}

static bool score_joined(Scan *scan, size_t index, EditScore *score, Error *err)
{
    size_t count = scan->set->study->witnesses.count;
    Combination joined = scan->combination;
    double near, gain, attainable = 0, sum = 0;
    Outcome outcome;

    joined.edits[joined.count++] = (int)index;
    if (!run_chosen(scan, joined, scan->focus, &outcome, &near, err))
        return false;
    *score = (EditScore){0, true, !outcomes_alike(&outcome, &scan->focus_outcome)};
    if ((gain = near - scan->near[scan->focus]) <= 0)
        return true;
    for (size_t i = 0; i < count; i++) {
        sum += scan->near[i];
        attainable += i == scan->focus ? 0 : 1 - scan->near[i];
    }
    /* Those that pass come last in the witnesses, and are the likeliest to rule an edit out. */
    for (size_t i = count; i-- && gain + attainable > 0;) {
        if (i == scan->focus)
            continue;
        if (!run_chosen(scan, joined, i, &outcome, &near, err))
            return false;
        gain += near - scan->near[i];
        attainable -= 1 - scan->near[i];
        if (near < 1 && scan->near[i] == 1 && gain < -1)
            return true;
    }
    score->fitness = gain > 0 ? sum + gain : 0;
    return true;
}

static bool scan_chunk(void *context, Str job, Buf *reply, Error *err)
{
    Scan *scan = context;

    for (size_t i = pool_index(job) * CHUNK;
         i < MIN((pool_index(job) + 1) * CHUNK, scan->set->edits.count); i++) {
        EditScore score = {0};
        if (can_join(scan, i) && !study_is_over(scan->set->study) &&
            !score_joined(scan, i, &score, err))
            return false;
        WIRE_PUT(reply, score);
    }
    return true;
}

static void take_chunk(void *context, Str job, Str reply)
{
    memcpy(((Scan *)context)->scores + pool_index(job) * CHUNK, reply.data, reply.length);
}

static void leave(void *context)
{
    trial_close(&((Scan *)context)->trial);
}

bool edit_set_scan(EditSet *set, Combination combination, double *base, EditScore *scores,
                   Error *err)
{
    const Witnesses *witnesses = &set->study->witnesses;
    AUTO(Arena) arena = {0};
    Scan scan = {set, combination, arena_allocate(&arena, witnesses->count, sizeof(double)),
                 witnesses->count, .scores = scores};
    bool ran = true;

    *base = 0;
    memset(scores, 0, set->edits.count * sizeof *scores);
    for (size_t i = witnesses->count; ran && i--; *base += scan.near[i]) {
        const Witness *witness = &witnesses->items[i];
        Outcome outcome = witness->outcome;
        scan.near[i] =
            nearness(outcome.verdict, buf_view(&witness->output), blob_head(&witness->item.answer));
        ran =
            !set->program.folder || run_chosen(&scan, combination, i, &outcome, &scan.near[i], err);
        scan.focus = outcome.verdict == VERDICT_AC ? scan.focus : i;
        scan.focus_outcome = outcome.verdict == VERDICT_AC ? scan.focus_outcome : outcome;
    }
    /* Without optimisation it may pass as it is. Then every edit that does no harm is worth a
     * check. */
    if (scan.focus == witnesses->count && !combination.count) {
        scan.near[scan.focus = 0] = 0;
        *base -= 1;
    }
    trial_close(&scan.trial);
    scan.trial = (Trial){0};
    ran = ran && (!set->program.folder || scan.focus == witnesses->count ||
                  roles_pool(set->study->roles,
                             (PoolPlan){&scan, .count = (set->edits.count + CHUNK - 1) / CHUNK,
                                        .work = scan_chunk, .done = take_chunk, .leave = leave,
                                        .activity = "Trying edits"},
                             err));
    for (size_t i = 0; i < set->edits.count && !combination.count; i++)
        scores[i] = set->edits.items[i].site == NONE ? set->own_scores[i] : scores[i];
    return ran;
}

void edit_set_apply(const EditSet *set, Combination combination, Buf *text)
{
    const Edit *edits[MOST_CHOSEN];

    for (int i = 0; i < combination.count; i++)
        edits[i] = &set->edits.items[combination.edits[i]];
    edits_apply(&set->syntax, edits, (size_t)combination.count, text);
}

void edit_set_close(EditSet *set)
{
    buf_free(&set->text);
    syntax_free(&set->syntax);
    arena_free(&set->arena);
    free(set->edits.items);
    program_free(&set->program);
    temp_folder_remove(&set->folder);
    *set = (EditSet){0};
}
