#include "statement/layout/layout.h"

#include "description/model.h"

/* Words that mean something else in a description. */
static const char RESERVED[] =
    "i j in or and not if all one of to times where min max abs gcd len sum count size seen floor "
    "ceil product width decimals tree graph prime parents";

Part *part_add(Part *parent, PartKind kind, Arena *arena)
{
    Part *part = arena_allocate(arena, 1, sizeof *part);

    part->kind = kind;
    if (parent)
        ARENA_PUSH(arena, &parent->parts, part);
    return part;
}

Part *part_copy(const Part *part, Arena *arena)
{
    Part *copy = part_add(NULL, part->kind, arena);

    *copy = *part;
    copy->fields = (typeof(copy->fields)){0};
    copy->parts = (typeof(copy->parts)){0};
    FOR_EACH (field, &part->fields)
        ARENA_PUSH(arena, &copy->fields, *field);
    FOR_EACH (child, &part->parts)
        ARENA_PUSH(arena, &copy->parts, part_copy(*child, arena));
    return copy;
}

const Part *part_repetition(const Part *part)
{
    do
        part = part->parent;
    while (part && part->kind != PART_REPEAT);
    return part;
}

static void gather_values(Layout *layout, Part *part, Arena *arena)
{
    FOR_EACH (field, &part->fields) {
        field->line = part;
        field->name = NULL;
        field->subscript = field->subscript ? field->subscript : "";
        if (!field->literal)
            ARENA_PUSH(arena, &layout->values, field);
    }
    FOR_EACH (child, &part->parts) {
        (*child)->parent = part;
        gather_values(layout, *child, arena);
    }
}

static bool is_taken(const Layout *layout, const char *name)
{
    FOR_EACH (field, &layout->values)
        if ((*field)->name && !strcmp((*field)->name, name))
            return true;
    return word_is_among(&(Word){WORD_NAME, .text = name}, RESERVED);
}

static const char *wished_name(const Field *field, Arena *arena)
{
    AUTO(Text) written = field->stem ? text_format("%s%s", field->stem, field->subscript)
                                     : text_copy(field->noun ? field->noun : "value");
    Buf name = {0};

    for (const char *at = written; *at; at++)
        if (is_word_letter(*at) && *at != '_' && (name.length || !is_digit(*at)))
            buf_push(&name, *at);
    buf_append(&name, str(name.length ? "" : "value"));
    return arena_keep(arena, buf_take(&name));
}

/* Each first gets the name that it wishes for if that is free, the named ones before the others.
 * The rest get a number behind it. */
static void name_values(Layout *layout, Arena *arena)
{
    enum { NAMED, UNNAMED, NUMBERED };

    for (int turn = NAMED; turn <= NUMBERED; turn++)
        FOR_EACH (value, &layout->values) {
            if ((*value)->name || (turn == NAMED && !(*value)->stem))
                continue;
            const char *wish = wished_name(*value, arena), *name = wish;
            for (int number = 2; turn == NUMBERED && is_taken(layout, name); number++)
                name = arena_keep(arena, text_format("%s%d", wish, number));
            (*value)->name = is_taken(layout, name) ? NULL : name;
        }
}

/* Of the first `known` values, the last that has the name: with its subscript, or else its stem. */
static Field *find_earlier(const Layout *layout, size_t known, const char *stem,
                           const char *subscript)
{
    for (int is_exact = 1; is_exact >= 0; is_exact--)
        for (size_t i = known; i--;) {
            Field *field = layout->values.items[i];
            /* An array counts only as k_i, in rows that go along with it. */
            if ((!field->count || !strcmp(subscript, "i")) &&
                !strcmp(field->stem ? field->stem : field->name, stem) &&
                !strcmp(field->subscript, is_exact ? subscript : ""))
                return field;
        }
    return NULL;
}

static void rename_formula(const Layout *layout, size_t known, const char **formula, Arena *arena)
{
    if (!*formula)
        return;
    Words words = words_of_formula(str(*formula), arena);
    FOR_EACH (word, &words) {
        if (word->kind != WORD_NAME)
            continue;
        Field *field = find_earlier(layout, known, word->stem, word->subscript);
        if (field) {
            word->text = field->name;
            field->is_size = true;
        }
        /* A product such as HW. */
        for (const char *at = word->stem; !field && *at; at++) {
            Field *factor = find_earlier(layout, known, (char[]){*at, '\0'}, "");
            if (factor)
                factor->is_size = true;
        }
    }
    *formula = words_formula(words.items, words.count, arena);
}

static void rename_formulas(const Layout *layout, Part *part, size_t *known, Arena *arena)
{
    rename_formula(layout, *known, &part->count, arena);
    rename_formula(layout, *known, &part->most, arena);
    rename_formula(layout, *known, &part->condition, arena);
    FOR_EACH (field, &part->fields) {
        rename_formula(layout, *known, &field->count, arena);
        rename_formula(layout, *known, &field->length, arena);
        *known += !field->literal;
    }
    FOR_EACH (child, &part->parts)
        rename_formulas(layout, *child, known, arena);
}

void layout_settle(Layout *layout, Arena *arena)
{
    size_t known = 0;

    layout->values = (Fields){0};
    gather_values(layout, layout->root, arena);
    if (layout->values.count > MOST_VARIABLES)
        layout->values.count = 0;
    name_values(layout, arena);
    if (layout->values.count)
        rename_formulas(layout, layout->root, &known, arena);
}

static void write_line(const Part *line, Buf *out)
{
    FOR_EACH (field, &line->fields) {
        if (field > line->fields.items && !field->is_attached)
            buf_push(out, ' ');
        else if (field > line->fields.items && !field->literal && !field[-1].literal)
            buf_append(out, str("\"\""));
        if (!field->literal)
            buf_printf(out, field->count ? "%s[%s]" : "%s", field->name, field->count);
        else if (*field->literal && !field->literal[strspn(field->literal, "0123456789")])
            buf_append(out, str(field->literal));
        else
            buf_printf(out, "\"%s\"", field->literal);
    }
    buf_append(out, str(line->fields.count ? "\n" : "\"\"\n"));
}

static void write_part(const Part *part, int indent, Buf *out)
{
    bool is_short = part->kind != PART_CHOICE && part->parts.count == 1 &&
                    part->parts.items[0]->kind == PART_LINE;

    if (part->kind != PART_BLOCK)
        buf_printf(out, "%*s", indent, "");
    if (part->kind == PART_LINE)
        write_line(part, out);
    else if (part->kind == PART_REPEAT)
        buf_printf(out, part->most ? "%s to %s times:" : "%s times:", part->count, part->most);
    else if (part->kind == PART_CHOICE)
        buf_append(out, str("one of:"));
    else if (part->kind == PART_IF)
        buf_printf(out, "if %s:", part->condition);
    if (part->kind != PART_BLOCK && part->kind != PART_LINE) {
        buf_push(out, is_short ? ' ' : '\n');
        indent = is_short ? 0 : indent + 2;
    }
    FOR_EACH (child, &part->parts)
        write_part(*child, indent, out);
}

void layout_write(const Layout *layout, Buf *out)
{
    write_part(layout->root, 0, out);
}
