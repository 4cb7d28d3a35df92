#include "description/syntax/kinds.h"

#include "description/syntax/parse_multiset.h"
#include "description/syntax/phrases.h"

typedef struct {
    Description *description;
    const TokenLines *layout;
    const RuleLines *rules;
    Declarations *declarations;
    Error *err;
    Strings *numbers; /* Names between bars that have been looked into. One that is no number ends
                         the search. */
} Finder;

static Declaration *declaration_of(const Finder *finder, const char *name)
{
    FOR_EACH (declaration, finder->declarations)
        if (!strcmp(declaration->name, name))
            return declaration;
    return NULL;
}

/* With the names as the layout has them: s_i in {0, 1} is about s. */
static Phrase with_layout_names(const Finder *finder, Phrase tokens)
{
    Rewrite plain = {.description = finder->description};

    for (const InputToken *token = tokens.at; token < tokens.end; token++) {
        const InputToken *known =
            token->kind == INPUT_NAME ? layout_name(finder->layout, token->text) : NULL;
        InputToken copy = *token;
        copy.text = known ? known->text : copy.text;
        rewrite_token(&plain, copy);
        if (known && token_says(token + 1, "[") && token_says(token + 2, "i") &&
            token_says(token + 3, "]"))
            token += 3;
    }
    return rewrite_end(&plain);
}

/* How many decimals a bound such as 0.5, 10.0, 1e-6 or 10^{-6} shows. Any other gives 0. */
static int decimals_shown(Phrase bound)
{
    int exponent;

    tokens_take(&bound, "-");
    if (bound.at == bound.end || bound.at->kind != INPUT_NUMBER)
        return 0;
    const char *text = bound.at->text, *point = strchr(text, '.');
    if (phrase_length(bound) == 1)
        return point && !strpbrk(text, "eE") ? (int)strlen(point + 1) : bound.at->decimals;
    if (strcmp(text, "10") != 0 || !token_says(bound.at + 1, "^"))
        return 0;
    bound.at += 2;
    return phrase_integer(token_says(bound.at, "(") ? phrase_inside(bound) : bound, &exponent) &&
                   exponent < 0
               ? -exponent
               : 0;
}

/* The layout's name for x, x_i, x[i] or |x|; or NULL. */
static const InputToken *bare_name(const Finder *finder, Phrase value)
{
    if (phrase_length(value) > 2 && token_says(value.at, "|") && token_says(value.end - 1, "|"))
        value = (Phrase){value.at + 1, value.end - 1};
    if (value.at == value.end || value.at->kind != INPUT_NAME ||
        (phrase_length(value) > 1 &&
         !(token_says(value.at + 1, "[") &&
           phrase_inside((Phrase){value.at + 1, value.end}).end + 1 == value.end)))
        return NULL;
    const InputToken *name = layout_name(finder->layout, value.at->text);
    AUTO(Text) stem = str_copy(name_stem(value.at->text));
    return name ? name : layout_name(finder->layout, stem);
}

/* `is_clear` if nothing but a decimal can be meant. */
static bool make_decimal(const Finder *finder, Phrase values, Phrase bound, int decimals,
                         bool is_clear)
{
    FOR_EACH_PART (value, values, ",") {
        const InputToken *name = bare_name(finder, value);
        Declaration *known = name ? declaration_of(finder, name->text) : NULL;
        if (!name || (known && !known->is_implied))
            continue;
        if (!is_clear)
            return description_error(
                finder->description, value.at->place, finder->err,
                "%.*s does not show whether %s is a whole number; add the rule "
                "decimals(%s) <= %d, or write its bounds without a point in a rule of their own",
                STR_ARGS(tokens_text(bound)), name->text, name->text, decimals);
        decimals = MIN(decimals, MOST_DECIMALS);
        if (known)
            known->variable.decimals = MAX(known->variable.decimals, decimals);
        else
            ARENA_PUSH(finder->description->arena, finder->declarations,
                       (Declaration){name->text,
                                     {.decimals = decimals, .place = value.at->place},
                                     .is_implied = true});
    }
    return true;
}

static bool find_decimals(const Finder *finder, Phrase chain)
{
    ARRAY(Phrase) sides = {0};
    int most = 0, bounds = 0;
    size_t shown = 0;

    FOR_EACH_PART (side, chain, COMPARISONS) {
        int decimals = decimals_shown(side);
        shown = decimals ? sides.count : shown;
        most = MAX(most, decimals);
        bounds += decimals > 0;
        ARENA_PUSH(finder->description->arena, &sides, side);
    }
    if (!bounds)
        return true;
    Phrase bound = sides.items[shown];
    /* In many countries 100.000 is a hundred thousand. */
    bool is_clear =
        bounds > 1 || !text_ends_with(bound.end[-1].text, ".000") || *bound.end[-1].text == '0';
    for (size_t i = 0; i < sides.count; i++) {
        bool is_next_to_it = i + 1 == shown || i == shown + 1;
        /* The n of 0.5 <= x <= n is only a bound. */
        if ((is_next_to_it || (i && i + 1 < sides.count)) &&
            !make_decimal(finder, sides.items[i], bound, most,
                          is_clear && (is_next_to_it || bounds > 1)))
            return false;
    }
    return true;
}

