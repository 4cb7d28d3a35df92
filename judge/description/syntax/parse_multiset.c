#include "description/syntax/parse_multiset.h"

#include "description/expression.h"

#define FAIL(parser, token, ...) \
    (description_error((parser).description, (token)->place, (parser).err, __VA_ARGS__), NULL)

static const struct {
    const char *name;
    Question question;
} FUNCTIONS[] = {{"size", ASK_SIZE},
                 {"len", ASK_SIZE},
                 {"min", ASK_LEAST},
                 {"max", ASK_GREATEST},
                 {"count", ASK_COPIES}};

int multiset_named(const Description *description, const InputToken *token)
{
    for (int i = 0; i < description->multiset_count && token->kind == INPUT_NAME; i++)
        if (!strcmp(description->multisets[i].name, token->text))
            return i;
    return NONE;
}

bool mentions_multiset(const Description *description, Phrase tokens)
{
    while (tokens.at < tokens.end && multiset_named(description, tokens.at) == NONE)
        tokens.at++;
    return tokens.at < tokens.end;
}

static bool is_too_deep(Phrase tokens)
{
    int depth = 0;

    for (; tokens.at < tokens.end && depth <= DEEPEST_LAYOUT; tokens.at++)
        depth += token_says(tokens.at, "(") + token_says(tokens.at, "[") -
                 token_says(tokens.at, ")") - token_says(tokens.at, "]");
    return depth > DEEPEST_LAYOUT;
}

static const Expression *parse_part(MultisetParser parser, Phrase tokens)
{
    const Expression *part;

    if (is_too_deep(tokens))
        return FAIL(parser, tokens.at, "this is past the limit of %d brackets in a member",
                    DEEPEST_LAYOUT);
    if (!parser.parse_value(parser.description, tokens, parser.scope, &part, parser.err))
        return NULL;
    return part->decimals ? FAIL(parser, tokens.at, "a multiset holds no decimal numbers") : part;
}

/* The first mention decides whether it has single values or pairs. */
static bool settle_width(MultisetParser parser, int multiset, int width, const InputToken *token)
{
    MultisetName *set = &parser.description->multisets[multiset];

    set->width = set->width ? set->width : width;
    return set->width == width || FAIL(parser, token, "elsewhere %s holds %s", set->name,
                                       set->width == 1 ? "single values, and this needs pairs"
                                                       : "pairs, and this needs single values");
}

/* A string counts as its hash, which has no order and is no number. */
static bool settle_kind(MultisetParser parser, int multiset, int part, bool is_string,
                        const InputToken *token)
{
    MultisetName *set = &parser.description->multisets[multiset];

    *(is_string ? &set->has_strings[part] : &set->has_numbers[part]) = true;
    return !set->has_strings[part] || !set->has_numbers[part] ||
           FAIL(parser, token, "%s is taken to hold strings in one place, and numbers in another",
                set->name);
}

const Expression *parse_member(MultisetParser parser, int multiset, Question question,
                               Phrase member)
{
    Expression asked = {.op = OP_MULTISET, .number = question, .over = multiset};

    if (token_says(member.at, "(") &&
        tokens_find((Phrase){member.at + 1, member.end}, ")") + 1 == member.end) {
        parser.description->multisets[multiset].is_unordered |= str_is(member.at->written, "{");
        member = (Phrase){member.at + 1, member.end - 1};
    }
    const InputToken *comma = tokens_find(member, ",");
    bool is_pair = comma < member.end;
    Phrase second = {comma + is_pair, member.end};
    if (tokens_find(second, ",") < member.end)
        return FAIL(parser, member.at,
                    "a multiset holds single values or pairs, and nothing longer");
    if (!settle_width(parser, multiset, 1 + is_pair, member.at) ||
        !(asked.a = parse_part(parser, (Phrase){member.at, comma})) ||
        !settle_kind(parser, multiset, 0, asked.a->op == OP_HASH, member.at))
        return NULL;
    if (is_pair && (!(asked.b = parse_part(parser, second)) ||
                    !settle_kind(parser, multiset, 1, asked.b->op == OP_HASH, second.at)))
        return NULL;
    if (is_pair && !expression_apply(parser.description, OP_ADD, asked.a, asked.b))
        return FAIL(parser, member.at,
                    "these are in different arrays or repetitions, so no row has both");
    return expression_make(parser.description, asked);
}

bool starts_multiset_value(const Description *description, Phrase tokens)
{
    const InputToken *at = tokens.at;

    if (multiset_named(description, at) != NONE)
        return true;
    if (tokens.end - at < 3)
        return false;
    if (token_says(at, "|"))
        return multiset_named(description, at + 1) != NONE && token_says(at + 2, "|");
    return at->kind == INPUT_NAME && token_says(at + 1, "(") &&
           multiset_named(description, at + 2) != NONE && !token_says(at + 3, "[");
}

