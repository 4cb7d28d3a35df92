#include "run/syntax/support/clang/model.h"

#include <search.h>
#include <stdio.h>

void give_up(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(1);
}

static int word_order(const void *a, const void *b)
{
    return strcmp(((const Word *)a)->text, ((const Word *)b)->text);
}

Word *word_of(Str text)
{
    static void *words;
    char *copy = str_copy(text);
    Word *fresh = allocate(1, sizeof *fresh);

    fresh->text = copy;
    Word **found = tsearch(fresh, &words, word_order);
    if (!found)
        give_up("out of memory");
    if (*found != fresh) {
        free(copy);
        free(fresh);
    }
    return *found;
}

bool text_is_among(const char *text, const char *words)
{
    for (Str rest = str(words), word; str_token(&rest, &word);)
        if (str_is(word, text))
            return true;
    return false;
}

bool token_is(const Token *token, const char *words)
{
    return text_is_among(token->word->text, words);
}

bool token_is_word(const Token *token)
{
    const char *text = token->word->text;

    return ((is_word_letter(*text) && !is_digit(*text)) || *text == '$' || *text & 0x80) &&
           !strpbrk(text, "\"'");
}

Token *token_skip(Token *token)
{
    return (token->partner > token ? token->partner : token) + 1;
}

Token *span_find(Span span, const char *words)
{
    for (Token *token = span.first; token < span.end; token = token_skip(token))
        if (token_is(token, words))
            return token;
    return NULL;
}

bool span_equal(Span a, Span b)
{
    return a.first == b.first && a.end == b.end;
}

bool span_holds(Span outer, Span inner)
{
    return !span_is_empty(inner) && outer.first <= inner.first && inner.end <= outer.end;
}

Span span_of_token(Token *token)
{
    return (Span){token, token ? token + 1 : NULL};
}

Item *item_add(Item *parent, SyntaxKind kind, SyntaxPlace place, Span span)
{
    Item *item = allocate(1, sizeof *item);

    *item = (Item){kind, place, .span = span, .name = "", .parent = parent};
    if (parent)
        PUSH(&parent->children, item);
    return item;
}

Item *item_child(const Item *item, SyntaxPlace place)
{
    FOR_EACH (child, &item->children)
        if ((*child)->place == place)
            return *child;
    return NULL;
}

void item_set_mark(Item *item, Span mark)
{
    AUTO(Buf) name = {0};

    for (const Token *token = mark.first; token < mark.end; token++) {
        bool is_apart = token > mark.first && token_is_word(token) && token_is_word(token - 1);
        buf_printf(&name, "%s%s", is_apart ? " " : "", token->word->text);
    }
    item->mark = mark;
    item->name = word_of(buf_view(&name))->text;
}

void item_flag_all(Item *item, unsigned flags)
{
    if (!item)
        return;
    item->flags |= flags;
    FOR_EACH (child, &item->children)
        item_flag_all(*child, flags);
}
