/* It goes by tokens, so that code which libclang has lost still uses what it names. A token that
 * libclang has resolved uses that declaration, and any other uses all of its name. */
#include "run/syntax/support/clang/unused.h"

static void use(Item *item);

static bool is_outside_functions(const Item *item)
{
    while (item->parent && item->parent->kind == SYNTAX_CLASS)
        item = item->parent;
    return item->parent && item->parent->kind == SYNTAX_FILE;
}

static void use_tokens(Span span)
{
    for (const Token *token = span.first; token < span.end; token++) {
        token->word->is_named |= !token->is_resolved;
        for (int i = 0; i < token->depth; i++)
            if (token->steps[i]->macro)
                token->steps[i]->macro->is_used = true;
    }
}

static bool has_unknown_operand(const Item *item)
{
    FOR_EACH (child, &item->children)
        if ((*child)->type.sort == SORT_UNKNOWN)
            return true;
    return false;
}

static void use_links(const Item *item)
{
    if (item->declaration) {
        use(item->declaration);
        use(item->refers->declares);
        /* Another unit may define it. */
        if (item->declaration->kind == SYNTAX_FUNCTION
                ? !item_child(item->declaration, PLACE_BODY)
                : span_find(item->declaration->specifiers, "extern static") != NULL)
            item->refers->word->is_named = true;
    }
    if (item->kind >= SYNTAX_UNARY && item->kind <= SYNTAX_ASSIGN && has_unknown_operand(item)) {
        AUTO(Text) name = text_format("operator%s", item->name);
        word_of(str(name))->is_named = true;
    }
    FOR_EACH (child, &item->children)
        use_links(*child);
}

static void use(Item *item)
{
    if (!item || item->is_used || !is_outside_functions(item))
        return;
    item->is_used = true;
    use(item->parent);
    use(item->owner ? item->owner->declares : NULL);
    if (item->kind != SYNTAX_CLASS) {
        use_tokens(item->span);
        use_tokens(item->specifiers);
        use_links(item);
        return;
    }
    Token *from = item->span.first;
    FOR_EACH (member, &item->children) {
        use_tokens((Span){from, (*member)->span.first});
        from = MAX(from, (*member)->span.end);
        if ((*member)->kind == SYNTAX_VARIABLE || !*(*member)->name)
            use(*member);
    }
    use_tokens((Span){from, item->span.end});
}

static bool names_used_class(Span span)
{
    for (const Token *token = span.first; token < span.end && !token_is(token, "{"); token++)
        FOR_EACH (declaration, &token->word->declarations)
            if ((*declaration)->kind == SYNTAX_CLASS && (*declaration)->is_used)
                return true;
    return false;
}

/* Whether a global's initialiser runs some of the author's code before `main`. */
static bool runs_own_code(const Item *item)
{
    const Item *callee = item_child(item, PLACE_CALLEE);

    if (item->kind == SYNTAX_LAMBDA)
        return false;
    if (item->kind == SYNTAX_CALL &&
        (item->declaration || (callee && !*item->name) || item->type.sort == SORT_STREAM))
        return true;
    if (item->kind == SYNTAX_TYPE)
        return item->declaration && item->declaration->kind == SYNTAX_CLASS;
    FOR_EACH (child, &item->children)
        if (runs_own_code(*child))
            return true;
    return false;
}

static bool is_needed(const Item *item)
{
    const Item *owner = item->owner ? item->owner->declares : NULL;
    bool is_named = *item->name && word_of(str(item->name))->is_named;

    if (owner && *owner->name)
        return owner->is_used && (is_named || item->is_implicit);
    if (item->parent->kind == SYNTAX_CLASS && item->parent->is_used && item->is_implicit)
        return true;
    if (item->kind == SYNTAX_VARIABLE && item->parent->kind == SYNTAX_FILE && runs_own_code(item))
        return true;
    if (item->kind == SYNTAX_FUNCTION && span_find(item->span, "__attribute__"))
        return true;
    return is_named || (item->is_implicit && names_used_class(item->span));
}

/* Whether it has found more. */
static bool use_needed(Item *scope, bool needs_all)
{
    bool has_grown = false;

    FOR_EACH (child, &scope->children) {
        if (!(*child)->is_used && (needs_all || is_needed(*child))) {
            use(*child);
            has_grown = true;
        }
        if ((*child)->kind == SYNTAX_CLASS)
            has_grown |= use_needed(*child, needs_all);
    }
    return has_grown;
}

static void flag_rest(Item *scope)
{
    FOR_EACH (child, &scope->children)
        if (!(*child)->is_used)
            item_flag_all(*child, IS_UNUSED);
        else if ((*child)->kind == SYNTAX_CLASS)
            flag_rest(*child);
}

void unused_flag(Parser *parser)
{
    Word *start = word_of(str("main"));
    bool has_start = start->declarations.count || parser->has_teachers_code;

    start->is_named = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (file, &parser->files)
            has_grown |= use_needed(file->item, !has_start);
    }
    FOR_EACH (file, &parser->files)
        flag_rest(file->item);
    FOR_EACH (macro, &parser->macros)
        (*macro)->is_used |= (*macro)->name->word->is_named && parser->has_teachers_code;
}
