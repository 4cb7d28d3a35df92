#include "base/interrupt.h"
#include "cli/commands.h"
#include "grade/results/result.h"
#include "report/json.h"
#include "report/terminal.h"
#include "statement/reading/comments.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static void prepare_process(void)
{
    /* Read-only, so that writing to a closed standard output is still an error. */
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(ERROR_JUDGE);
    /* A closed pipe and a file size limit are errors to report. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    /* A killed worker's launchers come to us, so that we can wait until all of them have ended. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    interrupt_catch();
    terminal_open();
}

/* The draft of a refused statement may be longer than any message, so it comes apart. */
static void report_error(const Invocation *call, const Error *err)
{
    const Statement *statement = &call->statement.read;
    AUTO(Json) result = json_pack("{sisosi}", "format", RESULT_FORMAT, "error",
                                  json_text(err->message), "status", (int)err->kind);

    if (statement->draft) {
        AUTO(Buf) draft = {0};
        buf_printf(&draft, "# A draft, from %s\n%s",
                   statement->lacks_rules ? "what was understood" : "a layout that does not fit",
                   statement->draft);
        comments_write_cautions(statement, &draft);
        TERMINAL_OBSERVER.note(buf_text(&draft));
        json_put(result, "draft", json_text(statement->draft));
        json_put(result, "unread", json_texts(&statement->unread));
    }
    terminal_error(err->message);
    if (call->options.json)
        json_print(json_incref(result));
}

int main(int argc, char **argv)
{
    Invocation call = {0};
    Error err;

    prepare_process();
    bool succeeded = commands_dispatch(&call, argc, argv, &err);
    if (!succeeded && interrupt_pending())
        error_record_interrupt(&err);
    if (!succeeded)
        report_error(&call, &err);
    int status = succeeded ? call.status : (int)err.kind;
    terminal_settle();
    errno = EPIPE; /* For a write that failed earlier. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_record_system(&err, "cannot write to standard output");
        terminal_error(err.message);
        status = ERROR_JUDGE;
    }
    roles_close(&call.roles);
    pool_reap_orphans();
    invocation_close(&call);
    if (interrupt_pending()) { /* So that a shell's loop stops too. */
        signal(interrupt_pending(), SIG_DFL);
        raise(interrupt_pending());
    }
    return status;
}
