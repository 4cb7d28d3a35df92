#include "harness/harness.h"
#include "harness/lab.h"

#include "search/engine/homes.h"

#define INPUT "input: 'n; a[n]; where; 1 <= n <= 1000; 1 <= a <= 9'\n"
#define SMALL "{name: small, cases: [small-*], points: 1, where: n <= 3}"
#define FLAGS(pattern, flag) "{cases: ['" pattern "'], validator_args: [" flag "]}"
#define FOLDERS                                                                             \
    "validator: v.c\ngroups: [{name: a, cases: [a/*], points: 1}, {name: b, cases: [b/*], " \
    "points: 1}, {name: w, cases: [w/*], points: 1}]\n"

/* The inputs of the cases whose names start with w are the larger ones. */
static void put_cases(const char *names, CaseSet *cases)
{
    Error err;

    for (Str rest = str(names), name; str_token(&rest, &name);) {
        const char *path = format("cases/%.*s", STR_ARGS(name));
        bool is_wide = *path_name(path) == 'w' || (name.data[0] == 'w' && !strstr(path, "copy"));
        put(format("%s.in", path), is_wide ? "9\n1 1 1 1 1 1 1 1 1\n" : "1\n1\n");
        put(format("%s.ans", path), "1\n");
    }
    EXPECT_OK(cases_open(cases, "cases", CASES_READ, &SILENT_OBSERVER, &err));
}

/* Each as NAME(PREFIX) with * if it has rules and + if it shares out points, or as NAME! if it has
 * no home. */
static const struct {
    const char *name, *settings, *cases, *homes, *obstacle;
} HOMES[] = {
    {"no groups", INPUT, "a-1", "", NULL},
    {"a group that counts all", INPUT "groups: [" SMALL ", {name: all, cases: '*', points: 2}]",
     "sample-1 small-1 wide-1", "small(small-)* all() ", NULL},
    {"the widest comes first", INPUT "groups: [{name: w, cases: [wide-*], points: 2}, " SMALL "]",
     "small-1 wide-1", "w(wide-) small(small-)* ", NULL},
    {"a group that counts another's cases",
     INPUT "groups: [" SMALL ", {name: mid, cases: [small-*, mid-*], points: 1, where: n <= 5}, "
           "{name: all, cases: '*', points: 2}]",
     "small-1 mid-1 wide-1", "small(small-)* mid(mid-)* all() ", NULL},
    {"a group between two that nothing tells apart",
     INPUT "groups: [" SMALL ", {name: mid, cases: [small-*, mid-*], points: 1}, {name: w, cases: "
           "[wide-*], points: 2}]",
     "small-1 mid-1 wide-1", "small(small-)* mid! w(wide-) ", "neither a `where` nor"},
    {"the last group has only weak cases",
     INPUT "groups: [" SMALL ", {name: full, cases: [full-*], points: 2}]", "small-1/wide full-1",
     "small(small-)* full(full-) ", NULL},
    {"no case yet", INPUT "groups: [" SMALL ", {name: all, cases: '*', points: 2}]", "wide-1",
     "small(small-)* all() ", NULL},
    {"no case at all", INPUT "groups: [" SMALL ", {name: w, cases: [wide*], points: 2}]", "",
     "small(small-)* w(wide-) ", NULL},
    {"a list of names",
     INPUT "groups: [{name: small, cases: [a, b], points: 1, where: n <= 3}, {name: all, cases: "
           "'*', points: 2}]",
     "a b wide", "small! all() ", "add a pattern"},
    {"a pattern that only some hashes match",
     INPUT "groups: [{name: small, cases: ['*0'], points: 1, where: n <= 3}]", "a0", "small! ",
     "add a pattern"},
    {"each case earns points",
     INPUT "groups: [{name: small, cases: [small-*], points: 1, where: n <= 3, scoring: each}, "
           "{name: all, cases: '*', points: 2}]",
     "small-1 wide-1", "small(small-)*+ all() ", NULL},
    {"each case adds points",
     "graders: [{grader_flags: ignore_sample}, {folder: secret/a, accept_score: 5}]",
     "sample/1 secret/a/1", "a! ", "would add points"},
    {"no points", INPUT "groups: [{name: try, cases: [a-*]}, {name: all, cases: '*', points: 2}]",
     "a-1 wide-1", "all() ", NULL},
    {"arguments", FOLDERS "overrides: [" FLAGS("a/*", "1") ", " FLAGS("b/*", "2") "]",
     "a/1 b/1 w/1", "a(a/) b(b/) w(w/) ", NULL},
    {"the same arguments", FOLDERS "overrides: [" FLAGS("[ab]/*", "1") "]", "a/1 b/2 w/1",
     "a(a/) b(b/) w(w/) ", NULL},
    {"the arguments of a group that has its cases and more",
     FOLDERS "overrides: [" FLAGS("a/*", "1") ", " FLAGS("[bw]/*", "2") "]",
     "a/1 b/copy w/copy w/1", "a(a/) b! w(w/) ", "neither a `where` nor"},
    {"the same arguments for all", FOLDERS "overrides: [" FLAGS("*", "1") "]", "a/1 b/2 w/1",
     "a! b! w(w/) ", "neither a `where` nor"},
    {"folders that graders score",
     "validator: v.c\noverrides: [" FLAGS(
         "secret/a/*", "1") "]\n"
                            "graders: [{grader_flags: ignore_sample}, {folder: secret/a, "
                            "grader_flags: min, accept_score: "
                            "5}, {folder: secret/b, grader_flags: min, accept_score: 5}]",
     "sample/1 secret/a/1 secret/b/wide", "a(secret/a/) b(secret/b/) ", NULL},
};

