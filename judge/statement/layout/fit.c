#include "statement/layout/fit.h"

#include "description/parse.h"
#include "description/validate.h"
#include "description/write.h"

static void note_values(const Instance *instance, Layout *layout, Arena *arena)
{
    const Description *description = instance->description;

    FOR_EACH (field, &layout->values)
        for (int i = 0; i < description->variable_count; i++) {
            const Variable *variable = &description->variables[i];
            if (strcmp(variable->name, (*field)->name) != 0)
                continue;
            int scope = variable->kind == VARIABLE_LETTER ? variable[-1].scope : variable->scope;
            for (int row = 0; row < instance_count(instance, scope); row++) {
                Buf value = {0};
                instance_write_value(instance, i, row, &value);
                ARENA_PUSH(arena, &(*field)->seen, arena_keep(arena, buf_take(&value)));
            }
        }
}

/* With a layout, its values are noted. */
static bool try_text(const char *text, bool is_draft, const StatementSamples *samples,
                     Layout *layout, Arena *arena, Buf *objection)
{
    AUTO(Arena) parsed = {0};
    const Description *description;
    const DescriptionText source = {text, "", {1, 1}};
    Error err;

    if (!(is_draft ? description_parse_draft(source, &parsed, &description, &err)
                   : description_parse(source, NULL, &parsed, &description, &err))) {
        /* Its place is in a text that the user has not seen. */
        if (objection)
            buf_set(objection, str(err.message + strspn(err.message, ":0123456789 ")));
        return false;
    }
    FOR_EACH (sample, samples) {
        AUTO(Instance) instance = instance_new(description);
        AUTO(Buf) why = {0};
        if (!description_validate(&instance, str(sample->input), objection ? &why : NULL)) {
            if (objection) {
                buf_resize(objection, 0);
                buf_printf(objection, "sample %td:%s", sample - samples->items + 1, buf_text(&why));
            }
            return false;
        }
        if (layout)
            note_values(&instance, layout, arena);
    }
    return true;
}

bool text_fits(const char *text, bool is_draft, const StatementSamples *samples, Buf *objection)
{
    return try_text(text, is_draft, samples, NULL, NULL, objection);
}

const char *letters_rule(const char *name, const char *letters, Arena *arena)
{
    AUTO(Buf) set = {0};

    for (int letter = ' '; letter <= '~'; letter++) {
        int last = letter;
        if (!strchr(letters, letter))
            continue;
        while (is_word_letter(last) && is_word_letter(last + 1) && strchr(letters, last + 1))
            last++;
        if (last > letter + 2) {
            buf_printf(&set, "%c-%c", letter, last);
            letter = last;
        } else {
            buf_printf(&set, strchr("\\]-, ^'\"", letter) ? "\\%c" : "%c", letter);
        }
    }
    return arena_keep(arena, text_format("%s in [%s]", name, buf_text(&set)));
}

static FieldKind kind_seen(const Field *field)
{
    FieldKind kind = field->seen.count ? FIELD_INTEGER : FIELD_UNKNOWN;

    FOR_EACH (value, &field->seen) {
        const char *digits = *value + (**value == '-');
        size_t whole = strspn(digits, "0123456789");
        size_t decimals = digits[whole] == '.' ? strspn(digits + whole + 1, "0123456789") : 0;
        if (!whole || (*digits == '0' && whole > 1) ||
            digits[whole + (decimals ? decimals + 1 : 0)])
            return FIELD_STRING;
        kind = decimals ? FIELD_DECIMAL : kind;
    }
    return kind;
}

static bool has_only_digits(const Field *field)
{
    FOR_EACH (value, &field->seen)
        if ((*value)[strspn(*value, "0123456789")])
            return false;
    return true;
}

static bool settle_kind(Field *field, Buf *objection)
{
    FieldKind seen = kind_seen(field);
    bool is_number = field->kind == FIELD_INTEGER || field->kind == FIELD_DECIMAL;

    if (field->kind == FIELD_UNKNOWN)
        field->kind = field->length ? FIELD_STRING : seen;
    /* A whole number that may have zeros in front is a string of digits. */
    if (field->kind == FIELD_INTEGER && seen == FIELD_STRING && has_only_digits(field))
        field->kind = FIELD_STRING;
    if (is_number && seen > field->kind && objection) {
        buf_resize(objection, 0);
        buf_printf(objection, "in the samples, %s is no %s", field->name,
                   field->kind == FIELD_INTEGER ? "whole number" : "number");
    }
    return !is_number || seen <= field->kind;
}

/* Every value but the sizes is read as a string, so that only the arrangement is tried. */
bool layout_fits(Layout *layout, const StatementSamples *samples, Arena *arena, Buf *objection)
{
    AUTO(Buf) draft = {0};

    if (!layout->values.count)
        return false;
    layout_write(layout, &draft);
    buf_append(&draft, str("where\n"));
    FOR_EACH (value, &layout->values) {
        const Field *field = *value;
        (*value)->seen = (Strings){0};
        if (!field->is_size && !field->is_attached &&
            !(field + 1 < field->line->fields.items + field->line->fields.count &&
              field[1].is_attached))
            buf_printf(&draft, "%s in [%s!-~]\n", field->name,
                       field->kind == FIELD_TEXT ? " " : "");
        else if (!field->is_size)
            buf_printf(&draft, "%s in [%s]\n", field->name,
                       field->kind == FIELD_STRING ? "0-9A-Za-z" : "0-9");
        if (field->length)
            buf_printf(&draft, "len(%s) == %s\n", field->name, field->length);
    }
    if (!try_text(buf_text(&draft), true, samples, layout, arena, objection))
        return false;
    FOR_EACH (value, &layout->values)
        if (!settle_kind(*value, objection))
            return false;
    return true;
}

bool layout_fits_with_empty_ends(Layout *layout, StatementSamples *samples, Arena *arena)
{
    const Field *last = layout->values.items[layout->values.count - 1];
    StatementSamples mended = {0};

    if (!last->count || last->line->fields.count > 1)
        return false;
    FOR_EACH (given, samples) {
        StatementSample sample = *given;
        if (!layout_fits(layout, &(StatementSamples){&sample, 1, 0}, arena, NULL))
            sample.input = arena_keep(arena, text_format("%s\n", sample.input));
        ARENA_PUSH(arena, &mended, sample);
    }
    if (!layout_fits(layout, &mended, arena, NULL))
        return false;
    *samples = mended;
    return true;
}
