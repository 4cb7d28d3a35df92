#include "description/parse_multiset.h"

#include "description/expression.h"
#include "description/parse_expression.h"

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

static bool parse_part(Description *description, MultisetName *set, Phrase tokens, int scope,
                       const Expression **part, Error *err)
{
    if (is_too_deep(tokens))
        return description_error(description, tokens.at->place, err,
                                 "this is past the limit of %d brackets in a member of %s",
                                 DEEPEST_LAYOUT, set->name);
    if (!parse_expression(description, tokens, scope, part, err))
        return false;
    return (!(*part)->decimals && (*part)->op != OP_HASH) ||
           description_error(description, tokens.at->place, err,
                             "a multiset holds whole numbers, words of a set, or pairs of them");
}

/* The first mention decides whether it has single values or pairs. */
static bool settle_width(Description *description, MultisetName *set, int width, Place place,
                         Error *err)
{
    set->width = set->width ? set->width : width;
    return set->width == width ||
           description_error(description, place, err, "elsewhere %s holds %s", set->name,
                             set->width == 1 ? "single values, and this needs pairs"
                                             : "pairs, and this needs single values");
}

bool parse_member(Description *description, int multiset, Question question, Phrase member,
                  int scope, const Expression **result, Error *err)
{
    MultisetName *set = &description->multisets[multiset];
    Expression asked = {.op = OP_MULTISET, .number = question, .over = multiset};

    if (token_says(member.at, "(") &&
        tokens_find((Phrase){member.at + 1, member.end}, ")") + 1 == member.end) {
        set->is_unordered |= str_is(member.at->written, "{");
        member = (Phrase){member.at + 1, member.end - 1};
    }
    const InputToken *comma = tokens_find(member, ",");
    Phrase second = {comma + (comma < member.end), member.end};
    if (tokens_find(second, ",") < member.end)
        return description_error(description, member.at->place, err,
                                 "a multiset holds single values or pairs, and nothing longer");
    if (!settle_width(description, set, comma < member.end ? 2 : 1, member.at->place, err) ||
        !parse_part(description, set, (Phrase){member.at, comma}, scope, &asked.a, err) ||
        (comma < member.end && !parse_part(description, set, second, scope, &asked.b, err)))
        return false;
    if (asked.b && !expression_apply(description, OP_ADD, asked.a, asked.b))
        return description_error(
            description, member.at->place, err,
            "these are in different arrays or repetitions, so no row has both");
    *result = expression_make(description, asked);
    return true;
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

static const Expression *ask(Description *description, int multiset, Question question)
{
    return expression_make(description,
                           (Expression){.op = OP_MULTISET, .number = question, .over = multiset});
}

bool parse_multiset_value(Description *description, Phrase *tokens, int scope,
                          const Expression **result, Error *err)
{
    const InputToken *at = tokens->at, *name = at;

    scope = scope == ROOT ? NONE : scope;
    while (multiset_named(description, name) == NONE)
        name++;
    int multiset = multiset_named(description, name);
    if (token_says(at, "|")) {
        tokens->at += 3;
        *result = ask(description, multiset, ASK_SIZE);
        return true;
    }
    bool is_indexed = name == at && at + 1 < tokens->end && token_says(at + 1, "[");
    const InputToken *close =
        tokens_find((Phrase){name + 1 + is_indexed, tokens->end}, is_indexed ? "]" : ")");
    tokens->at = close + 1;
    if (is_indexed && close < tokens->end)
        return parse_member(description, multiset, ASK_COPIES, (Phrase){at + 2, close}, scope,
                            result, err);
    for (size_t i = 0; i < COUNT(FUNCTIONS) && name > at && close < tokens->end; i++) {
        Question question = FUNCTIONS[i].question;
        if (!token_says(at, FUNCTIONS[i].name))
            continue;
        if (question == ASK_COPIES && token_says(name + 1, ","))
            return parse_member(description, multiset, question, (Phrase){name + 2, close}, scope,
                                result, err);
        if (question == ASK_COPIES || close != name + 1)
            break;
        *result = ask(description, multiset, question);
        return question == ASK_SIZE ||
               settle_width(description, &description->multisets[multiset], 1, at->place, err);
    }
    return description_error(description, at->place, err,
                             "%s is a multiset; its values are size(%s), min(%s), max(%s) and "
                             "count(%s, x), and a rule may say `x in %s`",
                             name->text, name->text, name->text, name->text, name->text,
                             name->text);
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

static bool add_rule(Description *description, Rules *rules, Rule rule, Error *err)
{
    ARENA_PUSH(description->arena, rules, rule);
    return rules->count <= MOST_RULES ||
           description_error(description, rule.place, err,
                             "this is past the limit of %d comparisons", MOST_RULES);
}

static bool parse_connected(Description *description, Phrase tokens, int scope, Rules *rules,
                            Error *err)
{
    Rule rule = {.text = arena_keep(description->arena, str_copy(tokens_text(tokens))),
                 .place = tokens.at->place};
    Question question = tokens_take(&tokens, "not") ? ASK_APART : ASK_JOINED;
    int multiset = multiset_named(description, tokens.at + 2);
    MultisetName *set = &description->multisets[multiset];

    if (tokens.end - tokens.at < 6 || !token_says(tokens.at + 3, ",") ||
        !token_says(tokens.end - 1, ")"))
        return description_error(description, rule.place, err,
                                 "write this as connected(%s, u, v), for two vertices", set->name);
    set->has_forest = true;
    return settle_width(description, set, 2, rule.place, err) &&
           parse_member(description, multiset, question, (Phrase){tokens.at + 4, tokens.end - 1},
                        scope, &rule.test, err) &&
           add_rule(description, rules, rule, err);
}

bool parse_multiset_test(Description *description, Phrase tokens, int scope, Rules *rules,
                         Error *err)
{
    if (is_connected_test(description, tokens))
        return parse_connected(description, tokens, scope, rules, err);
    bool is_negated = token_says(tokens.end - 3, "not");
    const InputToken *end = tokens.end - 2 - is_negated;
    for (Phrase member = {tokens.at, NULL}; member.at <= end; member.at = member.end + 1) {
        Rule rule = {.place = member.at->place};
        member.end = tokens_find((Phrase){member.at, end}, ",");
        if (!parse_member(description, multiset_named(description, tokens.end - 1),
                          is_negated ? ASK_LACKS : ASK_HAS, member, scope, &rule.test, err))
            return false;
        rule.text = arena_keep(description->arena,
                               text_format("%.*s %sin %s", STR_ARGS(tokens_text(member)),
                                           is_negated ? "not " : "", tokens.end[-1].text));
        if (!add_rule(description, rules, rule, err))
            return false;
    }
    return true;
}
