#include "statement/claims/binding/bind_words.h"

#include "description/model.h"
#include "statement/grammar/formula.h"

const char *binder_format(const Binder *binder, const char *format, ...)
{
    Buf text = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_keep(binder->arena, buf_take(&text));
}

size_t words_find_outside(const Words *words, size_t at, const char *signs)
{
    while (at < words->count && !word_is_among(&words->items[at], signs))
        at = MAX(at + 1, formula_bracket_end(words, at));
    return at;
}

Words words_replaced(const Words *words, size_t first, size_t end, Words with, Arena *arena)
{
    Words result = {0};

    for (size_t i = 0; i < first; i++)
        ARENA_PUSH(arena, &result, words->items[i]);
    FOR_EACH (word, &with)
        ARENA_PUSH(arena, &result, *word);
    for (size_t i = end; i < words->count; i++)
        ARENA_PUSH(arena, &result, words->items[i]);
    return result;
}

static bool is_value(const Binder *binder, const Word *word)
{
    return bindings_of(binder->layout, binder->passage, word, binder->arena).count > 0;
}

bool bind_is_keyword(const Binder *binder, const Words *words, size_t at)
{
    const Word *word = &words->items[at];

    if (at + 1 == words->count || !word_is_among(word + 1, "( {"))
        return word_is(word, "all");
    return word_is_among(word, "min max abs gcd len sum count") ||
           (strlen(word->text) > 3 && !is_value(binder, word));
}

static Word sign(const char *text)
{
    return (Word){WORD_SIGN, text, .written = text};
}

static Word name_of(const Binder *binder, Str stem, const char *subscript)
{
    const char *text =
        binder_format(binder, *subscript ? "%.*s_{%s}" : "%.*s%s", STR_ARGS(stem), subscript);

    return words_of_formula(str(text), binder->arena).items[0];
}

/* nm is n * m, NA_i is N * A_i, and ai is a_i. None if it is no such name. */
static Words take_apart(const Binder *binder, const Word *word, bool is_divisor)
{
    size_t length = strlen(word->stem);
    Words words = {0};

    if (length < 2 || strpbrk(word->stem, "0123456789'"))
        return words;
    Word indexed = name_of(binder, (Str){word->stem, length - 1}, word->stem + length - 1);
    if (!*word->subscript && strchr("ij", word->stem[length - 1]) && is_value(binder, &indexed)) {
        ARENA_PUSH(binder->arena, &words, indexed);
        return words;
    }
    for (size_t i = 0; i < length; i++) {
        Word factor =
            name_of(binder, (Str){word->stem + i, 1}, i + 1 == length ? word->subscript : "");
        if (!is_value(binder, &factor) || strchr(word->stem + i + 1, word->stem[i]))
            return (Words){0};
        if (i || is_divisor)
            ARENA_PUSH(binder->arena, &words, sign(i ? "*" : "("));
        ARENA_PUSH(binder->arena, &words, factor);
    }
    if (is_divisor)
        ARENA_PUSH(binder->arena, &words, sign(")"));
    return words;
}

/* a[i][j] is a_{i,j}. Gives the place behind it. */
static size_t take_brackets(const Binder *binder, const Words *words, size_t at, Word *name)
{
    const char *subscript = name->subscript;

    for (size_t end; at < words->count && word_is(&words->items[at], "[") &&
                     (end = formula_bracket_end(words, at)) > at + 2;
         at = end)
        subscript =
            binder_format(binder, *subscript ? "%s,%s" : "%s%s", subscript,
                          words_formula(words->items + at + 1, end - at - 2, binder->arena));
    if (subscript != name->subscript)
        *name = name_of(binder, str(name->stem), subscript);
    return at;
}

static void add_mathematics(const Binder *binder, Str text, Words *out)
{
    Words words = words_of_formula(text, binder->arena);

    for (size_t at = 0; at < words.count;) {
        Word word = words.items[at++];
        const Word last = out->count ? out->items[out->count - 1] : sign("");
        if (word_is_among(&word, "and or not in mod") && !is_value(binder, &word))
            word = sign(word_is(&word, "mod") ? "%" : word.text);
        if (word.kind == WORD_NAME && !bind_is_keyword(binder, &words, at - 1))
            at = take_brackets(binder, &words, at, &word);
        Words parts =
            word.kind == WORD_NAME && !word_is_among(&word, "min max") && !is_value(binder, &word)
                ? take_apart(binder, &word, word_is_among(&last, "/ % ^"))
                : (Words){0};
        bool is_divisor = out->count > 1 && word_is_among(&out->items[out->count - 2], "/ %");
        if (word.kind == WORD_NAME && !is_divisor &&
            (last.kind == WORD_NAME || last.kind == WORD_NUMBER))
            ARENA_PUSH(binder->arena, out, sign("*"));
        FOR_EACH (part, &parts)
            ARENA_PUSH(binder->arena, out, *part);
        if (!parts.count)
            ARENA_PUSH(binder->arena, out, word);
    }
}

