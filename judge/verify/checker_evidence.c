/* A problem may have many right outputs, so a changed one may be right too. There are three kinds
 * of evidence that it is not:
 *
 * - It is wrong in any problem, as rubbish for a number is, or it contradicts a right output.
 * - The same change is accepted on every case. If that were right, part of the output would not
 *   depend on the input.
 * - Different programs agree on a value that differs from case to case, so the input decides it. */
#include "verify/checker_evidence.h"

#include "run/trial/tolerance.h"
#include "verify/checker_witness.h"
#include "workspace/config/values.h"

#include <math.h>

/* For a change to be accepted "on every case". Rubbish needs fewer than what is well formed. */
enum { FEWEST_FOR_RUBBISH = 2, FEWEST_CASES = 3 };
enum { LONG_ORDER = 10 };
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

static bool is_mostly_rejected(const Tally *tally)
{
    return __builtin_popcount(tally->rejected | tally->failed) >
           __builtin_popcount(tally->accepted);
}

/* How many different values those cases have at the place or, for PLACE_COUNT, as a whole. */
static size_t count_different(const CheckerEvidence *self, uint32_t cases, Place place)
{
    AUTO(Strings) seen = {0};

    for (size_t i = 0; i < self->cases.count; i++) {
        Str output = right_output(&self->cases.items[i]);
        AUTO(Text) value = str_copy(place == PLACE_COUNT ? output : number_in(output, place));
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
                one = number_in(one, place);
                other = number_in(other, place);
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
            !number_is_fraction(number_in(right_output(&self->cases.items[i]), place)))
            return false;
    return true;
}

static Certainty sure_if(bool condition)
{
    return condition ? SURELY_WRONG : MAY_BE_RIGHT;
}

/* Whether no output has a number behind that place. */
static bool is_last(const CheckerEvidence *self, Place place)
{
    const Tally *last = find(self, OUTPUT_WORD, PLACE_LAST);

    return place == PLACE_LAST ||
           (place == PLACE_FIRST && !(last->accepted | last->rejected | last->failed));
}

static Certainty weigh_far(const CheckerEvidence *self, const Tally *tally)
{
    const Place place = tally->change.place;
    const bool is_only_ranged = always(self, OUTPUT_FAR_ABOVE, place, FEWEST_CASES) &&
                                always(self, OUTPUT_ABOVE, place, FEWEST_CASES) &&
                                !is_mostly_rejected(find(self, OUTPUT_BELOW, place));
    bool is_ignored = true;

    for (OutputDamage damage = OUTPUT_FAR_ABOVE; damage <= OUTPUT_BELOW; damage++)
        is_ignored &= always(self, damage, place, FEWEST_CASES);
    if (!always(self, tally->change.damage, place, FEWEST_CASES))
        return MAY_BE_RIGHT;
    /* An interactor waits for the last value, and then takes any. */
    if (self->problem->kind->converses)
        return sure_if(is_ignored && is_last(self, place) &&
                       !find(self, OUTPUT_CUT_LAST, 0)->accepted &&
                       count_different(self, tally->accepted, place) >= FEWEST_CASES);
    if (is_ignored && swaps_pass(self))
        return SURELY_WRONG;
    if (!is_decided(self, tally->accepted, place))
        return is_ignored ? LIKELY_WRONG : MAY_BE_RIGHT;
    /* One number of a construction may be free, but not all of them, and hardly a leading one that
     * the programs have to work out. */
    if (is_ignored && place == PLACE_FIRST)
        return SURELY_WRONG;
    if (is_only_ranged &&
        (is_last(self, PLACE_FIRST) || always(self, OUTPUT_ALL_ABOVE, 0, FEWEST_CASES)))
        return SURELY_WRONG;
    /* A task may ask for any whole number above some bound, but hardly for such a fraction. */
    return are_fractions(self, tally->accepted, place) ? SURELY_WRONG : LIKELY_WRONG;
}

