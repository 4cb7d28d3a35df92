#include "description/steps.h"

#include "description/expression.h"
#include "description/parse_expression.h"
#include "description/parse_multiset.h"

static Phrase next_effect(Phrase effects)
{
    return (Phrase){effects.at, tokens_find(effects, ", and")};
}

bool multisets_declare(Description *description, const TokenLine *lines, size_t count, Error *err)
{
    for (const TokenLine *line = lines; line < lines + count; line++) {
        const InputToken *end = line->tokens.end;
        for (const InputToken *name = tokens_find(line->tokens, "->") + 1; name < end;
             name = next_effect((Phrase){name, end}).end + 1) {
            if (name->kind != INPUT_NAME || multiset_named(description, name) != NONE ||
                tokens_find((Phrase){name, end}, "+= -= ==") == end)
                continue;
            if (description->multiset_count == MOST_MULTISETS)
                return description_error(description, name->place, err,
                                         "this is past the limit of %d multisets", MOST_MULTISETS);
            description->multisets[description->multiset_count++] =
                (MultisetName){.name = name->text, .place = name->place};
        }
    }
    return true;
}

const InputToken *step_start(Phrase line)
{
    const InputToken *start = tokens_find(line, "if ->");

    /* A last word `if` is a name. */
    return start + 1 == line.end && token_says(start, "if") ? line.end : start;
}

/* A line sees what holds it, and its own arrays. */
static bool require_visible(Description *description, const Step *step, int scope, Place place,
                            Error *err)
{
    const Scope *own = &description->scopes[scope];

    return scope_within(description, step->scope, scope) ||
           (own->parent == step->scope && own->kind == SCOPE_REPEAT &&
            (own->variables & step->variables)) ||
           description_error(description, place, err,
                             "this uses a value from an array or a repetition that its line is not "
                             "inside");
}

/* S += MEMBER, S -= MEMBER or S[MEMBER] = COPIES. */
static bool read_effect(Description *description, Step *step, Phrase tokens, Error *err)
{
    int multiset = tokens.at < tokens.end ? multiset_named(description, tokens.at) : NONE;
    const InputToken *sign = tokens_find(tokens, "+= -= ==");
    Phrase right = {sign + (sign < tokens.end), tokens.end};
    Effect effect = {.step = token_says(sign, "+=") - token_says(sign, "-=")};
    bool is_indexed =
        sign > tokens.at + 2 && token_says(tokens.at + 1, "[") && token_says(sign - 1, "]");

    if (multiset == NONE || sign == tokens.end ||
        (!is_indexed && (sign != tokens.at + 1 || !effect.step)))
        return description_error(description, tokens.at->place, err,
                                 "after -> come effects such as S += x, S -= (u, v) or S[x] = 0, "
                                 "parted by commas. Text goes in quotes");
    effect.member =
        parse_member((MultisetParser){description, parse_expression, step->scope, err}, multiset,
                     ASK_COPIES, is_indexed ? (Phrase){tokens.at + 2, sign - 1} : right);
    if (!effect.member ||
        (is_indexed && !parse_expression(description, right, step->scope, &effect.copies, err)))
        return false;
    const Expression *both =
        is_indexed ? expression_apply(description, effect.step < 0 ? OP_SUBTRACT : OP_ADD,
                                      effect.member, effect.copies)
                   : effect.member;
    if (!both || both->decimals || (is_indexed && effect.copies->op == OP_HASH))
        return description_error(description, right.at->place, err,
                                 "this is no whole number that the line has for each member");
    effect.copies = is_indexed && effect.step ? both : effect.copies;
    effect.scope = both->scope;
    step->multisets |= both->multisets;
    ARENA_PUSH(description->arena, &step->effects, effect);
    return require_visible(description, step, effect.scope, tokens.at->place, err);
}

static bool folds_multiset(const Expression *expression)
{
    return expression && expression->multisets &&
           (is_aggregate(expression) || folds_multiset(expression->a) ||
            folds_multiset(expression->b));
}

static bool add_rule(Description *description, Step *step, Rules *rules, Rule rule, Error *err)
{
    step->multisets |= rule.test->multisets;
    if (folds_multiset(rule.test))
        return description_error(
            description, rule.place, err,
            "a sum or the like cannot ask a multiset, which changes from line to line");
    ARENA_PUSH(description->arena, rules, rule);
    return require_visible(description, step, rule.test->scope, rule.place, err);
}

