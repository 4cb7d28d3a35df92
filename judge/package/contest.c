#include "package/contest.h"

#include "base/files.h"
#include "workspace/archive/links.h"

#include <sys/stat.h>

static const Allowance PACKAGE_ALLOWANCE = {200000, 16384 * MIB, 4096 * MIB, 0};
/* How many folders may lie between a contest's and a package's. */
enum { DEEPEST = 3 };

/* Whether the file or folder is there. */
static bool has(const Contest *contest, const char *folder, const char *name)
{
    AUTO(Text) path = path_join(folder, name);

    if (!contest->is_zip)
        return path_exists(path);
    FOR_EACH (entry, &contest->unpacked)
        if (path_within(entry->name, path))
            return true;
    return false;
}

static bool is_package(const Contest *contest, const char *folder)
{
    return has(contest, folder, "problem.yaml") || has(contest, folder, "domjudge-problem.ini") ||
           has(contest, folder, "problem.xml") ||
           (has(contest, folder, "data/secret") && has(contest, folder, "submissions"));
}

static bool is_contest(const Contest *contest, const char *folder)
{
    return has(contest, folder, "contest.yaml") || has(contest, folder, "problems.yaml");
}

/* A root as `has` wants it. */
static char *folder_of(const Contest *contest, const char *root)
{
    if (contest->is_zip)
        return text_copy(*root ? root : ".");
    return *root ? path_join(contest->path, root) : text_copy(contest->path);
}

/* Linked folders are none, and nor are Kattis's scripts, which bring example packages. */
static Strings subfolders(const Contest *contest, const char *root)
{
    AUTO(Text) folder = folder_of(contest, root);
    AUTO(Strings) names = contents_list(&(Contents){.entries = contest->unpacked}, root);
    Strings found = {0};
    Error unreadable;

    if (!contest->is_zip)
        folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        struct stat status;
        if (**name && !path_is_litter(*name) && strcmp(*name, "testdata_tools") != 0 &&
            (contest->is_zip ? !entries_find(&contest->unpacked, path)
                             : lstat(path, &status) == 0 && S_ISDIR(status.st_mode)))
            PUSH(&found, *root ? path_join(root, *name) : text_copy(*name));
    }
    return found;
}

/* Returns whether it has met a contest's folder. */
static bool find_roots(Contest *contest, const char *root, int depth)
{
    AUTO(Text) folder = folder_of(contest, root);

    if (is_package(contest, folder)) {
        strings_add(&contest->roots, root);
        return false;
    }
    AUTO(Strings) children = subfolders(contest, root);
    bool has_contest = is_contest(contest, folder);
    FOR_EACH (child, &children)
        has_contest |= depth <= DEEPEST && find_roots(contest, *child, depth + 1);
    return has_contest;
}

static bool unpack(Contest *contest, Error *err)
{
    Allowance allowance = PACKAGE_ALLOWANCE;

    if (!archive_unpack(&(Unpacker){.folder = contest->scratch}, contest->path, &allowance,
                        &contest->unpacked, err) ||
        !entries_follow_links(&contest->unpacked, (size_t)PACKAGE_ALLOWANCE.entries, err))
        return false;
    FOR_EACH (entry, &contest->unpacked)
        if (entry->refusal && !entry->link)
            return error_usage(err, "%s is refused: %s", entry->name, entry->refusal);
    return true;
}

bool contest_open(Contest *contest, const char *path, const char *scratch, Error *err)
{
    *contest = (Contest){path, scratch, .is_zip = !path_is_folder(path)};
    if (!path_exists(path))
        return error_usage(err, "%s does not exist", path);
    if (contest->is_zip && !unpack(contest, err))
        return error_wrap(err, "%s", path);
    bool has_contest = find_roots(contest, "", 0);
    /* A zip may have the package's folder at its root, or what is in that folder. */
    contest->is_one_package =
        contest->roots.count == 1 && (contest->is_zip ? !has_contest : !*contest->roots.items[0]);
    return contest->roots.count ||
           error_usage(err,
                       "%s is no problem package: it has no problem.yaml, problem.xml or "
                       "domjudge-problem.ini, nor has a folder in it",
                       path);
}

char *contest_name(const Contest *contest, size_t index)
{
    const char *root = contest->roots.items[index];
    AUTO(Text) real = path_resolve(contest->path);

    if (contest->is_one_package)
        return contest->is_zip ? path_stem(real) : text_copy(path_name(real));
    FOR_EACH (other, &contest->roots)
        if (*other != root && !strcmp(path_name(*other), path_name(root)))
            return text_replace(root, "/", "-");
    return text_copy(path_name(root));
}

