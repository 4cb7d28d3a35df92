#include "description/syntax/tokens.h"

#include "description/arithmetic.h"
#include "description/syntax/spellings.h"

#include <strings.h>

enum { LONGEST_LINE = 600 };

typedef struct {
    Description *description;
    const char *at;
    Place place;
    ARRAY(InputToken) tokens; /* Of the line so far. */
    bool is_in_rules;
    bool is_attached;  /* No space has come since the last token. */
    ARRAY(bool) calls; /* For each open bracket, whether its commas part values. */
} Lexer;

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

bool token_number(Str text, Wide *number, int *decimals)
{
    bool is_negative = str_take_prefix(&text, "-") || str_take_prefix(&text, "−"),
         has_point = false;
    AUTO(Text) copy = str_copy(text);
    AUTO(Buf) plain = {0};

    *number = *decimals = 0;
    if (!is_digit(*copy) || spelling_number(copy, (NumberSetting){0}, &plain) != text.length)
        return false;
    const char *at = buf_text(&plain);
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

static const InputToken *last_token(const Lexer *lexer)
{
    static const InputToken none = {INPUT_QUOTED, "", .number = 0};

    return lexer->tokens.count ? &lexer->tokens.items[lexer->tokens.count - 1] : &none;
}

static bool read_plain(Lexer *lexer, InputToken *token, Error *err)
{
    const char *start = lexer->at;
    const InputToken *last = last_token(lexer);
    const NumberSetting setting = {lexer->is_in_rules,
                                   lexer->calls.count && lexer->calls.items[lexer->calls.count - 1],
                                   token_says(last, "<=") || token_says(last, "<")};
    AUTO(Buf) plain = {0};
    size_t length;

    if ((length = spelling_number(start, setting, &plain))) {
        token->kind = INPUT_NUMBER;
        if (!token_number(buf_view(&plain), &token->number, &token->decimals))
            return description_error(lexer->description, token->place, err,
                                     "this number has too many decimals");
    } else if ((length = spelling_name(start, &plain))) {
        token->kind = INPUT_NAME;
    } else if (*start == '\\' && is_word_letter(start[1]) && lexer->is_in_rules) {
        while (is_word_letter(start[++length]))
            continue;
        return description_error(
            lexer->description, token->place, err,
            "%.*s has no meaning here; write it out with + - * / %% ^ and comparisons",
            (int)MIN(length, 20), start);
    } else if (*start < '!' || *start > '~') {
        return description_error(lexer->description, token->place, err,
                                 "this character has no meaning here; text goes in quotes");
    } else {
        buf_push(&plain, start[length++]);
    }
    token->text = arena_keep(lexer->description->arena, buf_take(&plain));
    advance(lexer, length);
    return true;
}

static void add_token(Lexer *lexer, InputToken token)
{
    if (token_says(&token, "("))
        ARENA_PUSH(lexer->description->arena, &lexer->calls, true);
    /* A bracket around a rule is no tuple. */
    if (lexer->calls.count && token.kind == INPUT_SIGN && strchr("<>", *token.text))
        lexer->calls.items[lexer->calls.count - 1] = false;
    lexer->calls.count -= lexer->calls.count && token_says(&token, ")");
    token.written.length = (size_t)(lexer->at - token.written.data);
    ARENA_PUSH(lexer->description->arena, &lexer->tokens, token);
}

/* 10⁻⁶ is 10^-6. */
static void read_raised(Lexer *lexer, InputToken token)
{
    token.text = "^";
    add_token(lexer, token);
    token.is_attached = true;
    if (take_any(lexer, (const char *[]){"⁻"}, 1, 1) != NONE) {
        token.text = "-";
        add_token(lexer, token);
        token.written.data = lexer->at;
    }
    for (int digit; (digit = take_any(lexer, RAISED, COUNT(RAISED), 1)) != NONE;)
        token.number = MIN(10 * token.number + digit, INT64_MAX);
    token.kind = INPUT_NUMBER;
    token.text =
        arena_keep(lexer->description->arena, text_format("%lld", (long long)token.number));
    add_token(lexer, token);
}

static bool starts_raised(const char *text)
{
    for (size_t i = 0; i < COUNT(RAISED); i++)
        if (text_starts_with(text + (text_starts_with(text, "⁻") ? strlen("⁻") : 0), RAISED[i]))
            return true;
    return false;
}

static bool read_token(Lexer *lexer, Error *err)
{
    static const char *const openings[][2] = {{"`", "`"}, {"\"", "\""}, {"'", "'"}, {"“", "”"},
                                              {"‘", "’"}, {"[", "]"},   {"{", "}"}};
    enum { QUOTES = 5 };
    const InputToken *last = last_token(lexer);
    InputToken token = {INPUT_SIGN, .written = {lexer->at, 0}, .place = lexer->place,
                        .is_attached = lexer->is_attached};
    size_t length;
    int found;

    if ((found = take_any(lexer, *openings, token_says(last, "in") ? COUNT(openings) : QUOTES,
                          2)) != NONE) {
        token.kind = found < QUOTES ? INPUT_QUOTED : found == QUOTES ? INPUT_LETTERS : INPUT_SET;
        if (!read_bracketed(lexer, &token, openings[found][1], err))
            return false;
    } else if (lexer->is_in_rules && last->kind == INPUT_NUMBER &&
               (length = spelling_times(lexer->at))) {
        token.text = "*";
        advance(lexer, length);
    } else if ((length = spelling_sign(lexer->at, &token.text))) {
        advance(lexer, length);
    } else if (starts_raised(lexer->at)) {
        read_raised(lexer, token);
        return true;
    } else if (!read_plain(lexer, &token, err)) {
        return false;
    }
    add_token(lexer, token);
    return true;
}

static bool read_line(Lexer *lexer, TokenLine *line, Error *err)
{
    bool is_after_space = true;

    lexer->tokens = (typeof(lexer->tokens)){0};
    lexer->calls.count = 0;
    lexer->is_attached = false;
    while (*lexer->at && *lexer->at != '\n' && *lexer->at != ';') {
        size_t space = spelling_space(lexer->at, lexer->is_in_rules);
        if (lexer->tokens.count > LONGEST_LINE)
            return description_error(
                lexer->description, lexer->place, err,
                "this is past the limit of %d names, numbers and signs in a line", LONGEST_LINE);
        if (*lexer->at == '#' && is_after_space) {
            advance(lexer, strcspn(lexer->at, "\n"));
        } else if ((is_after_space = space)) {
            bool has_width = *lexer->at != '$';
            line->indent += lexer->tokens.count ? 0 : *lexer->at == '\t' ? 4 : has_width;
            lexer->is_attached &= !has_width;
            advance(lexer, space);
        } else if (read_token(lexer, err)) {
            lexer->is_attached = true;
        } else {
            return false;
        }
    }
    ARENA_PUSH(lexer->description->arena, &lexer->tokens,
               (InputToken){INPUT_SIGN, "", {lexer->at, 0}, .place = lexer->place});
    line->tokens = (Phrase){lexer->tokens.items, lexer->tokens.items + lexer->tokens.count - 1};
    lexer->is_in_rules |= tokens_are_where(line->tokens);
    return true;
}

bool tokens_are_where(Phrase tokens)
{
    return tokens_take(&tokens, "where") && (tokens_take(&tokens, ":"), tokens.at == tokens.end);
}

bool tokens_read(Description *description, const char *text, Place start, bool is_in_rules,
                 TokenLines *lines, Error *err)
{
    Lexer lexer = {description, str_skip_bom(str(text)).data, .place = start,
                   .is_in_rules = is_in_rules};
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
