#include "description/edit/edit_big.h"

#include "description/big/big_values.h"
#include "description/generate/shapes/big_shapes.h"

static int draw_index(KitRandom *random, size_t count)
{
    return kit_between(random, 0, (int)count - 1);
}

/* A program that holds the number in 64 bits without a sign reports it as a negative one. */
static bool take_hint(Buf *number, KitRandom *random, const Hints *hints)
{
    const Numbers *known = hints->to.count && (!hints->constants.count || kit_chance(random, 70))
                               ? &hints->to
                               : &hints->constants;

    if (hints->words.count && (!known->count || kit_chance(random, 30))) {
        const char *word = hints->words.items[draw_index(random, hints->words.count)];
        Str digits = str(word + (*word == '-'));
        big_from_digits(number, *word == '-', digits);
        return strspn(digits.data, "0123456789") == digits.length;
    }
    if (!known->count)
        return false;
    int64_t value = known->items[draw_index(random, known->count)];
    big_from_wide(number, kit_chance(random, 60) ? (Wide)(uint64_t)value : value);
    big_shift(number, kit_chance(random, 25) ? kit_between(random, -1, 1) : 0);
    return true;
}

/* Changes a digit, drops it, or says it twice. */
static void change_digit(Buf *number, Str old, KitRandom *random)
{
    Str digits = big_abs(old);
    size_t at = (size_t)draw_index(random, digits.length);
    AUTO(Buf) changed = {0};

    buf_set(&changed, str_head(digits, at));
    if (kit_chance(random, 80))
        buf_push(&changed, (char)('0' + kit_between(random, 0, 9)));
    buf_append(&changed, str_skip(digits, at + kit_chance(random, 80)));
    big_from_digits(number, big_is_negative(old), buf_view(&changed));
}

/* Of any shape and either sign, and not much longer than what the input has. */
static void draw_anew(Buf *number, BigRange range, Str known, KitRandom *random)
{
    enum { MORE_DIGITS = 40 };
    bool is_negative =
        big_is_negative(range.high) || (big_is_negative(range.low) && kit_chance(random, 50));
    AUTO(BigDraw) draw = {
        random, str("0"),
        str_head(big_abs(is_negative ? range.low : range.high), 2 * known.length + MORE_DIGITS),
        .earlier = big_abs(known)};

    big_draw(&draw, NULL);
    big_from_digits(number, is_negative, buf_view(&draw.number));
}

static Str draw_known(const Instance *instance, int own, KitRandom *random)
{
    const Description *description = instance->description;
    int index = draw_index(random, (size_t)description->variable_count);

    if (description->variables[index].kind != VARIABLE_BIG || !instance->columns[index].count)
        index = own;
    return big_value(instance, index, draw_index(random, instance->columns[index].count));
}

void big_vary(Instance *instance, int index, KitRandom *random, const Hints *hints)
{
    const Variable *variables = instance->description->variables;
    int own = 0;

    while (variables[own].kind != VARIABLE_BIG ||
           (own != index && variables[own].big.length != index))
        own++;
    int row = draw_index(random, instance->columns[own].count), way = kit_between(random, 0, 9);
    Str old = big_value(instance, own, row), known = draw_known(instance, own, random);
    AUTO(Buf) number = {0};

    if (hints && kit_chance(random, 50) && take_hint(&number, random, hints)) {
        /* It has its value. */
    } else if (way < 2) {
        buf_set(&number, way ? old : known);
        big_shift(&number, kit_between(random, -2, 2));
    } else if (way == 2) {
        big_subtract(&number, kit_chance(random, 50) ? str("0") : known, old);
    } else if (way < 6) {
        change_digit(&number, old, random);
    } else {
        draw_anew(&number, variables[own].big.range, known, random);
    }
    big_set(
        instance, own, row,
        big_clamp(buf_view(&number), variables[own].big.range.low, variables[own].big.range.high));
}

/* Simplifying makes whole stretches of rows as small as they can be, and shortens all numbers
 * alike, which keeps what they share. Then each by itself gets shorter, and each of its digits
 * lower. Lowering a digit and making all later ones nines is a binary search for a threshold. */

/* Only so few numbers are lowered one by one, and only so many of a number's digits. */
enum { MOST_SINGLES = 400, MOST_DIGITS = 128 };

/* `count` digits from `first` on are dropped or set to `fill`, after the digit before them has been
 * lowered by `less`. */
typedef struct {
    size_t first, count;
    char fill;
    int less;
    bool counts_from_end;
} DigitEdit;

static void edit_digits(Buf *out, Str number, DigitEdit edit)
{
    Str digits = big_abs(number);
    size_t first = MIN(edit.first, digits.length), count = MIN(edit.count, digits.length - first);
    AUTO(Buf) edited = {0};

    first = edit.counts_from_end ? digits.length - first - count : first;
    buf_set(&edited, str_head(digits, first));
    if (edit.less)
        edited.data[first - 1] = (char)(edited.data[first - 1] - edit.less);
    for (size_t i = 0; i < count && edit.fill; i++)
        buf_push(&edited, edit.fill);
    buf_append(&edited, str_skip(digits, first + count));
    big_from_digits(out, big_is_negative(number), buf_view(&edited));
}

typedef struct {
    const Instance *original;
    Candidates candidates;
    int variable, row;
} Lowering;

static Str simplest(const Lowering *lowering, int variable)
{
    BigRange range = lowering->original->description->variables[variable].big.range;

    return big_clamp(str("0"), range.low, range.high);
}

static Instance *begin(const Lowering *lowering)
{
    return lowering->candidates.begin(lowering->candidates.context);
}

static void finish(const Lowering *lowering)
{
    lowering->candidates.finish(lowering->candidates.context);
}

