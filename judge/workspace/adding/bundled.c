#include "workspace/adding/bundled.h"

#include "workspace/config/config.h"
#include "workspace/config/problem_write.h"

typedef struct {
    Draft *draft;
    Arena *arena;
    Strings folders; /* KIND/PUZZLE, for each that the settings mention. */
} Copy;

static bool bundled_folder(Text *folder, Error *err)
{
    static const char *const places[] = {"../share/gauntlet", "..", "../.."};
    const char *chosen = getenv("GAUNTLET_BUNDLED");
    AUTO(Text) self = path_resolve("/proc/self/exe");
    AUTO(Text) here = path_parent(self);

    for (size_t i = 0; i < COUNT(places); i++) {
        AUTO(Text) candidate = chosen ? text_copy(chosen) : path_join(here, places[i]);
        AUTO(Text) kit = path_join(candidate, "generator/kit");
        if (path_is_folder(kit)) {
            *folder = path_resolve(candidate);
            return true;
        }
    }
    return error_judge(err,
                       "the bundled problems are not beside %s; `make install` puts them there, "
                       "or GAUNTLET_BUNDLED names a checkout",
                       self);
}

/* generator/PUZZLE/x becomes generator/NAME/x. */
static char *move_path(Copy *copy, char *text)
{
    Str rest = str(text), kind, puzzle;

    if (!str_split(&rest, '/', &kind) ||
        !(str_is(kind, "generator") || str_is(kind, "reference")) ||
        !str_split(&rest, '/', &puzzle))
        return text;
    AUTO(Text) folder = text_format("%.*s/%.*s", STR_ARGS(kind), STR_ARGS(puzzle));
    if (!strings_contain(&copy->folders, folder))
        strings_add(&copy->folders, folder);
    return arena_keep(copy->arena, text_format("%.*s/%s%s%.*s", STR_ARGS(kind), copy->draft->name,
                                               rest.length ? "/" : "", STR_ARGS(rest)));
}

static void move_paths(Copy *copy, Problem *problem)
{
    const ProgramSpec *spec;

    if (problem->statement)
        problem->statement = move_path(copy, (char *)problem->statement);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (size_t i = 0; (spec = problem_program(problem, role, i)); i++) {
            FOR_EACH (path, &spec->sources)
                *path = move_path(copy, *path);
            FOR_EACH (path, &spec->portable)
                *path = move_path(copy, *path);
        }
    }
}

static bool copy_folder(Draft *draft, const char *root, const char *folder, Error *err)
{
    AUTO(Text) from = path_join(root, folder);
    AUTO(Text) kind = path_parent(folder);
    AUTO(Strings) names = {0};

    if (!folder_walk(from, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) file = path_join(from, *name);
        if (!draft_copy(draft, kind, *name, file, err))
            return false;
    }
    return true;
}

bool draft_fill_bundled(Draft *draft, const char *name, Error *err)
{
    AUTO(Text) root = NULL;
    AUTO(Config) config = {0};
    const Problem *problem;
    Copy copy = {draft, &config.arena, {0}};

    if (!bundled_folder(&root, err) || !config_load(&config, root, err) ||
        !config_problem(&config, name, &problem, err))
        return false;
    Problem moved = *problem;
    move_paths(&copy, &moved);
    problem_write(&moved, &draft->settings);
    AUTO(Strings) folders = copy.folders;
    PUSH(&folders, path_join("cases", name));
    PUSH(&folders, path_join("submissions", name));
    FOR_EACH (folder, &folders)
        if (!copy_folder(draft, root, *folder, err))
            return false;
    return true;
}
