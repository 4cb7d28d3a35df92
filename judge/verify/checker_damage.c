#include "verify/checker_damage.h"

#include "workspace/config/values.h"

#include <math.h>

/* It fits 32 bits, and is beyond most ranges. The one below has the other parity. */
#define FAR "987654321"
enum { FAR_ABOVE = 987654321, FAR_BELOW = -987654322 };
#define HUGE_NUMBER "99999999999999999999999999"
enum { LONG_LINE = 100 * KIB };
/* Of a list whose items are made equal. */
enum { FEWEST_ITEMS = 3 };

/* Those with a place have it between their two parts. */
static const char *const TITLES[OUTPUT_DAMAGE_COUNT][2] = {
    [OUTPUT_EMPTY] = {"an empty output"},
    [OUTPUT_WORDS] = {"rubbish"},
    [OUTPUT_BYTES] = {"bytes that are no text"},
    [OUTPUT_LONG_LINE] = {"a very long word"},
    [OUTPUT_EXTRA_WORD] = {"rubbish after a right output"},
    [OUTPUT_EXTRA_NUMBER] = {"further numbers after a right output"},
    [OUTPUT_CUT_LAST] = {"an output without its last token"},
    [OUTPUT_ONLY_FIRST] = {"an output that ends after its first token"},
    [OUTPUT_CUT_FIRST] = {"an output without its first token"},
    [OUTPUT_FIRST_WORD] = {"rubbish for the first word"},
    [OUTPUT_LAST_WORD] = {"rubbish for the last word"},
    [OUTPUT_WORD] = {"a word for the ", " number"},
    [OUTPUT_NAN] = {"nan for the ", " number"},
    [OUTPUT_HUGE] = {"26 digits for the ", " number"},
    [OUTPUT_FAR_ABOVE] = {"a ", " number that is far too large"},
    [OUTPUT_FAR_BELOW] = {"a ", " number that is far too small"},
    [OUTPUT_ABOVE] = {"a ", " number that is too large"},
    [OUTPUT_BELOW] = {"a ", " number that is too small"},
    [OUTPUT_DENIAL] = {"the claim that there is no solution, where there is one"},
    [OUTPUT_NO_DENIAL] = {"another case's solution, where there is none"},
    [OUTPUT_OF_NEXT] = {"another case's answer"},
    [OUTPUT_OF_PREVIOUS] = {"another case's answer"},
    [OUTPUT_ONE_ITEM] = {"a list of one item, where the solutions find more"},
    [OUTPUT_REPEATED] = {"a last line that repeats its first number"},
    [OUTPUT_ASCENDING] = {"the ascending order in place of the one found"},
    [OUTPUT_DESCENDING] = {"the descending order in place of the one found"},
    [OUTPUT_ALL_ABOVE] = {FAR " for every number but the first"},
    [OUTPUT_ALL_BELOW] = {"-" FAR " for every number but the first"},
    [OUTPUT_NO_LINE_FEED] = {"a right output without its last line feed"},
    [OUTPUT_TRAILING_SPACE] = {"a right output with a space at its end"},
};

char *output_change_title(OutputChange change)
{
    const char *const *parts = TITLES[change.damage];

    return parts[1] ? text_format("%s%s%s", parts[0], PLACE_NAMES[change.place], parts[1])
                    : text_copy(parts[0]);
}

bool number_is_fraction(Str number)
{
    return str_contains(number, ".");
}

static bool move_number(Str output, OutputChange change, Buf *out)
{
    const bool is_far = change.damage <= OUTPUT_FAR_BELOW;
    const bool rises = change.damage == OUTPUT_FAR_ABOVE || change.damage == OUTPUT_ABOVE;
    const int64_t distance = is_far ? rises ? FAR_ABOVE : FAR_BELOW : rises ? 1 : -1;
    const Str number = number_in(output, change.place);
    AUTO(Text) moved = NULL;
    int64_t whole;
    double value;

    if (str_to_int(number, &whole) && !__builtin_add_overflow(whole, distance, &whole))
        moved = text_format("%lld", (long long)whole);
    else if (number_is_fraction(number) && parse_decimal(number, &value))
        moved = text_format(
            "%.9f", value + (is_far ? (double)distance + copysign(value, (double)distance)
                                    : (double)distance * change.step * fmax(fabs(value), 1)));
    return moved && replace_part(output, number, str(moved), out);
}

/* Puts `number` for each number of the part but its first. False if fewer than two change. */
static bool flatten(Str output, Str part, Str number, Buf *out)
{
    AUTO(Tokens) tokens = tokens_of(part);
    const char *copied = output.data;
    size_t numbers = 0, changed = 0;

    buf_resize(out, 0);
    FOR_EACH (token, &tokens) {
        if (!token_is_number(*token) || !numbers++)
            continue;
        buf_append(out, (Str){copied, (size_t)(token->data - copied)});
        buf_append(out, number);
        copied = token->data + token->length;
        changed += !str_equal(*token, number);
    }
    buf_append(out, str_skip(output, (size_t)(copied - output.data)));
    return changed + 1 >= FEWEST_ITEMS;
}

bool line_is_permutation(Str line)
{
    const size_t count = str_count_tokens(line);
    bool *is_taken = allocate(count + 1, sizeof(bool));
    size_t taken = 0;

    for (int64_t value;
         str_next_int(&line, &value) && value >= 0 && (size_t)value <= count && !is_taken[value];
         taken++)
        is_taken[value] = true;
    bool is_one = taken == count && is_taken[0] != is_taken[count];
    free(is_taken);
    return is_one;
}

