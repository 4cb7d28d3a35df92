#include "package/polygon/tests.h"

#include "base/paths.h"
#include "base/shell.h"
#include "package/polygon/groups.h"
#include "run/problem/checker.h"

#include <stdio.h>

static bool plan_test(Polygon *polygon, const Languages *languages, xmlNode *test, const char *name,
                      Error *err)
{
    Imported *imported = polygon->files->imported;
    const char *command = xml_text(&polygon->xml, test, "@cmd"),
               *file = xml_text(&polygon->xml, test, "@from-file");
    XmlNodes programs = xml_select(&polygon->xml, polygon->problem, "files/executables/executable");
    PlanEntry entry = {imported_keep(imported, name), .count = 1, .is_unseeded = true,
                       .names_case = true,
                       .input_file = *file ? imported_keep(imported, file) : NULL};
    AUTO(Strings) words = {0};
    Strings arguments = {0};

    /* As on Windows, only double quotes group words. */
    if (!strchr(command, '"'))
        strings_add_pieces(&words, str(command), ' ');
    else if (!shell_split(str(command), &words, err))
        return error_wrap(err, "%s:%ld", polygon->xml.path, xmlGetLineNo(test));
    FOR_EACH (program, &programs) {
        const char *path = xml_text(&polygon->xml, *program, "source/@path");
        AUTO(Text) stem = path_stem(path);
        if ((!strcmp(stem, words.items[0]) || !strcmp(path_name(path), words.items[0])) &&
            !polygon_program(polygon, *program, languages, "generator", &entry.generator, err))
            return false;
    }
    if (!entry.generator.sources.count)
        return xml_error(&polygon->xml, test, err, "no executable is called %s", words.items[0]);
    strings_add_all(&arguments, &(Strings){words.items + 1, words.count - 1, 0});
    entry.arguments = strings_keep(&imported->arena, arguments);
    PUSH(&imported->problem.tests, entry);
    return true;
}

static bool take_test(Polygon *polygon, const Languages *languages, size_t index, const char *name,
                      Error *err)
{
    Imported *imported = polygon->files->imported;
    xmlNode *test = polygon->tests.items[index];
    AUTO(Text) input = NULL;
    AUTO(Text) answer = NULL;

    if (!polygon_test_path(polygon, "input-path-pattern", index + 1, &input, err) ||
        !polygon_test_path(polygon, "answer-path-pattern", index + 1, &answer, err))
        return false;
    const Entry *files[] = {contents_find(polygon->files, input),
                            contents_find(polygon->files, answer)};
    for (size_t i = 0; i < COUNT(files) && files[i]; i++) {
        AUTO(Text) target = text_format("%s%s", name, i ? ".ans" : ".in");
        imported_add_file(imported, "cases", target, files[i]->location);
    }
    if (files[0] && files[1])
        return true;
    if (!files[0] && !*xml_text(&polygon->xml, test, "@cmd"))
        return xml_error(&polygon->xml, test, err, "test %zu has no command, and %s is missing",
                         index + 1, input);
    if (!imported->main_solution)
        return xml_error(&polygon->xml, test, err,
                         "%s is missing, and there is no main solution that can be run to make it",
                         answer);
    imported->lacks_files = true;
    if (imported->problem.kind->converses)
        strings_add(&imported->logged, name);
    return files[0] || plan_test(polygon, languages, test, name, err);
}

static CaseSettings settings_of(Polygon *polygon, xmlNode *test, bool checker_scores)
{
    Imported *imported = polygon->files->imported;
    const char *group = xml_text(&polygon->xml, test, "@group");
    CaseSettings settings = {0};
    Strings arguments = {0};
    Error earlier;

    strings_add_all(&arguments, STRINGS("--testset", (char *)xml_text(&polygon->xml,
                                                                      polygon->testset, "@name")));
    if (*group)
        strings_add_all(&arguments, STRINGS("--group", (char *)group));
    settings.validator_arguments = strings_keep(&imported->arena, arguments);
    if (checker_scores && !strcmp(xml_text(&polygon->xml, polygon->problem,
                                           "judging/@treat-points-from-checker-as-percent"),
                                  "true"))
        settings.full_points = 100;
    else if (checker_scores)
        xml_number(&polygon->xml, test, "@points", &settings.full_points, &earlier);
    settings.is_worth_nothing =
        checker_scores && settings.full_points <= 0 && polygon_has_points(polygon);
    return settings;
}

static bool sources_match(Polygon *polygon, const char *path, const char *pattern)
{
    XmlNodes nodes = xml_select(&polygon->xml, polygon->problem, path);

    FOR_EACH (node, &nodes) {
        const char *source = xml_text(&polygon->xml, *node, "source/@path");
        AUTO(Strings) files = contents_includes(polygon->files, source);
        strings_add(&files, source);
        FOR_EACH (file, &files) {
            const Entry *entry = contents_find(polygon->files, *file);
            AUTO(Buf) text = {0};
            Error later;
            if (entry && strcmp(path_name(*file), "testlib.h") != 0 &&
                file_read(entry->location, SOURCE_MOST_BYTES, &text, &later) &&
                text_matches(buf_text(&text), pattern))
                return true;
        }
    }
    return false;
}

static bool keep_description(Polygon *polygon, xmlNode *test, const char *name, Error *err)
{
    const char *description = xml_text(&polygon->xml, test, "@description");
    AUTO(Text) file = text_format("data/%s.desc", name);
    AUTO(Buf) text = {0};

    if (!*description)
        return true;
    buf_printf(&text, "%s\n", description);
    if (!contents_put(polygon->files, file, &text, err))
        return false;
    imported_keep_file(polygon->files->imported, file,
                       contents_find(polygon->files, file)->location);
    return true;
}

bool polygon_import_tests(Polygon *polygon, const Languages *languages, Error *err)
{
    int width = MAX(snprintf(NULL, 0, "%zu", polygon->tests.count), 2);
    bool checker_scores =
             sources_match(polygon, "assets/checker | assets/interactor", TESTLIB_PART_MARKS),
         checker_asks =
             sources_match(polygon, "assets/checker", "checker *\\. *(group|testset) *\\(");
    CaseSettings *settings =
        arena_allocate(&polygon->xml.arena, polygon->tests.count, sizeof *settings);
    AUTO(Strings) names = {0};

    for (size_t i = 0; i < polygon->tests.count; i++) {
        bool is_sample =
            !strcmp(xml_text(&polygon->xml, polygon->tests.items[i], "@sample"), "true");
        PUSH(&names, text_format("%s/%0*zu", is_sample ? "sample" : "secret", width, i + 1));
        if (!take_test(polygon, languages, i, names.items[i], err) ||
            !keep_description(polygon, polygon->tests.items[i], names.items[i], err))
            return false;
        settings[i] = settings_of(polygon, polygon->tests.items[i], checker_scores);
        settings[i].checker_arguments =
            checker_asks ? settings[i].validator_arguments : (Strings){0};
    }
    imported_add_overrides(polygon->files->imported, &names, settings);
    return polygon_import_groups(polygon, &names, err);
}
