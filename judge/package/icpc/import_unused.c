#include "package/icpc/import_unused.h"

#include "base/files.h"
#include "package/icpc/plan_cases.h"
#include "run/problem/set_aside.h"

static bool is_listed(const char *words, const char *word)
{
    for (Str rest = str(words), listed; str_token(&rest, &listed);)
        if (str_is(listed, word))
            return true;
    return false;
}

static void name_keys(Package *package, const char *file, const Node *map, const char *known)
{
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->keys.count; i++)
        if (!is_listed(known, map->keys.items[i]->text))
            LEAVE_OUT(package->imported, "%s:%zu: `%s` is unknown or not supported, and is ignored",
                      file, map->keys.items[i]->line, map->keys.items[i]->text);
}

static bool name_settings(Package *package, Error *err)
{
    name_keys(package, "problem.yaml", package->settings,
              "problem_format_version type validation validator_flags limits grading name uuid "
              "version author credits source source_url license rights_owner embargo_until "
              "keywords languages allow_file_writing constants");
    name_keys(package, "problem.yaml", node_get(package->settings, "limits"),
              "memory output validation_time time_limit time_multiplier time_multipliers "
              "time_resolution time_safety_margin validation_passes");
    name_keys(package, "problem.yaml", node_get(package->settings, "grading"),
              "objective show_test_data_groups accept_score reject_score range on_reject");
    FOR_EACH (document, &package->documents) {
        const Node *score = node_get(document->root, "static_validation_score");
        if (!path_within(document->name, "data"))
            continue;
        if (score)
            return node_error(score, err, "a static validator is not supported");
        name_keys(package, document->name, document->root,
                  "on_reject grading grader_flags accept_score reject_score range max_score "
                  "score_aggregation scoring require_pass args input_validator_flags "
                  "input_validator_args output_validator_flags output_validator_args hint "
                  "description " ANSWER_FLAG_KEYS);
    }
    return true;
}

static void name_empty_groups(Package *package)
{
    FOR_EACH (document, &package->documents) {
        if (!text_matches(document->name, "^data/secret/.*/(testdata|test_group)\\.yaml$"))
            continue;
        AUTO(Text) folder = path_parent(document->name);
        AUTO(Strings) cases = package_cases_below(package, path_below(folder, "data"));
        if (!cases.count)
            imported_leave_unchecked(
                package->imported, folder,
                text_copy(
                    "this group has settings but no case, so it and its points are left out"));
    }
}

/* A case's own settings have these texts, where the legacy format has files. */
static bool keep_case_texts(Package *package, Error *err)
{
    static const char *const keys[][2] = {{"hint", ".hint"}, {"description", ".desc"}};

    FOR_EACH (document, &package->documents) {
        for (size_t i = 0; i < COUNT(keys) && path_within(document->name, "data"); i++) {
            const Node *node = node_get(document->root, keys[i][0]);
            AUTO(Text) name = text_replace(document->name, ".yaml", keys[i][1]);
            AUTO(Buf) text = {0};
            if (!node || !node->text)
                continue;
            buf_printf(&text, "%s%s", node->text, text_ends_with(node->text, "\n") ? "" : "\n");
            if (!contents_put(package->files, name, &text, err))
                return false;
        }
    }
    return true;
}

typedef enum { FILE_USED, FILE_KEPT, FILE_KEPT_UNCHECKED, FILE_DROPPED } FileFate;

static FileFate fate_among_cases(const Package *package, const char *name)
{
    const char *extension = path_extension(name);
    AUTO(Text) input = text_format("%.*s.in", (int)(extension - name), name);

    if (strstr(name, ".files/") || is_listed(".in .yaml .args", extension))
        return FILE_USED;
    if (!strcmp(extension, ".ans"))
        return contents_find(package->files, input) ? FILE_USED : FILE_DROPPED;
    return is_listed(".interaction .out", extension) ? FILE_KEPT_UNCHECKED : FILE_KEPT;
}

/* `part` is the file, or the folder that stands for it in a message. */
static FileFate fate_of(const Package *package, const char *name, Text *part)
{
    bool is_among_cases = path_within(name, "data/sample") || path_within(name, "data/secret");
    const char *below = path_below(name, "data");

    *part = is_among_cases ? text_copy(name)
                           : str_copy((Str){name, (size_t)(below - name) + strcspn(below, "/")});
    if (*path_name(name) == '.')
        return FILE_USED;
    if (is_among_cases)
        return fate_among_cases(package, name);
    if (text_matches(name, "^submissions/[^/]*$") && !text_ends_with(name, ".yaml")) {
        text_free(part);
        *part = text_copy(name);
        return FILE_DROPPED;
    }
    if (is_listed("problem.yaml domjudge-problem.ini data/testdata.yaml data/test_group.yaml "
                  "submissions statement problem_statement input_validators "
                  "input_format_validators answer_validators output_validator include",
                  *part) ||
        text_matches(*part, "^data/(" SELF_TEST_ROOTS ")$") ||
        (package->custom_checker && !strcmp(*part, "output_validators")) ||
        (package->imported->lacks_files && !strcmp(*part, "generators")))
        return FILE_USED;
    if (!strchr(name, '/') ||
        is_listed("attachments solution input_visualizer output_visualizer", *part))
        return FILE_KEPT;
    return FILE_DROPPED;
}

static void name_parts(Package *package, const char *fate, const Strings *parts)
{
    enum { MOST_NAMED = 12 };
    AUTO(Text) list =
        strings_join(&(Strings){parts->items, MIN(parts->count, MOST_NAMED), 0}, ", ");
    AUTO(Text) more = text_format(" and %zu more", parts->count - MOST_NAMED);

    if (parts->count)
        LEAVE_OUT(package->imported, "%s, and not checked: %s%s", fate, list,
                  parts->count > MOST_NAMED ? more : "");
}

/* What a dropped part may mean for the verdicts; NULL if nothing. */
static const char *doubt_about(const char *part)
{
    if (text_matches(part, "^data/(sample|secret)/"))
        return "this answer has no input, so it was not imported";
    if (path_within(part, "submissions") && !is_prose_name(part))
        return "it is in no verdict's folder, so it was not imported; put it into one";
    if (!strcmp(part, "output_validators"))
        return "problem.yaml does not ask for it, so it was not imported; if it is to judge "
               "outputs, make it the `checker`";
    return text_matches(part, "_validators?$") ? "such validators are not supported" : NULL;
}

static void sort_out_files(Package *package)
{
    AUTO(Strings) unchecked = {0};
    AUTO(Strings) dropped = {0};

    FOR_EACH (entry, &package->files->entries) {
        AUTO(Text) part = NULL;
        FileFate fate = fate_of(package, entry->name, &part);
        Strings *parts = fate == FILE_DROPPED ? &dropped : &unchecked;
        if (fate == FILE_KEPT || fate == FILE_KEPT_UNCHECKED)
            imported_keep_file(package->imported, entry->name, entry->location);
        if (fate >= FILE_KEPT_UNCHECKED && !strings_contain(parts, part))
            strings_add(parts, part);
    }
    FOR_EACH (part, &dropped)
        if (doubt_about(*part))
            PUSH(&package->imported->unchecked, text_format("%s: %s", *part, doubt_about(*part)));
    name_parts(package, "only kept for `export`", &unchecked);
    name_parts(package, "not imported", &dropped);
}

bool import_unused(Package *package, Error *err)
{
    if (!name_settings(package, err) || !keep_case_texts(package, err))
        return false;
    name_empty_groups(package);
    sort_out_files(package);
    return true;
}
