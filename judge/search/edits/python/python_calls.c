#include "search/edits/python/python_calls.h"

#include "search/edits/python/python_terms.h"

/* Each of a row's names may be meant for any other. names.c has those that C++ has too. */
static const struct {
    const char *names;
    const char *receivers; /* As for python_type_is, or NULL for any. */
    int cost;
} CONFUSED[] = {

    {"append extend", "list", COST_BOLD},

    {"index rindex", "str", COST_PLAIN},
    {"index find", "str", COST_RARE},
    {"remove discard", "set ?", COST_PLAIN},
    {"sort reverse", NULL, COST_PLAIN + 1},
    {"strip lstrip rstrip", NULL, COST_RARE},

    {"startswith endswith", NULL, COST_PLAIN},
    {"ljust rjust", NULL, COST_PLAIN},
    {"keys values", NULL, COST_PLAIN + 1},
    {"issubset issuperset", NULL, COST_PLAIN},
    {"union intersection", NULL, COST_PLAIN},

    {"sum len", NULL, COST_RARE},
    {"list set sorted", NULL, COST_PLAIN + 1},
    {"reversed sorted", NULL, COST_RARE},
    {"int float", NULL, COST_RARE},
};

/* These are a module's, so the other name may need an import. */
static const struct {
    const char *module, *names;
} CONFUSED_IN_MODULES[] = {
    {"bisect", "bisect_left bisect_right"},
    {"itertools", "permutations combinations combinations_with_replacement"},
    {"math", "gcd lcm"},
    {"math", "comb perm"},

};

static const struct {
    const char *names;
    int count; /* Of its arguments without keywords, or NONE for any. */
    const char *argument;
    int cost;
} MISSING[] = {
    {"sort sorted", NONE, "reverse=True", COST_PLAIN},
    {"pop", 0, "0", COST_PLAIN},
    {"enumerate", 1, "1", COST_PLAIN},
    {"int", 1, "2", COST_BOLD + 1},
    {"min max", 1, "default=0", COST_RARE},
    {"min max", 1, "default=-1", COST_BOLD},
    {"replace", 2, "1", COST_RARE},
    {"print", NONE, "end=''", COST_RARE},
    {"print", NONE, "end=' '", COST_RARE},
};

/* For elements that have parts. */
static const char *const KEYS[] = {"lambda x: x[1]", "lambda x: x[0]", "lambda x: (x[0], -x[1])",
                                   "lambda x: (-x[0], x[1])", "lambda x: (x[1], x[0])"};

static const char *arguments_text(Proposer *proposer, const SyntaxNode *call)
{
    const char *text = "";

    for (const SyntaxNode *argument = call->first->next; argument; argument = argument->next)
        text = proposer_format(proposer, "%s%s%s", text, *text ? ", " : "",
                               proposer_text(proposer, argument));
    return text;
}

static void rename_callee(Proposer *proposer, const SyntaxNode *call)
{
    const SyntaxNode *receiver = python_receiver(call);

    for (size_t i = 0; i < COUNT(CONFUSED); i++) {
        if (!node_is(call, SYNTAX_CALL, CONFUSED[i].names) ||
            (CONFUSED[i].receivers &&
             !(receiver && python_type_is(receiver, CONFUSED[i].receivers))))
            continue;
        for (Str rest = str(CONFUSED[i].names), name; str_token(&rest, &name);)
            propose(proposer, (EditSort){.cost = CONFUSED[i].cost}, call, call->mark, "%.*s",
                    STR_ARGS(name));
    }
    for (size_t i = 0; i < COUNT(CONFUSED_IN_MODULES); i++) {
        const char *module = CONFUSED_IN_MODULES[i].module;
        const EditSort sort = {COST_PLAIN, .slip = strcmp(module, "bisect") ? NULL : "bound"};
        if (!node_is(call, SYNTAX_CALL, CONFUSED_IN_MODULES[i].names) &&
            !(node_is(call, SYNTAX_CALL, module) && !call->declaration))
            continue;
        for (Str rest = str(CONFUSED_IN_MODULES[i].names), name; str_token(&rest, &name);)
            if (receiver)
                propose(proposer, sort, call, call->mark, "%.*s", STR_ARGS(name));
            else if (!str_is(name, call->name))
                propose_library_call(proposer, sort, call, module,
                                     proposer_format(proposer, "%.*s", STR_ARGS(name)),
                                     arguments_text(proposer, call));
    }
}

static void add_arguments(Proposer *proposer, const SyntaxNode *call)
{
    for (size_t i = 0; i < COUNT(MISSING); i++) {
        AUTO(Text) keyword =
            str_copy((Str){MISSING[i].argument, strcspn(MISSING[i].argument, "=")});
        if (node_is(call, SYNTAX_CALL, MISSING[i].names) && !python_keyword(call, keyword) &&
            (MISSING[i].count == NONE || MISSING[i].count == python_argument_count(call)))
            propose_last_argument(proposer, (EditSort){.cost = MISSING[i].cost}, call,
                                  MISSING[i].argument);
    }
}

