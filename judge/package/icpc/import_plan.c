#include "package/icpc/import_plan.h"

#include "base/shell.h"
#include "package/icpc/constants.h"
#include "package/icpc/import_programs.h"
#include "package/icpc/plan_cases.h"

#include <inttypes.h>
#include <nettle/sha2.h>

typedef struct {
    Package *package;
    const Languages *languages;
    const Node *root;
    const Node *solution; /* Of the first case that needs an answer. */
} Planner;

/* The low 31 bits of a SHA-512. */
static uint32_t seed_of(const PlanItem *item, const char *command)
{
    AUTO(Text) count =
        item->count_value == 1 ? text_copy("") : text_format(":%" PRId64, item->count_value - 1);
    AUTO(Text) text = text_format("%s%s%.*s", item->salt, count, STR_ARGS(str_trim(str(command))));
    uint8_t digest[SHA512_DIGEST_SIZE];
    struct sha512_ctx hash;
    uint32_t seed = 0;

    sha512_init(&hash);
    sha512_update(&hash, strlen(text), (const uint8_t *)text);
    sha512_digest(&hash, sizeof digest, digest);
    for (size_t i = sizeof digest - sizeof seed; i < sizeof digest; i++)
        seed = seed << 8 | digest[i];
    return seed & INT32_MAX;
}

/* With all its placeholders filled in. */
static bool read_command(const Planner *planner, const PlanItem *item, const Node *node,
                         Strings *words, Error *err)
{
    AUTO(Text) count = text_format("%" PRId64, item->count_value);
    AUTO(Buf) constant = {0};

    constants_substitute(planner->package, str(node->text), &constant);
    AUTO(Text) command = text_replace(buf_text(&constant), "{count}",
                                      node_get(item->node, "count") ? count : "{count}");
    const char *open = strstr(command, "{seed"),
               *close = open ? open + 5 + strspn(open + 5, ":0123456789") : NULL;
    AUTO(Text) seeded = close && *close == '}'
                            ? text_format("%.*s%u%s", (int)(open - command), command,
                                          seed_of(item, command), close + 1)
                            : text_copy(command);
    AUTO(Text) named = text_replace(seeded, "{name}", "testcase");
    AUTO(Text) line = text_replace(named, "\n", " ");
    if (!shell_split(str(line), words, err))
        return error_wrap(err, "%s:%zu", node->file, node->line);
    return words->count || node_error(node, err, "a command needs a generator");
}

/* A path that starts with a slash is from the package's root, and any other from generators/. */
static char *resolve(const char *path)
{
    AUTO(Text) joined = *path == '/' ? text_copy(path + 1) : path_join("generators", path);
    char *simple = path_simplify(joined);

    return simple ? simple : text_copy(path);
}

static bool mentions(const Contents *files, const char *program, const char *part)
{
    FOR_EACH (entry, &files->entries)
        if (path_within(entry->name, program) && entry_contains(entry, part, false))
            return true;
    return false;
}

static bool check_program(const Planner *planner, const Node *node, const char *program, Error *err)
{
    const Contents *files = planner->package->files;
    AUTO(Strings) inside = contents_list(files, program);
    const char *reason = inside.count || contents_find(files, program)
                             ? program_obstacle(planner->package, program, planner->languages)
                             : "it does not exist";

    return contents_require_readable(files, program, err) &&
           (!reason || node_error(node, err, "%s cannot be run: %s", program, reason));
}

static bool take_generator(const Planner *planner, const Node *node, const char *name,
                           PlanEntry *entry, Error *err)
{
    Package *package = planner->package;
    AUTO(Strings) listed = node_words(node_get(node_get(planner->root, "generators"), name));
    AUTO(Strings) sources = {0};

    if (!listed.count)
        strings_add(&listed, name);
    FOR_EACH (file, &listed) {
        AUTO(Text) program = resolve(*file);
        if (file == listed.items && !check_program(planner, node, program, err))
            return false;
        ProgramSpec spec = import_program(package, planner->languages, "generator", program);
        strings_add_all(&sources, &spec.sources);
        entry->input_file =
            mentions(package->files, program, ".in") ? "testcase.in" : entry->input_file;
        entry->answer_file =
            mentions(package->files, program, ".ans") ? "testcase.ans" : entry->answer_file;
    }
    entry->generator.sources = strings_keep(&package->imported->arena, sources);
    sources = (Strings){0};
    return true;
}

