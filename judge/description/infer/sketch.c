#include "description/infer/sketch.h"

#include "description/model.h"

typedef struct {
    Sketch *sketch;
    const ExampleInput *example;
    const Visitor *visitor;
    size_t line, end;
    int64_t scalars[MOST_SCALARS], work;
} Matcher;

int part_scalars(const Part *part)
{
    return part->kind == PART_LINE && (part->form == FORM_FIELDS || part->form == FORM_COUNTED) &&
                   part->width <= MOST_FIELDS
               ? MAX(part->width, 0)
               : 0;
}

/* Negative if it is no count. */
static int64_t count_of(const Matcher *matcher, Count count)
{
    int64_t value = matcher->scalars[count.scalar];

    if (value < 0)
        return -1;
    if (count.factor)
        return value > INT32_MAX ? -1 : value * count.factor + count.shift;
    return value > 30 ? -1 : INT64_C(1) << value;
}

static int64_t number_at(Str line, int field)
{
    Str token = {0};
    int64_t value;

    while (field-- >= 0)
        if (!str_token(&line, &token))
            return INT64_MIN;
    return str_to_int(token, &value) ? value : INT64_MIN;
}

static int match_alternative(Part *part, Str line, int width)
{
    enum { LONGEST_LITERAL = 16 };
    Str literal;

    if (!str_token(&line, &literal) || literal.length > LONGEST_LITERAL || width > MOST_FIELDS ||
        str_contains(literal, "\""))
        return NONE;
    for (int i = 0; i < part->alternative_count; i++)
        if (str_equal(part->alternatives[i].literal, literal))
            return part->alternatives[i].width == width - 1 ? i : NONE;
    if (part->alternative_count == MOST_ALTERNATIVES)
        return NONE;
    part->alternatives[part->alternative_count].literal = literal;
    part->alternatives[part->alternative_count].width = width - 1;
    return part->alternative_count++;
}

static bool match_lines(Matcher *matcher, int index, int64_t count)
{
    Part *part = &matcher->sketch->parts[index];
    size_t end = matcher->line + (size_t)count;

    if (count < 0 || end > matcher->end)
        return false;
    if (count && (part->form == FORM_FIELDS || part->form == FORM_ARRAY)) {
        const ExampleLine *first = &matcher->example->lines.items[matcher->line];
        part->width = part->width == NONE ? (int)first->width : part->width;
        if (first->run_end < end ||
            first->width !=
                (part->form == FORM_ARRAY ? count_of(matcher, part->length) : part->width))
            return false;
        matcher->line = matcher->visitor ? matcher->line : end;
    }
    for (; matcher->line < end; matcher->line++, matcher->work++) {
        Str line = example_line(matcher->example, matcher->line);
        int width = (int)matcher->example->lines.items[matcher->line].width, alternative = 0;
        if (part->form == FORM_CHOICE ? (alternative = match_alternative(part, line, width)) == NONE
            : part->form == FORM_TEXT ? width > MOST_FIELDS && number_at(line, 0) != INT64_MIN &&
                                            number_at(line, MOST_FIELDS) != INT64_MIN
                                      : part->form == FORM_COUNTED &&
                                            number_at(line, part->width - 1) != width - part->width)
            return false;
        if (matcher->visitor)
            matcher->visitor->line(matcher->visitor->context, index, alternative, line,
                                   matcher->scalars);
    }
    return true;
}

static bool match_parts(Matcher *matcher, int first, int end, int scalar)
{
    for (int index = first; index < end; index++, matcher->work++) {
        const Part *part = &matcher->sketch->parts[index];
        if (!match_lines(matcher, index,
                         part->kind == PART_LINE     ? 1
                         : part->rows.scalar == NONE ? (int64_t)(matcher->end - matcher->line)
                                                     : count_of(matcher, part->rows)) ||
            scalar + part_scalars(part) > MOST_SCALARS)
            return false;
        for (int i = 0; i < part_scalars(part); i++)
            matcher->scalars[scalar++] =
                number_at(example_line(matcher->example, matcher->line - 1), i);
    }
    return true;
}

static Match match(Matcher *matcher, bool is_whole)
{
    const Sketch *sketch = matcher->sketch;
    int tests = 0, scalars = 0;

    while (tests < sketch->count && sketch->parts[tests].kind != PART_TESTS)
        tests++;
    if (!match_parts(matcher, 0, tests, 0))
        return MATCH_FAILS;
    for (int i = 0; i < tests; i++)
        scalars += part_scalars(&sketch->parts[i]);
    bool is_open = tests < sketch->count && sketch->parts[tests].rows.scalar == NONE;
    int64_t left = tests == sketch->count ? 1
                   : is_open              ? INT64_MAX
                                          : count_of(matcher, sketch->parts[tests].rows);
    if (left < 0 || (!is_open && left > (int64_t)matcher->end + 1))
        return MATCH_FAILS;
    for (; left && (!is_open || matcher->line < matcher->end); left--) {
        size_t before = matcher->line;
        if (!match_parts(matcher, tests + 1, sketch->count, scalars))
            return MATCH_FAILS;
        if (!is_whole || (is_open && matcher->line == before))
            return MATCH_STARTS;
        if (left > 1 && tests < sketch->count && sketch->parts[tests].is_spaced &&
            (matcher->line == matcher->end || matcher->example->lines.items[matcher->line++].width))
            return MATCH_STARTS;
        if (matcher->visitor)
            matcher->visitor->end_test(matcher->visitor->context, matcher->scalars);
    }
    /* Files often end in a spare empty line. */
    return matcher->line == matcher->end ||
                   (!matcher->example->lines.items[matcher->line].width &&
                    matcher->example->lines.items[matcher->line].run_end >= matcher->end)
               ? MATCH_WHOLE
               : MATCH_STARTS;
}

Match sketch_match(Sketch *sketch, const ExampleInput *example, bool is_whole,
                   const Visitor *visitor, int64_t *work)
{
    Matcher matcher = {sketch, example, visitor,
                       .end = example->lines.count - (sketch->last_line.length > 0)};
    Match result = match(&matcher, is_whole);

    *work += matcher.work + 1;
    return result;
}
