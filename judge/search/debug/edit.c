#include "search/debug/edit.h"

void propose_splices(Proposer *proposer, int cost, const Splice *splices, size_t count)
{
    Splice *kept =
        memcpy(arena_allocate(proposer->arena, count, sizeof *kept), splices, count * sizeof *kept);

    PUSH(proposer->edits,
         (Edit){proposer->site, cost, proposer->syntax->lines[kept->first], kept, (int)count});
}

void propose(Proposer *proposer, int cost, int first, int end, const char *format, ...)
{
    Buf with = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&with, format, arguments);
    va_end(arguments);
    Splice splice = {first, end, arena_keep(proposer->arena, buf_take(&with))};
    bool is_known =
        end == first + 1 && str_is(token_at(proposer->syntax, first)->text, splice.with);
    for (size_t i = proposer->edits->count;
         !is_known && i-- && proposer->edits->items[i].splices->first == first;) {
        const Edit *other = &proposer->edits->items[i];
        is_known = other->splice_count == 1 && other->splices->end == end &&
                   !strcmp(other->splices->with, splice.with);
    }
    if (!is_known)
        propose_splices(proposer, cost, &splice, 1);
}

const char *proposer_text(const Proposer *proposer, int first, int end)
{
    return syntax_text(proposer->syntax, first, end, proposer->arena);
}

bool is_in_scope(const Syntax *syntax, const Declared *variable, int at)
{
    bool is_visible = variable->name < at && at < variable->scope_end;

    for (const Declared *later = variable + 1;
         is_visible && later < syntax->variables.items + syntax->variables.count; later++)
        is_visible =
            later->name >= at || at >= later->scope_end ||
            !str_equal(token_at(syntax, later->name)->text, token_at(syntax, variable->name)->text);
    return is_visible;
}

bool edits_overlap(const Edit *a, const Edit *b)
{
    for (const Splice *one = a->splices; one < a->splices + a->splice_count; one++)
        for (const Splice *other = b->splices; other < b->splices + b->splice_count; other++)
            if (one->first < other->end && other->first < one->end)
                return true;
    return a->site == b->site;
}

static int splice_order(const void *a, const void *b)
{
    const Splice *first = a, *second = b;

    return first->first != second->first ? first->first - second->first : first->end - second->end;
}

/* Keeps `a+-b` from becoming `a--b`, and two words from becoming one. */
static void append_apart(Buf *text, Str more)
{
    char last = text->length ? text->data[text->length - 1] : ' ',
         next = more.length ? more.data[0] : ' ';

    if ((is_word_letter(last) && is_word_letter(next)) ||
        (strchr("+-&|<>=/*", last) && strchr("+-&|<>=/*", next)))
        buf_push(text, ' ');
    buf_append(text, more);
}

void edits_apply(const Syntax *syntax, const Edit *const *edits, size_t count, Buf *text)
{
    ARRAY(Splice) splices = {0};
    const char *at = syntax->text.data;

    for (size_t i = 0; i < count; i++)
        for (int j = 0; j < edits[i]->splice_count; j++)
            PUSH(&splices, edits[i]->splices[j]);
    SORT(&splices, splice_order);
    buf_resize(text, 0);
    FOR_EACH (splice, &splices) {
        const char *start = MAX(at, token_at(syntax, splice->first)->text.data);
        Str last = token_at(syntax, splice->end - 1)->text;
        append_apart(text, (Str){at, (size_t)(start - at)});
        append_apart(text, str(splice->with));
        for (at = start; splice->end > splice->first && at < last.data + last.length; at++)
            if (*at == '\n' || *at == '\r')
                buf_push(text, *at);
    }
    append_apart(text, str(at));
    free(splices.items);
}
