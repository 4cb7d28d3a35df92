#include "statement/page/plain/plain_scripts.h"

#include "statement/page/plain/plain_atoms.h"

#include <ctype.h>

enum { LONGEST_QUOTED = 120, DOUBTS_COMPARED = 50 };

/* A number that stands after one of these words is a bound. */
static const char BOUND_WORDS[] = "exceed exceeds exceeding most least than to and within below";
static const char POWERS_OF_TWO[] = "215 216 217 218 220 229 230 231 232 260 261 262 263 264";
static const char TOLERANCE_WORDS[][10] = {"error", "precis", "accura", "toleran", "differ"};

typedef struct {
    bool keeps_exponents, has_power;
    bool is_sequence[128]; /* By the letter: the text has such as a1 or ai. */
    Strings *doubts;
    const Block *block;
    Str formula, word_before;
} Restorer;

static char letter_at(Str text, size_t at)
{
    return at < text.length ? text.data[at] : '\0';
}

static size_t span(Str text, bool (*fits)(int))
{
    size_t length = 0;
    while (length < text.length && fits(text.data[length]))
        length++;
    return length;
}

static bool is_figure(int letter)
{
    return is_digit(letter);
}

static bool is_blank(int letter)
{
    return letter == ' ';
}

static bool is_alphanumeric(int letter)
{
    return is_ascii_letter(letter) || is_digit(letter);
}

/* Takes the text up to the next formula, and that formula without its dollars. */
static bool next_formula(Str *rest, Str *before, Str *formula)
{
    Str *parts[] = {before, formula};
    for (size_t i = 0; i < COUNT(parts); i++) {
        size_t length = 0;
        while (length < rest->length && rest->data[length] != '$')
            length += rest->data[length] == '\\' ? 2 : 1;
        *parts[i] = str_head(*rest, length);
        *rest = str_skip(*rest, length + 1);
    }
    return before->length || formula->length;
}

/* Takes a run of letters and digits, a command, a subscript that is one already, or one byte. */
static Str take_piece(Str *rest)
{
    size_t length = span(*rest, is_figure(rest->data[0]) ? is_figure : is_alphanumeric);
    if (rest->data[0] == '\\')
        length = 1 + span(str_skip(*rest, 1), is_ascii_letter);
    if (rest->data[0] == '_' || rest->data[0] == '^' || rest->data[0] == '{') {
        size_t start = 1 + (letter_at(*rest, 1) == '{');
        length = start + span(str_skip(*rest, start), is_alphanumeric);
    }
    Str piece = str_head(*rest, MAX(length, 1));
    *rest = str_skip(*rest, piece.length);
    return piece;
}

static void observe(Restorer *restorer, Str formula)
{
    restorer->keeps_exponents |= str_contains(formula, "10^") ||
                                 str_contains(formula, "10\xe2\x81") ||
                                 str_contains(formula, "10³");
    restorer->has_power |=
        restorer->keeps_exponents || str_contains(formula, "^") || str_contains(formula, "²");
    while (formula.length) {
        Str piece = take_piece(&formula);
        if (is_ascii_letter(piece.data[0]) && piece.length > 1 &&
            (plain_is_among(str_skip(piece, 1), "0 1 i j ij") ||
             (piece.data[1] == '1' && is_ascii_letter(letter_at(piece, 2)))))
            restorer->is_sequence[(int)piece.data[0]] = true;
    }
}

static void doubt(Restorer *restorer, Str piece, const char *reading, const char *lost)
{
    Str quoted = restorer->formula.length <= LONGEST_QUOTED ? restorer->formula : piece;
    Str word = str_head(restorer->word_before, quoted.length == piece.length ? LONGEST_QUOTED : 0);
    AUTO(Text) sentence = text_format(
        "%.*s in \"%.*s%s%.*s\" was read as %s; the copy may have lost %s.", STR_ARGS(piece),
        STR_ARGS(word), word.length ? " " : "", STR_ARGS(quoted), reading, lost);
    if (restorer->doubts->count > DOUBTS_COMPARED || !strings_contain(restorer->doubts, sentence))
        strings_add(restorer->doubts, sentence);
}

