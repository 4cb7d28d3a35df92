/* A program starts in each file that has its language's `entry`, or in a script that nothing
 * imports. Its helpers come in three rings, which a failed compile drops from the outside in: the
 * files that it refers to, directly or not; other programs that those refer to; and the files that
 * lie nearer to it than to any other start. */
#include "submission/project.h"

#include "base/paths.h"
#include "toolchain/apply_rules.h"
#include "toolchain/references.h"

/* One language's files. */
typedef struct {
    const ProgramRules *rules;
    Source source;
    bool starts[SOURCE_MOST_FILES];
    bool refers[SOURCE_MOST_FILES][SOURCE_MOST_FILES];
} Project;

static void project_free(Project *project)
{
    source_free(&project->source);
}
DEFINE_AUTO(Project, project_free)

/* Tests and imported scripts are less likely to be what was meant, and come later. */
typedef struct {
    enum { RANK_PLAIN, RANK_IMPORTED, RANK_TEST } rank;
    Submission submission;
} Candidate;

typedef ARRAY(Candidate) Candidates;

/* Indexes of files. */
typedef ARRAY(size_t) Choice;

/* test_a.py, tests/a.c and ATest.java, but not shortest.py. */
static bool looks_like_test(const char *name)
{
    for (const char *at = name; (at = strcasestr(at, "test")); at++)
        if (at == name || !is_word_letter(at[-1]) || at[-1] == '_' ||
            (at[0] == 'T' && at[1] == 'e'))
            return true;
    return strstr(name, ".spec.");
}

/* A script that others import is a program too if it asks whether it is, or they are all tests. */
static bool is_imported_program(const Project *project, size_t index)
{
    const Source *source = &project->source;
    Str text = buf_view(&source->files.items[index].text);
    size_t importers = 0, tests = 0;

    for (size_t i = 0; i < source->files.count; i++) {
        importers += project->refers[i][index];
        tests += project->refers[i][index] && looks_like_test(source->files.items[i].name);
    }
    return !source->language->entry && importers &&
           (tests == importers || str_contains(text, "__main__") ||
            str_contains(text, "require.main"));
}

static bool is_chosen(const Choice *choice, size_t index)
{
    FOR_EACH (chosen, choice)
        if (*chosen == index)
            return true;
    return false;
}

static void add_referred(const Project *project, Choice *choice, bool starts_too)
{
    for (size_t at = 0; at < choice->count; at++)
        for (size_t i = 0; i < project->source.files.count; i++)
            if (project->refers[choice->items[at]][i] && (starts_too || !project->starts[i]) &&
                !is_chosen(choice, i))
                PUSH(choice, i);
}

/* The files that lie no nearer to another program's start. A test claims none for itself. */
static void add_neighbours(const Project *project, Choice *choice)
{
    const Source *source = &project->source;
    const SourceFile *files = source->files.items;
    size_t start = choice->items[0];

    for (size_t i = 0; i < source->files.count; i++) {
        size_t shared = path_shared_folder(files[start].name, files[i].name);
        bool belongs = !project->starts[i] && !is_chosen(choice, i);
        for (size_t other = 0; other < source->files.count && belongs; other++)
            belongs = !project->starts[other] ||
                      path_shared_folder(files[other].name, files[i].name) <= shared ||
                      looks_like_test(files[other].name);
        if (belongs && !source_is_shadowed(source, start, i))
            PUSH(choice, i);
    }
}

/* Scripts do not clash as linked files do, so one that imports any of the others gets them all. */
static void add_scripts(const Source *source, Choice *choice)
{
    bool imports = choice->count > 1;

    for (size_t i = 0; i < source->files.count; i++)
        imports = imports || source_refers_to_folder(source, choice->items[0], i);
    for (size_t i = 0; i < source->files.count && imports; i++)
        if (!is_chosen(choice, i))
            PUSH(choice, i);
}

static Submission *add_candidate(Candidates *list, const char *path, const Project *project)
{
    PUSH(list,
         (Candidate){.submission = submission_at(path, project->source.language, project->rules)});
    return &list->items[list->count - 1].submission;
}

static void add_program(Candidates *list, const Project *project, const char *folder, size_t start)
{
    const Language *language = project->source.language;
    const SourceFile *files = project->source.files.items;
    AUTO(Text) path = path_join(folder, files[start].name);
    Submission *submission = add_candidate(list, path, project);
    Choice choice = {0};

    list->items[list->count - 1].rank = looks_like_test(files[start].name)    ? RANK_TEST
                                        : is_imported_program(project, start) ? RANK_IMPORTED
                                                                              : RANK_PLAIN;
    PUSH(&choice, start);
    /* Only scripts and Java's classes can use a file that is a program itself. */
    add_referred(project, &choice, !language->entry);
    submission->fewer_helpers[1] = choice.count - 1;
    add_referred(project, &choice, language->named_by_class);
    submission->fewer_helpers[0] = choice.count - 1;
    if (!language->entry) {
        add_scripts(&project->source, &choice);
    } else if (project->starts[start]) {
        add_neighbours(project, &choice);
        add_referred(project, &choice, false);
    }
    for (size_t i = 1; i < choice.count; i++)
        PUSH(&submission->helpers, path_join(folder, files[choice.items[i]].name));
    /* Without what it imports, a script would compile and then crash. */
    submission->fewer_helpers[2] = language->entry ? 0 : submission->fewer_helpers[1];
    free(choice.items);
}

