#include "description/generate/shapes.h"

#include "description/measure.h"
#include "description/properties.h"

static const struct {
    const char *names[8];
    int chances[8];
    const char *subject;
} ASPECTS[ASPECT_COUNT] = {
    [ASPECT_VALUES] = {.subject = "a number"},
    [ASPECT_ORDER] = {.subject = "an array or a repetition"},
    [ASPECT_TREE] = {.subject = "a tree or a graph"},
    [ASPECT_GRAPH] = {.subject = "a graph that is no tree"},
    [ASPECT_STRING] = {.subject = "a string"},
    [ASPECT_GRID] = {.subject = "a grid"},
    [ASPECT_SIZES] = {{"full", "uneven", "single-row", "single-column", "wide", "tall"},
                      {8, 10, 1, 1, 1, 1},
                      "a size"},
    [ASPECT_TESTS] = {{"one-test", "few-tests", "even-tests", "many-tests", "huge-then-tiny",
                       "full-tests"},
                      {6, 8, 2, 2, 1, 3},
                      "several tests, or lines of different lengths"},
    [ASPECT_LABELS] = {{"shuffled", "plain"}, {2, 1}, "a tree or a graph"},
    [ASPECT_QUERIES] = {{"any-ranges", "points", "whole", "short", "long", "far"},
                        {12, 1, 1, 1, 1, 2},
                        "ranges or positions"},
    [ASPECT_KINDS] = {{"all-kinds", "mostly-one-kind", "one-kind", "kinds-in-turn", "some-kinds",
                       "some-kinds-in-turn"},
                      {8, 2, 1, 1, 2, 1},
                      "`one of` or a set of words"},
    [ASPECT_RELATIONS] = {{"unrelated", "related"}, {2, 1}, "a number"},
    [ASPECT_POINTS] = {{"anywhere", "circle", "ellipse", "line"},
                       {12, 1, 2, 1},
                       "repeated pairs of numbers with the same bounds"},
    [ASPECT_FLOW] = {{"any-flow", "grow-then-drain", "growing", "nearly-empty", "churn", "waves"},
                     {4, 3, 3, 1, 3, 2},
                     "a multiset"},
    [ASPECT_MEMBERS] = {{"any-member", "newest", "oldest", "least", "greatest", "re-insert"},
                        {8, 1, 1, 1, 1, 2},
                        "a multiset"},
};

/* With NULL after the last. */
static const char *const *aspect_shapes(const FillPlan *plan, Aspect aspect)
{
    if (aspect == ASPECT_STRUCTURE)
        return plan->rule_shapes;
    return aspect <= ASPECT_GRID ? kit_shapes((KitShapeKind)aspect) : ASPECTS[aspect].names;
}

bool is_second_coordinate(const FillPlan *plan, int index)
{
    const Variable *y = &plan->description->variables[index];

    for (int i = index - 1; i <= index; i++) {
        const Variable *variable = &plan->description->variables[MAX(i, 0)];
        const VariablePlan *role = &plan->variables[MAX(i, 0)];
        if (i < 0 || variable->kind != VARIABLE_NUMBER || variable->members.count ||
            variable->scope != y->scope || variable->place.line != y->place.line || role->is_size ||
            role->is_parent || role->indexes != NONE || role->follows != NONE ||
            variable->range.low != y->range.low || variable->range.high != y->range.high)
            return false;
    }
    return y->scope != ROOT && y->scope != plan->tests;
}

static bool variable_has(const FillPlan *plan, int index, Aspect aspect)
{
    const Variable *variable = &plan->description->variables[index];
    const VariablePlan *role = &plan->variables[index];
    const Property *graph = property_of(plan->description, PROPERTY_GRAPH, index);
    bool is_value =
        variable->kind == VARIABLE_NUMBER && !role->is_size && !graph && !role->is_parent;

    switch (aspect) {
    case ASPECT_ORDER:
        return is_value && variable->scope != ROOT &&
               variable->scope != (plan->has_whole_tests ? plan->tests : NONE);
    case ASPECT_TREE:
        return graph || role->is_parent;
    case ASPECT_GRAPH:
        return graph && !property_is_tree(graph);
    case ASPECT_LABELS:
        return graph;
    case ASPECT_STRING:
        return variable->kind == VARIABLE_LETTER;
    case ASPECT_SIZES:
        return role->is_size;
    case ASPECT_QUERIES:
        return is_value && (role->follows != NONE || role->indexes != NONE) &&
               !property_of(plan->description, PROPERTY_DISTINCT, index);
    case ASPECT_POINTS:
        return is_second_coordinate(plan, index);
    case ASPECT_KINDS:
        return variable->words.count;
    default:
        return is_value;
    }
}

bool aspect_applies(const FillPlan *plan, Aspect aspect)
{
    if (aspect == ASPECT_STRUCTURE)
        return plan->rule_shapes[0];
    if (aspect == ASPECT_FLOW || aspect == ASPECT_MEMBERS)
        return plan->description->multiset_count;
    if (aspect == ASPECT_TESTS || aspect == ASPECT_GRID)
        return (aspect == ASPECT_TESTS ? plan->tests : description_grid(plan->description, ROOT)) !=
               NONE;
    for (int i = 0; i < plan->description->variable_count; i++)
        if (variable_has(plan, i, aspect))
            return true;
    return false;
}

