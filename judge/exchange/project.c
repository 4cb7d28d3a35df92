#include "exchange/project.h"

/* One language's files. */
typedef struct {
    Source source;
    bool starts[SOURCE_MOST_FILES];
    bool refers[SOURCE_MOST_FILES][SOURCE_MOST_FILES];
} Project;

static void project_free(Project *project)
{
    source_free(&project->source);
}
DEFINE_AUTO(Project, project_free)

/* Indexes of files. */
typedef ARRAY(size_t) Choice;

static bool looks_like_test(const char *name)
{
    return strcasestr(name, "test") || strcasestr(name, ".spec.");
}

/* A script that only its tests import is a program too. */
static bool is_start(const Project *project, size_t index)
{
    const Source *source = &project->source;
    bool tested = false;

    for (size_t i = 0; i < source->files.count && !source->language->entry; i++) {
        if (!project->refers[i][index])
            continue;
        if (!looks_like_test(source->files.items[i].name))
            return false;
        tested = true;
    }
    return tested || source_starts_in(source, index);
}

static bool is_chosen(const Choice *choice, size_t index)
{
    FOR_EACH (chosen, choice)
        if (*chosen == index)
            return true;
    return false;
}

/* As v1/util.h is, for v2/main.c, by v2/util.h. */
static bool is_hidden(const Source *source, const char *start, const char *name)
{
    FOR_EACH (other, &source->files)
        if (!strcmp(path_name(other->name), path_name(name)) &&
            (path_shared_folder(start, other->name) > path_shared_folder(start, name) ||
             !strcmp(other->name, start)))
            return true;
    return false;
}

static void add_referred(const Project *project, Choice *choice, bool starts_too)
{
    const Source *source = &project->source;
    const SourceFile *files = source->files.items;

    for (size_t at = 0; at < choice->count; at++)
        for (size_t i = 0; i < source->files.count; i++)
            if ((starts_too || !project->starts[i]) && !is_chosen(choice, i) &&
                project->refers[choice->items[at]][i] &&
                !is_hidden(source, files[choice->items[0]].name, files[i].name))
                PUSH(choice, i);
}

/* The files that lie no nearer to another program's start. */
static void add_neighbours(const Project *project, Choice *choice)
{
    const Source *source = &project->source;
    const char *start = source->files.items[choice->items[0]].name;

    for (size_t i = 0; i < source->files.count; i++) {
        const char *name = source->files.items[i].name;
        bool belongs = !project->starts[i] && !is_chosen(choice, i);
        for (size_t other = 0; other < source->files.count; other++)
            belongs &= !project->starts[other] ||
                       path_shared_folder(source->files.items[other].name, name) <=
                           path_shared_folder(start, name);
        if (belongs && !is_hidden(source, start, name))
            PUSH(choice, i);
    }
}

static void add_program(Submissions *list, const Project *project, const char *folder, size_t start,
                        bool alone)
{
    const Language *language = project->source.language;
    const SourceFile *files = project->source.files.items;
    Choice choice = {0};

    PUSH(&choice, start);
    add_referred(project, &choice, false);
    size_t needed = choice.count;
    if (!alone) {
        add_neighbours(project, &choice);
        /* Only scripts and Java's classes can use a file that is a program itself. */
        add_referred(project, &choice, !language->entry || language->named_by_class);
    }
    AUTO(Text) path = path_join(folder, files[start].name);
    submissions_add(list, path, language);
    Submission *submission = &list->items[list->count - 1];
    for (size_t i = 1; i < choice.count; i++)
        PUSH(&submission->helpers, path_join(folder, files[choice.items[i]].name));
    submission->needed_helpers = needed - 1;
    free(choice.items);
}

static bool add_language(Submissions *list, const Language *language, const Host *host,
                         const char *folder, const Strings *names, Error *err)
{
    AUTO(Project) project = {.source = {.language = language}};
    Source *source = &project.source;
    bool any_start = false;

    FOR_EACH (name, names) {
        AUTO(Text) path = path_join(folder, *name);
        bool is_own = language_of(&host->config->languages, *name, false) == language;
        size_t before = source->files.count;
        if ((is_own || language_accompanies(language, *name)) &&
            !source_add(source, *name, path, err))
            return false;
        if (is_own && source->files.count == before) /* It is past the limits of one program. */
            submissions_add(list, path, language);
    }
    for (size_t i = 0; i < source->files.count; i++)
        for (size_t j = 0; j < source->files.count; j++)
            project.refers[i][j] = source_refers(source, i, j);
    for (size_t i = 0; i < source->files.count; i++)
        any_start |= project.starts[i] = is_start(&project, i);
    for (size_t i = 0; i < source->files.count; i++)
        if (any_start ? project.starts[i] : language_owns(language, source->files.items[i].name))
            add_program(list, &project, folder, i, !any_start);
    return true;
}

static size_t depth(const char *path)
{
    size_t slashes = 0;

    for (; *path; path++)
        slashes += *path == '/';
    return slashes;
}

static int likely_order(const void *a, const void *b, void *folder)
{
    const char *first = path_below(((const Submission *)a)->location, folder),
               *second = path_below(((const Submission *)b)->location, folder);

    if (looks_like_test(first) != looks_like_test(second))
        return looks_like_test(first) ? 1 : -1;
    if (depth(first) != depth(second))
        return depth(first) < depth(second) ? -1 : 1;
    return strcmp(first, second);
}

bool project_find(Submissions *list, const Host *host, const char *folder, Error *err)
{
    AUTO(Strings) names = {0};
    size_t before = list->count;

    if (!folder_walk(folder, &names, err))
        return false;
    FOR_EACH (language, &host->config->languages)
        if (!add_language(list, *language, host, folder, &names, err))
            return false;
    if (list->count > before)
        qsort_r(list->items + before, list->count - before, sizeof *list->items, likely_order,
                (void *)folder);
    return true;
}