static bool is_repository(const Contest *contest, const char *folder)
{
    return has(contest, folder, ".git");
}

/* The nearest such folder above the start, or NULL. Neither a home folder nor one above it counts.
 */
static char *find_above(const Contest *contest, const char *start,
                        bool (*fits)(const Contest *, const char *))
{
    AUTO(Text) home = path_resolve(getenv("HOME") ? getenv("HOME") : "/");
    AUTO(Text) folder = contest->is_zip ? text_copy(start) : path_resolve(start);

    for (int i = 0; i <= DEEPEST; i++) {
        AUTO(Text) below = folder;
        folder = path_parent(below);
        if (fits(contest, folder) && (contest->is_zip || !path_within(home, folder)))
            return text_copy(folder);
    }
    return NULL;
}

/* How far links may lead: through the contest's repository, its folder, or else what was named. */
static char *find_boundary(const Contest *contest, const char *contest_folder)
{
    char *repository = contest_folder && !contest->is_zip && !is_repository(contest, contest_folder)
                           ? find_above(contest, contest_folder, is_repository)
                           : NULL;

    return repository ? repository : path_resolve(contest_folder ? contest_folder : contest->path);
}

static char *locate(const Contest *contest, const char *folder, const char *name)
{
    AUTO(Text) path = folder ? path_join(folder, name) : NULL;
    AUTO(Text) real = path && !contest->is_zip ? path_resolve(path) : NULL;
    const Entry *entry = path ? entries_find(&contest->unpacked, path) : NULL;

    return entry && entry->location                                  ? text_copy(entry->location)
           : real && path_is_file(real) && path_within(real, folder) ? text_copy(real)
                                                                     : NULL;
}

static void add_entry(Contents *contents, const char *name, const Entry *entry)
{
    Str bare = {name, strlen(name) - text_ends_with(name, "/")};

    if (path_is_litter(name) && strcmp(name, ".timelimit") != 0)
        return;
    if (entry->refusal)
        PUSH(&contents->refused,
             (Entry){str_copy(bare),
                     .refusal =
                         text_copy(entry->link ? "it is a link that leads to nothing in the archive"
                                               : entry->refusal)});
    else if (entry->location)
        PUSH(&contents->entries, (Entry){text_copy(name), .location = text_copy(entry->location)});
}

static void name_followed_links(const Contents *contents, const char *boundary)
{
    AUTO(Text) root = path_resolve(contents->path);
    AUTO(Strings) targets = {0};

    FOR_EACH (entry, &contents->entries) {
        AUTO(Text) real = path_resolve(entry->location);
        if (!path_within(real, root) && !strings_contain(&targets, path_below(real, boundary)))
            strings_add(&targets, path_below(real, boundary));
    }
    AUTO(Text) more =
        targets.count > 1 ? text_format(" and %zu more", targets.count - 1) : text_copy("");
    if (targets.count)
        LEAVE_OUT(contents->imported,
                  "it links to %s%s, outside the package but within %s; copies are imported",
                  targets.items[0], more, boundary);
}

bool contest_list(const Contest *contest, size_t index, Contents *contents, Error *err)
{
    const char *root = contest->roots.items[index];
    AUTO(Text) folder = folder_of(contest, root);
    AUTO(Text) above = find_above(contest, folder, is_contest);
    AUTO(Text) real = path_resolve(contest->is_zip ? contest->path : folder);
    AUTO(Text) boundary = find_boundary(contest, above);
    AUTO(Entries) found = {0};

    contents->path =
        contest->is_one_package ? text_copy(contest->path) : path_join(contest->path, root);
    contents->id = text_copy(path_name(contest->is_zip ? root : real));
    contents->scratch = contest->scratch;
    contents->problem_list = locate(contest, above, "problems.yaml");
    contents->language_list = locate(contest, above, "languages.yaml");
    if (!contest->is_zip && !folder_entries_within(folder, boundary, &found, err))
        return error_wrap(err, "%s", contents->path);
    FOR_EACH (entry, &found)
        add_entry(contents, entry->name, entry);
    FOR_EACH (entry, &contest->unpacked)
        if (!*root || path_within(entry->name, root))
            add_entry(contents, *root ? path_below(entry->name, root) : entry->name, entry);
    entries_sort(&contents->entries);
    if (!contest->is_zip)
        name_followed_links(contents, boundary);
    return true;
}

void contest_close(Contest *contest)
{
    entries_free(&contest->unpacked);
    strings_free(&contest->roots);
}