static void reset_stretches(const Lowering *lowering, int variable)
{
    int count = (int)lowering->original->columns[variable].count;
    Str value = simplest(lowering, variable);

    for (int length = count; length; length = length == 1 ? 0 : (length + 1) / 2)
        for (int first = 0; first < count; first += length) {
            int end = MIN(first + length, count), row = first;
            while (row < end && str_equal(big_value(lowering->original, variable, row), value))
                row++;
            Instance *edited = row < end ? begin(lowering) : NULL;
            for (; edited && row < end; row++)
                big_set(edited, variable, row, value);
            if (edited)
                finish(lowering);
        }
}

static void edit_all(const Lowering *lowering, DigitEdit edit)
{
    const Instance *original = lowering->original;
    Instance *edited = begin(lowering);
    AUTO(Buf) number = {0};

    if (!edited)
        return;
    for (int i = 0; i < original->description->variable_count; i++)
        for (int row = 0; (original->description->big_variables >> i & 1) &&
                          row < (int)original->columns[i].count;
             row++) {
            edit_digits(&number, big_value(original, i, row), edit);
            big_set(edited, i, row, buf_view(&number));
        }
    finish(lowering);
}

static Str own_value(const Lowering *lowering)
{
    return big_value(lowering->original, lowering->variable, lowering->row);
}

static void offer(const Lowering *lowering, Str number)
{
    Instance *edited = begin(lowering);

    if (!edited)
        return;
    big_set(edited, lowering->variable, lowering->row, number);
    finish(lowering);
}

static void edit_one(const Lowering *lowering, DigitEdit edit)
{
    Instance *edited = begin(lowering);
    AUTO(Buf) number = {0};

    if (!edited)
        return;
    edit_digits(&number, own_value(lowering), edit);
    big_set(edited, lowering->variable, lowering->row, buf_view(&number));
    finish(lowering);
}

static void shorten(const Lowering *lowering, size_t length,
                    void (*edit)(const Lowering *, DigitEdit))
{
    for (size_t count = length / 2; count; count /= 2) {
        edit(lowering, (DigitEdit){0, count, .counts_from_end = true});
        edit(lowering, (DigitEdit){.count = count});
        edit(lowering, (DigitEdit){.first = 1, .count = count});
    }
}

static void lower_digits(const Lowering *lowering, Str digits)
{
    size_t end = digits.length; /* Of the digits that are not trailing zeros. */

    while (end && digits.data[end - 1] == '0')
        end--;
    for (size_t kept = 1; kept < end; kept *= 2)
        edit_one(lowering, (DigitEdit){kept, SIZE_MAX, .fill = '0'});
    for (size_t count = end / 2; count; count /= 2) {
        edit_one(lowering, (DigitEdit){end - count, SIZE_MAX, .fill = '0'});
        edit_one(lowering, (DigitEdit){1, count, .fill = '0'});
    }
    for (size_t at = 0, seen = 0; at < end && seen < MOST_DIGITS; at++) {
        int digit = digits.data[at] - '0';
        seen += digit > 0;
        for (int less = digit; less; less /= 2)
            edit_one(lowering, (DigitEdit){at + 1, SIZE_MAX, '9', .less = less});
        for (int less = digit; less && at + 1 < digits.length; less = less > 1)
            edit_one(lowering, (DigitEdit){at + 1, .less = less});
    }
    for (size_t at = 2; at + 1 < MIN(digits.length, MOST_DIGITS); at++)
        if (digits.data[at] != digits.data[at - 1])
            edit_one(lowering, (DigitEdit){at, .count = 1});
}

static void lower_one(const Lowering *lowering)
{
    enum { SMALL_STEPS = 10 };
    Str value = own_value(lowering), base = simplest(lowering, lowering->variable);
    AUTO(Buf) number = {0};

    if (str_equal(value, base))
        return;
    buf_set(&number, base);
    for (int step = 0; step < SMALL_STEPS; step++) {
        big_shift(&number, big_sign(value));
        if (big_compare(big_abs(buf_view(&number)), big_abs(value)) < 0)
            offer(lowering, buf_view(&number));
    }
    if (big_is_negative(value))
        offer(lowering, big_abs(value));
    shorten(lowering, big_abs(value).length, edit_one);
    lower_digits(lowering, big_abs(value));
    for (int step = 2; step <= SMALL_STEPS && value.length > 2; step++) {
        buf_set(&number, value);
        big_shift(&number, (Wide)-step * big_sign(value));
        offer(lowering, buf_view(&number));
    }
}

void big_simplify(const Instance *instance, Candidates candidates)
{
    const Description *description = instance->description;
    Lowering lowering = {instance, .candidates = candidates};
    size_t count = 0, longest = 0;

    for (int i = 0; i < description->variable_count; i++) {
        if (!(description->big_variables >> i & 1))
            continue;
        count += instance->columns[i].count;
        FOR_EACH (length, &instance->columns[description->variables[i].big.length])
            longest = MAX(longest, (size_t)*length);
        reset_stretches(&lowering, i);
    }
    if (count > 1)
        shorten(&lowering, longest, edit_all);
    for (size_t at = 0; count > 1 && at + 1 < MIN(longest, MOST_DIGITS); at++)
        edit_all(&lowering, (DigitEdit){at, 1, .fill = at ? '0' : '1'});
    for (int i = 0; i < description->variable_count && count <= MOST_SINGLES; i++) {
        lowering.variable = i;
        for (lowering.row = 0; (description->big_variables >> i & 1) &&
                               lowering.row < (int)instance->columns[i].count;
             lowering.row++)
            lower_one(&lowering);
    }
}
