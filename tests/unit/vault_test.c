/* The vault generator and references, driven through the requests that the judge sends. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "goals.h"
#include "kit_requests.h"
#include "roles.h"
#include "solve.h"
#include "vault_slow.h"

#define ASK(...) ask(&SHORTEST, (const char *[]){__VA_ARGS__, NULL})
#define ASK_LONGEST(...) ask(&LONGEST, (const char *[]){__VA_ARGS__, NULL})
#define TOO_MANY_WALKS "ac7lkfyq4\n"

static const KitProgram SHORTEST = {
    .families = vault_families,
    .validate = vault_validate,
    .measure = vault_measure,
    .solve = vault_solve_shortest,
    .trace = vault_trace_shortest,
    .check = vault_check_shortest,
    .simplify = vault_simplify,
    .vary = vault_vary,
};
static const KitProgram LONGEST = {.solve = vault_solve_longest, .trace = vault_trace_longest};

static const char *printed(const char *format, int value)
{
    char *text = kit_alloc(32, 1);
    snprintf(text, 32, format, value);
    return text;
}

static const char *parse(const char *input)
{
    return vault_read_passcode(&(KitReader){input, strlen(input), 0});
}

static const char *generate(const char *family, int seed, int size, const char *option)
{
    Reply reply = ASK("generate", family, printed("%d", seed), printed("%d", size), option);
    if (reply.status != KIT_DONE || ASK("validate", reply.text).status != KIT_DONE)
        fail_msg("%s, seed %d, size %d: %s", family, seed, size, reply.text);
    return parse(reply.text);
}

static VaultFacts facts_of(const char *passcode)
{
    VaultSearch search = {0};
    assert_true(vault_search(&search, passcode, VAULT_MAX_WALKS));
    return search.facts;
}

static void published_examples(void **state)
{
    static const struct {
        const char *input, *shortest, *longest;
    } ROWS[] = {
        {"ihgpwlah\n", "DDRRRD\n", "370\n"},
        {"kglvqrro\n", "DDUDRLRRUDRD\n", "492\n"},
        {"ulqzkmiv\n", "DRURDRUDDLLDLUURRDULRLDUUDDDRR\n", "830\n"},
        {"rrrbmfta\n", "RLRDRDUDDR\n", "420\n"},
        {"cavltals\n", "DDRRRLRD\n", "12\n"},
        {"hijkl\n", "-1\n", "-1\n"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        assert_string_equal(ASK("solve", ROWS[i].input).text, ROWS[i].shortest);
        assert_string_equal(ASK_LONGEST("solve", ROWS[i].input).text, ROWS[i].longest);
    }
}

static bool compare_solvers(const char *passcode)
{
    VaultSearch search = {0};
    SlowResult slow = slow_solve(passcode, (SlowRules){0});

    assert_true(vault_search(&search, passcode, VAULT_MAX_WALKS));
    if (memcmp(&search.facts, &slow.facts, sizeof slow.facts) != 0 ||
        strcmp(search.shortest_route, slow.shortest_route) != 0 ||
        strcmp(search.longest_route, slow.longest_route) != 0)
        fail_msg("the solvers disagree on %s", passcode);
    kit_release();
    return slow.facts.routes;
}

static void solvers_agree(void **state)
{
    KitRandom random;
    int solvable = 0;

    (void)state;
    kit_seed(&random, 1, 1);
    for (int i = 0; i < 36 + 36 * 36; i++)
        solvable += compare_solvers(vault_nth_passcode(i).text);
    for (int i = 0; i < 3000; i++)
        solvable += compare_solvers(vault_draw_passcode(&random, VAULT_ALPHABET, 3 + i % 30).text);
    assert_in_range(solvable, 300, 600);
    assert_true(compare_solvers(vault_mined_long_shortest[0].passcode));
    assert_true(compare_solvers(vault_mined_long_longest[0].passcode));
}

static void search_stops_just_past_its_limit(void **state)
{
    VaultSearch search = {0};

    (void)state; /* hijkl allows no moves, D, DU, DR and DUR. */
    assert_false(vault_search(&search, "hijkl", 4));
    assert_true(vault_search(&search, "hijkl", 5));
    assert_int_equal(search.facts.walks, 5);
}

