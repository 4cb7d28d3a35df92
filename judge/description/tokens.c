#include "description/tokens.h"

#include "description/arithmetic.h"

#include <strings.h>

typedef struct {
    Description *description;
    const char *at;
    Place place;
    ARRAY(InputToken) tokens; /* Of the line so far. */
} Lexer;

/* Longer spellings come first. */
static const char *const SPELLINGS[][2] = {
    {"<=", "<="},    {">=", ">="},   {"==", "=="},    {"!=", "!="},     {"<>", "!="},
    {"**", "^"},     {"&&", "and"},  {"||", "or"},    {"≤", "<="},      {"⩽", "<="},
    {"≦", "<="},     {"≥", ">="},    {"⩾", ">="},     {"≠", "!="},      {"−", "-"},
    {"–", "-"},      {"×", "*"},     {"·", "*"},      {"⋅", "*"},       {"∈", "in"},
    {"\\leq", "<="}, {"\\le", "<="}, {"\\geq", ">="}, {"\\ge", ">="},   {"\\neq", "!="},
    {"\\ne", "!="},  {"\\lt", "<"},  {"\\gt", ">"},   {"\\times", "*"}, {"\\cdot", "*"},
    {"->", "->"},    {"→", "->"},    {"+=", "+="},    {"-=", "-="},     {"=", "=="},
    {"{", "("},      {"}", ")"},
};
static const char *const SPACES[] = {" ",        "\t",           "\r",          "$",
                                     "\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF"};
static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static void advance(Lexer *lexer, size_t length)
{
    for (; length--; lexer->at++)
        lexer->place.column += (*lexer->at & 0xC0) != 0x80;
}

/* Takes one of the texts, and gives its index; or NONE. */
static int take_any(Lexer *lexer, const char *const *texts, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        if (!text_starts_with(lexer->at, texts[i * stride]))
            continue;
        advance(lexer, strlen(texts[i * stride]));
        return (int)i;
    }
    return NONE;
}

/* How long the number at the start of the text is. A comma parts thousands only where it
 * `may_group`. */
