/* A real program that does nothing is put through the same trial as a submission, so this covers
 * every way of judging. It contests each group, and the problem as a whole, until it has lost that
 * contest, and runs only on the cases of those that are open. A sound problem thus costs about one
 * run for each group. */
#include "grade/grading/idle.h"

#include "base/interrupt.h"
#include "grade/results/score.h"
#include "run/problem/load_case.h"
#include "run/toolchain/apply_rules.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/gather.h"
#include "run/trial/trial.h"
#include "workspace/cases/names.h"

/* With a second word, the command is not run under a problem's name, which some `true`s go by. */
static const Language IDLE = {.name = "idle",
                              .title = "A program that does nothing",
                              .package = "coreutils",
                              .run = {(char *[]){"true", "--"}, 2, 0},
                              .time_factor = 1};

/* In a group that shares out its points, one lost case settles little. The program wins such a
 * group if it passes so many cases for each that it fails, and gives up after so many failures
 * if it has fewer passes. */
enum { PASSES_FOR_A_FAILURE = 3, MOST_FAILURES = 8 };
/* So many cases that it passes are no edge cases, whatever it makes of the samples. */
enum { TELLING_CASES = 3 };
/* A checker may give less on purpose, as for a valid but poor answer to an optimisation. */
#define PASSING_SHARE 0.5
/* Groups whose answers are all empty are taken for edge cases up to this share of the points. */
#define EDGE_SHARE 0.25

typedef struct {
    size_t passes, failures;
    const StoredCase *unasked;  /* The first case that it passes, and that is not meant for that. */
    const StoredCase *answered; /* The first such case whose answer is not empty. */
} Contest;

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    Scheme scheme;
    Trial trial;
    Outcome *outcomes;
    Contest whole, secret, groups[MOST_GROUPS]; /* The second has no samples. */
    Strings lost_folders;                       /* Each is a contest, where graders score. */
    const StoredCase *part_marked; /* The first case on which it scores without passing. */
} Attempt;

static void attempt_free(Attempt *attempt)
{
    trial_close(&attempt->trial);
    scheme_free(&attempt->scheme);
    strings_free(&attempt->lost_folders);
    free(attempt->outcomes);
}
DEFINE_AUTO(Attempt, attempt_free)

static bool has_driver(const ProgramRules *rules)
{
    if (!rules->with.count && !rules->include)
        return false;
    FOR_EACH (language, rules->known)
        if (rules_have_driver(rules, *language))
            return true;
    return false;
}

static bool judges_effects(const CaseSet *cases)
{
    FOR_EACH (item, &cases->cases)
        if (item->extras >> EXTRA_STATUS)
            return true;
    return false;
}

static bool is_lost(const Contest *contest, const Group *group)
{
    if (!group->per_case)
        return contest->failures;
    return contest->failures >= MOST_FAILURES && contest->failures > contest->passes;
}

static bool is_needed(const Attempt *attempt, size_t index)
{
    const Scheme *scheme = &attempt->scheme;
    const char *name = scheme->cases.items[index];

    for (size_t i = 0; i < scheme->groups.count; i++)
        if ((scheme->members[index] | scheme->required_by[index]) >> i & 1 &&
            !is_lost(&attempt->groups[i], &scheme->groups.items[i]))
            return true;
    if (!attempt->whole.failures || (!attempt->secret.failures && !case_is_sample(name)))
        return true;
    AUTO(Text) folder = scheme->group_nodes ? path_parent(name) : NULL;
    return folder && !strings_contain(&attempt->lost_folders, folder);
}

/* A step that reaches every case once, and spreads the first few over all of them: edge cases tend
 * to be named alike. */
static size_t spreading_step(size_t count)
{
    size_t step = MAX(count * 5 / 8, 1);

    for (;; step++) {
        size_t a = count, b = step;
        while (b) {
            size_t rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1)
            return step;
    }
}

static void record(Contest *contest, const StoredCase *stored, bool passes, bool is_meant,
                   bool is_answered)
{
    contest->passes += passes;
    contest->failures += !passes;
    if (passes && !is_meant && !contest->unasked)
        contest->unasked = stored;
    if (passes && !is_meant && is_answered && !contest->answered)
        contest->answered = stored;
}

