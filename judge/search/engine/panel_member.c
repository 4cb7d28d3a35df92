#include "search/engine/panel_member.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "search/engine/pace.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* Only the pages that are written take memory. */
enum { LARGEST_KEPT_INPUT = 64 * MIB };

/* A stand-in that needs longer gains nothing. One that fails more than one input in so many is
 * dropped, after a few. */
#define STAND_IN_TIME (100 * MILLISECOND)
enum { LARGEST_FOR_STAND_IN = 4 * KIB, FAILURE_WEIGHT = 3, MOST_FAILURES = 4 * FAILURE_WEIGHT };

typedef struct MemberLedger {
    _Atomic int64_t ran, compared, sat_out, timed_out, unconfirmed;
    _Atomic int64_t largest, smallest_too_slow, slowest;
    /* Nobody waits for this, since a worker may be stopped while it writes. */
    _Atomic bool is_being_written;
    bool has_input;
    CaseSettings settings;
    size_t size;
    char input[LARGEST_KEPT_INPUT];
} MemberLedger;

Member member_of(const char *name, Subject subject)
{
    MemberLedger *ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (ledger == MAP_FAILED)
        abort();
    return (Member){text_copy(name), .subject = subject, .ledger = ledger};
}

static bool run_reference(Subject *self, RunKind kind, const Case *item, Run *run, Error *err)
{
    Host *host = self->roles->host;
    AUTO(Case) solved = {0};
    Error failure;

    case_copy(&solved, item);
    host->latest = (Provenance){0};
    Haste usual = host_set_haste(host, kind == RUN_ORDINARY ? HASTE_NONE : host->haste);
    int64_t started = clock_now();
    bool has_ended = roles_solve_if_able(self->roles, &solved, self->limits.time, &failure);
    host_set_haste(host, usual);
    if (!has_ended && (failure.kind != ERROR_JUDGE || interrupt_pending())) {
        *err = failure;
        return false;
    }
    const RoleProgram *reference = roles_prepared(self->roles, ROLE_REFERENCE);
    int64_t wall = clock_now() - started;
    run->outcome =
        (Outcome){!has_ended            ? VERDICT_RE
                  : solved.lacks_answer ? VERDICT_TLE
                                        : VERDICT_AC,
                  .cpu = reference->source.kit ? wall : reference->runner.facts.cpu, .wall = wall};
    run->in_place = host->latest.in_place;
    blob_swap(&run->output, &solved.answer);
    buf_set(&run->message, str(has_ended ? "" : failure.message));
    return true;
}

Subject subject_of_reference(Roles *roles, const Program *program)
{
    Subject subject = subject_of(roles, program, roles->problem->limits);

    subject.run = run_reference;
    subject.forks = true;
    subject.limits.time = roles->problem->role_time_limit;
    return subject;
}

int64_t member_time_limit(const Member *self)
{
    const Subject *subject = &self->subject;

    return subject->program ? limits_for(subject->limits, subject->program->language).time
                            : subject->limits.time;
}

static void scale_time(Subject *subject, int64_t times, int64_t divisor)
{
    subject->limits.time = subject->limits.time * times / divisor;
    for (size_t i = 0; i < COUNT(subject->trials); i++)
        subject->trials[i].runner.limits.time =
            subject->trials[i].runner.limits.time * times / divisor;
}

void member_set_stand_in(Member *self, Program program)
{
    Limits limits = self->subject.limits;

    limits.time = MIN(limits.time, STAND_IN_TIME);
    limits.same_for_all = true;
    self->stand_in = allocate(1, sizeof *self->stand_in);
    self->stand_in->program = program;
    self->stand_in->subject = subject_of(self->subject.roles, &self->stand_in->program, limits);
}

/* Only a run that ends well is taken from it. */
static bool try_stand_in(Member *self, const Case *item, Error *err)
{
    StandIn *stand_in = self->stand_in;

    if (!stand_in->subject.run(&stand_in->subject, RUN_QUICK, item, &self->run, err))
        return false;
    stand_in->has_run = member_verdict(self) == VERDICT_AC;
    stand_in->failures = MAX(stand_in->failures + (stand_in->has_run ? -1 : FAILURE_WEIGHT), 0);
    self->run.subject = stand_in->has_run ? &self->subject : NULL;
    self->run.is_ordinary = false;
    self->run.in_place = NULL;
    return true;
}

