#include "workspace/cases/self_tests.h"

#include "base/files.h"
#include "workspace/config/format_flags.h"

const SelfTestKindInfo SELF_TEST_KINDS[SELF_TEST_KIND_COUNT] = {
    [SELF_TEST_INVALID_INPUT] = {"invalid_input", false, false, true},
    [SELF_TEST_VALID_INPUT] = {"valid_input", false, false, false},
    [SELF_TEST_INVALID_ANSWER] = {"invalid_answer", true, false, true},
    [SELF_TEST_INVALID_OUTPUT] = {"invalid_output", true, true, true},
    [SELF_TEST_VALID_OUTPUT] = {"valid_output", true, true, true},
    [SELF_TEST_CHECKER_FAILURE] = {"checker_failure", true, true, false},
};

/* The settings that a test has from its own file and from the folders above it. */
typedef struct {
    const Node *input, *output, *answer, *any_input, *description;
} Inherited;

typedef struct {
    SelfTests *set;
    const Problem *problem;
    const char *root;
    bool is_kept; /* The root is data/ among the package's files, which holds much else. */
} Reading;

char *problem_own_path(const Config *config, const Problem *problem, const char *name)
{
    AUTO(Text) below = text_format("reference/%s/%s", problem->name, name);

    return path_join(config->folder ? config->folder : ".", below);
}

char *problem_kept_path(const Config *config, const Problem *problem, const char *name)
{
    AUTO(Text) folder =
        problem->package.files ? path_join(config->folder, problem->package.files) : NULL;

    return folder ? path_join(folder, name) : NULL;
}

bool self_test_kind_named(Str folder, SelfTestKind *kind)
{
    for (*kind = 0; *kind < SELF_TEST_KIND_COUNT; ++*kind) {
        Str rest = folder;
        if (str_take_prefix(&rest, SELF_TEST_KINDS[*kind].folder) &&
            (!rest.length || str_is(rest, "s")))
            return true;
    }
    return false;
}

/* `root` is NULL if there is no such file. */
static bool read_map(SelfTests *set, const char *path, const Node **root, Error *err)
{
    AUTO(Buf) text = {0};

    *root = NULL;
    return !path_is_file(path) ||
           ((file_read(path, DOCUMENT_MOST_BYTES, &text, err) || error_blame(err, ERROR_USAGE)) &&
            document_parse(buf_view(&text), arena_keep(&set->arena, text_copy(path)), &set->arena,
                           root, err) &&
            node_expect(*root, NODE_MAP, err));
}

static bool inherit_file(const Reading *reading, const char *path, Inherited *found, Error *err)
{
    static const Field known[] = {{.key = "input_validator_args"},
                                  {.key = "input_validator_flags"},
                                  {.key = "output_validator_args"},
                                  {.key = "output_validator_flags"},
                                  {.key = "answer_validator_args"},
                                  {.key = "answer_validator_flags"},
                                  {.key = ANY_INPUT_KEY},
                                  {.key = "description"},
                                  {0}};
    const struct {
        const char *keys;
        const Node **value;
    } settings[] = {{INPUT_FLAG_KEYS, &found->input},
                    {OUTPUT_FLAG_KEYS, &found->output},
                    {ANSWER_FLAG_KEYS, &found->answer},
                    {ANY_INPUT_KEY, &found->any_input},
                    {"description", &found->description}};
    const Node *root;

    if (!read_map(reading->set, path, &root, err) ||
        (root && !reading->is_kept && !fields_read(root, known, found, &reading->set->arena, err)))
        return false;
    for (size_t i = 0; i < COUNT(settings); i++)
        if (node_get_any(root, settings[i].keys))
            *settings[i].value = node_get_any(root, settings[i].keys);
    return true;
}

