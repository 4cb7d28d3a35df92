#include "run/problem/checker_score.h"

#include "workspace/config/values.h"

#define SCORE_FILE "score.txt"
#define MULTIPLIER_FILE "score_multiplier.txt"

double checker_full_points(const RoleProgram *checker, const CaseSettings *settings)
{
    return settings->full_points > 0 ? settings->full_points : checker->spec->full_points;
}

bool checker_read_score(const RoleProgram *checker, const CaseSettings *settings, Ruling *ruling,
                        Error *err)
{
    double full = checker_full_points(checker, settings), value;
    bool is_unbounded = settings->scores == SCORES_UNBOUNDED;
    AUTO(CaseFiles) files = {0};

    /* The files stay from pass to pass, and count as the last one leaves them. */
    if ((settings->scores == SCORES_UNSTATED && full <= 0) || ruling->checker_files.count)
        return true;
    case_files_take(&files, checker->runner.box.scratch, SCORE_FILE);
    case_files_take(&files, checker->runner.box.scratch, MULTIPLIER_FILE);
    if (!files.count)
        return !is_unbounded || !ruling->right ||
               error_judge(err, "it accepts without writing " SCORE_FILE
                                ", which an unbounded score needs");
    const char *name = files.items[0].name;
    Str text = str_trim(blob_head(&files.items[0].contents));
    bool multiplies = !strcmp(name, MULTIPLIER_FILE);
    if (files.count > 1)
        return error_judge(err, "it writes both " SCORE_FILE " and " MULTIPLIER_FILE);
    /* The legacy format, whose scores are unbounded, allows that. */
    if (!ruling->right && is_unbounded && parse_decimal(text, &value) && value == 0)
        return true;
    if (!ruling->right)
        return error_judge(err, "it writes %s for an output that it rejects", name);
    if (settings->scores == SCORES_NONE || (multiplies && is_unbounded))
        return error_judge(err, "it writes %s for a case %s", name,
                           is_unbounded ? "whose score is unbounded" : "that only passes or fails");
    if (!parse_decimal(text, &value) || value < 0)
        return error_judge(err, "its %s holds \"%.*s\", and not a number from 0 up", name,
                           STR_ARGS(str_head(text, 40)));
    full = multiplies || (is_unbounded && full <= 0) ? 1 : full;
    /* A ceiling such as 100/3 can only be written rounded. */
    if (!is_unbounded && value > full * (1 + 1e-5))
        return error_judge(err, "its %s holds %g, and the most for this case is %g", name, value,
                           full);
    ruling->is_scored = true;
    ruling->share = is_unbounded ? value / full : value < full ? value / full : 1;
    return true;
}
