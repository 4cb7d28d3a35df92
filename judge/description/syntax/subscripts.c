#include "description/syntax/subscripts.h"

#include "description/syntax/parse_multiset.h"
#include "description/syntax/phrases.h"

typedef struct {
    Description *description;
    Rewrite plain;
    Index indices[INDEX_LETTERS];
    int scope, shift; /* Of the rule's innermost array. */
    int item, side;   /* Count the commas and the comparisons so far. */
    int depth;
    Error *err;
} Resolver;

#define REFUSE(resolver, token, ...) \
    description_error((resolver)->description, (token)->place, (resolver)->err, __VA_ARGS__)

static int exact_variable(const Description *description, Str name)
{
    for (int i = 0; i < description->variable_count; i++)
        if (str_is(name, description->variables[i].name))
            return i;
    return NONE;
}

int subscripted_variable(const Description *description, const char *name)
{
    int exact = exact_variable(description, str(name));

    return exact != NONE ? exact : exact_variable(description, name_stem(name));
}

static bool is_index_letter(const Description *description, int letter)
{
    return letter >= 'a' && letter <= 'z' &&
           exact_variable(description, (Str){(char[]){(char)letter}, 1}) == NONE;
}

bool subscripts_is_index(const Description *description, const InputToken *token)
{
    return token->kind == INPUT_NAME && !token->text[1] &&
           is_index_letter(description, *token->text);
}

/* a_{ij} is a_{i,j}. */
static Phrase subscripts_of(Description *description, const InputToken *name)
{
    Str text = name_subscript(name->text);

    if (text.length == 2 && exact_variable(description, text) == NONE &&
        is_index_letter(description, text.data[0]) &&
        (is_index_letter(description, text.data[1]) || is_digit(text.data[1])))
        return phrase_of(description, name->place,
                         str((char[]){text.data[0], ',', text.data[1], '\0'}));
    return phrase_of(description, name->place, text);
}

Phrase subscripts_last(Description *description, const InputToken *name)
{
    Phrase all = subscripts_of(description, name), last = all;

    FOR_EACH_PART (part, all, ",")
        last = part;
    return last;
}

static int count_parts(Phrase tokens)
{
    int count = 0;

    FOR_EACH_PART (part, tokens, ",")
        count++;
    return count;
}

static int outer_repetition(const Description *description, int scope)
{
    return scope == ROOT ? ROOT : scope_repetition(description, description->scopes[scope].parent);
}

/* Statements do not number the values of `t times:`. */
static bool is_tests(const Description *description, int scope)
{
    int count = expression_variable(description->scopes[scope].count);

    return description->scopes[scope].parent == ROOT && count == 0 &&
           strchr("tT", *description->variables[count].name);
}

/* What the last of so many subscripts runs over. In rows of strings, s_i is a whole string. */
static int innermost_scope(const Description *description, int variable, int subscripts)
{
    int scope = scope_repetition(description, description->variables[variable].scope), rows = 0;

    if (description->variables[variable].kind != VARIABLE_LETTER)
        return scope;
    for (int outer = scope; (outer = outer_repetition(description, outer)) != ROOT;)
        rows += !is_tests(description, outer);
    return subscripts > rows ? scope : outer_repetition(description, scope);
}

static bool bind(Resolver *resolver, const InputToken *name, const InputToken *letter, int scope,
                 int variable)
{
    Index *index = &resolver->indices[*letter->text - 'a'];

    if (scope == ROOT)
        return true;
    if (index->scope && index->scope != scope &&
        (scope_within(resolver->description, scope, index->scope) ||
         scope_within(resolver->description, index->scope, scope)) &&
        index->variable == variable)
        return REFUSE(resolver, name,
                      "%s numbers both rows and columns here; see the rules symmetric(a) and "
                      "diagonal(a) == 0",
                      letter->text);
    for (const Index *other = resolver->indices;
         other < resolver->indices + COUNT(resolver->indices); other++)
        if (other != index && other->scope == scope &&
            (other->side != resolver->side || other->item == resolver->item))
            return REFUSE(
                resolver, name,
                "a rule speaks of one position and its neighbours, and this has two; see the "
                "rules distinct(a), increasing(a), symmetric(a) and all_different(a, b)");
    index->scope = scope;
    index->variable = variable;
    index->item = resolver->item;
    index->side = resolver->side;
    return true;
}

