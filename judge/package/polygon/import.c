#include "package/polygon/import.h"

#include "base/clock.h"
#include "package/polygon/descriptor.h"
#include "package/polygon/self_tests.h"
#include "package/polygon/solutions.h"
#include "package/polygon/tests.h"
#include "run/problem/set_aside.h"

#include <math.h>

static const char *language_code(const char *name)
{
    static const char *const codes[][2] = {
        {"english", "en"},   {"russian", "ru"}, {"chinese", "zh"},    {"spanish", "es"},
        {"french", "fr"},    {"german", "de"},  {"polish", "pl"},     {"portuguese", "pt"},
        {"ukrainian", "uk"}, {"swedish", "sv"}, {"japanese", "ja"},   {"korean", "ko"},
        {"italian", "it"},   {"turkish", "tr"}, {"vietnamese", "vi"}, {"arabic", "ar"}};

    for (size_t i = 0; i < COUNT(codes); i++)
        if (!strcmp(name, codes[i][0]))
            return codes[i][1];
    return name_is_plain(name) ? name : "en";
}

/* Each language's statement, and the figures beside it. */
static void import_statements(Polygon *polygon)
{
    Imported *imported = polygon->files->imported;
    XmlNodes names = xml_select(&polygon->xml, polygon->problem, "names/name"),
             statements = xml_select(&polygon->xml, polygon->problem,
                                     "statements/statement[@type='application/x-tex']");
    Strings codes = {0}, titles = {0};

    FOR_EACH (name, &names) {
        strings_add(&codes, language_code(xml_text(&polygon->xml, *name, "@language")));
        strings_add(&titles, xml_text(&polygon->xml, *name, "@value"));
    }
    imported->problem.package.name_languages = strings_keep(&imported->arena, codes);
    imported->problem.package.names = strings_keep(&imported->arena, titles);
    FOR_EACH (statement, &statements) {
        const char *path = xml_text(&polygon->xml, *statement, "@path"),
                   *code = language_code(xml_text(&polygon->xml, *statement, "@language"));
        AUTO(Text) folder = path_parent(path);
        AUTO(Text) target = text_format("statement/problem.%s.tex", code);
        if (!contents_find(polygon->files, path))
            continue;
        contents_take(polygon->files, path, "reference", target);
        if (!imported->problem.statement || !strcmp(code, "en"))
            imported->problem.statement = arena_keep(
                &imported->arena, text_format("reference/%s/%s", imported->problem.name, target));
        FOR_EACH (entry, &polygon->files->entries) {
            AUTO(Text) figure = path_join("statement", path_below(entry->name, folder));
            if (path_within(entry->name, folder) && !text_matches(entry->name, "\\.(tex|json)$"))
                contents_take(polygon->files, entry->name, "reference", figure);
        }
    }
}

/* Polygon has them in several forms, of which the sources are enough. */
static void keep_tutorials(Polygon *polygon)
{
    XmlNodes tutorials = xml_select(&polygon->xml, polygon->problem,
                                    "tutorials/tutorial[@type='application/x-tex']");

    FOR_EACH (tutorial, &tutorials) {
        const Entry *entry =
            contents_find(polygon->files, xml_text(&polygon->xml, *tutorial, "@path"));
        AUTO(Text) target =
            text_format("solution/solution.%s.tex",
                        language_code(xml_text(&polygon->xml, *tutorial, "@language")));
        if (entry)
            imported_keep_file(polygon->files->imported, target, entry->location);
    }
}

static const char *stream_file(Polygon *polygon, const char *attribute)
{
    const char *name = xml_text(&polygon->xml, polygon->problem, attribute);

    return strings_contain(STRINGS("", "stdin", "stdout"), name)
               ? NULL
               : imported_keep(polygon->files->imported, name);
}

static bool import_judging(Polygon *polygon, Error *err)
{
    Problem *problem = &polygon->files->imported->problem;
    Xml *xml = &polygon->xml;
    double time = 0, memory = 0, runs = 1;

    if (!xml_number(xml, polygon->testset, "time-limit", &time, err) ||
        !xml_number(xml, polygon->testset, "memory-limit", &memory, err) ||
        !xml_number(xml, polygon->problem, "judging/@run-count", &runs, err))
        return false;
    if (time < 1 || memory < 1)
        return xml_error(xml, polygon->testset, err,
                         "the testset needs a time-limit and a memory-limit");
    problem->limits =
        (Limits){llround(time * MILLISECOND), llround(memory), 256 * MIB, .same_for_all = true};
    problem->role_time_limit = MAX(60 * SECOND, 4 * problem->limits.time);
    problem->passes = runs > 1 ? llround(runs) : 0;
    if (xml_select(xml, polygon->problem, "assets/interactor").count) {
        problem->kind = &PROBLEM_KINDS[KIND_INTERACTIVE];
        return true;
    }
    problem->rules.input_file = stream_file(polygon, "judging/@input-file");
    problem->rules.output_file = stream_file(polygon, "judging/@output-file");
    return runs <= 1 ||
           xml_error(xml, polygon->problem, err,
                     "a problem that is run twice is supported only with an interactor");
}