static void validator_names_place_and_rule(void **state)
{
    static const struct {
        const char *name, *input, *message;
    } ROWS[] = {
        {"empty", "", "1:1: the passcode has 0 characters"},
        {"blank line", "\n", "1:1: the passcode has 0 characters"},
        {"capital", "abC\n", "1:3: the passcode may hold only"},
        {"too long", "abcdefghijklmnopqrstuvwxyz0123456\n", "1:33: the passcode is longer than 32"},
        {"two words", "ab cd\n", "1:3: expected the end of the line"},
        {"carriage return", "ab\r\n", "1:3: the passcode may hold only"},
        {"no final newline", "ab", "1:3: expected the end of the line"},
        {"second line", "ab\ncd\n", "2:1: expected the end of the input"},
        {"too many walks", TOO_MANY_WALKS, "1:1: the passcode allows more than 500000 walks"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("validate", ROWS[i].input);
        if (reply.status != KIT_REJECTED || strstr(reply.text, ROWS[i].message) != reply.text)
            fail_msg("%s: %s", ROWS[i].name, reply.text);
    }
    assert_string_equal(ASK("measure", "hijkl\n").text,
                        "length 5 1 32\nshortest -1\nlongest -1\nties 0\nroutes 0\nwalks 5\n"
                        "near-walks 5\ndeepest 3\nwidth 2\n");
}

static void checker_replays_the_moves(void **state)
{
    static const char TIE[] = "cavltals\n", BEST[] = "DDRRRLRD\n", LONG[] = "DDRRRLURDUDD\n";
    static const struct {
        const char *name, *input, *answer, *output;
        KitStatus status;
        const char *message;
    } ROWS[] = {
        {"the stored route", TIE, BEST, BEST, KIT_DONE, ""},
        {"another as short", TIE, BEST, "DRLRRRDD\n", KIT_DONE, ""},
        {"loose spacing", TIE, BEST, "\n DRLRRRDD \r\n\n", KIT_DONE, ""},
        {"no final newline", TIE, BEST, "DRLRRRDD", KIT_DONE, ""},
        {"no route", "hijkl\n", "-1\n", "-1\n", KIT_DONE, ""},
        {"nothing", "hijkl\n", "-1\n", "\n", KIT_REJECTED, "found nothing"},
        {"two words", TIE, BEST, "DDRRRLRD 8\n", KIT_REJECTED, "found more"},
        {"the length", TIE, BEST, "8\n", KIT_REJECTED, "move 1 is '8'"},
        {"small letters", TIE, BEST, "ddrrrlrd\n", KIT_REJECTED, "move 1 is 'd'"},
        {"not text", TIE, BEST, "D\xFF\n", KIT_REJECTED, "move 2 is byte 0xFF"},
        {"nearly -1", "hijkl\n", "-1\n", "-10\n", KIT_REJECTED, "move 1 is '-'"},
        {"open digit at a wall", "hijkl\n", "-1\n", "U\n", KIT_REJECTED, "outer wall in row 1"},
        {"closed door", "hijkl\n", "-1\n", "DDDRRR\n", KIT_REJECTED,
         "move 2 (D) meets a closed door in row 2, column 1 (hash f2bc)"},
        {"stops short", TIE, BEST, "DDRRRLR\n", KIT_REJECTED, "ends in row 3, column 4"},
        {"walks on", TIE, BEST, "DDRRRLRDU\n", KIT_REJECTED, "move 9 (U) comes after"},
        {"gives up", TIE, BEST, "-1\n", KIT_REJECTED, "there is a route of 8 moves"},
        {"too long", TIE, BEST, LONG, KIT_REJECTED, "12 moves, but the shortest has 8"},
        {"answer too long", TIE, LONG, BEST, KIT_FAILED, "stored answer is wrong"},
        {"answer misses a route", TIE, "-1\n", BEST, KIT_FAILED, "stored answer is wrong"},
        {"answer is no route", TIE, "DDDRRR\n", BEST, KIT_FAILED, "stored answer is wrong"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("check", ROWS[i].input, ROWS[i].answer, ROWS[i].output);
        if (reply.status != ROWS[i].status || !strstr(reply.text, ROWS[i].message))
            fail_msg("%s: %s", ROWS[i].name, reply.text);
    }
}

static void traces_follow_the_route(void **state)
{
    (void)state;
    assert_string_equal(
        ASK("trace", "ihgpwlah\n").text,
        "trace 1\nrow S...\nrow ....\nrow ....\nrow ...V\nstyle floor .\nstyle mark SV\n"
        "step 0 0\nevent hash de9f opens DR\nstep 1 0\nevent hash dcde opens UDR\n"
        "step 2 0\nevent hash a82b opens R\nstep 2 1\nevent hash fcdb opens UDLR\n"
        "step 2 2\nevent hash ad2f opens DR\nstep 2 3\nevent hash 1b98 opens D\n"
        "step 3 3\nnote 6 moves; 1028 routes in 35332 walks\n");
    assert_non_null(strstr(ASK_LONGEST("trace", "cavltals\n").text, "step 3 3\nnote 12 moves"));
    assert_non_null(strstr(ASK("trace", "hijkl\n").text, "SV\nnote no route in 5 walks\n"));
}

#define GOAL(goal, name) {name, vault_score_##goal, vault_mined_##goal},

static const struct {
    const char *family;
    VaultScore *score;
    const VaultFind *mined;
} GOALS[] = {VAULT_EACH_GOAL(GOAL)};

static void mined_passcodes_keep_their_scores(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(GOALS); i++) {
        for (int rank = 0; rank < VAULT_RANKS; rank++) {
            VaultFind find = GOALS[i].mined[rank];
            Reply reply = ASK("generate", GOALS[i].family, "1", "1", printed("rank=%d", rank + 1));
            VaultFacts facts = facts_of(find.passcode);
            assert_string_equal(parse(reply.text), find.passcode);
            assert_int_equal(GOALS[i].score(find.passcode, &facts), find.score);
            assert_in_range(find.score, 1, GOALS[i].mined[rank ? rank - 1 : 0].score);
        }
    }
}

static bool spoils(const char *passcode, SlowRules slip, bool shortest_too)
{
    VaultFacts right = facts_of(passcode), wrong = slow_solve(passcode, slip).facts;
    return wrong.longest != right.longest && (!shortest_too || wrong.shortest != right.shortest);
}

/* The scores above come from the generator's own code, so the slow solver acts out each slip. */
static void mined_passcodes_keep_their_promises(void **state)
{
    (void)state;
    for (int i = 0; i < VAULT_RANKS; i++) {
        assert_int_equal(facts_of(vault_mined_no_route[i].passcode).routes, 0);
        assert_true(facts_of(vault_mined_tie[i].passcode).ties >= 6);
        assert_true(facts_of(vault_mined_long_shortest[i].passcode).shortest > 50);
        assert_true(facts_of(vault_mined_late_route[i].passcode).near_walks >= 400);
        assert_true(facts_of(vault_mined_long_longest[i].passcode).longest > 1024);
        assert_true(facts_of(vault_mined_large_tree[i].passcode).walks > 300000);
        assert_int_equal(strlen(vault_mined_long_passcode[i].passcode), 32);
        assert_true(spoils(vault_mined_needs_e[i].passcode, (SlowRules){.closed = 'e'}, true));
        assert_true(spoils(vault_mined_revisit[i].passcode, (SlowRules){.marks = true}, true));
        assert_true(
            spoils(vault_mined_passes_vault[i].passcode, (SlowRules){.hasty = true}, false));
        assert_true(
            spoils(vault_mined_beyond_vault[i].passcode, (SlowRules){.walks_on = true}, false));
    }
    assert_int_equal(strlen(vault_mined_short_passcode[0].passcode), 1);
}

static void families_are_valid_repeatable_and_varied(void **state)
{
    (void)state;
    for (const KitFamily *family = vault_families; family->name; family++) {
        const char *seen[30];
        int repeats = 0;
        for (size_t seed = 0; seed < COUNT(seen); seed++) {
            seen[seed] = generate(family->name, (int)seed, 1, NULL);
            size_t first = 0;
            while (strcmp(seen[first], seen[seed]) != 0)
                first++;
            repeats += first < seed;
            assert_true(facts_of(seen[seed]).walks <= 100);
        }
        if (repeats > 10)
            fail_msg("%s repeats itself %d times", family->name, repeats);
        for (int size = 10; size <= 100; size += 30)
            assert_string_equal(generate(family->name, size, size, NULL),
                                generate(family->name, size, size, NULL));
        kit_release();
    }
}

static void length_pins_the_passcode(void **state)
{
    (void)state;
    for (int length = 1; length <= VAULT_MAX_LENGTH; length++)
        assert_int_equal(strlen(generate("solvable", 1, 20, printed("length=%d", length))), length);
}

static void drawn_passcodes_meet_their_goals(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(GOALS); i++) {
        for (int size = 1; size <= 100; size += 11) {
            const char *passcode = generate(GOALS[i].family, size, size, NULL);
            VaultFacts facts = facts_of(passcode);
            if (GOALS[i].score(passcode, &facts) <= 0)
                fail_msg("%s, size %d: %s", GOALS[i].family, size, passcode);
        }
        kit_release();
    }
}

