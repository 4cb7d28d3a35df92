#include "description/generate/shapes/wish_sizes.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/generate/shapes/wish_graph.h"

#include <math.h>

enum { TINY = 3 };
/* An input that is thin one way may go so many times further the other, up to this size. */
enum { THIN_STRETCH = 8, MOST_STRETCHED = 300 };

struct SizeWish {
    int variable;
    int turn; /* How many sizes come before it: the rows have 0, and the columns 1. */
    Interval range;
    Wide room; /* How far above its least value the input's size lets it be. */
};

/* Whether the variable is a size that is chosen: neither the number of tests, nor a length that
 * another size gives. */
static bool has_turn(const FillPlan *plan, int index)
{
    const Variable *variable = &plan->description->variables[index];

    return plan->variables[index].is_size && index != plan->tests_count &&
           !(variable->kind == VARIABLE_LENGTH && variable->low &&
             expressions_equal(variable->low, variable->high));
}

/* As many as the sums allow if each is as large as it may be. */
static Wide full_tests(Filler *filler, Wide room)
{
    Wide count = filler->size == 100 ? UNBOUNDED : 1;

    (void)room;
    FOR_EACH (budget, &filler->plan->scopes[filler->plan->tests].budgets)
        count = MIN(count, filler_allowed_total(filler, budget).high /
                               MAX(filler_static_range(filler, budget->term).high, 1));
    return MAX(count, 1) - 1;
}

static Wide one_test(Filler *filler, Wide room)
{
    (void)filler, (void)room;
    return 0;
}

static Wide few_tests(Filler *filler, Wide room)
{
    (void)room;
    return kit_between(&filler->random, 1, 2);
}

static Wide even_tests(Filler *filler, Wide room)
{
    return MIN(room, (int64_t)sqrt((double)filler->reach) + 1);
}

/* Tiny tests cost little, so even a small input has many. */
static Wide many_tests(Filler *filler, Wide room)
{
    return MAX(room, MIN(THIN_STRETCH * filler->reach, MOST_STRETCHED));
}

/* The tiny tests must leave the huge one most of a shared limit. */
static Wide huge_then_tiny(Filler *filler, Wide room)
{
    return MIN(room, filler->reach / 8 + 1);
}

const Shape TEST_SHAPES[] = {
    {"one-test", 6, .more_tests = one_test, .planned = {1}},
    {"few-tests", 8, .more_tests = few_tests},
    {"many-tests", 5, .more_tests = many_tests, .planned = {1}, .traits = IS_TINY},
    {"even-tests", 2, .more_tests = even_tests, .planned = {1}},
    {"huge-then-tiny", 1, .more_tests = huge_then_tiny, .planned = {1},
     .traits = IS_TINY | HAS_ONE_HUGE},
    {"full-tests", 3, .more_tests = full_tests},
    {0},
};

static Wide size_full(Filler *filler, const SizeWish *wish)
{
    (void)filler;
    return wish->range.low + wish->room;
}

static Wide size_uneven(Filler *filler, const SizeWish *wish)
{
    enum { SMALL = 16 };
    Wide room = wish->room;

    if (room <= SMALL || kit_chance(&filler->random, 70))
        return wish->range.low +
               filler_draw(filler, (Interval){room <= SMALL ? 0 : room / 2, room});
    return wish->range.low + kit_log_between(&filler->random, 0, (int64_t)room);
}

/* The size of that turn is so thin. In a table, the other side is the longer for it. */
static Wide size_thin(Filler *filler, const SizeWish *wish, int turn, int thickness)
{
    if (wish->turn == turn)
        return thickness;
    if (wish->turn < 2 && (filler->plan->offers & HAS_TABLE))
        return wish->range.low +
               MAX(wish->room, MIN(THIN_STRETCH / 2 * wish->room, MOST_STRETCHED));
    return size_full(filler, wish);
}

static Wide size_single_row(Filler *filler, const SizeWish *wish)
{
    return size_thin(filler, wish, 0, 1);
}

static Wide size_single_column(Filler *filler, const SizeWish *wish)
{
    return size_thin(filler, wish, 1, 1);
}

static Wide size_wide(Filler *filler, const SizeWish *wish)
{
    return size_thin(filler, wish, 0, kit_between(&filler->random, 2, TINY));
}

static Wide size_tall(Filler *filler, const SizeWish *wish)
{
    return size_thin(filler, wish, 1, kit_between(&filler->random, 2, TINY));
}

/* The size that can hold least, or else the last. */
static int find_shortest(const FillPlan *plan)
{
    const Description *description = plan->description;
    int shortest = NONE;

    for (int i = 0; i < description->variable_count; i++)
        if (has_turn(plan, i) &&
            (shortest == NONE ||
             (description->variables[i].range.high <= description->variables[shortest].range.high &&
              !bounds_relate(description, OP_AT_MOST, shortest, i) &&
              !bounds_relate(description, OP_LESS, shortest, i))))
            shortest = i;
    return shortest;
}

/* As a pattern is beside its text. */
static Wide size_one_short(Filler *filler, const SizeWish *wish)
{
    int64_t most = (int64_t)MIN(wish->room, 2 * (int64_t)sqrt((double)filler->reach));

    if (wish->variable != find_shortest(filler->plan))
        return size_full(filler, wish);
    return wish->range.low + kit_log_between(&filler->random, MIN(most, 4), most);
}

