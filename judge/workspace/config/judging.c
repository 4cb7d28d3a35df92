#include "workspace/config/judging.h"

#include "base/json.h"
#include "base/paths.h"

#include <fnmatch.h>
#include <regex.h>

const char *const SCORE_RULE_NAMES[SCORES_COUNT] = {NULL, "none", "bounded", "unbounded"};

bool name_matches(const Strings *patterns, const char *name)
{
    FOR_EACH (pattern, patterns)
        if (!strcmp(*pattern, name) || fnmatch(*pattern, name, 0) == 0)
            return true;
    return false;
}

bool comparison_equal(const Comparison *a, const Comparison *b)
{
    return a->exact == b->exact && a->ignore_case == b->ignore_case &&
           a->same_spaces == b->same_spaces && a->floats == b->floats &&
           a->absolute == b->absolute && a->relative == b->relative && a->lines == b->lines &&
           a->any == b->any && a->prompts == b->prompts && strings_equal(&a->ignore, &b->ignore);
}

bool case_settings_judge_alike(const CaseSettings *a, const CaseSettings *b)
{
    return comparison_equal(&a->comparison, &b->comparison) &&
           strings_equal(&a->checker_arguments, &b->checker_arguments) && a->scores == b->scores &&
           a->full_points == b->full_points && a->is_worth_nothing == b->is_worth_nothing;
}

bool case_settings_validate_alike(const CaseSettings *a, const CaseSettings *b)
{
    bool equal = strings_equal(&a->validator_arguments, &b->validator_arguments) &&
                 a->named_arguments.count == b->named_arguments.count;

    for (size_t i = 0; equal && i < a->named_arguments.count; i++) {
        const NamedArguments *first = &a->named_arguments.items[i],
                             *second = &b->named_arguments.items[i];
        equal = !strcmp(first->validator, second->validator) &&
                strings_equal(&first->arguments, &second->arguments);
    }
    return equal;
}

bool case_settings_equal(const CaseSettings *a, const CaseSettings *b)
{
    return case_settings_judge_alike(a, b) && case_settings_validate_alike(a, b) &&
           a->ruled_groups == b->ruled_groups;
}

void case_validator_arguments(const CaseSettings *settings, const char *path, Strings *arguments)
{
    AUTO(Text) stem = settings->named_arguments.count ? path_stem(path) : NULL;

    strings_add_all(arguments, &settings->validator_arguments);
    FOR_EACH (named, &settings->named_arguments)
        if (!strcmp(named->validator, path_name(path)) || str_is(str(stem), named->validator))
            strings_add_all(arguments, &named->arguments);
}

char *comparison_doubt(const Comparison *how)
{
    return how->floats && how->relative >= 1
               ? text_format("a relative tolerance of %g accepts almost any number, 0 included; "
                             "one such as 1e-6 has a minus sign",
                             how->relative)
               : NULL;
}

static bool field_tolerance(const Node *node, void *target, Arena *arena, Error *err)
{
    Comparison *comparison = target;

    if (!field_number(node, &comparison->absolute, arena, err))
        return false;
    comparison->relative = comparison->absolute;
    return true;
}

static bool field_expressions(const Node *node, void *target, Arena *arena, Error *err)
{
    if (!field_words(node, target, arena, err))
        return false;
    FOR_EACH (pattern, (Strings *)target) {
        regex_t compiled;
        if (regcomp(&compiled, *pattern, REG_EXTENDED) != 0)
            return node_error(node, err, "\"%.100s\" is no regular expression", *pattern);
        regfree(&compiled);
        /* These compile, but mean something else than they do in Perl and Python. */
        if (text_matches(*pattern, "(^|[^\\])\\\\[dDtnr]|[].)][*+]\\?"))
            return node_error(node, err,
                              "\"%.100s\" is not POSIX's kind of regular expression, which has "
                              "[0-9] for \\d, [[:space:]] for \\t, and no lazy *? or +?",
                              *pattern);
    }
    return true;
}

static const Field COMPARISON_FIELDS[] = {
    {"exact", field_flag, offsetof(Comparison, exact)},
    {"ignore_case", field_flag, offsetof(Comparison, ignore_case)},
    {"same_spaces", field_flag, offsetof(Comparison, same_spaces)},
    {"lines", field_flag, offsetof(Comparison, lines)},
    {"any", field_flag, offsetof(Comparison, any)},
    {"prompts", field_flag, offsetof(Comparison, prompts)},
    {"ignore", field_expressions, offsetof(Comparison, ignore)},
    {"tolerance", field_tolerance, 0},
    {"absolute_tolerance", field_number, offsetof(Comparison, absolute)},
    {"relative_tolerance", field_number, offsetof(Comparison, relative)},
    {0},
};