/* A driver's test is passed only by a line of its report. */
static bool try_case(Attempt *attempt, size_t index, Error *err)
{
    const Problem *problem = attempt->roles->problem;
    const StoredCase *stored = &attempt->cases->cases.items[index];
    Outcome *outcome = &attempt->outcomes[index];
    AUTO(Case) item = {0};

    if (stored->answer && !stored->test &&
        (!case_load(attempt->roles, attempt->cases, stored, &item, err) ||
         !trial_run(&attempt->trial, &item, outcome, err)))
        return error_wrap(err, "on %s", stored->name);
    bool passes = outcome->score > PASSING_SHARE, is_compared = !problem_has(problem, ROLE_CHECKER);
    bool is_empty = problem->kind->has_output && !str_trim(blob_head(&item.answer)).length;
    /* A driver that prints nothing judges by its exit status. */
    bool is_meant = passes && (name_matches(&problem->no_output, stored->name) ||
                               (is_compared && problem_comparison(problem, &item.settings)->any) ||
                               (is_empty && has_driver(&problem->rules)));
    if (!passes && outcome->score > 0 && !attempt->part_marked &&
        !name_matches(&problem->no_output, stored->name))
        attempt->part_marked = stored;
    record(&attempt->whole, stored, passes, is_meant, !is_empty);
    if (!case_is_sample(stored->name))
        record(&attempt->secret, stored, passes, is_meant, !is_empty);
    if (!passes && attempt->scheme.group_nodes)
        PUSH(&attempt->lost_folders, path_parent(stored->name));
    for (size_t i = 0; i < attempt->scheme.groups.count; i++)
        if (attempt->scheme.members[index] >> i & 1)
            record(&attempt->groups[i], stored, passes, is_meant, !is_empty);
    return true;
}

static const char *advise_on_answers(const Problem *problem)
{
    if (!problem_has(problem, ROLE_REFERENCE))
        return "Write the answers into them";
    if (problem->rules.output_file)
        return "Have the reference write them to the `output_file`, and run `gauntlet gen`";
    return "Have the reference print them on standard output, or name the file that it writes as "
           "`output_file`, and run `gauntlet gen`";
}

static char *describe_cause(const Attempt *attempt, const Contest *contest)
{
    const Problem *problem = attempt->roles->problem;
    Role judge = problem->kind->converses ? problem_interactor(problem) : ROLE_CHECKER;

    if (!contest->answered) {
        AUTO(Text) path = path_join(attempt->cases->folder, contest->unasked->answer);
        return text_format("answers such as %s are empty. %s", path, advise_on_answers(problem));
    }
    if (problem_has(problem, judge))
        return text_format("the %s %s accepts an empty output, as on %s. Have it reject an output "
                           "that ends too early",
                           ROLE_NAMES[judge], problem->programs[judge].sources.items[0],
                           contest->answered->name);
    return text_format("`compare` leaves nothing of the answer to %s. Have it ignore less",
                       contest->answered->name);
}

static char *describe_flaw(const Attempt *attempt, const char *gain, const Contest *contest)
{
    AUTO(Text) cause = describe_cause(attempt, contest);

    return text_format("a program that does nothing %s: %s. If printing nothing is right there, "
                       "list those cases under `no_output` in config.yaml",
                       gain, cause);
}

static void judge_groups(const Attempt *attempt, IdleFinding *finding)
{
    const Scheme *scheme = &attempt->scheme;
    double unanswered = 0;

    for (size_t i = 0; i < scheme->groups.count && !finding->flaw; i++) {
        const Contest *contest = &attempt->groups[i];
        double points = scheme_group_points(scheme, i, attempt->outcomes);
        if (points <= 0 || !contest->unasked ||
            contest->passes < PASSES_FOR_A_FAILURE * contest->failures ||
            (!contest->answered && judges_effects(attempt->cases)))
            continue;
        AUTO(Text) gain =
            text_format("earns %g points in the group %s", points, scheme->groups.items[i].name);
        unanswered += points;
        if (contest->answered || unanswered > EDGE_SHARE * scheme_most(scheme))
            finding->flaw = describe_flaw(attempt, gain, contest);
        else if (!finding->doubt)
            finding->doubt = describe_flaw(attempt, gain, contest);
    }
}