TABLE(each_group_has_a_home_or_a_reason, HOMES)
{
    Lab *lab = lab_open(row->settings, sum);
    AUTO(CaseSet) cases = {0};
    AUTO(GroupHomes) homes = {0};
    const char *found = "";

    put_cases(row->cases, &cases);
    group_homes_find(&homes, &lab->problem, &cases, ORIGIN_HARDEN);
    FOR_EACH (place, &homes)
        found = place->obstacle
                    ? format("%s%s! ", found, place->name)
                    : format("%s%s(%s)%s%s ", found, place->name, place->home.prefix,
                             place->described ? "*" : "", place->shares_points ? "+" : "");
    assert_string_equal(found, row->homes);
    FOR_EACH (place, &homes)
        if (place->obstacle)
            EXPECT_IN(place->obstacle, row->obstacle);
}

static const struct {
    const char *name, *groups, *homes;
} SAVED[] = {
    {"a group counts all", SMALL ", {name: all, cases: '*', points: 2}", "()"},
    {"a narrow group lists the new names",
     "{name: small, cases: [small-*, stress-*], points: 1, where: n <= 3}, {name: w, cases: "
     "[wide-*], points: 2}",
     "(wide-)()"},
    {"a narrow group has no rules",
     "{name: small, cases: [small-*], points: 1}, {name: w, cases: [wide-*], points: 2, where: "
     "n >= 5}",
     "(wide-)"},
};

TABLE(a_saved_case_breaks_no_promise, SAVED)
{
    Lab *lab = lab_open(format(INPUT "groups: [%s]", row->groups), sum);
    AUTO(CaseSet) cases = {0};
    AUTO(Homes) homes = {0};
    const char *found = "";

    put_cases("small-1 wide-1", &cases);
    homes_find(&homes, &lab->problem, &cases, ORIGIN_STRESS);
    FOR_EACH (home, &homes)
        found = format("%s(%s)", found, home->prefix);
    assert_string_equal(found, row->homes);
}

TEST(an_input_keeps_the_rules_of_its_groups_or_moves_out)
{
    Lab *lab = lab_open(INPUT "groups: [" SMALL "]", sum);
    AUTO(Evaluation) input = {0};
    Error err;

    PUSH(&lab->oracle.homes, (Home){.prefix = text_copy("")});
    evaluation_derive(&input, &input, str("4\n1 1 1 1\n"));
    input.item.settings = problem_case_settings(&lab->problem, "small-1");
    EXPECT_OK(oracle_validate(&lab->oracle, &input, &err));
    assert_false(evaluation_is_valid(&input));
    assert_string_equal(buf_text(&input.said),
                        "1:1: n = 4 breaks the rule n <= 3, in the group small");
    input.standing = INPUT_UNCHECKED;
    EXPECT_OK(oracle_admit(&lab->oracle, &input, &err));
    assert_true(evaluation_is_valid(&input));
    assert_int_equal(input.item.settings.ruled_groups, 0);
}
