/* The steps that all of an item's tokens share lead to one text: the code, a definition or an
 * argument. Its *level* is their number. There the item reaches from what stands for its first
 * token to what stands for its last, and it is whole if its neighbours have no part in that. */
#include "run/syntax/support/clang/sites.h"

#include "run/syntax/support/clang/expand.h"

static int level_of(Span span)
{
    return tokens_shared_depth(span.first, span.end - 1);
}

static Bytes bytes_at(Span span, int level)
{
    return (Bytes){span.first->steps[level]->first->bytes.first,
                   span.end[-1].steps[level]->last->bytes.end};
}

static bool shares_bytes(const Token *neighbour, const Token *own, int level, Bytes bytes)
{
    if (!neighbour->depth || tokens_shared_depth(neighbour, own) < level)
        return false;
    const Step *step = neighbour->steps[level];
    return step->first->bytes.first < bytes.end && bytes.first < step->last->bytes.end;
}

static bool is_whole_at(Span span, int level)
{
    const Step *first = span.first->steps[level], *last = span.end[-1].steps[level];
    Bytes bytes = bytes_at(span, level);

    return !first->is_loose && !last->is_loose && first->first->file == last->last->file &&
           bytes.first < bytes.end && !shares_bytes(span.first - 1, span.first, level, bytes) &&
           !shares_bytes(span.end, span.end - 1, level, bytes);
}

/* The macro of which the tokens are one whole use at that level, or NULL. */
static Macro *macro_at(Span span, int level)
{
    return level < level_of(span) && is_whole_at(span, level) ? span.first->steps[level]->macro
                                                              : NULL;
}

static bool is_balanced(Span span)
{
    Token *at = span.first;

    while (at < span.end && (!at->partner || at->partner > at))
        at = token_skip(at);
    return at == span.end;
}

/* A foreign macro's own tokens are all said to be at its use. So an item that shares an end of one
 * with a sibling has only a part of it. */
static bool shares_foreign_use(const Item *item)
{
    if (!item->span.first->foreign_end && !item->span.end[-1].ends_foreign_use)
        return false;
    FOR_EACH (sibling, &item->parent->children)
        if (*sibling != item && (*sibling)->span.first < item->span.end &&
            item->span.first < (*sibling)->span.end)
            return true;
    return false;
}

static bool starts_with_keyword(const Item *item)
{
    return item->kind == SYNTAX_BLOCK || (item->kind >= SYNTAX_IF && item->kind <= SYNTAX_CONTINUE);
}

/* An #if must start and end within it. An expression may have no directive at all, since edits put
 * its text on one line. */
static bool is_broken_by_directive(const Item *item, int level)
{
    const Lexeme *first = item->span.first->steps[level]->first,
                 *last = item->span.end[-1].steps[level]->last;

    return item->kind >= SYNTAX_NUMBER ? first->directives != last->directives
                                       : first->branch != last->branch;
}

static bool is_written_at(const Item *item, int level)
{
    Span span = item->span;

    return !item->is_pieced && !item->is_cut && is_whole_at(span, level) && is_balanced(span) &&
           !is_broken_by_directive(item, level) &&
           span.first->foreign_argument == span.end[-1].foreign_argument &&
           span.first->foreign_end <= span.end && !shares_foreign_use(item) &&
           (!starts_with_keyword(item) || is_whole_at(span_of_token(span.first), level));
}

static bool has_mark_at(const Item *item, int level)
{
    return span_holds(item->span, item->mark) && level_of(item->mark) >= level &&
           is_whole_at(item->mark, level);
}

static void set_site(Item *item, int level)
{
    const Lexeme *first = item->span.first->steps[level]->first;
    Bytes bytes = bytes_at(item->span, level);

    item->site =
        (Site){first->file, first->line, .bytes = {bytes.first, MAX(bytes.first, bytes.end)}};
    item->flags |= first->in_definition ? IS_IN_DEFINITION : 0;
    item->flags |= level && item->span.first->steps[level - 1]->is_parameter ? IS_IN_ARGUMENT : 0;
}

static void place(Item *item)
{
    int level = level_of(item->span);

    /* A type that is a macro's name is written where that name is. */
    while (item->kind == SYNTAX_TYPE && level && macro_at(item->span, level - 1))
        item->declaration = macro_at(item->span, --level)->item;
    bool has_mark = has_mark_at(item, level);
    bool needs_mark =
        item->kind >= SYNTAX_NAME && item->kind <= SYNTAX_ASSIGN && item->kind != SYNTAX_MEMBER;
    if (is_written_at(item, level) && (has_mark || !needs_mark)) {
        set_site(item, level);
        item->flags |= IS_WRITTEN;
        item->site.mark = has_mark ? bytes_at(item->mark, level) : (Bytes){0};
        return;
    }
    while (level && item->span.first->steps[level]->first->in_definition)
        level--;
    set_site(item, level);
}