/* A question that is about no member. */
static const Expression *ask(MultisetParser parser, int multiset, Question question,
                             const InputToken *token)
{
    if (question != ASK_SIZE && (!settle_width(parser, multiset, 1, token) ||
                                 !settle_kind(parser, multiset, 0, false, token)))
        return NULL;
    return expression_make(parser.description,
                           (Expression){.op = OP_MULTISET, .number = question, .over = multiset});
}

const Expression *parse_multiset_value(MultisetParser parser, Phrase *tokens)
{
    const InputToken *at = tokens->at, *name = at;

    while (multiset_named(parser.description, name) == NONE)
        name++;
    int multiset = multiset_named(parser.description, name);
    bool is_indexed = name == at && at + 1 < tokens->end && token_says(at + 1, "[");
    const InputToken *close =
        token_says(at, "|")
            ? name + 1
            : tokens_find((Phrase){name + 1 + is_indexed, tokens->end}, is_indexed ? "]" : ")");
    tokens->at = close + (close < tokens->end);
    if (token_says(at, "|"))
        return ask(parser, multiset, ASK_SIZE, at);
    if (is_indexed && close < tokens->end)
        return parse_member(parser, multiset, ASK_COPIES, (Phrase){at + 2, close});
    for (size_t i = 0; i < COUNT(FUNCTIONS) && name > at && close < tokens->end; i++) {
        Question question = FUNCTIONS[i].question;
        if (!token_says(at, FUNCTIONS[i].name))
            continue;
        if (question == ASK_COPIES && token_says(name + 1, ","))
            return parse_member(parser, multiset, question, (Phrase){name + 2, close});
        if (question != ASK_COPIES && close == name + 1)
            return ask(parser, multiset, question, at);
    }
    return FAIL(parser, at,
                "%s is a multiset; its values are size(%s), min(%s), max(%s) and count(%s, x), and "
                "a rule may say `x in %s`",
                name->text, name->text, name->text, name->text, name->text, name->text);
}

static bool is_connected_test(const Description *description, Phrase tokens)
{
    tokens_take(&tokens, "not");
    return tokens_take(&tokens, "connected") && tokens_take(&tokens, "(") &&
           multiset_named(description, tokens.at) != NONE;
}

bool is_multiset_test(const Description *description, Phrase tokens)
{
    return is_connected_test(description, tokens) ||
           (tokens.end - tokens.at > 2 && token_says(tokens.end - 2, "in") &&
            multiset_named(description, tokens.end - 1) != NONE);
}

/* It takes over the text. */
static bool add_rule(MultisetParser parser, Rules *rules, const Expression *test, char *text,
                     const InputToken *token)
{
    Rule rule = {
        .test = test, .text = arena_keep(parser.description->arena, text), .place = token->place};

    if (!test)
        return false;
    ARENA_PUSH(parser.description->arena, rules, rule);
    return rules->count <= MOST_RULES ||
           FAIL(parser, token, "this is past the limit of %d comparisons", MOST_RULES);
}

static bool parse_connected(MultisetParser parser, Phrase whole, Rules *rules)
{
    Phrase call = whole;
    Question question = tokens_take(&call, "not") ? ASK_APART : ASK_JOINED;
    int multiset = multiset_named(parser.description, call.at + 2);
    MultisetName *set = &parser.description->multisets[multiset];

    if (call.end - call.at < 6 || !token_says(call.at + 3, ",") || !token_says(call.end - 1, ")"))
        return description_error(parser.description, whole.at->place, parser.err,
                                 "write this as connected(%s, u, v), for two vertices", set->name);
    set->has_forest = true;
    return settle_width(parser, multiset, 2, whole.at) &&
           add_rule(parser, rules,
                    parse_member(parser, multiset, question, (Phrase){call.at + 4, call.end - 1}),
                    str_copy(tokens_text(whole)), whole.at);
}

bool parse_multiset_test(MultisetParser parser, Phrase tokens, Rules *rules)
{
    if (is_connected_test(parser.description, tokens))
        return parse_connected(parser, tokens, rules);
    bool is_negated = token_says(tokens.end - 3, "not");
    const InputToken *name = tokens.end - 1, *end = name - 1 - is_negated;
    for (Phrase member = {tokens.at, NULL}; member.at <= end; member.at = member.end + 1) {
        member.end = tokens_find((Phrase){member.at, end}, ",");
        const Expression *test = parse_member(parser, multiset_named(parser.description, name),
                                              is_negated ? ASK_LACKS : ASK_HAS, member);
        if (!test || !add_rule(parser, rules, test,
                               text_format("%.*s %sin %s", STR_ARGS(tokens_text(member)),
                                           is_negated ? "not " : "", name->text),
                               member.at))
            return false;
    }
    return true;
}