static bool is_used_by_library(const Project *project, size_t index)
{
    for (size_t i = 0; i < project->source.files.count; i++)
        if (project->refers[i][index] && !project->refers[index][i] && !project->starts[i] &&
            language_owns(project->source.language, project->source.files.items[i].name))
            return true;
    return false;
}

/* A file that the problem names stands for the programs that use it, unless it is one or a driver
 * calls it. */
static void choose_named(const Project *project, bool has_driver, bool *is_taken)
{
    const Source *source = &project->source;

    for (size_t i = 0; i < source->files.count; i++) {
        bool is_used = false;
        if (!language_owns(source->language, source->files.items[i].name) ||
            !rules_name_file(project->rules, source->files.items[i].name))
            continue;
        for (size_t user = 0; user < source->files.count && !has_driver && !project->starts[i];
             user++)
            if (project->starts[user] && project->refers[user][i])
                is_used = is_taken[user] = true;
        is_taken[i] |= !is_used;
    }
}

static void add_programs(Candidates *list, const Project *project, const char *folder)
{
    const Source *source = &project->source;
    bool has_driver = source->files.count && rules_have_driver(project->rules, source->language);
    bool is_taken[SOURCE_MOST_FILES] = {0}, is_any = project->rules->files.count;

    if (is_any)
        choose_named(project, has_driver, is_taken);
    for (size_t i = 0; i < source->files.count && !project->rules->files.count; i++)
        is_any |= is_taken[i] =
            !has_driver || !source->language->entry
                ? project->starts[i]
                : !project->starts[i] &&
                      language_owns(source->language, source->files.items[i].name) &&
                      !is_used_by_library(project, i);
    for (size_t i = 0; i < source->files.count; i++)
        if (is_any ? is_taken[i] : language_owns(source->language, source->files.items[i].name))
            add_program(list, project, folder, i);
}

static bool add_language(Candidates *list, const Language *language, const Languages *languages,
                         const ProgramRules *rules, const char *folder, const Strings *names,
                         Error *err)
{
    AUTO(Project) project = {rules, .source = {.language = language}};
    Source *source = &project.source;

    FOR_EACH (name, names) {
        AUTO(Text) path = path_join(folder, *name);
        bool is_own = language_of(languages, *name, false) == language;
        size_t before = source->files.count;
        if ((is_own || language_accompanies(language, *name)) &&
            !source_add(source, *name, path, err))
            return false;
        if (is_own && source->files.count == before &&
            (!rules->files.count ||
             rules_name_file(rules, *name))) /* It is past the limits of one program. */
            add_candidate(list, path, &project);
    }
    for (size_t i = 0; i < source->files.count; i++)
        for (size_t j = 0; j < source->files.count; j++)
            project.refers[i][j] = source_refers(source, i, j);
    for (size_t i = 0; i < source->files.count; i++)
        project.starts[i] = source_starts_in(source, i) || is_imported_program(&project, i);
    add_programs(list, &project, folder);
    return true;
}

static int likely_order(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    const char *paths[] = {first->submission.location, second->submission.location};

    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    if (path_depth(paths[0]) != path_depth(paths[1]))
        return path_depth(paths[0]) < path_depth(paths[1]) ? -1 : 1;
    return strcmp(paths[0], paths[1]);
}

bool project_find(Submissions *list, const Languages *languages, const ProgramRules *rules,
                  const char *folder, const Strings *files, Error *err)
{
    Candidates candidates = {0};
    bool read = true;

    FOR_EACH (language, languages)
        read = read && add_language(&candidates, *language, languages, rules, folder, files, err);
    SORT(&candidates, likely_order);
    FOR_EACH (candidate, &candidates)
        PUSH(list, candidate->submission);
    free(candidates.items);
    return read;
}

bool project_is_one_program(const Source *source)
{
    size_t starts = 0, shared = SIZE_MAX;

    for (size_t i = 0; i < source->files.count; i++) {
        starts += source_starts_in(source, i);
        shared = MIN(shared,
                     path_shared_folder(source->files.items[0].name, source->files.items[i].name));
    }
    AUTO(Text) main =
        source->files.count ? path_stem(source->files.items[source->main].name) : NULL;
    return source->files.count > 1 && (starts == 1 || !strcmp(main, "__main__")) && !shared;
}
