/* The hike generator and reference, driven through the requests that the judge sends. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "kit_requests.h"
#include "roles.h"
#include "solve.h"

#define ASK(...) ask(&PARTS[0], (const char *[]){__VA_ARGS__, NULL})
#define ASK_PART(dry, role, input) ask(&PARTS[dry], (const char *[]){role, input, NULL}).text

static const KitProgram PARTS[] = {
    {.families = hike_families,
     .validate = hike_validate,
     .measure = hike_measure,
     .solve = hike_solve_slopes,
     .trace = hike_trace_slopes,
     .simplify = hike_simplify,
     .vary = hike_vary,
     .mirror = hike_mirror},
    {.solve = hike_solve_dry, .trace = hike_trace_dry},
};

/* From Advent of Code 2023, day 23, by Eric Wastl. */
static const char EXAMPLE[] =
    "#.#####################\n#.......#########...###\n#######.#########.#.###\n"
    "###.....#.>.>.###.#.###\n###v#####.#v#.###.#.###\n###.>...#.#.#.....#...#\n"
    "###v###.#.#.#########.#\n###...#.#.#.......#...#\n#####.#.#.#######.#.###\n"
    "#.....#.#.#.......#...#\n#.#####.#.#.#########v#\n#.#...#...#...###...>.#\n"
    "#.#.#v#######v###.###v#\n#...#.>.#...>.>.#.###.#\n#####v#.#.###v#.#.###.#\n"
    "#.....#...#...#.#.#...#\n#.#########.###.#.#.###\n#...###...#...#...#.###\n"
    "###.###.#.###v#####v###\n#...#...#.#.>.>.#.>.###\n#.###.###.#.###.#.#v###\n"
    "#.....###...###...#...#\n#####################.#\n";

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

static int answer(const char *input, bool dry)
{
    return atoi(ASK_PART(dry, "solve", input));
}

/* The rules, written apart from the reference: on the text itself, and cell by cell. */
static bool may_step(const char *text, int width, int from, int to, bool dry)
{
    int step = to - from;
    char arrow = step == 1 ? '>' : step == -1 ? '<' : step == width ? 'v' : '^';

    if (to < 0 || text[to] == '#' || (abs(step) != 1 && abs(step) != width))
        return false;
    return dry || text[to] == '.' || text[to] == arrow;
}

static int slow_walk(char *text, int width, int cell, int end, bool dry)
{
    const int neighbours[] = {cell - width, cell + width, cell - 1, cell + 1};
    char letter = text[cell];
    int best = -1;

    if (cell == end)
        return 0;
    text[cell] = '#';
    for (int way = 0; way < 4; way++) {
        if (may_step(text, width, cell, neighbours[way], dry)) {
            int rest = slow_walk(text, width, neighbours[way], end, dry);
            best = rest >= 0 && rest + 1 > best ? rest + 1 : best;
        }
    }
    text[cell] = letter;
    return best;
}

static void compare_solvers(const char *input)
{
    char *text = memcpy(kit_alloc(strlen(input) + 1, 1), input, strlen(input));
    int width = (int)strcspn(text, "\n") + 1, end = (int)(strrchr(text, '.') - text);

    for (int dry = 0; dry < 2; dry++) {
        int expected = slow_walk(text, width, (int)strcspn(text, "."), end, dry);
        if (answer(input, dry) != expected)
            fail_msg("dry=%d: %d, not %d\n%s", dry, answer(input, dry), expected, input);
    }
}

