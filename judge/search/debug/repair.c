#include "search/debug/repair.h"

#include "search/debug/narrow.h"
#include "search/debug/priority.h"
#include "search/debug/proof.h"
#include "search/debug/ranking.h"
#include "search/debug/scan.h"
#include "search/edits/shapes.h"

/* A best-first search over combinations of edits. Scanning one tries every edit together with it.
 * Those that pass all witnesses are put to the proof, the likeliest first, and the few that come
 * nearest are scanned in their turn. A second edit in one place, or beside an edit that needs a
 * build, takes a new round on the text that has come nearest. */

enum {
    ROUNDS = 2,
    SCANS = 5,
    CHILDREN = 3,
    MOST_BOARDS = 3,
    MOST_PROOFS = 8,
    MOST_EDITS_IN_ALL = 4
};
/* Of the time that is left. A proof needs the rest. */
#define SCAN_SHARE 0.85
#define NARROWING_SHARE 0.5

typedef struct {
    Combination combination;
    double nearer; /* What its edits have added to the nearness of a failing witness. */
    int cost;
    bool is_closed; /* It has been scanned, or cannot be. */
} Lead;

typedef struct {
    Study *study;
    Workbench *bench;
    Fix *fix;
    NoFix *no_fix;
    ARRAY(Lead) leads;
    int earlier_edits, proofs;
    unsigned earlier_traits;
} Repair;

static bool is_settled(const Repair *repair)
{
    const Fix *fix = repair->fix;

    return fix->standing == FIX_PROVED || (fix->standing == FIX_GUESSED && !fix->may_be_bettered) ||
           repair->proofs >= MOST_PROOFS;
}

static bool goes_on(const Repair *repair)
{
    return !is_settled(repair) && !study_is_over(repair->study);
}

static Combination joined(Combination base, int edit)
{
    base.edits[base.count++] = edit;
    return base;
}

static Fix fix_of(const Repair *repair, Combination combination)
{
    const Edit *edits = repair->bench->edits.items;
    Fix fix = {.source = edits_apply(&repair->bench->tree, edits, combination),
               .traits = repair->earlier_traits};

    for (int i = 0; i < combination.count; i++) {
        fix.traits |= edits[combination.edits[i]].sort.traits;
        fix.mistake = fix.mistake ? fix.mistake : edits[combination.edits[i]].sort.mistake;
    }
    return fix;
}

/* Another name in a test, or `!=`, may only keep it from deciding on any input at hand. If the test
 * can as well be left out, that is the honest edit. */
static bool may_disable_test(const Scan *scan, const Edit *edit)
{
    bool is_unequal = !strcmp(edit->splices->with, "!=");
    const SyntaxNode *test = is_unequal ? edit->node : edit->node->parent;

    if (!node_is(test, SYNTAX_BINARY, COMPARISONS) || !(is_unequal || edit->node->declaration))
        return false;
    FOR_EACH (index, &scan->queue) {
        const Edit *other = &scan->footing.bench->edits.items[*index];
        if (scan->scores[*index].is_complete && other->file == edit->file &&
            bytes_hold(edit_span(other), test->bytes) &&
            strlen(other->splices->with) < (size_t)(edit_span(other).end - edit_span(other).first))
            return true;
    }
    return false;
}

/* An edit of the same node that leaves more room, and has not had its turn; or NONE. */
static int find_safer(const Scan *scan, int edit)
{
    const Edit *edits = scan->footing.bench->edits.items;

    FOR_EACH (index, &scan->queue)
        if (edits[*index].sort.traits & EDIT_PLAYS_SAFE && !scan->scores[*index].is_tried &&
            node_holds(edits[*index].node, edits[edit].node))
            return *index;
    return NONE;
}

/* The likeliest complete edit, of those with the fewest doubts; or NONE. */
static int best_complete(const Scan *scan)
{
    const Workbench *bench = scan->footing.bench;
    int best = NONE;
    double lowest = 0;

    FOR_EACH (index, &scan->queue) {
        const Edit *edit = &bench->edits.items[*index];
        const EditScore *score = &scan->scores[*index];
        if (!score->is_complete || edit->sort.traits & EDIT_ONLY_PROBES)
            continue;
        double priority = edit_priority(bench->study, &bench->tree, edit) +
                          COST_GUARD * score->doubts +
                          (may_disable_test(scan, edit) ? COST_RARE : 0);
        if (best == NONE || priority < lowest) {
            best = *index;
            lowest = priority;
        }
    }
    return best;
}

