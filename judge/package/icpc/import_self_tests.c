#include "package/icpc/import_self_tests.h"

#include "package/icpc/import_cases.h"
#include "package/icpc/import_plan.h"
#include "package/icpc/import_programs.h"
#include "package/icpc/plan_cases.h"
#include "run/problem/set_aside.h"
#include "workspace/cases/self_tests.h"
#include "workspace/config/emit.h"

/* Until they had a key of their own, BAPCtools gave them the output validator's flags. */
#define INHERITED_ANSWER_KEYS ANSWER_FLAG_KEYS " output_validator_flags"

static bool write_yaml(Package *package, const char *path, const json_t *settings, Error *err)
{
    AUTO(Buf) text = {0};

    if (!json_object_size(settings))
        return true;
    yaml_emit(settings, &text);
    return contents_write(package->files, "reference", path, &text, err);
}

/* Each distinct value of the cases once, under the patterns for those that have it. */
static bool import_answer_flags(Package *package, Error *err)
{
    const Strings *cases = &package->cases;
    const Node **flags = arena_allocate(&package->arena, cases->count, sizeof(const Node *));
    AUTO(Json) patterns = json_object();

    for (size_t i = 0; i < cases->count; i++)
        if (!case_setting(package, cases->items[i], INHERITED_ANSWER_KEYS, &flags[i], err))
            return false;
    for (size_t i = 0; i < cases->count; i++) {
        const Node *value = flags[i];
        AUTO(Strings) chosen = {0};
        for (size_t j = i; value && j < cases->count; j++) {
            if (flags[j] == value) {
                strings_add(&chosen, cases->items[j]);
                flags[j] = NULL;
            }
        }
        Strings shortest = imported_case_patterns(package->imported, cases, &chosen);
        FOR_EACH (pattern, &shortest)
            json_put(patterns, *pattern, node_to_json(value));
    }
    return write_yaml(package, ANSWER_FLAGS_FILE, patterns, err);
}

static bool import_answer_validators(Package *package, const Languages *languages, Error *err)
{
    AUTO(Strings) names = contents_list(package->files, ANSWER_VALIDATORS_FOLDER);

    FOR_EACH (name, &names) {
        AUTO(Text) program = path_join(ANSWER_VALIDATORS_FOLDER, *name);
        AUTO(Text) taken = contents_take_program(package->files, program, "reference");
        const char *reason = program_obstacle(package, program, languages);
        if (reason && !is_companion_name(languages, *name) && !is_prose_name(*name))
            LEAVE_OUT(package->imported, "%s is not run: %s", program, reason);
    }
    return !names.count || import_answer_flags(package, err);
}

/* With the default comparison they are left out where they mean the problem's own, so that the test
 * goes on testing that. */
static bool add_output_flags(Package *package, const char *name, json_t *settings, Error *err)
{
    AUTO(Strings) flags = {0};
    AUTO(Text) place = NULL;
    Comparison how;

    if (!case_output_flags(package, name, &flags, &place, err) ||
        (!package->custom_checker && !comparison_from_flags(&flags, place, &how, err)))
        return false;
    if (package->custom_checker ? flags.count
                                : !comparison_equal(&how, &package->imported->problem.comparison))
        json_put(settings, "output_validator_args", json_texts(&flags));
    return true;
}

static bool read_settings(Package *package, const char *name, SelfTestKind kind, json_t *settings,
                          Error *err)
{
    const struct {
        const char *keys, *key;
        bool applies;
    } copied[] = {
        {INPUT_FLAG_KEYS, "input_validator_args", true},
        {INHERITED_ANSWER_KEYS, "answer_validator_args", kind == SELF_TEST_INVALID_ANSWER},
        {"description", "description", true}};

    for (size_t i = 0; i < COUNT(copied); i++) {
        const Node *value;
        if (!case_setting(package, name, copied[i].keys, &value, err))
            return false;
        if (value && value->kind != NODE_EMPTY && copied[i].applies)
            json_put(settings, copied[i].key, node_to_json(value));
    }
    return !SELF_TEST_KINDS[kind].has_answer || add_output_flags(package, name, settings, err);
}

