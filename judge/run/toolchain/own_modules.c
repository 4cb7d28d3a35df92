/* A module is looked for in the folders that the program puts in front of sys.path, beside it, in
 * PYTHONPATH, in the folders that it appends, and last in those above it. It is copied under the
 * name by which it is imported, unless its whole folder is shown. */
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
    if (path_is_folder(path))
        PUSH(&walk->roots, (Root){path_resolve(path), use});
}

static void add_first_root(Walk *walk, const char *path)
{
    if (!path_is_folder(path))
        return;
    PUSH(&walk->roots, (Root){0});
    memmove(walk->roots.items + 1, walk->roots.items, (walk->roots.count - 1) * sizeof(Root));
    walk->roots.items[0] = (Root){path_resolve(path), COPY_FIRST};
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

/* The nearest folder of that name, or NULL. What a program computes from `__file__` ends in a
 * literal, and starts in its own folder or in one above. */
static char *locate(const Walk *walk, const PathLiteral *literal)
{
    if (!literal->follows_file && path_is_folder(literal->text))
        return text_copy(literal->text);
    FOR_EACH (folder, &walk->above) {
        AUTO(Text) path = path_join(*folder, literal->text);
        if (path_is_folder(path))
            return text_copy(path);
    }
    return NULL;
}

static void add_named_roots(Walk *walk, Str text)
{
    AUTO(PathLiterals) literals = python_path_literals(text);

    FOR_EACH (literal, &literals) {
        AUTO(Text) folder = locate(walk, literal);
        if (folder && literal->goes_first)
            add_first_root(walk, folder);
        else if (folder)
            add_root(walk, folder, COPY_LAST);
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

/* A package that names its modules at run time may load any of them. */
static bool take_package(Walk *walk, Root root, const char *package, Error *err)
{
    AUTO(Text) folder = path_join(root.folder, package);
    AUTO(Text) start = path_join(folder, "__init__.py");
    AUTO(Buf) text = {0};
    AUTO(Strings) names = {0};

    if (root.use == SHOW || !file_read(start, SOURCE_MOST_BYTES, &text, err) ||
        !text_matches(buf_text(&text), "__(path|all|import)__|import_module|pkgutil"))
        return true;
    if (!folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) inside = path_join(package, *name);
        if (text_ends_with(*name, ".py") && !take(walk, root, inside, err))
            return false;
    }
    return true;
}

static bool find_module(Walk *walk, const char *module, Error *err)
{
    AUTO(Text) stem = text_replace(module, ".", "/");
    AUTO(Text) as_package = text_format("%s/__init__.py", stem);
    AUTO(Text) as_file = text_format("%s.py", stem);

    for (size_t i = 0; i < walk->roots.count && *stem != '/'; i++) {
        const Root root = walk->roots.items[i];
        AUTO(Text) package = path_join(root.folder, as_package);
        AUTO(Text) file = path_join(root.folder, as_file);
        if (path_is_file(package))
            return take(walk, root, as_package, err) && take_package(walk, root, stem, err);
        if (path_is_file(file))
            return take(walk, root, as_file, err);
    }
    return true;
}

bool source_add_own_modules(Source *source, const OwnSetup *own, const char *folder, Error *err)
{
    AUTO(Strings) of_environment = environment_folders("PYTHONPATH");
    AUTO(Text) given = path_join(folder, source->given_name ? source->given_name : "");
    AUTO(Text) real = path_resolve(given); /* Python follows a link to its script. */
    AUTO(Text) beside = source->given_name ? path_parent(real) : text_copy(folder);
    AUTO(Walk) walk = {source, .above = folders_above(beside)};

    add_root(&walk, beside, COPY_FIRST);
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
