#include "workspace/cases/names.h"

#include "base/text.h"

bool case_is_sample(const char *name)
{
    Str rest = str(name);

    if (!str_take_prefix(&rest, "sample"))
        return false;
    str_take_prefix(&rest, "s");
    return !rest.length || rest.data[0] < 'a' || rest.data[0] > 'z';
}

int case_name_order(const char *a, const char *b)
{
    int samples = case_is_sample(b) - case_is_sample(a);

    return samples ? samples : strcmp(a, b);
}

bool case_is_public(const Groups *groups, const char *name)
{
    FOR_EACH (group, groups)
        if (group->public && name_matches(&group->cases, name))
            return true;
    return case_is_sample(name);
}
