#include "description/generate/build/build_grid_route.h"

#include "description/rules/check_routes.h"

/* The grid has its shape by now, and as many of each letter as the rules count. The route's ends
 * are put in place, and then as few walls as possible are opened. Letters that a rule counts only
 * change places. */

typedef struct {
    Filler *filler;
    const Property *property;
    GridRoute route;
    int64_t *cells;
    int area;
    int64_t floor;
    bool is_counted[256], is_counted_by_row;
    bool is_earlier_end[256]; /* Of a route through the same grid that is already built. */
    bool *is_seen;
    int *queue;
} Digger;

static void find_counted(Digger *digger)
{
    FOR_EACH (budget, &digger->filler->plan->scopes[digger->property->scope].budgets) {
        digger->is_counted_by_row |=
            !scope_within(digger->filler->description, digger->property->outer, budget->sum->scope);
        FOR_EACH (letter, &budget->term->members)
            digger->is_counted[(unsigned char)*letter] = true;
    }
}

/* Returns whether there is such a route. */
static bool find_earlier_ends(Digger *digger)
{
    bool is_found = false;

    for (const Property *other = digger->filler->description->properties.items;
         other < digger->property; other++) {
        if (other->type->check != check_grid_route || other->scope != digger->property->scope)
            continue;
        is_found = true;
        for (int end = 0; end < 2 && !other->value_count; end++)
            for (const char *letter = other->letters[end]; *letter; letter++)
                digger->is_earlier_end[(unsigned char)*letter] = true;
    }
    return is_found;
}

/* The first of the letters that no rule counts, or else the first. */
static int64_t freest_of(const Digger *digger, const char *letters)
{
    for (const char *letter = letters; *letter; letter++)
        if (!digger->is_counted[(unsigned char)*letter])
            return (unsigned char)*letter;
    return (unsigned char)*letters;
}

static bool is_any_end(const Digger *digger, int cell)
{
    return grid_is_end(&digger->route, 0, cell) || grid_is_end(&digger->route, 1, cell);
}

static bool is_free(const Digger *digger, int cell)
{
    unsigned char letter = (unsigned char)digger->cells[cell];

    return !is_any_end(digger, cell) && !digger->is_counted[letter] &&
           !digger->is_earlier_end[letter];
}

static int draw_cell(const Digger *digger)
{
    return kit_between(&digger->filler->random, 0, digger->area - 1);
}

static void swap_cells(const Digger *digger, int a, int b)
{
    int64_t held = digger->cells[a];

    digger->cells[a] = digger->cells[b];
    digger->cells[b] = held;
}

/* Lays a maze or a corridor over the free cells. */
static void draw_winding(Digger *digger)
{
    const Description *description = digger->filler->description;
    int64_t wall = NONE;

    FOR_EACH (letter, &description->variables[digger->property->operands[0]->variable].members)
        if (!digger->route.is_open[*letter] && !digger->is_counted[*letter] &&
            (wall == NONE || *letter == '#'))
            wall = *letter;
    if (wall == NONE || digger->is_counted[digger->floor])
        return;
    AUTO(Text) layout = allocate((size_t)digger->area + 1, 1);
    kit_grid_fill(&digger->filler->random,
                  kit_chance(&digger->filler->random, 50) ? "maze" : "corridor",
                  (KitGrid){digger->route.grid.height, digger->route.grid.width, layout}, ".#");
    /* An end within a wall would be a door in it. */
    for (int cell = 0, spare = 0; cell < digger->area && !digger->is_counted_by_row; cell++) {
        while (spare < digger->area && (layout[spare] == '#' || !is_free(digger, spare)))
            spare++;
        if (layout[cell] == '#' && spare < digger->area && is_any_end(digger, cell))
            swap_cells(digger, cell, spare);
    }
    for (int cell = 0; cell < digger->area; cell++)
        if (is_free(digger, cell) || (digger->cells[cell] == digger->floor && layout[cell] == '#'))
            digger->cells[cell] = layout[cell] == '#' ? wall : digger->floor;
}

/* Where no rule says how many such ends there are, a new grid mostly has one. */
static void thin_out_ends(Digger *digger, int end)
{
    const char *open = digger->property->letters[2];
    int percent = kit_chance(&digger->filler->random, 80) ? 0 : 10;

    for (int cell = 0; cell < digger->area; cell++) {
        int64_t letter = digger->cells[cell];
        if (digger->route.is_end[end][letter] && !digger->is_counted[letter] &&
            !digger->is_earlier_end[letter] && !strchr(open, (int)letter) &&
            !kit_chance(&digger->filler->random, percent))
            digger->cells[cell] = digger->floor;
    }
}

static int count_ends(const Digger *digger, int end, int *last)
{
    int count = 0;

    for (int cell = 0; cell < digger->area; cell++)
        if (grid_is_end(&digger->route, end, cell)) {
            *last = cell;
            count++;
        }
    return count;
}

/* Takes a free cell if there is one, and the other end's only cell never. */
static void add_missing_end(Digger *digger, int end)
{
    int other = NONE, chosen = NONE, start = draw_cell(digger);

    if (count_ends(digger, end, &other))
        return;
    count_ends(digger, !end, &other);
    for (int step = 0; step < digger->area && (chosen == NONE || !is_free(digger, chosen)); step++)
        if ((start + step) % digger->area != other)
            chosen = (start + step) % digger->area;
    if (chosen != NONE)
        digger->cells[chosen] = freest_of(digger, digger->property->letters[end]);
}