/* The step is far beyond what the statement allows, if that names a tolerance. */
static Certainty weigh_near(const CheckerEvidence *self, const Tally *tally)
{
    const Place place = tally->change.place;
    const bool is_alone = place == PLACE_FIRST && is_last(self, place);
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
    /* If a step matters, any number of some kind may be wanted, such as an even one; or the answers
     * all lie within the tolerance. */
    if (find(self, OUTPUT_ABOVE, PLACE_FIRST)->rejected ||
        is_mostly_rejected(find(self, OUTPUT_BELOW, PLACE_FIRST)))
        return LIKELY_WRONG;
    return is_decided(self, tally->accepted, PLACE_COUNT) ? SURELY_WRONG : LIKELY_WRONG;
}

typedef struct {
    bool are_distinct;
    bool are_permutations; /* Of the numbers from 0 or 1 up. */
    bool are_counted;      /* By the output's first number. */
    bool is_any_shuffled;
} LastLines;

static void note_last_line(LastLines *lines, Str output)
{
    AUTO(Tokens) items = tokens_of(last_line(output));
    AUTO(Integers) values = {0};
    bool rises = false, falls = false;
    int64_t value = 0, count;

    FOR_EACH (item, &items) {
        lines->are_distinct &= str_to_int(*item, &value);
        rises |= values.count && value > values.items[values.count - 1];
        falls |= values.count && value < values.items[values.count - 1];
        PUSH(&values, value);
    }
    integers_sort(&values);
    for (size_t i = 1; i < values.count; i++)
        lines->are_distinct &= values.items[i] != values.items[i - 1];
    lines->are_permutations &= line_is_permutation(last_line(output));
    lines->are_counted &= str_next_int(&output, &count) && count == (int64_t)values.count;
    lines->is_any_shuffled |= rises && falls;
}

/* Nobody works out an order, or the members of a set of the right size, if one number would always
 * do for all. */
static bool need_distinct_items(const CheckerEvidence *self, uint32_t cases)
{
    LastLines lines = {true, true, true, false};

    for (size_t i = 0; i < self->cases.count; i++)
        for (size_t j = 0; has_case(cases, i) && j < self->cases.items[i].output_count; j++)
            note_last_line(&lines, blob_view(&self->cases.items[i].outputs[j]));
    return lines.are_distinct && lines.is_any_shuffled &&
           (lines.are_permutations || (lines.are_counted && is_decided(self, cases, PLACE_FIRST)));
}

/* An order that the programs work out is never needed. Short ones may all be right by chance. */
static Certainty weigh_order(const CheckerEvidence *self, const Tally *tally)
{
    size_t longest = 0;

    if (!always(self, OUTPUT_ASCENDING, 0, FEWEST_CASES) ||
        !always(self, OUTPUT_DESCENDING, 0, FEWEST_CASES))
        return MAY_BE_RIGHT;
    for (size_t i = 0; i < self->cases.count; i++) {
        Str output = right_output(&self->cases.items[i]);
        /* A set may be printed in any order, and may happen to have all the numbers. */
        if (str_trim(output).length && !output_is_denial(output) &&
            !line_is_permutation(last_line(output)))
            return MAY_BE_RIGHT;
        if (has_case(tally->accepted, i))
            longest = MAX(longest, str_count_tokens(last_line(output)));
    }
    return longest >= LONG_ORDER && need_distinct_items(self, tally->accepted) ? SURELY_WRONG
                                                                               : LIKELY_WRONG;
}

/* Whether the outputs of those cases all start with one word, such as YES, while another case has
 * no solution. That word is then the answer to a question, and not a free choice. */
static bool start_with_verdict(const CheckerEvidence *self, uint32_t cases)
{
    Str verdict = {0};
    bool has_denial = false;

    for (size_t i = 0; i < self->cases.count; i++) {
        Str output = right_output(&self->cases.items[i]), first;
        has_denial |= output_is_denial(output);
        if (!has_case(cases, i) || !str_token(&output, &first))
            continue;
        if (verdict.length && !str_equal(first, verdict))
            return false;
        verdict = first;
    }
    return has_denial;
}

