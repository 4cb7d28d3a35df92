#include "search/edits/compiled/retyper.h"

#include "search/edits/format_strings.h"
#include "search/edits/shapes.h"

typedef struct {
    Proposer *proposer;
    const Retyping *how;
    const char *to;
    const SyntaxNode *only; /* The one type that changes, or NULL for all in the file. */
    int file;
    ARRAY(Splice) splices;
} Retyper;

bool type_is_narrow(ValueType type)
{
    return type.sort == SORT_INTEGER && type.bits <= INT_BITS;
}

const char *wide_type_name(Proposer *proposer, const SyntaxNode *node)
{
    FOR_EACH (alias, &proposer->tree->nodes) {
        const SyntaxNode *meant = alias->first;
        if (alias >= node || !meant || !alias->parent || alias->parent->kind != SYNTAX_FILE ||
            alias->file != node->file || alias->bytes.end > node->bytes.first)
            continue;
        if ((alias->kind == SYNTAX_ALIAS && !strcmp(meant->type.name, "long long")) ||
            (alias->kind == SYNTAX_MACRO && meant->place == PLACE_BODY &&
             strcmp(alias->name, "int") != 0 &&
             str_is(tree_text(proposer->tree, meant->file, meant->bytes), "long long")))
            return alias->name;
    }
    return "long long";
}

/* With each whole `word` replaced; NULL if there is none. */
static const char *replace_word(Proposer *proposer, const char *text, const char *word,
                                const char *with)
{
    AUTO(Buf) changed = {0};
    bool has_word = false;

    for (const char *at = text, *end; *at; at = end) {
        for (end = at + 1; is_word_letter(*at) && is_word_letter(*end);)
            end++;
        Str piece = {at, (size_t)(end - at)};
        has_word |= str_is(piece, word);
        buf_append(&changed, str_is(piece, word) ? str(with) : piece);
    }
    return has_word ? proposer_format(proposer, "%s", buf_text(&changed)) : NULL;
}

static bool is_overloaded(const SyntaxTree *tree, const SyntaxNode *function)
{
    FOR_EACH (other, &tree->nodes)
        if (other->kind == SYNTAX_FUNCTION && other->parent == function->parent &&
            other != function && !strcmp(other->name, function->name) &&
            node_child(other, PLACE_BODY) && node_child(function, PLACE_BODY))
            return true;
    return false;
}

/* Whether another type there would not compile. */
static bool is_fixed(const Retyper *retyper, const SyntaxNode *type)
{
    const SyntaxNode *owner = type->parent;

    while (owner->kind == SYNTAX_TYPE)
        owner = owner->parent;
    const SyntaxNode *value = node_child(owner, PLACE_VALUE);
    if (value && value->flags & IS_COMPILE_TIME && retyper->how->sort == SORT_INTEGER &&
        retyper->how->to)
        return true;
    return owner->place == PLACE_PARAMETER && owner->parent->kind == SYNTAX_FUNCTION &&
           (!strcmp(owner->parent->name, "main") ||
            text_matches(owner->parent->name, "^operator *(\\+\\+|--)") ||
            is_overloaded(retyper->proposer->tree, owner->parent));
}

/* What the type becomes, or NULL. An alias such as `vi` is spelt out. */
static const char *new_text(const Retyper *retyper, const SyntaxNode *type)
{
    const SyntaxNode *owner = type->parent;

    if (type->kind != SYNTAX_TYPE || !(type->flags & IS_WRITTEN) || type->flags & IS_UNUSED ||
        type->file != retyper->file || type->first || node_is(owner, SYNTAX_FUNCTION, "main") ||
        str_contains(tree_text(retyper->proposer->tree, type->file, type->bytes), "auto"))
        return NULL;
    if (is_fixed(retyper, type))
        return NULL;
    /* As in `int(x)`, where a type of two words needs brackets. */
    if (owner->kind == SYNTAX_CAST && owner->bytes.first == type->bytes.first &&
        type->type.sort == retyper->how->sort && type->type.bits == retyper->how->bits)
        return proposer_format(retyper->proposer, "(%s)", retyper->to);
    if (type->type.sort == retyper->how->sort && type->type.bits == retyper->how->bits)
        return type->type.is_unsigned ? "unsigned long long" : retyper->to;
    if (type_is_number(type->type) ||
        (retyper->only == NULL && type->declaration && type->declaration->kind == SYNTAX_ALIAS))
        return NULL;
    return replace_word(retyper->proposer, type->type.name, retyper->how->word, retyper->to);
}

