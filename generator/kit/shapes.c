/* The names of the shapes. */
#include "shapes.h"

static const char *const VALUES[VALUES_END + 1] = {
    "uniform",  "small",     "narrow", "bounds", "powers", "squares",
    "primes",   "log-scale", "min",    "max",    "zero",   "anti-unordered-map",
    "anti-dict"};
static const char *const ORDERS[ORDER_END + 1] = {
    "unsorted", "constant", "sorted",     "reversed",      "sawtooth",       "few-values",
    "outlier",  "zigzag",   "organ-pipe", "nearly-sorted", "anti-quicksort", "anti-median"};
static const char *const TREES[TREE_END + 1] = {"bushy",       "deep",  "path",   "star",
                                                "caterpillar", "broom", "binary", "arms"};
static const char *const GRAPHS[GRAPH_END + 1] = {
    "sparse", "dense",    "disconnected", "cycles",    "lattice",      "hubs",
    "loops",  "parallel", "layers",       "anti-spfa", "anti-dijkstra"};
static const char *const STRINGS[STRING_END + 1] = {"all-letters", "few-letters", "one-letter",
                                                    "one-odd",     "periodic",    "palindrome",
                                                    "fibonacci",   "runs",        "thue-morse"};
static const char *const GRIDS[GRID_END + 1] = {"scattered", "open",     "filled",
                                                "maze",      "corridor", "checkered"};

/* A shape is drawn with the chance of its digit. The plain ones come most, as they vary most. */
static const struct {
    const char *const *names, *chances;
} KINDS[] = {
    [KIT_VALUES] = {VALUES, "49542112121"}, [KIT_ORDERS] = {ORDERS, "9111111111"},
    [KIT_TREES] = {TREES, "63221111"},      [KIT_GRAPHS] = {GRAPHS, "932211111"},
    [KIT_STRINGS] = {STRINGS, "491122121"}, [KIT_GRIDS] = {GRIDS, "941211"},
};

const char *const *kit_shapes(KitShapeKind kind)
{
    return KINDS[kind].names;
}

const char *kit_draw_shape(KitRandom *random, KitShapeKind kind)
{
    int weights[16], count = 0;

    for (const char *chance = KINDS[kind].chances; *chance; chance++)
        weights[count++] = *chance - '0';
    return KINDS[kind].names[kit_weighted(random, weights, count)];
}

int kit_find_shape(KitShapeKind kind, const char *shape)
{
    for (int i = 0; KINDS[kind].names[i]; i++)
        if (!strcmp(KINDS[kind].names[i], shape))
            return i;
    return -1;
}

int kit_shape_number(KitRandom *random, KitShapeKind kind, const char *shape)
{
    int number = kit_find_shape(kind, shape ? shape : kit_draw_shape(random, kind));

    if (number < 0)
        kit_fail("there is no shape \"%s\" of this kind", shape);
    return number;
}

void *kit_scratch(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);

    if (!memory)
        abort();
    return memory;
}

int64_t kit_root(int64_t square)
{
    uint64_t root = 0;

    for (uint64_t bit = UINT64_C(1) << 31; bit && square > 0; bit /= 2)
        root |= (root | bit) * (root | bit) <= (uint64_t)square ? bit : 0;
    return (int64_t)root;
}