/* `near` is the part of the formula around a number. */
static bool is_bound(const Restorer *restorer, Str near)
{
    static const char *const SIGNS[] = {"<", ">", "≤", "≥", "≦", "≧", "⩽", "⩾", "\\le", "\\ge"};
    for (size_t i = 0; i < COUNT(SIGNS); i++)
        if (str_contains(near, SIGNS[i]))
            return true;
    return plain_is_among(restorer->word_before, BOUND_WORDS);
}

/* How many of a number's digits were its base, or 0 if it is likelier to be what it says. */
static size_t base_length(Str number)
{
    if (plain_is_among(number, POWERS_OF_TWO))
        return 1;
    return str_take_prefix(&number, "10") &&
                   plain_is_among(number,
                                  "2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 100 200 500 1000 "
                                  "10000 100000 200000 1000000")
               ? 2
               : 0;
}

static Str around(Str formula, Str piece, size_t reach)
{
    size_t at = (size_t)(piece.data - formula.data), start = at - MIN(at, reach);
    return str_head(str_skip(formula, start), at - start + piece.length + reach);
}

static void write_number(Restorer *restorer, Str number, Str *rest, bool is_about_error, Buf *out)
{
    size_t base = 0, at = (size_t)(number.data - restorer->formula.data);
    size_t minus = span(*rest, is_blank), digits = minus + 1;
    digits += span(str_skip(*rest, digits), is_blank);
    Str exponent = str_head(str_skip(*rest, digits), span(str_skip(*rest, digits), is_figure));
    bool is_part = (at && number.data[-1] == '.') ||
                   (strchr(".,", letter_at(*rest, 0)) && is_digit(letter_at(*rest, 1)) &&
                    span(str_skip(*rest, 1), is_figure) >= 3);

    if (str_is(number, "10") && letter_at(*rest, minus) == '-' && exponent.length &&
        exponent.length <= 2 && is_about_error) {
        AUTO(Text) reading = text_format("10^-%.*s", STR_ARGS(exponent));
        doubt(restorer, (Str){number.data, 2 + digits + exponent.length}, reading, "an exponent");
        buf_printf(out, "10^{-%.*s}", STR_ARGS(exponent));
        *rest = str_skip(*rest, digits + exponent.length);
    } else if (!restorer->keeps_exponents && !is_part && (base = base_length(number)) &&
               is_bound(restorer, around(restorer->formula, number, 20))) {
        exponent = str_skip(number, base);
        AUTO(Text) reading = text_format("%.*s^%.*s", (int)base, number.data, STR_ARGS(exponent));
        doubt(restorer, number, reading, "an exponent");
        buf_printf(out, "%.*s^{%.*s}", (int)base, number.data, STR_ARGS(exponent));
    } else {
        buf_append(out, number);
    }
}

/* The length of a second subscript, as in ai,j or a1,2. In a list, the next item has its own. */
static size_t second_subscript(const Restorer *restorer, Str first, Str rest)
{
    if (letter_at(rest, 0) != ',')
        return 0;
    size_t start = 1 + span(str_skip(rest, 1), is_blank);
    char letter = letter_at(rest, start), after = letter_at(rest, start + 1);
    if (is_alphanumeric(after) &&
        !(is_ascii_letter(after) && is_alphanumeric(letter_at(rest, start + 2))))
        return 0;
    if (letter == 'j' && str_is(first, "i"))
        return start + 1;
    bool is_size = letter && strchr("nmNMWK", letter) &&
                   (restorer->block->kind == BLOCK_LINES ||
                    !is_bound(restorer, str_head(rest, LONGEST_QUOTED)));
    return start == 1 && (is_digit(letter) || is_size) ? 2 : 0;
}

/* The length of the "+ 1" or "- 1" that the text starts with, or 0. */
static size_t step_length(Str rest)
{
    size_t at = span(rest, is_blank);
    if (letter_at(rest, at) != '+' && letter_at(rest, at) != '-')
        return 0;
    at += 1 + span(str_skip(rest, at + 1), is_blank);
    return letter_at(rest, at) == '1' && !is_alphanumeric(letter_at(rest, at + 1)) ? at + 1 : 0;
}

/* "ai + 1" is the next element if the formula has another of the sequence, or is no bound. */
static bool is_step_in_subscript(const Restorer *restorer, Str name)
{
    Str near = around(restorer->formula, name, 30);
    if (!is_bound(restorer, near))
        return true;
    while (near.length) {
        Str piece = take_piece(&near);
        if (piece.data != name.data && piece.length > 1 && piece.data[0] == name.data[0])
            return true;
    }
    return false;
}

