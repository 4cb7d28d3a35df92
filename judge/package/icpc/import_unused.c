#include "package/icpc/import_unused.h"

#include "base/files.h"

static bool is_listed(const char *words, const char *word)
{
    for (Str rest = str(words), listed; str_token(&rest, &listed);)
        if (str_is(listed, word))
            return true;
    return false;
}

static void name_keys(Package *package, const Node *map, const char *known)
{
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->keys.count; i++)
        if (!is_listed(known, map->keys.items[i]->text))
            LEAVE_OUT(package->imported,
                      "problem.yaml:%zu: `%s` is unknown or not supported, and is ignored",
                      map->keys.items[i]->line, map->keys.items[i]->text);
}

static void name_settings(Package *package)
{
    /* Most of these only describe the problem. */
    name_keys(package, package->settings,
              "problem_format_version type validation validator_flags limits grading name uuid "
              "version author credits source source_url license rights_owner embargo_until "
              "keywords allow_file_writing constants");
    name_keys(package, node_get(package->settings, "limits"),
              "memory output validation_time time_limit time_multiplier time_multipliers "
              "time_resolution time_safety_margin validation_passes");
}

static void add_unread(const Package *package, const char *folder, const char *read, Strings *names)
{
    AUTO(Strings) present = contents_list(package->files, folder);

    FOR_EACH (name, &present) {
        AUTO(Text) path = path_join(folder, *name);
        if (!contents_find(package->files, path) && !is_listed(read, *name))
            strings_add(names, path);
    }
}

static void name_files(Package *package)
{
    AUTO(Text) read = text_format("data submissions statement problem_statement input_validators "
                                  "input_format_validators output_validator include %s %s",
                                  package->custom_checker ? "output_validators" : "",
                                  package->imported->lacks_files ? "generators" : "");
    AUTO(Strings) names = {0};

    add_unread(package, "", read, &names);
    add_unread(package, "data", "sample secret", &names);
    FOR_EACH (entry, &package->files->entries) {
        AUTO(Text) folder = path_parent(entry->name);
        const char *extension = path_extension(entry->name);
        AUTO(Text) input = text_format("%.*s.in", (int)(extension - entry->name), entry->name);
        bool in_cases = path_within(folder, "data/sample") || path_within(folder, "data/secret");
        if (strstr(entry->name, ".files/"))
            continue;
        if (in_cases ? !strcmp(extension, ".interaction") ||
                           (!strcmp(extension, ".ans") && !contents_find(package->files, input))
                     : !strcmp(folder, "submissions") && strcmp(extension, ".yaml") != 0)
            strings_add(&names, entry->name);
    }
    enum { MOST_NAMED = 12 };
    AUTO(Text) list = strings_join(&(Strings){names.items, MIN(names.count, MOST_NAMED), 0}, ", ");
    AUTO(Text) more = text_format(" and %zu more", names.count - MOST_NAMED);
    if (names.count)
        LEAVE_OUT(package->imported, "not imported, and not checked: %s%s", list,
                  names.count > MOST_NAMED ? more : "");
}

static bool name_domjudge_programs(Package *package, Error *err)
{
    const Entry *entry = contents_find(package->files, "domjudge-problem.ini");
    AUTO(Buf) text = {0};

    if (entry && !file_read(entry->location, MIB, &text, err))
        return false;
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);)
        if (str_take_prefix(&line, "special_"))
            LEAVE_OUT(package->imported,
                      "domjudge-problem.ini: special_%.*s is ignored, so verdicts may differ",
                      STR_ARGS(str_trim(line)));
    return true;
}

bool import_name_unused(Package *package, Error *err)
{
    name_settings(package);
    name_files(package);
    return name_domjudge_programs(package, err);
}
