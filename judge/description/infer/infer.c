#include "description/infer/infer.h"

#include "description/arithmetic.h"
#include "description/infer/layout.h"
#include "description/instance.h"
#include "description/parse.h"
#include "description/ranges.h"
#include "description/validate.h"

static void print_count(const Inference *inference, Count count, Interval open_rows, Buf *out)
{
    enum { FEW_ROWS = 3 };

    if (count.scalar != NONE) {
        if (count.factor != 1)
            buf_append(out, str(count.factor ? "2 * " : "2^"));
        buf_append(out, str(scalar_column(inference, count.scalar)->name));
        if (count.shift)
            buf_append(out, str(count.shift > 0 ? " + 1" : " - 1"));
    } else if (is_point(open_rows) && !inference->sketch->last_line.length &&
               (inference->example_count > 1 || open_rows.low <= FEW_ROWS)) {
        wide_print(out, open_rows.low, 0, 0);
    } else {
        buf_printf(out, "%d to ", open_rows.low > 0);
        guess_bound(inference, open_rows.high, out);
    }
}

static void print_fields(const Inference *inference, int index, int alternative, Buf *out)
{
    const Part *part = &inference->sketch->parts[index];
    size_t start = out->length;

    if (part->form == FORM_CHOICE) {
        Str literal = part->alternatives[alternative].literal;
        int64_t number;
        buf_printf(out, str_to_int(literal, &number) ? "%.*s" : "\"%.*s\"", STR_ARGS(literal));
    }
    FOR_EACH (column, &inference->columns) {
        if (column->part != index || column->alternative != alternative)
            continue;
        buf_printf(out, "%s%s%s", out->length > start ? " " : "", column->name,
                   column->is_array ? "[" : "");
        if (column->is_array && part->form == FORM_ARRAY)
            print_count(inference, part->length, EVERYTHING, out);
        else if (column->is_array && part->form == FORM_COUNTED)
            buf_append(out, str(column[-1].name));
        else if (column->is_array)
            buf_printf(out, "%d", part->width);
        buf_append(out, str(column->is_array ? "]" : ""));
    }
    buf_append(out, str(out->length > start ? "\n" : "\"\"\n"));
}

void inference_print_layout(const Inference *inference, Interval open_rows, Buf *out)
{
    const char *indent = "";

    for (int index = 0; index < inference->sketch->count; index++) {
        const Part *part = &inference->sketch->parts[index];
        buf_append(out, str(indent));
        if (part->kind != PART_LINE) {
            print_count(inference, part->rows, open_rows, out);
            buf_append(out,
                       str(part->kind == PART_TESTS || part->form == FORM_CHOICE ? " times:\n"
                                                                                 : " times: "));
        }
        if (part->kind == PART_TESTS)
            indent = "  ";
        else if (part->form == FORM_CHOICE)
            buf_printf(out, "%s  one of:\n", indent);
        else
            print_fields(inference, index, 0, out);
        for (int way = 0; way < part->alternative_count; way++) {
            buf_printf(out, "%s    ", indent);
            print_fields(inference, index, way, out);
        }
    }
    if (sketch_counts_tests(inference->sketch) && inference->sketch->parts[1].is_spaced)
        buf_printf(out, "  if i < %s: \"\"\n", scalar_column(inference, 0)->name);
    if (inference->sketch->last_line.length)
        buf_printf(out, "\"%.*s\"\n", STR_ARGS(inference->sketch->last_line));
}

static bool accepts_all(const Examples *examples, const char *text, Error *err)
{
    AUTO(Arena) arena = {0};
    const Description *description;

    if (!description_parse((DescriptionText){text, "the guess", {1, 1}}, NULL, &arena, &description,
                           err))
        return false;
    FOR_EACH (example, examples) {
        AUTO(Buf) objection = {0};
        Str whole = buf_view(&example->text);
        for (bool is_valid = false; !is_valid; whole.length--) {
            AUTO(Instance) instance = instance_new(description);
            buf_resize(&objection, 0);
            is_valid = description_validate(&instance, whole, &objection);
            if (!is_valid && (whole.length < 2 || whole.data[whole.length - 2] != '\n'))
                return error_usage(err, "%s:%s", example->name, buf_text(&objection));
        }
    }
    return true;
}

bool description_infer(const Examples *examples, InferMode mode, Buf *text, Error *err)
{
    Sketch sketch;
    Inference inference = {&sketch, .mode = mode, .example_count = examples->count};
    Interval open_rows;
    bool fits = false;

    FOR_EACH (example, examples)
        if (!example->text.length)
            return error_usage(err, "%s is empty", example->name);
    if (!layout_infer(examples, &sketch))
        return error_set(err, ERROR_FINDING, "no layout of lines, arrays and repetitions fits %s",
                         examples->count == 1 ? examples->items[0].name : "all of these inputs");
    columns_observe(&sketch, examples, &inference.columns, &open_rows);
    guess_names(&inference);
    /* Rules are guessed one by one, and may not hold together. The bounds alone do. */
    for (int tries = 0; tries < 2 && !fits; tries++) {
        inference.is_plain = tries || mode == INFER_LOOSE;
        buf_resize(text, 0);
        inference_print_layout(&inference, open_rows, text);
        buf_append(text, str("where\n"));
        guess_rules(&inference, text);
        fits = accepts_all(examples, buf_text(text), err);
    }
    free(inference.columns.items);
    return fits ||
           (error_wrap(err, "no description could be inferred"), error_blame(err, ERROR_FINDING));
}