static bool read_line(const Planner *planner, const PlanItem *item, const Node *command,
                      PlanEntry *entry, Error *err)
{
    Imported *imported = planner->package->imported;
    AUTO(Strings) words = {0};
    Strings arguments = {0};

    *entry = (PlanEntry){imported_keep(imported, item->path), .count = 1, .is_unseeded = true,
                         .names_case = true};
    if (!read_command(planner, item, command, &words, err) ||
        !take_generator(planner, command, words.items[0], entry, err))
        return false;
    strings_add_all(&arguments, &(Strings){words.items + 1, words.count - 1, 0});
    entry->arguments = strings_keep(&imported->arena, arguments);
    entry->input_file =
        strings_contain(&arguments, "testcase.in") ? "testcase.in" : entry->input_file;
    return true;
}

static bool plan_case(const Planner *planner, const PlanItem *item, const Node *command, Error *err)
{
    Imported *imported = planner->package->imported;
    PlanEntry entry;

    if (!read_line(planner, item, command, &entry, err))
        return false;
    PUSH(&imported->problem.tests, entry);
    imported->lacks_files = true;
    return true;
}

static const Node *command_of(const PlanItem *item)
{
    return item->node->kind == NODE_TEXT ? item->node : node_get(item->node, "generate");
}

/* Settings that the package does not store are read from their node. */
static void stand_in(Package *package, const char *name, const Node *node)
{
    if (!node || node->kind != NODE_MAP || contents_find(package->files, name))
        return;
    contents_alias(package->files, name, NULL);
    PUSH(&package->documents,
         (PackageDocument){arena_keep(&package->arena, text_copy(name)), node});
}

/* From the text in generators.yaml, or the file that it copies. */
static bool add_file(Package *package, const PlanItem *item, const char *extension, Error *err)
{
    const Node *literal = node_get(item->node, extension), *copy = node_get(item->node, "copy");
    AUTO(Text) name = text_format("data/%s.%s", item->path, extension);
    AUTO(Text) base = copy && copy->text ? resolve(copy->text) : NULL;
    AUTO(Text) from = base ? text_format("%s.%s", base, extension) : NULL;
    const Entry *original = from ? contents_find(package->files, from) : NULL;
    AUTO(Buf) text = {0};

    if (contents_find(package->files, name))
        return true;
    if (literal && literal->kind == NODE_TEXT) {
        buf_printf(&text, "%s%s", literal->text,
                   !*literal->text || text_ends_with(literal->text, "\n") ? "" : "\n");
        return contents_put(package->files, name, &text, err);
    }
    if (original)
        contents_alias(package->files, name, original->location);
    return !from || original || strcmp(extension, "in") != 0 ||
           node_error(copy, err, "%s does not exist", from);
}

static bool add_case(Planner *planner, const PlanItem *item, Error *err)
{
    Package *package = planner->package;
    const Node *command = command_of(item);
    AUTO(Text) input = text_format("data/%s.in", item->path);
    AUTO(Text) answer = text_format("data/%s.ans", item->path);
    AUTO(Text) settings = text_format("data/%s.yaml", item->path);

    stand_in(package, settings, node_get(item->node, "yaml"));
    if (!add_file(package, item, "in", err) || !add_file(package, item, "ans", err) ||
        !add_file(package, item, "yaml", err) || !add_file(package, item, "hint", err) ||
        !add_file(package, item, "desc", err))
        return false;
    if (!contents_find(package->files, input) && command && command->text) {
        contents_alias(package->files, input, NULL);
        if (!plan_case(planner, item, command, err))
            return false;
    }
    const Entry *found = contents_find(package->files, input);
    if (!found || (found->location && contents_find(package->files, answer)) ||
        !package->imported->problem.kind->has_output)
        return true;
    package->imported->lacks_files = true;
    if (planner->solution && item->solution &&
        !str_equal(str(item->solution->text), str(planner->solution->text)))
        return node_error(item->solution, err,
                          "%s lacks its answer, and the missing answers can be made with only one "
                          "`solution`",
                          input);
    planner->solution = planner->solution ? planner->solution : item->solution;
    return true;
}

