/* The bundled problems are an ordinary workspace: the checkout, or share/gauntlet of an install. */
#include "config/config.h"
#include "workspace/draft.h"

typedef struct {
    Draft *draft;
    Strings folders; /* KIND/PUZZLE, for each that the settings mention. */
} Copy;

bool bundled_folder(Text *folder, Error *err)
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
static char *move_path(const char *text, void *context)
{
    Copy *copy = context;
    Str rest = str(text), kind, puzzle;

    if (!str_split(&rest, '/', &kind) ||
        !(str_is(kind, "generator") || str_is(kind, "reference")) ||
        !str_split(&rest, '/', &puzzle))
        return text_copy(text);
    AUTO(Text) folder = text_format("%.*s/%.*s", STR_ARGS(kind), STR_ARGS(puzzle));
    if (!strings_contain(&copy->folders, folder))
        strings_add(&copy->folders, folder);
    return text_format("%.*s/%s%s%.*s", STR_ARGS(kind), copy->draft->name, rest.length ? "/" : "",
                       STR_ARGS(rest));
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
    Copy copy = {draft, {0}};

    if (!bundled_folder(&root, err) || !config_load(&config, root, err) ||
        !config_problem(&config, name, &problem, err))
        return false;
    for (size_t i = 0; i < problem->node->keys.count; i++)
        yaml_add_setting(&draft->settings, problem->node->keys.items[i]->text,
                         problem->node->values.items[i], move_path, &copy);
    AUTO(Strings) folders = copy.folders;
    PUSH(&folders, path_join("cases", name));
    PUSH(&folders, path_join("submissions", name));
    FOR_EACH (folder, &folders)
        if (!copy_folder(draft, root, *folder, err))
            return false;
    return true;
}
