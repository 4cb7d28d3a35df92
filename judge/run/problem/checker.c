#include "run/problem/checker.h"

#include "run/problem/checker_score.h"
#include "run/problem/plain.h"
#include "run/problem/server.h"
#include "workspace/config/values.h"

#include <fcntl.h>
#include <unistd.h>

enum { TESTLIB_RIGHT, TESTLIB_WRONG, TESTLIB_BAD_FORMAT, TESTLIB_POINTS = 7, TESTLIB_EARLY_END };
enum { REASON_BYTES = 1 * KIB };

/* Empty if there is no such file. */
static void load_left_file(const Box *box, const char *name, Blob *text)
{
    AUTO(Fd) fd = openat(box->scratch, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    Error ignored;

    if (fd < 0 || !blob_load_fd(text, fd, name, &ignored))
        blob_set(text, str(""));
}

static void set_reason(Buf *reason, Str said)
{
    buf_set(reason, str_trim(str_head(said, REASON_BYTES)));
}

static void reset_ruling(Ruling *ruling)
{
    ruling->right = ruling->is_scored = false;
    case_files_free(&ruling->checker_files);
    ruling->share = 0;
    buf_resize(&ruling->reason, 0);
    buf_resize(&ruling->for_team, 0);
}

static bool restore_checker_files(const CaseFiles *checker_files, int folder, Error *err)
{
    static const char *const renewed[] = {"case.in", "case.ans", "case.out", NEXT_PASS_FILE};
    bool written = case_files_write(checker_files, folder, err);

    for (size_t i = 0; i < COUNT(renewed); i++)
        unlinkat(folder, renewed[i], 0);
    return written;
}

/* Puts the files in its scratch folder, and gives its arguments. */
static bool set_up(RoleProgram *checker, Role role, const Case *item, const Blob *output,
                   Strings *arguments, Error *err)
{
    static const char *const files[2][3] = {{"case.in", "case.ans", "./"},
                                            {"case.in", "case.out", "case.ans"}};
    Runner *runner = &checker->runner;
    bool names_output = role_program_convention(checker) != CONVENTION_ICPC;

    for (size_t i = 0; i < COUNT(*files); i++)
        strings_add(arguments, files[names_output][i]);
    strings_add_all(arguments, &checker->spec->arguments);
    /* testlib's interactors take a further argument for the name of a report. */
    if (role == ROLE_CHECKER || !role_program_is_testlib(checker))
        strings_add_all(arguments, &item->settings.checker_arguments);
    return runner_prepare(runner, err) && folder_empty(runner->box.scratch, err) &&
           (!item->checker_files ||
            restore_checker_files(item->checker_files, runner->box.scratch, err)) &&
           blob_save(&item->input, runner->box.scratch, "case.in", err) &&
           blob_save(&item->answer, runner->box.scratch, "case.ans", err) &&
           (!names_output || !output || blob_save(output, runner->box.scratch, "case.out", err));
}

/* A plain checker that looks for the output on standard input must not find it there, for it would
 * take its second argument for the answer, and compare the output with itself. */
bool checker_run(RoleProgram *checker, Role role, const Case *item, const Blob *output, Error *err)
{
    bool is_plain = role == ROLE_CHECKER && role_program_convention(checker) == CONVENTION_PLAIN;
    AUTO(Strings) arguments = {0};

    return set_up(checker, role, item, role == ROLE_CHECKER ? output : NULL, &arguments, err) &&
           runner_run_untidy(&checker->runner, &arguments, is_plain ? &(Blob){0} : output, err);
}

static Str last_words(const Runner *runner)
{
    return runner->facts.log_length ? run_log(&runner->facts) : blob_head(&runner->output);
}

static bool read_icpc_ruling(RoleProgram *checker, Ruling *ruling, Error *err)
{
    const Runner *runner = &checker->runner;
    AUTO(Blob) message = {0};

    if ((ruling->right = run_exited_with(&runner->facts, ICPC_YES)))
        return true;
    if (!run_exited_with(&runner->facts, ICPC_NO)) {
        role_program_failure(checker, err);
        return run_exited_with(&runner->facts, 0) &&
               error_wrap(err, "it must exit with 42 or 43, unless %s",
                          checker->spec->is_on_trial
                              ? "it is given --convention plain"
                              : "config.yaml gives it `convention: testlib` or `plain`");
    }
    load_left_file(&runner->box, "teammessage.txt", &message);
    set_reason(&ruling->for_team, blob_head(&message));
    load_left_file(&runner->box, "judgemessage.txt", &message);
    set_reason(&ruling->reason, message.size              ? blob_head(&message)
                                : ruling->for_team.length ? buf_view(&ruling->for_team)
                                                          : last_words(runner));
    return true;
}

/* The number behind the prefix, on the last line of the log that starts with that. */
static bool find_mark(Str log, const char *prefix, double *mark)
{
    bool found = false;

    for (Str line, word; str_split(&log, '\n', &line);)
        if (str_take_prefix(&line, prefix) && str_token(&line, &word) &&
            str_split(&word, ')', &line))
            found |= parse_decimal(line, mark);
    return found;
}

/* _pc(N) exits with N, or 50 more in some builds. That may be any other status, so only the log
 * tells. */
static bool find_part(const RunFacts *facts, double *mark)
{
    double part;

    if (!find_mark(run_log(facts), "partially correct (", &part) || part < 0 || part >= 1e9 ||
        !(run_exited_with(facts, (int)part % 256) ||
          run_exited_with(facts, ((int)part + 50) % 256)))
        return false;
    *mark = part;
    return true;
}

/* What quitp gives for a full mark. If nothing says, it gives a share up to 1 and a percentage
 * beyond. On a case that is worth nothing, whatever it gives is all there is. */
static double full_for_points(const RoleProgram *checker, const CaseSettings *settings, double mark)
{
    if (settings->is_worth_nothing)
        return mark;
    if (checker_full_points(checker, settings) > 0)
        return checker_full_points(checker, settings);
    return mark > 1 ? 100 : 1;
}

/* The adapter of package/icpc does the same in an exported package. */
static bool read_testlib_ruling(RoleProgram *checker, const Case *item, Ruling *ruling, Error *err)
{
    const RunFacts *facts = &checker->runner.facts;
    double mark = run_exited_with(facts, TESTLIB_RIGHT), full = checker->spec->full_points;

    if (find_part(facts, &mark))
        full = full > 0 ? full : 100;
    else if (run_exited_with(facts, TESTLIB_POINTS) && find_mark(run_log(facts), "points ", &mark))
        full = full_for_points(checker, &item->settings, mark);
    else if (mark > 0 || run_exited_with(facts, TESTLIB_WRONG) ||
             run_exited_with(facts, TESTLIB_BAD_FORMAT) ||
             run_exited_with(facts, TESTLIB_EARLY_END))
        full = 1;
    else
        return role_program_failure(checker, err);
    if (mark < 0 || mark > full)
        return error_judge(
            err, "it gives %g points out of %g; its `full_points` says what a full mark is", mark,
            full);
    if ((ruling->right = mark == full))
        return true;
    ruling->is_scored = true;
    ruling->share = mark / full;
    set_reason(&ruling->reason, last_words(&checker->runner));
    buf_set(&ruling->for_team, buf_view(&ruling->reason));
    return true;
}

static bool read_plain_ruling(RoleProgram *checker, Ruling *ruling, Error *err)
{
    PlainEnding ending;

    if (!plain_read_ending(checker, &ending, err))
        return false;
    if ((ruling->right = ending == PLAIN_YES))
        return true;
    AUTO(Text) words = plain_last_words(checker);
    set_reason(&ruling->reason, str(words));
    return true;
}

/* A plain checker's own faults look like rejections. They show when it rejects the answer too. */
static bool confirm_rejection(RoleProgram *checker, const Case *item, Error *err)
{
    PlainEnding first, again;

    if (role_program_convention(checker) != CONVENTION_PLAIN || !item->answer.size ||
        !plain_read_ending(checker, &first, err) ||
        (first == PLAIN_NO && checker->spec->convention) || first == PLAIN_YES)
        return true;
    if (!checker_run(checker, ROLE_CHECKER, item, &item->answer, err) ||
        !plain_read_ending(checker, &again, err))
        return false;
    AUTO(Text) words = plain_last_words(checker);
    return again == PLAIN_YES || (again == PLAIN_NO && checker->spec->convention) ||
           error_judge(err,
                       "it rejects the expected answer as well as the output, so either it or that "
                       "answer is wrong%s%s\nThe input starts:\n%.*s",
                       *words ? ": " : "", words,
                       STR_ARGS(str_trim(str_head(blob_head(&item->input), 200))));
}

static bool take_checker_files(const RoleProgram *checker, Ruling *ruling, Error *err)
{
    int folder = checker->runner.box.scratch;

    if (faccessat(folder, NEXT_PASS_FILE, F_OK, AT_SYMLINK_NOFOLLOW) != 0)
        return true;
    if (!ruling->right)
        return error_judge(err, "it rejects the output, and yet writes " NEXT_PASS_FILE);
    return case_files_read(&ruling->checker_files, folder, ".", false, err) &&
           (case_files_find(&ruling->checker_files, NEXT_PASS_FILE) ||
            error_judge(err, "its " NEXT_PASS_FILE " is no ordinary file"));
}

static bool read_ruling(const Problem *problem, RoleProgram *checker, const Case *item,
                        Ruling *ruling, Error *err)
{
    if (role_program_is_testlib(checker))
        return read_testlib_ruling(checker, item, ruling, err);
    if (role_program_convention(checker) == CONVENTION_PLAIN)
        return read_plain_ruling(checker, ruling, err);
    return read_icpc_ruling(checker, ruling, err) &&
           (!problem->passes || take_checker_files(checker, ruling, err)) &&
           checker_read_score(checker, &item->settings, ruling, err);
}

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err)
{
    const Request request = {
        STRINGS("check"), {&item->input, &item->answer, output}, item->settings.checker_arguments};
    AUTO(Blob) reply = {0};
    bool refused = false;
    RoleProgram *checker;

    reset_ruling(ruling);
    if (!roles_program(roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    if (!checker->source.kit)
        return (checker_run(checker, ROLE_CHECKER, item, output, err) &&
                read_ruling(roles->problem, checker, item, ruling, err) &&
                (ruling->right || confirm_rejection(checker, item, err))) ||
               role_program_blame(checker, ROLE_CHECKER, err);
    if (!role_program_serve(checker, request, &reply, &refused, err))
        return role_program_blame(checker, ROLE_CHECKER, err);
    ruling->right = !refused;
    set_reason(&ruling->reason, refused ? blob_head(&reply) : str(""));
    buf_set(&ruling->for_team, buf_view(&ruling->reason));
    return true;
}

bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err)
{
    Role role = problem_interactor(roles->problem);
    AUTO(Strings) arguments = {0};

    if (!roles_program(roles, role, 0, interactor, err))
        return false;
    if ((*interactor)->source.kit)
        return error_usage(err, "the %s of an interactive problem cannot be built on the kit",
                           ROLE_NAMES[role]);
    return (set_up(*interactor, role, item, NULL, &arguments, err) &&
            runner_start(&(*interactor)->runner, &arguments, fds, extra_wall, err)) ||
           role_program_blame(*interactor, role, err);
}

bool interactor_ruling(Roles *roles, const Case *item, RoleProgram *interactor, Ruling *ruling,
                       Blob *log, Error *err)
{
    reset_ruling(ruling);
    load_left_file(&interactor->runner.box, "case.out", log);
    return read_ruling(roles->problem, interactor, item, ruling, err) ||
           role_program_blame(interactor, problem_interactor(roles->problem), err);
}
