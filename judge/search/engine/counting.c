/* Each worker counts through the inputs by itself, and skips those of the others' jobs. An input
 * that has passed against an answer, or that a validator has rejected, is ticked off in a ledger
 * that they all share. Nothing else is taken on trust: at the end the inputs are gone through once
 * more, and a box is claimed only if it has none without a tick. */
#include "search/engine/counting.h"

#include "description/enumerate/box_words.h"
#include "description/write.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* With more inputs that lack a tick, no further box is claimed. */
enum { MOST_COUNTED = 1 << 22, MOST_MISSED = 10000 };

typedef struct Ledger {
    _Atomic int64_t ticked, rejected;
    _Atomic int64_t all; /* The number of all valid inputs, once a worker has been through them. */
    _Atomic uint64_t ticks[MOST_COUNTED / 64];
} Ledger;

bool counting_is_possible(const Oracle *oracle)
{
    return problem_draws(oracle->problem) && !oracle->problem->is_guessed;
}

/* In a worker */

static bool make_input(void *context, int64_t index, Evaluation *made, Error *err)
{
    Counting *self = context;
    const Instance *instance = NULL;
    AUTO(Buf) text = {0};

    (void)err;
    /* The job of a worker that has died comes late. */
    if (!self->enumeration || self->enumeration->count > index) {
        enumeration_free(self->enumeration);
        self->enumeration = enumeration_new(self->search->oracle->problem->described);
    }
    do
        instance = index < MOST_COUNTED ? enumeration_next(self->enumeration) : NULL;
    while (instance && self->enumeration->count <= index);
    if (self->enumeration->is_complete)
        self->ledger->all = self->enumeration->count;
    if (!instance)
        return true;
    instance_write(instance, &text);
    blob_set(&made->item.input, buf_view(&text));
    made->item.settings = self->stream->mix.settings;
    made->recipe = (KeptRecipe){.is_set = false};
    made->maker = "the count through all small inputs";
    evaluation_restart(made);
    self->is_valid = false;
    return true;
}

/* One that breaks the reference may be called invalid afterwards, and must get no tick for that. */
static bool note_valid(void *context, Evaluation *evaluation, Score *passed, Error *err)
{
    (void)evaluation, (void)err;
    ((Counting *)context)->is_valid = true;
    *passed = 1;
    return true;
}

static void tick_off(void *context, int64_t index, const Evaluation *evaluation)
{
    Counting *self = context;
    uint64_t bit = (uint64_t)1 << index % 64;
    bool has_passed = evaluation->standing == INPUT_SOLVED && !evaluation->item.lacks_answer &&
                      evaluation_verdict(evaluation) == VERDICT_AC;

    self->search->notes.tally.counted++;
    if ((self->is_valid && !has_passed) ||
        (atomic_fetch_or(&self->ledger->ticks[index / 64], bit) & bit))
        return;
    self->ledger->rejected += !self->is_valid;
    self->ledger->ticked++;
}

/* In the parent */

/* Where any output is taken, nothing has been compared. */
static bool compares(const Problem *problem)
{
    return !problem->comparison.any || problem_has(problem, ROLE_CHECKER) ||
           !problem->kind->has_output;
}

/* One pass says little about a program that may fail the same input the next time. */
static bool passes_are_proof(const Search *search)
{
    const Shortcuts *shortcuts = search->oracle->roles->host->shortcuts;

    for (size_t i = 0; i < MOST_SHORTCUTS && shortcuts->items[i].key; i++)
        if (shortcuts->items[i].state == SHORTCUT_VARIES)
            return false;
    return compares(search->oracle->problem) && !search->evidence->unconfirmed.length;
}

static bool has_tried_all(const Counting *self)
{
    return self->ledger->all && self->ledger->ticked == self->ledger->all &&
           passes_are_proof(self->search);
}

/* Half of what the first lane has beyond its head start. */
static void take_quota(Lane *first, Lane *own)
{
    own->quota = MAX(first->quota - INPUTS_BEFORE_COUNTING, 0) / 2;
    first->quota -= own->quota;
}

static bool can_try_all(Counting *self, const Lane *own)
{
    const Search *search = self->search;

    if (own->made < INPUTS_TO_TELL_PACE || self->ledger->ticked < own->made / 2)
        return false;
    if (self->all_inputs <= 0)
        self->all_inputs = 1 + enumeration_estimate_all(search->oracle->problem->described);
    return (self->all_inputs - (double)own->made) * (double)(own->spent - own->spent_on_first) /
               (double)own->made <
           (double)budget_left(search->budget) * search->oracle->roles->host->jobs;
}

