#include "search/debug/witnesses.h"

#include "base/clock.h"
#include "search/engine/sources.h"

enum { KEPT_OUTPUT = 16 * KIB, MOST_PIECES = 250 };
/* More than an interpreter takes to start. */
#define SLOW_RUN (50 * MILLISECOND)
/* What the witnesses of one side may take together, once there are the fewest. */
#define SIDE_TIME (400 * MILLISECOND)
enum { FEWEST_OF_A_SIDE = 2 };
/* With fewer different tokens or letters, many wrong edits give the right answer. */
enum { RICH_VARIETY = 5 };

static bool is_slow(const Witness *witness)
{
    return witness->outcome.verdict == VERDICT_TLE || witness->outcome.cpu > SLOW_RUN;
}

static bool comes_before(const Witness *a, const Witness *b)
{
    if (witness_fails(a) != witness_fails(b))
        return witness_fails(a);
    if (a->is_doubtful != b->is_doubtful)
        return b->is_doubtful;
    /* A time-out is costly to repeat. */
    if ((a->outcome.verdict == VERDICT_TLE) != (b->outcome.verdict == VERDICT_TLE))
        return b->outcome.verdict == VERDICT_TLE;
    return a->item.input.size + a->item.answer.size < b->item.input.size + b->item.answer.size;
}

Witness witness_of(const Evaluation *tried, const char *name, bool is_secret)
{
    Witness witness = {.outcome = tried->run.outcome,
                       .offence = tried->run.offence,
                       .name = name ? text_copy(name) : NULL,
                       .is_secret = is_secret};

    case_copy(&witness.item, &tried->item);
    buf_set(&witness.output, str_head(blob_head(&tried->run.output), KEPT_OUTPUT));
    buf_set(&witness.message, buf_view(&tried->run.message));
    return witness;
}

static void witness_free(Witness *witness)
{
    case_free(&witness->item);
    buf_free(&witness->output);
    buf_free(&witness->message);
    free(witness->name);
}

static void insert_at(Witnesses *witnesses, size_t at, Witness witness)
{
    PUSH(witnesses, witness);
    memmove(witnesses->items + at + 1, witnesses->items + at,
            (witnesses->count - 1 - at) * sizeof witness);
    witnesses->items[at] = witness;
}

static Witness take_out(Witnesses *witnesses, size_t at)
{
    Witness witness = witnesses->items[at];

    memmove(witnesses->items + at, witnesses->items + at + 1,
            (--witnesses->count - at) * sizeof witness);
    return witness;
}

void witnesses_add(Witnesses *witnesses, Witness witness)
{
    size_t at = witnesses->count;

    while (at && comes_before(&witness, &witnesses->items[at - 1]))
        at--;
    insert_at(witnesses, at, witness);
}

void witnesses_add_refuting(Witnesses *witnesses, Witness witness)
{
    size_t failures = witnesses_failures(witnesses);

    if (witness_fails(&witness))
        insert_at(witnesses, is_slow(&witness) ? failures : MIN(failures, 1), witness);
    else
        insert_at(witnesses, is_slow(&witness) ? witnesses->count : failures, witness);
}

size_t witnesses_failures(const Witnesses *witnesses)
{
    size_t count = 0;

    FOR_EACH (witness, witnesses)
        count += witness_fails(witness);
    return count;
}

bool witnesses_have_case(const Witnesses *witnesses, const char *name)
{
    FOR_EACH (witness, witnesses)
        if (witness->name && !strcmp(witness->name, name))
            return true;
    return false;
}

/* What two witnesses may have in common, and what it is worth to have it first. */
enum { TRAIT_ANSWER, TRAIT_RESULT, TRAIT_SIZE, TRAIT_COUNT };
static const double TRAIT_WEIGHTS[TRAIT_COUNT] = {3, 1, 1};

typedef struct {
    Witness witness;
    uint64_t traits[TRAIT_COUNT];
    int shared[TRAIT_COUNT]; /* With so many of those that are chosen. */
    double merit;
    bool is_chosen;
} Applicant;

typedef ARRAY(Applicant) Applicants;

/* From 0 to 1. */
static double richness(Str input)
{
    bool has[256] = {0};
    int letters = 0;

    for (size_t i = 0; i < MIN(input.length, KIB); i++) {
        letters += !is_space(input.data[i]) && !has[(unsigned char)input.data[i]];
        has[(unsigned char)input.data[i]] = true;
    }
    return (double)MIN(letters, RICH_VARIETY) / RICH_VARIETY;
}

