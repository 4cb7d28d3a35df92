#include "search/engine/constants.h"

#include "run/toolchain/lexer.h"

enum { MOST_CONSTANTS = 300, MOST_WORDS_KEPT = 100, LONGEST_WORD = 40, MOST_CONGRUENCES = 60 };

static void add_number(Hints *hints, int64_t value)
{
    FOR_EACH (known, &hints->constants)
        if (*known == value)
            return;
    if (hints->constants.count < MOST_CONSTANTS)
        PUSH(&hints->constants, value);
}

static void add_word(Hints *hints, const char *word)
{
    if (strlen(word) > 1 && strlen(word) < LONGEST_WORD && !strpbrk(word, "%\\") &&
        hints->words.count < MOST_WORDS_KEPT && !strings_contain(&hints->words, word))
        strings_add(&hints->words, word);
}

/* Without its digit separators. */
static int64_t number_of(const Token *token)
{
    AUTO(Text) written = str_copy(token->text);
    AUTO(Text) text = text_replace(written, "'", "");

    return strpbrk(text, ".eE") && !strpbrk(text, "xX") ? (int64_t)MIN(strtod(text, NULL), 9e18)
                                                        : strtoll(text, NULL, 0);
}

/* Reads a number, or a sum such as (int)(1e9 + 7), and moves past it. */
static bool read_sum(const Token **at, int64_t *value)
{
    const Token *token = *at;
    int64_t sum;

    while (token_is(token, "( ) " TYPE_WORDS))
        token++;
    if (token->kind != TOKEN_NUMBER)
        return false;
    *value = number_of(token);
    if (token_is(token + 1, "+") && token[2].kind == TOKEN_NUMBER &&
        !__builtin_add_overflow(*value, number_of(token + 2), &sum)) {
        *value = sum;
        token += 2;
    }
    *at = token + 1;
    return true;
}

/* Reads a number, or a name that the source defines as one, and moves past it. */
static bool read_constant(const Tokens *tokens, const Token **at, int64_t *value)
{
    const Token *name = *at;

    if (name->kind == TOKEN_NUMBER) {
        *value = number_of((*at)++);
        return true;
    }
    if (name->kind != TOKEN_WORD)
        return read_sum(at, value);
    /* Where it is first named. */
    const Token *first = tokens->items + 1;
    while (!str_equal(first->text, name->text))
        first++;
    const Token *defined = first + 1 + token_is(first + 1, "=");
    ++*at;
    return first != name && (first->macro || defined > first + 1) && read_sum(&defined, value);
}

/* From `% MODULUS`, with the remainder that it is compared with, or else 0. */
static void add_congruence(Hints *hints, const Tokens *tokens, const Token *sign)
{
    const Token *token = sign + 1;
    Congruence found = {0};
    int64_t remainder;

    if (hints->congruences.count == MOST_CONGRUENCES ||
        !read_constant(tokens, &token, &found.modulus) || found.modulus < 2)
        return;
    while (token_is(token, ")"))
        token++;
    if (token_is(token++, "== !=") && read_constant(tokens, &token, &remainder))
        found.remainder = remainder;
    FOR_EACH (known, &hints->congruences)
        if (known->modulus == found.modulus && known->remainder == found.remainder)
            return;
    PUSH(&hints->congruences, found);
}

static void add_tokens(Hints *hints, const Tokens *tokens)
{
    AUTO(Buf) spelled = {0}; /* The characters that one statement names, which may be a word. */

    FOR_EACH (token, tokens) {
        const Token *rest = token;
        int64_t sum;
        if (token->kind == TOKEN_NUMBER && read_sum(&rest, &sum)) {
            add_number(hints, number_of(token));
            add_number(hints, sum);
        } else if (token->kind == TOKEN_LITERAL && token->text.length == 3) {
            add_number(hints, token->text.data[1]);
            buf_printf(&spelled, "%c", token->text.data[1]);
        } else if (token->kind == TOKEN_LITERAL && token->text.length > 3 &&
                   strchr("\"'", *token->text.data)) {
            AUTO(Text) word = str_copy((Str){token->text.data + 1, token->text.length - 2});
            add_word(hints, word);
        } else if (token_is(token, "% %=")) {
            add_congruence(hints, tokens, token);
        } else if (spelled.length && token_is(token, "; { }")) {
            add_word(hints, buf_text(&spelled));
            buf_resize(&spelled, 0);
        }
    }
}

void constants_find_in(const char *text, Hints *hints)
{
    Tokens tokens = {0};

    lex(str(text), &tokens);
    add_tokens(hints, &tokens);
    free(tokens.items);
}

/* Moves past the digits, and those behind a separator such as in 1_000 or 1,000. */
static Wide read_digits(const char **at)
{
    Wide value = 0;

    for (; is_digit(**at) || (**at && strchr("_,", **at) && strspn(*at + 1, "0123456789") == 3);
         ++*at)
        if (is_digit(**at))
            value = MIN(10 * value + (**at - '0'), (Wide)INT64_MAX + 1);
    return value;
}

/* Moves past a sign and the digits behind it, if both are there. */
static bool read_operand(const char **at, const char *sign, Wide *operand)
{
    const char *next = *at + strspn(*at, " ");

    if (!text_starts_with(next, sign))
        return false;
    next += strlen(sign);
    next += strspn(next, " {(");
    if (!is_digit(*next))
        return false;
    *operand = read_digits(&next);
    *at = next + (*next == '}');
    return true;
}

static Wide multiply_often(Wide value, Wide factor, Wide times)
{
    for (int i = 0; i < MIN(times, 64) && value <= INT64_MAX; i++)
        value *= factor;
    return value;
}

void constants_find_powers(const char *text, Hints *hints)
{
    for (const char *at = text; *at;) {
        if (!is_digit(*at)) {
            at++;
            continue;
        }
        Wide value = read_digits(&at), operand;
        if (read_operand(&at, "**", &operand) || read_operand(&at, "^", &operand))
            value = multiply_often(1, value, operand);
        else if (read_operand(&at, "<<", &operand))
            value = multiply_often(value, 2, operand);
        if (value > INT64_MAX)
            continue;
        add_number(hints, (int64_t)value);
        if (read_operand(&at, "+", &operand) && value + operand <= INT64_MAX)
            add_number(hints, (int64_t)(value + operand));
    }
}

void constants_find_in_story(const Problem *problem, Hints *hints)
{
    FOR_EACH (block, &problem->story)
        constants_find_powers(block->text, hints);
}

void constants_find(const Source *source, Hints *hints)
{
    FOR_EACH (file, &source->files)
        constants_find_in(buf_text(&file->text), hints);
}

void constants_find_in_any_language(const Source *source, Hints *hints)
{
    FOR_EACH (file, &source->files)
        constants_find_powers(buf_text(&file->text), hints);
    constants_find(source, hints);
}
