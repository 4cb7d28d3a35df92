/* A problem may have many right outputs, so a changed one may be right too. There are three kinds
 * of evidence that it is not:
 *
 * - It is wrong in any problem, as rubbish for a number is, or it contradicts a right output.
 * - The same change is accepted on every case. If that were right, part of the output would not
 *   depend on the input.
 * - Different programs agree on a value that differs from case to case, so the input decides it. */
#include "verify/checker_evidence.h"

#include "run/trial/tolerance.h"
#include "workspace/config/values.h"

#include <math.h>

/* For a change to be accepted "on every case". Rubbish needs fewer than what is well formed. */
enum { FEWEST_FOR_RUBBISH = 2, FEWEST_CASES = 3 };
/* Within which two programs agree on a fraction. */
#define SAME_FRACTION 1e-5

static const Tally *find(const CheckerEvidence *self, OutputDamage damage, Place place)
{
    static const Tally untried;

    FOR_EACH (tally, &self->tallies)
        if (tally->change.damage == damage && tally->change.place == place)
            return tally;
    return &untried;
}

static bool has_case(uint32_t cases, size_t index)
{
    return cases >> index & 1;
}

/* How many different values those cases have at the place or, for PLACE_COUNT, as a whole. */
static size_t count_different(const CheckerEvidence *self, uint32_t cases, Place place)
{
    AUTO(Strings) seen = {0};

    for (size_t i = 0; i < self->cases.count; i++) {
        Str output = right_output(&self->cases.items[i]);
        AUTO(Text) value = str_copy(place == PLACE_COUNT ? output : number_at(output, place));
        if (has_case(cases, i) && !strings_contain(&seen, value))
            strings_add(&seen, value);
    }
    return seen.count;
}

/* Whether it was never rejected, and accepted in place of at least so many different outputs. */
static bool always(const CheckerEvidence *self, OutputDamage damage, Place place, size_t fewest)
{
    const Tally *tally = find(self, damage, place);

    return !tally->rejected && !tally->failed &&
           count_different(self, tally->accepted, PLACE_COUNT) >= fewest;
}

/* Whether the programs agree on it, and it follows the input. Without a checker, the answer is by
 * definition the one right output. */
static bool is_decided(const CheckerEvidence *self, uint32_t cases, Place place)
{
    for (size_t i = 0; i < self->cases.count && problem_has(self->problem, ROLE_CHECKER); i++) {
        const RightCase *right = &self->cases.items[i];
        if (has_case(cases, i) && right->output_count < 2)
            return false;
        for (size_t j = 1; j < right->output_count; j++) {
            Str one = right_output(right), other = blob_view(&right->outputs[j]);
            if (place != PLACE_COUNT) {
                one = number_at(one, place);
                other = number_at(other, place);
            }
            if (!texts_have_same_tokens(one, other) &&
                !(number_is_fraction(one) &&
                  tolerance_is_met(str_trim(one), str_trim(other), SAME_FRACTION, SAME_FRACTION)))
                return false;
        }
    }
    return count_different(self, cases, place) >= FEWEST_CASES;
}

static bool swaps_pass(const CheckerEvidence *self)
{
    return always(self, OUTPUT_OF_NEXT, 0, FEWEST_CASES) &&
           always(self, OUTPUT_OF_PREVIOUS, 0, FEWEST_CASES);
}

static bool are_fractions(const CheckerEvidence *self, uint32_t cases, Place place)
{
    for (size_t i = 0; i < self->cases.count; i++)
        if (has_case(cases, i) &&
            !number_is_fraction(number_at(right_output(&self->cases.items[i]), place)))
            return false;
    return true;
}

static Certainty weigh_far(const CheckerEvidence *self, const Tally *tally)
{
    const Place place = tally->change.place;
    bool is_ignored = true;

    for (OutputDamage damage = OUTPUT_FAR_ABOVE; damage <= OUTPUT_BELOW; damage++)
        is_ignored &= always(self, damage, place, FEWEST_CASES);
    if (!always(self, tally->change.damage, place, FEWEST_CASES))
        return MAY_BE_RIGHT;
    /* An interactor waits for the last value, and then takes any. */
    if (self->problem->kind->converses)
        return is_ignored && place == PLACE_LAST && !find(self, OUTPUT_CUT_LAST, 0)->accepted &&
                       count_different(self, tally->accepted, place) >= FEWEST_CASES
                   ? SURELY_WRONG
                   : MAY_BE_RIGHT;
    if (is_ignored && swaps_pass(self))
        return SURELY_WRONG;
    if (!is_decided(self, tally->accepted, place))
        return is_ignored ? LIKELY_WRONG : MAY_BE_RIGHT;
    /* A task may ask for any whole number above some bound, but hardly for such a fraction. */
    return is_ignored || are_fractions(self, tally->accepted, place) ? SURELY_WRONG : LIKELY_WRONG;
}

