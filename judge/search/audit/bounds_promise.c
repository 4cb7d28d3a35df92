#include "search/audit/bounds_promise.h"

#include "description/check.h"
#include "description/parse.h"

static bool is_set(const char *line)
{
    return text_matches(line, "^[A-Za-z0-9_, ]+ in [[{]");
}

bool declares_kind(const char *line)
{
    return is_set(line) || text_starts_with(line, "decimals(") || text_starts_with(line, "width(");
}

/* Takes the members up to the next comparison, which it gives; or NULL at the end. */
static const char *take_members(Str *rest, Strings *members, Arena *arena)
{
    static const char *const signs[] = {"<=", ">=", "==", "!=", "<", ">"};
    const char *start = rest->data;

    for (int depth = 0;; *rest = str_skip(*rest, 1)) {
        const char *sign = NULL;
        Str after = *rest;
        for (size_t i = 0; i < COUNT(signs) && !depth && !sign; i++)
            sign = str_take_prefix(&after, signs[i]) ? signs[i] : NULL;
        if (sign || !rest->length || (!depth && rest->data[0] == ',')) {
            Str member = str_trim((Str){start, (size_t)(rest->data - start)});
            ARENA_PUSH(arena, members, arena_keep(arena, str_copy(member)));
            start = rest->data + 1;
        }
        if (sign || !rest->length) {
            *rest = after;
            return sign;
        }
        depth += (strchr("([{", rest->data[0]) != NULL) - (strchr(")]}", rest->data[0]) != NULL);
    }
}

void promises_of_line(Str line, Promise model, PromiseList *list, Arena *arena)
{
    const char *text = arena_keep(arena, str_copy(line)), *sign = NULL;
    Strings left = {0};

    if (!declares_kind(text) && !text_matches(text, " (and|or|in) |\""))
        sign = take_members(&line, &left, arena);
    if (!sign) {
        model.left = text;
        ARENA_PUSH(arena, list, model);
    }
    while (sign) {
        Strings right = {0};
        const char *next = take_members(&line, &right, arena);
        bool is_turned = *sign == '>';
        model.sign = !is_turned ? sign : sign[1] ? "<=" : "<";
        FOR_EACH (a, &left)
            FOR_EACH (b, &right) {
                model.left = is_turned ? *b : *a;
                model.right = is_turned ? *a : *b;
                ARENA_PUSH(arena, list, model);
            }
        left = right;
        sign = next;
    }
}

char *promise_text(const Promise *promise)
{
    return promise->sign ? text_format("%s %s %s", promise->left, promise->sign, promise->right)
                         : text_copy(promise->left);
}

static bool has_same_tables(const Description *a, const Description *b)
{
    bool is_same = a->variable_count == b->variable_count && a->scope_count == b->scope_count;

    for (int i = 0; is_same && i < a->variable_count; i++)
        is_same = a->variables[i].kind == b->variables[i].kind &&
                  a->variables[i].scope == b->variables[i].scope &&
                  a->variables[i].decimals == b->variables[i].decimals;
    return is_same;
}

static bool is_declared_by(const char *line, const Variable *variable)
{
    Str names = {line, (size_t)(strstr(line, " in ") - line)};

    for (Str name; str_split(&names, ',', &name);)
        if (variable->members.count && str_is(str_trim(name), variable->name))
            return true;
    return false;
}

/* Leaves only what the line of that number says. */
static void keep_own_rules(Promise *promise, Description *description, int line)
{
    size_t rules = 0, properties = 0;

    FOR_EACH (rule, &description->rules)
        if (rule->place.line == line && !rule->is_implied) {
            promise->variables |= rule->test->variables;
            description->rules.items[rules++] = *rule;
        }
    FOR_EACH (property, &description->properties)
        if (property->place.line == line) {
            promise->variables |= property_variables(property);
            description->properties.items[properties++] = *property;
        }
    description->rules.count = rules;
    description->properties.count = properties;
    for (int i = 0; i < description->variable_count; i++)
        if (is_set(promise->left) && is_declared_by(promise->left, &description->variables[i]))
            promise->variables |= BIT(i);
        else
            description->variables[i].members.count = 0;
    const Expression *test = rules == 1 && !properties ? description->rules.items[0].test : NULL;
    if (promise->sign && test && test->op >= OP_LESS && test->op <= OP_UNEQUAL)
        promise->test = test;
}

bool promise_settle(Promise *promise, const Description *layout, const char *context, Arena *arena)
{
    AUTO(Text) rule = promise_text(promise);
    AUTO(Text) text = text_format("%s%s\n", context, is_set(rule) ? "" : rule);
    const Description *parsed;
    int line = 1;
    Error why;

    for (const char *at = context; *at; at++)
        line += *at == '\n';
    if (!description_parse_draft((DescriptionText){text, "", {1, 1}}, arena, &parsed, &why) ||
        !has_same_tables(parsed, layout) || parsed->multiset_count)
        return false;
    Description *own = arena_allocate(arena, 1, sizeof *own);
    *own = *parsed;
    keep_own_rules(promise, own, line);
    promise->description = own;
    return promise->variables != 0;
}

static Keeping keeping_of(Operator op, Wide a, Wide b)
{
    Wide room = op == OP_EQUAL     ? -(a != b)
                : op == OP_UNEQUAL ? (a == b ? -1 : 1)
                                   : b - a - (op == OP_LESS);

    return room < 0 ? PROMISE_BROKEN : room ? PROMISE_KEPT : PROMISE_TIGHT;
}

/* A side's value in a row. Stored cases are large, and most sides are a column or do not change. */
static Wide side_value(Evaluator *evaluator, const Expression *side, int scope, int row)
{
    if (side->op == OP_NUMBER)
        return side->number;
    if (side->op == OP_VALUE && (side->scope == scope || side->scope == ROOT))
        return evaluator->instance->columns[side->variable].items[side->scope == ROOT ? 0 : row];
    evaluator_move(evaluator, scope, row);
    return evaluate(evaluator, side);
}

Keeping promise_check(const Promise *promise, const Instance *instance)
{
    const Expression *test = promise->test;
    Instance view = *instance;
    Keeping worst = PROMISE_KEPT;

    view.description = promise->description;
    if (!test)
        return instance_check(&view, true, false, NULL) ? PROMISE_KEPT : PROMISE_BROKEN;
    AUTO(Evaluator) evaluator = {.instance = &view};
    for (int row = 0; row < instance_count(&view, test->scope) && worst != PROMISE_BROKEN; row++) {
        evaluator.is_missing = false;
        Wide a = side_value(&evaluator, test->a, test->scope, row);
        Keeping keeping =
            keeping_of(test->op, a, side_value(&evaluator, test->b, test->scope, row));
        worst = evaluator.is_missing ? worst : MAX(worst, keeping);
    }
    return worst;
}