static void known_answers(void **state)
{
    static const struct {
        const char *name, *input;
        int slopes, dry;
    } ROWS[] = {
        {"published example", EXAMPLE, 94, 154},
        {"smallest", "#.#\n#.#\n#.#\n", 2, 2},
        {"shut in", "#.#\n###\n#.#\n", -1, -1},
        {"uphill", "#.#\n#^#\n#.#\n", -1, 2},
        {"clearing", "#.##\n#..#\n#..#\n#.##\n", 5, 5},
        {"longer twin is uphill", "#.###\n#...#\n#.#^#\n#...#\n#.###\n", 4, 8},
        {"CRLF", "#.#\r\n#v#\r\n#.#\r\n", 2, 2},
        {"no final newline", "#.#\r\n#v#\r\n#.#", 2, 2},
        {"blank last line", "#.#\n#v#\n#.#\n\n", 2, 2},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++)
        if (answer(ROWS[i].input, false) != ROWS[i].slopes ||
            answer(ROWS[i].input, true) != ROWS[i].dry)
            fail_msg("%s: %s", ROWS[i].name, ASK("solve", ROWS[i].input).text);
}

static void solvers_agree_on_every_four_by_four_interior(void **state)
{
    (void)state;
    for (int filling = 0; filling < 1 << 14; filling++) {
        char input[] = "##.###\n#....#\n#....#\n#....#\n#....#\n####.#\n";
        for (int cell = 0, rest = filling; cell < 15; cell++) {
            if (cell != 1) { /* The cells next to the openings stay open. */
                input[(1 + cell / 4) * 7 + 1 + cell % 4] = ".#"[rest % 2];
                rest /= 2;
            }
        }
        compare_solvers(input);
        kit_release();
    }
}

static void solvers_agree_on_generated_maps(void **state)
{
    (void)state;
    for (const KitFamily *family = hike_families; family->name; family++) {
        for (int seed = 0; seed < 200; seed++) {
            compare_solvers(generate(family->name, seed, 1 + seed % 40));
            kit_release();
        }
    }
    for (int seed = 0; seed < 20; seed++) /* More places than 32 bits hold. */
        compare_solvers(generate("crowded", seed, 50));
    compare_solvers(ASK("generate", "puzzle", "1", "1", "lines=6", "rows=13", "columns=13").text);
}