static bool resolve(Resolver *resolver, Phrase tokens);

static void add_unwritten(Resolver *resolver, size_t first)
{
    for (; first < resolver->plain.tokens.count; first++) {
        resolver->plain.tokens.items[first].written.length = 0;
        resolver->plain.tokens.items[first].is_attached = true;
    }
}

/* What follows a name, for the element of that number. */
static bool add_position(Resolver *resolver, Place place, int variable, Phrase number)
{
    int shift = resolver->description->variables[variable].index_shift;

    rewrite_add(&resolver->plain, place, "[");
    if (!resolve(resolver, number))
        return false;
    size_t first = resolver->plain.tokens.count;
    if (shift)
        rewrite_add(&resolver->plain, place, "%c %d", shift < 0 ? '+' : '-', abs(shift));
    add_unwritten(resolver, first);
    rewrite_add(&resolver->plain, place, "]");
    return true;
}

static void note_slack(Resolver *resolver, Phrase position)
{
    int step;

    if (phrase_length(position) == 3 && subscripts_is_index(resolver->description, position.at) &&
        token_is_among(position.at + 1, "+ -") &&
        phrase_integer((Phrase){position.at + 2, position.end}, &step)) {
        int *slack =
            &resolver->indices[*position.at->text - 'a'].slack[token_says(position.at + 1, "+")];
        *slack = MAX(*slack, step);
    }
}

/* The index letter that a subscript runs with, or NULL. An a_i means any element even where the
 * layout has an i. */
static const InputToken *letter_of(const Description *description, Phrase subscript)
{
    if (phrase_length(subscript) == 1 && subscript.at->kind == INPUT_NAME &&
        token_is_among(subscript.at, "i j"))
        return subscript.at;
    for (const InputToken *token = subscript.at; token < subscript.end; token++)
        if (subscripts_is_index(description, token))
            return token;
    return NULL;
}

/* In a_i < a_i+1 the braces were left out. */
static bool lacks_braces(Phrase rule, const InputToken *name)
{
    int mentions = 0;

    if (rule.end - name < 3 || !token_is_among(name + 1, "+ -") || !name[1].is_attached ||
        name[2].kind != INPUT_NUMBER || !name[2].is_attached || !text_ends_with(name->text, "_i"))
        return false;
    for (const InputToken *token = rule.at; token < rule.end; token++)
        mentions += !strcmp(token->text, name->text);
    return mentions > 1;
}

/* One cell of a matrix or a grid, as NAME[line, column]. */
static bool add_cell(Resolver *resolver, const InputToken *name, int variable, Phrase line,
                     Phrase column)
{
    const Description *description = resolver->description;
    const InputToken *letter = letter_of(description, column);
    InputToken plain = *name;

    if (letter &&
        !bind(resolver, name, letter,
              scope_repetition(description, description->variables[variable].scope), variable))
        return false;
    note_slack(resolver, column);
    plain.text = description->variables[variable].name;
    rewrite_token(&resolver->plain, plain);
    size_t first = resolver->plain.tokens.count;
    rewrite_add(&resolver->plain, name->place, "[");
    if (!resolve(resolver, line))
        return false;
    rewrite_add(&resolver->plain, name->place, ",");
    if (!resolve(resolver, column))
        return false;
    rewrite_add(&resolver->plain, name->place, "]");
    add_unwritten(resolver, first);
    return true;
}

