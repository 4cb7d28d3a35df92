#include "description/generate/shapes/shapes.h"

#include "description/rules/properties.h"

static const struct {
    const Shape *shapes;
    const char *subject; /* What a description needs for it. offers.c finds that. */
    /* Else, unless the family names it, each array, tree or string draws its own. */
    bool is_drawn_once;
    /* It takes its plainest shape beside named ones, so as not to undo what they ask for. */
    bool gives_way;
} ASPECTS[ASPECT_COUNT] = {
    [ASPECT_VALUES] = {VALUE_SHAPES, "a number", .gives_way = true},
    [ASPECT_ORDER] = {ORDER_SHAPES, "an array or a repetition", .gives_way = true},
    [ASPECT_TREE] = {TREE_SHAPES, "a tree or a graph"},
    [ASPECT_GRAPH] = {GRAPH_SHAPES, "a graph that is no tree"},
    [ASPECT_STRING] = {STRING_SHAPES, "a string"},
    [ASPECT_GRID] = {GRID_SHAPES, "a grid"},
    [ASPECT_SIZES] = {SIZE_SHAPES, "a size", true, true},
    [ASPECT_TESTS] = {TEST_SHAPES, "several tests, or lines of different lengths", true},
    [ASPECT_LABELS] = {LABEL_SHAPES, "a tree or a graph", true, true},
    [ASPECT_QUERIES] = {QUERY_SHAPES, "ranges or positions", true, true},
    [ASPECT_KINDS] = {KIND_SHAPES, "`one of` or a set of words", true, true},
    [ASPECT_RELATIONS] = {RELATION_SHAPES, "a number", true, true},
    [ASPECT_POINTS] = {POINT_SHAPES, "repeated pairs of numbers with the same bounds", true, true},
    [ASPECT_TARGETS] = {TARGET_SHAPES, "a single number beside repeated ones", true, true},
    [ASPECT_ECHOES] = {ECHO_SHAPES, "several strings", true, true},
    [ASPECT_FLOW] = {FLOW_SHAPES, "a multiset", true, true},
    [ASPECT_MEMBERS] = {MEMBER_SHAPES, "a multiset", true, true},
};

const Shape *aspect_shapes(const FillPlan *plan, Aspect aspect)
{
    return aspect == ASPECT_STRUCTURE ? plan->rule_shapes : ASPECTS[aspect].shapes;
}

bool aspect_applies(const FillPlan *plan, Aspect aspect)
{
    return plan->aspects >> aspect & 1;
}

const Shape *shape_named(const Shape *table, const char *name)
{
    for (; table->name; table++)
        if (!strcmp(table->name, name))
            return table;
    return NULL;
}

static int weight_in(const FillPlan *plan, const Shape *shape)
{
    if (shape->needs & ~plan->offers)
        return 0;
    return shape->suits && !(shape->suits & ~plan->offers) ? 3 * shape->weight : shape->weight;
}

const Shape *shape_draw(const FillPlan *plan, const Shape *table, KitRandom *random)
{
    int total = 0;

    for (const Shape *shape = table; shape->name; shape++)
        total += weight_in(plan, shape);
    for (int left = kit_between(random, 0, total - 1); left >= weight_in(plan, table);)
        left -= weight_in(plan, table++);
    return table;
}

static bool refuse_unknown(const FillPlan *plan, const char *name, Error *err)
{
    AUTO(Strings) known = {0};

    if (property_with_shape(name))
        return error_usage(err, "the shape %s needs the rule %s, and the description has none",
                           name, property_with_shape(name));
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const Shape *shape = aspect_shapes(plan, aspect); shape->name; shape++)
            strings_add(&known, shape->name);
    return error_usage(err, "there is no shape \"%s\"; the nearest is %s", name,
                       strings_nearest(&known, name));
}

static bool choose(const FillPlan *plan, Str word, Shapes *shapes, Error *err)
{
    AUTO(Text) name = str_copy(word);

    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Shape *shape = shape_named(aspect_shapes(plan, aspect), name);
        if (!shape)
            continue;
        if (!aspect_applies(plan, aspect))
            return error_usage(err, "the shape %s needs %s, and the description has none", name,
                               ASPECTS[aspect].subject);
        if (shapes->chosen[aspect])
            return error_usage(err, "an input cannot be both %s and %s",
                               shapes->chosen[aspect]->name, name);
        shapes->chosen[aspect] = shape;
        shapes->named |= 1U << aspect;
        return true;
    }
    return refuse_unknown(plan, name, err);
}

/* For the family `random`. */
static void choose_plainest(const FillPlan *plan, Shapes *shapes)
{
    for (Aspect aspect = 0; aspect <= ASPECT_SIZES; aspect++) {
        bool would_hide = (aspect == ASPECT_GRAPH && aspect_is_named(shapes, ASPECT_TREE)) ||
                          (aspect == ASPECT_STRING && aspect_applies(plan, ASPECT_GRID));
        if (!shapes->chosen[aspect] && !would_hide)
            shapes->chosen[aspect] = ASPECTS[aspect].shapes;
    }
    shapes->named |= 1U << ASPECT_SIZES;
}

