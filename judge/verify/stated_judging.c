/* The reader of statements takes many wordings, since for it a wrong guess costs little. Here only
 * the plainest of them make a flaw, and the others are listed as not checked. */
#include "verify/stated_judging.h"

#include "run/problem/load_case.h"
#include "statement/reading/file.h"
#include "workspace/config/values.h"

#include <ctype.h>
#include <math.h>

#define TOPIC "how outputs are compared: "
#define PLAINLY_SEVERAL                                                                       \
    "(several|multiple|many|more than one).*(print|output|write) (just )?(any|either)( one)?" \
    "( of (them|these|those))?[.!]?$|(print|output) any( one)? of them[.!]?$"
#define PLAINLY_AN_ERROR "(absolute|relative) (error|precision|tolerance)"
#define PLAINLY_ANY_CASE "any case.*(upper|lower)|case.insensitive"

/* Juries widen a tolerance on purpose, so that the error of their own answer does not count. */
static const double WIDEST_MEANT = 100;
/* A tolerance that is narrower by less than this differs only by rounding. */
static const double NARROWEST_MEANT = 0.99;

/* The first stored case that shows each mismatch, or NULL. */
typedef struct {
    const char *single, *exact, *exact_decimal, *narrow, *wide, *cased;
    double narrow_allowed, narrow_promised, wide_allowed;
} Mismatches;

static double allowed_error(double absolute, double relative, double value)
{
    return MAX(absolute, relative * fabs(value));
}

static void note_first(const char **first, bool holds, const char *name)
{
    *first = *first || !holds ? *first : name;
}

static void note_token(const Answers *stated, const Comparison *how, Str token, const char *name,
                       Mismatches *found)
{
    double value;

    if (!parse_decimal(token, &value)) {
        note_first(&found->cased,
                   stated->ignores_case && !how->ignore_case && isalpha((unsigned char)*token.data),
                   name);
        return;
    }
    double promised = allowed_error(stated->absolute, stated->relative, value);
    double allowed = allowed_error(how->absolute, how->relative, value);
    if (promised <= 0 || !str_contains(token, "."))
        return;
    note_first(&found->exact_decimal, !how->floats, name);
    if (how->floats && !found->narrow && allowed < NARROWEST_MEANT * promised) {
        found->narrow = name;
        found->narrow_allowed = allowed;
        found->narrow_promised = promised;
    }
}

static bool find_mismatches(const Problem *problem, const CaseSet *cases, const Answers *stated,
                            Mismatches *found, Error *err)
{
    double promised = MAX(stated->absolute, stated->relative);

    FOR_EACH (stored, &cases->cases) {
        const CaseSettings settings = problem_case_settings(problem, stored->name);
        const Comparison *how = problem_comparison(problem, &settings);
        double allowed = how->floats ? MAX(how->absolute, how->relative) : 0;
        AUTO(Blob) answer = {0};
        if (how->any)
            continue;
        note_first(&found->single, stated->several, stored->name);
        note_first(&found->exact, promised > 0 && !how->floats, stored->name);
        if (promised > 0 && !found->wide && allowed * NARROWEST_MEANT > WIDEST_MEANT * promised) {
            found->wide = stored->name;
            found->wide_allowed = allowed;
        }
        if (promised <= 0 && !stated->ignores_case)
            continue;
        if (!case_load_answer(cases, stored, &answer, err))
            return false;
        for (Str rest = str_head(blob_head(&answer), 4 * KIB), token; str_token(&rest, &token);)
            note_token(stated, how, token, stored->name, found);
    }
    return true;
}

/* Takes the summary. */
static void report(Verification *result, HoleKind kind, bool is_plain, const char *sentence,
                   char *summary)
{
    if (is_plain) {
        holes_add(&result->holes, kind, "compare", summary)->detail =
            text_format("The statement says: %s", sentence);
        return;
    }
    PUSH(&result->unchecked,
         text_format(TOPIC "it %s, if this was read rightly: \"%s\"", summary, sentence));
    free(summary);
}

static void report_tolerance(const Answers *stated, const Mismatches *found, Verification *result)
{
    const char *sentence = stated->tolerance_sentence;
    bool is_plain = sentence && text_matches(sentence, PLAINLY_AN_ERROR);
    double promised = MAX(stated->absolute, stated->relative);

    if (found->exact)
        report(result, HOLE_STRICT_CHECKER, is_plain && found->exact_decimal, sentence,
               text_format("allows no error, but the statement allows %g (set a tolerance under "
                           "`compare`)",
                           promised));
    if (found->narrow)
        report(result, HOLE_STRICT_CHECKER, is_plain, sentence,
               text_format("allows an error of %g on %s, but the statement allows %g",
                           found->narrow_allowed, found->narrow, found->narrow_promised));
    if (found->wide)
        report(result, HOLE_LAX_CHECKER, is_plain, sentence,
               text_format("has a tolerance of %g on %s, but the statement allows only %g",
                           found->wide_allowed, found->wide, promised));
}

bool stated_judging_check(Roles *roles, Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Arena) arena = {0};
    StatementFile file = {0};
    Answers stated;
    Mismatches found = {0};
    Error unreadable; /* The search for the statement's bounds says so. */

    if (!problem->statement || !problem->kind->has_output || problem_has(problem, ROLE_CHECKER) ||
        problem_has(problem, ROLE_INTERACTOR))
        return true;
    AUTO(Text) path = path_join(roles->host->config->folder, problem->statement);
    if (!statement_file_load(path, &arena, &file, &unreadable) ||
        !statement_read_answers(&file, &arena, &stated, &unreadable))
        return true;
    /* "Any answer within 1e-6 is accepted" asks for no checker. */
    if (stated.several == stated.tolerance_sentence || stated.several == stated.case_sentence)
        stated.several = NULL;
    if (!find_mismatches(problem, &result->cases, &stated, &found, err))
        return false;
    if (found.single)
        report(result, HOLE_STRICT_CHECKER, text_matches(stated.several, PLAINLY_SEVERAL),
               stated.several,
               text_copy("accepts only the stored answer, but the statement allows several (add a "
                         "`checker`)"));
    report_tolerance(&stated, &found, result);
    if (found.cased)
        report(result, HOLE_STRICT_CHECKER, text_matches(stated.case_sentence, PLAINLY_ANY_CASE),
               stated.case_sentence,
               text_copy("tells capitals from small letters, but the statement allows both (add "
                         "ignore_case under `compare`)"));
    return true;
}
