/* The program can write all of the shared area at any time. So each number is read from it once
 * and checked, and no wait depends on it alone. */
#include "run/sandbox/resident.h"

#include "base/clock.h"
#include "base/interrupt.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* A resident breaks a long run off by itself. These are for one that is dead or out of order. */
#define PATIENCE SECOND
#define LOOK_PERIOD (20 * MILLISECOND)

/* A run in place saves about a fork, and one that has to be made again wastes its time. A resident
 * in debt rests, and a twentieth of the time that passes is forgiven. So a program that cannot run
 * in place loses little, and one that fails now and then keeps its resident. */
#define SAVED_BY_RUN 150
#define SAVED_BY_INTERPRETED_RUN MILLISECOND
#define MOST_CREDIT (50 * MILLISECOND)
#define MOST_DEBT (30 * MILLISECOND)
#define COST_OF_START (3 * MILLISECOND)
enum { FORGIVEN_SHARE = 20 };

#define MOST_MEMORY (128 * MIB)

#ifdef __x86_64__
enum { IS_SUPPORTED = true };
#else
enum { IS_SUPPORTED = false };
#endif

static size_t length_of_arguments(const ResidentRun *run)
{
    size_t length = 0;

    for (size_t i = 0; run->arguments && i < run->arguments->count; i++)
        length += strlen(run->arguments->items[i]) + 1;
    return length;
}

bool resident_wants(Resident *resident, const ResidentRun *run)
{
    if (!IS_SUPPORTED || run->preamble.length + run->input->size > RESIDENT_INPUT ||
        length_of_arguments(run) > RESIDENT_ARGUMENTS)
        return false;
    if (resident->credit >= -MOST_DEBT)
        return true;
    int64_t now = clock_now();
    resident->credit += (now - resident->asked) / FORGIVEN_SHARE;
    resident->credit = MIN(resident->credit, 0);
    resident->asked = now;
    return resident->credit >= -MOST_DEBT;
}

