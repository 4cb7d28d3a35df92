/* The check on runs in place. State that leaks from one such run into the next could hide a bug, so
 * some of them get an ordinary run too, and one difference ends that program's short cut in all the
 * workers. It starts no program itself. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdatomic.h>

typedef enum {
    SHORTCUT_OPEN,
    SHORTCUT_DIFFERED, /* From ordinary runs that agree. What it has passed is no evidence. */
    SHORTCUT_VARIES    /* So do its ordinary runs, which leaves nothing to check it by. */
} ShortcutState;

/* One program's. All the processes of a command share it, at one address. */
typedef struct {
    _Atomic uint64_t key;
    _Atomic ShortcutState state;
    _Atomic int64_t credit; /* The time that checks may still take. */
    char name[64];
} Shortcut;

enum { MOST_SHORTCUTS = 4096 };

typedef struct {
    _Atomic int64_t checked;
    _Atomic int64_t differed;       /* Programs. A search starts again when this grows. */
    Shortcut items[MOST_SHORTCUTS]; /* Up to the first without a key. */
} Shortcuts;

/* Before the workers start. */
Shortcuts *shortcuts_open(void);
/* `identity` is the same in each worker. NULL if there is no room, and so no short cut. */
Shortcut *shortcuts_find(Shortcuts *shortcuts, const char *identity, const char *name);
void shortcuts_close(Shortcuts *shortcuts);

static inline bool shortcut_is_open(const Shortcut *shortcut)
{
    return shortcut && shortcut->state == SHORTCUT_OPEN;
}

/* How a result came about. Zeroed for an ordinary run. */
typedef struct {
    bool is_quick;
    Shortcut *in_place; /* NULL if it was forked. */
} Provenance;

/* Which of a process's runs of one program are checked. */
typedef struct {
    int64_t runs, next, earned;
} Sampler;

/* Counts a run in place that took so much processor time, and says whether to check it. */
bool sampler_picks(Sampler *sampler, Shortcut *shortcut, int64_t time);

/* What is compared of a run. */
typedef struct {
    uint64_t digest;
    int64_t time;
    bool is_void; /* It ran out of time, which start-up alone may explain. */
} RunSummary;

typedef struct {
    Shortcuts *shortcuts;
    Shortcut *shortcut;
    bool (*run_ordinarily)(void *context, RunSummary *summary, Error *err);
    void *context;
    bool may_vary; /* As a generator may: one input is as good as another. */
} CrossCheck;

/* Runs it ordinarily, and several times if that differs from the run in place. */
bool cross_check_run(CrossCheck check, uint64_t in_place, Error *err);
/* Adds a text to a summary's digest. */
uint64_t digest_add(uint64_t digest, Str text);
