#include "description/infer/draft.h"

#include "description/arithmetic.h"
#include "description/infer/infer.h"
#include "description/infer/layout.h"
#include "description/parse.h"

void draft_add_rule(Draft *draft, char *text, RuleState state, int limits)
{
    FOR_EACH (rule, &draft->rules)
        if (!strcmp(rule->text, text)) {
            free(text);
            return;
        }
    PUSH(&draft->rules, (DraftRule){text, state, limits});
}

static bool is_in_tests(const Inference *inference, const Column *column)
{
    for (int part = 0; part < column->part; part++)
        if (inference->sketch->parts[part].kind == PART_TESTS)
            return true;
    return false;
}

static void add_range(Draft *draft, const Inference *inference, const Column *column)
{
    DraftRange range = {.is_length = column_is_string(inference, column),
                        .is_single = !column->is_array && !is_in_tests(inference, column) &&
                                     inference->sketch->parts[column->part].kind == PART_LINE};
    AUTO(Buf) limit = {0};

    if (!column->count || column_is_long_number(inference, column) ||
        (range.is_length &&
         (column_is_word(inference, column) || column_length_scalar(inference, column) != NONE)))
        return;
    memcpy(range.name, column->name, sizeof range.name);
    range.is_size = range.is_length || column_is_size(inference, column);
    range.is_decimal = !range.is_length && !column->is_integer;
    range.bounds = range.is_length
                       ? column->lengths
                       : (Interval){guess_limit(inference, column, &limit), column->range.high};
    PUSH(&draft->ranges, range);
    if (!limit.length)
        return;
    /* A value that stays far below its limit may have a bound of its own as well. */
    bool is_reached = column->scalar == NONE && column->range.high > 10;
    for (int i = 0; i < column->visible; i++) {
        const Column *scalar = scalar_column(inference, i);
        is_reached |= text_ends_with(buf_text(&limit), scalar->name) &&
                      2 * column->range.high >= scalar->range.high;
    }
    draft_add_rule(
        draft, text_format("%s %s", column->name, buf_text(&limit)), RULE_GUESSED,
        is_reached || text_ends_with(buf_text(&limit), " i") ? (int)draft->ranges.count - 1 : NONE);
}

static void add_total(Draft *draft, const Inference *inference, const Column *column)
{
    const Part *part = &inference->sketch->parts[column->part];
    bool is_string = column_is_string(inference, column), in_rows = part->kind == PART_ROWS;
    int length = is_string                  ? column_length_scalar(inference, column)
                 : part->form == FORM_ARRAY ? part->length.scalar
                                            : NONE;
    DraftTotal total = {NULL, column->most_extent};
    AUTO(Text) each = NULL;

    if (!column->count || (is_string && column_is_word(inference, column)))
        return;
    if (length != NONE && in_rows && part->rows.scalar != NONE && part->rows.scalar != length) {
        each = text_format("%s * %s", scalar_column(inference, part->rows.scalar)->name,
                           scalar_column(inference, length)->name);
    } else if (is_string ? length == NONE && !column->is_array
                         : column_is_size(inference, column)) {
        if (!in_rows && !is_in_tests(inference, column))
            return;
        AUTO(Text) size = text_format(is_string ? "len(%s)" : "%s", column->name);
        each = text_format(in_rows ? "sum(%s)" : "%s", size);
        total.most = is_string ? column->most_extent : column->most_total;
    } else {
        return;
    }
    total.expression = text_format(is_in_tests(inference, column) ? "sum(%s)" : "%s", each);
    FOR_EACH (known, &draft->totals)
        if (!strcmp(known->expression, total.expression)) {
            free(total.expression);
            return;
        }
    PUSH(&draft->totals, total);
}

/* A tree among all the examples is no chance, even where the validators fail to ask for one. */
static void add_guesses(Draft *draft, const Inference *inference)
{
    AUTO(Buf) text = {0};

    guess_rules(inference, &text);
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);) {
        char *rule = str_copy(str_head(line, line.length - strlen("  # guess")));
        bool is_fixed = text_starts_with(rule, "tree(") || text_starts_with(rule, "graph(") ||
                        text_starts_with(rule, "decimals(") || text_starts_with(rule, "len(") ||
                        strstr(rule, " in ");
        draft_add_rule(draft, rule, is_fixed ? RULE_FIXED : RULE_GUESSED, NONE);
    }
}

bool draft_infer(const Examples *examples, size_t own, Draft *draft, Error *err)
{
    Sketch sketch;
    Inference inference = {&sketch, .mode = INFER_DRAFT, .example_count = own,
                           .has_vocabularies = draft->has_vocabularies};
    Interval open_rows;

    if (!own || !layout_infer(examples, &sketch))
        return error_usage(err, "no layout of lines, arrays and repetitions fits its inputs");
    columns_observe(&sketch, &(Examples){examples->items, own, 0}, &inference.columns, &open_rows);
    guess_names(&inference);
    inference_print_layout(&inference, open_rows, &draft->start);
    buf_append(&draft->start, str("where\n"));
    FOR_EACH (column, &inference.columns) {
        add_range(draft, &inference, column);
        add_total(draft, &inference, column);
    }
    add_guesses(draft, &inference);
    free(inference.columns.items);
    return true;
}

void draft_print(const Draft *draft, Buf *out)
{
    buf_append(out, buf_view(&draft->start));
    FOR_EACH (range, &draft->ranges) {
        bool is_limited = false;
        FOR_EACH (rule, &draft->rules)
            is_limited |= rule->limits == range - draft->ranges.items && rule->state < RULE_SPARE;
        wide_print(out, range->bounds.low, 0, 0);
        buf_printf(out, range->is_length ? " <= len(%s)" : " <= %s", range->name);
        if (!is_limited) {
            buf_append(out, str(" <= "));
            wide_print(out, range->bounds.high, 0, 0);
        }
        buf_push(out, '\n');
    }
    FOR_EACH (rule, &draft->rules)
        if (rule->state < RULE_SPARE)
            buf_printf(out, "%s\n", rule->text);
    for (size_t i = 0; i < draft->totals.count && !draft->omits_totals; i++) {
        buf_printf(out, "%s <= ", draft->totals.items[i].expression);
        wide_print(out, draft->totals.items[i].most, 0, 0);
        buf_push(out, '\n');
    }
}

const Description *draft_parse(const Draft *draft, const char *more, Arena *arena)
{
    AUTO(Buf) text = {0};
    const Description *description;
    Error refused;

    draft_print(draft, &text);
    buf_append(&text, str(more));
    return description_parse((DescriptionText){buf_text(&text), "", {1, 1}}, NULL, arena,
                             &description, &refused)
               ? description
               : NULL;
}

void draft_free(Draft *draft)
{
    FOR_EACH (rule, &draft->rules)
        free(rule->text);
    FOR_EACH (total, &draft->totals)
        free(total->expression);
    buf_free(&draft->start);
    free(draft->ranges.items);
    free(draft->rules.items);
    free(draft->totals.items);
    *draft = (Draft){0};
}
