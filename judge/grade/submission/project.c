/* A program starts in each file that has its language's `entry`, in a script that nothing imports,
 * or in a file that a driver calls. Its helpers come in rings, which a failed compile drops from
 * the outside in: headers; the files that it refers to, directly or not; other programs that those
 * refer to; the files that lie nearer to it than to any other start; and of those the rivals, which
 * define a function for the second time. */
#include "grade/submission/project.h"

#include "base/paths.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/references.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/teacher_files.h"

/* One language's files. */
typedef struct {
    const ProgramRules *rules;
    Source source;
    size_t own_count; /* The files after these are in a language that its compiler takes too. */
    bool has_driver;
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

/* Whether it lies no nearer to another program's start. A test claims none for itself. */
static bool is_neighbour(const Project *project, size_t start, size_t index)
{
    const Source *source = &project->source;
    const SourceFile *files = source->files.items;
    size_t shared = path_shared_folder(files[start].name, files[index].name);

    /* Its `main` gives way to a driver's. */
    if (project->starts[index])
        return project->has_driver && language_can(source->language, ABILITY_GCC_OPTIONS) &&
               shared == path_shared_folder(files[index].name, files[index].name);
    for (size_t other = 0; other < source->files.count; other++)
        if (project->starts[other] && !looks_like_test(files[other].name) &&
            path_shared_folder(files[other].name, files[index].name) > shared)
            return false;
    return !source_is_shadowed(source, start, index);
}

static bool is_rival(const Project *project, const Choice *choice, size_t index)
{
    const Source *source = &project->source;
    AUTO(Strings) taken = {0};
    AUTO(Strings) own = {0};

    if (!language_can(source->language, ABILITY_GCC_OPTIONS))
        return false;
    FOR_EACH (chosen, choice)
        if (language_owns(source->language, source->files.items[*chosen].name))
            scan_defined_functions(buf_view(&source->files.items[*chosen].text), &taken);
    scan_defined_functions(buf_view(&source->files.items[index].text), &own);
    FOR_EACH (name, &own)
        if (strcmp(*name, "main") != 0 && strings_contain(&taken, *name))
            return true;
    return false;
}

typedef enum { NEIGHBOURS_HEADERS, NEIGHBOURS_FITTING, NEIGHBOURS_ALL } Neighbours;

static void add_neighbours(const Project *project, Choice *choice, Neighbours which)
{
    const Source *source = &project->source;

    for (size_t i = 0; i < source->files.count; i++) {
        bool is_header = !language_owns(source->language, source->files.items[i].name);
        if (is_chosen(choice, i) || !is_neighbour(project, choice->items[0], i))
            continue;
        if (is_header || which == NEIGHBOURS_ALL ||
            (which == NEIGHBOURS_FITTING && !is_rival(project, choice, i)))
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

static void choose_for_script(const Project *project, Choice *choice, size_t *fewer, size_t rings)
{
    add_referred(project, choice, true);
    /* Without what it imports, a script would compile and then crash. */
    for (size_t i = 0; i < rings; i++)
        fewer[i] = choice->count - 1;
    add_scripts(&project->source, choice);
}

/* Only Java's classes can use a file that is a program itself. */
static void choose_for_compiler(const Project *project, Choice *choice, size_t *fewer)
{
    const Source *source = &project->source;
    bool is_whole = project->starts[choice->items[0]] || project->has_driver;

    if (is_whole)
        add_neighbours(project, choice, NEIGHBOURS_HEADERS);
    fewer[3] = choice->count - 1;
    Choice referred = {0};
    PUSH(&referred, choice->items[0]);
    add_referred(project, &referred, false);
    FOR_EACH (index, &referred)
        if (!is_chosen(choice, *index))
            PUSH(choice, *index);
    free(referred.items);
    fewer[2] = choice->count - 1;
    if (source->language->named_by_class)
        add_referred(project, choice, true);
    fewer[1] = choice->count - 1;
    if (is_whole)
        add_neighbours(project, choice, NEIGHBOURS_FITTING);
    fewer[0] = choice->count - 1;
    if (is_whole)
        add_neighbours(project, choice, NEIGHBOURS_ALL);
    add_referred(project, choice, false);
}

/* Under a driver, the files that fit together are one program, so they are taken off `is_wanted`.
 */
static void add_program(Candidates *list, const Project *project, const char *folder, size_t start,
                        bool *is_wanted)
{
    const SourceFile *files = project->source.files.items;
    AUTO(Text) path = path_join(folder, files[start].name);
    Submission *submission = add_candidate(list, path, project);
    size_t *fewer = submission->fewer_helpers;
    Choice choice = {0};

    list->items[list->count - 1].rank = looks_like_test(files[start].name)    ? RANK_TEST
                                        : is_imported_program(project, start) ? RANK_IMPORTED
                                                                              : RANK_PLAIN;
    PUSH(&choice, start);
    if (project->source.language->entry)
        choose_for_compiler(project, &choice, fewer);
    else
        choose_for_script(project, &choice, fewer, COUNT(submission->fewer_helpers));
    for (size_t i = 1; i < choice.count; i++) {
        PUSH(&submission->helpers, path_join(folder, files[choice.items[i]].name));
        if (project->has_driver && language_can(project->source.language, ABILITY_GCC_OPTIONS) &&
            i > fewer[2] && i <= fewer[0])
            is_wanted[choice.items[i]] = false;
    }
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
static void choose_named(const Project *project, bool *is_taken)
{
    const Source *source = &project->source;

    for (size_t i = 0; i < source->files.count; i++) {
        bool is_used = false;
        if (!language_owns(source->language, source->files.items[i].name) ||
            !rules_name_file(project->rules, source->files.items[i].name))
            continue;
        for (size_t user = 0;
             user < source->files.count && !project->has_driver && !project->starts[i]; user++)
            if (project->starts[user] && project->refers[user][i])
                is_used = is_taken[user] = true;
        is_taken[i] |= !is_used;
    }
}

static bool may_start(const Project *project, size_t index)
{
    const Source *source = &project->source;
    const char *name = source->files.items[index].name;

    if (!project->has_driver || !source->language->entry)
        return project->starts[index];
    return !project->starts[index] && language_owns(source->language, name) &&
           !is_used_by_library(project, index) &&
           !teacher_files_have(project->rules, source->language, path_name(name));
}

/* A driver may include all that a student writes, such as a template. */
static bool is_header_for_driver(const Project *project, size_t index)
{
    const ProgramRules *rules = project->rules;
    const char *name = project->source.files.items[index].name;

    return project->has_driver && language_accompanies(project->source.language, name) &&
           (rules->files.count
                ? rules_name_file(rules, name)
                : !teacher_files_have(rules, project->source.language, path_name(name)));
}

static bool has_any(const bool *flags, size_t count)
{
    return memchr(flags, true, count) != NULL;
}

static void add_programs(Candidates *list, const Project *project, const char *folder)
{
    const Source *source = &project->source;
    const size_t count = project->own_count;
    bool is_wanted[SOURCE_MOST_FILES] = {0}, is_named = project->rules->files.count;

    if (is_named)
        choose_named(project, is_wanted);
    for (size_t i = 0; i < count && !is_named; i++)
        is_wanted[i] = may_start(project, i);
    for (size_t i = 0; i < count && !has_any(is_wanted, count); i++)
        is_wanted[i] = is_header_for_driver(project, i);
    bool takes_all = !is_named && !has_any(is_wanted, count);
    for (size_t i = 0; i < count; i++)
        if (takes_all ? language_owns(source->language, source->files.items[i].name) : is_wanted[i])
            add_program(list, project, folder, i, is_wanted);
}

/* g++ also takes a .c file among a program's. One with a `main` is a program in C. */
static bool add_foreign_helpers(Source *source, const Languages *languages, const char *folder,
                                const Strings *names, Error *err)
{
    bool has_own = false;

    FOR_EACH (name, names)
        has_own |= language_of(languages, *name, false) == source->language;
    FOR_EACH (name, names) {
        AUTO(Text) path = path_join(folder, *name);
        size_t before = source->files.count;
        if (!has_own || !language_can(source->language, ABILITY_GCC_OPTIONS) ||
            !language_owns(source->language, *name) ||
            language_of(languages, *name, false) == source->language)
            continue;
        if (!source_add(source, *name, path, err))
            return false;
        if (source->files.count > before && source_starts_in(source, before))
            source_file_free(&source->files.items[--source->files.count]);
    }
    return true;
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
    project.own_count = source->files.count;
    if (!add_foreign_helpers(source, languages, folder, names, err))
        return false;
    for (size_t i = 0; i < source->files.count; i++)
        for (size_t j = 0; j < source->files.count; j++)
            project.refers[i][j] = source_refers(source, i, j);
    for (size_t i = 0; i < source->files.count; i++)
        project.starts[i] = source_starts_in(source, i) || is_imported_program(&project, i);
    project.has_driver = source->files.count && rules_have_driver(rules, language);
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

/* Whether they have one name, or define one function. */
static bool files_compete(const Source *source, const SourceFile *a, const SourceFile *b)
{
    AUTO(Strings) first = {0};
    AUTO(Strings) second = {0};
    AUTO(Text) stem = path_stem(a->name);

    if (!strcmp(path_name(a->name), path_name(b->name)))
        return strcmp(stem, "__init__") != 0 && strcmp(stem, "index") != 0 &&
               strcmp(stem, "mod") != 0;
    if (!language_can(source->language, ABILITY_GCC_OPTIONS))
        return false;
    scan_defined_functions(buf_view(&a->text), &first);
    scan_defined_functions(buf_view(&b->text), &second);
    FOR_EACH (name, &first)
        if (strings_contain(&second, *name))
            return true;
    return false;
}

/* Only one of its students may have written a `main`. Under a driver, that says nothing at all. */
static bool is_class(const Source *source, const ProgramRules *rules)
{
    if (!strchr(source->files.items[source->main].name, '/'))
        return false;
    if (rules_have_driver(rules, source->language))
        return true;
    FOR_EACH (file, &source->files)
        for (const SourceFile *other = source->files.items; other < file; other++)
            if (strchr(file->name, '/') && strchr(other->name, '/') &&
                !path_shared_folder(file->name, other->name) && files_compete(source, file, other))
                return true;
    return false;
}

bool project_is_one_program(const Source *source, const ProgramRules *rules)
{
    size_t starts = 0, shared = SIZE_MAX;

    for (size_t i = 0; i < source->files.count; i++) {
        starts += source_starts_in(source, i);
        shared = MIN(shared,
                     path_shared_folder(source->files.items[0].name, source->files.items[i].name));
    }
    AUTO(Text) main =
        source->files.count ? path_stem(source->files.items[source->main].name) : NULL;
    return source->files.count > 1 && (starts == 1 || !strcmp(main, "__main__")) && !shared &&
           !is_class(source, rules);
}
