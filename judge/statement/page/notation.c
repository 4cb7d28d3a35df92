#include "statement/page/notation.h"

enum { LONGEST_FORMULA = 2000, LONGEST_QUOTATION = 40, FEWEST_WORDS_OF_SENTENCE = 4 };

static bool starts_with(Str text, const char *prefix)
{
    return str_take_prefix(&text, prefix);
}

static bool is_mark(char letter)
{
    return letter == MARK_FORMULA || letter == MARK_LITERAL;
}

/* "From $5 to $7" has prices, and no formula. */
static bool is_between_prices(Str tex, Str after)
{
    return is_digit(tex.data[0]) && is_space(tex.data[tex.length - 1]) && after.length &&
           is_word_letter(after.data[0]);
}

size_t formula_length(Str text, Str *tex)
{
    static const char *const signs[][2] = {{"$$$$$$", "$$$$$$"}, {"$$$$", "$$$$"}, {"$$$", "$$$"},
                                           {"$$", "$$"},         {"$", "$"},       {"\\(", "\\)"},
                                           {"\\[", "\\]"}};

    if (!text.length || (text.data[0] != '$' && text.data[0] != '\\'))
        return 0;
    for (size_t i = 0; i < COUNT(signs); i++) {
        Str rest = str_head(text, LONGEST_FORMULA);
        int braces = 0;

        if (!str_take_prefix(&rest, signs[i][0]))
            continue;
        for (size_t at = 0; at < rest.length && !is_mark(rest.data[at]); at++) {
            char letter = rest.data[at];
            Str after = str_skip(rest, at);

            braces += (letter == '{') - (letter == '}');
            if (letter != '$' && letter != '\\')
                continue;
            if (at && str_take_prefix(&after, signs[i][1])) {
                *tex = str_head(rest, at);
                return is_between_prices(*tex, after) ? 0 : (size_t)(after.data - text.data);
            }
            /* A dollar may stand within braces, as in $$\text{if $n$ is odd}$$. */
            if ((letter == '$' && braces <= 0) || starts_with(after, signs[i][0]))
                break;
            at += letter == '\\';
        }
        return 0;
    }
    return 0;
}

static void add_escaped(Buf *out, char letter)
{
    if (letter == '$' || letter == '`' || letter == '\\')
        buf_push(out, '\\');
    buf_push(out, letter);
}

static void add_space(Buf *out)
{
    if (out->length && !is_space(out->data[out->length - 1]))
        buf_push(out, ' ');
}

static void add_formula(Buf *out, Str tex)
{
    tex = str_trim(tex);
    if (!tex.length || str_is(tex, "\\"))
        return;
    buf_push(out, '$');
    for (size_t i = 0; i < tex.length; i++) {
        if (tex.data[i] == '\\') {
            if (i + 1 < tex.length)
                buf_printf(out, "\\%c", is_space(tex.data[i + 1]) ? ' ' : tex.data[i + 1]);
            i++;
        } else if (is_space(tex.data[i]) || tex.data[i] == '$') {
            add_space(out);
        } else {
            buf_push(out, tex.data[i]);
        }
    }
    buf_push(out, '$');
}

/* Takes the mark that the text starts with, and all up to its partner. */
static Str take_marked(Str *text)
{
    Str inside = {0};
    char mark = text->data[0];

    *text = str_skip(*text, 1);
    str_split(text, mark, &inside);
    return inside;
}

static void add_backquoted(Buf *out, Str text)
{
    buf_push(out, '`');
    for (size_t i = 0; i < text.length; i++)
        add_escaped(out, is_space(text.data[i]) ? ' ' : text.data[i]);
    buf_push(out, '`');
}

static void add_literal_piece(Buf *out, Str piece)
{
    if (piece.length && is_space(piece.data[0]))
        add_space(out);
    if (!str_trim(piece).length)
        return;
    add_backquoted(out, str_trim(piece));
    if (is_space(piece.data[piece.length - 1]))
        add_space(out);
}

/* A literal such as "add $x$" is cut around its formulas. */
static void add_literal(Buf *out, Str text)
{
    size_t at = 0;

    if (text.length > 2 && strchr("\"'", text.data[0]) &&
        text.data[text.length - 1] == text.data[0])
        text = (Str){text.data + 1, text.length - 2};
    if (text.length && !str_trim(text).length) {
        add_backquoted(out, str(" "));
        return;
    }
    while (at < text.length) {
        Str rest = str_skip(text, at), tex = {0};
        size_t length = rest.data[0] == '$' ? formula_length(rest, &tex) : 0;

        if (rest.data[0] == MARK_FORMULA) {
            tex = take_marked(&rest);
        } else if (length && (is_word_letter(tex.data[0]) || tex.data[0] == '\\')) {
            rest = str_skip(rest, length);
        } else {
            at++;
            continue;
        }
        add_literal_piece(out, str_head(text, at));
        add_formula(out, tex);
        text = rest;
        at = 0;
    }
    add_literal_piece(out, text);
}