/* A search starts again when runs in place have misled it, and then no tick is worth anything. */
static void start_again_if_spoilt(Counting *self)
{
    int64_t differed = self->search->oracle->roles->host->shortcuts->differed;

    if (self->search->lanes.items[0].issued || self->differed == differed)
        return;
    self->differed = differed;
    self->has_quota = false;
    memset(self->ledger, 0, sizeof *self->ledger);
}

static void steer(void *context)
{
    Counting *self = context;
    Search *search = self->search;
    Lane *first = search->lanes.items, *own = first + self->lane;

    start_again_if_spoilt(self);
    if (search->count && !self->has_quota)
        take_quota(first, own);
    self->has_quota = true;
    own->is_held = first->made < INPUTS_BEFORE_COUNTING &&
                   (search->count || first->spent - first->spent_on_first <= LONGEST_HEAD_START);
    if (!search->count && own->share < SHARE_TO_TRY_ALL && can_try_all(self, own))
        own->share = SHARE_TO_TRY_ALL;
    if (!has_tried_all(self))
        return;
    FOR_EACH (lane, &search->lanes) {
        lane->has_ended |= !lane->repeats;
        lane->quota = MIN(lane->quota, lane->repeats ? SANITIZED_AFTER_ALL : INT64_MAX);
    }
}

void counting_join(Counting *self, int share)
{
    Search *search = self->search;

    self->ledger =
        mmap(NULL, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (self->ledger == MAP_FAILED)
        abort();
    self->lane = search->lanes.count;
    search->steer = steer;
    search->steering = self;
    PUSH(&search->lanes, (Lane){{make_input, self},
                                search->count ? 0 : share,
                                {note_valid, .context = self},
                                .is_held = true,
                                .finish = tick_off});
}

typedef ARRAY(Instance) Instances;

static bool is_covered(const FinishedBox *finished, const Instances *missed)
{
    FOR_EACH (instance, missed)
        if (input_box_has(&finished->box, instance))
            return false;
    /* One that adds nothing would sound like more than it is, as n <= 99 does where n values must
     * differ and are 0 or 1. */
    return finished->adds_inputs || input_box_is_whole(&finished->box);
}

/* The latest first, and none that another holds. */
static void list_covered(const Enumeration *enumeration, const Instances *missed, Strings *covered)
{
    ARRAY(const InputBox *) listed = {0};

    for (size_t i = enumeration->finished.count; i--;) {
        const FinishedBox *finished = &enumeration->finished.items[i];
        bool is_news = true;
        FOR_EACH (later, &listed)
            is_news &= !input_box_holds(*later, &finished->box);
        if (!is_news || !is_covered(finished, missed))
            continue;
        PUSH(&listed, &finished->box);
        PUSH(covered, input_box_words(&finished->box));
    }
    free(listed.items);
}

void counting_report(const Counting *self)
{
    const Ledger *ledger = self->ledger;
    Instances missed = {0};

    if (!ledger || ledger->ticked == ledger->rejected || !passes_are_proof(self->search))
        return;
    Evidence *evidence = self->search->evidence;
    Enumeration *enumeration = enumeration_new(self->search->oracle->problem->described);
    const Instance *instance;
    /* This goes one past the last tick, which finishes a box that ends there. */
    for (int64_t index = 0, ticks = 0; (instance = enumeration_next(enumeration)) &&
                                       ticks < ledger->ticked && missed.count < MOST_MISSED;
         index++) {
        if (ledger->ticks[index / 64] >> index % 64 & 1)
            ticks++;
        else
            PUSH(&missed, instance_copy(instance));
    }
    strings_free(&evidence->covered);
    list_covered(enumeration, &missed, &evidence->covered);
    if (!instance && enumeration->is_complete && !missed.count) {
        evidence->all_inputs = ledger->ticked - ledger->rejected;
        /* The guided search has been cut short, so it cannot tell which lines no input reaches. */
        evidence->places.count = 0;
    }
    FOR_EACH (each, &missed)
        instance_free(each);
    free(missed.items);
    enumeration_free(enumeration);
}

void counting_close(Counting *self)
{
    enumeration_free(self->enumeration);
    if (self->ledger)
        munmap(self->ledger, sizeof(Ledger));
    *self = (Counting){0};
}
