#include "statement/layout/prose/prose_counts.h"

#include "description/model.h"
#include "statement/grammar/word.h"

enum { LARGEST_CONSTANT = 1000000 };

int count_constant(const char *formula)
{
    int64_t number;

    return formula && str_to_int(str(formula), &number) && number > 0 && number < LARGEST_CONSTANT
               ? (int)number
               : 0;
}

const char *count_of_blocks(const char *lines, Arena *arena)
{
    Words words = words_of_formula(str(lines), arena);
    const char *name = NULL;
    int numbers = 0;

    FOR_EACH (word, &words) {
        numbers += word->kind == WORD_NUMBER;
        if (word->kind == WORD_SIGN ? !word_is_among(word, "* ( )")
                                    : word->kind == WORD_NAME && name)
            return lines;
        name = word->kind == WORD_NAME ? word->text : name;
    }
    return name && numbers == 1 ? name : lines;
}

bool count_has_name(const char *count, const char *stem, Arena *arena)
{
    Words words = words_of_formula(str(count), arena);

    FOR_EACH (word, &words)
        if (word->kind == WORD_NAME && !strcmp(word->stem, stem))
            return true;
    return false;
}

bool counts_are_same(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    for (;; a++, b++) {
        a += strspn(a, " {}");
        b += strspn(b, " {}");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Takes the name out of the first `end` words, if it is among them. */
static bool cancel(Words *words, size_t end, const char *name)
{
    for (size_t i = 0; i < end; i++)
        if (word_is(&words->items[i], name)) {
            words->items[i] = (Word){WORD_SIGN, .text = "+"};
            return true;
        }
    return false;
}

const char *count_of_range(const char *range, Arena *arena)
{
    Words words = words_of_formula(str(range), arena);
    AUTO(Buf) count = {0};
    size_t dots = 0;
    int constant = 1;

    while (dots < words.count && !word_is(&words.items[dots], "..."))
        dots++;
    if (dots == words.count)
        return range;
    for (size_t i = words.count; i--;) {
        const Word *word = &words.items[i];
        if (word->kind == WORD_NUMBER && (!i || word[-1].kind == WORD_SIGN) &&
            (i + 1 == words.count || word[1].kind == WORD_SIGN))
            constant += (i > dots ? 1 : -1) * count_constant(word->text);
        else if (word->kind == WORD_NAME && i > dots && !cancel(&words, dots, word->text))
            buf_printf(&count, count.length ? " + %s" : "%s", word->text);
        else if (i != dots && !word_is(word, "+") && !(word->kind == WORD_NAME && i > dots))
            return range;
    }
    if (!count.length)
        buf_printf(&count, "%d", constant);
    else if (constant)
        buf_printf(&count, " %c %d", constant < 0 ? '-' : '+', abs(constant));
    return arena_keep(arena, buf_take(&count));
}
