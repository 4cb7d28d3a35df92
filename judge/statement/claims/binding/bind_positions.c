#include "statement/claims/binding/bind_positions.h"

#include "description/model.h"
#include "statement/claims/binding/bind_words.h"
#include "statement/claims/context.h"

/* A formula as a part that varies, which may be empty, plus a constant. */
typedef struct {
    const char *base;
    int64_t constant;
} Offset;

static Offset offset_of(const Binder *binder, const char *formula)
{
    Words words = words_of_formula(str(formula), binder->arena);
    Offset offset = {"", 0};

    for (int64_t step; words.count && words.items[words.count - 1].kind == WORD_NUMBER &&
                       strlen(words.items[words.count - 1].text) < 10 &&
                       str_to_int(str(words.items[words.count - 1].text), &step);) {
        const Word *before = words.count > 1 ? &words.items[words.count - 2] : NULL;
        if (before && !word_is_among(before, "+ -"))
            break;
        offset.constant += before && word_is(before, "-") ? -step : step;
        words.count -= before ? 2 : 1;
    }
    offset.base = words.count ? words_formula(words.items, words.count, binder->arena) : "";
    return offset;
}

const char *formula_plus(const Binder *binder, const char *formula, int step)
{
    Offset offset = offset_of(binder, formula);
    long long constant = offset.constant + step;

    if (!*offset.base)
        return binder_format(binder, "%lld", constant);
    return constant ? binder_format(binder, "%s %c %lld", offset.base, constant < 0 ? '-' : '+',
                                    llabs(constant))
                    : offset.base;
}

const char *bind_count(const Binder *binder, Words formula)
{
    Words words = words_replaced(&formula, 0, 0, (Words){0}, binder->arena);

    for (size_t i = 0; i < words.count; i++) {
        Word *word = &words.items[i];
        if (word->kind != WORD_NAME || bind_is_keyword(binder, &words, i))
            continue;
        Fields fields = bind_name(binder->layout, binder->passage, word, binder->arena);
        if (!fields.count)
            return NULL;
        word->text = fields.items[0]->name;
    }
    return words.count ? words_formula(words.items, words.count, binder->arena) : NULL;
}

static bool is_letter(const Word *word)
{
    return word->kind == WORD_NAME && !word->text[1] && *word->text >= 'a';
}

bool bind_range(Binder *binder, Words range)
{
    static const char signs[] = "< <= != ==";
    size_t first = words_find_outside(&range, 0, signs), last = first;

    if (range.count == 3 && first == 1 && is_letter(range.items) && is_letter(range.items + 2)) {
        binder->pairs = range.items[1].text;
        return true;
    }
    for (size_t next; (next = words_find_outside(&range, last + 1, signs)) < range.count;)
        last = next;
    if (last == first)
        return false;
    const char *low = bind_count(binder, words_part(&range, 0, first)),
               *high = bind_count(binder, words_part(&range, last + 1, range.count));
    if (!low || !high)
        return false;
    low = formula_plus(binder, low, word_is(&range.items[first], "<"));
    high = formula_plus(binder, high, -word_is(&range.items[last], "<"));
    for (size_t i = first + 1; i < last; i += 2) {
        if (!is_letter(&range.items[i]))
            return false;
        if (i + 1 < last && !word_is(&range.items[i + 1], ","))
            binder->pairs = range.items[i + 1].text;
        ARENA_PUSH(binder->arena, &binder->ranges,
                   (PositionRange){range.items[i].text, low, high, last > first + 2});
    }
    return true;
}

/* Whatever signs of multiplication, brackets and spaces they have. */
static bool are_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " *()");
        b += strspn(b, " *()");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool range_is_whole(const Binder *binder, const PositionRange *range, const Field *field, int slack)
{
    const Offset low = offset_of(binder, range->low), high = offset_of(binder, range->high);
    const Dimensions dimensions = field_dimensions(field);

    if (*low.base)
        return false;
    FOR_EACH (dimension, &dimensions) {
        const Offset count = offset_of(binder, dimension->count);
        if (are_alike(count.base, high.base) &&
            MAX(low.constant - 1 - dimension->shift, 0) +
                    MAX(count.constant + dimension->shift - high.constant, 0) <=
                slack)
            return true;
    }
    /* The letters of a string, whose length only the rules may know; or x_1, x_2 and x_3. */
    return low.constant <= 1 &&
           ((field->kind >= FIELD_STRING && !dimensions.own && high.constant >= low.constant - 1) ||
            (field->kind >= FIELD_STRING && *high.base && high.constant == low.constant - 1) ||
            (*field->subscript && !*high.base));
}

bool range_is_slip(const Binder *binder, const PositionRange *range, const Field *field)
{
    const Field *end = field_of_name(binder->layout, str(offset_of(binder, range->high).base));
    const Dimensions dimensions = field_dimensions(field);
    const bool is_from_zero = !strcmp(range->low, "0");

    if (!end || !(is_from_zero || !strcmp(range->low, "1")))
        return false;
    FOR_EACH (dimension, &dimensions)
        if (are_alike(dimension->count, end->name))
            return is_from_zero && are_alike(formula_plus(binder, range->high, 1), end->name);
    return end->is_size || !dimensions.own;
}

const char *range_exception(const Binder *binder, const PositionRange *range, const Field *field)
{
    const Dimensions dimensions = field_dimensions(field);

    if (dimensions.own != 1)
        return NULL;
    const Dimension *inner = &dimensions.items[dimensions.count - 1];
    const char *low = formula_plus(binder, range->low, -inner->shift),
               *high = formula_plus(binder, range->high, -inner->shift);
    if (are_alike(high, inner->count))
        return binder_format(binder, "i < %s", low);
    return strcmp(low, "1") ? binder_format(binder, "i < %s or i > %s", low, high)
                            : binder_format(binder, "i > %s", high);
}
