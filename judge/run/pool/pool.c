#include "run/pool/pool.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/processors.h"
#include "base/wire.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ATTEMPTS = 4 };
#define TICK (50 * MILLISECOND)

typedef struct {
    pid_t pid;
    Fd channel;
    Buf job;
    size_t order; /* Of its job, among all that were handed out. */
    int attempts; /* 0 when idle. */
} Worker;

typedef struct {
    const PoolPlan *plan;
    Worker *workers;
    struct pollfd *fds;
    int size, first_processor;
    size_t finished, issued;
    size_t failed_order; /* SIZE_MAX until a job fails. */
} Pool;

static bool send_message(int channel, Str message)
{
    AUTO(Buf) frame = {0};

    wire_put_str(&frame, message);
    return fd_write(channel, buf_view(&frame));
}

static bool read_exactly(int channel, void *data, size_t length)
{
    for (size_t have = 0; have < length;) {
        ssize_t got = read(channel, (char *)data + have, length - have);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        have += (size_t)MAX(got, 0);
    }
    return true;
}

static bool receive_message(int channel, Buf *message)
{
    size_t length;

    buf_resize(message, 0);
    if (!read_exactly(channel, &length, sizeof length) ||
        !read_exactly(channel, buf_reserve(message, length), length))
        return false;
    buf_resize(message, length);
    return true;
}

/* A reply is the result followed by 1, or an Error followed by 0. */
static void serve(const PoolPlan *plan, int channel)
{
    AUTO(Buf) job = {0};
    AUTO(Buf) reply = {0};

    while (receive_message(channel, &job)) {
        Error err = {0};
        buf_resize(&reply, 0);
        bool succeeded = plan->work(plan->context, buf_view(&job), &reply, &err);
        if (!succeeded)
            buf_set(&reply, (Str){(const char *)&err, sizeof err});
        buf_push(&reply, (char)succeeded);
        if (!send_message(channel, buf_view(&reply)))
            break;
    }
    if (plan->leave)
        plan->leave(plan->context);
    if (plan->leave_shared)
        plan->leave_shared(plan->shared);
}

static bool start_worker(Pool *pool, Worker *worker, Error *err)
{
    pid_t parent = getpid();
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_system(err, "cannot start a worker");
    worker->channel = ends[0];
    AUTO(Fd) far_end = ends[1];
    worker->pid = fork();
    if (worker->pid != 0)
        return worker->pid > 0 || error_system(err, "cannot start a worker");

    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(1);
    /* What a signal means is for the parent to decide. */
    interrupt_set_deadline(INT64_MAX);
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    for (int i = 0; i < pool->size; i++)
        fd_close(&pool->workers[i].channel);
    if (pool->size <= pool_processors())
        pin_after(pool->first_processor, (int)(worker - pool->workers));
    serve(pool->plan, far_end);
    _exit(0);
}