bool field_comparison(const Node *node, void *target, Arena *arena, Error *err)
{
    Comparison *comparison = target;

    if (node->kind == NODE_TEXT) {
        comparison->exact = !strcmp(node->text, "exact");
        comparison->ignore_case = !strcmp(node->text, "ignore_case");
        comparison->lines = !strcmp(node->text, "lines");
        comparison->any = !strcmp(node->text, "any");
        comparison->prompts = !strcmp(node->text, "prompts");
        return !comparison_equal(comparison, &(Comparison){0}) || !strcmp(node->text, "tokens") ||
               node_error(
                   node, err,
                   "expected tokens, lines, exact, ignore_case, prompts, any or {tolerance: 1e-6}");
    }
    if (!fields_read(node, COMPARISON_FIELDS, comparison, arena, err))
        return false;
    comparison->floats = node_get(node, "tolerance") || node_get(node, "absolute_tolerance") ||
                         node_get(node, "relative_tolerance");
    if (comparison->exact && comparison->lines)
        return node_error(node, err, "give `exact` or `lines`, not both");
    return !comparison->exact || !(comparison->floats || comparison->ignore_case) ||
           node_error(node, err, "an exact comparison has no tolerance and ignores no case");
}

/* As a key of the mapping, with a list for `ignore`. */
static bool add_comparison_word(const char *word, json_t *keys, Error *err)
{
    AUTO(Text) typed = str_copy((Str){word, strcspn(word, "=")});
    AUTO(Text) key = text_replace(typed, "-", "_");
    const char *value = strchr(word, '=');
    const Field *field = COMPARISON_FIELDS;

    while (field->key && strcmp(field->key, key) != 0)
        field++;
    if (!field->key)
        return error_usage(err,
                           "\"%s\" is none of tokens, lines, exact, ignore_case, same_spaces, "
                           "prompts, any, ignore=REGEX, tolerance=E, absolute_tolerance=E and "
                           "relative_tolerance=E",
                           word);
    if (!value && field->read != field_flag)
        return error_usage(err, "%s needs a value, as in %s=VALUE", key, key);
    json_t *text = json_string(value ? value + 1 : "true"), *earlier = json_object_get(keys, key);
    if (!text)
        return error_usage(err, "the value of %s is not UTF-8", key);
    if (json_is_array(earlier)) {
        json_array_append_new(earlier, text);
        return true;
    }
    bool agrees = !earlier || json_equal(earlier, text);
    json_object_set_new(keys, key,
                        field->read == field_expressions ? json_pack("[o]", text) : text);
    return agrees || error_usage(err, "%s is given two values", key);
}

bool comparison_from_words(const Strings *words, Comparison *comparison, Arena *arena, Error *err)
{
    json_t *keys = json_object();
    const Node *node;
    bool read = true;

    FOR_EACH (word, words)
        read = read && (!strcmp(*word, "tokens") || add_comparison_word(*word, keys, err));
    AUTO(Text) text = json_dumps(keys, 0);
    size_t count = json_object_size(keys);
    json_decref(keys);
    *comparison = (Comparison){0};
    if (!read)
        return false;
    if (!document_parse(str(text), "", arena, &node, err) ||
        !field_comparison(node, comparison, arena, err)) {
        AUTO(Text) unplaced = text_copy(err->message + strspn(err->message, ":0123456789 "));
        return error_usage(err, "%s", unplaced);
    }
    if (strings_contain(words, "tokens") && (comparison->exact || comparison->lines))
        return error_usage(err, "give only one of `tokens`, `lines` and `exact`");
    return !comparison->any || count + strings_contain(words, "tokens") == 1 ||
           error_usage(err, "`any` passes every output, so it goes with no other word");
}

static bool field_scoring(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    *(bool *)target = str_is(str(node->text), "each");
    return *(bool *)target || str_is(str(node->text), "all") ||
           node_error(node, err, "expected all or each");
}

const Group *groups_find(const Groups *groups, const char *name)
{
    FOR_EACH (group, groups)
        if (!strcmp(group->name, name))
            return group;
    return NULL;
}

bool field_groups(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"name", field_text, offsetof(Group, name)},
        {"cases", field_words, offsetof(Group, cases)},
        {"points", field_number, offsetof(Group, points)},
        {"scoring", field_scoring, offsetof(Group, per_case)},
        {"public", field_flag, offsetof(Group, public)},
        {"stop_at_failure", field_flag, offsetof(Group, stops_at_failure)},
        {"withheld", field_flag, offsetof(Group, is_withheld)},
        {"where", NULL, 0},
        {"require_pass", field_words, offsetof(Group, required)},
        {"require_one_of", field_words, offsetof(Group, required_groups)},
        {0},
    };
    Groups *groups = target;

    if (!node_expect(node, NODE_LIST, err))
        return false;
    if (node->values.count > MOST_GROUPS)
        return node_error(node, err, "a problem may have at most %d groups", MOST_GROUPS);
    groups->items = arena_allocate(arena, node->values.count, sizeof(Group));
    FOR_EACH (item, &node->values) {
        Group group = {.place = arena_keep(arena, node_place(*item))};
        if (!fields_read(*item, fields, &group, arena, err))
            return false;
        if (!group.name || !group.cases.count)
            return node_error(*item, err, "a group needs a `name` and `cases`");
        FOR_EACH (earlier, groups)
            if (!strcmp(earlier->name, group.name))
                return node_error(*item, err, "the group at %s is called %s too", earlier->place,
                                  group.name);
        groups->items[groups->count++] = group;
    }
    FOR_EACH (group, groups)
        FOR_EACH (name, &group->required_groups)
            if (!groups_find(groups, *name))
                return error_usage(err, "%s: there is no group %s", group->place, *name);
    return true;
}