static bool prove(Repair *repair, Scan *scan, int edit, Error *err)
{
    Study *study = repair->study;
    size_t witnesses = study->witnesses.count;

    if (!scan->footing.base.count &&
        !edit_narrow(&scan->footing, &repair->bench->edits.items[edit],
                     budget_share(study->budget, NARROWING_SHARE), err))
        return false;
    AUTO(Fix) candidate = fix_of(repair, joined(scan->footing.base, edit));
    repair->proofs++;
    workbench_rest(repair->bench);
    if (!fix_prove(study, &candidate, err))
        return false;
    if (candidate.standing > repair->fix->standing) {
        Fix worse = *repair->fix;
        *repair->fix = candidate;
        candidate = worse;
    }
    if (!is_settled(repair) && study->witnesses.count > witnesses && !scan_refresh(scan, err))
        return false;
    scan->scores[edit].is_complete = false;
    return true;
}

/* A bold edit that gains little is likelier to be luck than the first half of a fix. */
static double promise(const Lead *lead)
{
    return lead->nearer - 0.01 * lead->cost;
}

/* An edit that a cause calls for is a step, even if a second fault keeps the output as wrong. */
static double nearness_gained(const Study *study, const Edit *edit, const EditScore *score)
{
    const double of_a_remedy = 0.05;
    double gained = score->nearer / MAX(score->failing, 1);

    return score->alters && gained >= 0 && edit_is_remedy(study, edit) ? MAX(gained, of_a_remedy)
                                                                       : gained;
}

/* The most promising edits, each on a line of its own. */
static void add_leads(Repair *repair, const Scan *scan, Lead parent)
{
    const Workbench *bench = repair->bench;
    int lines[CHILDREN] = {0};

    for (int child = 0; child < CHILDREN; child++) {
        Lead best = {.cost = 0};
        FOR_EACH (index, &scan->queue) {
            const Edit *edit = &bench->edits.items[*index];
            const EditScore *score = &scan->scores[*index];
            Lead lead = {joined(parent.combination, *index),
                         parent.nearer + nearness_gained(repair->study, edit, score),
                         parent.cost + edit->sort.cost,
                         bench->board.states[*index] != SWITCH_WIRED};
            bool is_new =
                lead.nearer > parent.nearer + 1e-6 && !(edit->sort.traits & EDIT_ONLY_PROBES);
            for (int i = 0; i < child; i++)
                is_new &= lines[i] != edit->line;
            if (is_new && (!best.cost || promise(&lead) > promise(&best))) {
                best = lead;
                lines[child] = edit->line;
            }
        }
        if (best.cost)
            PUSH(&repair->leads, best);
    }
}

static bool run_scan(Repair *repair, Scan *scan, Error *err)
{
    while (!is_settled(repair)) {
        int edit = best_complete(scan);
        bool may_scan =
            !scan_has_ended(scan) && !(scan->budget.now && budget_is_spent(scan->budget));
        int safer = edit == NONE ? NONE : find_safer(scan, edit);
        if (safer != NONE) {
            if (!scan_try(scan, safer, err))
                return false;
            scan->scores[safer].is_tried = true;
        } else if (edit != NONE && (!scan->scores[edit].doubts || !may_scan) &&
                   (!repair->proofs || !study_is_over(repair->study))) {
            if (!prove(repair, scan, edit, err))
                return false;
        } else if (!may_scan) {
            break;
        } else if (!scan_continue(scan, budget_share(repair->study->budget, SCAN_SHARE), err)) {
            return false;
        }
    }
    return true;
}

/* Edits that no failing run comes by are kept off later boards. */
static void set_aside_unreached(Workbench *bench, const Scan *scan)
{
    for (size_t i = 0; i < bench->edits.count; i++)
        if (bench->board.states[i] == SWITCH_WAITING &&
            !trail_reaches(&scan->footing.trail, &bench->edits.items[i]))
            bench->board.states[i] = SWITCH_SET_ASIDE;
}

