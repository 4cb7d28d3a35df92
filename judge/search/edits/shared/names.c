#include "search/edits/shared/names.h"

#include "search/edits/shapes.h"

/* By its place among the variables that could stand there, the most relevant first. */
static const int COST_BY_RANK[] = {2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6};
enum { MOST_RENAMINGS = 5, MOST_USES = 16, MOST_SIBLINGS = 8 };

/* Each pair is confused both ways. The other must be known: `needs` is in the source. */
static const struct {
    const char *one, *other, *needs;
} CONFUSABLE[] = {
    {"min", "max", ""},
    {"fmin", "fmax", ""},
    {"min_element", "max_element", ""},
    {"lower_bound", "upper_bound", ""},
    {"floor", "ceil", ""},
    {"floor", "round", ""},
    {"ceil", "round", ""},
    {"toupper", "tolower", ""},
    {"isupper", "islower", ""},
    {"isalpha", "isalnum", ""},
    {"sin", "cos", ""},
    {"log", "log2", ""},
    {"log", "log10", ""},
    {"log2", "log10", ""},
    {"gcd", "lcm", ""},
    {"next_permutation", "prev_permutation", ""},
    {"any", "all", ""},
    {"any_of", "all_of", ""},
    {"front", "back", ""},
    {"find", "rfind", ""},
    {"upper", "lower", ""},
    {"bisect_left", "bisect_right", ""},
    {"push_back", "push_front", "deque"},
    {"pop_back", "pop_front", "deque"},
    {"append", "appendleft", "deque"},
    {"pop", "popleft", "deque"},
};

static bool is_variable(const SyntaxNode *declaration)
{
    return declaration && (declaration->kind == SYNTAX_VARIABLE ||
                           declaration->kind == SYNTAX_NAME || declaration->kind == SYNTAX_MACRO);
}

/* A variable or a constant that is named, and not declared, in just these bytes. */
static bool is_use(const SyntaxNode *node)
{
    const SyntaxNode *declaration = node->declaration;

    if (!has_mark(node) || !is_variable(declaration) || node->flags & IS_REPEATED ||
        node->mark.first != node->bytes.first || node->mark.end != node->bytes.end)
        return false;
    if (node->kind == SYNTAX_EXPANSION)
        return type_is_number(node->type);
    return node->kind == SYNTAX_NAME &&
           (declaration->kind == SYNTAX_NAME || !bytes_hold(declaration->bytes, node->bytes) ||
            declaration->file != node->file);
}

static bool can_stand_in_python(const Proposer *proposer, const SyntaxNode *use,
                                const Variable *variable)
{
    Usage own = proposer_usage(proposer, use->declaration);
    Usage other = proposer_usage(proposer, variable->declaration);
    ValueSort sort = use->type.sort, others = variable->type.sort;

    if (own.is_called != other.is_called)
        return false;
    if (sort != SORT_UNKNOWN && others != SORT_UNKNOWN)
        return type_is_number(use->type) ? type_is_number(variable->type)
                                         : sort == others && (own.depth > 1) == (other.depth > 1);
    if (own.is_collection && other.is_collection)
        return (own.depth > 1) == (other.depth > 1);
    return may_be_number(proposer, use) == variable_may_be_number(proposer, variable);
}

static bool can_stand_for(const Proposer *proposer, const SyntaxNode *use, const Variable *variable)
{
    const SyntaxNode *user = with_brackets(use)->parent;
    ValueType type = variable->type;

    if (variable->declaration == use->declaration)
        return false;
    if (is_python(proposer))
        return can_stand_in_python(proposer, use, variable);
    if (variable->is_constant ? node_is_target(use) : use->flags & IS_COMPILE_TIME)
        return false;
    if (types_equal(type, use->type))
        return type.sort != SORT_STREAM;
    if (type_is_number(use->type)) {
        bool is_bound = node_is_target(use) && user->kind != SYNTAX_ASSIGN &&
                        !node_is(user, SYNTAX_UNARY, "++ --") && user->type.sort != SORT_STREAM;
        return !is_bound && !has_fixed_type(proposer->tree, use) && type_is_number(type) &&
               (type.sort == use->type.sort || (type.sort == SORT_INTEGER && !node_is_target(use)));
    }
    Usage own = proposer_usage(proposer, use->declaration);
    Usage other = proposer_usage(proposer, variable->declaration);
    return user->kind == SYNTAX_INDEX && own.depth && own.depth == other.depth &&
           (type.sort == use->type.sort || type.sort == SORT_ARRAY) &&
           (types_equal(own.element, other.element) ||
            (own.element.sort == SORT_INTEGER && other.element.sort == SORT_INTEGER));
}