static bool is_one_number(Str output)
{
    return token_is_number(str_trim(output));
}

/* Whether that case alone shows the output to be wrong. */
static bool is_wrong_on(const CheckerEvidence *self, const Tally *tally, size_t index)
{
    const RightCase *right = &self->cases.items[index];
    const Str output = right_output(right);

    /* An interactor may rightly end before it has heard all, but then it accepts silence too. */
    if (self->problem->kind->converses)
        return tally->change.damage == OUTPUT_BYTES &&
               has_case(find(self, OUTPUT_EMPTY, 0)->rejected, index);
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
        return str_count_tokens(output) > 1 || number_is_fraction(output) ||
               has_case(find(self, OUTPUT_BYTES, 0)->accepted, index);
    case OUTPUT_NAN: /* It is also a fair word. */
        return number_is_fraction(number_in(output, tally->change.place)) ||
               has_case(find(self, OUTPUT_FAR_ABOVE, tally->change.place)->rejected, index);
    case OUTPUT_DENIAL: /* Where the output is one number, -1 may be just another. */
        return !is_one_number(output) && !tally->rejected;
    default:
        return false;
    }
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
        /* Where any few of the items will do, the first may be left out as well. */
        return sure_if(is_mostly_rejected(find(self, OUTPUT_CUT_FIRST, 0)) &&
                       always(self, OUTPUT_CUT_LAST, 0, FEWEST_FOR_RUBBISH) &&
                       always(self, OUTPUT_ONLY_FIRST, 0, FEWEST_FOR_RUBBISH));
    case OUTPUT_FIRST_WORD:
        return sure_if(always(self, damage, 0, FEWEST_FOR_RUBBISH) &&
                       start_with_verdict(self, tally->accepted));
    case OUTPUT_LAST_WORD:
        if (!is_usual)
            return MAY_BE_RIGHT;
        return is_decided(self, tally->accepted, PLACE_COUNT) &&
                       always(self, OUTPUT_CUT_LAST, 0, FEWEST_CASES)
                   ? SURELY_WRONG
                   : LIKELY_WRONG;
    case OUTPUT_FAR_ABOVE:
    case OUTPUT_FAR_BELOW:
        return weigh_far(self, tally);
    case OUTPUT_ABOVE:
    case OUTPUT_BELOW:
        return weigh_near(self, tally);
    case OUTPUT_DENIAL:
        return is_usual ? LIKELY_WRONG : MAY_BE_RIGHT;
    case OUTPUT_NO_DENIAL:
        FOR_EACH (right, &self->cases)
            if (!output_is_denial(right_output(right)) && is_one_number(right_output(right)))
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
        return need_distinct_items(self, tally->accepted) ? SURELY_WRONG : LIKELY_WRONG;
    case OUTPUT_ASCENDING:
    case OUTPUT_DESCENDING:
        return weigh_order(self, tally);
    case OUTPUT_ALL_ABOVE:
    case OUTPUT_ALL_BELOW:
        return sure_if(always(self, OUTPUT_ALL_ABOVE, 0, FEWEST_CASES) &&
                       always(self, OUTPUT_ALL_BELOW, 0, FEWEST_CASES));
    default:
        return MAY_BE_RIGHT;
    }
}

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
    for (*shown = 0; *shown < evidence->cases.count; ++*shown)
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
    /* That power may be about something else, and the tolerance be written out. */
    for (const char *at = buf_text(&statement); largest && (at = strstr(at, "0.")); at += 2)
        if ((at == statement.data || !is_digit(at[-1])) && at[2 + strspn(at + 2, "0")] == '1' &&
            !is_digit(at[3 + strspn(at + 2, "0")]))
            largest = fmax(largest, strtod(at, NULL));
    return largest;
}