static bool run_itself(Member *self, RunKind kind, Evaluation *input, int64_t allowance, Error *err)
{
    Run others = input->run;
    int64_t divisor = 1;

    /* In few steps, because a fork server restarts when its limits change. */
    while (member_time_limit(self) / (2 * divisor) >= allowance &&
           self->subject.limits.time % (2 * divisor) == 0)
        divisor *= 2;
    scale_time(&self->subject, 1, divisor);
    input->run = self->run;
    bool ran = subject_try(&self->subject, kind, input, err);
    self->run = input->run;
    input->run = others;
    scale_time(&self->subject, divisor, 1);
    return ran;
}

bool member_run(Member *self, RunKind kind, Evaluation *input, int64_t allowance, Error *err)
{
    StandIn *stand_in = self->stand_in;

    if (!stand_in || stand_in->failures >= MOST_FAILURES)
        return run_itself(self, kind, input, allowance, err);
    if (kind == RUN_QUICK && !self->run.subject && input->item.input.size <= LARGEST_FOR_STAND_IN &&
        !try_stand_in(self, &input->item, err))
        return false;
    if (!self->run.subject)
        stand_in->has_run = false;
    bool is_checked = stand_in->has_run && kind == RUN_ORDINARY;
    uint64_t before = is_checked ? digest_add(0, blob_view(&self->run.output)) : 0;
    if (!run_itself(self, kind, input, allowance, err))
        return false;
    stand_in->has_run &= kind == RUN_QUICK;
    if (is_checked && digest_add(0, blob_view(&self->run.output)) != before)
        stand_in->failures = MOST_FAILURES;
    return true;
}

void member_rest(Member *self)
{
    subject_close(&self->subject);
    if (self->stand_in)
        subject_close(&self->stand_in->subject);
}

MemberRecord member_record(const Member *self)
{
    const MemberLedger *ledger = self->ledger;

    return (MemberRecord){ledger->ran,       ledger->compared,   ledger->sat_out,
                          ledger->timed_out, ledger->largest,    ledger->smallest_too_slow,
                          ledger->slowest,   ledger->unconfirmed};
}

bool member_slowest_input(const Member *self, Case *item)
{
    const MemberLedger *ledger = self->ledger;

    if (ledger->is_being_written || !ledger->has_input)
        return false;
    blob_set(&item->input, (Str){ledger->input, ledger->size});
    item->settings = ledger->settings;
    item->lacks_answer = true;
    return true;
}

static void raise_to(_Atomic int64_t *most, int64_t value)
{
    for (int64_t old = *most; old < value && !atomic_compare_exchange_weak(most, &old, value);)
        continue;
}

/* 0 stands for none yet. */
static void lower_to(_Atomic int64_t *least, int64_t value)
{
    for (int64_t old = *least;
         (!old || old > value) && !atomic_compare_exchange_weak(least, &old, value);)
        continue;
}

static void note_time(MemberLedger *ledger, const Case *item, int64_t time)
{
    if (time <= ledger->slowest || atomic_exchange(&ledger->is_being_written, true))
        return;
    if (time > ledger->slowest) {
        ledger->slowest = time;
        ledger->settings = item->settings;
        ledger->size = item->input.size;
        ledger->has_input = ledger->size <= LARGEST_KEPT_INPUT;
        if (ledger->has_input && ledger->size)
            memcpy(ledger->input, blob_view(&item->input).data, ledger->size);
    }
    ledger->is_being_written = false;
}

void member_note(Member *self, const Case *item, bool is_compared, bool is_too_slow)
{
    MemberLedger *ledger = self->ledger;
    int64_t bytes = (int64_t)item->input.size;

    if (self->run.subject)
        note_time(ledger, item, self->run.outcome.cpu);
    ledger->timed_out += self->run.subject && member_verdict(self) == VERDICT_TLE;
    ledger->ran += self->is_heard;
    ledger->sat_out += !self->is_heard;
    ledger->compared += self->is_heard && is_compared;
    if (self->is_heard && is_compared)
        raise_to(&ledger->largest, bytes);
    if (!self->is_heard && is_too_slow)
        lower_to(&ledger->smallest_too_slow, MAX(bytes, 1));
}

void member_note_unconfirmed(Member *self)
{
    self->ledger->unconfirmed++;
}

void member_free(Member *self)
{
    AUTO(Evaluation) last = {.run = self->run};

    evaluation_free(&self->suspect);
    member_rest(self);
    if (self->stand_in)
        program_free(&self->stand_in->program);
    free(self->stand_in);
    free(self->name);
    strings_free(&self->copies);
    source_free(&self->source);
    if (self->ledger)
        munmap(self->ledger, sizeof *self->ledger);
    *self = (Member){0};
}