/* Such as x1 and y1, or lo and lo2. */
static bool look_alike(const char *a, const char *b)
{
    size_t length = strlen(a), differences = 0;

    if (length != strlen(b))
        return MIN(length, strlen(b)) > 1 && (text_starts_with(a, b) || text_starts_with(b, a));
    for (size_t i = 0; i < length; i++)
        differences += (a[i] | ' ') != (b[i] | ' ');
    return differences < MIN(length, 2);
}

static EditSort sort_for(int cost, const SyntaxNode *use, const Variable *variable)
{
    return (EditSort){.cost = cost, types_equal(use->type, variable->type) ? 0 : EDIT_RETYPES};
}

/* The innermost node that is still of its type when the name's own type changes. */
static const SyntaxNode *with_indexes(const SyntaxNode *use)
{
    while (use->place == PLACE_OBJECT && use->parent->kind == SYNTAX_INDEX &&
           is_written(use->parent))
        use = use->parent;
    return use;
}

/* Renames every use in the statement, but not in those within it. The two may also trade places. */
static void rename_in_statement(Proposer *proposer, const SyntaxNode *use, const Variable *variable,
                                bool trades)
{
    const SyntaxNode *statement = node_statement(use), *holder = use;
    Splice splices[MOST_USES];
    int count = 0, traded = 0;

    FOR_EACH_WITHIN (other, statement) {
        bool is_own = other->declaration == use->declaration;
        if (!(is_own || (trades && other->declaration == variable->declaration)) ||
            !is_use(other) || node_statement(other) != statement || other->flags & IS_IN_DEFINITION)
            continue;
        if (count == MOST_USES || (is_own && other < use) ||
            (is_own && !can_stand_for(proposer, other, variable)) ||
            (!is_own &&
             (other < use || !(is_python(proposer) || types_equal(other->type, use->type)))))
            return;
        splices[count++] = (Splice){other->bytes, is_own ? variable->name : use->name, 0};
        traded += !is_own;
        while (!node_holds(holder, other) || !is_written(holder) ||
               is_chain_link(proposer->tree, holder) || holder->flags & IS_IN_DEFINITION)
            if (!(holder = holder->parent))
                return;
    }
    if (is_python(proposer) && (node_is_target(holder) || holder->kind == SYNTAX_ASSIGN))
        holder = statement;
    if (count > 1 && (!trades || traded))
        propose_splices(proposer, sort_for(COST_PLAIN + 1 + !trades, use, variable), holder,
                        splices, (size_t)count);
}

/* Nobody means `a < a`, `a - a` or `a = a`. */
static bool meets_itself(const SyntaxNode *use, const Variable *variable)
{
    const SyntaxNode *other = node_bare(other_operand(use));

    return other && other->declaration == variable->declaration && !other->first &&
           !strchr("+*", *with_brackets(use)->parent->name);
}

static int cost_of(const Proposer *proposer, const SyntaxNode *use, const Variable *variable,
                   size_t rank)
{
    const SyntaxNode *other = variable->declaration;
    bool is_rarely_set = is_counter(other) || proposer_usage(proposer, other).changes <= 1;
    bool is_odd_target = node_is_target(use) && type_is_number(use->type) && is_rarely_set &&
                         !is_counter(use->declaration);
    bool is_read = node_is_target(use) && reads_input(node_statement(use));
    bool changes_sort =
        !is_python(proposer) && type_is_number(use->type) && use->type.sort != variable->type.sort;
    int cost = look_alike(use->name, variable->name) ? COST_PLAIN : COST_BY_RANK[rank];

    return cost +
           (is_odd_target || is_read || changes_sort || use->declaration == use ? COST_PLAIN : 0);
}

