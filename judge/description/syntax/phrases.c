#include "description/syntax/phrases.h"

void rewrite_token(Rewrite *rewrite, InputToken token)
{
    token.is_attached |= rewrite->tokens.count &&
                         token_is_among(&rewrite->tokens.items[rewrite->tokens.count - 1], "( [");
    ARENA_PUSH(rewrite->description->arena, &rewrite->tokens, token);
}

void rewrite_copy(Rewrite *rewrite, Phrase tokens)
{
    for (; tokens.at < tokens.end; tokens.at++)
        rewrite_token(rewrite, *tokens.at);
}

void rewrite_add(Rewrite *rewrite, Place place, const char *format, ...)
{
    AUTO(Buf) text = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    size_t first = rewrite->tokens.count;
    rewrite_copy(rewrite, phrase_of(rewrite->description, place, buf_view(&text)));
    if (rewrite->tokens.count > first)
        rewrite->tokens.items[first].is_attached = strchr("()[]", *format) != NULL;
}

/* The tokens come from several texts, and messages need them in one. */
Phrase rewrite_end(Rewrite *rewrite)
{
    size_t count = rewrite->tokens.count;
    Buf text = {0};
    InputToken end = {INPUT_SIGN, "", .place = rewrite->description->start};

    if (count) {
        end.place = rewrite->tokens.items[count - 1].place;
        end.place.column += (int)rewrite->tokens.items[count - 1].written.length;
    }
    rewrite_token(rewrite, end);
    FOR_EACH (token, &rewrite->tokens) {
        buf_append(&text, str(token->is_attached ? "" : " "));
        buf_append(&text, token->written);
    }
    const char *at = arena_keep(rewrite->description->arena, buf_take(&text));
    FOR_EACH (token, &rewrite->tokens) {
        token->written.data = at += !token->is_attached;
        at += token->written.length;
    }
    Phrase result = {rewrite->tokens.items, rewrite->tokens.items + count};
    rewrite->tokens = (typeof(rewrite->tokens)){0};
    return result;
}

Phrase phrase_of(Description *description, Place place, Str text)
{
    const char *kept = arena_keep(description->arena, str_copy(text));
    Rewrite rewrite = {description, .tokens = {0}};
    TokenLines lines = {0};
    Error ignored;

    /* What has no tokens becomes a sign that nothing takes, so its reader names it. */
    if (!tokens_read(description, kept, place, true, &lines, &ignored) || lines.count != 1)
        rewrite_token(&rewrite,
                      (InputToken){INPUT_SIGN, *kept ? kept : "?", str(kept), .place = place});
    else
        rewrite_copy(&rewrite, lines.items[0].tokens);
    FOR_EACH (token, &rewrite.tokens)
        token->place = place;
    return rewrite_end(&rewrite);
}

bool token_is_among(const InputToken *token, const char *texts)
{
    return tokens_find((Phrase){token, token + 1}, texts) == token;
}

bool phrase_has_name(Phrase tokens)
{
    while (tokens.at < tokens.end && tokens.at->kind != INPUT_NAME)
        tokens.at++;
    return tokens.at < tokens.end;
}

bool phrase_is(Phrase tokens, InputTokenKind kind)
{
    return phrase_length(tokens) == 1 && tokens.at->kind == kind;
}

bool phrases_equal(Phrase a, Phrase b)
{
    if (phrase_length(a) != phrase_length(b))
        return false;
    for (; a.at < a.end; a.at++, b.at++)
        if (strcmp(a.at->text, b.at->text) != 0)
            return false;
    return true;
}

Phrase phrase_inside(Phrase tokens)
{
    tokens.at += tokens.at < tokens.end;
    return (Phrase){tokens.at, tokens_find(tokens, ") ]")};
}

bool phrase_integer(Phrase tokens, int *value)
{
    int sign = tokens_take(&tokens, "-") ? -1 : 1;

    if (!phrase_is(tokens, INPUT_NUMBER) || tokens.at->decimals ||
        tokens.at->number > MOST_GENERATED_ROWS)
        return false;
    *value = sign * (int)tokens.at->number;
    return true;
}

Str name_stem(const char *name)
{
    const char *mark = strstr(name, "_{");

    mark = mark ? mark : strrchr(name, '_');
    return mark && mark[1] ? (Str){name, (size_t)(mark - name)} : str(name);
}

Str name_subscript(const char *name)
{
    Str rest = str_skip(str(name), name_stem(name).length);

    if (str_take_prefix(&rest, "_") && str_take_prefix(&rest, "{"))
        rest.length--;
    return rest;
}
