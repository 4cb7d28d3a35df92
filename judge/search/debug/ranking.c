#include "search/debug/ranking.h"

#include "search/debug/changes.h"
#include "search/debug/priority.h"
#include "workspace/cases/test_split.h"

enum { MOST_SUSPECTS = 10, MOST_TRACED = 20 };
/* A line's score is the gain of its best edit, and these. They were chosen on real wrong programs;
 * docs/benchmarks.md has the figures on others. The last two multiply the logarithms of how many of
 * its edits mend a run, and of how many it has. */
#define LOSS_FOR_COST 0.02
#define WEIGHT_OF_LATER_GAIN 0.4
#define WEIGHT_BESIDE 0.8
#define WEIGHT_OF_SUSPICION 0.4
#define WEIGHT_OF_MENDING 0.06
#define WEIGHT_OF_SIZE 0.02
/* For a line that no statement starts on, and one whose edits change nothing. */
#define SUSPICION_WITHOUT_CODE 0.5
#define SUSPICION_IF_IDLE 0.4
/* Some edit of nearly any program gains less than this by luck. */
#define LEAST_TELLING_GAIN 0.08
/* For an edit that a cause calls for, and that changes the result. */
#define GAIN_OF_A_REMEDY 0.2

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

    /* What such an edit shows is about one of the macro's uses. */
    if (edit_is_in_template(edit))
        return;
    line->tried += is_single && score->is_tried;
    line->altering += is_single && score->alters;
    line->mending += is_single && score->mended;
    *best = MAX(*best, score_gain(score) * (1 - LOSS_FOR_COST * edit->sort.cost));
    if (score->alters && edit_is_remedy(study, edit))
        *best = MAX(*best, GAIN_OF_A_REMEDY);
    /* A statement that is missing after one is also missing before the next. */
    const SyntaxNode *next = edit->node->next;
    if (is_single && next && node_is_statement(next) &&
        edit->splices->bytes.first == edit->node->bytes.end) {
        LineFacts *beside = study_line(study, next->file, next->line);
        beside->gain = MAX(beside->gain, WEIGHT_BESIDE * score_gain(score));
    }
}

/* Merely having run says nothing against a line, unless a passing run has kept clear of it. */
static bool has_evidence(const Study *study, const LineFacts *line)
{
    return line->cause > 0 || line->gain >= LEAST_TELLING_GAIN ||
           (line->failing && line->passing < study->traced_passing);
}

static bool has_any_evidence(const Study *study)
{
    for (size_t file = 0; file < study->source->files.count; file++)
        for (size_t line = 1; line < study->lines[file].count; line++)
            if (has_evidence(study, &study->lines[file].items[line]))
                return true;
    return false;
}

static double score_of(const Study *study, const LineFacts *line)
{
    double suspicion = line->has_code ? line_suspicion(study, line) : SUSPICION_WITHOUT_CODE;

    if (!has_evidence(study, line) && !line->altering)
        return 0;
    return MAX(line->gain, WEIGHT_OF_LATER_GAIN * line->later_gain) + line->cause +
           WEIGHT_OF_SUSPICION * suspicion * (line->altering ? 1 : SUSPICION_IF_IDLE) +
           WEIGHT_OF_MENDING * log1p(line->mending) + WEIGHT_OF_SIZE * log1p(line->tried);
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
    bool is_grounded = has_any_evidence(study);
    AUTO(Changes) changes = changes_between(study->source, &fix->source);

    for (int file = 0; file < (int)study->source->files.count; file++)
        for (int line = 1;
             line < (int)study->lines[file].count && !study->source->files.items[file].is_teachers;
             line++) {
            double score = (is_grounded ? score_of(study, study_line(study, file, line)) : 0) +
                           (is_changed(&changes, file, line) ? OF_A_FIX : 0);
            if (score > 0)
                PUSH(suspects, (Suspect){file, line, score});
        }
    SORT(suspects, suspect_order);
    suspects->count = MIN(suspects->count, MOST_SUSPECTS);
}
