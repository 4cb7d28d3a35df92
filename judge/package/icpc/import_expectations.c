#include "package/icpc/import_expectations.h"

#include "base/paths.h"
#include "package/icpc/glob.h"

#include <limits.h>
#include <math.h>

/* Takes the reason. */
static void leave_rule_out(Package *package, const Node *node, char *reason)
{
    AUTO(Text) place = text_format("submissions/submissions.yaml:%zu", node->line);

    imported_leave_unchecked(package->imported, place, reason);
}

/* The format has one verdict for a crash and for the memory and output limits. */
static Strings our_verdicts(Package *package, const char *theirs)
{
    AUTO(Text) codes = text_replace(theirs, "RTE", "RE MLE OLE");
    Strings list = {0};

    strings_add_pieces(&list, str(codes), ' ');
    return strings_keep(&package->imported->arena, list);
}

static bool read_verdicts(Package *package, const Node *list, Strings *verdicts, Error *err)
{
    AUTO(Strings) codes = node_words(list);
    AUTO(Text) joined = strings_join(&codes, " ");

    FOR_EACH (code, &codes)
        if (!strings_contain(STRINGS("AC", "WA", "TLE", "RTE"), *code))
            return node_error(list, err, "\"%s\" is none of AC, WA, TLE and RTE", *code);
    *verdicts = our_verdicts(package, joined);
    return true;
}

/* The format's patterns are not gauntlet's, so each is replaced by what it matches. */
static bool match_all(Package *package, const Node *key, const Strings *names, Strings *matched,
                      Error *err)
{
    FOR_EACH (name, names) {
        int tries = MOST_CHOICES;
        if (glob_matches(key->text, *name, &tries))
            strings_add(matched, *name);
        if (tries < 0)
            return node_error(key, err, "a pattern may offer at most %d choices", MOST_CHOICES);
    }
    if (!matched->count)
        leave_rule_out(package, key, text_format("\"%s\" matches nothing that is run", key->text));
    return true;
}

/* `use` is its use_for_time_limit, or NULL. */
static void add_to_time_rule(Package *package, Expectation rule, const Node *use)
{
    bool forbids_timeout = rule.permitted.count && !strings_contain(&rule.permitted, "TLE");
    bool is_accepted = strings_equal(&rule.permitted, STRINGS("AC"));

    if (node_has_word(use, "lower") ||
        (!node_has_word(use, "false") && !node_has_word(use, "False") &&
         !node_has_word(use, "upper") &&
         (package->format == PACKAGE_LEGACY ? is_accepted : forbids_timeout)))
        PUSH(&package->imported->time_rule.timed, rule);
}

/* A score under a pattern holds for each group that it matches. */
static bool add_score_rules(Package *package, Expectation rule, const Node *key, const Node *score,
                            Error *err)
{
    Imported *imported = package->imported;
    int tries = INT_MAX;
    size_t before = imported->problem.expectations.count;

    if (!field_expected_score(score, &rule, NULL, err))
        return false;
    if (!key || !strcmp(key->text, "secret"))
        PUSH(&imported->problem.expectations, rule);
    FOR_EACH (group, &imported->problem.groups) {
        AUTO(Text) folder = path_join("secret", group->name);
        rule.groups = imported_list_of(imported, text_copy(group->name));
        if (key && strcmp(key->text, "secret") != 0 && glob_matches(key->text, folder, &tries))
            PUSH(&imported->problem.expectations, rule);
    }
    if (imported->problem.expectations.count == before)
        leave_rule_out(package, score, text_copy("this score is of no group, and is not checked"));
    return true;
}

/* `key` is the pattern for the cases that the node is about, or NULL for all. */
static bool read_rule(Package *package, Strings solutions, const Node *key, const Node *node,
                      const Node *use, Error *err)
{
    Expectation rule = {.solutions = solutions};
    AUTO(Strings) cases = {0};

    if (!node_expect(node, NODE_MAP, err) ||
        (key && !match_all(package, key, &package->cases, &cases, err)))
        return false;
    if (key && !cases.count)
        return true;
    if (node_get(node, "score") &&
        !add_score_rules(package, rule, key, node_get(node, "score"), err))
        return false;
    rule.cases = imported_case_patterns(package->imported, &package->cases, &cases);
    use = node_get(node, "use_for_time_limit") ? node_get(node, "use_for_time_limit") : use;
    if (!read_verdicts(package, node_get(node, "permitted"), &rule.permitted, err) ||
        !read_verdicts(package, node_get(node, "required"), &rule.required, err))
        return false;
    if (rule.permitted.count || rule.required.count || rule.has_score || rule.partial ||
        !rule.cases.count)
        PUSH(&package->imported->problem.expectations, rule);
    add_to_time_rule(package, rule, use);
    for (size_t i = 0; i < node->keys.count; i++) {
        const Node *inner = node->keys.items[i];
        if (strings_contain(STRINGS("permitted", "required", "score", "use_for_time_limit",
                                    "authors", "model_solution"),
                            inner->text))
            continue;
        if (key || node->values.items[i]->kind != NODE_MAP)
            leave_rule_out(package, inner,
                           text_format("`%s` is not supported, and not checked", inner->text));
        else if (!read_rule(package, solutions, inner, node->values.items[i], use, err))
            return false;
    }
    return true;
}

