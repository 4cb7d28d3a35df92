#include "description/syntax/rule_lines.h"

#include "description/rules/properties.h"
#include "description/syntax/commas.h"
#include "description/syntax/phrases.h"
#include "description/syntax/sets.h"

typedef struct {
    Description *description;
    const TokenLines *layout, *lines;
    RuleLines *rules;
    RuleLine line; /* That is being parted. */
    Error *err;
} Splitter;

#define REFUSE(splitter, token, ...) \
    description_error((splitter)->description, (token)->place, (splitter)->err, __VA_ARGS__)

static const InputToken *find_name(const TokenLines *layout, Str name)
{
    FOR_EACH (line, layout)
        for (const InputToken *token = line->tokens.at; token < line->tokens.end; token++)
            if (token->kind == INPUT_NAME && str_is(name, token->text))
                return token;
    return NULL;
}

const InputToken *layout_name(const TokenLines *layout, const char *name)
{
    const InputToken *exact = find_name(layout, str(name));
    Str subscript = name_subscript(name);

    if (exact || !subscript.length || strspn(subscript.data, "ijk,") < subscript.length)
        return exact;
    /* With a k in the layout, a_k is one element. */
    if (memchr(subscript.data, 'k', subscript.length) && find_name(layout, str("k")))
        return NULL;
    return find_name(layout, name_stem(name));
}

bool is_measured(Phrase rule, const InputToken *token)
{
    return token > rule.at && token->kind == INPUT_NAME &&
           ((token_says(token - 1, "|") && token_says(token + 1, "|")) ||
            (token - 1 > rule.at && token_says(token - 2, "len") && token_says(token + 1, ")")));
}

static bool has_length_rule(const Splitter *splitter, Phrase names)
{
    FOR_EACH (line, splitter->lines)
        for (const InputToken *token = line->tokens.at; token < line->tokens.end; token++)
            if (is_measured(line->tokens, token) &&
                str_equal(name_stem(token->text), name_stem(names.at->text)))
                return true;
    return false;
}

static bool are_layout_names(const Splitter *splitter, Phrase tokens)
{
    for (const InputToken *token = tokens.at; token < tokens.end; token++)
        if (token->kind == INPUT_NAME && !token_says(token + 1, "(") &&
            !layout_name(splitter->layout, token->text))
            return false;
    return tokens.at < tokens.end && (tokens.at->kind != INPUT_SIGN || tokens.at + 1 < tokens.end);
}

static Phrase between(const Splitter *splitter, Phrase low, Phrase names, Phrase high)
{
    Rewrite rule = {.description = splitter->description};

    rewrite_copy(&rule, low);
    rewrite_add(&rule, names.at->place, "<=");
    rewrite_copy(&rule, names);
    rewrite_add(&rule, names.at->place, "<=");
    for (const InputToken *token = high.at; token < high.end; token++) {
        InputToken copy = *token;
        copy.is_attached &= token > high.at;
        rewrite_token(&rule, copy);
    }
    return rewrite_end(&rule);
}

/* x not in {1, 2} is x != 1, 2. */
static Phrase none_of(const Splitter *splitter, Phrase names, const InputToken *set)
{
    Rewrite rule = {.description = splitter->description};
    /* The comma of {1,200} parts two members. */
    AUTO(Text) members = text_replace(
        set->text, ",", strpbrk(set->text, "\"'`") || strstr(set->text, ",00") ? "," : ", ");

    rewrite_copy(&rule, names);
    rewrite_add(&rule, set->place, "!= %s", members);
    return rewrite_end(&rule);
}

/* k in {1..n}, k in [1, n] and k = 1..n become bounds, and k = 1, 2 becomes a set. */
static Phrase plain_membership(const Splitter *splitter, Phrase tokens)
{
    Description *description = splitter->description;
    Phrase names = {tokens.at, tokens_find(tokens, "in " COMPARISONS)}, low, high;
    Phrase rest = {names.end + 1, tokens.end};

    if (!phrase_has_name(names) || rest.at >= rest.end || !token_is_among(names.end, "in ==") ||
        tokens_find(rest, "or " COMPARISONS) < rest.end)
        return tokens;
    if (token_says(names.end - 1, "not"))
        return phrase_is(rest, INPUT_SET)
                   ? none_of(splitter, (Phrase){names.at, names.end - 1}, rest.at)
                   : tokens;
    InputToken set = *rest.at;
    bool is_bare = !phrase_is(rest, INPUT_SET) && !phrase_is(rest, INPUT_LETTERS);
    if (is_bare) {
        if (tokens_find(rest, "...") == rest.end &&
            (tokens_find(rest, ",") == rest.end || phrase_has_name(rest)))
            return tokens;
        set = (InputToken){INPUT_SET, arena_keep(description->arena, str_copy(tokens_text(rest))),
                           tokens_text(rest), .place = set.place};
    }
    if (!has_length_rule(splitter, names) && set_as_range(description, &set, &low, &high) &&
        are_layout_names(splitter, low) && are_layout_names(splitter, high))
        return between(splitter, low, names, high);
    if (!is_bare || !phrase_is(names, INPUT_NAME) || !layout_name(splitter->layout, names.at->text))
        return tokens;
    Rewrite rule = {.description = description};
    rewrite_copy(&rule, names);
    rewrite_add(&rule, set.place, "in");
    rewrite_token(&rule, set);
    return rewrite_end(&rule);
}

