/* Who is to blame depends on who ended first: a program may crash because the checker has gone, and
 * a checker may reject because the program has. The judge therefore keeps the program's output open
 * until it has recorded the program's ending. The checker's output is the checker's to close. */
#include "run/trial/interact.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/trial/transcript.h"

#include <fcntl.h>
#include <unistd.h>

enum { PROGRAM, CHECKER };

typedef struct {
    Runner *runner;
    Fd input, output; /* Its ends of the two pipes. */
    bool running;
} Side;

static void side_close(Side *side)
{
    if (side->running)
        box_close(&side->runner->box);
    fd_close(&side->input);
    fd_close(&side->output);
}
DEFINE_AUTO(Side, side_close)

static bool connect_sides(Side *from, Side *to, Error *err)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_system(err, "cannot make a pipe");
    to->input = ends[0];
    from->output = ends[1];
    return true;
}

static bool finish_side(Side *side, Error *err)
{
    side->running = false;
    return runner_wait(side->runner, err);
}

/* What is still sent to a side that has ended is thrown away, so that the sender never blocks. */
static bool outlast(Side *ended, Side *other, Error *err)
{
    struct pollfd fds[] = {{other->runner->box.channel, POLLIN, 0}, {ended->input, POLLIN, 0}};
    char discarded[16 * KIB];

    fd_close(&ended->output);

    while (interrupt_poll(fds, COUNT(fds), -1, err)) {
        if (fds[0].revents)
            return finish_side(other, err);
        if (read(ended->input, discarded, sizeof discarded) <= 0)
            fds[1].fd = -1;
    }
    return false;
}

static bool start_sides(Roles *roles, const Case *item, int64_t grace, Side *program, Side *checker,
                        RoleProgram **interactor, Error *err)
{
    if (!roles_start_interactor(roles, item, (int[]){checker->input, checker->output},
                                runner_wall_limit(program->runner) + grace, interactor, err))
        return false;
    checker->runner = &(*interactor)->runner;
    checker->running = true;
    fd_close(&checker->output);
    return program->running = runner_start(program->runner, NULL,
                                           (int[]){program->input, program->output}, grace, err);
}

/* A program may fail because its input has ended, before the judge hears that the checker has.
 * Until the program's output is closed, a checker that ends does so for its own reasons. */
static bool was_checker_ending(const Side *program, const Side *checker, bool *was, Error *err)
{
    struct pollfd input = {program->input, 0, 0},
                  report = {checker->runner->box.channel, POLLIN, 0};
    bool is_closed = poll(&input, 1, 0) > 0;

    if (!is_closed || program->runner->facts.stop || run_exited_with(&program->runner->facts, 0))
        return true;
    bool waited = interrupt_poll(&report, 1, SECOND, err);
    *was = report.revents;
    return waited;
}

static bool converse(Roles *roles, Runner *runner, const Case *item, int64_t grace, Ruling *ruling,
                     bool *checker_first, Error *err)
{
    AUTO(Side) program = {.runner = runner};
    AUTO(Side) checker = {0};
    RoleProgram *interactor;

    if (!connect_sides(&program, &checker, err) || !connect_sides(&checker, &program, err) ||
        !start_sides(roles, item, grace, &program, &checker, &interactor, err))
        return false;
    struct pollfd fds[] = {[PROGRAM] = {program.runner->box.channel, POLLIN, 0},
                           [CHECKER] = {checker.runner->box.channel, POLLIN, 0}};
    if (!interrupt_poll(fds, COUNT(fds), -1, err))
        return false;
    *checker_first = !fds[PROGRAM].revents;

    if (!(*checker_first ? finish_side(&checker, err)
                         : finish_side(&program, err) &&
                               was_checker_ending(&program, &checker, checker_first, err) &&
                               outlast(&program, &checker, err)) ||
        !interactor_ruling(roles, item, interactor, ruling, &runner->output, err))
        return false;
    if (program.running && ruling_rejects(ruling))
        box_stop(&program.runner->box);
    if (program.running && !outlast(&checker, &program, err))
        return false;
    runner_tidy(program.runner);
    return true;
}

