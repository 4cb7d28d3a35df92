#include "description/generate/default_plan.h"

#include "description/generate/generate.h"
#include "description/generate/shapes.h"
#include "description/measure.h"

/* Cases at the limits. One is made if the description has all that its shapes need, but for those
 * after a ?, which are left out where they do not apply. */
static const char *const AT_THE_LIMITS[] = {
    "random",
    "max?whole",
    "min",
    "bounds",
    "narrow",
    "powers",
    "primes",
    "related",
    "sorted",
    "reversed",
    "constant",
    "sawtooth",
    "few-values",
    "outlier",
    "anti-quicksort",
    "anti-median",
    "anti-unordered-map",
    "anti-dict",
    "path?plain+far+max",
    "path+shuffled?far",
    "star",
    "caterpillar?far",
    "broom?far",
    "binary?far",
    "arms?far",
    "dense",
    "disconnected",
    "cycles",
    "lattice",
    "hubs",
    "loops",
    "parallel",
    "layers",
    "anti-spfa",
    "anti-dijkstra",
    "one-letter?max",
    "one-odd",
    "few-letters",
    "periodic",
    "palindrome",
    "fibonacci",
    "thue-morse",
    "open",
    "filled",
    "maze",
    "corridor",
    "single-row",
    "single-column",
    "points",
    "whole",
    "long",
    "one-kind",
    "kinds-in-turn?long",
    "circle",
    "line",
    "one-test",
    "many-tests",
    "even-tests",
    "huge-then-tiny",
};

static int count_sizes(const FillPlan *plan)
{
    int count = 0;

    for (int i = 0; i < plan->description->variable_count; i++)
        count += plan->variables[i].is_size && i != plan->tests_count;
    return count;
}

/* Whether the case would differ from the random one in a way that is worth its cost. */
static bool is_worthwhile(const FillPlan *plan, const char *name)
{
    const Property *graph = plan->graph;
    bool is_structured = aspect_applies(plan, ASPECT_TREE) || aspect_applies(plan, ASPECT_STRING),
         is_wide = false, is_free = false;
    const char *const needs[] = {"disconnected", "loops", "parallel", "cycles"};
    const unsigned forbidding[] = {EDGES_CONNECTED, EDGES_NO_LOOPS, EDGES_NO_REPEATS,
                                   EDGES_ACYCLIC};
    Mask weights = 0;

    if (text_starts_with(name, "single-"))
        return count_sizes(plan) > 1;
    for (size_t i = 0; i < COUNT(needs); i++)
        if (!strcmp(name, needs[i]))
            return !(graph->edges & forbidding[i]);
    for (int i = 0; i < plan->description->variable_count; i++) {
        const Variable *variable = &plan->description->variables[i];
        bool is_value = variable->scope != ROOT && variable->kind == VARIABLE_NUMBER &&
                        !plan->variables[i].is_size &&
                        !property_of(plan->description, PROPERTY_GRAPH, i) &&
                        !plan->variables[i].is_parent;
        weights |= is_value && graph && variable->scope == graph->scope ? BIT(i) : 0;
        /* A permutation's values are the same in any shape. */
        bool is_fixed = plan->variables[i].indexes != NONE &&
                        property_of(plan->description, PROPERTY_DISTINCT, i);
        is_free |= variable->kind == VARIABLE_NUMBER && !plan->variables[i].is_size && !is_fixed;
        is_wide |=
            is_value && !is_fixed && variable->range.high >= 10000 &&
            !(graph && (variable->scope == graph->scope || plan->variables[i].indexes != NONE));
    }
    if (!strcmp(name, "anti-spfa") || !strcmp(name, "anti-dijkstra"))
        return weights;
    if (!strcmp(name, "anti-quicksort") || !strcmp(name, "anti-median"))
        return is_wide || !is_free;
    if (text_starts_with(name, "anti-"))
        return is_wide;
    if (!is_free &&
        strstr("max min bounds narrow powers primes related constant few-values outlier", name))
        return false;
    if (strstr("one-letter one-odd few-letters periodic palindrome fibonacci thue-morse", name))
        return description_grid(plan->description, ROOT) == NONE || !strcmp(name, "one-letter");
    return !is_structured ||
           !strstr("powers primes related reversed constant sawtooth few-values outlier", name);
}

static void add_at_limits(const FillPlan *plan, const char *entry, DefaultTests *tests)
{
    Arena *arena = plan->description->arena;
    Str rest = str(entry), first;
    Buf family = {0};
    Shapes shapes;
    Error unsuited;

    str_split(&rest, '?', &first);
    buf_append(&family, first);
    if (!shapes_parse(plan, buf_text(&family), &shapes, &unsuited) ||
        !is_worthwhile(plan, buf_text(&family))) {
        buf_free(&family);
        return;
    }
    for (Str shape; str_split(&rest, '+', &shape);) {
        size_t length = family.length;
        buf_printf(&family, "+%.*s", STR_ARGS(shape));
        if (!shapes_parse(plan, buf_text(&family), &shapes, &unsuited))
            buf_resize(&family, length);
    }
    DefaultTest test = {arena_keep(arena, text_replace(buf_text(&family), "+", "-")),
                        arena_keep(arena, text_copy(buf_text(&family))), 1, 100, 100};
    buf_free(&family);
    FOR_EACH (earlier, tests)
        if (!strcmp(earlier->name, test.name))
            return;
    test.count = !strcmp(test.name, "one-kind") || !strcmp(test.name, "random") ? 2 : 1;
    ARENA_PUSH(arena, tests, test);
}

DefaultTests default_plan(const FillPlan *plan)
{
    enum { FEW_DOZEN = 36 };
    DefaultTests large = {0}, tests = {0};
    Arena *arena = plan->description->arena;
    const int reaches[] = {2, 6, 20, 300};
    int sizes[] = {3, 10, 25, 60}, spare = FEW_DOZEN;

    for (size_t i = 0; i < COUNT(AT_THE_LIMITS); i++)
        add_at_limits(plan, AT_THE_LIMITS[i], &large);
    for (size_t i = 0; i < COUNT(sizes) && plan->largest; i++)
        sizes[i] = MIN(size_for_reach(plan, reaches[i]), 90);
    FOR_EACH (test, &large)
        spare -= test->count;
    spare = MAX(spare, 14);
    const DefaultTest small[] = {
        {"smallest", aspect_applies(plan, ASPECT_VALUES) ? "min" : MIXED_FAMILY, 1, 1, 1},
        {"tiny", MIXED_FAMILY, spare / 3, sizes[0], sizes[1]},
        {"small", MIXED_FAMILY, spare / 3, sizes[1], sizes[2]},
        {"medium", MIXED_FAMILY, spare / 4, sizes[2], sizes[3]},
        {"large", MIXED_FAMILY, 2, 90, 99},
    };
    for (size_t i = 0; i < COUNT(small); i++)
        ARENA_PUSH(arena, &tests, small[i]);
    FOR_EACH (test, &large)
        ARENA_PUSH(arena, &tests, *test);
    return tests;
}
