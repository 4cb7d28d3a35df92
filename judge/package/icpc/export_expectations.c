#include "package/icpc/export_expectations.h"

#include "package/icpc/export_groups.h"
#include "package/imported.h"

static json_t *member(json_t *entry, const char *key)
{
    if (!json_object_get(entry, key))
        json_put(entry, key, json_object());
    return json_object_get(entry, key);
}

/* Narrows the range that is there already. */
static void put_score(const Export *export, json_t *entry, double least, double most)
{
    const json_t *known = json_object_get(entry, "score");

    least *= export_point_factor(export);
    most *= export_point_factor(export);
    if (known) {
        least =
            MAX(least, json_number_value(json_is_array(known) ? json_array_get(known, 0) : known));
        most =
            MIN(most, json_number_value(json_is_array(known) ? json_array_get(known, 1) : known));
    }
    json_put(entry, "score",
             least < most ? json_pack("[oo]", json_amount(least), json_amount(most))
                          : json_amount(least));
}

static bool add_score(const Export *export, const Expectation *rule, json_t *entry)
{
    if (rule->groups.count > 1 || !problem_is_scored(export->roles->problem))
        return false;
    AUTO(Text) folder = rule->groups.count ? export_group_folder(rule->groups.items[0]) : NULL;
    put_score(export, folder ? member(entry, folder) : entry, rule->score[0], rule->score[1]);
    return true;
}

static json_t *format_verdicts(const Strings *codes)
{
    AUTO(Strings) theirs = {0};

    FOR_EACH (code, codes) {
        const char *name = strings_contain(STRINGS("RE", "MLE", "OLE"), *code) ? "RTE" : *code;
        if (strcmp(name, "CE") != 0 && !strings_contain(&theirs, name))
            strings_add(&theirs, name);
    }
    return json_texts(&theirs);
}

static bool covers_folder(const Export *export, const Expectation *rule, const char *folder)
{
    FOR_EACH (placed, &export->cases)
        if (path_within(placed->name, folder) &&
            !name_matches(&rule->cases, export->verified.scheme.cases.items[placed->index]))
            return false;
    return true;
}

/* The format's pattern for the rule's cases, under the names that they have in the package. */
static char *cases_pattern(const Export *export, const Expectation *rule)
{
    AUTO(Strings) names = {0};

    FOR_EACH (placed, &export->cases) {
        AUTO(Text) folder = path_parent(placed->name);
        if (!strings_contain(&names, folder) &&
            name_matches(&rule->cases, export->verified.scheme.cases.items[placed->index]))
            strings_add(&names, covers_folder(export, rule, folder) ? folder : placed->name);
    }
    AUTO(Text) joined = strings_join(&names, ",");
    return names.count > 1 ? text_format("{%s}", joined) : text_copy(joined);
}

static bool add_verdicts(const Export *export, const Expectation *rule, json_t *entry)
{
    AUTO(Text) pattern = cases_pattern(export, rule);
    json_t *own = *pattern ? member(entry, pattern) : NULL;

    if (!own || (rule->permitted.count && json_object_get(own, "permitted")) ||
        (rule->required.count && json_object_get(own, "required")))
        return false;
    if (rule->permitted.count)
        json_put(own, "permitted", format_verdicts(&rule->permitted));
    if (rule->required.count)
        json_put(own, "required", format_verdicts(&rule->required));
    return true;
}

/* A part mark is WA here, and AC there. */
static bool changes_verdicts(const Export *export, const Assessment *solution)
{
    FOR_EACH (placed, &export->cases)
        if (export_verdict(placed, solution) != solution->result.outcomes[placed->index].verdict)
            return true;
    return false;
}

json_t *export_expectations(Export *export, const Assessment *solution)
{
    const Problem *problem = export->roles->problem;
    const char *name = path_below(solution->submission.path, problem->submissions);
    json_t *entry = json_object();
    bool is_partial = false, is_whole = true;

    FOR_EACH (rule, &problem->expectations) {
        if (!name_matches(&rule->solutions, name))
            continue;
        is_partial |= rule->partial;
        if (rule->has_score)
            is_whole &= add_score(export, rule, entry);
        if (rule->cases.count && (rule->permitted.count || rule->required.count))
            is_whole &= !changes_verdicts(export, solution) && add_verdicts(export, rule, entry);
    }
    if (!is_whole)
        LEAVE_OUT(export, "the format cannot say all that `expect` demands of %s",
                  solution->submission.path);
    /* Only the legacy format has a folder for that. */
    double score = scheme_score(&export->verified.scheme, solution->result.outcomes);
    if (is_partial && !export->legacy && !json_object_get(entry, "score") &&
        solution->program.folder && problem_is_scored(problem))
        put_score(export, entry, score, score);
    return entry;
}
