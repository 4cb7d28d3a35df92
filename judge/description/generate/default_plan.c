#include "description/generate/default_plan.h"

#include "description/generate/generate.h"
#include "description/generate/shapes.h"
#include "description/measure.h"

/* What a description may offer, without which a case would be little more than the random one. */
enum {
    HAS_FREE_NUMBER = 1 << 0,       /* One that is neither a size nor part of a permutation. */
    HAS_WIDE_VALUES = 1 << 1,       /* Repeated values that have room for keys that collide. */
    HAS_VALUES_TO_SORT = 1 << 2,    /* Wide ones, or nothing but permutations. */
    HAS_WEIGHTS = 1 << 3,           /* On the edges of a graph. */
    HAS_SEVERAL_SIZES = 1 << 4,     /* Apart from the number of tests. */
    HAS_NO_TREE_OR_STRING = 1 << 5, /* With one, its shapes matter more than those of values. */
    HAS_NO_GRID = 1 << 6,           /* A grid has shapes of its own, in place of a string's. */
};

/* A case at the limits. It is made if all the shapes of its family apply to the description. */
typedef struct {
    const char *family;
    const char *optional;  /* More shapes, each of which is added where it applies. */
    unsigned needs;        /* All of these HAS_ flags. */
    unsigned ruled_out_by; /* A rule on the graph's edges. */
    bool is_made_twice;
} LimitCase;