static void change_variable(Proposer *proposer, const SyntaxNode *use)
{
    const SyntaxNode *statement = node_statement(use);

    size_t rank = 0;

    FOR_EACH (variable, proposer_scope(proposer, use)) {
        if (rank == COUNT(COST_BY_RANK) || !can_stand_for(proposer, use, variable))
            continue;
        if (!meets_itself(use, variable))
            propose(proposer, sort_for(cost_of(proposer, use, variable, rank), use, variable),
                    with_indexes(use), use->bytes, "%s", variable->name);
        if (rank++ < MOST_RENAMINGS && statement && use->declaration != use)
            rename_in_statement(proposer, use, variable, false);
        if (variable->nearness == NEAR_STATEMENT && statement)
            rename_in_statement(proposer, use, variable, true);
    }
}

/* Whether the functions take and give the same types, or in Python as many arguments. */
static bool have_same_signature(const Proposer *proposer, const SyntaxNode *a, const SyntaxNode *b)
{
    for (int i = 0;; i++) {
        const SyntaxNode *first = node_nth_child(a, PLACE_PARAMETER, i);
        const SyntaxNode *second = node_nth_child(b, PLACE_PARAMETER, i);
        if (!first || !second)
            return !first && !second && (is_python(proposer) || types_equal(a->type, b->type));
        if (!is_python(proposer) && !types_equal(first->type, second->type))
            return false;
    }
}

/* The call, if the node is what it calls. A function's name alone is no value to switch. */
static const SyntaxNode *with_call(const SyntaxNode *node)
{
    return node->place == PLACE_CALLEE && is_written(node->parent) ? node->parent : node;
}

/* Another field or function that is declared beside this one. */
static void change_to_sibling(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *own = node->declaration, *holder = own->parent;
    int tried = 0;

    if (holder->kind == SYNTAX_DECLARATION)
        holder = holder->parent;
    for (const SyntaxNode *other = holder + 1; other < holder->after;
         other = other->kind == SYNTAX_DECLARATION ? other + 1 : other->after) {
        if (other->kind != own->kind || !is_word_letter(*other->name) ||
            text_starts_with(other->name, "operator") || text_starts_with(other->name, "__") ||
            !strcmp(other->name, "main") || (holder->kind == SYNTAX_FILE && other > node))
            continue;
        bool fits = own->kind == SYNTAX_FUNCTION ? have_same_signature(proposer, own, other)
                                                 : types_equal(own->type, other->type);
        if (fits && tried++ < MOST_SIBLINGS)
            propose(proposer,
                    (EditSort){.cost = own->kind == SYNTAX_FUNCTION ? COST_RARE : COST_PLAIN},
                    with_call(node), node->mark, "%s", other->name);
    }
}

/* Python's attributes are not declared, so the others are those that the same object is given. */
static void change_attribute(Proposer *proposer, const SyntaxNode *node)
{
    AUTO(Strings) tried = {0};

    FOR_EACH (other, &proposer->tree->nodes)
        if (other->kind == SYNTAX_MEMBER && other->flags & IS_TARGET &&
            tried.count < MOST_SIBLINGS && !strings_contain(&tried, other->name) &&
            have_same_text(proposer->tree, other->first, node->first)) {
            strings_add(&tried, other->name);
            propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node->mark, "%s",
                    other->name);
        }
}

static bool is_known(const Proposer *proposer, const SyntaxNode *node, const char *name,
                     const char *needs)
{
    if (node->kind == SYNTAX_MEMBER && !is_python(proposer)) {
        const char *object = node->first ? node->first->type.name : "";
        return strstr(object, needs) &&
               (!strstr(name, "find") || (node->first && node->first->type.sort == SORT_TEXT));
    }
    if (node->kind == SYNTAX_MEMBER)
        return source_mentions(proposer->tree, needs);
    if (node->declaration) {
        FOR_EACH_BELOW (other, node->declaration->parent)
            if (other->kind == node->declaration->kind && !strcmp(other->name, name))
                return true;
        return false;
    }
    SyntaxNode named = {.name = name};
    return !is_python(proposer) || node_is(&named, named.kind, "min max any all round") ||
           source_mentions(proposer->tree, name) || source_mentions(proposer->tree, "import *");
}