/* The splice that changes the declaration's type, or NULL. */
static const Splice *splice_of(const Retyper *retyper, const SyntaxNode *declaration)
{
    const SyntaxNode *type = node_child(declaration, PLACE_TYPE);

    FOR_EACH (splice, &retyper->splices)
        if (type && type->file == retyper->file && bytes_hold(type->bytes, splice->bytes))
            return splice;
    return NULL;
}

/* The splice that changes the expression's type, or NULL. */
static const Splice *splice_behind(const Retyper *retyper, const SyntaxNode *expression)
{
    if (node_is(expression, SYNTAX_BINARY, COMPARISONS " " LOGICAL_JOINTS) ||
        node_is(expression, SYNTAX_UNARY, "!"))
        return NULL;
    if (expression->kind == SYNTAX_CAST)
        return splice_of(retyper, expression);
    const Splice *found = splice_of(retyper, expression->declaration);
    bool passes_type =
        expression->kind != SYNTAX_CALL || node_is(expression, SYNTAX_CALL, "min max abs");
    for (const SyntaxNode *child = expression->first; child && !found && passes_type;
         child = child->next)
        if (child->place != PLACE_INDEX && child->place != PLACE_CONDITION)
            found = splice_behind(retyper, child);
    return found;
}

static void fit_format(Retyper *retyper, const SyntaxNode *call, Splice *added, size_t room,
                       size_t *count)
{
    AUTO(Format) format = format_of(retyper->proposer->tree, call);
    const char *with = format.is_read ? retyper->how->read : retyper->how->printed;

    FOR_EACH (conversion, &format.conversions) {
        const Splice *cause =
            conversion->argument ? splice_behind(retyper, conversion->argument) : NULL;
        if (cause && with && strchr(retyper->how->letters, conversion->letter) && *count < room)
            added[(*count)++] = (Splice){conversion->bytes, with, cause->part};
    }
}

static void fit_extreme(Retyper *retyper, const SyntaxNode *call, Splice *added, size_t *count)
{
    const SyntaxNode *callee = node_child(call, PLACE_CALLEE),
                     *left = node_child(call, PLACE_ARGUMENT),
                     *right = node_nth_child(call, PLACE_ARGUMENT, 1);

    if (!node_is(callee, SYNTAX_NAME, "min max") || callee->declaration || !right ||
        !(callee->flags & IS_WRITTEN) || callee->bytes.end != callee->mark.end ||
        call->type.sort != retyper->how->sort || call->type.bits != retyper->how->bits)
        return;
    const Splice *first = splice_behind(retyper, left), *second = splice_behind(retyper, right);
    if (!first != !second)
        added[(*count)++] = (Splice){{callee->mark.end, callee->mark.end},
                                     proposer_format(retyper->proposer, "<%s>", retyper->to),
                                     (first ? first : second)->part};
}

static void add_once(Retyper *retyper, Splice splice)
{
    FOR_EACH (known, &retyper->splices)
        if (known->bytes.first == splice.bytes.first)
            return;
    PUSH(&retyper->splices, splice);
}

void retype(Proposer *proposer, const Retyping *how, const SyntaxNode *node, int cost)
{
    enum { MOST_CONVERSIONS = 32 };
    const SyntaxNode *only = node->kind == SYNTAX_FILE ? NULL : node;
    Retyper retyper = {proposer,
                       how,
                       how->to ? how->to : only ? wide_type_name(proposer, only) : "long long",
                       only,
                       node->file,
                       .splices = {0}};
    EditSort sort = how->sort_of_all;

    FOR_EACH_WITHIN (type, node) {
        const char *with = new_text(&retyper, type);
        if (with)
            add_once(&retyper, (Splice){type->bytes, with, only ? 0 : (int)retyper.splices.count});
    }
    FOR_EACH (call, &proposer->tree->nodes) {
        Splice added[MOST_CONVERSIONS];
        size_t count = 0;
        if (call->kind != SYNTAX_CALL || call->file != node->file || !retyper.splices.count)
            continue;
        fit_extreme(&retyper, call, added, &count);
        fit_format(&retyper, call, added, COUNT(added), &count);
        for (size_t i = 0; i < count; i++)
            add_once(&retyper, added[i]);
    }
    sort.cost = cost ? cost : sort.cost;
    if (retyper.splices.count)
        propose_splices(proposer, sort, node, retyper.splices.items, retyper.splices.count);
    free(retyper.splices.items);
}
