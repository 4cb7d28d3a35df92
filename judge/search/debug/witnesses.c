#include "search/debug/witnesses.h"

enum { KEPT_OUTPUT = 16 * KIB, MOST_PIECES = 250 };

static bool comes_before(const Witness *a, const Witness *b)
{
    bool fails = verdict_fails(a->outcome.verdict);

    if (fails != verdict_fails(b->outcome.verdict))
        return fails;
    /* A time-out is costly to repeat. */
    if ((a->outcome.verdict == VERDICT_TLE) != (b->outcome.verdict == VERDICT_TLE))
        return b->outcome.verdict == VERDICT_TLE;
    return a->item.input.size + a->item.answer.size < b->item.input.size + b->item.answer.size;
}

void witnesses_add(Witnesses *witnesses, const Evaluation *tried, const char *name, bool is_secret)
{
    Witness witness = {.outcome = tried->run.outcome,
                       .offence = tried->run.offence,
                       .name = name ? text_copy(name) : NULL,
                       .is_secret = is_secret};
    size_t at = witnesses->count;

    case_copy(&witness.item, &tried->item);
    buf_set(&witness.output, str_head(blob_head(&tried->run.output), KEPT_OUTPUT));
    buf_set(&witness.message, buf_view(&tried->run.message));
    PUSH(witnesses, witness);
    for (; at && comes_before(&witness, &witnesses->items[at - 1]); at--)
        witnesses->items[at] = witnesses->items[at - 1];
    witnesses->items[at] = witness;
}

size_t witnesses_failures(const Witnesses *witnesses)
{
    size_t count = 0;

    FOR_EACH (witness, witnesses)
        count += verdict_fails(witness->outcome.verdict);
    return count;
}

static void witness_free(Witness *witness)
{
    case_free(&witness->item);
    buf_free(&witness->output);
    buf_free(&witness->message);
    free(witness->name);
}

void witnesses_trim(Witnesses *witnesses, size_t most)
{
    size_t counts[2] = {0}, kept = 0;

    FOR_EACH (witness, witnesses)
        if (counts[verdict_fails(witness->outcome.verdict)]++ < most)
            witnesses->items[kept++] = *witness;
        else
            witness_free(witness);
    witnesses->count = kept;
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