/* `all` has the subscripts, parted by commas. */
static bool resolve_subscripts(Resolver *resolver, const InputToken *name, int variable, Phrase all)
{
    Description *description = resolver->description;
    const Variable *declared = &description->variables[variable];
    Phrase line = {all.at, tokens_find(all, ",")}, last = all;
    int count = count_parts(all), inner = innermost_scope(description, variable, count);
    InputToken plain = *name;

    if (count == 2 && !letter_of(description, line))
        return add_cell(resolver, name, variable, line, (Phrase){line.end + 1, all.end});
    FOR_EACH_PART (part, all, ",") {
        last = part;
        const InputToken *letter = letter_of(description, part);
        int scope = inner;
        for (int outwards = --count; outwards; outwards--)
            scope = outer_repetition(description, scope);
        if (count && (!letter || phrase_length(part) > 1))
            return REFUSE(resolver, name,
                          "a rule holds for every row, as in %s_{i,1}, or picks one row of a "
                          "matrix, as in %s_{1,j}",
                          declared->name, declared->name);
        if (letter && !bind(resolver, name, letter, scope, variable))
            return false;
    }
    plain.text = declared->name;
    rewrite_token(&resolver->plain, plain);
    bool is_any = phrase_length(last) == 1 && letter_of(description, last),
         is_letter = declared->kind == VARIABLE_LETTER && inner == declared->scope;
    if (is_any && !is_letter &&
        (inner != resolver->scope || declared->index_shift == resolver->shift))
        return true;
    if (declared->kind == VARIABLE_LETTER && !is_letter)
        return REFUSE(resolver, name,
                      "a rule cannot pick one of the strings; a letter of each is %s[1]",
                      declared->name);
    note_slack(resolver, last);
    size_t first = resolver->plain.tokens.count;
    if (!add_position(resolver, name->place, variable, last))
        return false;
    add_unwritten(resolver, first);
    return true;
}

static bool resolve_index(Resolver *resolver, const InputToken *token)
{
    const Index *index = &resolver->indices[*token->text - 'a'];
    InputToken position = *token;
    size_t first = resolver->plain.tokens.count;

    if (index->scope && index->scope != resolver->scope &&
        scope_within(resolver->description, resolver->scope, index->scope))
        return REFUSE(
            resolver, token,
            "a rule knows only the position in its innermost array, and %s numbers the rows",
            token->text);
    position.text = index->scope ? "i" : token->text;
    if (resolver->shift) {
        rewrite_add(&resolver->plain, token->place, "(");
        add_unwritten(resolver, first);
    }
    rewrite_token(&resolver->plain, position);
    if (resolver->shift) {
        rewrite_add(&resolver->plain, token->place, "%c %d)", resolver->shift < 0 ? '-' : '+',
                    abs(resolver->shift));
        add_unwritten(resolver, first + 2);
    }
    return true;
}

/* nm is n * m, and ai is a_i. */
static bool add_run_together(Resolver *resolver, const InputToken *token)
{
    const Description *description = resolver->description;
    size_t length = strlen(token->text), first = resolver->plain.tokens.count;
    int array = token->text[length - 1] == 'i'
                    ? exact_variable(description, (Str){token->text, length - 1})
                    : NONE;
    InputToken part = *token;

    if (array != NONE && description->variables[array].kind == VARIABLE_NUMBER &&
        description->variables[array].scope != ROOT && is_index_letter(description, 'i')) {
        part.text = description->variables[array].name;
        rewrite_token(&resolver->plain, part);
        return true;
    }
    for (size_t i = 0; i < length; i++) {
        int factor = exact_variable(description, (Str){token->text + i, 1});
        if (factor == NONE || description->variables[factor].kind != VARIABLE_NUMBER ||
            strchr(token->text + i + 1, token->text[i]))
            return false;
    }
    for (int i = 0; i < description->variable_count; i++)
        if (strings_contain(&description->variables[i].words, token->text))
            return false;
    /* In x / nm they divide together, and in nm^2 only the last is raised. */
    bool is_grouped = !token_says(token + 1, "^");
    part.kind = INPUT_SIGN;
    part.text = "(";
    if (is_grouped)
        rewrite_token(&resolver->plain, part);
    for (size_t i = 0; i < length; i++)
        rewrite_add(&resolver->plain, token->place, "%s%c", i ? "*" : "", token->text[i]);
    if (is_grouped) {
        rewrite_add(&resolver->plain, token->place, ")");
        add_unwritten(resolver, first + 1);
    }
    return true;
}

/* Takes [r][c] or [r, c], and gives r, c. */
static bool take_several_subscripts(Resolver *resolver, Phrase *tokens, Phrase *all)
{
    Rewrite joined = {.description = resolver->description};
    Phrase rest = *tokens;

    while (rest.at < rest.end && token_says(rest.at, "[")) {
        Phrase inside = phrase_inside(rest);
        if (inside.end == rest.end || inside.at == inside.end)
            return false;
        if (rest.at != tokens->at)
            rewrite_add(&joined, rest.at->place, ",");
        for (const InputToken *token = inside.at; token < inside.end; token++)
            rewrite_token(&joined, *token);
        rest.at = inside.end + 1;
    }
    if (rest.at == tokens->at)
        return false;
    *all = rewrite_end(&joined);
    if (count_parts(*all) < 2)
        return false;
    *tokens = rest;
    return true;
}

