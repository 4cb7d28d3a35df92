#include "run/toolchain/toolchain.h"

#include "base/command.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_program(const char *path)
{
    return path_is_file(path) && access(path, X_OK) == 0;
}

static char *search_path(const char *tool)
{
    const char *folders = getenv("PATH");

    if (strchr(tool, '/'))
        return is_program(tool) ? text_copy(tool) : NULL;
    for (Str rest = str(folders ? folders : "/usr/bin:/bin"), piece;
         str_split(&rest, ':', &piece);) {
        AUTO(Text) path = text_format("%.*s/%s", STR_ARGS(piece), tool);
        AUTO(Text) real = path_resolve(path);
        /* ccache would need its own cache, and the judge has one. */
        if (piece.length && is_program(path) && strcmp(path_name(real), "ccache") != 0)
            return text_copy(path);
    }
    return NULL;
}

static void ask_tool(const char *path, const Node *command, Buf *answer)
{
    AUTO(Strings) arguments = {0};
    Error ignored;

    strings_add(&arguments, path);
    for (size_t i = 1; i < command->values.count; i++)
        strings_add(&arguments, command->values.items[i]->text);
    if (!command_run(&arguments, answer, &ignored))
        buf_resize(answer, 0);
}

/* Looks behind the shims of pyenv, rustup and their like. */
static char *find_tool(const Language *language, const char *tool)
{
    AUTO(Text) found = search_path(tool);
    const Node *command = node_get(language->locate, tool);
    AUTO(Buf) answer = {0};

    if (!found)
        return NULL;
    if (command) {
        ask_tool(found, command, &answer);
        AUTO(Text) place = str_copy(str_trim(buf_view(&answer)));
        AUTO(Text) inside = text_format("%s/bin/%s", place, tool);
        const char *located = path_is_folder(place) ? inside : place;
        return is_program(located) ? path_resolve(located) : NULL;
    }
    /* clang++ and others read their own name, so keep it if the folder has that name too. */
    AUTO(Text) real = path_resolve(found);
    AUTO(Text) folder = path_parent(real);
    AUTO(Text) alias = path_join(folder, path_name(found));
    AUTO(Text) alias_target = path_resolve(alias);
    return text_copy(strcmp(alias_target, real) == 0 ? alias : real);
}

static char *installation_of(const char *tool)
{
    AUTO(Text) folder = path_parent(tool);
    return strcmp(path_name(folder), "bin") == 0 ? path_parent(folder) : text_copy(folder);
}

/* Never the whole installation: ~/.local or a project's folder holds much else. */
static void add_readable(Toolchain *toolchain, const char *tool, const Sandbox *sandbox)
{
    static const char *const parts[] = {"bin", "lib", "lib64", "libexec", "include"};
    AUTO(Text) root = installation_of(tool);
    AUTO(Text) real = path_resolve(tool);

    if (sandbox_shows(sandbox, tool))
        return;
    for (size_t i = 0; i < COUNT(parts) && !strings_contain(&sandbox->hidden, root); i++)
        PUSH(&toolchain->readable, path_join(root, parts[i]));
    strings_add(&toolchain->readable, tool);
    strings_add(&toolchain->readable, real);
}

static bool add_tool(Toolchain *toolchain, const Strings *command, const Sandbox *sandbox)
{
    const char *tool = command->count ? command->items[0] : "{";

    if (tool[0] == '{' || strings_contain(&toolchain->tools, tool))
        return true;
    char *path = find_tool(toolchain->language, tool);
    if (!path) {
        const char *package = toolchain->language->package;
        toolchain->missing =
            text_format("%s needs %s, which is not installed%s%s", toolchain->language->title, tool,
                        package ? "; install the package " : "", package ? package : "");
        return false;
    }
    strings_add(&toolchain->tools, tool);
    PUSH(&toolchain->paths, path);
    add_readable(toolchain, path, sandbox);
    return true;
}

static Digest identify(const Toolchain *toolchain)
{
    Hash hash = hash_start();

    FOR_EACH (path, &toolchain->paths) {
        struct stat status = {0};
        stat(*path, &status);
        hash_field(&hash, str(*path));
        hash_number(&hash, status.st_size);
        hash_number(&hash, status.st_mtim.tv_sec);
        hash_number(&hash, status.st_mtim.tv_nsec);
    }
    return hash_finish(&hash);
}

void toolchain_find(Toolchain *toolchain, const Language *language, const Sandbox *sandbox)
{
    *toolchain = (Toolchain){.wanted = language, .language = language};
    if (add_tool(toolchain, &language->compile, sandbox) &&
        add_tool(toolchain, &language->run, sandbox) &&
        add_tool(toolchain, &language->sanitize, sandbox)) {
        toolchain->root =
            toolchain->paths.count ? installation_of(toolchain->paths.items[0]) : text_copy("/usr");
        FOR_EACH (pattern, &language->reads) {
            AUTO(Text) expanded = text_replace(*pattern, "{root}", toolchain->root);
            add_matches(&toolchain->readable, "", expanded);
        }
        toolchain->identity = identify(toolchain);
    } else if (language->otherwise) {
        Toolchain other;
        toolchain_find(&other, language->otherwise, sandbox);
        toolchain_free(other.missing ? &other : toolchain);
        if (!toolchain->missing)
            *toolchain = other;
        toolchain->wanted = language;
    }
}

void toolchain_find_modules(Toolchain *toolchain)
{
    const Language *language = toolchain->language;
    AUTO(Strings) command = {0};
    AUTO(Buf) answer = {0};
    Error left_to_the_run;

    if (toolchain->missing || !language->module_folders.count)
        return;
    strings_add(&command, language->run.items[0]);
    strings_add_all(&command, &language->module_folders);
    command_run(&command, &answer, &left_to_the_run);
    for (Str rest = buf_view(&answer), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) folder = str_copy(line);
        if (*folder == '/' && path_exists(folder))
            PUSH(&toolchain->module_folders, path_resolve(folder));
    }
}

bool toolchain_is_gnu_cpp(const Toolchain *toolchain)
{
    return toolchain->tools.count && !strcmp(toolchain->tools.items[0], "g++");
}

void toolchain_free(Toolchain *toolchain)
{
    strings_free(&toolchain->module_folders);
    text_free(&toolchain->missing);
    text_free(&toolchain->root);
    strings_free(&toolchain->tools);
    strings_free(&toolchain->paths);
    strings_free(&toolchain->readable);
}

void add_matches(Strings *list, const char *prefix, const char *pattern)
{
    glob_t found = {0};
    AUTO(Text) latest = text_copy("");

    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        AUTO(Text) folder = path_parent(found.gl_pathv[i]);
        if (strverscmp(folder, latest) > 0) {
            text_free(&latest);
            latest = text_copy(folder);
        }
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        AUTO(Text) folder = path_parent(found.gl_pathv[i]);
        if (!strcmp(folder, latest))
            PUSH(list, text_format("%s%s", prefix, found.gl_pathv[i]));
    }
    globfree(&found);
}

char *toolchain_find_helper(const Toolchain *toolchain, const char *tool)
{
    AUTO(Text) beside = text_format("%s/bin/%s", toolchain->root, tool);
    AUTO(Text) found = search_path(is_program(beside) ? beside : tool);

    return found ? path_resolve(found) : NULL;
}
