#include "verify/self_tests.h"

#include "base/interrupt.h"
#include "run/problem/request.h"
#include "run/problem/set_aside.h"
#include "run/problem/validator.h"
#include "run/trial/output.h"
#include "verify/answer_validators.h"

#include <sys/wait.h>

enum { SHOWN_BYTES = 4 * KIB }; /* Of an output or an answer. */

typedef struct {
    Roles *roles;
    Verification *result;
    AnswerValidators *answer_validators;
    bool lacks_validators; /* The package has input validators that are not run. */
} Tester;

/* One test as it is run. A function that cannot tell how it ends fails, and says why. */
typedef struct {
    const SelfTest *test;
    Case item;
    Blob output;
    bool has_failed;
} Attempt;

static void attempt_free(Attempt *attempt)
{
    case_free(&attempt->item);
    blob_free(&attempt->output);
}
DEFINE_AUTO(Attempt, attempt_free)

typedef enum { CHECK_ACCEPTS, CHECK_REJECTS, CHECK_FAILS } CheckEnding;

static const char *name_of_role(const Problem *problem, Role role)
{
    if (problem_has(problem, role))
        return path_name(problem->programs[role].sources.items[0]);
    return role == ROLE_CHECKER ? "compare" : "input";
}

/* `deed` is what the subject does, and `said` its own words. */
static bool add_hole(const Tester *tester, Attempt *attempt, HoleKind kind, const char *subject,
                     const char *deed, Str said, Error *err)
{
    const SelfTest *test = attempt->test;
    const SelfTestKindInfo *info = &SELF_TEST_KINDS[test->kind];
    char *problem = (char *)tester->roles->problem->name;

    if (test->may_lack_flags)
        return error_usage(err,
                           "%s %s it, but may lack flags that an earlier release did not import; "
                           "import the package again",
                           subject, deed);
    Hole *hole = holes_add(&tester->result->holes, kind, subject,
                           text_format("%s the self-test %s", deed, test->name));
    said = str_trim(said);
    hole->detail = text_format("%s%s%.*s", test->input, said.length ? "\n" : "", STR_ARGS(said));
    hole_set_input(hole, &attempt->item.input);
    if (info->has_output && kind != HOLE_STRICT_VALIDATOR)
        hole_add_side(hole, "the output", str_head(blob_head(&attempt->output), SHOWN_BYTES));
    if (info->has_answer && kind != HOLE_STRICT_VALIDATOR)
        hole_add_side(hole, "the answer", str_head(blob_head(&attempt->item.answer), SHOWN_BYTES));
    /* Only `verify` gives a validator the test's arguments. */
    if (!hole->sides.count && !test->settings.validator_arguments.count &&
        !test->settings.named_arguments.count)
        strings_add_all(&hole->replay, STRINGS("validate", problem, "-", "--strict"));
    else
        strings_add_all(&hole->replay, STRINGS("verify", problem));
    attempt->has_failed = true;
    return true;
}

static bool test_invalid_input(const Tester *tester, Attempt *attempt, Error *err)
{
    const Problem *problem = tester->roles->problem;
    AUTO(Validation) validation = {0};

    if (!roles_validate(tester->roles, &attempt->item, false, &validation, err))
        return false;
    if (!validation.valid)
        return true;
    if (tester->lacks_validators)
        return error_usage(err, "only a validator that was set aside may reject it");
    if (!problem_validates(problem))
        return error_usage(err, "there is no validator");
    return add_hole(tester, attempt, HOLE_LAX_VALIDATOR, name_of_role(problem, ROLE_VALIDATOR),
                    "accepts", str(""), err);
}

static bool has_bom(const Blob *text)
{
    return str_skip_bom(blob_head(text)).length < blob_head(text).length;
}

static bool test_valid_input(const Tester *tester, Attempt *attempt, Error *err)
{
    AUTO(Validation) validation = {0};
    bool is_from_windows =
        has_bom(&attempt->item.input) || str_contains(blob_head(&attempt->item.input), "\r\n");

    if (attempt->test->kind == SELF_TEST_VALID_INPUT && !problem_validates(tester->roles->problem))
        return error_usage(err, "there is no validator");
    return (!is_from_windows || roles_tidy(tester->roles, &attempt->item, err)) &&
           roles_validate(tester->roles, &attempt->item, false, &validation, err) &&
           (validation.valid || add_hole(tester, attempt, HOLE_STRICT_VALIDATOR,
                                         name_of_role(tester->roles->problem, ROLE_VALIDATOR),
                                         "rejects the input of", buf_view(&validation.said), err));
}