static bool choose(const FillPlan *plan, Str name, Shapes *shapes, Error *err)
{
    AUTO(Strings) known = {0};
    AUTO(Text) wanted = str_copy(name);

    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const char *const *shape = aspect_shapes(plan, aspect); *shape; shape++) {
            if (!str_is(name, *shape))
                continue;
            if (!aspect_applies(plan, aspect))
                return error_usage(err, "the shape %s needs %s, and the description has none",
                                   *shape, ASPECTS[aspect].subject);
            if (shapes->chosen[aspect])
                return error_usage(err, "an input cannot be both %s and %s", shapes->chosen[aspect],
                                   *shape);
            shapes->chosen[aspect] = *shape;
            shapes->named |= 1U << aspect;
            return true;
        }
    if (property_with_shape(wanted))
        return error_usage(err, "the shape %s needs the rule %s, and the description has none",
                           wanted, property_with_shape(wanted));
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const char *const *shape = aspect_shapes(plan, aspect); *shape; shape++)
            strings_add(&known, *shape);
    return error_usage(err, "there is no shape \"%s\"; the nearest is %s", wanted,
                       strings_nearest(&known, wanted));
}

bool shapes_parse(const FillPlan *plan, const char *family, Shapes *shapes, Error *err)
{
    static const char *const plainest[] = {
        [ASPECT_VALUES] = "uniform", [ASPECT_ORDER] = "unsorted",     [ASPECT_TREE] = "bushy",
        [ASPECT_GRAPH] = "sparse",   [ASPECT_STRING] = "all-letters", [ASPECT_GRID] = "scattered",
        [ASPECT_SIZES] = "full"};
    bool is_random = false;

    *shapes = (Shapes){0};
    for (Str rest = str(family), name; str_split(&rest, '+', &name);) {
        name = str_trim(name);
        is_random |= str_is(name, "random");
        if (!str_is(name, MIXED_FAMILY) && !str_is(name, "random") &&
            !choose(plan, name, shapes, err))
            return false;
    }
    for (Aspect aspect = 0; aspect < COUNT(plainest) && is_random; aspect++) {
        bool is_taken = shapes->chosen[aspect] ||
                        (aspect == ASPECT_GRAPH && (shapes->named & 1U << ASPECT_TREE)) ||
                        (aspect == ASPECT_STRING && aspect_applies(plan, ASPECT_GRID));
        shapes->chosen[aspect] = is_taken ? shapes->chosen[aspect] : plainest[aspect];
    }
    shapes->named |= is_random ? 1U << ASPECT_SIZES : 0;
    return true;
}

char *family_vary(const FillPlan *plan, const char *family, KitRandom *random)
{
    Shapes shapes;
    Buf varied = {0};
    Error unsuited;

    if (!shapes_parse(plan, family, &shapes, &unsuited))
        shapes = (Shapes){0};
    for (int tries = 0; tries < 4 * ASPECT_COUNT; tries++) {
        Aspect aspect = (Aspect)kit_between(random, 0, ASPECT_COUNT - 1);
        int count = 0;
        if (!aspect_applies(plan, aspect))
            continue;
        while (aspect_shapes(plan, aspect)[count])
            count++;
        shapes.chosen[aspect] = aspect_shapes(plan, aspect)[kit_between(random, 0, count - 1)];
        /* These would hide the new one. */
        shapes.chosen[ASPECT_GRAPH] = aspect == ASPECT_TREE ? NULL : shapes.chosen[ASPECT_GRAPH];
        shapes.chosen[ASPECT_STRING] = aspect == ASPECT_GRID ? NULL : shapes.chosen[ASPECT_STRING];
        break;
    }
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (shapes.chosen[aspect] && aspect_applies(plan, aspect))
            buf_printf(&varied, "%s%s", varied.length ? "+" : "", shapes.chosen[aspect]);
    return varied.length ? buf_take(&varied) : text_copy(MIXED_FAMILY);
}

/* NULL where any shape of tests will do. A Thue-Morse string must be long to make hashes collide.
 */
static const char *plain_tests(const FillPlan *plan, const Shapes *shapes)
{
    if (plan->has_whole_tests)
        return "full-tests";
    return shape_is(shapes, ASPECT_STRING, "thue-morse") ? "few-tests" : NULL;
}

void shapes_draw(const FillPlan *plan, KitRandom *random, bool is_small, Shapes *shapes)
{
    const char **chosen = shapes->chosen;

    /* What a family asks for must not be undone by what is drawn beside it. */
    if (shapes->named) {
        const char *const plain[ASPECT_COUNT] = {
            [ASPECT_VALUES] = "uniform",
            [ASPECT_ORDER] = "unsorted",
            [ASPECT_SIZES] = "full",
            [ASPECT_TESTS] = plain_tests(plan, shapes),
            [ASPECT_LABELS] = "shuffled",
            [ASPECT_QUERIES] = "any-ranges",
            [ASPECT_KINDS] = "all-kinds",
            [ASPECT_RELATIONS] = "unrelated",
            [ASPECT_POINTS] = "anywhere",
            [ASPECT_MEMBERS] = "any-member",
            [ASPECT_FLOW] = shapes->named & 1U << ASPECT_KINDS ? "any-flow" : "churn",
        };
        for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
            chosen[aspect] = chosen[aspect] ? chosen[aspect] : plain[aspect];
    }
    for (Aspect aspect = ASPECT_SIZES; aspect < ASPECT_STRUCTURE; aspect++) {
        if ((aspect == ASPECT_FLOW || aspect == ASPECT_MEMBERS) && !aspect_applies(plan, aspect))
            continue;
        const char *drawn = ASPECTS[aspect].names[kit_weighted(random, ASPECTS[aspect].chances,
                                                               COUNT(ASPECTS[aspect].chances))];
        chosen[aspect] = chosen[aspect] ? chosen[aspect] : drawn;
    }
    /* One shape for all values makes them equal across arrays. */
    const char *shared =
        is_small && kit_chance(random, 35) ? "small" : kit_draw_shape(random, KIT_VALUES);
    if (!chosen[ASPECT_VALUES] && kit_chance(random, 60))
        chosen[ASPECT_VALUES] = shared;
}