static void drop_arguments(Proposer *proposer, const SyntaxNode *call)
{
    int count = python_argument_count(call);
    bool takes_any = node_is(call, SYNTAX_CALL, "print")
                         ? count > 1
                         : node_is(call, SYNTAX_CALL, "min max") && count > 2;

    for (const SyntaxNode *argument = call->first->next; argument; argument = argument->next) {
        if (node_is(argument, SYNTAX_KEYWORD, "reverse key"))
            propose_without_argument(proposer, (EditSort){COST_PLAIN, .slip = "deleted"}, argument);
        else if (node_is(call, SYNTAX_CALL, "input"))
            propose_without_argument(
                proposer, (EditSort){COST_USUAL, .mistake = "a prompt is part of the output"},
                argument);
        else if (argument->kind == SYNTAX_KEYWORD || takes_any ||
                 node_is(call, SYNTAX_CALL, "pop split") ||
                 (node_is(call, SYNTAX_CALL, "enumerate round") && argument != call->first->next))
            propose_without_argument(proposer, (EditSort){.cost = COST_PLAIN + 1}, argument);
    }
}

static void change_key(Proposer *proposer, const SyntaxNode *call)
{
    const SyntaxNode *values =
        python_receiver(call) ? python_receiver(call) : python_argument(call, 0);
    const SyntaxNode *key = python_keyword(call, "key");

    if (!values)
        return;
    bool is_text = strstr(values->type.name, "[str]") && !strstr(values->type.name, "]]");
    bool has_parts = !text_matches(values->type.name, "^str$|^[a-z]+\\[(int|float|str)\\]$");
    const char *const text_keys[] = {"int", "len"};
    for (size_t i = 0; i < (is_text ? COUNT(text_keys) : has_parts ? COUNT(KEYS) : 0); i++) {
        const char *function = is_text ? text_keys[i] : KEYS[i];
        const EditSort sort = {.cost = i ? COST_RARE : COST_PLAIN + 1};
        if (key)
            propose(proposer, sort, call, key->first->bytes, "%s", function);
        else
            propose_last_argument(proposer, sort, call,
                                  proposer_format(proposer, "key=%s", function));
    }
}

static void change_print(Proposer *proposer, const SyntaxNode *call)
{
    const EditSort starred = {
        COST_USUAL,
        .mistake = "a list is printed with its brackets and commas, unless it has a star"};
    bool has_several = python_argument_count(call) > 1, has_separator = python_keyword(call, "sep");

    for (const SyntaxNode *argument = python_argument(call, 0);
         argument && argument->kind != SYNTAX_KEYWORD; argument = argument->next) {
        const char *text = proposer_operand(proposer, argument, "<");
        if (node_is(argument, SYNTAX_OTHER_EXPRESSION, "*")) {
            has_several = true;
            propose_inner(proposer, (EditSort){.cost = COST_RARE}, argument, argument->first);
        } else if (argument->type.sort == SORT_CONTAINER || argument->type.sort == SORT_UNKNOWN) {
            propose(proposer, starred, call, argument->bytes, "*%s", text);
            if (!argument->next)
                propose(proposer, (EditSort){COST_PLAIN, .mistake = starred.mistake}, call,
                        argument->bytes, "*%s, sep='\\n'", text);
        } else if (node_is(argument, SYNTAX_CALL, "join") && python_argument(argument, 0)) {
            propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, call, argument->bytes, "*%s",
                    proposer_operand(proposer, python_argument(argument, 0), "<"));
        } else if (argument->type.sort == SORT_TEXT && argument->kind != SYNTAX_STRING) {
            propose(proposer, (EditSort){.cost = COST_RARE}, call, argument->bytes, "*%s", text);
        }
    }
    if (has_several && !has_separator) {
        propose_last_argument(proposer, (EditSort){.cost = COST_PLAIN}, call, "sep=''");
        propose_last_argument(proposer, (EditSort){.cost = COST_PLAIN + 1}, call, "sep='\\n'");
    }
}

/* Whether it names a function where a value or an effect is wanted. */
static bool lacks_brackets(const SyntaxNode *node)
{
    if (node->place == PLACE_CALLEE || node->place == PLACE_OBJECT || node->flags & IS_TARGET)
        return false;
    if (node->parent->kind == SYNTAX_EFFECT)
        return node->type.sort == SORT_UNKNOWN || node->type.sort == SORT_FUNCTION;
    return node->kind == SYNTAX_MEMBER && !node->declaration &&
           python_type_is(node->first, "str list set dict deque") &&
           node->parent->kind != SYNTAX_KEYWORD;
}

void propose_python_calls(Proposer *proposer, const SyntaxNode *node)
{
    if ((node->kind == SYNTAX_NAME || node->kind == SYNTAX_MEMBER) && lacks_brackets(node))
        propose(proposer,
                (EditSort){COST_USUAL, .mistake = "without brackets, a function is not called"},
                node, (Bytes){node->bytes.end, node->bytes.end}, "()");
    if (node->kind != SYNTAX_CALL)
        return;
    rename_callee(proposer, node);
    add_arguments(proposer, node);
    drop_arguments(proposer, node);
    if (node_is(node, SYNTAX_CALL, "sort sorted"))
        change_key(proposer, node);
    if (node_is(node, SYNTAX_CALL, "print"))
        change_print(proposer, node);
    if (node_is(node, SYNTAX_CALL, "map") &&
        python_text_is(proposer, python_argument(node, 0), "int"))
        propose(proposer,
                (EditSort){COST_RARE, .mistake = "the input counts from 1, and a list from 0"},
                node, python_argument(node, 0)->bytes, "lambda x: int(x) - 1");
}
