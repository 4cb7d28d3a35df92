#include "search/debug/repair.h"

#include "search/debug/edit_set.h"

/* A best-first search over combinations of edits. Scanning one tries every edit together with it.
 * Those that pass all witnesses are checked, cheapest first, and the few that come nearest are
 * scanned in their turn. A second edit in one place, or beside an edit that needs a compile, takes
 * a new round on the text that has come nearest. */

enum {
    ROUNDS = 2,
    SCANS = 5,
    CHILDREN = 3,
    MOST_CHECKS = 8,
    MOST_EDITS_IN_ALL = 4,
    MOST_DROPS = 8
};

typedef struct {
    Combination combination;
    double fitness;
    int cost;
    bool is_scanned;
} Lead;

typedef struct {
    Study *study;
    Fix *fix;
    EditSet set;
    ARRAY(Lead) leads;
    int earlier_edits, checks;
    bool is_found;
} Repair;

/* A bold edit that gains little is likelier to be luck than the first half of a fix. */
static double promise(const Lead *lead)
{
    return lead->fitness - 0.03 * lead->cost;
}

static int lead_order(const void *a, const void *b)
{
    const Lead *first = a, *second = b;
    double difference = promise(second) - promise(first);

    return difference != 0 ? (difference > 0) - (difference < 0)
                           : first->combination.edits[first->combination.count - 1] -
                                 second->combination.edits[second->combination.count - 1];
}

static void note_lines(const Repair *repair, const EditScore *scores, double base, bool is_first)
{
    double missing = (double)repair->study->witnesses.count - base;

    for (size_t i = 0; i < repair->set.edits.count; i++) {
        const Edit *edit = &repair->set.edits.items[i];
        LineFacts *line = study_line(repair->study, repair->set.file, edit->line);
        line->tried += is_first && scores[i].is_tried;
        line->changed += is_first && scores[i].alters;
        if (missing > 0)
            line->gain = MAX(line->gain, (scores[i].fitness - base) / missing *
                                             (is_first ? 1 : 0.7) * (1 - 0.04 * edit->cost));
    }
}

/* An edit of many places, such as of all arrays, may need only some of them. */
static bool drop_needless_splices(Repair *repair, Combination combination, Error *err)
{
    Edit *edit = &repair->set.edits.items[combination.edits[0]];

    for (int i = edit->splice_count, drops = 0; edit->site == NONE && i-- &&
                                                edit->splice_count > 1 && drops++ < MOST_DROPS &&
                                                !study_is_over(repair->study);) {
        Fix smaller = {.file = repair->fix->file};
        Splice dropped = edit->splices[i];
        bool holds;
        if (dropped.with[0] == '"') /* A format goes with its variables. */
            continue;
        edit->splices[i] = edit->splices[--edit->splice_count];
        edit_set_apply(&repair->set, combination, &smaller.text);
        bool checked = fix_check(repair->study, &smaller, &holds, err);
        buf_free(holds ? &repair->fix->text : &smaller.text);
        if (holds) {
            *repair->fix = smaller;
        } else {
            edit->splices[edit->splice_count++] = edit->splices[i];
            edit->splices[i] = dropped;
        }
        if (!checked)
            return false;
    }
    return true;
}

static bool check(Repair *repair, const Lead *lead, Error *err)
{
    repair->checks++;
    edit_set_apply(&repair->set, lead->combination, &repair->fix->text);
    return fix_check(repair->study, repair->fix, &repair->is_found, err) &&
           (!repair->is_found || drop_needless_splices(repair, lead->combination, err));
}

static bool has_line(const Repair *repair, size_t from, const Lead *lead)
{
    const Edit *edits = repair->set.edits.items;

    for (const Lead *other = repair->leads.items + from;
         other < repair->leads.items + repair->leads.count; other++)
        if (edits[other->combination.edits[other->combination.count - 1]].line ==
            edits[lead->combination.edits[lead->combination.count - 1]].line)
            return true;
    return false;
}

