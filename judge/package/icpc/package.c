#include "package/icpc/package.h"

#include "base/files.h"

static const Allowance PACKAGE_ALLOWANCE = {200000, 16384 * MIB, 4096 * MIB, 0};

static int entry_order(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

const Entry *package_find(const Package *package, const char *name)
{
    const Entry key = {.name = (char *)name};
    return package->entries.count ? bsearch(&key, package->entries.items, package->entries.count,
                                            sizeof key, entry_order)
                                  : NULL;
}

/* A zip may have the package's folder at its root, or what is in that folder. */
static size_t root_length(const Entries *entries)
{
    size_t shortest = SIZE_MAX;

    FOR_EACH (entry, entries) {
        const char *name = path_name(entry->name);
        if (!path_is_litter(entry->name) &&
            (!strcmp(name, "problem.yaml") || !strcmp(name, "domjudge-problem.ini")))
            shortest = MIN(shortest, (size_t)(name - entry->name));
    }
    return shortest;
}

static bool list_files(Package *package, const char *scratch, Error *err)
{
    AUTO(Entries) found = {0};
    Allowance allowance = PACKAGE_ALLOWANCE;
    bool is_folder = path_is_folder(package->path);

    if (!path_exists(package->path))
        return error_usage(err, "%s does not exist", package->path);
    if (!(is_folder ? folder_entries(package->path, &found, err)
                    : archive_unpack(&(Unpacker){.folder = scratch}, package->path, &allowance,
                                     &found, err)))
        return error_wrap(err, "%s", package->path);
    size_t root = root_length(&found);
    if (root == SIZE_MAX || (is_folder && root))
        return error_usage(
            err, "%s is no problem package: it has no problem.yaml or domjudge-problem.ini",
            package->path);
    FOR_EACH (entry, &found) {
        if (entry->refusal)
            return error_usage(
                err, "%s: %s is refused: %s%s", package->path, entry->name, entry->refusal,
                !strcmp(entry->refusal, "it is a link") ? "; links work in an unpacked package"
                                                        : "");
        bool inside = strlen(entry->name) > root && (!root || entry->name[root - 1] == '/');
        if (entry->location && inside &&
            (!path_is_litter(entry->name) || !strcmp(entry->name + root, ".timelimit")))
            PUSH(&package->entries,
                 (Entry){text_copy(entry->name + root), text_copy(entry->location), NULL});
    }
    SORT(&package->entries, entry_order);
    return true;
}

Strings node_words(const Node *node)
{
    Strings words = {0};

    for (Str rest = str(node && node->kind == NODE_TEXT ? node->text : ""), word;
         str_token(&rest, &word);)
        PUSH(&words, str_copy(word));
    for (size_t i = 0; node && node->kind == NODE_LIST && i < node->values.count; i++)
        PUSH(&words, str_copy(str(node->values.items[i]->text)));
    return words;
}

bool package_read_yaml(Package *package, const char *name, const Node **root, Error *err)
{
    const Entry *entry = package_find(package, name);
    AUTO(Text) shown = path_join(package->path, name);
    AUTO(Buf) text = {0};

    if (entry && !file_read(entry->location, DOCUMENT_MOST_BYTES, &text, err))
        return error_wrap(err, "%s", shown);
    return document_parse(buf_view(&text), shown, &package->arena, root, err) &&
           node_expect(*root, NODE_MAP, err);
}

static bool read_kind(Package *package, Error *err)
{
    const Node *version = node_get(package->settings, "problem_format_version"),
               *type = node_get(package->settings, "type");
    const Node *validation = node_get(package->settings, "validation");
    const char *name = version && version->text ? version->text : "legacy";
    AUTO(Strings) types = node_words(type);
    AUTO(Strings) validating = node_words(validation);

    package->format = text_starts_with(name, "2023-07")   ? PACKAGE_2023
                      : text_starts_with(name, "2025-09") ? PACKAGE_2025
                                                          : PACKAGE_LEGACY;
    if (version && package->format == PACKAGE_LEGACY && !text_starts_with(name, "legacy"))
        return node_error(version, err,
                          "the format \"%s\" is not supported; legacy, 2023-07 and 2025-09 are",
                          name);
    strings_add_all(&types, &validating);
    FOR_EACH (word, &types) {
        bool known =
            strings_contain(STRINGS("pass-fail", "scoring", "default", "custom", "score"), *word);
        for (const ProblemKind *kind = PROBLEM_KINDS; kind < PROBLEM_KINDS + KIND_COUNT; kind++) {
            if (kind->icpc_type && !strcmp(kind->icpc_type, *word)) {
                package->imported->problem.kind = kind;
                known = true;
            }
        }
        if (!known)
            return node_error(strings_contain(&validating, *word) ? validation : type, err,
                              "%s problems are not supported", *word);
    }
    if (node_get(package->settings, "constants"))
        return node_error(node_get(package->settings, "constants"), err,
                          "constants are not supported; write their values into the files");

    package->scoring = strings_contain(&types, "scoring");
    package->custom_checker =
        package->imported->problem.kind->converses || strings_contain(&types, "custom");
    if (strings_contain(&types, "score"))
        LEAVE_OUT(package->imported,
                  "scores from the output validator are not supported: an accepted case "
                  "gets its full points");
    return true;
}

bool package_open(Package *package, const char *path, const char *scratch, Error *err)
{
    package->path = path;
    return list_files(package, scratch, err) &&
           package_read_yaml(package, "problem.yaml", &package->settings, err) &&
           read_kind(package, err);
}

Strings package_list(const Package *package, const char *folder)
{
    Strings names = {0};

    FOR_EACH (entry, &package->entries) {
        const char *below = path_below(entry->name, folder);
        AUTO(Text) name =
            *folder && below == entry->name ? NULL : str_copy((Str){below, strcspn(below, "/")});
        if (name && !strings_contain(&names, name))
            strings_add(&names, name);
    }
    return names;
}

void package_take(const Package *package, const char *from, const char *kind, const char *to)
{
    FOR_EACH (entry, &package->entries) {
        AUTO(Text) target = path_within(entry->name, from)
                                ? text_format("%s%s", to, entry->name + strlen(from))
                                : NULL;
        if (target)
            imported_add_file(package->imported, kind, target, entry->location);
    }
}

void package_close(Package *package)
{
    entries_free(&package->entries);

    arena_free(&package->arena);
}

bool group_setting(Package *package, const char *folder, const char *keys, bool inherited,
                   const Node **value, Error *err)
{
    static const char *const files[] = {"test_group.yaml", "testdata.yaml"};
    AUTO(Text) parent = path_parent(folder);

    *value = NULL;
    for (size_t i = 0; i < COUNT(files) && !*value; i++) {
        AUTO(Text) name = path_join(folder, files[i]);
        const Node *root = NULL;
        if (package_find(package, name) && !package_read_yaml(package, name, &root, err))
            return false;
        for (Str rest = str(keys), word; !*value && str_token(&rest, &word);) {
            AUTO(Text) key = str_copy(word);
            *value = node_get(root, key);
        }
    }
    return *value || !inherited || !strcmp(folder, "data") ||
           group_setting(package, parent, keys, true, value, err);
}
