#include "package/polygon/descriptor.h"

#include "base/paths.h"

bool polygon_is_package(const Contents *files)
{
    return contents_find(files, POLYGON_FILE) && !contents_find(files, "problem.yaml");
}

bool polygon_open(Polygon *polygon, Contents *files, Error *err)
{
    AUTO(Text) shown = path_join(files->path, POLYGON_FILE);
    Xml *xml = &polygon->xml;

    polygon->files = files;
    if (!xml_read(xml, contents_find(files, POLYGON_FILE)->location, shown, err))
        return false;
    XmlNodes sets = xml_select(
        xml, NULL, "/problem/judging/testset[@name='tests' or not(../testset[@name='tests'])]");
    if (!sets.count)
        return error_usage(err, "%s has no problem/judging/testset", shown);
    polygon->problem = xmlDocGetRootElement(xml->document);
    polygon->testset = sets.items[0];
    polygon->tests = xml_select(xml, polygon->testset, "tests/test");
    double count = (double)polygon->tests.count;
    if (!xml_number(xml, polygon->testset, "test-count", &count, err))
        return false;
    return (count > 0 && count == (double)polygon->tests.count) ||
           xml_error(xml, polygon->testset, err, "the testset counts %g tests, and lists %zu",
                     count, polygon->tests.count);
}

bool polygon_test_path(Polygon *polygon, const char *pattern, size_t number, Text *path, Error *err)
{
    return polygon_path_in(polygon, polygon->testset, pattern, number, path, err);
}

bool polygon_path_in(Polygon *polygon, xmlNode *testset, const char *pattern, size_t number,
                     Text *path, Error *err)
{
    const char *text = xml_text(&polygon->xml, testset, pattern), *mark = strchr(text, '%');

    if (!mark || !text_matches(text, "^[^%]*%(0[1-9])?d[^%]*$"))
        return xml_error(&polygon->xml, testset, err,
                         "%s must have one %%d or %%02d, and is \"%.100s\"", pattern, text);
    AUTO(Text) filled =
        text_format("%.*s%0*zu%s", (int)(mark - text), text, mark[1] == 'd' ? 0 : mark[2] - '0',
                    number, strchr(mark, 'd') + 1);
    *path = path_simplify(filled);
    return *path ? contents_require_readable(polygon->files, *path, err)
                 : xml_error(&polygon->xml, testset, err, "%s leaves the package", pattern);
}

bool polygon_source(Polygon *polygon, xmlNode *node, const char **path, Error *err)
{
    *path = xml_text(&polygon->xml, node, "source/@path");
    return contents_require_readable(polygon->files, *path, err) &&
           (contents_find(polygon->files, *path) ||
            xml_error(&polygon->xml, node, err, "the package has no file \"%s\"", *path));
}

bool polygon_program(Polygon *polygon, xmlNode *node, const Languages *languages, const char *kind,
                     ProgramSpec *spec, Error *err)
{
    const char *path;

    if (!polygon_source(polygon, node, &path, err))
        return false;
    if (!language_of(languages, path, false))
        return xml_error(&polygon->xml, node, err,
                         "%s is needed, and its language is not supported", path);
    spec->sources = imported_list_of(polygon->files->imported,
                                     contents_take_program(polygon->files, path, kind));
    return true;
}

void polygon_close(Polygon *polygon)
{
    xml_close(&polygon->xml);
}
