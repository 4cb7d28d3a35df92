#include "package/polygon/solutions.h"

#include "base/files.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/source.h"

typedef struct {
    const char *tag, *folder, *permitted, *required;
} Tag;

static const Tag TAGS[] = {
    {"main", "accepted", "AC", ""},
    {"accepted", "accepted", "AC", ""},
    {"wrong-answer", "wrong_answer", "AC WA", "WA"},
    {"presentation-error", "wrong_answer", "AC WA", "WA"},
    {"time-limit-exceeded", "time_limit_exceeded", "AC TLE", "TLE"},
    {"memory-limit-exceeded", "memory_limit_exceeded", "AC MLE", "MLE"},
    {"time-limit-exceeded-or-accepted", "slow_or_accepted", "AC TLE", ""},
    {"time-limit-exceeded-or-memory-limit-exceeded", "slow_or_large", "AC TLE MLE", "TLE MLE"},
    {"rejected", "rejected", "", "WA TLE MLE OLE RE"},
    {"failed", "rejected", "", "WA TLE MLE OLE RE"},
};

static void add_rule(Imported *imported, const Tag *tag)
{
    Expectation rule = {.solutions = imported_list_of(imported, text_format("%s/*", tag->folder))};

    FOR_EACH (known, &imported->problem.expectations)
        if (strings_equal(&known->solutions, &rule.solutions))
            return;
    strings_add_pieces(&rule.permitted, str(tag->permitted), ' ');
    strings_add_pieces(&rule.required, str(tag->required), ' ');
    strings_keep(&imported->arena, rule.permitted);
    strings_keep(&imported->arena, rule.required);
    PUSH(&imported->problem.expectations, rule);
}

/* One that includes resources becomes a folder with them. Returns its path below the submissions.
 */
static char *take_solution(const Contents *files, const char *path, const char *folder)
{
    AUTO(Strings) headers = {0};
    AUTO(Buf) text = {0};
    AUTO(Text) stem = path_stem(path);
    Error later;

    file_read(contents_find(files, path)->location, SOURCE_MOST_BYTES, &text, &later);
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) name = source_included_name(line);
        AUTO(Text) resource = name && !strchr(name, '/') ? path_join("files", name) : NULL;
        if (!resource || !contents_find(files, resource) || files->imported->problem.rules.include)
            continue;
        AUTO(Strings) further = contents_includes(files, resource);
        strings_add(&headers, resource);
        strings_add_all(&headers, &further);
    }
    char *target = path_join(folder, headers.count ? stem : path_name(path));
    strings_add(&headers, path);
    FOR_EACH (file, &headers) {
        AUTO(Text) to = headers.count > 1 ? path_join(target, path_name(*file)) : text_copy(target);
        contents_take(files, *file, "submissions", to);
    }
    return target;
}

static bool import_solution(Polygon *polygon, xmlNode *node, const Languages *languages, Error *err)
{
    Imported *imported = polygon->files->imported;
    const char *name = xml_text(&polygon->xml, node, "@tag"),
               *type = xml_text(&polygon->xml, node, "source/@type"), *path;
    const Tag *tag = NULL;

    for (size_t i = 0; i < COUNT(TAGS); i++)
        tag = !strcmp(TAGS[i].tag, name) ? &TAGS[i] : tag;
    if (!polygon_source(polygon, node, &path, err) || !tag) {
        LEAVE_OUT(imported, "%s is not imported: %s", path,
                  tag ? "the package lacks it" : "its tag asks for no verdict");
        if (tag)
            PUSH(&imported->unchecked, text_format("%s: the package lacks this solution", path));
        return true;
    }
    bool is_python2 = text_matches(type, "^python\\.(2|pypy2)");
    if (is_python2 || !language_of(languages, path, false)) {
        AUTO(Text) target = text_format("%s/.%s", tag->folder, path_name(path));
        LEAVE_OUT(imported, "%s is not run: %s is not supported", path,
                  is_python2 ? "Python 2" : "its language");
        contents_take(polygon->files, path, "submissions", target);
        strings_add(&imported->problem.package.set_aside, target);
        return true;
    }
    AUTO(Text) target = take_solution(polygon->files, path, tag->folder);
    imported->python = strstr(type, "pypy") ? PYTHON_PYPY : imported->python;
    if (!strcmp(name, "main") || (!imported->main_solution && !strcmp(name, "accepted")))
        imported->main_solution = imported_keep(imported, target);
    add_rule(imported, tag);
    return true;
}

bool polygon_import_solutions(Polygon *polygon, const Languages *languages, Error *err)
{
    XmlNodes solutions = xml_select(&polygon->xml, polygon->problem, "assets/solutions/solution");
    Imported *imported = polygon->files->imported;

    FOR_EACH (node, &solutions)
        if (!import_solution(polygon, *node, languages, err))
            return false;
    if (imported->main_solution && imported->problem.kind->has_output)
        imported->problem.programs[ROLE_REFERENCE].sources =
            imported_list_of(imported, text_format("submissions/%s/%s", imported->problem.name,
                                                   imported->main_solution));
    return true;
}
