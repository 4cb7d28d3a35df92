/* Every #include line is followed, whatever #if stands around it, and one that leads nowhere is
 * left to the compiler.
 *
 * A header that is reached from the program's own folder is a neighbour. Neighbours are copied, in
 * a tree like the real one, so that `debug` and the sanitizers treat them as the program's own. Any
 * other header is a library's, and is read in place. A file that is reached in both ways would be
 * two files to `#pragma once`, so then no neighbour is copied, and all are read in place. */
#include "run/toolchain/own_headers.h"

#include "base/files.h"
#include "run/toolchain/load.h"
#include "run/toolchain/scan.h"

enum { MOST_HEADERS = 10000, MOST_HEADER_BYTES = 64 * MIB };
/* It keeps the tree apart from what the compiler and the judge put beside it. */
#define TREE "own/"

typedef struct {
    char *path;   /* As the compiler would open it. */
    char *plain;  /* Without "." and "..", going by the names alone. */
    char *real;   /* Without links. */
    Buf text;     /* Kept for a neighbour. */
    bool is_ours; /* One of the program's files, or a neighbour. */
} Header;

typedef struct {
    Source *source;
    const OwnSetup *paths;
    const char *folder;
    ARRAY(Header) files; /* The source's come first. */
    size_t top;          /* How much of `folder` lies above all neighbours, with its last slash. */
    bool has_twins;
} Walk;

static void walk_free(Walk *walk)
{
    FOR_EACH (file, &walk->files) {
        free(file->path);
        free(file->plain);
        free(file->real);
        buf_free(&file->text);
    }
    free(walk->files.items);
}
DEFINE_AUTO(Walk, walk_free)

static char *simplify(const char *absolute)
{
    AUTO(Text) relative = path_simplify(absolute + strspn(absolute, "/"));

    return relative ? text_format("/%s", relative) : path_resolve(absolute);
}

/* The tree must have each folder that the path leads through. */
static void raise_top(Walk *walk, const char *path)
{
    for (const char *at = path; (at = strstr(at, "/../")); at += strlen("/..")) {
        AUTO(Text) start = text_format("%.*s/../x", (int)(at - path), path);
        AUTO(Text) plain = simplify(start);
        AUTO(Text) inside = path_join(walk->folder, "x");
        walk->top = MIN(walk->top, path_shared_folder(plain, inside));
    }
}

static void show(Walk *walk, const char *path)
{
    Strings *shown = &walk->source->surroundings.compile_paths;

    FOR_EACH (known, shown)
        if (path_within(path, *known))
            return;
    strings_add(shown, path);
}

/* Says whether the file is there. */
static bool reach(Walk *walk, const char *folder, const char *name, bool is_ours)
{
    AUTO(Text) path = path_join(folder, name);

    if (!path_is_file(path))
        return false;
    AUTO(Text) plain = simplify(path);
    AUTO(Text) real = path_resolve(path);
    if (is_ours)
        raise_top(walk, path);
    FOR_EACH (known, &walk->files) {
        if (strcmp(known->real, real) != 0)
            continue;
        if (known->is_ours == is_ours && !strcmp(known->plain, plain))
            return true;
        walk->has_twins |= known->is_ours || is_ours;
    }
    PUSH(&walk->files,
         (Header){text_copy(path), text_copy(plain), text_copy(real), .is_ours = is_ours});
    return true;
}

/* A folder that holds something hidden is not shown whole. The library inside it is, since it may
 * include files by computed names. */
static void show_library(Walk *walk, const char *folder, const char *name)
{
    AUTO(Text) first = str_copy((Str){name, strcspn(name, "/")});
    AUTO(Text) library = path_join(folder, first);
    AUTO(Text) real = path_resolve(library);

    if (*first && *first != '.' && own_setup_may_show(walk->paths, real)) {
        show(walk, library);
        show(walk, real);
    }
}

static bool reach_in_named_folders(Walk *walk, const char *name)
{
    Surroundings *around = &walk->source->surroundings;

    FOR_EACH (folder, &walk->paths->header_folders) {
        if (!reach(walk, *folder, name, false))
            continue;
        if (around->access == ACCESS_OWN)
            show_library(walk, *folder, name);
        around->bars_precompiling |= str_is(str(walk->source->language->precompile), name);
        return true;
    }
    return false;
}

static void follow(Walk *walk, size_t from, const char *name, bool is_quoted)
{
    Source *source = walk->source;
    AUTO(Text) beside = path_parent(walk->files.items[from].path);
    bool is_ours = walk->files.items[from].is_ours,
         is_own = source->surroundings.access == ACCESS_OWN;

    source->kit |= is_own && !strcmp(name, "gauntlet/kit.h");
    source->testlib |= is_own && !strcmp(path_name(name), "testlib.h");
    if ((is_quoted || *name == '/') && (is_own || !is_ours) &&
        reach(walk, beside, name, is_ours && *name != '/'))
        return;
    /* A program that is called `queue` is not what <queue> means. */
    if (!reach_in_named_folders(walk, name) && is_own && is_ours &&
        language_accompanies(source->language, name))
        reach(walk, walk->folder, name, true);
}

/* A macro may hold a header's name, and __has_include may ask for one. */
static void follow_mentioned(Walk *walk, size_t from, Str line)
{
    for (size_t at = 0; at < line.length; at++) {
        bool is_quoted = line.data[at] == '"';
        Str rest = str_skip(line, at + 1), between;
        if ((!is_quoted && line.data[at] != '<') ||
            !str_split(&rest, is_quoted ? '"' : '>', &between))
            continue;
        AUTO(Text) name = str_copy(between);
        if (language_accompanies(walk->source->language, name) ||
            str_contains(line, "__has_include"))
            follow(walk, from, name, is_quoted);
    }
}

