#include "package/icpc/package.h"

#include "base/files.h"

bool node_has_word(const Node *node, const char *word)
{
    AUTO(Strings) words = node_words(node);

    return strings_contain(&words, word);
}

static bool read_document(Package *package, const char *location, const char *shown,
                          const Node **root, Error *err)
{
    AUTO(Buf) text = {0};

    if (location && !file_read(location, DOCUMENT_MOST_BYTES, &text, err))
        return error_wrap(err, "%s", shown);
    return document_parse_foreign(buf_view(&text), shown, &package->imported->arena,
                                  &package->imported->left_out, root, err);
}

bool package_read_yaml(Package *package, const char *name, const Node **root, Error *err)
{
    const Entry *entry = contents_find(package->files, name);
    AUTO(Text) shown = path_join(package->files->path, name);

    FOR_EACH (document, &package->documents) {
        *root = document->root;
        if (!strcmp(document->name, name))
            return node_expect(*root, NODE_MAP, err);
    }
    if (!read_document(package, entry ? entry->location : NULL, shown, root, err))
        return false;
    PUSH(&package->documents,
         (PackageDocument){arena_keep(&package->arena, text_copy(name)), *root});
    return node_expect(*root, NODE_MAP, err);
}

bool package_read_contest_yaml(Package *package, const char *location, const char *name,
                               const Node **root, Error *err)
{
    AUTO(Text) shown = text_format("the contest's %s", name);

    return read_document(package, location, shown, root, err);
}

bool package_side_setting(const Package *package, const char *name, const char *key, Text *value,
                          Error *err)
{
    const Entry *entry = contents_find(package->files, name);
    AUTO(Buf) text = {0};

    if (entry && !file_read(entry->location, MIB, &text, err))
        return false;
    for (Str rest = str_skip_bom(buf_view(&text)), line; str_split(&rest, '\n', &line);) {
        line = str_trim(line);
        if (!line.length || !str_take_prefix(&line, key) ||
            (*key && line.length && is_word_letter(line.data[0])))
            continue;
        while (line.length && strchr(" \t='\"", line.data[0]))
            line = str_skip(line, 1);
        while (line.length && strchr("'\"", line.data[line.length - 1]))
            line.length--;
        text_free(value);
        *value = str_copy(line);
    }
    return true;
}

/* Without a problem.yaml, the other files tell. */
static void infer_kind(Package *package)
{
    AUTO(Strings) validators = contents_list(package->files, "output_validators");

    package->custom_checker = validators.count;
    FOR_EACH (entry, &package->files->entries)
        package->scoring |= text_ends_with(entry->name, "/testdata.yaml") &&
                            entry_contains(entry, "accept_score", false);
    LEAVE_OUT(
        package->imported,
        "it has no problem.yaml, so it is read as a legacy %s problem with %s output validator",
        package->scoring ? "scoring" : "pass-fail", validators.count ? "its own" : "the default");
}

static bool read_passes(Package *package, Error *err)
{
    const Node *passes = node_get(node_get(package->settings, "limits"), "validation_passes");
    Problem *problem = &package->imported->problem;

    problem->passes = 2;
    problem->kind = problem->kind->converses ? problem->kind : &PROBLEM_KINDS[KIND_MULTI_PASS];
    return !passes || (field_whole(passes, &problem->passes, NULL, err) &&
                       (problem->passes >= 2 ||
                        node_error(passes, err, "validation_passes must be at least 2")));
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
        bool known = strings_contain(
            STRINGS("pass-fail", "scoring", "default", "custom", "score", "multi-pass"), *word);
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
    if (strings_contain(&types, "multi-pass") && !read_passes(package, err))
        return false;

    package->scoring = strings_contain(&types, "scoring");
    package->custom_checker =
        !package->imported->problem.kind->has_output || strings_contain(&types, "custom");
    package->checker_scores = strings_contain(&types, "score");
    if (!contents_find(package->files, "problem.yaml") &&
        !contents_find(package->files, "domjudge-problem.ini"))
        infer_kind(package);
    return true;
}

/* Whether verdicts or points would change without it. */
static bool is_needed(const char *name)
{
    return text_matches(name, "^(problem\\.yaml|domjudge-problem\\.ini|\\.timelimit|data|"
                              "submissions/submissions\\.yaml|generators/generators\\.yaml)$") ||
           text_matches(name, "^data/(testdata\\.yaml|test_group\\.yaml|(sample|secret)(/"
                              ".*\\.(in|ans|yaml)|/.*\\.files(/.*)?|(/.*)?/[^.]*)?)$") ||
           text_matches(
               name, "^(input_validators|input_format_validators|output_validators?|include)(/|$)");
}

bool package_open(Package *package, Contents *files, Error *err)
{
    *package = (Package){files, .imported = files->imported};
    FOR_EACH (entry, &files->refused)
        if (is_needed(entry->name) && !text_matches(entry->name, "\\.(md|pdf|png|jpg)$"))
            return contents_require_readable(files, entry->name, err);
    return package_read_yaml(package, "problem.yaml", &package->settings, err) &&
           read_kind(package, err);
}

bool package_has_setting(const Package *package, const char *keys)
{
    FOR_EACH (document, &package->documents) {
        for (Str rest = str(keys), word; str_token(&rest, &word);) {
            AUTO(Text) key = str_copy(word);
            if (path_within(document->name, "data") && node_get(document->root, key))
                return true;
        }
    }
    return false;
}

Strings package_cases_below(const Package *package, const char *group)
{
    Strings members = {0};

    FOR_EACH (name, &package->cases)
        if (!*group || (path_within(*name, group) && strcmp(*name, group) != 0))
            strings_add(&members, *name);
    return members;
}

void package_leave_unchecked(Package *package, const char *thing, const Error *err)
{
    AUTO(Text) root = text_format("%s/", package->files->path);

    imported_leave_unchecked(package->imported, thing, text_replace(err->message, root, ""));
}

void package_close(Package *package)
{
    free(package->documents.items);
    strings_free(&package->cases);
    strings_free(&package->solutions);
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
        if (contents_find(package->files, name) && !package_read_yaml(package, name, &root, err))
            return false;
        *value = node_get_any(root, keys);
    }
    return *value || !inherited || !strcmp(folder, "data") ||
           group_setting(package, parent, keys, true, value, err);
}