/* Whether its last run died or gave up. A limit, or a score that cannot be read, says too little.
 */
static bool has_died(const RoleProgram *checker)
{
    enum { TESTLIB_FAIL = 3 };
    const RunFacts *facts = &checker->runner.facts;

    if (facts->stop || run_lacked_a_process(facts))
        return false;
    if (WIFSIGNALED(facts->status))
        return true;
    if (checker->source.kit || role_program_convention(checker) == CONVENTION_PLAIN)
        return false;
    return role_program_is_testlib(checker)
               ? run_exited_with(facts, TESTLIB_FAIL)
               : !run_exited_with(facts, ICPC_YES) && !run_exited_with(facts, ICPC_NO);
}

static bool check(const Tester *tester, const Case *item, const Blob *output, CheckEnding *ending,
                  Buf *said, Error *err)
{
    Roles *roles = tester->roles;
    AUTO(Ruling) ruling = {0};
    RoleProgram *checker = NULL;

    if (problem_has(roles->problem, ROLE_CHECKER) &&
        !roles_program(roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    if (!output_judge(roles, item, output, &ruling, err)) {
        *ending = CHECK_FAILS;
        buf_set(said, str(err->message));
        return checker && has_died(checker) && !interrupt_pending();
    }
    *ending = ruling_rejects(&ruling) ? CHECK_REJECTS : CHECK_ACCEPTS;
    buf_set(said, buf_view(&ruling.reason));
    return true;
}

static bool judges_outputs(const Problem *problem)
{
    return problem->kind->has_output ||
           (problem_has(problem, ROLE_INTERACTOR) && problem_has(problem, ROLE_CHECKER));
}

static bool test_output(const Tester *tester, Attempt *attempt, Error *err)
{
    const Problem *problem = tester->roles->problem;
    const char *checker = name_of_role(problem, ROLE_CHECKER);
    SelfTestKind kind = attempt->test->kind;
    AUTO(Buf) said = {0};
    CheckEnding ending;

    if (!judges_outputs(problem))
        return error_usage(err, "the problem is %s, so no output is judged alone",
                           problem->kind->name);
    if (!check(tester, &attempt->item, &attempt->output, &ending, &said, err))
        return false;
    if (ending == CHECK_FAILS)
        return kind == SELF_TEST_CHECKER_FAILURE ||
               add_hole(tester, attempt, HOLE_CHECKER_CRASH, checker, "fails on", buf_view(&said),
                        err);
    if (kind == SELF_TEST_CHECKER_FAILURE)
        return add_hole(tester, attempt, HOLE_LAX_CHECKER, checker,
                        "gives a verdict, where it must fail, on", buf_view(&said), err);
    if (kind == SELF_TEST_VALID_OUTPUT)
        return ending == CHECK_ACCEPTS || add_hole(tester, attempt, HOLE_STRICT_CHECKER, checker,
                                                   "rejects", buf_view(&said), err);
    return ending == CHECK_REJECTS ||
           add_hole(tester, attempt, HOLE_LAX_CHECKER, checker, "accepts", str(""), err);
}

/* BAPCtools also counts it if the checker, at its strictest, does not take the answer for an
 * output. */
static bool checker_objects(const Tester *tester, const Case *item, bool *objects, Error *err)
{
    AUTO(Strings) flags = {0};
    AUTO(Buf) said = {0};
    Case strict = *item;
    RoleProgram *checker;
    CheckEnding ending;

    if (!roles_program(tester->roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    if (role_program_convention(checker) == CONVENTION_ICPC && !checker->source.kit)
        strings_add_all(&flags, STRINGS("case_sensitive", "space_change_sensitive"));
    strings_add_all(&flags, &item->settings.checker_arguments);
    strict.settings.checker_arguments = flags;
    if (!check(tester, &strict, &strict.answer, &ending, &said, err))
        return false;
    *objects = ending != CHECK_ACCEPTS;
    return true;
}

static bool test_invalid_answer(const Tester *tester, Attempt *attempt, Error *err)
{
    const Problem *problem = tester->roles->problem;
    AnswerValidators *validators = tester->answer_validators;
    bool has_checker = problem_has(problem, ROLE_CHECKER) && problem->kind->has_output, objects;

    if (!answer_validators_ask(validators, &attempt->item, attempt->test->answer_flags, &objects,
                               err) ||
        (!objects && has_checker && !checker_objects(tester, &attempt->item, &objects, err)))
        return false;
    if (objects)
        return true;
    if (validators->lacks_some)
        return error_usage(err, "only an answer validator that is not run may reject it");
    if (!validators->ready.count)
        return error_usage(err, "there is no answer validator");
    return add_hole(tester, attempt, HOLE_LAX_VALIDATOR,
                    path_name(validators->ready.items[0]->path), "accepts the answer of", str(""),
                    err);
}

static bool load_answer(Roles *roles, Attempt *attempt, Error *err)
{
    const SelfTest *test = attempt->test;

    if (test->answer)
        return blob_load(&attempt->item.answer, test->answer, err);
    if (test->kind == SELF_TEST_INVALID_ANSWER || !problem_has(roles->problem, ROLE_REFERENCE))
        return error_usage(err, "it has no .ans file");
    return roles_solve(roles, &attempt->item, err);
}

/* In an output that must be rejected, a byte order mark may be what is tested. */
static bool load_output(Attempt *attempt, Error *err)
{
    AUTO(Blob) saved = {0};

    if (!blob_load(&saved, attempt->test->output, err))
        return false;
    if (attempt->test->kind == SELF_TEST_VALID_OUTPUT && has_bom(&saved))
        blob_set(&attempt->output, str_skip_bom(blob_view(&saved)));
    else
        blob_swap(&attempt->output, &saved);
    return true;
}

static bool run_test(const Tester *tester, Attempt *attempt, Error *err)
{
    const SelfTest *test = attempt->test;
    const SelfTestKindInfo *kind = &SELF_TEST_KINDS[test->kind];

    if (kind->has_output && !test->output)
        return error_usage(err, "it has no .out file");
    if (!blob_load(&attempt->item.input, test->input, err))
        return false;
    if (test->kind == SELF_TEST_INVALID_INPUT)
        return test_invalid_input(tester, attempt, err);
    if (!test->input_may_be_invalid && !test_valid_input(tester, attempt, err))
        return false;
    if (attempt->has_failed || !kind->has_answer)
        return true;
    if (!load_answer(tester->roles, attempt, err))
        return false;
    return kind->has_output ? load_output(attempt, err) && test_output(tester, attempt, err)
                            : test_invalid_answer(tester, attempt, err);
}

static void add_grounds(Verification *result, const size_t passed[SELF_TEST_KIND_COUNT],
                        size_t count)
{
    AUTO(Strings) parts = {0};
    size_t sum = 0;

    for (size_t i = 0; i < SELF_TEST_KIND_COUNT; i++) {
        sum += passed[i];
        if (passed[i])
            PUSH(&parts, text_format("%zu %s", passed[i], SELF_TEST_KINDS[i].folder));
    }
    AUTO(Text) list = strings_join(&parts, ", ");
    if (sum)
        PUSH(&result->grounds, text_format("%zu of %zu self-tests pass: %s", sum, count, list));
}

static bool run_tests(const Tester *tester, const SelfTests *set, Error *err)
{
    Verification *result = tester->result;
    size_t passed[SELF_TEST_KIND_COUNT] = {0};

    FOR_EACH (test, &set->tests) {
        AUTO(Attempt) attempt = {test, .item = {.settings = test->settings}};
        if (run_test(tester, &attempt, err))
            passed[test->kind] += !attempt.has_failed;
        else if (interrupt_pending())
            return error_interrupted(err);
        else
            PUSH(&result->unchecked, text_format("%s: %.*s", test->input,
                                                 (int)strcspn(err->message, "\n"), err->message));
    }
    FOR_EACH (path, &set->strays)
        PUSH(&result->unchecked,
             text_format("%s: it belongs to no self-test, which is a NAME.in in a folder such as "
                         "invalid_input",
                         *path));
    add_grounds(result, passed, set->tests.count);
    return true;
}

bool self_tests_run(Roles *roles, Verification *result, Error *err)
{
    AUTO(SelfTests) set = {0};
    AUTO(AnswerValidators) answer_validators = {0};
    AUTO(Strings) unrun = {0};

    return set_aside_parts(roles, &result->unchecked, err) &&
           set_aside_validators(roles, &unrun, err) &&
           self_tests_read(&set, roles->host->config, roles->problem, err) &&
           answer_validators_check(&answer_validators, roles, &set, result, err) &&
           run_tests(&(Tester){roles, result, &answer_validators, unrun.count}, &set, err);
}
