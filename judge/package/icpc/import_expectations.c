#include "package/icpc/import_expectations.h"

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

/* A pattern also stands for what is below it, and may offer {one,another}. */
static void expand_pattern(const char *pattern, Strings *patterns)
{
    const char *open = strchr(pattern, '{'), *close = open ? strchr(open, '}') : NULL;

    if (!close || patterns->count > 200) {
        strings_add(patterns, pattern);
        PUSH(patterns, text_format("%s/*", pattern));
        return;
    }
    for (Str rest = {open + 1, (size_t)(close - open - 1)}, choice;
         str_split(&rest, ',', &choice);) {
        AUTO(Text) chosen =
            text_format("%.*s%.*s%s", (int)(open - pattern), pattern, STR_ARGS(choice), close + 1);
        expand_pattern(chosen, patterns);
    }
}

static bool add_own_rules(Package *package, const Node *rules, Error *err)
{
    for (size_t i = 0; i < rules->keys.count; i++) {
        const Node *rule = rules->values.items[i];
        Expectation own = {0};
        FOR_EACH (key, &rule->keys)
            if (!strings_contain(STRINGS("permitted", "required", "authors", "model_solution"),
                                 (*key)->text))
                LEAVE_OUT(
                    package->imported,
                    "submissions/submissions.yaml:%zu: `%s` is not supported, and not checked",
                    (*key)->line, (*key)->text);
        if (!node_get(rule, "permitted") && !node_get(rule, "required"))
            continue;
        expand_pattern(rules->keys.items[i]->text, &own.solutions);
        strings_keep(&package->imported->arena, own.solutions);
        if (!read_verdicts(package, node_get(rule, "permitted"), &own.permitted, err) ||
            !read_verdicts(package, node_get(rule, "required"), &own.required, err))
            return false;
        PUSH(&package->imported->problem.expectations, own);
    }
    return true;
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
    AUTO(Strings) folders = package_list(package, "submissions");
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
        PUSH(&package->imported->problem.expectations,
             (Expectation){
                 strings_keep(&package->imported->arena, pattern),
                 our_verdicts(package, node_get(own, "permitted") ? "" : permitted),
                 our_verdicts(package, node_get(own, "required") ? "" : defaults[i].required),
                 .partial = !*defaults[i].required});
    }
    return add_own_rules(package, rules, err);
}