/* From the root down, so that the nearest setting is the last. */
static bool inherit(const Reading *reading, const char *name, Inherited *found, Error *err)
{
    AUTO(Text) own = text_format("%s/%s.yaml", reading->root, name);

    for (const char *end = name; end; end = strchr(end + 1, '/')) {
        AUTO(Text) folder =
            text_format("%s%s%.*s", reading->root, end == name ? "" : "/", (int)(end - name), name);
        AUTO(Text) older = path_join(folder, "testdata.yaml");
        AUTO(Text) newer = path_join(folder, "test_group.yaml");
        if (!inherit_file(reading, older, found, err) || !inherit_file(reading, newer, found, err))
            return false;
    }
    return inherit_file(reading, own, found, err);
}

static bool read_settings(const Reading *reading, SelfTest *test, Error *err)
{
    Arena *arena = &reading->set->arena;
    CaseSettings *settings = &test->settings;
    Inherited found = {0};

    if (!inherit(reading, test->name, &found, err) ||
        (found.any_input && !field_flag(found.any_input, &test->input_may_be_invalid, arena, err)))
        return false;
    validator_arguments_read(found.input, settings, arena);
    test->answer_flags = found.answer;
    test->description = found.description;
    if (!found.output)
        return true;
    Strings flags = strings_keep(arena, node_words(found.output));
    if (problem_has(reading->problem, ROLE_CHECKER)) {
        settings->checker_arguments = flags;
        return true;
    }
    AUTO(Text) place = node_place(found.output);
    settings->compares = true;
    return comparison_from_flags(&flags, place, &settings->comparison, err);
}

/* NULL if it is not there. */
static const char *file_of(const Reading *reading, const char *name, const char *extension)
{
    AUTO(Text) path = text_format("%s/%s%s", reading->root, name, extension);

    return path_is_file(path) ? arena_keep(&reading->set->arena, text_copy(path)) : NULL;
}

static bool add_file(const Reading *reading, const char *file, Error *err)
{
    const char *extension = path_extension(file);
    AUTO(Text) name = str_copy((Str){file, strlen(file) - strlen(extension)});
    SelfTest test = {.input = file_of(reading, name, ".in"), .may_lack_flags = reading->is_kept};
    bool has_kind = self_test_kind_named((Str){file, strcspn(file, "/")}, &test.kind);

    if (!has_kind || !test.input) {
        if ((has_kind || !reading->is_kept) && strcmp(extension, ".yaml") != 0 &&
            strcmp(extension, ".md") != 0)
            PUSH(&reading->set->strays, path_join(reading->root, file));
        return true;
    }
    if (strcmp(extension, ".in") != 0)
        return true;
    test.name = arena_keep(&reading->set->arena, text_copy(name));
    test.answer = file_of(reading, name, ".ans");
    test.output = file_of(reading, name, ".out");
    if (!read_settings(reading, &test, err))
        return false;
    PUSH(&reading->set->tests, test);
    return true;
}

static bool add_folder(const Reading *reading, Error *err)
{
    AUTO(Strings) files = {0};

    if (reading->root && path_is_folder(reading->root) && !folder_walk(reading->root, &files, err))
        return false;
    FOR_EACH (file, &files)
        if (!add_file(reading, *file, err))
            return false;
    return true;
}

bool self_tests_read(SelfTests *set, const Config *config, const Problem *problem, Error *err)
{
    AUTO(Text) own = problem_own_path(config, problem, SELF_TESTS_FOLDER);
    AUTO(Text) kept = problem_kept_path(config, problem, "data");
    AUTO(Text) answer_flags = problem_own_path(config, problem, ANSWER_FLAGS_FILE);

    return read_map(set, answer_flags, &set->answer_flags, err) &&
           add_folder(&(Reading){set, problem, own, false}, err) &&
           add_folder(&(Reading){set, problem, kept, true}, err);
}

const Node *self_tests_answer_flags(const SelfTests *set, const char *case_name)
{
    for (size_t i = 0; set->answer_flags && i < set->answer_flags->keys.count; i++)
        if (name_matches(STRINGS(set->answer_flags->keys.items[i]->text), case_name))
            return set->answer_flags->values.items[i];
    return NULL;
}

void self_tests_free(SelfTests *set)
{
    free(set->tests.items);
    strings_free(&set->strays);
    arena_free(&set->arena);
}