static Applicant applicant_of(Witness witness)
{
    /* A case that somebody wrote has a reason to be there. */
    const double stored = 1, sure = 0.5, slow = -10;
    uint64_t doublings = 0;

    for (size_t size = witness.item.input.size; size; size /= 2)
        doublings++;
    return (Applicant){witness,
                       {text_hash(str_trim(blob_head(&witness.item.answer))),
                        witness.outcome.signature + witness.outcome.verdict, doublings},
                       .merit = richness(blob_head(&witness.item.input)) +
                                (witness.name ? stored : 0) + (witness.is_doubtful ? 0 : sure) +
                                (is_slow(&witness) ? slow : 0) +
                                (witness.outcome.verdict == VERDICT_TLE ? slow : 0)};
}

/* Of equals, the earliest. NULL if all are chosen. */
static Applicant *most_unlike(const Applicants *applicants)
{
    Applicant *best = NULL;
    double highest = 0;

    FOR_EACH (applicant, applicants) {
        double worth = applicant->merit;
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            worth += TRAIT_WEIGHTS[trait] / (1 + applicant->shared[trait]);
        if (!applicant->is_chosen && (!best || worth > highest)) {
            best = applicant;
            highest = worth;
        }
    }
    return best;
}

static void choose_side(const Witnesses *all, bool fails, size_t most, Witnesses *chosen)
{
    Applicants applicants = {0};
    int64_t time = 0;

    FOR_EACH (witness, all)
        if (witness_fails(witness) == fails)
            PUSH(&applicants, applicant_of(*witness));
    Applicant *next = fails ? applicants.items : most_unlike(&applicants);
    for (size_t count = 0; next && count < most; count++, next = most_unlike(&applicants)) {
        time += next->witness.outcome.cpu;
        if (count >= FEWEST_OF_A_SIDE && time > SIDE_TIME && is_slow(&next->witness))
            break;
        next->is_chosen = true;
        PUSH(chosen, next->witness);
        FOR_EACH (other, &applicants)
            for (int trait = 0; trait < TRAIT_COUNT; trait++)
                other->shared[trait] += other->traits[trait] == next->traits[trait];
    }
    FOR_EACH (applicant, &applicants)
        if (!applicant->is_chosen)
            witness_free(&applicant->witness);
    free(applicants.items);
}

void witnesses_choose(Witnesses *witnesses, size_t most_failing, size_t most_passing)
{
    Witnesses chosen = {0};

    choose_side(witnesses, true, MAX(most_failing, 1), &chosen);
    choose_side(witnesses, false, most_passing, &chosen);
    free(witnesses->items);
    *witnesses = chosen;
}

void witnesses_trim(Witnesses *witnesses, size_t most)
{
    size_t counts[2] = {0}, kept = 0;

    FOR_EACH (witness, witnesses)
        if (counts[witness_fails(witness)]++ < most)
            witnesses->items[kept++] = *witness;
        else
            witness_free(witness);
    witnesses->count = kept;
}

void witnesses_remove(Witnesses *witnesses, size_t index)
{
    Witness removed = take_out(witnesses, index);

    witness_free(&removed);
}

void witnesses_free(Witnesses *witnesses)
{
    witnesses_trim(witnesses, 0);
    free(witnesses->items);
}

typedef struct {
    uint32_t hashes[MOST_PIECES];
    int weights[MOST_PIECES], count, weight;
} TextPieces;

/* White space counts least, since most comparisons forgive it. */
static void split(Str text, TextPieces *pieces)
{
    text = str_trim(text);
    pieces->count = pieces->weight = 0;
    for (size_t at = 0; at < text.length && pieces->count < MOST_PIECES;) {
        char first = text.data[at];
        uint32_t hash = (unsigned char)first;
        for (at++; at < text.length &&
                   (is_space(first) ? is_space(text.data[at])
                                    : is_word_letter(first) && is_word_letter(text.data[at]) &&
                                          is_digit(first) == is_digit(text.data[at]));
             at++)
            hash = is_space(first) ? hash : hash * 131 + (unsigned char)text.data[at];
        pieces->hashes[pieces->count] = is_space(first) ? ' ' : hash;
        pieces->weight += pieces->weights[pieces->count++] = is_space(first)         ? 1
                                                             : is_word_letter(first) ? 4
                                                                                     : 2;
    }
}

double nearness(Verdict verdict, Str output, Str answer)
{
    TextPieces got, wanted;
    int shared[MOST_PIECES + 1] = {0};

    if (verdict == VERDICT_AC)
        return 1;
    split(output, &got);
    split(answer, &wanted);
    /* The heaviest common subsequence. */
    for (int i = 0; i < got.count; i++)
        for (int j = 0, diagonal = 0; j < wanted.count; j++) {
            int above = shared[j + 1];
            shared[j + 1] = got.hashes[i] == wanted.hashes[j] ? diagonal + got.weights[i]
                                                              : MAX(above, shared[j]);
            diagonal = above;
        }
    double share = 2.0 * shared[wanted.count] / MAX(got.weight + wanted.weight, 1);
    return verdict == VERDICT_WA ? 0.05 + 0.6 * share : 0.5 * share;
}