/* Of a last line that is a permutation, in another order. */
static bool sort_last_line(Str output, bool ascends, Buf *out)
{
    const Str line = last_line(output);
    AUTO(Tokens) items = tokens_of(line);
    AUTO(Buf) sorted = {0};
    size_t least = 1;

    if (items.count < FEWEST_ITEMS || !line_is_permutation(line))
        return false;
    FOR_EACH (item, &items)
        least &= !str_is(*item, "0");
    for (size_t i = 0; i < items.count; i++)
        buf_printf(&sorted, "%s%zu", i ? " " : "", least + (ascends ? i : items.count - 1 - i));
    return !texts_have_same_tokens(line, buf_view(&sorted)) &&
           replace_part(output, line, buf_view(&sorted), out);
}

/* Of a count and then so many items of equal length, it keeps the first item. */
static bool keep_one_item(Str output, Buf *out)
{
    AUTO(Tokens) tokens = tokens_of(output);
    int64_t count;

    if (tokens.count < 3 || !str_to_int(tokens.items[0], &count) || count < 2 ||
        (tokens.count - 1) % (size_t)count)
        return false;
    const Str end = tokens.items[(tokens.count - 1) / (size_t)count];
    replace_part(str_head(output, (size_t)(end.data - output.data) + end.length), tokens.items[0],
                 str("1"), out);
    buf_push(out, '\n');
    return true;
}

/* The nearest other output in that direction that is a denial, or that is none. */
static bool borrow(const RightCases *cases, size_t index, bool forwards, bool is_denial, Buf *out)
{
    for (size_t i = 1; i < cases->count; i++) {
        Str other =
            right_output(&cases->items[(index + (forwards ? i : cases->count - i)) % cases->count]);
        if (str_trim(other).length && output_is_denial(other) == is_denial &&
            !texts_have_same_tokens(other, right_output(&cases->items[index]))) {
            buf_set(out, other);
            return true;
        }
    }
    return false;
}

static bool make_rubbish(OutputDamage damage, Buf *out)
{
    buf_set(out, str(damage == OUTPUT_WORDS   ? RUBBISH_WORD " " RUBBISH_WORD "\n"
                     : damage == OUTPUT_BYTES ? RUBBISH_BYTES
                                              : ""));
    while (damage == OUTPUT_LONG_LINE && out->length < LONG_LINE)
        buf_append(out, str(RUBBISH_WORD));
    return true;
}

bool output_change_apply(OutputChange change, const RightCases *cases, size_t index, Buf *out)
{
    const Str output = right_output(&cases->items[index]), last = last_token(output);
    const Str number = number_in(output, change.place);
    Str rest = output, first = {0};

    if (change.damage <= OUTPUT_LONG_LINE)
        return make_rubbish(change.damage, out);
    if (!str_token(&rest, &first))
        return false;
    switch (change.damage) {
    case OUTPUT_EXTRA_WORD:
    case OUTPUT_EXTRA_NUMBER:
        add_line(output, str(change.damage == OUTPUT_EXTRA_WORD ? RUBBISH_WORD : FAR " -98765432"),
                 out);
        return true;
    case OUTPUT_CUT_LAST:
        return first.data != last.data && remove_part(output, last, out);
    case OUTPUT_ONLY_FIRST:
        add_line(str(""), first, out);
        return first.data != last.data;
    case OUTPUT_CUT_FIRST:
        add_line(str(""), str_trim(rest), out);
        return first.data != last.data;
    case OUTPUT_FIRST_WORD:
        return first.data != last.data && !token_is_number(first) &&
               replace_part(output, first, str(RUBBISH_WORD), out);
    case OUTPUT_LAST_WORD:
        return !token_is_number(last) && replace_part(output, last, str(RUBBISH_WORD), out);
    case OUTPUT_WORD:
        return replace_part(output, number, str(RUBBISH_WORD), out);
    case OUTPUT_NAN:
        return replace_part(output, number, str("nan"), out);
    case OUTPUT_HUGE:
        return replace_part(output, number, str(HUGE_NUMBER), out);
    case OUTPUT_DENIAL:
        return !output_is_denial(output) && borrow(cases, index, true, true, out);
    case OUTPUT_NO_DENIAL:
        return output_is_denial(output) && borrow(cases, index, false, false, out);
    case OUTPUT_OF_NEXT:
    case OUTPUT_OF_PREVIOUS:
        return !output_is_denial(output) &&
               borrow(cases, index, change.damage == OUTPUT_OF_NEXT, false, out);
    case OUTPUT_ONE_ITEM:
        return keep_one_item(output, out);
    case OUTPUT_REPEATED:
        return flatten(output, last_line(output), number_in(last_line(output), PLACE_FIRST), out);
    case OUTPUT_ASCENDING:
    case OUTPUT_DESCENDING:
        return sort_last_line(output, change.damage == OUTPUT_ASCENDING, out);
    case OUTPUT_ALL_ABOVE:
    case OUTPUT_ALL_BELOW:
        return flatten(output, output, str(change.damage == OUTPUT_ALL_ABOVE ? FAR : "-" FAR), out);
    case OUTPUT_NO_LINE_FEED:
    case OUTPUT_TRAILING_SPACE:
        buf_set(out, str_head(output, (size_t)(last.data - output.data) + last.length));
        buf_append(out, str(change.damage == OUTPUT_TRAILING_SPACE ? " \n" : ""));
        return true;
    default:
        return move_number(output, change, out);
    }
}
