#include "run/toolchain/lexer.h"

bool token_is(const Token *token, const char *words)
{
    for (Str rest = str(words), word; str_token(&rest, &word);)
        if (str_equal(word, token->text))
            return true;
    return false;
}

static const char *past(const char *at, const char *closing)
{
    const char *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + strlen(at);
}

static const char *line_end(const char *at)
{
    while (*at && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 + (at[1] == '\r' && at[2]) : 1;
    return at;
}

static const char *literal_end(const char *at, bool raw)
{
    char quote = *at++;

    if (raw) {
        AUTO(Text) closing = text_format(")%.*s\"", (int)strcspn(at, "("), at);
        return past(at, closing);
    }
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *number_end(const char *at)
{
    while (is_word_letter(*at) || *at == '.' || (*at == '\'' && is_word_letter(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

static const char *token_end(const char *at, TokenKind *kind)
{
    static const char symbols[] =
        "<<= >>= <=> ... << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> :: ##";
    const char *end = at;

    *kind = TOKEN_NUMBER;
    if (is_digit(*at) || (*at == '.' && is_digit(at[1])))
        return number_end(at);
    while (is_word_letter(*end) || (*end & 0x80))
        end++;
    *kind = TOKEN_LITERAL;
    if ((*end == '"' || *end == '\'') && (end == at || (end - at <= 3 && strchr("LuUR", *at))))
        return literal_end(end, end > at && end[-1] == 'R' && *end == '"');
    *kind = end > at ? TOKEN_WORD : TOKEN_SYMBOL;
    for (Str rest = str(symbols), symbol; end == at && str_token(&rest, &symbol);)
        if (!strncmp(at, symbol.data, symbol.length))
            end += symbol.length;
    return MAX(end, at + 1);
}

void lex(Str text, Tokens *tokens)
{
    const char *at = text.data, *macro_end = at;
    int macros = 0;

    PUSH(tokens, (Token){TOKEN_END, {at, 0}, 0});
    while (*at) {
        const char *start = at;
        TokenKind kind;
        if (is_space(*at) || *at == '\\') {
            at++;
        } else if (text_starts_with(at, "/*")) {
            at = past(at + 2, "*/");
        } else if (*at == '#' && at >= macro_end &&
                   text_starts_with(at + 1 + strspn(at + 1, " \t"), "define")) {
            macros++;
            macro_end = line_end(at);
            at = past(at, "define");
        } else if (text_starts_with(at, "//") || (*at == '#' && at >= macro_end)) {
            at = line_end(at);
        } else {
            at = token_end(at, &kind);
            PUSH(tokens,
                 (Token){kind, {start, (size_t)(at - start)}, start < macro_end ? macros : 0});
        }
    }
    PUSH(tokens, (Token){TOKEN_END, {at, 0}, 0});
}