bool shapes_parse(const FillPlan *plan, const char *family, Shapes *shapes, Error *err)
{
    bool is_random = false;

    *shapes = (Shapes){0};
    for (Str rest = str(family), name; str_split(&rest, '+', &name);) {
        name = str_trim(name);
        if (str_is(name, "random"))
            is_random = true;
        else if (!str_is(name, MIXED_FAMILY) && !choose(plan, name, shapes, err))
            return false;
    }
    if (is_random)
        choose_plainest(plan, shapes);
    return true;
}

/* Each as likely as another, whatever its weight. */
static const Shape *draw_any(const FillPlan *plan, const Shape *table, KitRandom *random)
{
    const Shape *drawn = table;
    int seen = 0;

    for (const Shape *shape = table; shape->name; shape++)
        if (!(shape->needs & ~plan->offers) && !kit_between(random, 0, seen++))
            drawn = shape;
    return drawn;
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
        if (!aspect_applies(plan, aspect))
            continue;
        shapes.chosen[aspect] = draw_any(plan, aspect_shapes(plan, aspect), random);
        /* These would hide the new one. */
        if (aspect == ASPECT_TREE)
            shapes.chosen[ASPECT_GRAPH] = NULL;
        if (aspect == ASPECT_GRID)
            shapes.chosen[ASPECT_STRING] = NULL;
        break;
    }
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (shapes.chosen[aspect] && aspect_applies(plan, aspect))
            buf_printf(&varied, "%s%s", varied.length ? "+" : "", shapes.chosen[aspect]->name);
    return varied.length ? buf_take(&varied) : text_copy(MIXED_FAMILY);
}

static bool has_killer(const Shapes *shapes)
{
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (shape_has(shapes, aspect, IS_KILLER))
            return true;
    return false;
}

Menace family_menace(const FillPlan *plan, const char *family)
{
    Shapes shapes;
    Error unsuited;

    if (!shapes_parse(plan, family, &shapes, &unsuited))
        return MENACE_ORDINARY;
    if (has_killer(&shapes))
        return MENACE_KILLER;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (shapes.chosen[aspect] && shapes.chosen[aspect]->planned.is_chancy)
            return MENACE_SLIGHT;
    return MENACE_ORDINARY;
}

/* What goes best with the shapes that the family names, or NULL if any will do. */
static const Shape *choose_companion(const FillPlan *plan, const Shapes *shapes, Aspect aspect)
{
    if (aspect == ASPECT_TESTS && plan->has_whole_tests)
        return shape_named(TEST_SHAPES, "full-tests");
    if (aspect == ASPECT_TESTS && shape_has(shapes, ASPECT_STRING, COLLIDES))
        return shape_named(TEST_SHAPES, "few-tests");
    if (aspect == ASPECT_TARGETS && has_killer(shapes))
        return shape_named(TARGET_SHAPES, "high-targets");
    if (aspect == ASPECT_FLOW && !aspect_is_named(shapes, ASPECT_KINDS))
        return shape_named(FLOW_SHAPES, "churn");
    return ASPECTS[aspect].gives_way ? aspect_shapes(plan, aspect) : NULL;
}

/* Gives a mixed input the shapes that the plan has beside this one. */
static void add_companions(const FillPlan *plan, const Shape *shape, Shapes *shapes)
{
    Error unsuited;

    for (Str rest = str(shape->planned.with), name; str_split(&rest, '+', &name);) {
        Shapes companions = {0};
        if (!choose(plan, name, &companions, &unsuited))
            continue;
        for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
            if (companions.chosen[aspect])
                shapes->chosen[aspect] = companions.chosen[aspect];
    }
}

void shapes_draw(const FillPlan *plan, KitRandom *random, bool is_small, Shapes *shapes)
{
    const Shape **chosen = shapes->chosen;

    for (Aspect aspect = 0; aspect < ASPECT_COUNT && shapes->named; aspect++)
        if (!chosen[aspect])
            chosen[aspect] = choose_companion(plan, shapes, aspect);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (!chosen[aspect] && ASPECTS[aspect].is_drawn_once)
            chosen[aspect] = shape_draw(plan, aspect_shapes(plan, aspect), random);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT && !shapes->named; aspect++)
        if (ASPECTS[aspect].is_drawn_once && aspect_applies(plan, aspect) &&
            chosen[aspect]->planned.with && kit_chance(random, 50))
            add_companions(plan, chosen[aspect], shapes);
    /* One shape for all values makes them equal across arrays. */
    const Shape *shared = shape_draw(plan, VALUE_SHAPES, random);
    if (kit_chance(random, 35) && is_small)
        shared = shape_named(VALUE_SHAPES, "small");
    if (!chosen[ASPECT_VALUES] && kit_chance(random, 60))
        chosen[ASPECT_VALUES] = shared;
}