static void bad_options_are_refused(void **state)
{
    static const struct {
        const char *family, *option, *other, *message;
    } ROWS[] = {
        {"random", "length=33", NULL, "length must be from 1 to 32, not 33"},
        {"random", "rank=1", NULL, "family random has no option \"rank=1\""},
        {"tie", "rank=0", NULL, "rank must be from 1 to 8, not 0"},
        {"tie", "rank=1", "length=8", "rank and length cannot both be given"},
        {"long-passcode", "length=1", NULL, "passcodes suits this family"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Reply reply = ASK("generate", ROWS[i].family, "1", "1", ROWS[i].option, ROWS[i].other);
        if (reply.status != KIT_FAILED || !strstr(reply.text, ROWS[i].message))
            fail_msg("%s %s: %s", ROWS[i].family, ROWS[i].option, reply.text);
    }
}

static void variations_differ_and_mostly_have_routes(void **state)
{
    static const char *const INPUTS[] = {"a\n", "hijkl\n", "abcdefghijklmnopqrstuvwxyz012345\n"};

    (void)state;
    for (size_t i = 0; i < COUNT(INPUTS); i++) {
        Reply reply = ASK("vary", "1", "50", INPUTS[i]);
        int solvable = 0;
        for (const char *edit = reply.text; next_edit(reply, &edit);) {
            assert_string_not_equal(edit, INPUTS[i]);
            solvable += facts_of(parse(edit)).routes > 0;
        }
        assert_in_range(solvable, 45, 50);
    }
}

static void simplifications_are_simpler_and_shortest_first(void **state)
{
    Reply all = ASK("simplify", "0", "10000", "ihgpwlah\n");
    size_t length = 0;
    int index = 0;

    (void)state;
    for (const char *edit = all.text; next_edit(all, &edit); index++) {
        assert_true(vault_is_simpler(parse(edit), "ihgpwlah"));
        assert_true(strlen(edit) >= length);
        length = strlen(edit);
        if (index % 50 == 0)
            assert_string_equal(ASK("simplify", printed("%d", index), "1", "ihgpwlah\n").text + 1,
                                edit);
    }
    assert_true(index > 36 + 36 * 36);
    assert_int_equal(ASK("simplify", "0", "10000", "0\n").length, 0);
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
        cmocka_unit_test(published_examples),
        cmocka_unit_test(solvers_agree),
        cmocka_unit_test(search_stops_just_past_its_limit),
        cmocka_unit_test(validator_names_place_and_rule),
        cmocka_unit_test(checker_replays_the_moves),
        cmocka_unit_test(traces_follow_the_route),
        cmocka_unit_test(mined_passcodes_keep_their_scores),
        cmocka_unit_test(mined_passcodes_keep_their_promises),
        cmocka_unit_test(families_are_valid_repeatable_and_varied),
        cmocka_unit_test(length_pins_the_passcode),
        cmocka_unit_test(drawn_passcodes_meet_their_goals),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(variations_differ_and_mostly_have_routes),
        cmocka_unit_test(simplifications_are_simpler_and_shortest_first),
    };
    return cmocka_run_group_tests_name("vault", tests, NULL, release);
}
