#include "base/paths.h"

#include "base/text.h"

#include <sys/stat.h>

char *path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || !strcmp(folder, ".") || !folder[0])
        return text_copy(name);
    return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(const char *path)
{
    return str_copy((Str){path_name(path), (size_t)(path_extension(path) - path_name(path))});
}

char *path_parent(const char *path)
{
    size_t length = strlen(path);

    while (length > 1 && path[length - 1] == '/')
        length--;
    while (length && path[length - 1] != '/')
        length--;
    return length ? str_copy((Str){path, MAX(length - 1, 1)}) : text_copy(".");
}

char *path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    AUTO(Text) parent = path_parent(path);

    if (real || !strcmp(parent, path))
        return real ? real : text_copy(path);
    AUTO(Text) bare = text_copy(path);
    for (size_t end = strlen(bare); end > 1 && bare[end - 1] == '/'; end--)
        bare[end - 1] = '\0';
    AUTO(Text) real_parent = path_resolve(parent);
    return path_join(real_parent, path_name(bare));
}

char *path_simplify(const char *path)
{
    AUTO(Strings) parts = {0};

    for (Str rest = str(path), part; str_split(&rest, '/', &part);) {
        bool climbs = str_is(part, "..");
        if (*path == '/' || (climbs && !parts.count))
            return NULL;
        if (climbs)
            free(parts.items[--parts.count]);
        else if (part.length && !str_is(part, "."))
            PUSH(&parts, str_copy(part));
    }
    return strings_join(&parts, "/");
}

bool path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);

    if (length && folder[length - 1] == '/')
        length--;
    return !strncmp(path, folder, length) && (path[length] == '/' || !path[length]);
}

const char *path_below(const char *path, const char *folder)
{
    if (!path_within(path, folder) || strlen(path) <= strlen(folder))
        return path;
    path += strlen(folder);
    return path + (path[0] == '/');
}

size_t path_shared_folder(const char *a, const char *b)
{
    size_t length = 0;

    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i + 1 : length;
    return length;
}

size_t path_depth(const char *path)
{
    size_t slashes = 0;

    for (; *path; path++)
        slashes += *path == '/';
    return slashes;
}

bool path_is_litter(const char *path)
{
    static const char *const names[] = {"/__MACOSX/",     "/Thumbs.db/",     "/__pycache__/",
                                        "/venv/",         "/site-packages/", "/node_modules/",
                                        "/CMakeFiles/",   "/obj/Debug/",     "/obj/Release/",
                                        "/target/debug/", "/target/release/"};
    AUTO(Text) enclosed = text_format("/%s/", path);

    for (size_t i = 0; i < COUNT(names); i++)
        if (strstr(enclosed, names[i]))
            return true;
    for (Str rest = str(path), part; str_split(&rest, '/', &part);)
        if (part.length > 1 && part.data[0] == '.' && !str_is(part, ".."))
            return true;
    return false;
}

bool path_is_backup(const char *path)
{
    return path_is_litter(path) ||
           text_matches(path_name(path), "(~|#|\\.(bak|old|orig|rej|save|sw[a-p]|tmp))$");
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