/* The step is far beyond what the statement allows, if that names a tolerance. */
static Certainty weigh_near(const CheckerEvidence *self, const Tally *tally)
{
    const Place place = tally->change.place;
    const bool is_alone = !find(self, OUTPUT_WORD, PLACE_LAST)->rejected && place == PLACE_FIRST;
    uint32_t fractions = 0;

    for (size_t i = 0; i < self->cases.count; i++)
        fractions |= (uint32_t)are_fractions(self, 1U << i, place) << i;
    const Tally *above = find(self, OUTPUT_ABOVE, place), *below = find(self, OUTPUT_BELOW, place);
    const uint32_t passed = above->accepted & below->accepted & fractions;
    if (self->problem->kind->converses || count_different(self, passed, place) < FEWEST_CASES ||
        !(is_alone || is_decided(self, passed, place)))
        return MAY_BE_RIGHT;
    if (self->stated_tolerance && is_decided(self, passed, place))
        return SURELY_WRONG;
    return (above->rejected | below->rejected) & fractions ? MAY_BE_RIGHT : LIKELY_WRONG;
}

static Certainty weigh_swap(const CheckerEvidence *self, const Tally *tally)
{
    if (!swaps_pass(self))
        return is_decided(self, tally->accepted | tally->rejected, PLACE_FIRST) &&
                       always(self, tally->change.damage, 0, FEWEST_CASES)
                   ? LIKELY_WRONG
                   : MAY_BE_RIGHT;
    /* A checker that minds a step of 1 may rightly want any number of some kind, such as even. */
    if (problem_has(self->problem, ROLE_CHECKER) && find(self, OUTPUT_ABOVE, PLACE_FIRST)->rejected)
        return LIKELY_WRONG;
    return is_decided(self, tally->accepted, PLACE_COUNT) ? SURELY_WRONG : LIKELY_WRONG;
}

/* Whether it has each number from 0 or 1 up once. */
static bool is_permutation(Str line, bool *is_shuffled)
{
    const size_t count = str_count_tokens(line);
    bool *is_taken = allocate(count + 1, sizeof(bool)), rises = false, falls = false;
    int64_t value, previous = NONE;
    size_t taken = 0;

    for (; str_next_int(&line, &value) && value >= 0 && (size_t)value <= count && !is_taken[value];
         previous = value, taken++) {
        is_taken[value] = true;
        rises |= taken && value > previous;
        falls |= value < previous;
    }
    bool is_one = taken == count && is_taken[0] != is_taken[count];
    free(is_taken);
    *is_shuffled |= rises && falls;
    return is_one;
}

/* Nobody works out an order if one number, repeated, would always do. */
static bool are_orders(const CheckerEvidence *self, uint32_t cases)
{
    bool is_shuffled = false;

    for (size_t i = 0; i < self->cases.count; i++)
        for (size_t j = 0; has_case(cases, i) && j < self->cases.items[i].output_count; j++)
            if (!is_permutation(last_line(blob_view(&self->cases.items[i].outputs[j])),
                                &is_shuffled))
                return false;
    return is_shuffled;
}

/* Whether that case alone shows the output to be wrong. */
static bool is_wrong_on(const CheckerEvidence *self, const Tally *tally, size_t index)
{
    const RightCase *right = &self->cases.items[index];
    const Str output = right_output(right);

    switch (tally->change.damage) {
    case OUTPUT_WORDS:
    case OUTPUT_LONG_LINE:
        return text_is_numbers(output) && has_case(find(self, OUTPUT_BYTES, 0)->accepted, index);
    case OUTPUT_BYTES:
        return str_trim(output).length && !name_matches(&self->problem->no_output, right->name);
    case OUTPUT_EXTRA_WORD: /* Unless the output ends in free text. */
        return token_is_number(last_token(output)) ||
               has_case(find(self, OUTPUT_LAST_WORD, 0)->rejected, index);
    case OUTPUT_WORD: /* Unless any word will do there, and the program just has a number. */
    case OUTPUT_NAN:
        return str_count_tokens(output) > 1 || number_is_fraction(output) ||
               !has_case(find(self, OUTPUT_WORD, PLACE_FIRST)->accepted, index) ||
               has_case(find(self, OUTPUT_BYTES, 0)->accepted, index);
    case OUTPUT_DENIAL: /* Where the output is one number, -1 may be just another. */
        return (str_count_tokens(output) > 1 || !text_is_numbers(output)) && !tally->rejected;
    default:
        return false;
    }
}

static Certainty sure_if(bool condition)
{
    return condition ? SURELY_WRONG : MAY_BE_RIGHT;
}

