#include "package/polygon/extend.h"

#include "base/files.h"
#include "package/polygon/groups.h"

#include <libxml/entities.h>

static void add_tests(Str model, const char *group, size_t count, Buf *text)
{
    xmlChar *name = xmlEncodeSpecialChars(NULL, (const xmlChar *)(group ? group : ""));
    AUTO(Text) attribute = group ? text_format("group=\"%s\" ", (const char *)name) : text_copy("");
    const char *line_end = model.data[model.length - 1] == '\r' ? "\r\n" : "\n";

    for (size_t i = 0; i < count; i++)
        buf_printf(text, "%.*s<test %smethod=\"manual\"/>%s", (int)strspn(model.data, " \t"),
                   model.data, attribute, line_end);
    xmlFree(name);
}

bool polygon_extend(Polygon *polygon, const char *group, size_t count, Buf *text, Error *err)
{
    XmlNodes counts = xml_select(&polygon->xml, polygon->testset, "test-count");
    xmlNode *last = polygon->tests.items[polygon->tests.count - 1];
    AUTO(Text) before = text_format("<test-count>%zu<", polygon->tests.count);
    AUTO(Text) after = text_format("<test-count>%zu<", polygon->tests.count + count);
    AUTO(Buf) old = {0};
    const char *group_name = group ? group : "";
    long number = 0;
    int changes = 0;

    if (polygon_has_points(polygon) && !polygon_group_guards_points(polygon, group_name))
        return error_usage(
            err,
            "%s: failing a new test%s%s would cost no points, and giving it some would "
            "change the maximum; name a `complete-group` that has points with --group, "
            "or add the test in Polygon and share the points out anew",
            polygon->xml.path, group ? " in the group " : "", group_name);
    if (!file_read(contents_find(polygon->files, POLYGON_FILE)->location, 16 * MIB, &old, err))
        return false;
    for (Str rest = buf_view(&old), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) copy = str_copy(line);
        bool is_count =
            counts.count && ++number == xmlGetLineNo(counts.items[0]) && strstr(copy, before);
        AUTO(Text) changed = is_count ? text_replace(copy, before, after) : text_copy(copy);
        bool is_last = number == xmlGetLineNo(last) && text_matches(copy, "/>[[:space:]]*$");
        buf_printf(text, "%s%s", changed,
                   line.data + line.length < old.data + old.length ? "\n" : "");
        if (is_last)
            add_tests(line, group, count, text);
        changes += is_count + is_last;
    }
    return changes == 2 ||
           xml_error(
               &polygon->xml, last, err,
               "tests can be added only where each has a line of its own, as Polygon writes them");
}