/* Two cells that are far apart in the largest open region. False if that is a single cell. */
static bool find_far_cells(Digger *digger, int far[2])
{
    const size_t bytes = (unsigned)digger->area;
    int largest = 1;

    for (int cell = 0; cell < digger->area; cell++) {
        int size = grid_flood(&digger->route, cell, digger->is_seen, digger->queue);
        if (size > largest) {
            largest = size;
            far[0] = digger->queue[size - 1];
        }
    }
    memset(digger->is_seen, 0, bytes);
    if (largest > 1)
        far[1] =
            digger->queue[grid_flood(&digger->route, far[0], digger->is_seen, digger->queue) - 1];
    memset(digger->is_seen, 0, bytes);
    return largest > 1;
}

/* Only a single start and a single end are moved. */
static void move_ends(Digger *digger, RouteShape shape)
{
    int ends[2] = {0}, places[2], neighbours[4];

    if (digger->is_counted_by_row || count_ends(digger, 0, &ends[0]) != 1 ||
        count_ends(digger, 1, &ends[1]) != 1 || ends[0] == ends[1])
        return;
    if (shape == ROUTE_ONE_STEP) {
        int count = grid_neighbours(&digger->route.grid, ends[0], neighbours);
        swap_cells(digger, ends[1], neighbours[kit_between(&digger->filler->random, 0, count - 1)]);
    } else if (shape == ROUTE_HIDDEN && find_far_cells(digger, places)) {
        int first = kit_chance(&digger->filler->random, 50);
        swap_cells(digger, ends[0], places[first]);
        swap_cells(digger, ends[1] == places[first] ? ends[0] : ends[1], places[!first]);
    }
}

/* For each cell, the one before it on a way from `start` through the fewest walls. All that is
 * behind so many walls is searched before the next wall is passed. */
static void find_ways(const Digger *digger, int start, int *before)
{
    int *walls = allocate((size_t)digger->area, sizeof *walls), *queue = digger->queue, queued = 1,
        wall_count = 0, neighbours[4];

    memset(before, NONE, (size_t)digger->area * sizeof *before);
    before[start] = queue[0] = start;
    for (int at = 0; at < queued; at++) {
        for (int i = grid_neighbours(&digger->route.grid, queue[at], neighbours); i--;) {
            int next = neighbours[i];
            if (before[next] != NONE || (!grid_is_open(&digger->route, next) &&
                                         digger->is_earlier_end[digger->cells[next]]))
                continue;
            before[next] = queue[at];
            *(grid_is_open(&digger->route, next) ? &queue[queued++] : &walls[wall_count++]) = next;
        }
        if (at + 1 == queued) {
            memcpy(queue + queued, walls, (size_t)wall_count * sizeof *walls);
            queued += wall_count;
            wall_count = 0;
        }
    }
    free(walls);
}

/* An open cell that no route needs, searching on from *cursor for `left` more cells; or NONE. */
static int find_spare(const Digger *digger, int *cursor, int *left)
{
    for (; *left > 0; --*left, *cursor = (*cursor + 1) % digger->area)
        if (!digger->is_seen[*cursor] && grid_is_open(&digger->route, *cursor))
            return *cursor;
    return NONE;
}

static void open_walls(Digger *digger)
{
    int start = NONE, cursor = draw_cell(digger), left = digger->area;

    if (!count_ends(digger, 0, &start))
        return;
    int *before = allocate((size_t)digger->area, sizeof *before);
    find_ways(digger, start, before);
    for (int cell = 0; cell < digger->area; cell++)
        for (int at = cell; is_any_end(digger, cell) && before[at] != NONE && !digger->is_seen[at];
             at = before[at])
            digger->is_seen[at] = true;
    free(before);
    for (int cell = 0; cell < digger->area; cell++) {
        if (!digger->is_seen[cell] || grid_is_open(&digger->route, cell))
            continue;
        int spare = digger->is_counted[digger->cells[cell]] || digger->is_counted[digger->floor]
                        ? find_spare(digger, &cursor, &left)
                        : NONE;
        if (spare == NONE)
            digger->cells[cell] = digger->floor;
        else
            swap_cells(digger, cell, spare);
    }
}

void build_grid_route(Filler *filler, const Group *group)
{
    const Property *property = group->property;
    AUTO(Arena) arena = {0};
    Digger digger = {filler,
                     property,
                     grid_route_of(group),
                     group_values(group, 0),
                     group_size(group),
                     .is_seen = arena_allocate(&arena, (size_t)group_size(group), sizeof(bool)),
                     .queue = arena_allocate(&arena, (size_t)group_size(group), sizeof(int))};
    bool is_later = find_earlier_ends(&digger);
    RouteShape shape =
        filler->pattern || is_later ? ROUTE_ANY : (RouteShape)structure_shape(filler, property);
    bool has_letter_ends = !property->value_count;

    if (digger.route.grid.width == NONE)
        return;
    find_counted(&digger);
    digger.floor = freest_of(&digger, property->letters[property->letters_count - 1]);
    for (int end = 0; end < 2 && has_letter_ends && !filler->pattern; end++)
        thin_out_ends(&digger, end);
    for (int end = 0; end < 2 && has_letter_ends; end++)
        add_missing_end(&digger, end);
    if (shape == ROUTE_HIDDEN && !filler->shapes.chosen[ASPECT_GRID])
        draw_winding(&digger);
    if (has_letter_ends)
        move_ends(&digger, shape);
    open_walls(&digger);
}
