/* A module is looked for beside the program, in PYTHONPATH, in the folders that the program adds to
 * sys.path, and last in the folders above it. It is copied under the name by which it is imported,
 * unless its whole folder is shown. */
#include "run/toolchain/own_modules.h"

#include "base/files.h"
#include "run/toolchain/imports.h"
#include "run/toolchain/load.h"

#include <sys/stat.h>

enum {
    MOST_READ = 2000
}; /* In the folders that are shown, where nothing depends on finding all. */

typedef enum { COPY_FIRST, SHOW, COPY_LAST } Use;

typedef struct {
    char *folder;
    Use use;
} Root;

typedef struct {
    Source *source;
    ARRAY(Root) roots;
    Strings above; /* The program's folder, and those above it. */
    Strings names; /* Of all modules that are wanted. */
    size_t read;
} Walk;

static void walk_free(Walk *walk)
{
    FOR_EACH (root, &walk->roots)
        free(root->folder);
    free(walk->roots.items);
    strings_free(&walk->above);
    strings_free(&walk->names);
}
DEFINE_AUTO(Walk, walk_free)

static void add_root(Walk *walk, const char *path, Use use)
{
    AUTO(Text) folder = path_is_folder(path) ? path_resolve(path) : NULL;

    FOR_EACH (root, &walk->roots)
        if (!folder || !strcmp(root->folder, folder))
            return;
    PUSH(&walk->roots, (Root){text_copy(folder), use});
}

/* It stops below a folder such as /tmp, where anybody could leave a module. */
static Strings folders_above(const char *folder)
{
    Strings folders = {0};
    struct stat status;

    for (strings_add(&folders, folder);;) {
        AUTO(Text) parent = path_parent(folders.items[folders.count - 1]);
        if (!strcmp(parent, "/") || stat(parent, &status) != 0 || (status.st_mode & S_ISVTX))
            return folders;
        strings_add(&folders, parent);
    }
}

/* What a program computes from `__file__` ends in a literal, and starts in one of those folders. */
static void add_named_roots(Walk *walk, Str text)
{
    AUTO(Strings) literals = python_path_literals(text);
    Use use = str_contains(text, "path.insert") ? COPY_FIRST : COPY_LAST;

    FOR_EACH (literal, &literals) {
        add_root(walk, *literal, use);
        FOR_EACH (folder, &walk->above) {
            AUTO(Text) path = path_join(*folder, *literal);
            if (folder == walk->above.items || !text_starts_with(*literal, "."))
                add_root(walk, path, use);
        }
    }
}

static void want(Walk *walk, const char *name)
{
    if (!strings_contain(&walk->names, name))
        strings_add(&walk->names, name);
}

/* `name` is the file's below its root. */
static void read_imports(Walk *walk, const char *name, Str text)
{
    AUTO(Text) folder = path_parent(name);
    AUTO(Text) package = strchr(name, '/') ? text_replace(folder, "/", ".") : text_copy("");
    AUTO(Strings) imported = python_imports(text, package);

    FOR_EACH (module, &imported)
        want(walk, *module);
}

static bool take(Walk *walk, Root root, const char *name, Error *err)
{
    Source *source = walk->source;
    AUTO(Text) path = path_join(root.folder, name);
    AUTO(Text) copy = path_join(root.use == COPY_LAST ? LAST_MODULES : ".", name);
    AUTO(Buf) text = {0};
    size_t number = source->files.count;

    if (root.use == SHOW) {
        if (walk->read++ < MOST_READ && file_read(path, SOURCE_MOST_BYTES, &text, err)) {
            surroundings_stamp(&source->surroundings, path, buf_view(&text));
            read_imports(walk, name, buf_view(&text));
        }
        return true;
    }
    source_restore_name(source);
    if (source_has_file(source, copy))
        return true;
    if (!source_add(source, copy, path, err))
        return false;
    if (source->files.count > number) {
        source->files.items[number].is_included = true;
        add_named_roots(walk, buf_view(&source->files.items[number].text));
        read_imports(walk, name, buf_view(&source->files.items[number].text));
    }
    return true;
}

/* `from package import *` may load any of its modules. */
static void want_all_in(Walk *walk, const char *folder, Str package)
{
    AUTO(Text) marker = path_join(folder, "__init__.py");
    AUTO(Strings) names = {0};
    Error unreadable;

    if (path_is_file(marker))
        folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Text) stem = path_stem(*name);
        AUTO(Text) module = text_format("%.*s%s", STR_ARGS(package), stem);
        want(walk, module);
    }
}

static bool find_module(Walk *walk, const char *module, Error *err)
{
    const Strings *endings = STRINGS("/__init__.py", ".py");
    AUTO(Text) stem = text_replace(module, ".", "/");

    for (size_t i = 0; i < walk->roots.count && *stem != '/'; i++) {
        AUTO(Text) place = path_join(walk->roots.items[i].folder, stem);
        AUTO(Text) folder = path_parent(place);
        if (text_ends_with(module, ".*"))
            want_all_in(walk, folder, (Str){module, strlen(module) - 1});
        FOR_EACH (ending, endings) {
            AUTO(Text) name = text_format("%s%s", stem, *ending);
            AUTO(Text) path = path_join(walk->roots.items[i].folder, name);
            if (path_is_file(path))
                return take(walk, walk->roots.items[i], name, err);
        }
    }
    return true;
}

bool source_add_own_modules(Source *source, const OwnSetup *own, const char *folder, Error *err)
{
    AUTO(Strings) of_environment = environment_folders("PYTHONPATH");
    AUTO(Walk) walk = {source, .above = folders_above(folder)};

    add_root(&walk, folder, COPY_FIRST);
    FOR_EACH (named, &of_environment)
        add_root(&walk, *named, own_setup_may_show(own, *named) ? SHOW : COPY_FIRST);
    FOR_EACH (file, &source->files) {
        add_named_roots(&walk, buf_view(&file->text));
        read_imports(&walk, file->name, buf_view(&file->text));
    }
    FOR_EACH (above, &walk.above)
        add_root(&walk, *above, COPY_LAST);
    for (size_t i = 0; i < walk.names.count && !source->refusal; i++)
        if (!find_module(&walk, walk.names.items[i], err))
            return false;
    return true;
}