static void write_subscripted(Restorer *restorer, Str name, Str *rest, Buf *out)
{
    Str subscript = str_skip(name, 1);
    size_t second = second_subscript(restorer, subscript, *rest);
    size_t step = second || is_digit(subscript.data[0]) ? 0 : step_length(*rest);
    if (step && !is_step_in_subscript(restorer, name)) {
        AUTO(Text) reading =
            text_format("%c_%.*s%.*s", name.data[0], STR_ARGS(subscript), (int)step, rest->data);
        doubt(restorer, (Str){name.data, name.length + step}, reading, "a subscript");
        step = 0;
    }
    buf_printf(out, "%c_{%.*s%.*s}", name.data[0],
               STR_ARGS(str_is(subscript, "ij") ? str("i,j") : subscript), (int)(second + step),
               rest->data);
    *rest = str_skip(*rest, second + step);
}

/* Of "a1" in "a1a2", where names follow each other with nothing between them. */
static size_t subscripted_length(const Restorer *restorer, Str piece)
{
    if (!is_ascii_letter(piece.data[0]) || piece.length < 2 ||
        !restorer->is_sequence[(int)piece.data[0]])
        return 0;
    Str subscript = str_skip(piece, 1);
    size_t digits = span(subscript, is_figure);
    if (digits)
        return digits + 1 == subscript.length ? piece.length : 1 + digits;
    return subscript.length == 1 || str_is(subscript, "ij") ? piece.length : 0;
}

/* In a bound, 2k and n2 stay as they are, though they may have been powers. */
static void doubt_power(Restorer *restorer, Str piece, Str rest)
{
    bool is_base = plain_is_among(piece, "2 3 10") && span(rest, is_alphanumeric) == 1;
    bool is_square = piece.length == 2 && is_ascii_letter(piece.data[0]) &&
                     strchr("23", piece.data[1]) && !restorer->is_sequence[(int)piece.data[0]];

    if (restorer->has_power || !(is_base || is_square) ||
        !is_bound(restorer, around(restorer->formula, piece, 20)))
        return;
    doubt(restorer, (Str){piece.data, piece.length + is_base}, "it stands", "an exponent");
}

static void write_formula(Restorer *restorer, bool is_about_error, Buf *out)
{
    for (Str rest = restorer->formula; rest.length;) {
        Str start = rest, piece = take_piece(&rest);
        size_t length = subscripted_length(restorer, piece);
        doubt_power(restorer, piece, rest);
        if (is_digit(piece.data[0])) {
            write_number(restorer, piece, &rest, is_about_error, out);
        } else if (length && letter_at(rest, 0) != '_' && letter_at(rest, 0) != '[') {
            rest = str_skip(start, length);
            write_subscripted(restorer, str_head(piece, length), &rest, out);
        } else {
            buf_append(out, piece);
        }
    }
}

static Str last_word(Str text)
{
    text = str_trim(text);
    size_t start = text.length;
    while (start && is_ascii_letter(text.data[start - 1]))
        start--;
    return str_skip(text, start);
}

void plain_restore_scripts(Blocks *blocks, Arena *arena, Strings *doubts)
{
    Restorer restorer = {.doubts = doubts};
    Str before, formula;
    FOR_EACH (block, blocks)
        for (Str rest = str(block->text); next_formula(&rest, &before, &formula);)
            observe(&restorer, formula);

    FOR_EACH (block, blocks) {
        bool is_about_error = false;
        for (size_t i = 0; i < COUNT(TOLERANCE_WORDS); i++)
            is_about_error |= strcasestr(block->text, TOLERANCE_WORDS[i]) != NULL;
        Buf out = {0};
        restorer.block = block;
        for (Str rest = str(block->text); next_formula(&rest, &before, &restorer.formula);) {
            buf_append(&out, before);
            restorer.word_before = last_word(before);
            if (restorer.formula.length) {
                buf_push(&out, '$');
                write_formula(&restorer, is_about_error, &out);
                buf_push(&out, '$');
            }
        }
        block->text = arena_keep(arena, buf_take(&out));
    }
}
