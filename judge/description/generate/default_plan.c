#include "description/generate/default_plan.h"

#include "description/generate/generate.h"
#include "description/generate/shapes/shapes.h"

/* Adds nothing unless all the shapes of the family apply to the description. */
static void add_at_limits(const FillPlan *plan, const char *start, Planned planned,
                          DefaultTests *tests)
{
    enum { CHANCY_CASES = 3 };
    Arena *arena = plan->description->arena;
    AUTO(Buf) family = {0};
    Shapes shapes;
    Error unsuited;

    if ((planned.needs & ~plan->offers) ||
        (plan->graph && (plan->graph->edges & planned.ruled_out_by)) ||
        !shapes_parse(plan, start, &shapes, &unsuited))
        return;
    buf_set(&family, str(start));
    for (Str rest = str(planned.with), shape; str_split(&rest, '+', &shape);) {
        size_t length = family.length;
        buf_printf(&family, "+%.*s", STR_ARGS(shape));
        if (!shapes_parse(plan, buf_text(&family), &shapes, &unsuited))
            buf_resize(&family, length);
    }
    DefaultTest test = {arena_keep(arena, text_replace(buf_text(&family), "+", "-")),
                        arena_keep(arena, text_copy(buf_text(&family))),
                        planned.is_chancy && !plan->largest ? CHANCY_CASES : planned.cases, 100,
                        100};
    FOR_EACH (earlier, tests)
        if (!strcmp(earlier->name, test.name))
            return;
    ARENA_PUSH(arena, tests, test);
}

static void add_shape(const FillPlan *plan, const Shape *shape, DefaultTests *tests)
{
    if (!shape->planned.cases || (shape->needs & ~plan->offers))
        return;
    add_at_limits(plan, shape->name, shape->planned, tests);
    /* A killer has high targets, and nothing says which end keeps a program from stopping early. */
    if (shape->traits & IS_KILLER) {
        AUTO(Text) family = text_format("%s+low-targets", shape->name);
        add_at_limits(plan, family, shape->planned, tests);
    }
}

DefaultTests default_plan(const FillPlan *plan)
{
    enum { FEW_DOZEN = 36 };
    DefaultTests large = {0}, tests = {0};
    Arena *arena = plan->description->arena;
    const int reaches[] = {2, 6, 20, 300};
    int sizes[] = {3, 10, 25, 60}, spare = FEW_DOZEN;

    add_at_limits(plan, "random", (Planned){.cases = 2}, &large);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const Shape *shape = aspect_shapes(plan, aspect); shape->name; shape++)
            add_shape(plan, shape, &large);
    add_at_limits(plan, "path+shuffled", (Planned){.cases = 1, .with = "far"}, &large);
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
