/* Families that each force one consequence of the rules. corridor.h explains the scripts. */
#include "corridor.h"
#include "draft.h"
#include "families.h"

#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Scripts come shortest first, and small sizes draw only from the first few. */
static void print_one_of(const KitRequest *request, const char *const *scripts, int count)
{
    int last = 1 + request->size / 5;
    int choice = kit_between(request->random, 0, last < count ? last : count - 1);
    doors_print(request, doors_scripted_maze(request, scripts[choice]));
}

/* The way to a door crosses its switches an even number of times, so one must be entered again.
 * Catches switches that act as keys. */
void doors_double_flip(const KitRequest *request)
{
    static const char *const SCRIPTS[] = {
        "S a a A E",
        "S a A a. A E",
        "S a a a a A E",
        "S a b a b .A B E",
        "S a a A b b B E",
        "S a b c A B C c. C E",
        "S a a A b b B c c C E",
        "S a A a. A a. A a. A E",
    };
    print_one_of(request, SCRIPTS, COUNT(SCRIPTS));
}

/* Switches side by side, where stepping back flips a second colour too. Catches waiting on a
 * switch, and flipping only when coming from floor. */
void doors_switch_run(const KitRequest *request)
{
    enum { MOST_RUNS = 3, LONGEST_RUN = 5 };
    char script[sizeof "S E" + MOST_RUNS * (LONGEST_RUN + sizeof ". A.")] = "S ";
    char *end = script + strlen(script);

    for (int runs = kit_scaled(request, 1, MOST_RUNS); runs > 0; runs--) {
        int length = kit_between(request->random, 2, LONGEST_RUN);
        for (int i = 0; i < length; i++)
            *end++ = kit_pick(request->random, DOORS_SWITCHES);
        /* The floor after the run lets a walker set each of its colours at will. */
        char door = (char)(end[-kit_between(request->random, 1, length)] - 'a' + 'A');
        end += snprintf(end, sizeof ". A ", ". %c ", door);
    }
    *end = 'E';
    doors_print(request, doors_scripted_maze(request, script));
}

/* The switch lies behind the start. Catches an S that cannot be entered again. */
void doors_return_to_start(const KitRequest *request)
{
    static const char *const SCRIPTS[] = {
        "a S A E", "a b S A B E", "b A S a B E", "a S A b A B E", "c B a S A b C E",
    };
    print_one_of(request, SCRIPTS, COUNT(SCRIPTS));
}

/* Four arms, each opened by the switch in the one before, so the crossing is entered under many
 * door sets. Catches visited flags that forget some of the doors. */
void doors_hub(const KitRequest *request)
{
    static const char ARMS[4][3] = {"Sa", "Ab", "Bc", "CE"};
    KitRandom *random = request->random;
    KitGrid map = doors_blank(request, 5, 5, '#');
    int row = kit_between(random, 2, map.rows - 3);
    int column = kit_between(random, 2, map.columns - 3);
    int room[4] = {row, map.rows - 1 - row, column, map.columns - 1 - column};
    int ways[4] = {0, 1, 2, 3};

    kit_shuffle(random, ways, 4, sizeof *ways);
    kit_grid_paste(map, kit_grid(1, map.columns, '.'), row, 0);
    kit_grid_paste(map, kit_grid(map.rows, 1, '.'), 0, column);
    for (int arm = 0; arm < 4; arm++) {
        int way = ways[arm];
        int step = KIT_ROW_STEP[way] * map.columns + KIT_COLUMN_STEP[way];
        int near = kit_between(random, 1, room[way] - 1);
        int far = kit_between(random, near + 1, room[way]);
        map.cells[row * map.columns + column + near * step] = ARMS[arm][0];
        map.cells[row * map.columns + column + far * step] = ARMS[arm][1];
    }
    doors_print(request, map);
}

/* Each colour's switch is behind a door of the colour before. Catches a forgotten colour, and
 * colours that disturb each other. */
void doors_chain(const KitRequest *request)
{
    static const char *const SCRIPTS[] = {
        "S a A b B c C E",     "c B a S A b C E",     "b A S a B c C E",
        "S a A b B c A B C E", "c B A S a b A B C E", "c B a S A b a. C B A E",
    };
    print_one_of(request, SCRIPTS, COUNT(SCRIPTS));
}

/* A maze whose every shortcut is a door with no switch. Catches doors that start open, or that
 * open for another colour. */
void doors_orphan_doors(const KitRequest *request)
{
    KitRandom *random = request->random;
    int rows = doors_side(request, "rows", 3);
    int columns = doors_side(request, "columns", 3);
    int shortcuts = doors_option(request, "shortcuts", 10, 60, 0, 100);
    DoorsCorridor corridor = doors_corridor(kit_grid_maze(random, rows, columns, '#', '.'));

    doors_lay_script(random, corridor, corridor.length > 5 ? "S a b B A E" : "S a A E");
    doors_put(random, corridor.map, "#", 'C');
    for (char *cell = corridor.map.cells; (cell = strchr(cell, '#')); cell++)
        if (kit_chance(random, shortcuts))
            *cell = 'C';
    doors_print(request, corridor.map);
}

/* No wall is in the way and every door has a switch, yet there is no route: a switch is behind its
 * own door, two colours lock each other in, or a switch shuts both of its neighbours. */
void doors_false_exit(const KitRequest *request)
{
    static const char *const SCRIPTS[] = {
        "S A a E",       "S a AaA E",       "b A S B a E",       "S a A B b E",
        "S a b A BbB E", "S a b A B C c E", "c B a S A b CcC E",
    };
    print_one_of(request, SCRIPTS, COUNT(SCRIPTS));
}
