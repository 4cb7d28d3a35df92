#include "problem/checker.h"

#include "problem/server.h"

#include <fcntl.h>

enum { ICPC_RIGHT = 42, ICPC_WRONG = 43 };
enum { TESTLIB_RIGHT, TESTLIB_WRONG, TESTLIB_BAD_FORMAT, TESTLIB_EARLY_END = 8 };
enum { REASON_BYTES = 1 * KIB };

static bool read_feedback(const Box *box, const char *name, Buf *reason)
{
    AUTO(Fd) fd = openat(box->scratch, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    AUTO(Blob) text = {0};
    Error ignored;

    if (fd >= 0 && blob_load_fd(&text, fd, name, &ignored))
        buf_set(reason, str_trim(str_head(blob_head(&text), REASON_BYTES)));
    return reason->length > 0;
}

/* Puts the files in its scratch folder, and gives its arguments. */
static bool set_up(RoleProgram *checker, const Case *item, const Blob *output, Strings *arguments,
                   Error *err)
{
    static const char *const files[2][3] = {{"case.in", "case.ans", "./"},
                                            {"case.in", "case.out", "case.ans"}};
    Runner *runner = &checker->runner;
    bool testlib = role_program_is_testlib(checker);

    for (size_t i = 0; i < COUNT(*files); i++)
        strings_add(arguments, files[testlib][i]);
    strings_add_all(arguments, &checker->spec->arguments);
    strings_add_all(arguments, &item->settings.checker_arguments);
    return runner_prepare(runner, err) && folder_empty(runner->box.scratch, err) &&
           blob_save(&item->input, runner->box.scratch, "case.in", err) &&
           blob_save(&item->answer, runner->box.scratch, "case.ans", err) &&
           (!testlib || !output || blob_save(output, runner->box.scratch, "case.out", err));
}

static bool read_ruling(RoleProgram *checker, Ruling *ruling, Error *err)
{
    Runner *runner = &checker->runner;
    bool testlib = role_program_is_testlib(checker);
    const RunFacts *facts = &runner->facts;
    Buf *reason = &ruling->reason;
    ruling->right = run_exited_with(facts, testlib ? TESTLIB_RIGHT : ICPC_RIGHT);
    bool wrong = testlib ? run_exited_with(facts, TESTLIB_WRONG) ||
                               run_exited_with(facts, TESTLIB_BAD_FORMAT) ||
                               run_exited_with(facts, TESTLIB_EARLY_END)
                         : run_exited_with(facts, ICPC_WRONG);
    if (!ruling->right && !wrong) {
        role_program_failure(checker, err);
        return !testlib && run_exited_with(facts, 0)
                   ? error_wrap(err, "it must exit with 42 or 43, unless config.yaml gives it "
                                     "`convention: testlib`")
                   : false;
    }
    if (wrong && !read_feedback(&runner->box, "judgemessage.txt", reason) &&
        !read_feedback(&runner->box, "teammessage.txt", reason)) {
        Str said = facts->log_length ? run_log(facts) : blob_head(&runner->output);
        buf_set(reason, str_trim(str_head(said, REASON_BYTES)));
    }
    return true;
}

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err)
{
    const Request request = {
        STRINGS("check"), {&item->input, &item->answer, output}, item->settings.checker_arguments};
    AUTO(Strings) arguments = {0};
    AUTO(Blob) reply = {0};
    bool refused = false;
    RoleProgram *checker;

    buf_resize(&ruling->reason, 0);
    if (!roles_program(roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    if (!checker->source.kit)
        return (set_up(checker, item, output, &arguments, err) &&
                runner_run_untidy(&checker->runner, &arguments, output, err) &&
                read_ruling(checker, ruling, err)) ||
               role_program_blame(checker, ROLE_CHECKER, err);
    if (!role_program_serve(checker, request, &reply, &refused, err))
        return role_program_blame(checker, ROLE_CHECKER, err);
    ruling->right = !refused;
    buf_set(&ruling->reason, str_trim(str_head(blob_head(&reply), refused ? REASON_BYTES : 0)));
    return true;
}

bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err)
{
    AUTO(Strings) arguments = {0};

    if (!roles_program(roles, ROLE_CHECKER, 0, interactor, err))
        return false;
    if ((*interactor)->source.kit)
        return error_usage(err, "the checker of an interactive problem cannot be built on the kit");
    return (set_up(*interactor, item, NULL, &arguments, err) &&
            runner_start(&(*interactor)->runner, &arguments, fds, extra_wall, err)) ||
           role_program_blame(*interactor, ROLE_CHECKER, err);
}

bool interactor_ruling(RoleProgram *interactor, Ruling *ruling, Error *err)
{
    buf_resize(&ruling->reason, 0);
    return read_ruling(interactor, ruling, err) ||
           role_program_blame(interactor, ROLE_CHECKER, err);
}