/* l <= x, y <= r is a list, and l1 <= r1, l2 <= r2 is two rules. Where the layout does not have the
 * outer two names apart from the inner two, either could be meant. */
static bool check_list(const Splitter *splitter, Phrase tokens)
{
    const InputToken *at = tokens.at, *names[4];

    if (phrase_length(tokens) != 7 || !token_says(at + 3, ",") ||
        !token_is_among(at + 1, COMPARISONS) || !token_is_among(at + 5, COMPARISONS))
        return true;
    int positions[4];
    for (size_t i = 0; i < COUNT(names); i++) {
        if (at[2 * i].kind != INPUT_NAME ||
            !(names[i] = layout_name(splitter->layout, at[2 * i].text)))
            return true;
        positions[i] =
            names[i]->place.line * DESCRIPTION_MOST_BYTES / KIB * KIB + names[i]->place.column;
    }
    if (MAX(positions[0], positions[3]) < MIN(positions[1], positions[2]))
        return true;
    return REFUSE(
        splitter, at + 3,
        "this comma may part two rules or make a list; write `%s %s %s; %s %s %s` for the "
        "first, or a rule for each of %s and %s for the second",
        at[0].text, at[1].text, at[2].text, at[4].text, at[5].text, at[6].text, at[2].text,
        at[4].text);
}

/* As in 0,5 <= x or n <= 1,00,000. */
static bool check_numbers(const Splitter *splitter, Phrase tokens)
{
    if (tokens_find(tokens, COMPARISONS) == tokens.end)
        return true;
    for (const InputToken *comma = tokens.at;
         (comma = tokens_find((Phrase){comma + 1, tokens.end}, ",")) + 1 < tokens.end;)
        if (comma[-1].kind == INPUT_NUMBER && comma[1].kind == INPUT_NUMBER &&
            comma[1].is_attached && tokens_find(tokens, "!= == ...") == tokens.end &&
            (tokens_find((Phrase){tokens.at, comma}, COMPARISONS) == comma ||
             tokens_find((Phrase){comma, tokens.end}, COMPARISONS) == tokens.end))
            return REFUSE(splitter, comma,
                          "write this number without a comma, as in 0.5 or 100000");
    return true;
}

/* Where the first rule ends, if it or a later one is no comparison. */
static const InputToken *find_other_rule(Phrase tokens)
{
    bool has_comparison = false;
    const InputToken *list = NULL; /* The comma before a row of bare names. */

    FOR_EACH_PART (part, tokens, ", and") {
        const InputToken *in = tokens_find(part, "in");
        bool is_set =
            in + 2 == part.end && (in[1].kind == INPUT_SET || in[1].kind == INPUT_LETTERS);
        if (is_set || (phrase_length(part) > 2 && is_property(part) &&
                       tokens_find(part, COMPARISONS) == part.end))
            return has_comparison ? (is_set && list ? list : part.at - 1) : part.end;
        has_comparison |= tokens_find(part, COMPARISONS) < part.end;
        if (!phrase_is(part, INPUT_NAME))
            list = NULL;
        else if (!list && has_comparison)
            list = part.at - 1;
    }
    return tokens.end;
}

static bool add_rules(Splitter *splitter, Phrase tokens)
{
    bool is_one = tokens_find(tokens, "or") < tokens.end;

    if (!check_numbers(splitter, tokens))
        return false;
    for (Phrase part = {tokens.at, NULL}; part.at <= tokens.end; part.at = part.end + 1) {
        part.end = tokens.end;
        if (!is_one) {
            part.end = tokens_find(part, "and");
            part.end = find_other_rule(part);
            part.end = commas_find_parting(part);
        }
        /* As in "a, b, and c". */
        Phrase rule = {part.at,
                       part.end - (phrase_length(part) > 1 && token_says(part.end - 1, ","))};
        if (!check_list(splitter, rule))
            return false;
        if (splitter->rules->count > MOST_RULES)
            return REFUSE(splitter, rule.at, "this is past the limit of %d comparisons",
                          MOST_RULES);
        splitter->line.tokens = plain_membership(splitter, rule);
        ARENA_PUSH(splitter->description->arena, splitter->rules, splitter->line);
    }
    return true;
}