static void change_confusable(Proposer *proposer, const SyntaxNode *node)
{
    for (size_t i = 0; i < COUNT(CONFUSABLE); i++) {
        const char *other = !strcmp(node->name, CONFUSABLE[i].one)     ? CONFUSABLE[i].other
                            : !strcmp(node->name, CONFUSABLE[i].other) ? CONFUSABLE[i].one
                                                                       : NULL;
        if (other && is_known(proposer, node, other, CONFUSABLE[i].needs))
            propose(proposer, (EditSort){.cost = COST_PLAIN}, with_call(node), node->mark, "%s",
                    other);
    }
}

/* The halves of a pair can trade places if they are of one type, or both whole numbers. */
static void change_half(Proposer *proposer, const SyntaxNode *node)
{
    const char *pair = node->first ? strstr(node->first->type.name, "pair<") : NULL;
    const char *alike = proposer_format(proposer, "%s, %s>", node->type.name, node->type.name);
    bool is_alike = pair && strstr(pair, alike);
    bool are_numbers = pair && text_matches(pair, "^pair<(const )?(int|long|long long), "
                                                  "(int|long|long long)>");

    if (pair && text_starts_with(pair, "pair<const ") && node_is_target(node))
        return;
    if (is_alike || (are_numbers && !has_fixed_type(proposer->tree, node)))
        propose(proposer, (EditSort){.cost = COST_PLAIN, is_alike ? 0 : EDIT_RETYPES}, node,
                node->mark, "%s", *node->name == 'f' ? "second" : "first");
}

/* The method's name in `x.begin()`, if it is one of those. */
static const SyntaxNode *method_of(const SyntaxNode *call, const char *names)
{
    const SyntaxNode *callee = node_child(call, PLACE_CALLEE);

    return node_is(callee, SYNTAX_MEMBER, names) && has_mark(callee) ? callee : NULL;
}

static void reverse_range(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *begin = method_of(node, "begin rbegin");
    const SyntaxNode *end = method_of(node->next, "end rend");

    if (!begin || !begin->first || strstr(begin->first->type.name, "unordered"))
        return;
    bool is_forward = *begin->name == 'b';
    Splice first = {begin->mark, is_forward ? "rbegin" : "begin", 0};
    if (!is_written(node->parent))
        return;
    if (end && node_is(node->parent, SYNTAX_CALL, "sort stable_sort"))
        propose_splices(proposer, (EditSort){.cost = COST_PLAIN}, node->parent,
                        SPLICES(first, {end->mark, is_forward ? "rend" : "end", 0}));
    else if (node_is(node->parent, SYNTAX_UNARY, "*") || node->place == PLACE_OBJECT)
        propose_splices(proposer, (EditSort){.cost = COST_PLAIN}, with_call(node->parent), &first,
                        1);
}

void propose_name_edits(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *declaration = node->declaration;

    if (!is_written(node) || is_in_type(node))
        return;
    if (node->kind == SYNTAX_CALL)
        reverse_range(proposer, node);
    if (is_use(node))
        change_variable(proposer, node);
    if (!has_mark(node) || (node->kind != SYNTAX_NAME && node->kind != SYNTAX_MEMBER))
        return;
    if (node->place == PLACE_CALLEE)
        change_confusable(proposer, node);
    if (declaration && (declaration->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_MEMBER))
        change_to_sibling(proposer, node);
    else if (node_is(node, SYNTAX_MEMBER, "first second") && !is_python(proposer))
        change_half(proposer, node);
    else if (node->kind == SYNTAX_MEMBER && is_python(proposer) && node->place != PLACE_CALLEE)
        change_attribute(proposer, node);
}
