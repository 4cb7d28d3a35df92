#include "description/syntax/steps.h"

#include "description/expression.h"
#include "description/syntax/parse_expression.h"
#include "description/syntax/parse_multiset.h"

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

static bool folds_multiset(const Expression *expression)
{
    return expression && expression->multisets &&
           (is_aggregate(expression) || folds_multiset(expression->a) ||
            folds_multiset(expression->b));
}

/* A line sees what holds it, and its own arrays. */
static bool require_visible(Description *description, const Step *step, const Expression *value,
                            Place place, Error *err)
{
    int scope = value->scope;
    const Scope *own = &description->scopes[scope];

    if (value->variables & ~step->known)
        return description_error(description, place, err,
                                 "this uses a value that comes after line %d", step->place.line);
    if (folds_multiset(value))
        return description_error(
            description, place, err,
            "a sum or the like cannot ask a multiset, which changes from line to line");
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
    return require_visible(description, step, both, tokens.at->place, err);
}

static bool add_rule(Description *description, Step *step, Rules *rules, Rule rule, Error *err)
{
    step->multisets |= rule.test->multisets;
    ARENA_PUSH(description->arena, rules, rule);
    return require_visible(description, step, rule.test, rule.place, err);
}

/* One that asks no multiset is an ordinary rule, for the rows that have the line. */
static bool add_condition(Description *description, Step *step, Rule rule, Error *err)
{
    if (rule.test->multisets)
        return add_rule(description, step, &step->before, rule, err);
    if (!require_visible(description, step, rule.test, rule.place, err))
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

bool step_add(Description *description, LayoutItem *line, int scope, Phrase tail, StepTails *tails,
              Error *err)
{
    if (tail.at == tail.end && !description->multiset_count)
        return true;
    if (!line->fields.count)
        return description_error(description, tail.at->place, err, "%s",
                                 token_says(tail.at, "if")
                                     ? "expected a colon after the condition"
                                     : "effects stand behind the values of a line");
    Step *step = line->step = arena_allocate(description->arena, 1, sizeof *step);
    step->known = BIT(description->variable_count) - 1;
    step->scope = scope;
    step->place = line->place;
    step->number = (int)description->steps.count;
    FOR_EACH (field, &line->fields) {
        if (field->literal)
            continue;
        bool is_string = description->variables[field->variable].kind == VARIABLE_LETTER;
        step->variables |= BIT(field->variable) | BIT(field->variable - is_string);
    }
    if (description->multiset_count)
        ARENA_PUSH(description->arena, &description->steps, step);
    ARENA_PUSH(description->arena, tails, (StepTail){step, tail});
    return true;
}

bool step_read(Description *description, StepTail unread, Error *err)
{
    Step *step = unread.step;
    Phrase tail = unread.tokens;
    const InputToken *arrow = tokens_find(tail, "->");
    Rules conditions = {0};

    if (tokens_take(&tail, "if") &&
        !parse_condition(description, (Phrase){tail.at, arrow}, step->scope, &conditions, err))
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
    if (line)
        return add_rule(description, line, &line->before, rule, err);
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