/* Every number needs bounds, and in 1 <= k <= size(S) the size stands for one. */
static void bound_by_size(Description *description, Rule rule)
{
    int64_t shift;
    const Expression *test = rule.test, *limit = test->b;

    if ((test->op != OP_LESS && test->op != OP_AT_MOST) ||
        expression_shifted_variable(test->a, &shift) == NONE)
        return;
    if ((limit->op == OP_ADD || limit->op == OP_SUBTRACT) && limit->b->op == OP_NUMBER)
        limit = limit->a;
    if (limit->op != OP_MULTISET || (limit->number != ASK_SIZE && limit->number != ASK_COPIES))
        return;
    rule.test = expression_apply(description, OP_AT_MOST, test->a,
                                 expression_number(description, INT64_MAX / 2, 0));
    ARENA_PUSH(description->arena, &description->rules, rule);
}

/* One that asks no multiset is an ordinary rule, for the rows that have the line. */
static bool add_condition(Description *description, Step *step, Rule rule, Error *err)
{
    if (rule.test->multisets) {
        bound_by_size(description, rule);
        return add_rule(description, step, &step->before, rule, err);
    }
    if (!require_visible(description, step, rule.test->scope, rule.place, err))
        return false;
    rule.test = expression_make(
        description,
        rule.test->op == OP_NUMBER
            ? (Expression){OP_LESS, expression_number(description, 0, 0), rule.test,
                           .scope = step->scope}
            : (Expression){rule.test->op, rule.test->a, rule.test->b, .scope = step->scope});
    ARENA_PUSH(description->arena, &description->rules, rule);
    return true;
}

bool step_read(Description *description, LayoutItem *line, int scope, Phrase tail, Error *err)
{
    const InputToken *arrow = tokens_find(tail, "->");
    Rules conditions = {0};

    if (tail.at == tail.end && !description->multiset_count)
        return true;
    if (!line->fields.count)
        return description_error(description, tail.at->place, err, "%s",
                                 token_says(tail.at, "if")
                                     ? "expected a colon after the condition"
                                     : "effects stand behind the values of a line");
    Step *step = line->step = arena_allocate(description->arena, 1, sizeof *step);
    step->scope = scope;
    step->number = (int)description->steps.count;
    FOR_EACH (field, &line->fields) {
        if (field->literal)
            continue;
        bool is_string = description->variables[field->variable].kind == VARIABLE_LETTER;
        step->variables |= BIT(field->variable) | BIT(field->variable - is_string);
    }
    if (description->multiset_count)
        ARENA_PUSH(description->arena, &description->steps, step);
    if (tokens_take(&tail, "if") &&
        !parse_condition(description, (Phrase){tail.at, arrow}, scope, &conditions, err))
        return false;
    FOR_EACH (rule, &conditions)
        if (!add_condition(description, step, *rule, err))
            return false;
    for (Phrase effect = {arrow + 1, arrow}; effect.end < tail.end; effect.at = effect.end + 1) {
        effect = next_effect((Phrase){effect.at, tail.end});
        if (!read_effect(description, step, effect, err))
            return false;
    }
    return true;
}

/* The effect of the step on one of those multisets whose scope is deepest, or NULL. */
static const Effect *effect_on(const Description *description, const Step *step, unsigned multisets)
{
    const Effect *found = NULL;

    FOR_EACH (effect, &step->effects)
        if ((multisets >> effect->member->over & 1) &&
            (!found || scope_within(description, effect->scope, found->scope)))
            found = effect;
    return found;
}

/* The line with the last of the rule's names. It is NULL if the multisets would always be empty
 * there, as for size(S) <= k with a k in the first line. */
static Step *line_of_rule(const Description *description, const Expression *test)
{
    Step *last = NULL;

    FOR_EACH (step, &description->steps)
        last = (*step)->variables & test->variables ? *step : last;
    for (Step **step = description->steps.items; last && *step != last; step++)
        if (effect_on(description, *step, test->multisets))
            return last;
    if (!last || effect_on(description, last, test->multisets))
        return last;
    FOR_EACH (step, &description->steps)
        if (effect_on(description, *step, test->multisets) && last->scope != ROOT &&
            scope_repetition(description, (*step)->scope) ==
                scope_repetition(description, last->scope))
            return last;
    return test->op == OP_MULTISET || description->scopes[last->scope].kind == SCOPE_BRANCH ? last
                                                                                            : NULL;
}