/* Whether a rule uses it as only a number can be used. */
static bool is_used_as_number(const Finder *finder, const InputToken *name)
{
    if (strings_contain(finder->numbers, name->text))
        return true;
    strings_add(finder->numbers, name->text);
    FOR_EACH (rule, finder->rules)
        for (const InputToken *token = rule->tokens.at; token < rule->tokens.end; token++)
            if (token->kind == INPUT_NAME && *token->text == *name->text &&
                !is_measured(rule->tokens, token) &&
                layout_name(finder->layout, token->text) == name &&
                tokens_find(rule->tokens, "< <= > >=") < rule->tokens.end)
                return true;
    return false;
}

/* Statements call strings s and t, and give no number by |a| = n. They do bound a time by |t| <= 9.
 */
static bool looks_like_length(Phrase rule, const InputToken *token)
{
    bool is_first = token - 1 == rule.at;

    if (!token_says(token - 1, "|"))
        return false;
    if (is_first && token_says(token + 2, "==") && token[3].kind == INPUT_NAME)
        return true;
    return name_stem(token->text).length == 1 &&
           strchr(is_first && token_is_among(token + 2, "< <=") ? "sS" : "sStT", *token->text);
}

/* Without a rule about its letters, 1 <= |s| <= 100 would make s a number. */
static bool find_strings(const Finder *finder, Phrase rule)
{
    for (const InputToken *token = rule.at; token < rule.end; token++) {
        const InputToken *name =
            is_measured(rule, token) ? layout_name(finder->layout, token->text) : NULL;
        Declaration *known = name ? declaration_of(finder, name->text) : NULL;
        if (known)
            known->is_measured = true;
        else if (name && token_says(name + 1, "[") && token - 1 == rule.at &&
                 token_says(token + 2, "==") && token[3].kind == INPUT_NAME &&
                 !name_subscript(token->text).length)
            return description_error(
                finder->description, token->place, finder->err,
                "write len(%s) for the array's length, or abs(%s) for each element", name->text,
                name->text);
        else if (name && looks_like_length(rule, token) && !is_used_as_number(finder, name))
            return description_error(
                finder->description, token->place, finder->err,
                "if %s is a string, add a rule such as `%s in [a-z]`; if it is "
                "a number, write abs(%s)",
                name->text, name->text, name->text);
    }
    return true;
}

/* A set's members are constants, so the n of {1, n} would be a word. */
static bool check_words(const Finder *finder, const Declaration *declaration)
{
    const char *name = NULL;
    const Strings *words = &declaration->variable.words;
    bool has_number = false;

    if (words->count && strstr(declaration->variable.set, "..") &&
        !strpbrk(declaration->variable.set, "\"'`") &&
        layout_name(finder->layout, words->items[0]) &&
        layout_name(finder->layout, words->items[words->count - 1]))
        return description_error(
            finder->description, declaration->variable.place, finder->err,
            "write `%s <= %s <= %s` for the values of these names, or put letters in quotes",
            words->items[0], declaration->name, words->items[words->count - 1]);
    FOR_EACH (word, &declaration->variable.words) {
        has_number |= is_digit((*word)[**word == '-']);
        AUTO(Text) quoted = text_format("\"%s\"", *word);
        if (layout_name(finder->layout, *word) && !strstr(declaration->variable.set, quoted))
            name = *word;
    }
    return !name || !has_number ||
           description_error(finder->description, declaration->variable.place, finder->err,
                             "a set holds constants; write `%s == %s or ...` for the value of %s, "
                             "or \"%s\" for that word",
                             declaration->name, name, name, name);
}

bool kinds_find(Description *description, const TokenLines *layout, const RuleLines *rules,
                Declarations *declarations, Error *err)
{
    AUTO(Strings) numbers = {0};
    const Finder finder = {description, layout, rules, declarations, err, &numbers};

    FOR_EACH (rule, rules)
        if (is_declaration(rule->tokens) && !mentions_multiset(description, rule->tokens) &&
            !declaration_read(description, with_layout_names(&finder, rule->tokens), declarations,
                              err))
            return false;
    FOR_EACH (declaration, declarations)
        if (!check_words(&finder, declaration))
            return false;
    FOR_EACH (rule, rules)
        if (!is_declaration(rule->tokens) &&
            (!find_strings(&finder, rule->tokens) ||
             (!rule->is_added && tokens_find(rule->tokens, "or") == rule->tokens.end &&
              !find_decimals(&finder, rule->tokens))))
            return false;
    return true;
}
