#include "statement/page/plain/plain_atoms.h"

#include "base/unicode.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_QUOTE = 80 };

/* A backslash outside a formula is doubled. */
static const struct {
    AtomKind kind;
    const char *signs;
} SIGNS[] = {
    {ATOM_RELATION,
     "<= >= != == =< <> < > = ≤ ≥ ≦ ≧ ⩽ ⩾ ≠ ∈ ∉ ≡ \\\\le \\\\leq \\\\leqq \\\\leqslant "
     "\\\\ge \\\\geq \\\\geqq \\\\lt \\\\gt \\\\ne \\\\neq \\\\in"},
    {ATOM_OPERATOR, "** + * / ^ _ × · ⋅ ∙ ∗ ÷ ⊕ \\\\times \\\\cdot"},
    {ATOM_DASH, "- − ±"},
    {ATOM_DOTS, "..... .... ... .. … ⋯ ⋮ \\\\dots \\\\ldots \\\\cdots \\\\vdots"},
    {ATOM_COMMA, ","},
    {ATOM_OPEN, "( [ { ⌊ ⌈"},
    {ATOM_CLOSE, ") ] } ⌋ ⌉"},
    {ATOM_BAR, "| ∣"},
    {ATOM_RAISED, "⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁻ ⁿ ₀ ₁ ₂ ₃ ₄ ₅ ₆ ₇ ₈ ₉ ᵢ ⱼ ₖ ₘ ₙ ′"},
    {ATOM_NAME, "∑ Σ √"},
};

static const struct {
    const char *open, *close;
} QUOTES[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"’", "’"}, {"«", "»"}};

bool plain_is_among(Str word, const char *list)
{
    Str rest = str(list), item;
    while (str_token(&rest, &item))
        if (item.length == word.length && strncasecmp(item.data, word.data, word.length) == 0)
            return true;
    return false;
}

static size_t count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

/* With its groups of thousands, and its decimals. */
static size_t number_length(const char *at)
{
    size_t length = count_digits(at);
    if (length <= 3 && at[0] != '0')
        while (at[length] && strchr(", '.", at[length]) && count_digits(at + length + 1) == 3 &&
               (at[length] != '.' || at[length + 4] == '.'))
            length += 4;
    if (at[length] == '.' && is_digit(at[length + 1]))
        length += 1 + count_digits(at + length + 1);
    if (at[length] == 'e' && is_digit(at[length + 1 + (at[length + 1] == '-')]))
        length += 2 + count_digits(at + length + 2);
    return length;
}

/* With what an apostrophe or the dots of "i.e." join to it. */
static size_t word_length(const char *at)
{
    if (strncasecmp(at, "i.e", 3) == 0 || strncasecmp(at, "e.g", 3) == 0)
        return 3;
    size_t length = 0;
    for (;;) {
        uint32_t code = 0;
        size_t size = utf8_decode((Str){at + length, strnlen(at + length, 4)}, &code);
        bool is_accented = (code >= 0xc0 && code < 0x250 && code != 0xd7 && code != 0xf7) ||
                           (code >= 0x300 && code < 0x370);
        bool is_apostrophe = length && (code == '\'' || code == 0x2019);
        if (isalnum((unsigned char)at[length]) || (size && is_accented) ||
            (is_apostrophe && is_ascii_letter(at[length + size])))
            length += size;
        else
            return length;
    }
}

static bool is_name(Str word)
{
    const char *at = word.data;
    if (word.length == 1 || at[word.length] == '_' || at[word.length] == '[')
        return true;
    if (is_digit(at[1]))
        return true;
    return (word.length == 2 && (at[1] == 'i' || at[1] == 'j') && !str_is(word, "Hi")) ||
           (word.length == 3 && at[1] == 'i' && at[2] == 'j');
}

static size_t take_sign(const char *at, Atom *atom)
{
    for (size_t i = 0; i < COUNT(SIGNS); i++) {
        for (const char *sign = SIGNS[i].signs; (sign = strchr(sign, at[0])); sign++) {
            size_t length = strcspn(sign, " ");
            if ((sign == SIGNS[i].signs || sign[-1] == ' ') && strncmp(at, sign, length) == 0 &&
                !(at[0] == '\\' && is_ascii_letter(at[length]))) {
                atom->kind = SIGNS[i].kind;
                return length;
            }
        }
    }
    return 0;
}

static size_t take_quoted(const char *at, Atom *atom)
{
    for (size_t i = 0; i < COUNT(QUOTES); i++) {
        size_t size = strlen(QUOTES[i].open);
        if (strncmp(at, QUOTES[i].open, size) != 0)
            continue;
        for (size_t end = size; at[end] && end < LONGEST_QUOTE; end++) {
            if (at[end] == '\\' && at[end + 1]) {
                end++;
            } else if (at[end] == '`') {
                break;
            } else if (strncmp(at + end, QUOTES[i].close, size) == 0 &&
                       !is_ascii_letter(at[end + size])) {
                *atom = (Atom){ATOM_QUOTED, atom->after_space, {at + size, end - size}};
                return end + size;
            }
        }
    }
    return 0;
}

static size_t marked_length(const char *at)
{
    size_t length = 1;
    while (at[length] && at[length] != at[0])
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != 0);
}

static size_t take_atom(const char *at, bool after_letter, Atom *atom)
{
    size_t length;
    if (at[0] == '$' || at[0] == '`') {
        atom->kind = ATOM_MARKED;
        length = marked_length(at);
    } else if (is_digit(at[0])) {
        length = number_length(at);
        size_t more = word_length(at + length);
        atom->kind = more > 1 && at[length + 2] != '_' && !is_name((Str){at + length, more}) &&
                             at[length] != 'x'
                         ? ATOM_WORD
                         : ATOM_NUMBER;
        length += atom->kind == ATOM_WORD ? more : 0;
    } else if (is_ascii_letter(at[0])) {
        length = word_length(at);
        atom->kind = is_name((Str){at, length}) ? ATOM_NAME : ATOM_WORD;
    } else if (!after_letter && (length = take_quoted(at, atom))) {
        return length;
    } else if (!(length = take_sign(at, atom))) {
        uint32_t code;
        length = utf8_decode((Str){at, strnlen(at, 4)}, &code);
        length = at[0] == '\\' && at[1] ? 2 : MAX(length, 1);
        if (at[0] == '\\' && at[1] == '\\' && is_ascii_letter(at[2])) {
            atom->kind = ATOM_NAME;
            length += word_length(at + 2);
        }
    }
    atom->text = (Str){at, length};
    return length;
}

Atoms plain_atoms(const char *text)
{
    Atoms atoms = {0};
    for (const char *at = text;;) {
        Atom atom = {.kind = ATOM_OTHER, .after_space = is_space(*at)};
        while (is_space(*at))
            at++;
        if (!*at)
            break;
        at += take_atom(at, at > text && is_word_letter(at[-1]), &atom);
        PUSH(&atoms, atom);
    }
    PUSH(&atoms, (Atom){.kind = ATOM_END, .text = str("")});
    return atoms;
}