/* Puts an expansion around the item for each use of a macro that it is the whole of. */
static void wrap_in_expansions(Item **slot)
{
    Item *item = *slot;

    if (item->is_pieced || shares_foreign_use(item))
        return;
    for (int level = level_of(item->span); level--;) {
        const Macro *macro = macro_at(item->span, level);
        if (!macro)
            continue;
        Item *inner = *slot, *outer = item_add(NULL, SYNTAX_EXPANSION, inner->place, item->span);
        const Lexeme *name = item->span.first->steps[level]->first;
        outer->parent = inner->parent;
        outer->name = macro->name->word->text;
        outer->type = item->type;
        outer->used_as = item->used_as;
        outer->declaration = macro->item;
        outer->flags =
            IS_WRITTEN | (item->flags & (IS_TARGET | IS_COMPILE_TIME | IS_IN_TEMPLATE | IS_UNUSED));
        set_site(outer, level);
        outer->site.mark = name->word == macro->name->word ? name->bytes : (Bytes){0};
        PUSH(&outer->children, inner);
        inner->parent = outer;
        inner->place = PLACE_OPERAND;
        *slot = outer;
    }
}

static void place_children(Item *parent)
{
    FOR_EACH (child, &parent->children) {
        if ((*child)->kind == SYNTAX_MACRO)
            continue;
        place(*child);
        place_children(*child);
        if ((*child)->kind >= SYNTAX_NUMBER)
            wrap_in_expansions(child);
    }
}

static Item *add_text(Item *parent, SyntaxKind kind, SyntaxPlace place_in_parent,
                      const Lexeme *first, const Lexeme *end, const Lexeme *name)
{
    Item *item = item_add(parent, kind, place_in_parent, (Span){0});

    item->site = (Site){first->file, first->line, .bytes = {first->bytes.first, end[-1].bytes.end}};
    item->flags = IS_WRITTEN | (kind == SYNTAX_MACRO ? 0 : IS_IN_DEFINITION);
    if (name) {
        item->site.mark = name->bytes;
        item->name = name->word->text;
    }
    return item;
}

static void add_definition(Macro *macro)
{
    Item *item = macro->item = add_text(macro->start->file->item, SYNTAX_MACRO, PLACE_ITEM,
                                        macro->start, macro->end, macro->name);

    FOR_EACH (parameter, &macro->parameters)
        add_text(item, SYNTAX_VARIABLE, PLACE_PARAMETER, *parameter, *parameter + 1, *parameter);
    if (macro->body < macro->end)
        add_text(item, SYNTAX_OTHER_EXPRESSION, PLACE_BODY, macro->body, macro->end, NULL);
    if (!macro->is_used)
        item_flag_all(item, IS_UNUSED);
}

/* A definition's place among the file's declarations, which may come out of definitions. */
static int position_in_file(const Item *item)
{
    return item->span.first ? item->span.first->steps[0]->first->bytes.first
                            : item->site.bytes.first;
}

static int file_order(const void *a, const void *b)
{
    const Item *one = *(Item *const *)a, *other = *(Item *const *)b;
    int difference = position_in_file(one) - position_in_file(other);

    return difference ? difference : one->index - other->index;
}

void sites_find(Parser *parser)
{
    FOR_EACH (macro, &parser->macros)
        add_definition(*macro);
    FOR_EACH (file, &parser->files) {
        file->item->site = (Site){file, 1, .bytes = {0, (int)file->text.length}};
        file->item->flags = IS_WRITTEN;
        place_children(file->item);
        FOR_EACH (child, &file->item->children)
            (*child)->index = (int)(child - file->item->children.items);
        SORT(&file->item->children, file_order);
    }
}

/* The bytes that have had an item, by where they start. */
typedef struct Seen {
    int end;
    const Item *item;
    struct Seen *next;
} Seen;

/* Whether an item that does not hold this one has had those bytes. */
static bool see(Seen **seen, const Item *item, Bytes bytes)
{
    for (const Seen *earlier = seen[bytes.first]; earlier; earlier = earlier->next)
        if (earlier->end == bytes.end)
            return earlier->item != item &&
                   (earlier->item != item->parent || item->kind == earlier->item->kind);
    Seen *fresh = allocate(1, sizeof *fresh);
    *fresh = (Seen){bytes.end, item, seen[bytes.first]};
    seen[bytes.first] = fresh;
    return false;
}

static void flag_repeats(const Parser *parser, Item *item, Seen ***seen, unsigned unused)
{
    if (item->kind == SYNTAX_MACRO)
        return;
    if (item->kind != SYNTAX_FILE && item->flags & IS_WRITTEN &&
        (item->flags & IS_UNUSED) == unused &&
        see(seen[item->site.file - parser->files.items], item, item->site.bytes))
        item->flags |= IS_REPEATED;
    /* The `i` of `rep(i, n)` is first a variable's name. */
    if (item->kind == SYNTAX_VARIABLE && !span_is_empty(item->mark) &&
        (item->flags & IS_UNUSED) == unused) {
        const Lexeme *name = item->mark.first->steps[item->mark.first->depth - 1]->first;
        see(seen[name->file - parser->files.items], item, name->bytes);
    }
    FOR_EACH (child, &item->children)
        flag_repeats(parser, *child, seen, unused);
}

void sites_flag_repeats(Parser *parser)
{
    Seen ***seen = allocate(parser->files.count, sizeof *seen);

    for (size_t i = 0; i < parser->files.count; i++)
        seen[i] = allocate(parser->files.items[i].text.length + 1, sizeof **seen);
    /* Code that is used comes first, so that none of it is only a repeat of code that is not. */
    FOR_EACH (file, &parser->files)
        flag_repeats(parser, file->item, seen, 0);
    FOR_EACH (file, &parser->files)
        flag_repeats(parser, file->item, seen, IS_UNUSED);
}