/* Its path in the workspace, without an extension. An older folder stays apart, inside the one that
 * has today's name, if that has other tests too. */
static char *place_test(const Package *package, const char *name, SelfTestKind *kind)
{
    Str root = {name, strcspn(name, "/")};
    AUTO(Text) answer = text_format("data/%s.ans", name);
    bool is_bad = !self_test_kind_named(root, kind);

    if (is_bad)
        *kind = contents_find(package->files, answer) ? SELF_TEST_INVALID_ANSWER
                                                      : SELF_TEST_INVALID_INPUT;
    const char *folder = SELF_TEST_KINDS[*kind].folder;
    AUTO(Text) current = path_join("data", folder);
    AUTO(Strings) others =
        str_is(root, folder) ? (Strings){0} : contents_list(package->files, current);
    return text_format(SELF_TESTS_FOLDER "/%s/%s", folder,
                       is_bad || others.count ? name : name + root.length + 1);
}

/* The name is below data/. `line` makes what the package does not store, and may be NULL. */
static bool import_test(Package *package, const char *name, const PlanEntry *line, Error *err)
{
    static const struct {
        const char *extension, *generated;
    } files[] = {{".in", NULL}, {".ans", "testcase.ans"}, {".out", "testcase.out"}};
    Imported *imported = package->imported;
    SelfTestKind kind;
    AUTO(Text) start = place_test(package, name, &kind);
    AUTO(Text) settings_path = text_format("%s.yaml", start);
    AUTO(Json) settings = json_object();
    const bool is_needed[] = {true, SELF_TEST_KINDS[kind].has_answer,
                              SELF_TEST_KINDS[kind].has_output};

    if (!read_settings(package, name, kind, settings, err)) {
        AUTO(Text) shown = path_join("data", name);
        package_leave_unchecked(package, shown, err);
        return true;
    }
    for (size_t i = 0; i < COUNT(files); i++) {
        AUTO(Text) from = text_format("data/%s%s", name, files[i].extension);
        AUTO(Text) to = text_format("%s%s", start, files[i].extension);
        const Entry *entry = contents_find(package->files, from);
        if (is_needed[i] && entry && entry->location) {
            imported_add_file(imported, "reference", to, entry->location);
        } else if (is_needed[i] && line) {
            PlannedFile planned = {imported_keep(imported, to), *line};
            planned.line.answer_file = files[i].generated;
            PUSH(&imported->planned_files, planned);
        }
    }
    return write_yaml(package, settings_path, settings, err);
}

static bool import_tests(Package *package, const PlanLines *lines, Error *err)
{
    FOR_EACH (entry, &package->files->entries) {
        if (!text_matches(entry->name, "^data/(" SELF_TEST_ROOTS ")/.*\\.(in|ans|out)$"))
            continue;
        const char *below = path_below(entry->name, "data"), *extension = path_extension(below);
        AUTO(Text) name = str_copy((Str){below, strlen(below) - strlen(extension)});
        AUTO(Text) input = text_format("data/%s.in", name);
        const PlanEntry *line = NULL;
        FOR_EACH (planned, lines)
            line = !strcmp(planned->name, name) ? planned : line;
        if (!contents_find(package->files, input))
            imported_leave_unchecked(package->imported, entry->name,
                                     text_copy("this self-test has no input"));
        else if (!strcmp(extension, ".in") && !import_test(package, name, line, err))
            return false;
    }
    return true;
}

bool import_self_tests(Package *package, const Host *host, Error *err)
{
    PlanLines lines = {0};
    bool imported = import_answer_validators(package, &host->config->languages, err) &&
                    import_planned_self_tests(package, host, &lines, err) &&
                    import_tests(package, &lines, err);

    free(lines.items);
    return imported;
}
