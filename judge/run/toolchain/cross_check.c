#include "run/toolchain/cross_check.h"

#include "base/clock.h"
#include "description/arithmetic.h"

#include <stdio.h>
#include <sys/mman.h>

/* Checks are paid from a credit. Its start buys a dozen or two of a compiled program's first runs.
 * After those, runs in place earn a share of their own time. It is processor time, so that a
 * busy machine checks as much as an idle one. */
#define FIRST_CREDIT (12 * MILLISECOND)
/* What the judge spends around a run, in microseconds. */
enum { AROUND_RUN_IN_PLACE = 5, AROUND_ORDINARY_RUN = 100 };
enum { EARNED_PERCENT = 3, LONGEST_GAP = 17 };
/* A coin toss passes for a steady program once in 32 times. A slow one gets a single repeat. */
enum { MOST_REPEATS = 5 };
#define TIME_FOR_REPEATS (200 * MILLISECOND)

uint64_t digest_add(uint64_t digest, Str text)
{
    size_t at = 0;
    int64_t word;

    digest = hash_step(digest, (int64_t)text.length);
    for (; at + sizeof word <= text.length; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        digest = hash_step(digest, word);
    }
    if (at == text.length)
        return digest;
    word = 0;
    memcpy(&word, text.data + at, text.length - at);
    return hash_step(digest, word);
}

Shortcuts *shortcuts_open(void)
{
    void *shared =
        mmap(NULL, sizeof(Shortcuts), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (shared == MAP_FAILED)
        abort(); /* As where any other allocation fails. */
    return shared;
}

Shortcut *shortcuts_find(Shortcuts *shortcuts, const char *identity, const char *name)
{
    const uint64_t key = digest_add(0, str(identity)) | 1;

    for (Shortcut *slot = shortcuts->items; slot < shortcuts->items + MOST_SHORTCUTS; slot++) {
        uint64_t found = slot->key;
        if (!found && atomic_compare_exchange_strong(&slot->key, &found, key)) {
            snprintf(slot->name, sizeof slot->name, "%s", name);
            slot->credit += FIRST_CREDIT;
            return slot;
        }
        if (found == key)
            return slot;
    }
    return NULL;
}

void shortcuts_close(Shortcuts *shortcuts)
{
    if (shortcuts)
        munmap(shortcuts, sizeof *shortcuts);
}

/* Nothing can have leaked into the first run. A run that the credit does not cover is passed over,
 * so that one large input does not put an end to checking. */
bool sampler_picks(Sampler *sampler, Shortcut *shortcut, int64_t time)
{
    sampler->earned += (time + AROUND_RUN_IN_PLACE) * EARNED_PERCENT;
    if (++sampler->runs < MAX(sampler->next, 2))
        return false;
    sampler->next = sampler->runs + MIN(1 + sampler->runs / 4, LONGEST_GAP);
    shortcut->credit += sampler->earned / 100;
    sampler->earned %= 100;
    return shortcut->credit > time;
}

static void close_shortcut(const CrossCheck *check, ShortcutState why)
{
    ShortcutState open = SHORTCUT_OPEN;

    if (atomic_compare_exchange_strong(&check->shortcut->state, &open, why))
        check->shortcuts->differed += why == SHORTCUT_DIFFERED;
}

/* A deposit keeps the other workers from spending the same credit meanwhile. */
static bool run_on_credit(const CrossCheck *check, RunSummary *summary, Error *err)
{
    check->shortcut->credit -= FIRST_CREDIT;
    bool ran = check->run_ordinarily(check->context, summary, err);
    check->shortcut->credit += FIRST_CREDIT - (ran ? summary->time + AROUND_ORDINARY_RUN : 0);
    return ran;
}

bool cross_check_run(CrossCheck check, uint64_t in_place, Error *err)
{
    RunSummary first, again;
    bool varies = false;

    if (!run_on_credit(&check, &first, err))
        return false;
    bool is_different = !first.is_void && first.digest != in_place;
    check.shortcuts->checked += !first.is_void;
    if (!is_different)
        return true;
    for (int i = 0; i < MOST_REPEATS && !varies && i * first.time <= TIME_FOR_REPEATS; i++) {
        if (!run_on_credit(&check, &again, err))
            return false;
        varies = again.is_void || again.digest != first.digest;
    }
    if (!varies || !check.may_vary)
        close_shortcut(&check, varies ? SHORTCUT_VARIES : SHORTCUT_DIFFERED);
    return true;
}
