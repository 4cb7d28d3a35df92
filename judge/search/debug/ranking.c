#include "search/debug/ranking.h"

#include "search/debug/changes.h"
#include "workspace/cases/test_split.h"

enum { MOST_SUSPECTS = 10, MOST_TRACED = 20 };

bool ranking_trace(Workbench *bench, Error *err)
{
    Study *study = bench->study;
    AUTO(TestReport) tests = {0};
    Trail trail = {0};
    bool ran = true;
    int64_t time;

    /* A driver's tests are one run, so its lines cannot tell the failing ones' from the rest. */
    tests_expected(&tests, study->roles->problem, &study->witnesses.items[0].item.answer);
    FOR_EACH (witness, &study->witnesses) {
        bool fails = verdict_fails(witness->outcome.verdict);
        int *traced = fails ? &study->traced_failing : &study->traced_passing;
        if (!ran || *traced >= MOST_TRACED || (tests.count && !fails) ||
            (study->traced_failing && study_is_over(study)))
            continue;
        ran = workbench_trace(bench, (Combination){.count = 0}, witness, &trail, &time, err);
        ++*traced;
        FOR_EACH (watched, &trail.lines) {
            LineFacts *line = study_line(study, watched->file, watched->line);
            line->has_code = true;
            *(fails ? &line->failing : &line->passing) += watched->is_reached;
        }
    }
    free(trail.lines.items);
    return ran;
}

void ranking_note(Study *study, const Edit *edit, const EditScore *score, bool is_single)
{
    LineFacts *line = study_line(study, edit->file, edit->line);
    double *best = is_single ? &line->gain : &line->later_gain;

    line->tried += is_single && score->is_tried;
    line->altering += is_single && score->alters;
    *best = MAX(*best, score_gain(score) * (1 - 0.04 * edit->sort.cost));
}

/* Merely having run says nothing against a line, unless a passing run has kept clear of it. */
static bool has_evidence(const Study *study, const LineFacts *line)
{
    return line->cause > 0 || line->gain > 0 || line->later_gain > 0 ||
           (line->failing && line->passing < study->traced_passing);
}

static double score_of(const Study *study, const LineFacts *line)
{
    if (!has_evidence(study, line))
        return 0;
    return MAX(line->gain, 0.7 * line->later_gain) + line->cause +
           0.5 * line_suspicion(study, line) * (line->altering ? 1 : 0.4);
}

static int suspect_order(const void *a, const void *b)
{
    const Suspect *first = a, *second = b;

    if (first->score != second->score)
        return first->score < second->score ? 1 : -1;
    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

static bool is_changed(const Changes *changes, int file, int line)
{
    FOR_EACH (change, changes)
        if (change->file == file && change->line == line)
            return true;
    return false;
}

void ranking_conclude(const Study *study, const Fix *fix, Suspects *suspects)
{
    enum { OF_A_FIX = 3 };
    AUTO(Changes) changes = changes_between(study->source, &fix->source);

    for (int file = 0; file < (int)study->source->files.count; file++)
        for (int line = 1;
             line < (int)study->lines[file].count && !study->source->files.items[file].is_teachers;
             line++) {
            double score = score_of(study, study_line(study, file, line)) +
                           (is_changed(&changes, file, line) ? OF_A_FIX : 0);
            if (score > 0)
                PUSH(suspects, (Suspect){file, line, score});
        }
    SORT(suspects, suspect_order);
    suspects->count = MIN(suspects->count, MOST_SUSPECTS);
}
