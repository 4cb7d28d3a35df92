#include "statement/layout/format/format_index.h"

#include "description/model.h"
#include "statement/grammar/formula.h"

enum { LARGEST_NUMBER = 10000000 };

typedef struct {
    const char *text; /* Empty in the constant. */
    int64_t factor;
} Term;

typedef ARRAY(Term) Terms;

bool index_is_number(const char *index, int *number)
{
    int64_t value;

    if (!str_to_int(str(index), &value) || value > LARGEST_NUMBER || value < -LARGEST_NUMBER)
        return false;
    *number = (int)value;
    return true;
}

static void add_term(Terms *terms, Words words, int64_t factor, Arena *arena)
{
    size_t first = 0;
    int number;

    if (index_is_number(words.items[0].text, &number) &&
        (words.count == 1 || !word_is_among(&words.items[1], "^ /"))) {
        factor *= number;
        first = 1 + (words.count > 2 && word_is(&words.items[1], "*"));
    }
    const char *text = words_formula(words.items + first, words.count - first, arena);
    FOR_EACH (term, terms)
        if (!strcmp(term->text, text)) {
            term->factor += factor;
            return;
        }
    ARENA_PUSH(arena, terms, (Term){text, factor});
}

static void add_terms(Terms *terms, const char *sum, int factor, Arena *arena)
{
    Words words = words_of_formula(str(sum), arena);

    if (words.count > 2 && formula_bracket_end(&words, 0) == words.count &&
        word_is(words.items, "("))
        words = (Words){words.items + 1, words.count - 2, 0};
    for (size_t at = 0; at < words.count;) {
        int sign = word_is(&words.items[at], "-") ? -1 : 1;
        size_t first = at += word_is_among(&words.items[at], "+ -");
        while (at < words.count && !word_is_among(&words.items[at], "+ -"))
            at = MAX(formula_bracket_end(&words, at), at + 1);
        if (at > first)
            add_term(terms, (Words){words.items + first, at - first, 0}, (int64_t)sign * factor,
                     arena);
    }
}

static void write_term(const Term *term, Buf *out)
{
    long long size = llabs(term->factor);

    if (out->length || term->factor < 0)
        buf_append(out, str(!out->length ? "-" : term->factor < 0 ? " - " : " + "));
    if (size != 1 || !*term->text)
        buf_printf(out, *term->text ? "%lld * " : "%lld", size);
    buf_append(out, str(term->text));
}

const char *index_add(const char *base, int factor, const char *other, Arena *arena)
{
    Terms terms = {0};
    Buf sum = {0};

    add_terms(&terms, base, 1, arena);
    add_terms(&terms, other, factor, arena);
    for (int is_constant = 0; is_constant <= 1; is_constant++)
        FOR_EACH (term, &terms)
            if (term->factor && is_constant == !*term->text)
                write_term(term, &sum);
    buf_append(&sum, str(sum.length ? "" : "0"));
    return arena_keep(arena, buf_take(&sum));
}

const char *index_of_any_row(const char *index, Arena *arena)
{
    Words words = words_of_formula(str(index), arena);

    FOR_EACH (word, &words)
        if (word->kind == WORD_NAME && *word->subscript)
            word->text = arena_keep(arena, text_format("%s_i", word->stem));
    return words_formula(words.items, words.count, arena);
}