static void reap_worker(Worker *worker)
{
    fd_close(&worker->channel);
    if (worker->pid > 0 && worker->attempts)
        kill(worker->pid, SIGKILL);
    while (worker->pid > 0 && waitpid(worker->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    worker->pid = 0;
}

static bool send_job(Pool *pool, Worker *worker, Error *err)
{
    if (++worker->attempts > MOST_ATTEMPTS)
        return error_judge(err, "a worker died %d times on the same job", MOST_ATTEMPTS);
    if (!worker->pid && !start_worker(pool, worker, err))
        return false;
    send_message(worker->channel, buf_view(&worker->job)); /* Its death shows in the reply. */
    return true;
}

static bool next_job(Pool *pool, int index, Buf *job)
{
    const PoolPlan *plan = pool->plan;

    buf_resize(job, 0);
    if (pool->failed_order != SIZE_MAX)
        return false;
    if (plan->next)
        return plan->next(plan->context, index, job);
    WIRE_PUT(job, pool->issued);
    return pool->issued < plan->count;
}

static void show_progress(const PoolPlan *plan, size_t finished)
{
    if (plan->activity && plan->count)
        plan->observer->progress(plan->activity, finished, plan->count);
}

static bool take_reply(Pool *pool, Worker *worker, Error *err)
{
    AUTO(Buf) reply = {0};

    if (!receive_message(worker->channel, &reply)) {
        reap_worker(worker);
        return send_job(pool, worker, err);
    }
    worker->attempts = 0;
    Str result = str_head(buf_view(&reply), reply.length - 1);
    if (reply.data[result.length] && pool->failed_order == SIZE_MAX) {
        pool->plan->done(pool->plan->context, buf_view(&worker->job), result);
        show_progress(pool->plan, ++pool->finished);
    } else if (!reply.data[result.length] && worker->order < pool->failed_order) {
        pool->failed_order = worker->order;
        WIRE_GET(&result, *err);
    }
    return true;
}

static bool drive(Pool *pool, Error *err)
{
    const PoolPlan *plan = pool->plan;

    while (!plan->enough || !plan->enough(plan->context)) {
        bool busy = false;
        for (int i = 0; i < pool->size; i++) {
            Worker *worker = &pool->workers[i];
            if (!worker->attempts && next_job(pool, i, &worker->job)) {
                worker->order = pool->issued++;
                if (!send_job(pool, worker, err))
                    return false;
            }
            bool awaited = worker->attempts && worker->order < pool->failed_order;
            pool->fds[i] = (struct pollfd){awaited ? worker->channel : -1, POLLIN, 0};
            busy |= awaited;
        }
        if (!busy)
            break;
        if (!interrupt_poll(pool->fds, (size_t)pool->size, plan->enough ? TICK : -1, err))
            return false;
        for (int i = 0; i < pool->size; i++)
            if (pool->fds[i].revents && !take_reply(pool, &pool->workers[i], err))
                return false;
    }
    return pool->failed_order == SIZE_MAX;
}

bool pool_run(const PoolPlan *plan, int workers, Error *err)
{
    AUTO(Arena) arena = {0};
    Pool pool = {plan,
                 arena_allocate(&arena, (size_t)workers, sizeof(Worker)),
                 arena_allocate(&arena, (size_t)workers, sizeof(struct pollfd)),
                 .size = workers,
                 .first_processor = sched_getcpu(),
                 .failed_order = SIZE_MAX};

    show_progress(plan, 0);
    bool succeeded = drive(&pool, err);
    for (int i = 0; i < workers; i++)
        fd_close(&pool.workers[i].channel); /* All at once, so that they leave side by side. */
    for (int i = 0; i < workers; i++) {
        reap_worker(&pool.workers[i]);
        buf_free(&pool.workers[i].job);
    }
    return succeeded;
}

bool pool_run_here(const PoolPlan *plan, Error *err)
{
    Pool pool = {plan, .failed_order = SIZE_MAX};
    AUTO(Buf) job = {0};
    AUTO(Buf) result = {0};

    for (; (!plan->enough || !plan->enough(plan->context)) && next_job(&pool, 0, &job);
         pool.issued++) {
        buf_resize(&result, 0);
        if (!plan->work(plan->context, buf_view(&job), &result, err))
            return false;
        plan->done(plan->context, buf_view(&job), buf_view(&result));
    }
    return true;
}

size_t pool_index(Str job)
{
    size_t index;

    WIRE_GET(&job, index);
    return index;
}

void pool_reap_orphans(void)
{
    /* Not for ever: a shell may have handed us children of its own. */
    int64_t deadline = clock_now() + SECOND / 2;

    for (pid_t pid; (pid = waitpid(-1, NULL, WNOHANG)) >= 0 && clock_now() < deadline;)
        if (!pid)
            usleep(200);
}

int pool_processors(void)
{
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    return (int)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

static pid_t own_process;

static void note_process(void)
{
    own_process = getpid();
}

pid_t pool_process(void)
{
    if (!own_process) {
        pthread_atfork(NULL, NULL, note_process);
        note_process();
    }
    return own_process;
}