static void follow_all(Walk *walk, size_t index)
{
    Source *source = walk->source;
    AUTO(Buf) text = {0};
    Error left_to_the_compiler;

    if (index < source->files.count)
        buf_set(&text, buf_view(&source->files.items[index].text));
    else
        file_read(walk->files.items[index].path, MOST_HEADER_BYTES, &text, &left_to_the_compiler);
    for (Str rest = str_skip_bom(buf_view(&text)), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) name = source_included_name(line);
        const char *quote = name ? memchr(line.data, '"', line.length) : NULL;
        if (name)
            follow(walk, index, name,
                   quote && !memchr(line.data, '<', (size_t)(quote - line.data)));
        else if (str_is(str_head(str_trim(line), 1), "#"))
            follow_mentioned(walk, index, line);
    }
    FOR_EACH (flag, &source->given_flags)
        if (index == source->main && text_starts_with(*flag, "-D"))
            follow_mentioned(walk, index, str(*flag));
    Header *file = &walk->files.items[index];
    if (index >= source->files.count && file->is_ours)
        buf_set(&file->text, buf_view(&text));
    else if (index >= source->files.count)
        surroundings_stamp(&source->surroundings, file->plain, buf_view(&text));
}

/* Whether there are neighbours, and a program may have so many files. */
static bool may_copy(const Walk *walk)
{
    size_t count = 0, bytes = 0;

    FOR_EACH (file, &walk->source->files)
        bytes += file->text.length;
    FOR_EACH (file, &walk->files) {
        count += file->is_ours;
        bytes += file->text.length;
    }
    return count > walk->source->files.count && count <= SOURCE_MOST_FILES &&
           bytes <= SOURCE_MOST_BYTES && !walk->has_twins;
}

/* As seen from the folder. Both paths are absolute. */
static char *relative_name(const char *folder, const char *path)
{
    AUTO(Text) inside = path_join(folder, "x");
    size_t shared = path_shared_folder(inside, path);
    Buf name = {0};

    for (size_t i = 0; i < path_depth(inside + shared); i++)
        buf_append(&name, str("../"));
    buf_append(&name, str(path + shared));
    return buf_take(&name);
}

static void copy_neighbours(Walk *walk)
{
    Source *source = walk->source;
    AUTO(Text) inside = path_join(walk->folder, "");
    size_t given = source->files.count;

    source_restore_name(source);
    source->surroundings.start = text_format(TREE "%s", inside + walk->top);
    FOR_EACH (file, &source->files) {
        file->shown_name = file->name;
        file->name = text_format("%s%s", source->surroundings.start, file->shown_name);
    }
    for (const Header *file = walk->files.items + given;
         file < walk->files.items + walk->files.count; file++) {
        if (!file->is_ours)
            continue;
        AUTO(Text) name = text_format(TREE "%s", file->plain + walk->top);
        source_add_text(source, name, buf_view(&file->text));
        SourceFile *added = &source->files.items[source->files.count - 1];
        added->shown_name = relative_name(walk->folder, file->plain);
        added->is_included = true;
    }
}

static void show_in_place(Walk *walk, bool with_neighbours)
{
    Surroundings *around = &walk->source->surroundings;
    bool has_neighbours = false;

    for (size_t i = walk->source->files.count; i < walk->files.count; i++) {
        const Header *file = &walk->files.items[i];
        if (file->is_ours && !with_neighbours)
            continue;
        if (file->is_ours)
            surroundings_stamp(around, file->plain, buf_view(&file->text));
        has_neighbours |= file->is_ours;
        show(walk, file->plain);
        show(walk, file->real);
    }
    if (!has_neighbours)
        return;
    show(walk, walk->files.items[0].plain); /* So that its folder is there, for ".." to leave. */
    strings_add_all(&around->flags, STRINGS("-iquote", (char *)walk->folder));
}

void source_add_own_headers(Source *source, const OwnSetup *paths, const char *folder)
{
    AUTO(Text) inside = path_join(folder, "");
    AUTO(Walk) walk = {source, paths, folder, .top = strlen(inside)};
    Surroundings *around = &source->surroundings;

    FOR_EACH (file, &source->files) {
        char *path = path_join(folder, source->given_name ? source->given_name : file->name);
        PUSH(&walk.files, (Header){path, text_copy(path), path_resolve(path), .is_ours = true});
    }
    FOR_EACH (named, &paths->header_folders)
        if (own_setup_may_show(paths, *named))
            show(&walk, *named);
    FOR_EACH (file, &paths->files) {
        if (**file == '/' && reach(&walk, "/", *file, false))
            show(&walk, *file);
        else
            reach_in_named_folders(&walk, *file);
        around->bars_precompiling = true;
    }
    for (size_t i = 0; i < walk.files.count && walk.files.count <= MOST_HEADERS; i++)
        follow_all(&walk, i);
    if (walk.files.count > MOST_HEADERS)
        source_refuse(source, "includes more than the limit of 10,000 files", "the program");
    if (around->access != ACCESS_OWN || source->refusal)
        return;
    bool copies = may_copy(&walk);
    show_in_place(&walk, !copies);
    if (copies)
        copy_neighbours(&walk);
}