const Shape SIZE_SHAPES[] = {
    {"full", 16, .size = size_full, .traits = IS_BALANCED},
    {"uneven", 20, .size = size_uneven, .traits = IS_BALANCED},
    {"single-row", 2, .size = size_single_row, .planned = {1, HAS_SEVERAL_SIZES},
     .suits = HAS_TABLE},
    {"single-column", 2, .size = size_single_column, .planned = {1, HAS_SEVERAL_SIZES},
     .suits = HAS_TABLE},
    {"wide", 2, .size = size_wide, .suits = HAS_TABLE},
    {"tall", 2, .size = size_tall, .suits = HAS_TABLE},
    {"one-short", 3, .size = size_one_short, .needs = HAS_SEVERAL_SIZES},
    {0},
};

/* As many letters as so many different strings need. */
static int least_length(const Filler *filler, int variable)
{
    const Description *description = filler->description;
    const Variable *length = &description->variables[variable];
    int letters = 0;

    FOR_EACH (property, &description->properties)
        if (length->kind == VARIABLE_LENGTH && (property->operands[0]->variables >> variable & 1))
            for (Wide strings = 1;
                 strings < 4 * (Wide)instance_count(filler->instance, length->scope); letters++)
                strings *= MAX(length[1].members.count, 2);
    return letters;
}

static bool is_tiny_test(const Filler *filler, int scope)
{
    const FillPlan *plan = filler->plan;

    return plan->tests != NONE && scope_within(filler->description, scope, plan->tests) &&
           shape_has(&filler->shapes, ASPECT_TESTS, IS_TINY) &&
           (!shape_has(&filler->shapes, ASPECT_TESTS, HAS_ONE_HUGE) ||
            filler->evaluator.rows[plan->tests]);
}

/* A dense graph has as many edges as it may, and no more vertices than those can join. */
static void make_dense(const Filler *filler, SizeWish *wish)
{
    const Property *graph = filler->plan->graph;
    const Expression *edges = filler->description->scopes[graph->scope].count;

    if (edges->variables == BIT(wish->variable)) {
        wish->range.low =
            MIN(wish->range.high, wish->range.low + (Wide)filler->reach * filler->reach);
        wish->room = 0;
    } else if (graph->high->variables == BIT(wish->variable)) {
        Wide vertices = (int64_t)sqrt((graph->edges & EDGES_BIPARTITE ? 4 : 2) *
                                      (double)filler_static_range(filler, edges).high) +
                        1;
        wish->room = MIN(wish->room, MAX(0, vertices - wish->range.low));
    }
}

static void leave_spare_edges(const Filler *filler, SizeWish *wish)
{
    const Expression *edges = filler->description->scopes[filler->plan->graph->scope].count;

    if (!(edges->variables >> wish->variable & 1))
        wish->room =
            MIN(wish->room, MAX(0, filler_static_range(filler, edges).high / 2 - wish->range.low));
}

static Wide wish_any_size(Filler *filler, SizeWish *wish)
{
    const FillPlan *plan = filler->plan;
    const Shapes *shapes = &filler->shapes;

    if (wish->variable == plan->tests_count &&
        (plan->has_whole_tests || aspect_is_named(shapes, ASPECT_TESTS) ||
         kit_chance(&filler->random, 50)))
        return MAX(wish->range.low, 1) +
               shapes->chosen[ASPECT_TESTS]->more_tests(filler, wish->room);
    if (is_tiny_test(filler, filler->description->variables[wish->variable].scope))
        return wish->range.low + kit_between(&filler->random, 0, TINY);
    if (plan->graph && shape_has(shapes, ASPECT_GRAPH, IS_DENSE))
        make_dense(filler, wish);
    else if (plan->graph && plan->graph->high->variables == BIT(wish->variable) &&
             wishes_spare_edges(filler, plan->graph))
        leave_spare_edges(filler, wish);
    return shapes->chosen[ASPECT_SIZES]->size(filler, wish);
}

/* Where a product counts rows, the input's size is that of the product. This is the most that it
 * leaves for one of its factors, or for their number. */
static Wide left_by_products(Filler *filler, int variable)
{
    const Description *description = filler->description;
    Wide left = filler->reach + 1;

    for (int i = 1; i < description->scope_count && filler->size < 100; i++) {
        const Expression *product = description->scopes[i].count;
        if (product->op != OP_PRODUCT || !(product->variables >> variable & 1))
            continue;
        if (description->variables[variable].scope != product->over)
            return (Wide)log2((double)left);
        Span rows = instance_children(filler->instance, product->over,
                                      filler->evaluator.rows[product->scope]);
        int row = filler->evaluator.rows[product->over];
        for (int earlier = rows.first; earlier < row && left; earlier++)
            left /= MAX(filler_column(filler, variable)[earlier], 1);
        return left / wide_power(2, MAX(rows.end - 1 - row, 0));
    }
    return UNBOUNDED;
}

int64_t wish_size(Filler *filler, int variable, Interval range)
{
    SizeWish wish = {
        variable, .range = range,
        .room = MIN(range.high - range.low, filler->size == 100 ? UNBOUNDED : filler->reach)};

    for (int i = 0; i < variable; i++)
        wish.turn += has_turn(filler->plan, i);
    Wide size = wish_any_size(filler, &wish), left = left_by_products(filler, variable);
    size = MIN(size, left);
    return (int64_t)wide_clamp(MAX(size, least_length(filler, variable)), range);
}
