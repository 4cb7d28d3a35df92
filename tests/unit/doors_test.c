/* The doors generator and reference, driven through the requests that the judge sends. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "kit_requests.h"
#include "roles.h"
#include "search.h"
#include "solve.h"

#define ASK(...) ask(&PROGRAM, (const char *[]){__VA_ARGS__, NULL})

static const KitProgram PROGRAM = {
    .families = doors_families,
    .validate = doors_validate,
    .measure = doors_measure,
    .solve = doors_solve,
    .trace = doors_trace,
    .simplify = doors_simplify,
    .vary = doors_vary,
    .mirror = doors_mirror,
};

static const char *decimal(int value)
{
    char *text = kit_alloc(16, 1);
    snprintf(text, 16, "%d", value);
    return text;
}

static const char *generate(const char *family, int seed, int size)
{
    Reply reply = ASK("generate", family, decimal(seed), decimal(size));
    if (reply.status != KIT_DONE || ASK("validate", reply.text).status != KIT_DONE)
        fail_msg("%s, seed %d, size %d:\n%s", family, seed, size, reply.text);
    return reply.text;
}

static KitGrid parse(const char *input)
{
    return doors_read_map(&(KitReader){input, strlen(input), 0});
}

static int reference_answer(KitGrid map)
{
    DoorsSearch search;
    doors_search(map, &search);
    return search.moves;
}

/* The rules, written apart from the reference: the door set after entering a cell, or -1. */
static int enter(KitGrid map, int row, int column, int open)
{
    if (!kit_grid_inside(map, row, column))
        return -1;
    switch (KIT_AT(map, row, column)) {
    case '#':
        return -1;
    case 'A':
        return open & 1 ? open : -1;
    case 'B':
        return open & 2 ? open : -1;
    case 'C':
        return open & 4 ? open : -1;
    case 'a':
        return open ^ 1;
    case 'b':
        return open ^ 2;
    case 'c':
        return open ^ 4;
    default:
        return open;
    }
}

/* Lowers the moves left from one state, counted plus one so that 0 means unknown. */
static bool relax(KitGrid map, int (*left)[8], int cell, int open)
{
    int before = left[cell][open];

    for (int way = 0; way < 4; way++) {
        int row = cell / map.columns + KIT_ROW_STEP[way];
        int column = cell % map.columns + KIT_COLUMN_STEP[way];
        int after = enter(map, row, column, open);
        int beyond = after < 0 ? 0 : left[row * map.columns + column][after];
        if (beyond && (!left[cell][open] || beyond + 1 < left[cell][open]))
            left[cell][open] = beyond + 1;
    }
    return left[cell][open] != before;
}

/* The second solver has no queue and works backwards from the exit, until nothing improves. */
static int relaxed_answer(KitGrid map)
{
    int area = map.rows * map.columns, goal = kit_grid_find(map, 'E');
    int(*left)[8] = kit_alloc((size_t)area, sizeof *left);

    for (int open = 0; open < 8; open++)
        left[goal][open] = 1;
    for (bool improved = true; improved;) {
        improved = false;
        for (int state = 0; state < area * 8; state++)
            if (map.cells[state / 8] != '#')
                improved |= relax(map, left, state / 8, state % 8);
    }
    return left[kit_grid_find(map, 'S')][0] - 1;
}

static void compare_solvers(KitGrid map)
{
    int expected = relaxed_answer(map), actual = reference_answer(map);
    if (actual != expected)
        fail_msg("%dx%d %s: %d, not %d", map.rows, map.columns, map.cells, actual, expected);
}