/* The file cannot shrink, or the program could make our reading of it fault. */
static bool start(Resident *resident, const ResidentRun *run)
{
    AUTO(Fd) file = memfd_create("resident", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    AUTO(Fd) null = open("/dev/null", O_RDWR | O_CLOEXEC);
    RunLimits limits = run->limits;
    Error unavailable;

    if (!resident->box.launcher || file < 0 || null < 0 ||
        ftruncate(file, sizeof(ResidentArea)) != 0 ||
        fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)
        return false;
    void *area = mmap(NULL, sizeof(ResidentArea), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (area == MAP_FAILED)
        return false;
    resident->area = area;
    limits.cpu = limits.wall = 0;
    return box_start(&resident->box, run->command, &limits, (int[]){null, null, file, file}, 4,
                     &unavailable);
}

static void place_input(ResidentArea *area, const ResidentRun *run)
{
    Str input = blob_head(run->input);

    if (run->preamble.length)
        memcpy(area->input, run->preamble.data, run->preamble.length);
    if (input.length)
        memcpy(area->input + run->preamble.length, input.data, input.length);
    area->input_length = (uint32_t)(run->preamble.length + input.length);
    char *end = area->arguments;
    for (size_t i = 0; run->arguments && i < run->arguments->count; i++)
        end = mempcpy(end, run->arguments->items[i], strlen(run->arguments->items[i]) + 1);
    area->arguments_length = (uint32_t)(end - area->arguments);
    area->is_covered = run->coverage != NULL;
    if (run->coverage) {
        uint32_t used = __atomic_load_n(&area->coverage.site_count, __ATOMIC_RELAXED);
        memset(&area->coverage, 0,
               offsetof(CoverageArea, sites) + MIN(used, COVERAGE_SITES) * sizeof(CoverageSite));
    }
}

/* The launcher speaks only when the program has ended. */
static bool has_ended(const Resident *resident)
{
    return poll(&(struct pollfd){resident->box.channel, POLLIN, 0}, 1, 0) > 0;
}

static bool take_turns(Resident *resident, int64_t started)
{
    const struct timespec period = {0, LOOK_PERIOD * 1000};
    ResidentArea *area = resident->area;

    if (turn_give(area, TURN_RESIDENT))
        syscall(SYS_futex, &area->turn, FUTEX_WAKE, 1);
    for (int waits = 0; turn_await(area, TURN_RESIDENT); waits++) {
        if (waits &&
            (interrupt_pending() || has_ended(resident) || clock_now() - started > PATIENCE))
            return false;
        syscall(SYS_futex, &area->turn, FUTEX_WAIT, TURN_RESIDENT | TURN_IS_AWAITED, &period);
    }
    return true;
}

static bool is_plain_ending(const ResidentReply *reply, const ResidentRun *run)
{
    int64_t room = run->limits.file_size - (run->coverage ? COVERAGE_BYTES : 0);

    bool has_exited =
        reply->status >= 0 && reply->status <= UINT8_MAX && reply->cpu <= run->limits.cpu / 2;

    return (has_exited || reply->status == RESIDENT_STOPPED) && reply->cpu >= 0 &&
           reply->cpu <= PATIENCE && reply->output_length <= RESIDENT_OUTPUT &&
           reply->output_length < room && reply->log_length <= RESIDENT_LOG;
}

/* As the launcher shortens it. */
static void take_log(RunFacts *facts, const char *log, size_t length)
{
    size_t head = MIN(length, RUN_LOG_HEAD), tail = MIN(length - head, RUN_LOG_TAIL);
    Str gap = str(head + tail < length ? RUN_LOG_GAP : "");
    char *end = mempcpy(facts->log, log, head);

    end = mempcpy(mempcpy(end, gap.data, gap.length), log + length - tail, tail);
    facts->log_length = (uint32_t)(end - facts->log);
}

static void take_coverage(CoverageArea *coverage, const CoverageArea *shared)
{
    memcpy(coverage, shared, offsetof(CoverageArea, sites));
    coverage->site_count = MIN(coverage->site_count, COVERAGE_SITES);
    memcpy(coverage->sites, shared->sites, coverage->site_count * sizeof(CoverageSite));
    coverage_end_words(coverage);
}

void resident_close(Resident *resident)
{
    box_close(&resident->box);
    if (resident->area)
        munmap(resident->area, sizeof *resident->area);
    resident->area = NULL;
}

/* Pages pile up over the runs, so a resident that has grown is replaced. */
static bool ask(Resident *resident, const ResidentRun *run, int64_t started, ResidentReply *reply)
{
    if (resident->area || start(resident, run)) {
        place_input(resident->area, run);
        if (take_turns(resident, started)) {
            *reply = *(volatile ResidentReply *)&resident->area->reply;
            if (reply->memory >= 0 && reply->memory <= MIN(run->limits.memory / 2, MOST_MEMORY))
                return is_plain_ending(reply, run);
        }
    }
    resident_close(resident);
    resident->credit -= COST_OF_START;
    return false;
}

bool resident_run(Resident *resident, const ResidentRun *run, RunFacts *facts, Blob *output)
{
    int64_t started = clock_now();
    ResidentReply reply;

    if (!ask(resident, run, started, &reply)) {
        resident->asked = clock_now();
        resident->credit -= resident->asked - started;
        return false;
    }
    int64_t saved = run->is_interpreted ? SAVED_BY_INTERPRETED_RUN : SAVED_BY_RUN;
    resident->credit = MIN(resident->credit + saved, MOST_CREDIT);
    memset(facts, 0, offsetof(RunFacts, log));
    facts->stop = reply.status == RESIDENT_STOPPED ? STOP_CPU : facts->stop;
    facts->status = facts->stop ? W_EXITCODE(0, SIGKILL) : W_EXITCODE(reply.status, 0);
    facts->cpu = reply.cpu;
    facts->wall = clock_now() - started;
    facts->memory = reply.memory;
    take_log(facts, resident->area->log, reply.log_length);
    blob_set(output, (Str){resident->area->output, reply.output_length});
    if (run->coverage)
        take_coverage(run->coverage, &resident->area->coverage);
    return true;
}