static bool place_rule(Description *description, Rule rule, Error *err)
{
    if (!rule.test->multisets) {
        ARENA_PUSH(description->arena, &description->rules, rule);
        return true;
    }
    Step *line = line_of_rule(description, rule.test);
    if (line) {
        bound_by_size(description, rule);
        return add_rule(description, line, &line->before, rule, err);
    }
    FOR_EACH (step, &description->steps)
        if (effect_on(description, *step, rule.test->multisets) &&
            !add_rule(description, *step, &(*step)->after, rule, err))
            return false;
    return true;
}

bool step_rule_read(Description *description, Phrase tokens, Error *err)
{
    Rules rules = {0};
    int multiset = tokens.end - tokens.at == 4 && token_says(tokens.at + 1, "(")
                       ? multiset_named(description, tokens.at + 2)
                       : NONE;

    if (multiset != NONE) {
        MultisetName *set = &description->multisets[multiset];
        set->has_forest = true;
        set->acyclic = (Rule){.text = arena_keep(description->arena, str_copy(tokens_text(tokens))),
                              .place = tokens.at->place};
        return (token_says(tokens.at, "acyclic") && set->width == 2) ||
               description_error(description, tokens.at->place, err,
                                 "the only rule about a whole multiset is acyclic(%s), for pairs. "
                                 "With n - 1 of them it makes a tree",
                                 set->name);
    }
    if (!parse_condition(description, tokens, NONE, &rules, err))
        return false;
    FOR_EACH (rule, &rules)
        if (!place_rule(description, *rule, err))
            return false;
    return true;
}

/* Whether the step is, or has, a repetition within the scope, and no alternative is between. */
static bool repeats_within(const Description *description, const Step *step, int scope)
{
    for (int inner = scope + 1; inner < description->scope_count; inner++)
        if (description->scopes[inner].parent == scope &&
            description->scopes[inner].kind == SCOPE_REPEAT &&
            (scope_within(description, step->scope, inner) ||
             (description->scopes[inner].variables & step->variables)))
            return true;
    return false;
}

/* Take the innermost repetition around all the lines that use the multiset. If its rows are
 * queries, the multiset lasts through all of them. If they are tests, which have several such lines
 * and repeat some, each has its own. */
static int find_start(const Description *description, int multiset)
{
    int common = NONE, lines = 0;
    bool has_repetition = false;

    FOR_EACH (step, &description->steps) {
        if (!((*step)->multisets >> multiset & 1))
            continue;
        common = lines++ ? common : (*step)->scope;
        while (!scope_within(description, (*step)->scope, common))
            common = description->scopes[common].parent;
    }
    common = scope_repetition(description, MAX(common, ROOT));
    FOR_EACH (step, &description->steps)
        has_repetition |=
            ((*step)->multisets >> multiset & 1) && repeats_within(description, *step, common);
    return common == ROOT || (lines > 1 && has_repetition) ? common
                                                           : description->scopes[common].parent;
}

static bool is_undirected_edge(const Description *description, const Expression *member)
{
    int from = expression_variable(member->a), to = expression_variable(member->b);
    const Property *graph = from == NONE ? NULL : property_of(description, PROPERTY_GRAPH, from);

    return graph && to != NONE && graph == property_of(description, PROPERTY_GRAPH, to) &&
           !(graph->edges & EDGES_DIRECTED);
}

static bool refuse_in_counts(Description *description, Error *err)
{
    static const char why[] = "a count or a block cannot depend on a multiset; a line can, as in "
                              "`3 if size(S) > 0` under `one of`";

    for (int i = 1; i < description->scope_count; i++)
        if (description->scopes[i].count->multisets)
            return description_error(description, description->scopes[i].place, err, "%s", why);
    FOR_EACH (rule, &description->rules)
        if (rule->test->multisets)
            return description_error(description, rule->place, err, "%s", why);
    return true;
}

bool multisets_settle(Description *description, Error *err)
{
    if (!refuse_in_counts(description, err))
        return false;
    FOR_EACH (step, &description->steps)
        FOR_EACH (effect, &(*step)->effects) {
            MultisetName *set = &description->multisets[effect->member->over];
            set->is_unordered |= set->has_forest || is_undirected_edge(description, effect->member);
            if (set->has_forest && !set->acyclic.text && effect->step <= 0)
                return description_error(
                    description, set->place, err,
                    "pairs leave %s, so connected(%s, ...) needs the rule acyclic(%s)", set->name,
                    set->name, set->name);
        }
    for (int i = 0; i < description->multiset_count; i++) {
        MultisetName *set = &description->multisets[i];
        set->scope = find_start(description, i);
        if (variable_named(description, set->name) != NONE)
            return description_error(
                description, set->place, err,
                "%s is a value of the input; a multiset needs a name of its own", set->name);
    }
    return true;
}
