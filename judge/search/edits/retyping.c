#include "search/edits/retyping.h"

#include "search/edits/formats.h"

/* A type seldom changes alone: the formats that print or read the variable must follow, and a `min`
 * or `max` of it with a value of the old type must be told the new one. Each of these edits costs a
 * build, so one changes all places at once, and single places are proposed only where the code
 * gives a reason. */

enum { INT_BITS = 32, WIDE_BITS = 64 };

typedef struct {
    ValueSort sort;
    int bits;
    const char *word;           /* The old type, as it stands within the name of another. */
    const char *to;             /* NULL for the wide type. */
    const char *letters;        /* What the old type's conversions end in. */
    const char *printed, *read; /* The new type's conversions; NULL to keep one. */
    EditSort sort_of_all;
} Retyping;

#define TOO_NARROW "a value does not fit in an `int`"
static const Retyping
    WIDENING = {SORT_INTEGER, INT_BITS,
                "int",        NULL,
                "di",         "%lld",
                "%lld",       {COST_PLAIN + 1, EDIT_DECLARES | EDIT_WIDENS, .mistake = TOO_NARROW}},
    TO_DOUBLE = {SORT_REAL,
                 INT_BITS,
                 "float",
                 "double",
                 "f",
                 NULL,
                 "%lf",
                 {COST_PLAIN + 1, EDIT_DECLARES, .mistake = "a `float` has too few digits"}},
    TO_FLOAT = {SORT_REAL, WIDE_BITS, "double", "float",
                "f",       NULL,      "%f",     {.cost = COST_BOLD, EDIT_DECLARES}},
    TO_LONG_DOUBLE = {SORT_REAL,
                      WIDE_BITS,
                      "double",
                      "long double",
                      "f",
                      "%.10Lf",
                      "%Lf",
                      {COST_BOLD, EDIT_DECLARES, .mistake = "a `double` has too few digits"}},
    TO_REAL = {SORT_INTEGER, INT_BITS, "int", "double",
               "di",         "%.0f",   "%lf", {.cost = COST_RARE, EDIT_DECLARES}},
    FLOAT_TO_INTEGER = {SORT_REAL, INT_BITS, "float", "int",
                        "f",       "%d",     "%d",    {.cost = COST_RARE + 1, EDIT_DECLARES}};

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
    if (value && value->flags & IS_COMPILE_TIME && retyper->how == &TO_REAL)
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
    if (node_is(expression, SYNTAX_BINARY, "< <= > >= == != && ||") ||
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

static void retype(Proposer *proposer, const Retyping *how, const SyntaxNode *node, int cost)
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

    FOR_EACH_WITHIN(type, node)
    {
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

/* The variable or function whose value, or one of whose elements, the expression is. */
static const SyntaxNode *holder_of(const SyntaxNode *expression)
{
    for (expression = node_bare(expression);
         expression && (expression->kind == SYNTAX_INDEX || !expression->declaration);)
        expression = node_bare(node_child(expression, PLACE_OBJECT));
    return expression ? expression->declaration : NULL;
}

/* What the value is stored in or returned from; or NULL. */
static const SyntaxNode *receiver_of(const SyntaxNode *value)
{
    const SyntaxNode *parent = value->parent;
    int number = 0;

    if (parent->kind == SYNTAX_ASSIGN && value->place == PLACE_RIGHT)
        return holder_of(parent->first);
    if (parent->kind == SYNTAX_VARIABLE && value->place == PLACE_VALUE)
        return parent;
    if (parent->kind == SYNTAX_RETURN)
        return node_function(parent);
    if (parent->kind != SYNTAX_CALL || value->place != PLACE_ARGUMENT)
        return NULL;
    while (node_nth_child(parent, PLACE_ARGUMENT, number) != value)
        number++;
    return parent->declaration ? node_nth_child(parent->declaration, PLACE_PARAMETER, number)
                               : holder_of(node_child(parent, PLACE_CALLEE));
}

typedef struct {
    bool is_wide, is_real, is_summed, is_multiplied;
} Intake;

static Intake intake_of(const SyntaxTree *tree, const SyntaxNode *declaration)
{
    Intake intake = {false};

    FOR_EACH (node, &tree->nodes) {
        if (!node_is_expression(node) || node->flags & IS_UNUSED)
            continue;
        intake.is_multiplied |= node_is(node->parent, SYNTAX_BINARY, "* <<") &&
                                type_is_narrow(node->parent->type) &&
                                holder_of(node) == declaration;
        if (receiver_of(node) != declaration)
            continue;
        intake.is_wide |= node->type.sort == SORT_INTEGER && node->type.bits > INT_BITS &&
                          !node_is(node_bare(node), SYNTAX_CALL, "size length strlen");
        intake.is_real |=
            node->type.sort == SORT_REAL || node_is(node_bare(node), SYNTAX_BINARY, "/");
        intake.is_summed |= (node_is(node->parent, SYNTAX_ASSIGN, "+= -= *= <<=") ||
                             node_is(node_bare(node), SYNTAX_BINARY, "+ *")) &&
                            node_loop(node);
    }
    return intake;
}

static void retype_one(Proposer *proposer, const SyntaxNode *declaration, const SyntaxNode *type)
{
    Intake intake = intake_of(proposer->tree, declaration);

    if (intake.is_wide || intake.is_summed || intake.is_multiplied)
        retype(proposer, &WIDENING, type,
               intake.is_wide     ? COST_USUAL
               : intake.is_summed ? COST_RARE
                                  : COST_RARE + 1);
    if (intake.is_real)
        retype(proposer, &TO_REAL, type, 0);
    if (proposer->tree->dialect == DIALECT_C)
        retype(proposer, &FLOAT_TO_INTEGER, type, 0);
}

static void propose_other_words(Proposer *proposer, const SyntaxNode *type)
{
    static const struct {
        const char *written, *meant;
        int cost;
    } words[] = {
        {"char", "int", COST_RARE},          {"bool", "int", COST_RARE},
        {"short", "int", COST_PLAIN},        {"size_t", "int", COST_RARE},
        {"unsigned", "int", COST_RARE},      {"set", "multiset", COST_PLAIN + 1},
        {"multiset", "set", COST_PLAIN + 1}, {"unordered_map", "map", COST_RARE},
        {"unordered_set", "set", COST_RARE}, {"greater", "less", COST_PLAIN},
        {"less", "greater", COST_PLAIN},
    };
    Str text = tree_text(proposer->tree, type->file, type->bytes);

    str_take_prefix(&text, "std::");
    int first = type->bytes.end - (int)text.length;
    for (size_t i = 0; i < COUNT(words); i++) {
        Str rest = text;
        if (str_take_prefix(&rest, words[i].written) && (!rest.length || rest.data[0] == '<'))
            propose(proposer, (EditSort){.cost = words[i].cost, EDIT_DECLARES}, type,
                    (Bytes){first, type->bytes.end - (int)rest.length}, "%s", words[i].meant);
    }
    if (str_take_prefix(&text, "priority_queue") && type->first && !type->first->next) {
        const char *element = proposer_text(proposer, type->first);
        propose(proposer,
                (EditSort){COST_PLAIN + 1, EDIT_DECLARES,
                           .mistake = "a priority queue gives its largest first"},
                type, type->first->bytes, "%s, std::vector<%s>, std::greater<%s>", element, element,
                element);
    }
}

static void propose_narrower(Proposer *proposer, const SyntaxNode *type)
{
    static const struct {
        ValueSort sort;
        int bits;
        bool is_unsigned;
        const char *types;
    } narrower[] = {
        {SORT_INTEGER, 64, false, "int,short"},
        {SORT_INTEGER, 64, true, "unsigned,unsigned short"},
        {SORT_INTEGER, 32, false, "short,signed char,unsigned char"},
        {SORT_INTEGER, 32, true, "unsigned short,unsigned char"},
        {SORT_INTEGER, 16, false, "signed char,unsigned char"},
        {SORT_INTEGER, 16, true, "unsigned char"},
        {SORT_REAL, 64, false, "float"},
    };

    for (size_t i = 0; i < COUNT(narrower); i++) {
        if (type->type.sort != narrower[i].sort || type->type.bits != narrower[i].bits ||
            type->type.is_unsigned != narrower[i].is_unsigned)
            continue;
        for (Str rest = str(narrower[i].types), each; str_split(&rest, ',', &each);)
            propose(proposer,
                    (EditSort){.cost = COST_RARE, EDIT_DECLARES | EDIT_ONLY_BREAKS, "narrower"},
                    type, type->bytes, "%.*s", STR_ARGS(each));
    }
}

/* A loop's variable or a parameter that is changed, though it is only a copy. */
static void propose_reference(Proposer *proposer, const SyntaxNode *variable)
{
    if (proposer->tree->dialect != DIALECT_CPP || variable->flags & (IS_REFERENCE | IS_CONSTANT) ||
        !(variable->flags & IS_WRITTEN) || variable->type.sort == SORT_ARRAY ||
        strchr(proposer_text(proposer, variable), '&') ||
        (variable->place != PLACE_TARGET && variable->place != PLACE_PARAMETER))
        return;
    FOR_EACH_WITHIN(use, variable->parent)
    if (use->flags & IS_TARGET && holder_of(use) == variable && variable->mark.end) {
        propose(proposer,
                (EditSort){COST_PLAIN, EDIT_DECLARES,
                           .mistake = "a copy is changed, and not the original"},
                variable, (Bytes){variable->mark.first, variable->mark.first}, "&");
        return;
    }
}

void propose_retypings(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *type = node_child(node, PLACE_TYPE);

    if (node->kind == SYNTAX_FILE) {
        retype(proposer, &WIDENING, node, 0);
        retype(proposer, &TO_DOUBLE, node, 0);
        retype(proposer, &TO_FLOAT, node, 0);
        retype(proposer, &TO_LONG_DOUBLE, node, 0);
    }
    if (node->kind == SYNTAX_VARIABLE)
        propose_reference(proposer, node);
    if (type && node_is(node, SYNTAX_FUNCTION, "main") && type->type.sort == SORT_VOID)
        propose(proposer,
                (EditSort){COST_USUAL, EDIT_DECLARES, .mistake = "`main` returns no status"}, type,
                type->bytes, "int");
    if (type && (node->kind == SYNTAX_VARIABLE || node->kind == SYNTAX_FUNCTION))
        retype_one(proposer, node, type);
    if (node->kind == SYNTAX_TYPE && node->flags & IS_WRITTEN &&
        !node_is(node->parent, SYNTAX_FUNCTION, "main")) {
        propose_other_words(proposer, node);
        propose_narrower(proposer, node);
    }
}
