#include "description/syntax/declarations.h"

#include "description/syntax/sets.h"

/* The end, if there is none. */
static const InputToken *find_call(Phrase tokens, const char *name)
{
    const InputToken *token = tokens.at;

    while (token < tokens.end && !(token_says(token, name) && token_says(token + 1, "(")))
        token++;
    return token;
}

bool is_declaration(Phrase tokens)
{
    const InputToken *in = tokens_find(tokens, "in");

    return find_call(tokens, "decimals") < tokens.end || find_call(tokens, "width") < tokens.end ||
           (in > tokens.at && in < tokens.end);
}

/* [LEAST <=] decimals(NAMES) <= MOST, or with < or ==. */
static bool read_decimals(Description *description, Phrase tokens, Variable *variable,
                          Phrase *names, Error *err)
{
    const InputToken *call = find_call(tokens, "decimals"), *most = tokens.end - 1;
    bool has_least =
        call == tokens.at + 2 && tokens.at->kind == INPUT_NUMBER && token_says(tokens.at + 1, "<=");

    if ((call != tokens.at && !has_least) || most < call + 5 || most->kind != INPUT_NUMBER ||
        most->decimals || most->number > MOST_DECIMALS ||
        most->number < token_says(most - 1, "<") || !token_says(most - 2, ")") ||
        tokens_find((Phrase){most - 1, most}, "< <= ==") == most)
        return description_error(
            description, call->place, err,
            "write this as decimals(x) <= 6 or decimals(x) == 2, with at most %d", MOST_DECIMALS);
    *names = (Phrase){call + 2, most - 2};
    variable->decimals = (int)most->number - token_says(most - 1, "<");
    variable->least_decimals = token_says(most - 1, "==") ? variable->decimals
                               : has_least ? (int)MIN(tokens.at->number, variable->decimals)
                                           : 0;
    return true;
}

/* width(NAMES) == DIGITS. */
static bool read_width(Description *description, Phrase tokens, Variable *variable, Phrase *names,
                       Error *err)
{
    const InputToken *digits = tokens.end - 1;

    if (!token_says(tokens.at, "width") || tokens.end - tokens.at < 6 ||
        !token_says(digits - 2, ")") || !token_says(digits - 1, "==") ||
        digits->kind != INPUT_NUMBER || digits->decimals || digits->number < 1 ||
        digits->number > MOST_DECIMALS)
        return description_error(description, tokens.at->place, err,
                                 "write this as width(m) == 2, with at most %d", MOST_DECIMALS);
    *names = (Phrase){tokens.at + 2, digits - 2};
    variable->width = (int)digits->number;
    return true;
}

/* Two rules about a number, of which at most one is a set. */
static bool merge_number(Variable *first, const Variable *second)
{
    if (first->kind != VARIABLE_NUMBER || second->kind != VARIABLE_NUMBER ||
        (first->members.count && (second->members.count || second->decimals)) ||
        (second->members.count && first->decimals) || (first->decimals && second->decimals))
        return false;
    first->width = MAX(first->width, second->width);
    first->decimals = MAX(first->decimals, second->decimals);
    first->least_decimals = MAX(first->least_decimals, second->least_decimals);
    if (second->members.count) {
        first->members = second->members;
        first->set = second->set;
    }
    return true;
}

static bool declare(Description *description, const InputToken *name, Variable variable,
                    Declarations *declarations, Error *err)
{
    FOR_EACH (earlier, declarations) {
        Variable *first = &earlier->variable;
        Numbers common = {0};
        if (strcmp(earlier->name, name->text) != 0)
            continue;
        if (merge_number(first, &variable))
            return true;
        FOR_EACH (member, &first->members)
            if (variable.kind == VARIABLE_WORD && first->kind == VARIABLE_WORD
                    ? strings_contain(&variable.words, first->words.items[*member])
                    : numbers_contain(&variable.members, *member))
                ARENA_PUSH(description->arena, &common, *member);
        if (first->kind != variable.kind || !common.count)
            return description_error(description, name->place, err,
                                     "no value of %s keeps both this and the rule on line %d",
                                     name->text, first->place.line);
        first->members = common;
        first->set = variable.set;
        return true;
    }
    variable.place = name->place;
    ARENA_PUSH(description->arena, declarations, (Declaration){name->text, .variable = variable});
    return true;
}

bool declaration_read(Description *description, Phrase tokens, Declarations *declarations,
                      Error *err)
{
    Phrase names = {tokens.at, tokens_find(tokens, "in")};
    const InputToken *set = names.end + (names.end < tokens.end);
    Variable variable = {.set = arena_keep(description->arena, str_copy(set->written))};

    if (find_call(tokens, "width") < tokens.end) {
        if (!read_width(description, tokens, &variable, &names, err))
            return false;
    } else if (find_call(tokens, "decimals") < tokens.end) {
        if (!read_decimals(description, tokens, &variable, &names, err))
            return false;
    } else if (set + 1 != tokens.end || (set->kind != INPUT_LETTERS && set->kind != INPUT_SET) ||
               !*set->text) {
        return description_error(
            description, set->place, err,
            "`in` takes characters, as in [a-z], or a set, as in {0, 5}, and nothing after it. A "
            "multiset needs an effect that fills it, such as `x -> S += x`");
    } else if (!set_read(description, set, &variable, err)) {
        return false;
    }
    for (; names.at < names.end; names.at += 2) {
        if (names.at->kind != INPUT_NAME ||
            (names.at + 1 < names.end && !token_says(names.at + 1, ",")))
            return description_error(description, names.at->place, err,
                                     "expected names, parted by commas");
        if (!declare(description, names.at, variable, declarations, err))
            return false;
    }
    return true;
}