static void keep_validator(Polygon *polygon, const char *path)
{
    const Entry *entry = contents_find(polygon->files, path);
    AUTO(Text) target = path_join(POLYGON_VALIDATORS, entry ? path_name(path) : "missing");

    imported_keep_file(polygon->files->imported, target, entry ? entry->location : "/dev/null");
}

static bool import_assets(Polygon *polygon, const Languages *languages, Error *err)
{
    static const struct {
        const char *path;
        Role role;
    } assets[] = {{"assets/checker", ROLE_CHECKER},
                  {"assets/interactor", ROLE_INTERACTOR},
                  {"assets/validators/validator | assets/validator", ROLE_VALIDATOR}};
    Imported *imported = polygon->files->imported;

    for (size_t i = 0; i < COUNT(assets); i++) {
        XmlNodes nodes = xml_select(&polygon->xml, polygon->problem, assets[i].path);
        FOR_EACH (node, &nodes) {
            const char *path = xml_text(&polygon->xml, *node, "source/@path");
            ProgramSpec spec = {.convention = "testlib"};
            bool validates = assets[i].role == ROLE_VALIDATOR;
            if (validates && !language_of(languages, path, false)) {
                LEAVE_OUT(imported, "%s is not run: its language is not supported", path);
                keep_validator(polygon, path);
                continue;
            }
            if (!polygon_program(polygon, *node, languages, validates ? "generator" : "reference",
                                 &spec, err))
                return false;
            if (validates)
                imported_add_validator(imported, spec);
            else
                imported->problem.programs[assets[i].role] = spec;
        }
    }
    return true;
}

/* Resources that are compiled with every solution. */
static void import_graders(Polygon *polygon, const Languages *languages)
{
    XmlNodes files = xml_select(&polygon->xml, polygon->problem,
                                "files/resources/file[assets/asset/@name='solution']");
    Imported *imported = polygon->files->imported;

    FOR_EACH (file, &files) {
        const char *path = xml_text(&polygon->xml, *file, "@path"),
                   *types = xml_text(&polygon->xml, *file, "@for-types");
        const Language *language = language_of(languages, path, false);
        AUTO(Text) target = text_format("include/%s/%s",
                                        language                        ? language->name
                                        : text_starts_with(types, "c.") ? "c"
                                                                        : "cpp",
                                        path_name(path));
        if (!is_source_name(languages, path) || !contents_find(polygon->files, path))
            continue;
        contents_take(polygon->files, path, "reference", target);
        imported->problem.rules.include = arena_keep(
            &imported->arena, text_format("reference/%s/include", imported->problem.name));
    }
}

static void name_unused(Polygon *polygon)
{
    XmlNodes sets = xml_select(&polygon->xml, polygon->problem, "judging/testset");

    FOR_EACH (set, &sets) {
        const char *name = xml_text(&polygon->xml, *set, "@name");
        if (*set == polygon->testset || !xml_select(&polygon->xml, *set, "tests/test").count)
            continue;
        LEAVE_OUT(polygon->files->imported, "the testset %s is not imported", name);
        PUSH(&polygon->files->imported->unchecked,
             text_format("the testset %s: only the main one was imported", name));
    }
}

bool polygon_read(Contents *contents, Host *host, Error *err)
{
    const Languages *languages = &host->config->languages;
    AUTO(Polygon) polygon = {0};

    if (!polygon_open(&polygon, contents, err))
        return false;
    import_statements(&polygon);
    keep_tutorials(&polygon);
    import_graders(&polygon, languages);
    name_unused(&polygon);
    return import_judging(&polygon, err) && import_assets(&polygon, languages, err) &&
           polygon_import_solutions(&polygon, languages, err) &&
           polygon_import_tests(&polygon, languages, err) &&
           polygon_import_self_tests(&polygon, err);
}