bool interact(Roles *roles, Runner *runner, const Case *item, Ruling *ruling,
              bool *checker_ended_first, Error *err)
{
    /* A checker that worked for more than one part in so many of the wall time may be why the
     * program ran out of it. Then the program gets the checker's time as well: its limit, and what
     * it has just taken, since on a busy machine that can be more. */
    enum { BUSY_SHARE = 4 };

    if (!converse(roles, runner, item, 0, ruling, checker_ended_first, err))
        return false;
    const Runner *checker = &roles_prepared(roles, problem_interactor(roles->problem))->runner;
    return runner->facts.stop != STOP_WALL ||
           BUSY_SHARE * checker->facts.cpu <= runner_wall_limit(runner) ||
           converse(roles, runner, item, runner_wall_limit(checker) + checker->facts.wall, ruling,
                    checker_ended_first, err);
}

bool interact_solve(Roles *roles, Case *item, Error *err)
{
    AUTO(Ruling) ruling = {0};
    RoleProgram *reference;
    bool checker_ended_first = false;

    blob_set(&item->answer, str(""));
    item->lacks_answer = false;
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    Runner *runner = &reference->runner;
    const int64_t usual = runner->limits.time;
    /* One that forgets to flush must be found out before the search's time is over. */
    runner->limits.time = MIN(usual, 2 * roles->problem->limits.time);
    bool ran = interact(roles, runner, item, &ruling, &checker_ended_first, err);
    bool has_failed = ran && !run_exited_with(&runner->facts, 0) &&
                      !(checker_ended_first && ruling_rejects(&ruling));
    if (has_failed && runner->facts.stop == STOP_WALL)
        error_record(err, ERROR_JUDGE,
                     "it slept or waited until its time ran out; both it and the interactor must "
                     "flush their output after each line");
    else if (has_failed)
        role_program_failure(reference, err);
    else if (ran && ruling_rejects(&ruling))
        error_record(err, ERROR_JUDGE, "the interactor rejects it%s%s",
                     ruling.reason.length ? ": " : "", buf_text(&ruling.reason));
    runner->limits.time = usual;
    if (has_failed || (ran && ruling_rejects(&ruling)))
        return role_program_blame(reference, ROLE_REFERENCE, err);
    blob_swap(&item->answer, &runner->output);
    return ran;
}

static bool relay(Roles *roles, const Program *speaker, const Case *item, int64_t time,
                  Transcript *transcript, bool *has_ended, Error *err)
{
    AUTO(Runner) again = {0};
    AUTO(Side) program = {.runner = &again};
    AUTO(Side) checker = {0};
    Side *sides[] = {&program, &checker};
    RoleProgram *interactor;

    runner_init(&again, roles->host, speaker, roles->problem->limits);
    for (size_t i = 0; i < COUNT(sides); i++) {
        AUTO(Side) judge = {0};
        if (!connect_sides(sides[i], &judge, err) || !connect_sides(&judge, sides[!i], err))
            return false;
        transcript_connect(transcript, i, judge.input, judge.output);
        judge = (Side){0};
    }
    if (!start_sides(roles, item, 0, &program, &checker, &interactor, err))
        return false;
    struct pollfd ends[] = {{again.box.channel, POLLIN, 0},
                            {checker.runner->box.channel, POLLIN, 0}};
    if (!transcript_relay(transcript, ends, clock_now() + time, err))
        return false;
    *has_ended = ends[PROGRAM].revents | ends[CHECKER].revents;
    return true;
}

bool interact_overhear(Roles *roles, const Program *program, const Case *item, int64_t time,
                       Blob *said, bool *is_whole, Error *err)
{
    AUTO(Transcript) transcript = {0};

    if (!relay(roles, program, item, time, &transcript, is_whole, err))
        return false;
    *is_whole &= transcript.said.length <= MOST_SAID;
    blob_set(said, buf_view(&transcript.said));
    return true;
}

bool interact_transcribe(Roles *roles, Runner *runner, const Case *item, int64_t time, Buf *message,
                         Error *err)
{
    AUTO(Transcript) transcript = {0};
    bool has_ended;

    if (!relay(roles, runner->program, item, time, &transcript, &has_ended, err))
        return false;
    if (runner->facts.stop == STOP_WALL && !has_ended)
        transcript_describe_wait(&transcript, message);
    transcript_describe(&transcript, message);
    return true;
}