/* Whatever else is said of them, their runs do not count. */
static void drop_from_time_rule(Package *package, const Strings *names)
{
    FOR_EACH (timed, &package->imported->time_rule.timed) {
        Strings kept = {0};
        FOR_EACH (name, &package->solutions)
            if (name_matches(&timed->solutions, *name) && !strings_contain(names, *name))
                PUSH(&kept, name_as_pattern(*name));
        timed->solutions = strings_keep(&package->imported->arena, kept);
    }
}

static bool add_own_rules(Package *package, const Node *rules, Error *err)
{
    AUTO(Strings) untimed = {0};

    for (size_t i = 0; i < rules->keys.count; i++) {
        const Node *use = node_get(rules->values.items[i], "use_for_time_limit");
        AUTO(Strings) names = {0};
        if (!match_all(package, rules->keys.items[i], &package->solutions, &names, err))
            return false;
        if (node_has_word(use, "false") || node_has_word(use, "False"))
            strings_add_all(&untimed, &names);
        if (names.count &&
            !read_rule(package,
                       imported_case_patterns(package->imported, &package->solutions, &names), NULL,
                       rules->values.items[i], NULL, err))
            return false;
    }
    drop_from_time_rule(package, &untimed);
    return true;
}

/* problemtools compares the graders' one verdict with the folder's. It measures the output only
 * after a run, so a solution that is stopped for it here may time out or crash there. */
static Expectation as_problemtools(Package *package, const char *folder, Expectation rule)
{
    static const char *const verdicts[][2] = {{"wrong_answer", "WA"},
                                              {"time_limit_exceeded", "TLE OLE"},
                                              {"run_time_error", "RTE"},
                                              {"partially_accepted", "AC"}};
    const Grader *root = graders_find(&package->imported->problem.graders, "");
    bool is_unbounded = package->scoring && package->checker_scores && isinf(root->most);

    for (size_t i = 0; i < COUNT(verdicts); i++)
        if (!strcmp(folder, verdicts[i][0]))
            return (Expectation){rule.solutions, .partial = rule.partial && !is_unbounded,
                                 .overall = our_verdicts(package, verdicts[i][1])};
    return rule;
}

bool import_expectations(Package *package, Error *err)
{
    static const struct {
        const char *folder, *required, *permitted[2]; /* Before 2025-09, and from then on. */
    } defaults[] = {
        {"accepted", "AC", {"AC", "AC"}},
        {"wrong_answer", "WA", {"AC WA", "AC WA"}},
        {"time_limit_exceeded", "TLE", {"AC WA TLE", "AC TLE"}},
        {"run_time_error", "RTE", {"AC WA TLE RTE", "AC RTE"}},
        {"rejected", "WA TLE RTE", {"AC WA TLE RTE", "AC WA TLE RTE"}},
        {"brute_force", "TLE RTE", {"AC TLE RTE", "AC TLE RTE"}},
        {"partially_accepted", "", {"", ""}},
    };
    AUTO(Strings) folders = contents_list(package->files, "submissions");
    const Node *rules;

    if (!package_read_yaml(package, "submissions/submissions.yaml", &rules, err))
        return false;
    for (size_t i = 0; i < COUNT(defaults); i++) {
        const Node *own = node_get(rules, defaults[i].folder); /* Its keys replace the defaults. */
        const char *permitted = defaults[i].permitted[package->format == PACKAGE_2025];
        Strings pattern = {0};
        if (!strings_contain(&folders, defaults[i].folder))
            continue;
        PUSH(&pattern, text_format("%s/*", defaults[i].folder));
        Expectation rule = {
            strings_keep(&package->imported->arena, pattern),
            our_verdicts(package, node_get(own, "permitted") ? "" : permitted),
            our_verdicts(package, node_get(own, "required") ? "" : defaults[i].required),
            .partial = !*defaults[i].required};
        add_to_time_rule(package, rule, NULL);
        /* The draft's tools disagree on what a wrong solution may do after its first failure. */
        bool is_draft_wrong = package->format == PACKAGE_2023 && !package->scoring &&
                              !rules->keys.count && !strcmp(defaults[i].folder, "wrong_answer");
        bool is_graded = package->has_graders &&
                         (package->format == PACKAGE_LEGACY || package->scoring) &&
                         !node_get(own, "permitted") && !node_get(own, "required");
        PUSH(&package->imported->problem.expectations,
             is_graded || is_draft_wrong ? as_problemtools(package, defaults[i].folder, rule)
                                         : rule);
    }
    return add_own_rules(package, rules, err);
}