/* Without a `solution`, an accepted one that is compiled if there is any. */
static bool choose_reference(const Planner *planner, Error *err)
{
    Package *package = planner->package;
    ProgramSpec *reference = &package->imported->problem.programs[ROLE_REFERENCE];
    AUTO(Text) program =
        planner->solution && planner->solution->text ? resolve(planner->solution->text) : NULL;

    for (int any = 0; any < 2; any++) {
        FOR_EACH (name, &package->solutions) {
            const Language *language = language_of(planner->languages, *name, false);
            if (!program && path_within(*name, "accepted") &&
                (any || (language && language_can(language, ABILITY_QUICK_START))))
                program = path_join("submissions", *name);
        }
    }
    if (!program)
        return node_error(planner->root, err,
                          "there is no `solution`, and no accepted one, to make the answers");
    if (!check_program(planner, planner->solution ? planner->solution : planner->root, program,
                       err))
        return false;
    reference->sources =
        path_within(program, "submissions")
            ? imported_list_of(package->imported,
                               text_format("submissions/%s/%s", package->imported->problem.name,
                                           path_below(program, "submissions")))
            : import_program(package, planner->languages, "reference", program).sources;
    return true;
}

static void add_folder_settings(Package *package, const PlanItem *item)
{
    AUTO(Text) folder = *item->path ? path_join("data", item->path) : text_copy("data");
    AUTO(Text) settings = path_join(folder, "test_group.yaml");
    AUTO(Text) older = path_join(folder, "testdata.yaml");

    stand_in(package, settings, node_get(item->node, "test_group.yaml"));
    stand_in(package, older, node_get(item->node, "testdata.yaml"));
}

static bool add_items(Planner *planner, const PlanItems *items, Error *err)
{
    FOR_EACH (item, items) {
        add_folder_settings(planner->package, item);
        if (!item->is_folder && !add_case(planner, item, err))
            return false;
    }
    return true;
}

bool import_plan(Package *package, const Host *host, Error *err)
{
    Planner planner = {package, .languages = &host->config->languages};
    PlanItems items = {0};

    if (!contents_find(package->files, PLAN_FILE))
        return true;
    bool read = package_read_yaml(package, PLAN_FILE, &planner.root, err) &&
                plan_list_items(planner.root, &package->arena, &items, err) &&
                add_items(&planner, &items, err);
    free(items.items);
    return read &&
           (!package->imported->lacks_files || !package->imported->problem.kind->has_output ||
            choose_reference(&planner, err));
}

static bool add_self_test(const Planner *planner, const PlanItem *item, PlanLines *lines,
                          Error *err)
{
    static const char *const extensions[] = {"in", "ans", "out", "yaml"};
    Package *package = planner->package;
    const Node *command = command_of(item);
    AUTO(Text) input = text_format("data/%s.in", item->path);
    AUTO(Text) settings = text_format("data/%s.yaml", item->path);
    PlanEntry line;

    stand_in(package, settings, node_get(item->node, "yaml"));
    for (size_t i = 0; i < COUNT(extensions); i++) {
        AUTO(Text) name = text_format("data/%s.%s", item->path, extensions[i]);
        AUTO(Text) from =
            item->original ? text_format("data/%s.%s", item->original, extensions[i]) : NULL;
        const Entry *original = from ? contents_find(package->files, from) : NULL;
        if (original && original->location && !contents_find(package->files, name))
            contents_alias(package->files, name, original->location);
        if (!add_file(package, item, extensions[i], err))
            return false;
    }
    if (contents_find(package->files, input))
        return true;
    if (!command || !command->text)
        return node_error(item->node, err, "it has no input");
    if (!read_line(planner, item, command, &line, err))
        return false;
    line.generator.place = PLAN_FILE;
    PUSH(lines, line);
    contents_alias(package->files, input, NULL);
    return true;
}

bool import_planned_self_tests(Package *package, const Host *host, PlanLines *lines, Error *err)
{
    Planner planner = {package, .languages = &host->config->languages};
    PlanItems items = {0};
    Error trouble;

    if (!package_read_yaml(package, PLAN_FILE, &planner.root, err))
        return false;
    if (!plan_list_with_self_tests(planner.root, &package->arena, &items, &trouble))
        package_leave_unchecked(package, "some self-tests of " PLAN_FILE, &trouble);
    FOR_EACH (item, &items) {
        AUTO(Text) name = path_join("data", item->path);
        if (!text_matches(item->path, "^(" SELF_TEST_ROOTS ")(/|$)"))
            continue;
        add_folder_settings(package, item);
        if (!item->is_folder && strchr(item->path, '/') &&
            !add_self_test(&planner, item, lines, &trouble))
            package_leave_unchecked(package, name, &trouble);
    }
    free(items.items);
    return true;
}
