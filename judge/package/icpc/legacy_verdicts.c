#include "package/icpc/legacy_verdicts.h"

#include "base/paths.h"

typedef struct {
    Strings children; /* Its cases and groups, in the order of judging. */
    bool always_accepts, accepts_any, breaks, ignores_sample;
} Grader;

static void grader_free(Grader *grader)
{
    strings_free(&grader->children);
}
DEFINE_AUTO(Grader, grader_free)

/* The root is "". A case has no children. */
static bool read_grader(Package *package, const char *group, Grader *grader, Error *err)
{
    AUTO(Text) folder = *group ? path_join("data", group) : text_copy("data");
    const Node *flags, *on_reject;

    FOR_EACH (name, &package->cases) {
        const char *below = *group ? path_below(*name, group) : *name;
        AUTO(Text) child =
            *group && below == *name
                ? NULL
                : str_copy((Str){*name, (size_t)(below - *name) + strcspn(below, "/")});
        if (child && *below && !strings_contain(&grader->children, child))
            strings_add(&grader->children, child);
    }
    if (!group_setting(package, folder, "grader_flags", true, &flags, err) ||
        !group_setting(package, folder, "on_reject", true, &on_reject, err))
        return false;
    grader->always_accepts = node_has_word(flags, "always_accept");
    grader->accepts_any = node_has_word(flags, "accept_if_any_accepted");
    grader->breaks = !node_has_word(on_reject, "continue");
    grader->ignores_sample = !*group && node_has_word(flags, "ignore_sample");
    return true;
}

/* Adds the cases that the group, or the case, cannot be accepted without. */
static bool add_decisive(Package *package, const char *group, Strings *cases, Error *err)
{
    AUTO(Grader) grader = {0};

    if (strings_contain(&package->cases, group)) {
        strings_add(cases, group);
        return true;
    }
    if (!read_grader(package, group, &grader, err))
        return false;
    size_t first = grader.ignores_sample && grader.children.count > 1;
    bool has_choice = grader.accepts_any && grader.children.count - first > 1;
    for (size_t i = first; i < grader.children.count && !grader.always_accepts; i++)
        if ((!has_choice || (grader.breaks && i == first)) &&
            !add_decisive(package, grader.children.items[i], cases, err))
            return false;
    return true;
}

/* Where one accepted group is enough, and each is accepted only if all its cases are. */
static bool find_choice(Package *package, const Grader *grader, Strings *one_of, Error *err)
{
    bool are_plain = grader->accepts_any && !grader->always_accepts;

    FOR_EACH (child, &grader->children) {
        AUTO(Strings) decisive = {0};
        AUTO(Strings) all = package_cases_below(package, *child);
        if (are_plain && !add_decisive(package, *child, &decisive, err))
            return false;
        are_plain &= all.count && decisive.count == all.count;
    }
    if (are_plain)
        strings_add_all(one_of, &grader->children);
    return true;
}

bool legacy_requirements(Package *package, const char *group, Strings *required, Strings *one_of,
                         Error *err)
{
    bool is_decisive = true; /* The result is accepted only if this folder is. */

    if (!add_decisive(package, "", required, err))
        return false;
    for (size_t end = 0; group[end]; end += strcspn(group + end + 1, "/") + 1) {
        AUTO(Text) folder = str_copy((Str){group, end});
        AUTO(Grader) grader = {0};
        if (!read_grader(package, folder, &grader, err) ||
            (is_decisive && end && !find_choice(package, &grader, one_of, err)))
            return false;
        FOR_EACH (earlier, &grader.children) {
            if (!grader.breaks || path_within(group, *earlier))
                break;
            if (!add_decisive(package, *earlier, required, err))
                return false;
        }
        is_decisive &= !grader.always_accepts &&
                       !(grader.accepts_any && grader.children.count > 1U + grader.ignores_sample);
    }
    return true;
}