/* Of text in quotes, of the set in `s in [a-z]`, or of a function's name with an underscore. */
static size_t verbatim_length(Str rule, size_t at)
{
    char first = rule.data[at], last = first == '[' ? ']' : first == '{' ? '}' : '"';
    size_t length = 0;

    while ((!at || !is_word_letter(rule.data[at - 1])) && at + length < rule.length &&
           is_word_letter(rule.data[at + length]))
        length++;
    if (length > 5 && at + length < rule.length && rule.data[at + length] == '(')
        return memchr(rule.data + at, '_', length) ? length : 0;
    if (first != '"' &&
        !(strchr("[{", first) && at > 3 && !memcmp(rule.data + at - 4, " in ", strlen(" in "))))
        return 0;
    for (length = 1; at + length < rule.length && rule.data[at + length] != last; length++)
        length += rule.data[at + length] == '\\';
    return first == '{' ? rule.length - at : MIN(length + 1, rule.length - at);
}

/* Dots that lack a sign on one side get that of the other: a_1 < a_2 ... < a_n. */
static Words with_signs_at_dots(const Binder *binder, Words words)
{
    Words result = {0};

    for (size_t at = 0; at < words.count; at++) {
        const Word *word = &words.items[at];
        bool is_dots = word_is(word, "...") && at && at + 1 < words.count;
        if (is_dots && word[-1].kind == WORD_NAME && word_is_among(word + 1, "< <= > >= + ,"))
            ARENA_PUSH(binder->arena, &result, word[1]);
        ARENA_PUSH(binder->arena, &result, *word);
        if (is_dots && word[1].kind == WORD_NAME && word_is_among(word - 1, "< <= > >= + ,"))
            ARENA_PUSH(binder->arena, &result, word[-1]);
    }
    return result;
}

/* It keeps its brackets only if it has one of the signs. */
static void add_operand(const Binder *binder, Words operand, const char *signs, Words *out)
{
    if (operand.count > 1) {
        const Words inside = words_part(&operand, 1, operand.count - 1);
        operand = words_find_outside(&inside, 0, signs) < inside.count ? operand : inside;
    }
    FOR_EACH (word, &operand)
        ARENA_PUSH(binder->arena, out, *word);
}

/* \frac{a}{b} is a / b, which is exact unless the rule is an equation. */
static Words with_plain_fractions(const Binder *binder, Words words)
{
    bool is_equation = words_find_outside(&words, 0, "==") < words.count;

    for (size_t at = words.count; at--;) {
        size_t middle = MAX(formula_bracket_end(&words, at + 1), at + 2),
               end = MAX(formula_bracket_end(&words, middle), middle + 1);
        if (!word_is(&words.items[at], "\\frac") || end > words.count || is_equation)
            continue;
        bool is_factor = (at && word_is_among(&words.items[at - 1], "/ % ^")) ||
                         (end < words.count && (words.items[end].kind == WORD_NAME ||
                                                word_is_among(&words.items[end], "^ (")));
        Words quotient = {0};
        if (at &&
            (words.items[at - 1].kind == WORD_NUMBER || words.items[at - 1].kind == WORD_NAME))
            ARENA_PUSH(binder->arena, &quotient, sign("*"));
        if (is_factor)
            ARENA_PUSH(binder->arena, &quotient, sign("("));
        add_operand(binder, words_part(&words, at + 1, middle), "+ - %", &quotient);
        ARENA_PUSH(binder->arena, &quotient, sign("/"));
        add_operand(binder, words_part(&words, middle, end), "+ - % * / (", &quotient);
        if (is_factor)
            ARENA_PUSH(binder->arena, &quotient, sign(")"));
        words = words_replaced(&words, at, end, quotient, binder->arena);
    }
    return words;
}

Words bind_words(const Binder *binder, Str rule)
{
    Words words = {0};
    size_t start = 0;

    for (size_t at = 0, length; at < rule.length; at += MAX(length, 1)) {
        if (!(length = verbatim_length(rule, at)))
            continue;
        add_mathematics(binder, (Str){rule.data + start, at - start}, &words);
        Word word = sign(binder_format(binder, "%.*s", (int)length, rule.data + at));
        if (is_word_letter(*word.text))
            word = (Word){WORD_NAME, word.text, word.text, word.text, .subscript = ""};
        ARENA_PUSH(binder->arena, &words, word);
        start = at + length;
    }
    add_mathematics(binder, str_skip(rule, start), &words);
    return with_plain_fractions(binder, with_signs_at_dots(binder, words));
}
