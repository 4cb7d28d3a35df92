#include "package/polygon/groups.h"

typedef struct {
    const char *group;
    double points;
    bool is_placed;
} PolygonTest;

static xmlNode *find_group(Polygon *polygon, const char *name)
{
    XmlNodes groups = xml_select(&polygon->xml, polygon->testset, "groups/group");

    FOR_EACH (group, &groups)
        if (!strcmp(xml_text(&polygon->xml, *group, "@name"), name))
            return *group;
    return NULL;
}

static bool is_all_or_nothing(Polygon *polygon, xmlNode *group)
{
    return group && !strcmp(xml_text(&polygon->xml, group, "@points-policy"), "complete-group");
}

/* The group, and those that it depends on, directly or not. */
static Strings with_dependencies(Polygon *polygon, const char *group)
{
    Strings groups = {0};

    strings_add(&groups, group);
    for (size_t i = 0; i < groups.count; i++) {
        xmlNode *node = find_group(polygon, groups.items[i]);
        XmlNodes dependencies =
            node ? xml_select(&polygon->xml, node, "dependencies/dependency") : (XmlNodes){0};
        FOR_EACH (dependency, &dependencies)
            if (!strings_contain(&groups, xml_text(&polygon->xml, *dependency, "@group")))
                strings_add(&groups, xml_text(&polygon->xml, *dependency, "@group"));
    }
    return groups;
}

static Strings required_cases(Polygon *polygon, const char *group, const PolygonTest *tests,
                              const Strings *cases)
{
    AUTO(Strings) groups = with_dependencies(polygon, group);
    AUTO(Strings) chosen = {0};

    for (size_t i = 0; i < cases->count; i++)
        if (strcmp(tests[i].group, group) != 0 && strings_contain(&groups, tests[i].group))
            strings_add(&chosen, cases->items[i]);
    return imported_case_patterns(polygon->files->imported, cases, &chosen);
}

/* That of the test at `first`, and of the later ones that go with it. */
static bool add_group(Polygon *polygon, PolygonTest *tests, size_t first, const Strings *cases,
                      Error *err)
{
    Imported *imported = polygon->files->imported;
    const char *name = tests[first].group;
    xmlNode *node = find_group(polygon, name);
    Group group = {.per_case = !is_all_or_nothing(polygon, node)};
    AUTO(Strings) members = {0};
    bool is_split = false;

    for (size_t i = 0; i < cases->count; i++) {
        bool is_alike = !group.per_case || tests[i].points == tests[first].points;
        if (strcmp(tests[i].group, name) != 0)
            continue;
        is_split |= !is_alike;
        tests[i].is_placed |= is_alike;
        group.points += is_alike ? tests[i].points : 0;
        if (is_alike)
            strings_add(&members, cases->items[i]);
    }
    if (!group.per_case && group.points <= 0 &&
        !xml_number(&polygon->xml, node, "@points", &group.points, err))
        return false;
    const char *stem = *name ? name : "tests";
    group.name =
        arena_keep(&imported->arena, is_split ? text_format("%s-%g-each", stem, tests[first].points)
                                              : text_copy(stem));
    group.cases = imported_case_patterns(imported, cases, &members);
    group.required = required_cases(polygon, name, tests, cases);
    PUSH(&imported->problem.groups, group);
    return true;
}

bool polygon_has_points(Polygon *polygon)
{
    return xml_select(&polygon->xml, polygon->testset, "(tests/test | groups/group)[@points > 0]")
        .count;
}

bool polygon_group_guards_points(Polygon *polygon, const char *group)
{
    XmlNodes scoring =
        xml_select(&polygon->xml, polygon->testset,
                   "tests/test[@points > 0]/@group | "
                   "groups/group[@points > 0 and @points-policy = 'complete-group']/@name");

    FOR_EACH (attribute, &scoring) {
        const char *name = xml_text(&polygon->xml, *attribute, ".");
        AUTO(Strings) needed = with_dependencies(polygon, name);
        if (strcmp(name, group) != 0 ? strings_contain(&needed, group)
                                     : is_all_or_nothing(polygon, find_group(polygon, name)))
            return true;
    }
    return false;
}

bool polygon_import_groups(Polygon *polygon, const Strings *cases, Error *err)
{
    PolygonTest *tests = arena_allocate(&polygon->xml.arena, cases->count, sizeof *tests);

    for (size_t i = 0; i < cases->count; i++) {
        tests[i].group = xml_text(&polygon->xml, polygon->tests.items[i], "@group");
        if (!xml_number(&polygon->xml, polygon->tests.items[i], "@points", &tests[i].points, err))
            return false;
    }
    if (!polygon_has_points(polygon))
        return true;
    for (size_t i = 0; i < cases->count; i++)
        if (!tests[i].is_placed && !add_group(polygon, tests, i, cases, err))
            return false;
    return true;
}