static void validator_names_place_and_rule(void **state)
{
#define SIX(row) row row row row row row
    static const struct {
        const char *name, *input, *message;
    } ROWS[] = {
        {"empty", "", "1:1: a row has 0 characters"},
        {"two rows", "#.#\n#.#\n", "3:1: expected at least 3 rows"},
        {"too tall", SIX(SIX("#.#\n#.#\n#.#\n#.#\n")), "142:1: expected at most 141 rows"},
        {"too wide", SIX(SIX("####")) "\n", "1:142: a row is longer than 141"},
        {"ragged", "#.#\n#.\n#.#\n", "2:3: row 2 has 2 cells"},
        {"carriage return", "#.#\r\n#.#\r\n#.#\r\n", "1:4: a row may hold only"},
        {"no final newline", "#.#\n#.#\n#.#", "3:4: expected the end of the line"},
        {"strange letter", "#.#\n#O#\n#.#\n", "2:2: a cell must be one of"},
        {"open side", "#.#\n#..\n#.#\n", "2:3: the first and last columns must be forest"},
        {"corner", ".##\n#.#\n#.#\n", "1:1: the first and last columns must be forest"},
        {"no start", "###\n#.#\n#.#\n", "1:1: the top row needs an opening"},
        {"two ends", "#.##\n#..#\n#..#\n", "3:3: the bottom row has a second opening"},
        {"sloped start", "#v#\n#.#\n#.#\n", "1:2: the border cannot hold a slope"},
        {"slope across", "#.#\n#>#\n#.#\n", "2:2: a slope needs"},
        {"slope into forest", "#.#\n#v#\n###\n#.#\n", "2:2: a slope needs"},
        {"slope at a junction", "#.##\n#v.#\n#.##\n", "2:2: a slope needs"},
        {"37 junctions", "#.##\n" SIX(SIX("#..#\n#.##\n")) "#..#\n#.##\n",
         "74:2: a map has at most 36 junctions"},
        {"26 loops",
         "#.#####\n#######\n" SIX(
             "#..#..#\n#..#..#\n#######\n#..#..#\n#..#..#\n#######\n") "#..#..#\n#..#..#\n#######"
                                                                       "\n#.#####\n",
         "40:6: a map has at most 25 independent loops"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("validate", ROWS[i].input);
        if (reply.status != KIT_REJECTED || strstr(reply.text, ROWS[i].message) != reply.text)
            fail_msg("%s: %s", ROWS[i].name, reply.text);
    }
}

static void features_describe_the_map(void **state)
{
    (void)state;
    assert_string_equal(
        ASK("measure", "#.####\n#.<..#\n#v#^##\n#.>.##\n#.####\n").text,
        "rows 5 3 141\ncolumns 6 3 141\njunctions 3 0 36\nloops 1 0 25\nslopes-answer 4\n"
        "dry-answer 8\nskipped-junctions 0\nopen-cells 11\nslopes 4\nslope-directions 4 0 4\n"
        "cyclic-junctions 3\ncorridors 6\nlongest-corridor 4\nparallel-corridors 0\n"
        "adjacent-junctions 0\ndead-ends 1\nrings 0\n");
}

static void families_are_valid_repeatable_and_varied(void **state)
{
    (void)state;
    for (const KitFamily *family = hike_families; family->name; family++) {
        for (int size = 1; size <= 100; size += 3) {
            const char *input = generate(family->name, size, size);
            assert_string_equal(input, generate(family->name, size, size));
            if (size >= 50 && !strcmp(input, generate(family->name, size + 100, size)))
                fail_msg("%s ignores its seed at size %d", family->name, size);
            kit_release();
        }
        for (int seed = 0; seed < 36; seed++) { /* Cramped maps, whatever the size asks for. */
            char rows[16], columns[16];
            snprintf(rows, sizeof rows, "rows=%d", 3 + seed / 6);
            snprintf(columns, sizeof columns, "columns=%d", 3 + seed % 6);
            const char *input =
                ASK("generate", family->name, decimal(seed), "99", rows, columns).text;
            assert_int_equal(ASK("validate", input).status, KIT_DONE);
            assert_int_equal(strlen(input), (3 + seed / 6) * (4 + seed % 6));
        }
        assert_int_equal(ASK("generate", family->name, "1", "50", "rows=142").status, KIT_FAILED);
    }
}

static void families_keep_their_promises(void **state)
{
    static const struct {
        const char *family, *feature;
        int size, low, high, out_of_ten;
    } ROWS[] = {
        {"puzzle", "junctions", 100, 34, 34, 10},
        {"puzzle", "loops", 100, 25, 25, 10},
        {"puzzle", "open-cells", 100, 9000, 9800, 10},
        {"puzzle", "slopes", 100, 118, 118, 10},
        {"skips", "skipped-junctions", 100, 2, 34, 8},
        {"cycles", "cyclic-junctions", 50, 2, 36, 8},
        {"parallel", "parallel-corridors", 50, 1, 25, 10},
        {"adjacent", "adjacent-junctions", 50, 1, 62, 10},
        {"dead-ends", "dead-ends", 50, 1, 74, 10},
        {"rings", "rings", 50, 1, 25, 8},
        {"crowded", "junctions", 60, 36, 36, 9},
        {"arrows", "slope-directions", 50, 4, 4, 10},
        {"arrows", "slopes-answer", 50, 2, 20000, 10},
        {"cut", "dry-answer", 50, -1, -1, 10},
        {"uphill", "slopes-answer", 50, -1, -1, 10},
        {"uphill", "dry-answer", 50, 2, 20000, 9},
        {"longest", "slopes-answer", 100, 12500, 20000, 10},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        char key[32];
        int kept = 0, length = snprintf(key, sizeof key, "\n%s ", ROWS[i].feature);
        for (int seed = 0; seed < 10; seed++) {
            const char *features =
                ASK("measure", generate(ROWS[i].family, seed, ROWS[i].size)).text;
            int value = atoi(strstr(features, key) + length);
            kept += value >= ROWS[i].low && value <= ROWS[i].high;
            kit_release();
        }
        if (kept < ROWS[i].out_of_ten)
            fail_msg("%s, %s: %d of 10", ROWS[i].family, ROWS[i].feature, kept);
    }
}

static void replay(const char *input, bool dry)
{
    char *text = memcpy(kit_alloc(strlen(input) + 1, 1), input, strlen(input));
    int width = (int)strcspn(text, "\n") + 1, steps = -1, cell = -1;

    for (const char *line = ASK_PART(dry, "trace", input); (line = strchr(line, '\n'));) {
        char *rest;
        if (strncmp(++line, "step ", 5) != 0)
            continue;
        int next = (int)strtol(line + 5, &rest, 10) * width;
        next += atoi(rest);
        assert_true(steps++ < 0 ? next == (int)strcspn(text, ".")
                                : may_step(text, width, cell, next, dry));
        text[cell = next] = '#';
    }
    assert_int_equal(steps, answer(input, dry));
    assert_int_equal(cell, steps < 0 ? -1 : strrchr(input, '.') - input);
}

static void traces_replay_and_edits_keep_their_word(void **state)
{
    (void)state;
    for (const KitFamily *family = hike_families; family->name; family++) {
        for (int size = 1; size <= 100; size += 33) {
            const char *input = generate(family->name, size, size);
            Reply mirrors = ASK("mirror", "0", "9", input), near = ASK("vary", "1", "20", input);
            int edits = 0;
            replay(input, false);
            replay(input, true);
            for (const char *edit = mirrors.text; next_edit(mirrors, &edit); edits++)
                for (int dry = 0; dry < 2; dry++)
                    assert_int_equal(answer(edit, dry), answer(input, dry));
            for (const char *edit = near.text; next_edit(near, &edit); edits++) {
                assert_int_equal(ASK("validate", edit).status, KIT_DONE);
                assert_string_not_equal(edit, input);
            }
            assert_int_equal(edits, 3 + 20);
            kit_release();
        }
    }
}

/* The first valid, smaller edit on which the slopes still shorten the walk, or NULL. */
static const char *shrink_once(const char *input)
{
    for (int first = 0;; first += 8) {
        Reply page = ASK("simplify", decimal(first), "8", input);
        assert_int_equal(page.status, KIT_DONE);
        if (!page.length)
            return NULL;
        for (const char *edit = page.text; next_edit(page, &edit);)
            if ((strlen(edit) == strlen(input) ? strcmp(edit, input) < 0
                                               : strlen(edit) < strlen(input)) &&
                ASK("validate", edit).status == KIT_DONE && answer(edit, false) > 0 &&
                answer(edit, false) < answer(edit, true))
                return edit;
    }
}

static void a_full_map_shrinks_to_a_few_cells(void **state)
{
    const char *input = generate("puzzle", 1, 100);

    (void)state;
    for (const char *smaller; (smaller = shrink_once(input));)
        input = smaller;
    if (strlen(input) > 100)
        fail_msg("stuck at\n%s", input);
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
        cmocka_unit_test(solvers_agree_on_every_four_by_four_interior),
        cmocka_unit_test(solvers_agree_on_generated_maps),
        cmocka_unit_test(validator_names_place_and_rule),
        cmocka_unit_test(features_describe_the_map),
        cmocka_unit_test(families_are_valid_repeatable_and_varied),
        cmocka_unit_test(families_keep_their_promises),
        cmocka_unit_test(traces_replay_and_edits_keep_their_word),
        cmocka_unit_test(a_full_map_shrinks_to_a_few_cells),
    };
    return cmocka_run_group_tests_name("hike", tests, NULL, release);
}