static void known_answers(void **state)
{
    static const struct {
        const char *name, *input, *answer;
    } ROWS[] = {
        {"sample 1", "2 5\nSaaAE\n...##\n", "6\n"},
        {"sample 2", "1 5\nSaaAE\n", "6\n"},
        {"back over the start", "1 4\ncSCE\n", "4\n"},
        {"doors start closed", "1 3\nSAE\n", "-1\n"},
        {"shut in on a switch", "1 6\nSaAaAE\n", "-1\n"},
        {"rows do not wrap", "2 2\n#S\nE#\n", "-1\n"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        const char *answer = ASK("solve", ROWS[i].input).text;
        if (strcmp(answer, ROWS[i].answer) != 0)
            fail_msg("%s: %s", ROWS[i].name, answer);
    }
}

/* Returns how many maps there are with S and E in these places. */
static int compare_every_filling(int rows, int columns, int start, int goal)
{
    int area = rows * columns, fillings = 1 << (3 * (area - 2));

    for (int filling = 0; filling < fillings; filling++) {
        KitGrid map = kit_grid(rows, columns, '.');
        for (int cell = 0, rest = filling; cell < area; cell++) {
            if (cell == start || cell == goal)
                continue;
            map.cells[cell] = ".#ABCabc"[rest % 8];
            rest /= 8;
        }
        map.cells[start] = 'S';
        map.cells[goal] = 'E';
        compare_solvers(map);
        kit_release();
    }
    return fillings;
}

static void solvers_agree_on_every_small_map(void **state)
{
    int maps = 0;

    (void)state;
    for (int area = 2; area <= 6; area++)
        for (int rows = 1; rows <= area; rows++)
            for (int ends = 0; ends < area * area && area % rows == 0; ends++)
                if (ends / area != ends % area)
                    maps += compare_every_filling(rows, area / rows, ends / area, ends % area);
    assert_int_equal(maps, 514404);
}

static void solvers_agree_on_generated_maps(void **state)
{
    (void)state;
    for (const KitFamily *family = doors_families; family->name; family++) {
        for (int seed = 0; seed < 150; seed++) {
            compare_solvers(parse(generate(family->name, seed, seed ? 1 + seed % 25 : 100)));
            kit_release();
        }
    }
}

static void validator_names_place_and_rule(void **state)
{
    static const struct {
        const char *name, *input, *message;
    } ROWS[] = {
        {"empty", "", "1:1: expected the number of rows"},
        {"no rows", "0 2\n", "1:1: the number of rows must be from 1 to 30"},
        {"too wide", "1 31\n", "1:3: the number of columns must be from 1 to 30"},
        {"carriage return", "1 2\r\nSE\r\n", "1:4: expected the end of the line"},
        {"fourth colour", "1 3\nSDE\n", "2:2: a cell must be one of"},
        {"short row", "2 2\nSE\n.\n", "3:2: row 2 has 1 cells"},
        {"missing row", "2 2\nSE\n", "3:1: expected 2 rows, found 1"},
        {"extra row", "1 2\nSE\n..\n", "3:1: expected the end of the input"},
        {"no final newline", "1 2\nSE", "2:3: expected the end of the line"},
        {"no start", "1 2\n.E\n", "2:1: the map needs exactly one start 'S'"},
        {"no exit", "1 2\nS.\n", "2:1: the map needs exactly one exit 'E'"},
        {"two starts", "2 3\n.SE\n..S\n",
         "3:3: a second start 'S'; the first is at line 2, column 2"},
        {"two exits", "1 3\nEES\n", "2:2: a second exit 'E'"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("validate", ROWS[i].input);
        if (reply.status != KIT_REJECTED || strstr(reply.text, ROWS[i].message) != reply.text)
            fail_msg("%s: %s", ROWS[i].name, reply.text);
    }
}

static void features_describe_the_search(void **state)
{
    (void)state;
    assert_string_equal(
        ASK("measure", "1 4\ncSCE\n").text,
        "rows 1 1 30\ncolumns 4 1 30\nanswer 4\nstates 6\nfrontier 2\ndoor-sets 2\nflips 1\n"
        "doors 1\nswitches 1\n");
}

static void families_are_valid_repeatable_and_varied(void **state)
{
    (void)state;
    for (const KitFamily *family = doors_families; family->name; family++) {
        for (int size = 1; size <= 100; size++) {
            const char *input = generate(family->name, size, size);
            assert_string_equal(input, generate(family->name, size, size));
            const char *other = generate(family->name, size + 100, size);
            if (size >= 50 && !strcmp(input, other))
                fail_msg("%s ignores its seed at size %d", family->name, size);
            kit_release();
        }
        for (int seed = 0; seed < 300; seed++) /* The smallest maps leave the least room. */
            generate(family->name, seed, 1 + seed % 10);
    }
}

static void options_pin_the_sides(void **state)
{
    (void)state;
    for (const KitFamily *family = doors_families; family->name; family++) {
        bool line = !strcmp(family->name, "line");
        for (int seed = 0; seed < 8; seed++) {
            Reply reply = ASK("generate", family->name, decimal(seed), "50", "rows=30",
                              line ? "columns=1" : "columns=19");
            if (strstr(reply.text, line ? "30 1\n" : "30 19\n") != reply.text)
                fail_msg("%s: %s", family->name, reply.text);
        }
        assert_int_equal(ASK("generate", family->name, "1", "50", "rows=31").status, KIT_FAILED);
    }
}

typedef struct {
    KitGrid map;
    DoorsSearch search;
    DoorsRoute route;
} Solved;

static bool closes_a_door(const Solved *solved)
{
    for (int i = 1; i < solved->route.length; i++)
        if (solved->route.states[i].open < solved->route.states[i - 1].open)
            return true;
    return false;
}

static bool flips_twice_running(const Solved *solved)
{
    const DoorsState *states = solved->route.states;
    for (int i = 2; i < solved->route.length; i++)
        if (states[i].open != states[i - 1].open && states[i - 1].open != states[i - 2].open)
            return true;
    return false;
}

static int visits(const Solved *solved, int cell)
{
    int count = 0;
    for (int i = 0; i < solved->route.length; i++)
        count += solved->route.states[i].cell == cell;
    return count;
}

static bool returns_to_start(const Solved *solved)
{
    return visits(solved, kit_grid_find(solved->map, 'S')) >= 2;
}

static bool visits_a_cell_three_times(const Solved *solved)
{
    for (int i = 0; i < solved->route.length; i++)
        if (visits(solved, solved->route.states[i].cell) >= 3)
            return true;
    return false;
}

static bool opens_every_colour(const Solved *solved)
{
    unsigned opened = 0;
    for (int i = 0; i < solved->route.length; i++)
        opened |= solved->route.states[i].open;
    return opened == 7;
}

static bool has_door_without_switch(const Solved *solved)
{
    for (int colour = 0; colour < DOORS_COLOURS; colour++)
        if (strchr(solved->map.cells, 'A' + colour) && !strchr(solved->map.cells, 'a' + colour))
            return solved->search.moves > 0;
    return false;
}

static bool has_no_route(const Solved *solved)
{
    return solved->search.moves < 0;
}

static bool only_doors_bar_the_way(const Solved *solved)
{
    KitGrid doorless = kit_grid_copy(solved->map);
    for (char *door = doorless.cells; (door = strpbrk(door, DOORS_DOORS));)
        *door = '.';
    return has_no_route(solved) && reference_answer(doorless) > 0;
}

static bool is_one_line(const Solved *solved)
{
    return solved->map.rows == 1 || solved->map.columns == 1;
}

static bool is_far_from_square(const Solved *solved)
{
    return abs(solved->map.rows - solved->map.columns) >= 15;
}

static bool keeps_to_the_last_lines(const Solved *solved)
{
    KitGrid map = solved->map;
    for (int i = 0; i < solved->route.length; i++) {
        int cell = solved->route.states[i].cell;
        if (cell / map.columns != map.rows - 1 && cell % map.columns != map.columns - 1)
            return false;
    }
    return solved->search.moves > 0;
}

static bool outlasts_the_area(const Solved *solved)
{
    return solved->search.moves > solved->map.rows * solved->map.columns;
}

static bool takes_2500_moves(const Solved *solved)
{
    return solved->search.moves >= 2500;
}

static bool searches_6500_states(const Solved *solved)
{
    return solved->search.moves > 0 && solved->search.states >= 6500;
}

static void families_keep_their_promises(void **state)
{
    static const struct {
        const char *family;
        int smallest_size;
        bool (*holds)(const Solved *solved);
    } ROWS[] = {
        {"double-flip", 1, closes_a_door},
        {"switch-run", 1, flips_twice_running},
        {"return-to-start", 1, returns_to_start},
        {"hub", 1, visits_a_cell_three_times},
        {"chain", 1, opens_every_colour},
        {"orphan-doors", 1, has_door_without_switch},
        {"false-exit", 1, only_doors_bar_the_way},
        {"line", 1, is_one_line},
        {"narrow", 100, is_far_from_square},
        {"last-lines", 1, keeps_to_the_last_lines},
        {"sealed", 1, has_no_route},
        {"serpentine", 30, outlasts_the_area},
        {"longest", 100, takes_2500_moves},
        {"flood", 100, searches_6500_states},
        {"wide-front", 100, searches_6500_states},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        for (int seed = 0; seed < 200; seed++) {
            int size = ROWS[i].smallest_size + seed % (101 - ROWS[i].smallest_size);
            Solved solved = {.map = parse(generate(ROWS[i].family, seed, size))};
            doors_search(solved.map, &solved.search);
            solved.route = doors_route(&solved.search);
            if (!ROWS[i].holds(&solved))
                fail_msg("%s, seed %d, size %d", ROWS[i].family, seed, size);
            kit_release();
        }
    }
}

/* Walks the trace by the rules, and checks that it shows the doors as they are before each move. */
static void replay(KitGrid map, const char *trace)
{
    int cell = -1, moves = -1, open = 0, shown = 0;

    for (const char *line = trace; *line; line += strcspn(line, "\n") + 1) {
        if (!strncmp(line, "open ", 5))
            shown |= 1 << (line[5] - 'A');
        if (!strncmp(line, "close ", 6))
            shown &= ~(1 << (line[6] - 'A'));
        if (strncmp(line, "step ", 5) != 0)
            continue;
        char *rest;
        int row = (int)strtol(line + 5, &rest, 10);
        int column = (int)strtol(rest, NULL, 10);
        assert_int_equal(shown, open);
        open = enter(map, row, column, open);
        assert_int_not_equal(open, -1);
        if (++moves)
            assert_int_equal(abs(row - cell / map.columns) + abs(column - cell % map.columns), 1);
        else
            assert_int_equal(KIT_AT(map, row, column), 'S');
        cell = row * map.columns + column;
    }
    assert_int_equal(moves, reference_answer(map));
    assert_int_equal(cell, moves < 0 ? -1 : kit_grid_find(map, 'E'));
}

static void traces_replay_legally(void **state)
{
    (void)state;
    for (const KitFamily *family = doors_families; family->name; family++) {
        for (int size = 1; size <= 100; size += 9) {
            const char *input = generate(family->name, size, size);
            replay(parse(input), ASK("trace", input).text);
        }
    }
    const char *trace = ASK("trace", "1 5\nSaaAE\n").text;
    assert_non_null(strstr(trace, "close A\nevent closes A\n"));
    assert_non_null(strstr(trace, "note 6 moves, 3 flips\n"));
    assert_non_null(strstr(ASK("trace", "1 3\nSAE\n").text, "note no route\n"));
}

static void mirrors_keep_the_answer(void **state)
{
    const char *input = generate("chain", 1, 40);
    Reply reply = ASK("mirror", "0", "100", input);
    int count = 0;

    (void)state;
    for (const char *edit = reply.text; next_edit(reply, &edit); count++) {
        assert_string_not_equal(edit, input);
        assert_int_equal(reference_answer(parse(edit)), reference_answer(parse(input)));
    }
    assert_int_equal(count, 7);
}

static void variations_are_valid_and_different(void **state)
{
    const char *inputs[] = {"1 2\nSE\n", "2 5\nSaaAE\n...##\n", generate("longest", 1, 100)};

    (void)state;
    for (size_t i = 0; i < COUNT(inputs); i++) {
        Reply reply = ASK("vary", "1", "300", inputs[i]);
        int count = 0;
        for (const char *edit = reply.text; next_edit(reply, &edit); count++) {
            assert_int_equal(ASK("validate", edit).status, KIT_DONE);
            assert_string_not_equal(edit, inputs[i]);
        }
        assert_int_equal(count, 300);
    }
}

static void simplifications_include(void **state)
{
    static const struct {
        const char *name, *input, *simpler;
    } ROWS[] = {
        {"a bend straightened", "3 3\nSa#\n#a#\n#AE\n", "1 5\nSaaAE\n"},
        {"a detour moved behind the start", "2 4\nS.CE\n#c##\n", "1 4\ncSCE\n"},
        {"a way through a closed door", "2 3\nS.#\n#BE\n", "1 3\nSBE\n"},
        {"a crop that brings the exit along", "2 4\nS.b.\n###E\n", "1 4\nS.bE\n"},
        {"the start moved", "2 3\nS.a\n##E\n", "2 3\n#Sa\n##E\n"},
        {"a bent column dropped", "2 3\nS#a\nb.E\n", "2 2\nSa\n.E\n"},
        {"colours merged", "1 5\nSbcCE\n", "1 5\nSaaAE\n"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("simplify", "0", "10000", ROWS[i].input);
        bool found = false;
        for (const char *edit = reply.text; next_edit(reply, &edit);)
            found |= !strcmp(edit, ROWS[i].simpler);
        if (!found)
            fail_msg("%s", ROWS[i].name);
    }
}

static void simplifications_do_not_depend_on_the_page(void **state)
{
    const char *input = generate("random", 3, 20);
    Reply all = ASK("simplify", "0", "10000", input);
    int index = 0;

    (void)state;
    for (const char *edit = all.text; next_edit(all, &edit); index++)
        assert_string_equal(ASK("simplify", decimal(index), "1", input).text + 1, edit);
    assert_true(index > 100);
}

static int release(void **state)
{
    (void)state;
    kit_release();
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(solvers_agree_on_every_small_map),
        cmocka_unit_test(solvers_agree_on_generated_maps),
        cmocka_unit_test(validator_names_place_and_rule),
        cmocka_unit_test(features_describe_the_search),
        cmocka_unit_test(families_are_valid_repeatable_and_varied),
        cmocka_unit_test(options_pin_the_sides),
        cmocka_unit_test(families_keep_their_promises),
        cmocka_unit_test(traces_replay_legally),
        cmocka_unit_test(mirrors_keep_the_answer),
        cmocka_unit_test(variations_are_valid_and_different),
        cmocka_unit_test(simplifications_include),
        cmocka_unit_test(simplifications_do_not_depend_on_the_page),
    };
    return cmocka_run_group_tests_name("doors", tests, NULL, release);
}