static size_t number_length(const char *text, bool may_group)
{
    static const char digits[] = "0123456789";
    const char *at = text + strspn(text, digits);

    while ((*at == '_' && is_digit(at[1])) ||
           (may_group && *at == ',' && strspn(at + 1, digits) == 3))
        at += 1 + strspn(at + 1, digits);
    if (*at == '.' && is_digit(at[1]))
        at += 1 + strspn(at + 1, digits);
    if ((*at | 32) == 'e' && is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        at += 2 + strspn(at + 2, digits);
    return (size_t)(at - text);
}

bool token_number(Str text, Wide *number, int *decimals)
{
    bool is_negative = str_take_prefix(&text, "-") || str_take_prefix(&text, "−"),
         has_point = false;
    AUTO(Text) copy = str_copy(text);
    const char *at = copy;

    *number = *decimals = 0;
    if (!is_digit(*at) || number_length(at, true) != text.length)
        return false;
    for (; *at && (*at | 32) != 'e'; at++) {
        *decimals += has_point;
        has_point |= *at == '.';
        *number =
            is_digit(*at) ? wide_apply(OP_ADD, wide_multiply(*number, 10), *at - '0') : *number;
    }
    *decimals -= *at ? (int)wide_clamp(strtoll(at + 1, NULL, 10), (Interval){-99, 99}) : 0;
    for (; *decimals < 0; ++*decimals)
        *number = wide_multiply(*number, 10);
    for (; *decimals && *number % 10 == 0; --*decimals)
        *number /= 10;
    *number *= is_negative ? -1 : 1;
    return *decimals <= 2 * MOST_DECIMALS;
}

static bool read_bracketed(Lexer *lexer, InputToken *token, const char *closing, Error *err)
{
    const char *start = lexer->at, *end = start;
    bool is_quoted = false;

    for (; *end && *end != '\n' && (is_quoted || !text_starts_with(end, closing)); end++) {
        is_quoted ^= token->kind == INPUT_SET && *end == '"';
        end += *end == '\\' && end[1] && end[1] != '\n';
    }
    if (!text_starts_with(end, closing))
        return description_error(lexer->description, token->place, err, "this has no closing %s",
                                 closing);
    Buf text = {0};
    for (const char *at = start; at < end; at++)
        buf_push(&text, *(at += *at == '\\' && token->kind == INPUT_QUOTED));
    token->text = arena_keep(lexer->description->arena, buf_take(&text));
    advance(lexer, (size_t)(end - start) + strlen(closing));
    return true;
}

static int open_brackets(const Lexer *lexer)
{
    int depth = 0;

    FOR_EACH (token, &lexer->tokens)
        depth += token_says(token, "(") - token_says(token, ")");
    return depth;
}

static bool read_plain(Lexer *lexer, InputToken *token, Error *err)
{
    const char *start = lexer->at;
    size_t length = 1;

    if (is_digit(*start)) {
        token->kind = INPUT_NUMBER;
        length = number_length(start,
                               start[number_length(start, false)] == ',' && !open_brackets(lexer));
        if (!token_number((Str){start, length}, &token->number, &token->decimals))
            return description_error(lexer->description, token->place, err,
                                     "this number has too many decimals");
    } else if (is_word_letter(*start)) {
        token->kind = INPUT_NAME;
        while (is_word_letter(start[length]))
            length++;
    } else if (*start < '!' || *start > '~') {
        return description_error(lexer->description, token->place, err,
                                 "this character has no meaning here; text goes in quotes");
    }
    token->text = arena_keep(lexer->description->arena, str_copy((Str){start, length}));
    advance(lexer, length);
    return true;
}

static bool read_token(Lexer *lexer, Error *err)
{
    static const char *const openings[][2] = {
        {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"[", "]"}, {"{", "}"}};
    enum { QUOTES = 3 };
    bool is_after_in =
        lexer->tokens.count && token_says(&lexer->tokens.items[lexer->tokens.count - 1], "in");
    InputToken token = {INPUT_SIGN, .written = {lexer->at, 0}, .place = lexer->place};
    int found;

    if (lexer->tokens.count) {
        Str last = lexer->tokens.items[lexer->tokens.count - 1].written;
        token.is_attached = last.data + last.length == lexer->at;
    }
    if ((found = take_any(lexer, *openings, is_after_in ? COUNT(openings) : QUOTES, 2)) != NONE) {
        token.kind = found < QUOTES ? INPUT_QUOTED : found == QUOTES ? INPUT_LETTERS : INPUT_SET;
        if (!read_bracketed(lexer, &token, openings[found][1], err))
            return false;
    } else if ((found = take_any(lexer, *SPELLINGS, COUNT(SPELLINGS), 2)) != NONE) {
        token.text = SPELLINGS[found][1];
    } else if ((found = take_any(lexer, RAISED, COUNT(RAISED), 1)) != NONE) {
        token.text = "^";
        ARENA_PUSH(lexer->description->arena, &lexer->tokens, token);
        for (token.kind = INPUT_NUMBER; found != NONE;
             found = take_any(lexer, RAISED, COUNT(RAISED), 1))
            token.number = MIN(10 * token.number + found, 999);
    } else if (!read_plain(lexer, &token, err)) {
        return false;
    }
    token.written.length = (size_t)(lexer->at - token.written.data);
    ARENA_PUSH(lexer->description->arena, &lexer->tokens, token);
    return true;
}

static bool read_line(Lexer *lexer, TokenLine *line, Error *err)
{
    bool is_after_space = true;

    lexer->tokens = (typeof(lexer->tokens)){0};
    while (*lexer->at && *lexer->at != '\n' && *lexer->at != ';') {
        if (*lexer->at == '#' && is_after_space) {
            advance(lexer, strcspn(lexer->at, "\n"));
        } else if ((is_after_space = take_any(lexer, SPACES, COUNT(SPACES), 1) != NONE)) {
            line->indent += lexer->tokens.count ? 0 : lexer->at[-1] == '\t' ? 4 : 1;
        } else if (!read_token(lexer, err)) {
            return false;
        }
    }
    ARENA_PUSH(lexer->description->arena, &lexer->tokens,
               (InputToken){INPUT_SIGN, "", {lexer->at, 0}, .place = lexer->place});
    line->tokens = (Phrase){lexer->tokens.items, lexer->tokens.items + lexer->tokens.count - 1};
    return true;
}

bool tokens_read(Description *description, const char *text, Place start, TokenLines *lines,
                 Error *err)
{
    Lexer lexer = {description, str_skip_bom(str(text)).data, .place = start};
    TokenLine line = {0};

    for (int first_indent = 0; *lexer.at;) {
        if (!read_line(&lexer, &line, err))
            return false;
        if (line.tokens.at < line.tokens.end)
            ARENA_PUSH(description->arena, lines, line);
        first_indent = line.follows_semicolon ? first_indent : line.indent;
        line.follows_semicolon = *lexer.at == ';';
        line.indent = line.follows_semicolon ? first_indent : 0;
        /* The space that follows a semicolon in prose is no indent. */
        advance(&lexer, (*lexer.at != '\0') + (line.follows_semicolon && lexer.at[1] == ' '));
        lexer.place =
            line.follows_semicolon ? lexer.place : (Place){lexer.place.line + 1, start.column};
    }
    return true;
}

bool token_says(const InputToken *token, const char *text)
{
    return (token->kind == INPUT_SIGN || token->kind == INPUT_NAME) &&
           !strcasecmp(token->text, text);
}

bool tokens_take(Phrase *tokens, const char *text)
{
    bool is_next = tokens->at < tokens->end && token_says(tokens->at, text);

    tokens->at += is_next;
    return is_next;
}

const InputToken *tokens_find(Phrase tokens, const char *texts)
{
    for (int depth = 0; tokens.at < tokens.end; tokens.at++) {
        for (Str rest = str(texts), text; !depth && str_token(&rest, &text);)
            if (str_is(text, tokens.at->text) && token_says(tokens.at, tokens.at->text))
                return tokens.at;
        depth += token_says(tokens.at, "(") + token_says(tokens.at, "[") -
                 token_says(tokens.at, ")") - token_says(tokens.at, "]");
    }
    return tokens.end;
}

Str tokens_text(Phrase tokens)
{
    const Str *last = &tokens.end[-(tokens.at < tokens.end)].written;

    return (Str){tokens.at->written.data,
                 (size_t)(last->data + last->length - tokens.at->written.data)};
}