static bool scan(Repair *repair, size_t index, bool is_first, Error *err)
{
    const Lead parent = repair->leads.items[index];
    size_t scored = repair->study->witnesses.count, known = repair->leads.count;
    AUTO(Arena) arena = {0};
    EditScore *scores = arena_allocate(&arena, repair->set.edits.count, sizeof *scores);
    Lead *children = arena_allocate(&arena, repair->set.edits.count, sizeof *children),
         *end = children;
    double base;

    if (!edit_set_scan(&repair->set, parent.combination, &base, scores, err))
        return false;
    note_lines(repair, scores, base, is_first);
    repair->leads.items[index] = (Lead){parent.combination, base, parent.cost, true};
    for (size_t i = 0; i < repair->set.edits.count; i++) {
        if (scores[i].fitness <= base + 1e-6)
            continue;
        *end = (Lead){parent.combination, scores[i].fitness,
                      parent.cost + repair->set.edits.items[i].cost, false};
        end->combination.edits[end->combination.count++] = (int)i;
        end++;
    }
    qsort(children, (size_t)(end - children), sizeof *children, lead_order);
    for (const Lead *child = children; child < end && !repair->is_found; child++) {
        if (child->fitness < (double)scored - 1e-6) {
            if (repair->leads.count < known + CHILDREN && !has_line(repair, known, child))
                PUSH(&repair->leads, *child);
        } else if (repair->checks < MOST_CHECKS &&
                   (!repair->checks || !study_is_over(repair->study)) &&
                   !check(repair, child, err)) {
            return false;
        }
        /* A failed check has brought a witness that the scores do not know. */
        if (repair->study->witnesses.count > scored && !repair->is_found) {
            repair->leads.count = known;
            return scan(repair, index, false, err);
        }
    }
    return true;
}

static bool can_grow(const Repair *repair, const Lead *lead)
{
    const Edit *first = &repair->set.edits.items[lead->combination.edits[0]];

    return !lead->is_scanned &&
           repair->earlier_edits + lead->combination.count < MOST_EDITS_IN_ALL &&
           first->site != NONE && repair->set.syntax.sites.items[first->site].kind != SITE_BODY;
}

/* The most promising that has an edit, among those that can be scanned or among all; 0 if there is
 * none. */
static size_t best_lead(const Repair *repair, bool to_scan)
{
    size_t best = 0;

    for (size_t i = 1; i < repair->leads.count; i++) {
        const Lead *lead = &repair->leads.items[i];
        if ((to_scan ? can_grow(repair, lead)
                     : repair->earlier_edits + lead->combination.count < MOST_EDITS_IN_ALL) &&
            (!best || promise(lead) > promise(&repair->leads.items[best])))
            best = i;
    }
    return best;
}

static bool run_round(Repair *repair, Buf *text, int round, Error *err)
{
    edit_set_close(&repair->set);
    repair->leads.count = 0;
    PUSH(&repair->leads, (Lead){.cost = 0});
    if (!edit_set_open(&repair->set, repair->study, repair->fix->file, buf_view(text), !round,
                       err) ||
        !scan(repair, 0, !round, err))
        return false;
    for (size_t scans = 1, next; scans < (size_t)(SCANS - 2 * round) && !repair->is_found &&
                                 !study_is_over(repair->study) && (next = best_lead(repair, true));
         scans++)
        if (!scan(repair, next, false, err))
            return false;
    size_t best = best_lead(repair, false);
    buf_resize(text, 0);
    if (best && !repair->is_found) {
        edit_set_apply(&repair->set, repair->leads.items[best].combination, text);
        repair->earlier_edits += repair->leads.items[best].combination.count;
    }
    return true;
}

bool repair(Study *study, int file, Fix *fix, Error *err)
{
    Repair state = {study, fix, .checks = 0};
    AUTO(Buf) text = {0};
    bool ran = true;

    fix->file = file;
    buf_set(&text, buf_view(&study->source->files.items[file].text));
    for (int round = 0; ran && round < ROUNDS && text.length && !study_is_over(study); round++)
        ran = run_round(&state, &text, round, err);
    if (!state.is_found)
        buf_free(&fix->text);
    edit_set_close(&state.set);
    free(state.leads.items);
    return ran;
}