static void judge_whole(const Attempt *attempt, IdleFinding *finding)
{
    const Contest *whole = &attempt->whole, *secret = &attempt->secret;
    double score = scheme_score(&attempt->scheme, attempt->outcomes),
           most = scheme_most(&attempt->scheme);
    AUTO(Text) points = text_format("earns %g of %g points", score, most);
    bool is_excused = !whole->unasked || (!whole->answered && judges_effects(attempt->cases));

    if (!whole->failures && whole->unasked)
        finding->flaw =
            describe_flaw(attempt, score > 0 && score < most ? points : "passes every case", whole);
    else
        judge_groups(attempt, finding);
    if (finding->flaw || is_excused)
        return;
    if (attempt->scheme.group_nodes && score > PASSING_SHARE * most)
        finding->flaw = describe_flaw(attempt, points, whole);
    else if (!secret->failures && secret->unasked && secret->passes >= TELLING_CASES)
        finding->flaw = describe_flaw(attempt, "passes every case but the samples", secret);
}

/* With a driver, a program that does nothing is an empty file. */
static bool try_empty_file(Roles *roles, const CaseSet *cases, IdleFinding *finding, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Source) source = {0};
    AUTO(Program) program = {0};
    AUTO(Trial) trial = {0};
    Outcome outcome = {.verdict = VERDICT_AC};
    Error told_elsewhere;

    if (!problem->rules.with.count || !problem_has(problem, ROLE_REFERENCE) ||
        !source_gather(&source, roles->host->config, &problem->programs[ROLE_REFERENCE],
                       &told_elsewhere) ||
        !source_apply_to_reference(&source, &problem->rules, &told_elsewhere) ||
        !source_hollow_out(&source) ||
        !program_build(&program, roles->host, &source, BUILD_PLAIN, &told_elsewhere) ||
        !program.folder)
        return !interrupt_pending() || error_interrupted(err);
    trial_init(&trial, roles, &program, problem->limits);
    for (size_t i = 0; i < cases->cases.count && outcome.verdict == VERDICT_AC; i++) {
        AUTO(Case) item = {0};
        if (!case_load(roles, cases, &cases->cases.items[i], &item, err) ||
            !trial_run(&trial, &item, &outcome, err))
            return false;
    }
    if (outcome.verdict == VERDICT_AC && cases->cases.count)
        finding->flaw = text_copy("a program that does nothing passes every case: the driver runs "
                                  "no test of the solution");
    return true;
}

bool idle_try(Roles *roles, const CaseSet *cases, IdleFinding *finding, Error *err)
{
    /* It has no files of its own, and every program may read that folder. */
    const Program program = {.language = &IDLE, .folder = "/usr", .main = "", .class_name = ""};
    const char *missing = host_toolchain(roles->host, &IDLE)->missing;
    AUTO(Attempt) attempt = {roles, cases,
                             .outcomes = allocate(cases->cases.count, sizeof(Outcome))};

    if (missing)
        return error_judge(err, "%s", missing);
    if (!roles_prepare(roles, JUDGING_ROLES, err) ||
        !scheme_open(&attempt.scheme, roles->problem, cases, true, err))
        return false;
    if (!try_empty_file(roles, cases, finding, err) || finding->flaw)
        return finding->flaw;
    trial_init(&attempt.trial, roles, &program, roles->problem->limits);
    const size_t count = cases->cases.count, step = count ? spreading_step(count) : 0;
    for (size_t i = 0; i < count; i++)
        attempt.outcomes[i].verdict = VERDICT_WA;
    for (size_t i = 0; i < count; i++) {
        size_t index = i * step % count;
        if (!is_needed(&attempt, index) || try_case(&attempt, index, err))
            continue;
        /* A judge that fails gives no mark, so that is no pass. */
        finding->doubt =
            text_format("a program that does nothing cannot be judged %s", err->message);
        return !interrupt_pending();
    }
    if (attempt.part_marked)
        finding->doubt = text_format("a program that does nothing gets part marks on %s",
                                     attempt.part_marked->name);
    judge_whole(&attempt, finding);
    return true;
}

bool idle_require_sound(const IdleFinding *finding, const Problem *problem, Error *err)
{
    return !finding->flaw ||
           error_usage(err, "%s cannot be graded, because %s", problem->name, finding->flaw);
}

void idle_finding_free(IdleFinding *finding)
{
    text_free(&finding->flaw);
    text_free(&finding->doubt);
}