static bool scan_lead(Repair *repair, size_t index, bool builds_alone, Error *err)
{
    Lead lead = repair->leads.items[index];
    bool is_first = !lead.combination.count && !repair->earlier_edits;
    AUTO(Scan) scan = {0};
    bool ran = scan_open(&scan, repair->bench, lead.combination, builds_alone, err) &&
               run_scan(repair, &scan, err);

    repair->leads.items[index].is_closed = true;
    FOR_EACH (edit, &scan.queue) {
        repair->no_fix->tried += scan.scores[*edit].is_tried;
        if (!repair->earlier_edits)
            ranking_note(repair->study, &repair->bench->edits.items[*edit], &scan.scores[*edit],
                         is_first);
    }
    repair->no_fix->untried += is_first ? scan.queue.count - scan.issued : 0;
    if (is_first && !scan_has_ended(&scan) && !repair->fix->standing &&
        repair->proofs < MOST_PROOFS)
        repair->no_fix->reason = NO_FIX_OUT_OF_TIME;
    if (!lead.combination.count)
        set_aside_unreached(repair->bench, &scan);
    add_leads(repair, &scan, lead);
    return ran;
}

/* The most promising that has an edit, among those that can be scanned or among all; 0 if there is
 * none. */
static size_t best_lead(const Repair *repair, bool to_scan)
{
    size_t best = 0;

    for (size_t i = 1; i < repair->leads.count; i++) {
        const Lead *lead = &repair->leads.items[i];
        if (!(to_scan && lead->is_closed) &&
            repair->earlier_edits + lead->combination.count < MOST_EDITS_IN_ALL &&
            (!best || promise(lead) > promise(&repair->leads.items[best])))
            best = i;
    }
    return best;
}

static size_t count_waiting(const Workbench *bench)
{
    size_t count = 0;

    for (size_t i = 0; i < bench->edits.count; i++)
        count += bench->board.states[i] == SWITCH_WAITING;
    return count;
}

/* Single edits come before any pair, on as many boards as they need. */
static bool scan_singles(Repair *repair, Error *err)
{
    Workbench *bench = repair->bench;

    for (int boards = 1;; boards++) {
        if (!scan_lead(repair, 0, boards == 1, err))
            return false;
        if (!goes_on(repair) || boards == MOST_BOARDS || repair->earlier_edits ||
            !workbench_has_board(bench) || !count_waiting(bench))
            return true;
        FOR_EACH (lead, &repair->leads)
            lead->is_closed = true;
        if (!workbench_rebuild(bench, err))
            return false;
    }
}

static bool run_round(Repair *repair, int scans, Error *err)
{
    repair->leads.count = 0;
    PUSH(&repair->leads, (Lead){.cost = 0});
    if (!scan_singles(repair, err))
        return false;
    for (size_t next; --scans > 0 && goes_on(repair) && (next = best_lead(repair, true));)
        if (!scan_lead(repair, next, false, err))
            return false;
    return true;
}

static bool run_later_round(Repair *repair, Workbench *later, int scans, Error *err)
{
    Combination best = repair->leads.items[best_lead(repair, false)].combination;
    AUTO(Fix) nearest = fix_of(repair, best);

    repair->earlier_edits += best.count;
    repair->earlier_traits = nearest.traits;
    workbench_close(later);
    Errand opening = workbench_open(repair->bench = later, repair->study, &nearest.source);
    repair->leads.count = 0;
    return errands_run(repair->study->roles, &(Errands){&opening, 1, 1}, "Compiling edits", err) &&
           (!workbench_has_board(later) || run_round(repair, scans, err));
}

bool repair(Workbench *bench, Fix *fix, NoFix *no_fix, Error *err)
{
    Repair state = {bench->study, bench, fix, no_fix, .proofs = 0};
    AUTO(Workbench) later = {0};
    bool ran = run_round(&state, SCANS, err);

    no_fix->untried += count_waiting(bench);
    for (int round = 1; ran && round < ROUNDS && goes_on(&state) && best_lead(&state, false);
         round++)
        ran = run_later_round(&state, &later, SCANS - 2 * round, err);
    if (fix->standing)
        no_fix->reason = NO_FIX_WANTED;
    free(state.leads.items);
    return ran;
}