/* The length of the short quotation that the text starts with, or 0. */
static size_t quotation_length(Str text, Str *inside)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"''", "''"}, {"'", "'"}, {"“", "”"},
                                            {"”", "”"},   {"‘", "’"},   {"’", "’"}, {"«", "»"},
                                            {"``", "''"}, {"`", "'"},   {"`", "`"}};

    if (!strchr("\"'`\xE2\xC2", text.data[0]))
        return 0;
    for (size_t i = 0; i < COUNT(quotes); i++) {
        Str rest = text;
        char open_mark = 0;

        if (!str_take_prefix(&rest, quotes[i][0]))
            continue;
        for (size_t at = 0; at < MIN(rest.length, LONGEST_QUOTATION); at++) {
            Str after = str_skip(rest, at);

            if (is_mark(rest.data[at]) && (!open_mark || open_mark == rest.data[at]))
                open_mark = open_mark ? 0 : rest.data[at];
            if (!at || open_mark || !str_take_prefix(&after, quotes[i][1]))
                continue;
            *inside = str_head(rest, at);
            bool is_ended = !after.length || !is_word_letter(after.data[0]) ||
                            (at == 1 && after.data[0] == 's');
            if (!is_ended || (at > 1 && rest.data[0] == ' ') || has_sentence(*inside))
                break;
            return (size_t)(after.data - text.data);
        }
    }
    return 0;
}

static void add_words(Buf *out, Str text, bool is_quoted)
{
    for (char before = ' '; text.length;) {
        char letter = text.data[0];
        bool may_quote = !is_quoted && !is_word_letter(before) && before != '$' && !is_mark(before);
        Str inside = {0};
        size_t length = 0;

        if (letter == MARK_FORMULA) {
            add_formula(out, take_marked(&text));
        } else if (letter == MARK_LITERAL) {
            add_literal(out, take_marked(&text));
        } else if (str_take_prefix(&text, "\\$")) {
            add_escaped(out, '$');
        } else if ((length = formula_length(text, &inside))) {
            add_formula(out, inside);
        } else if (may_quote && (length = quotation_length(text, &inside))) {
            if (memchr(inside.data, MARK_LITERAL, inside.length))
                add_words(out, inside, true);
            else
                add_literal(out, inside);
        } else {
            length = 1;
            if (is_space(letter))
                add_space(out);
            else
                add_escaped(out, letter);
        }
        text = str_skip(text, length);
        before = letter;
    }
}

void notation_add_prose(Buf *out, Str marked)
{
    size_t start = out->length;

    add_words(out, str_trim(marked), false);
    if (out->length > start && out->data[out->length - 1] == ' ')
        buf_resize(out, out->length - 1);
}

void notation_add_line(Buf *out, Str marked)
{
    while (marked.length) {
        Str tex = {0};
        size_t length = formula_length(marked, &tex);

        if (marked.data[0] == MARK_FORMULA) {
            add_formula(out, take_marked(&marked));
        } else if (marked.data[0] == MARK_LITERAL) {
            add_literal(out, take_marked(&marked));
        } else if (length && length == tex.length + 2) {
            buf_append(out, str_head(marked, length));
            marked = str_skip(marked, length);
        } else if (length && memchr(tex.data, '$', tex.length) == NULL &&
                   is_word_letter(tex.data[tex.data[0] == '\\' && tex.length > 1])) {
            add_formula(out, tex);
            marked = str_skip(marked, length);
        } else {
            add_escaped(out, marked.data[0]);
            marked = str_skip(marked, 1);
        }
    }
}

void notation_add_verbatim(Buf *out, Str marked)
{
    for (size_t i = 0; i < marked.length; i++)
        if (!is_mark(marked.data[i]))
            add_escaped(out, marked.data[i]);
}

void notation_add_original(Buf *out, Str text)
{
    bool is_formula = false;

    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\\' && i + 1 < text.length) {
            if (is_formula || !strchr("$`\\", text.data[i + 1]))
                buf_push(out, '\\');
            i++;
        } else if (text.data[i] == '$') {
            is_formula = !is_formula;
        }
        buf_push(out, text.data[i]);
    }
}

static bool is_plain_word(Str token)
{
    size_t length = token.length - (strchr(".,:;", token.data[token.length - 1]) != NULL);

    for (size_t i = 0; i < length; i++) {
        int letter = i ? token.data[i] : token.data[i] | 32;
        if (letter < 'a' || letter > 'z')
            return false;
    }
    return length > 1;
}

bool has_sentence(Str text)
{
    for (Str line; str_split(&text, '\n', &line);) {
        int words = 0;
        bool is_formula = false;

        for (Str token; str_token(&line, &token);) {
            words += !is_formula && is_plain_word(token);
            for (size_t i = 0; i < token.length; i++)
                is_formula ^= token.data[i] == '$' || token.data[i] == MARK_FORMULA;
        }
        if (words >= FEWEST_WORDS_OF_SENTENCE)
            return true;
    }
    return false;
}