static Certainty weigh_on_all(const CheckerEvidence *self, const Tally *tally)
{
    const OutputDamage damage = tally->change.damage;
    const bool is_usual = always(self, damage, tally->change.place, FEWEST_CASES);

    switch (damage) {
    case OUTPUT_EMPTY:
        return sure_if(is_usual && !self->problem->no_output.count);
    case OUTPUT_EXTRA_NUMBER:
        return sure_if(always(self, damage, 0, FEWEST_FOR_RUBBISH));
    case OUTPUT_CUT_LAST:
    case OUTPUT_ONLY_FIRST:
        return sure_if(always(self, OUTPUT_CUT_LAST, 0, FEWEST_FOR_RUBBISH) &&
                       always(self, OUTPUT_ONLY_FIRST, 0, FEWEST_FOR_RUBBISH));
    case OUTPUT_LAST_WORD:
        return is_usual ? is_decided(self, tally->accepted, PLACE_COUNT) &&
                                  always(self, OUTPUT_CUT_LAST, 0, FEWEST_CASES)
                              ? SURELY_WRONG
                              : LIKELY_WRONG
                        : MAY_BE_RIGHT;
    case OUTPUT_FAR_ABOVE:
    case OUTPUT_FAR_BELOW:
        return weigh_far(self, tally);
    case OUTPUT_ABOVE:
    case OUTPUT_BELOW:
        return weigh_near(self, tally);
    case OUTPUT_DENIAL:
        return is_usual ? LIKELY_WRONG : MAY_BE_RIGHT;
    case OUTPUT_NO_DENIAL:
        for (size_t i = 0; i < self->cases.count; i++)
            if (!output_is_denial(right_output(&self->cases.items[i])) &&
                str_count_tokens(right_output(&self->cases.items[i])) == 1 &&
                text_is_numbers(right_output(&self->cases.items[i])))
                return MAY_BE_RIGHT;
        return sure_if(!tally->rejected);
    case OUTPUT_OF_NEXT:
    case OUTPUT_OF_PREVIOUS:
        return weigh_swap(self, tally);
    case OUTPUT_ONE_ITEM:
        if (!is_usual)
            return MAY_BE_RIGHT;
        return is_decided(self, tally->accepted, PLACE_FIRST) ? SURELY_WRONG : LIKELY_WRONG;
    case OUTPUT_REPEATED:
        if (!is_usual)
            return MAY_BE_RIGHT;
        return are_orders(self, tally->accepted) ? SURELY_WRONG : LIKELY_WRONG;
    case OUTPUT_ALL_ABOVE:
    case OUTPUT_ALL_BELOW:
        return sure_if(always(self, OUTPUT_ALL_ABOVE, 0, FEWEST_CASES) &&
                       always(self, OUTPUT_ALL_BELOW, 0, FEWEST_CASES));
    default:
        return MAY_BE_RIGHT;
    }
}

/* An interactor may rightly end before it has heard all, so no single case shows anything. */
static Certainty weigh_dialogue(const CheckerEvidence *self, const Tally *tally)
{
    const OutputDamage damage = tally->change.damage;

    if (damage <= OUTPUT_LONG_LINE)
        return sure_if(!tally->rejected && !tally->failed && !self->problem->no_output.count &&
                       __builtin_popcount(tally->accepted) >= FEWEST_FOR_RUBBISH);
    if (damage == OUTPUT_CUT_LAST || damage == OUTPUT_ONLY_FIRST || damage == OUTPUT_FAR_ABOVE ||
        damage == OUTPUT_FAR_BELOW)
        return weigh_on_all(self, tally);
    return MAY_BE_RIGHT;
}

Certainty evidence_weigh(const CheckerEvidence *evidence, const Tally *tally, size_t *shown)
{
    const bool converses = evidence->problem->kind->converses;
    const bool is_near =
        tally->change.damage == OUTPUT_ABOVE || tally->change.damage == OUTPUT_BELOW;

    if (!tally->accepted)
        return MAY_BE_RIGHT;
    for (*shown = 0; !converses && *shown < evidence->cases.count; ++*shown)
        if (has_case(tally->accepted, *shown) && is_wrong_on(evidence, tally, *shown))
            return SURELY_WRONG;
    *shown = (size_t)__builtin_ctz(tally->accepted);
    for (size_t i = evidence->cases.count; i--;)
        if (has_case(tally->accepted, i) &&
            str_trim(right_output(&evidence->cases.items[i])).length &&
            (!is_near || are_fractions(evidence, 1U << i, tally->change.place)))
            *shown = i;
    return converses ? weigh_dialogue(evidence, tally) : weigh_on_all(evidence, tally);
}

double statement_tolerance(const Problem *problem)
{
    static const char *const starts[] = {"10^{-", "10^-", "10^(-", "1e-", "10<sup>-", "10^{ -"};
    AUTO(Buf) statement = {0};
    double largest = 0;
    Error told_elsewhere;

    if (!problem->statement || !file_read(problem->statement, MIB, &statement, &told_elsewhere))
        return 0;
    for (size_t i = 0; i < COUNT(starts); i++)
        for (const char *at = buf_text(&statement); (at = strstr(at, starts[i]));) {
            at += strlen(starts[i]);
            if (is_digit(*at))
                largest = fmax(largest, pow(10, -strtod(at, NULL)));
        }
    return largest;
}