static const LimitCase AT_THE_LIMITS[] = {
    {.family = "random", .is_made_twice = true},
    {.family = "max", .optional = "whole", .needs = HAS_FREE_NUMBER},
    {.family = "min", .needs = HAS_FREE_NUMBER},
    {.family = "bounds", .needs = HAS_FREE_NUMBER},
    {.family = "narrow", .needs = HAS_FREE_NUMBER},
    {.family = "powers", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "primes", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "related", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "sorted"},
    {.family = "reversed", .needs = HAS_NO_TREE_OR_STRING},
    {.family = "constant", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "sawtooth", .needs = HAS_NO_TREE_OR_STRING},
    {.family = "few-values", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "outlier", .needs = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
    {.family = "anti-quicksort", .needs = HAS_VALUES_TO_SORT},
    {.family = "anti-median", .needs = HAS_VALUES_TO_SORT},
    {.family = "anti-unordered-map", .needs = HAS_WIDE_VALUES},
    {.family = "anti-dict", .needs = HAS_WIDE_VALUES},
    {.family = "path", .optional = "plain+far+max"},
    {.family = "path+shuffled", .optional = "far"},
    {.family = "star"},
    {.family = "caterpillar", .optional = "far"},
    {.family = "broom", .optional = "far"},
    {.family = "binary", .optional = "far"},
    {.family = "arms", .optional = "far"},
    {.family = "dense"},
    {.family = "disconnected", .ruled_out_by = EDGES_CONNECTED},
    {.family = "cycles", .ruled_out_by = EDGES_ACYCLIC},
    {.family = "lattice"},
    {.family = "hubs"},
    {.family = "loops", .ruled_out_by = EDGES_NO_LOOPS},
    {.family = "parallel", .ruled_out_by = EDGES_NO_REPEATS},
    {.family = "layers"},
    {.family = "anti-spfa", .needs = HAS_WEIGHTS},
    {.family = "anti-dijkstra", .needs = HAS_WEIGHTS},
    {.family = "one-letter", .optional = "max"},
    {.family = "one-odd", .needs = HAS_NO_GRID},
    {.family = "few-letters", .needs = HAS_NO_GRID},
    {.family = "periodic", .needs = HAS_NO_GRID},
    {.family = "palindrome", .needs = HAS_NO_GRID},
    {.family = "fibonacci", .needs = HAS_NO_GRID},
    {.family = "thue-morse", .needs = HAS_NO_GRID},
    {.family = "open"},
    {.family = "filled"},
    {.family = "maze"},
    {.family = "corridor"},
    {.family = "single-row", .needs = HAS_SEVERAL_SIZES},
    {.family = "single-column", .needs = HAS_SEVERAL_SIZES},
    {.family = "points"},
    {.family = "whole"},
    {.family = "long"},
    {.family = "one-kind", .is_made_twice = true},
    {.family = "kinds-in-turn", .optional = "long"},
    {.family = "grow-then-drain"},
    {.family = "grow-then-drain+oldest", .optional = "sorted"},
    {.family = "growing+least"},
    {.family = "waves+greatest"},
    {.family = "churn+newest"},
    {.family = "nearly-empty"},
    {.family = "re-insert"},
    {.family = "growing+small"},
    {.family = "circle"},
    {.family = "line"},
    {.family = "one-test"},
    {.family = "many-tests"},
    {.family = "even-tests"},
    {.family = "huge-then-tiny"},
};

static int count_sizes(const FillPlan *plan)
{
    int count = 0;

    for (int i = 0; i < plan->description->variable_count; i++)
        count += plan->variables[i].is_size && i != plan->tests_count;
    return count;
}

/* The HAS_ flags that hold. */
static unsigned find_offers(const FillPlan *plan)
{
    enum { LEAST_WIDE_BOUND = 10000 };
    const Property *graph = plan->graph;
    unsigned offers = 0;

    for (int i = 0; i < plan->description->variable_count; i++) {
        const Variable *variable = &plan->description->variables[i];
        const VariablePlan *role = &plan->variables[i];
        if (variable->kind != VARIABLE_NUMBER || role->is_size)
            continue;
        bool is_value = variable->scope != ROOT && !role->is_parent &&
                        !property_of(plan->description, PROPERTY_GRAPH, i);
        bool is_on_edge = graph && variable->scope == graph->scope;
        bool is_vertex = graph && role->indexes != NONE;
        if (is_value && is_on_edge)
            offers |= HAS_WEIGHTS;
        /* A permutation's values are the same in any shape. */
        if (role->indexes != NONE && property_of(plan->description, PROPERTY_DISTINCT, i))
            continue;
        offers |= HAS_FREE_NUMBER;
        if (is_value && !is_on_edge && !is_vertex && variable->range.high >= LEAST_WIDE_BOUND)
            offers |= HAS_WIDE_VALUES;
    }
    if ((offers & HAS_WIDE_VALUES) || !(offers & HAS_FREE_NUMBER))
        offers |= HAS_VALUES_TO_SORT;
    if (count_sizes(plan) > 1)
        offers |= HAS_SEVERAL_SIZES;
    if (!aspect_applies(plan, ASPECT_TREE) && !aspect_applies(plan, ASPECT_STRING))
        offers |= HAS_NO_TREE_OR_STRING;
    if (description_grid(plan->description, ROOT) == NONE)
        offers |= HAS_NO_GRID;
    return offers;
}

static void add_at_limits(const FillPlan *plan, unsigned offers, const LimitCase *entry,
                          DefaultTests *tests)
{
    Arena *arena = plan->description->arena;
    AUTO(Buf) family = {0};
    Shapes shapes;
    Error unsuited;

    if ((entry->needs & ~offers) || (plan->graph && (plan->graph->edges & entry->ruled_out_by)) ||
        !shapes_parse(plan, entry->family, &shapes, &unsuited))
        return;
    buf_set(&family, str(entry->family));
    for (Str rest = str(entry->optional), shape; str_split(&rest, '+', &shape);) {
        size_t length = family.length;
        buf_printf(&family, "+%.*s", STR_ARGS(shape));
        if (!shapes_parse(plan, buf_text(&family), &shapes, &unsuited))
            buf_resize(&family, length);
    }
    DefaultTest test = {arena_keep(arena, text_replace(buf_text(&family), "+", "-")),
                        arena_keep(arena, text_copy(buf_text(&family))),
                        entry->is_made_twice ? 2 : 1, 100, 100};
    FOR_EACH (earlier, tests)
        if (!strcmp(earlier->name, test.name))
            return;
    ARENA_PUSH(arena, tests, test);
}

DefaultTests default_plan(const FillPlan *plan)
{
    enum { FEW_DOZEN = 36 };
    DefaultTests large = {0}, tests = {0};
    Arena *arena = plan->description->arena;
    const int reaches[] = {2, 6, 20, 300};
    int sizes[] = {3, 10, 25, 60}, spare = FEW_DOZEN;
    unsigned offers = find_offers(plan);

    for (size_t i = 0; i < COUNT(AT_THE_LIMITS); i++)
        add_at_limits(plan, offers, &AT_THE_LIMITS[i], &large);
    for (const char *const *shape = plan->rule_shapes; *shape; shape++)
        add_at_limits(plan, offers, &(LimitCase){.family = *shape}, &large);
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