/* Takes the name, and a[i] or a(i) after it. */
static bool resolve_name(Resolver *resolver, Phrase *tokens)
{
    const Description *description = resolver->description;
    const InputToken *token = tokens->at++;
    int variable = subscripted_variable(description, token->text);

    if (variable == NONE) {
        if (subscripts_is_index(description, token) &&
            (*token->text == 'i' || resolver->indices[*token->text - 'a'].scope))
            return resolve_index(resolver, token);
        if (!token->text[1] || token_is_among(token, "in or and not mod") ||
            multiset_named(description, token) != NONE ||
            (token_says(token + 1, "(") && strlen(token->text) > 2) ||
            !add_run_together(resolver, token))
            rewrite_token(&resolver->plain, *token);
        return true;
    }
    if (strcmp(description->variables[variable].name, token->text) != 0)
        return resolve_subscripts(resolver, token, variable,
                                  subscripts_of(resolver->description, token));
    Phrase several;
    if (take_several_subscripts(resolver, tokens, &several)) {
        InputToken name = *token;
        name.written = tokens_text((Phrase){token, tokens->at});
        return resolve_subscripts(resolver, &name, variable, several);
    }
    rewrite_token(&resolver->plain, *token);
    Phrase inside = phrase_inside(*tokens);
    bool is_called = token_says(tokens->at, "(") && phrase_length(inside) == 1 &&
                     token_says(inside.at, "i") && subscripts_is_index(description, inside.at);
    if (inside.end == tokens->end || (!token_says(tokens->at, "[") && !is_called))
        return true;
    tokens->at = inside.end + 1;
    const InputToken *letter = phrase_has_name(inside) ? letter_of(description, inside) : NULL;
    note_slack(resolver, inside);
    return (!letter || !subscripts_is_index(description, letter) ||
            bind(resolver, token, letter,
                 scope_repetition(description, description->variables[variable].scope),
                 variable)) &&
           add_position(resolver, token->place, variable, inside);
}

static bool resolve(Resolver *resolver, Phrase tokens)
{
    if (++resolver->depth > DEEPEST_EXPRESSION)
        return REFUSE(resolver, tokens.at, "this is past the limit of %d levels in a rule",
                      DEEPEST_EXPRESSION);
    for (int brackets = 0; tokens.at < tokens.end;) {
        brackets += token_says(tokens.at, "(") - token_says(tokens.at, ")");
        resolver->item += !brackets && token_says(tokens.at, ",");
        resolver->side += token_is_among(tokens.at, COMPARISONS);
        if (tokens.at->kind != INPUT_NAME)
            rewrite_token(&resolver->plain, *tokens.at++);
        else if (!resolve_name(resolver, &tokens))
            return false;
    }
    resolver->depth--;
    return true;
}

bool subscripts_resolve(Description *description, Phrase *rule, Indices *indices, Error *err)
{
    Resolver resolver = {description, {.description = description}, .err = err};

    for (const InputToken *token = rule->at; token < rule->end; token++) {
        int variable =
            token->kind == INPUT_NAME ? subscripted_variable(description, token->text) : NONE;
        if (variable == NONE)
            continue;
        const Variable *declared = &description->variables[variable];
        if (lacks_braces(*rule, token))
            return REFUSE(&resolver, token,
                          "write a neighbour as %s_{i%s%s}, and a sum with spaces around its sign",
                          declared->name, token[1].text, token[2].text);
        int scope = innermost_scope(description, variable,
                                    token_says(token + 1, "[") ? DEEPEST_LAYOUT
                                    : strcmp(declared->name, token->text) != 0
                                        ? count_parts(subscripts_of(description, token))
                                        : 0);
        if (description->scopes[scope].depth <= description->scopes[resolver.scope].depth)
            continue;
        resolver.scope = scope;
        resolver.shift = declared->index_shift;
    }
    if (!resolve(&resolver, *rule))
        return false;
    *rule = rewrite_end(&resolver.plain);
    if (indices) {
        memcpy(indices->letters, resolver.indices, sizeof resolver.indices);
        indices->scope = resolver.scope;
    }
    return true;
}