static bool field_validator_arguments(const Node *node, void *target, Arena *arena, Error *err)
{
    CaseSettings *settings = target;

    if (node->kind != NODE_MAP)
        return field_words(node, &settings->validator_arguments, arena, err);
    settings->named_arguments.items =
        arena_allocate(arena, node->keys.count, sizeof(NamedArguments));
    for (size_t i = 0; i < node->keys.count; i++) {
        NamedArguments *named = &settings->named_arguments.items[settings->named_arguments.count++];
        named->validator = node->keys.items[i]->text;
        if (!field_words(node->values.items[i], &named->arguments, arena, err))
            return false;
    }
    return true;
}

static bool field_score_rule(const Node *node, void *target, Arena *arena, Error *err)
{
    ScoreRule *rule = target;

    (void)arena;
    for (*rule = SCORES_NONE; *rule < SCORES_COUNT; ++*rule)
        if (str_is(str(node->text), SCORE_RULE_NAMES[*rule]))
            return true;
    return node_error(node, err, "expected none, bounded or unbounded");
}

bool field_overrides(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"cases", field_words, offsetof(Override, cases)},
        {"compare", field_comparison, offsetof(Override, settings.comparison)},
        {"checker_args", field_words, offsetof(Override, settings.checker_arguments)},
        {"validator_args", field_validator_arguments, offsetof(Override, settings)},
        {"scores", field_score_rule, offsetof(Override, settings.scores)},
        {"full_points", field_number, offsetof(Override, settings.full_points)},
        {0},
    };
    Overrides *overrides = target;

    overrides->items = arena_allocate(arena, node->values.count, sizeof(Override));
    if (!node_expect(node, NODE_LIST, err))
        return false;
    FOR_EACH (item, &node->values) {
        Override *override = &overrides->items[overrides->count++];
        override->settings.override = overrides->count;
        override->settings.compares = node_get(*item, "compare");
        if (!fields_read(*item, fields, override, arena, err))
            return false;
        override->settings.is_worth_nothing =
            node_get(*item, "full_points") && override->settings.full_points == 0;
        if (!override->cases.count)
            return node_error(*item, err, "an override needs `cases`");
    }
    return true;
}

static bool field_verdicts(const Node *node, void *target, Arena *arena, Error *err)
{
    if (!field_words(node, target, arena, err))
        return false;
    FOR_EACH (code, (Strings *)target)
        if (!strings_contain(STRINGS("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"), *code))
            return node_error(node, err, "\"%s\" is none of AC, WA, TLE, MLE, OLE, RE and CE",
                              *code);
    return true;
}

bool field_expected_score(const Node *node, void *target, Arena *arena, Error *err)
{
    Expectation *rule = target;
    bool is_range = node->kind == NODE_LIST && node->values.count == 2;

    rule->has_score = true;
    return field_number(is_range ? node->values.items[0] : node, &rule->score[0], arena, err) &&
           field_number(is_range ? node->values.items[1] : node, &rule->score[1], arena, err) &&
           (rule->score[0] <= rule->score[1] ||
            node_error(node, err, "the lower score comes first"));
}

bool field_expectations(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"solutions", field_words, offsetof(Expectation, solutions)},
        {"permitted", field_verdicts, offsetof(Expectation, permitted)},
        {"required", field_verdicts, offsetof(Expectation, required)},
        {"overall", field_verdicts, offsetof(Expectation, overall)},
        {"partial", field_flag, offsetof(Expectation, partial)},
        {"cases", field_words, offsetof(Expectation, cases)},
        {"score", field_expected_score, 0},
        {"groups", field_words, offsetof(Expectation, groups)},
        {0},
    };
    Expectations *expectations = target;

    expectations->items = arena_allocate(arena, node->values.count, sizeof(Expectation));
    if (!node_expect(node, NODE_LIST, err))
        return false;
    FOR_EACH (item, &node->values) {
        Expectation *expectation = &expectations->items[expectations->count++];
        if (!fields_read(*item, fields, expectation, arena, err))
            return false;
        if (!expectation->solutions.count)
            return node_error(*item, err, "an expectation needs `solutions`");
    }
    return true;
}

bool field_hints(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"name", field_text, offsetof(KnownMistake, name)},
        {"hint", field_text, offsetof(KnownMistake, text)},
        {"behaviour", field_text, offsetof(KnownMistake, behaviour)},
        {0},
    };
    KnownMistakes *hints = target;

    hints->items = arena_allocate(arena, node->values.count, sizeof(KnownMistake));
    if (!node_expect(node, NODE_LIST, err))
        return false;
    FOR_EACH (item, &node->values) {
        KnownMistake *hint = &hints->items[hints->count++];
        if (!fields_read(*item, fields, hint, arena, err))
            return false;
        if (!hint->name || !hint->behaviour)
            return node_error(*item, err, "a hint needs a `name` and a `behaviour`");
    }
    return true;
}