static bool is_about_positions(const Splitter *splitter, Phrase tokens)
{
    for (const InputToken *token = tokens.at; token < tokens.end; token++)
        if (token_is_among(token, "i j k") && !find_name(splitter->layout, str(token->text)))
            return tokens_find(tokens, "in " COMPARISONS) < tokens.end;
    return false;
}

/* Takes (1 <= i <= n) or `for all i` off the end. */
static Phrase take_range(const Splitter *splitter, Phrase *tokens)
{
    const InputToken *start = tokens_find(*tokens, "for");
    Phrase range = {start + 1, tokens->end};

    if (start < tokens->end && start > tokens->at && !find_name(splitter->layout, str("for"))) {
        range.at += range.at < range.end && token_is_among(range.at, "all each every any");
    } else {
        for (start = tokens->at;
             (start = tokens_find((Phrase){start, tokens->end}, "(")) < tokens->end;
             start = range.end + 1)
            if ((range = phrase_inside((Phrase){start, tokens->end})).end + 1 >= tokens->end)
                break;
        if (start == tokens->end || range.end + 1 != tokens->end ||
            (tokens_find((Phrase){tokens->at, start}, "in " COMPARISONS) == start) ||
            token_is_among(start - 1, "count or and") || !is_about_positions(splitter, range))
            return (Phrase){0};
    }
    tokens->end = start - (start - 1 > tokens->at && token_says(start - 1, ","));
    return range;
}

/* The i != j of i != j => a_i != a_j is a range too. */
static bool take_premise(Splitter *splitter, Phrase *tokens)
{
    Phrase premise = {tokens->at, tokens_find(*tokens, "=>")};

    if (premise.end == tokens->end)
        return true;
    if (splitter->line.range.at || !is_about_positions(splitter, premise))
        return REFUSE(
            splitter, premise.end,
            "write \"at least\" as >=, and \"if a == 1 then b == 2\" as a != 1 or b == 2");
    splitter->line.range = premise;
    tokens->at = premise.end + 1;
    return true;
}

static bool starts_with_dash(Phrase tokens)
{
    return token_says(tokens.at, "-") && phrase_length(tokens) > 1 && !tokens.at[1].is_attached;
}

/* A list's "- " is no minus sign. */
static bool take_bullet(const Splitter *splitter, const TokenLine *line, Phrase *tokens,
                        bool is_list)
{
    const InputToken *next = tokens->at + 1;

    if (line->follows_semicolon || next == tokens->end)
        return true;
    if (token_is_among(tokens->at, "• *") ||
        (starts_with_dash(*tokens) &&
         (is_list || next->written.data[-1] == '$' || token_says(next, "-"))))
        tokens->at++;
    else if (starts_with_dash(*tokens) && next->kind == INPUT_NUMBER && next->written.length == 1 &&
             token_is_among(next + 1, COMPARISONS))
        return REFUSE(splitter, tokens->at,
                      "write -%s for a negative number, and leave out a list's dash", next->text);
    return true;
}

static Phrase without_punctuation(Phrase tokens)
{
    tokens.end -= phrase_length(tokens) > 1 && token_is_among(tokens.end - 1, ". ,");
    while (token_says(tokens.at, "(") && phrase_length(tokens) > 2 &&
           phrase_inside(tokens).end + 1 == tokens.end)
        tokens = phrase_inside(tokens);
    return tokens;
}

bool rule_lines_read(Description *description, const TokenLines *layout, const TokenLines *lines,
                     size_t first_added, RuleLines *rules, Error *err)
{
    Splitter splitter = {description, layout, lines, rules, .err = err};
    int dashes = 0;

    /* Some line must show that the dashes are a list's: - 10^9 <= x may be a negative bound. */
    FOR_EACH (line, lines)
        dashes +=
            !line->follows_semicolon && starts_with_dash(line->tokens) &&
            (line->tokens.at[1].kind != INPUT_NUMBER || line->tokens.at[1].written.length == 1);
    for (size_t i = 0; i < lines->count; i++) {
        Phrase tokens = lines->items[i].tokens;
        if (!take_bullet(&splitter, &lines->items[i], &tokens, dashes > 1))
            return false;
        tokens = without_punctuation(tokens);
        splitter.line.range = take_range(&splitter, &tokens);
        if (!take_premise(&splitter, &tokens))
            return false;
        splitter.line.is_added = i >= first_added;
        if (!add_rules(&splitter, tokens))
            return false;
    }
    return true;
}
