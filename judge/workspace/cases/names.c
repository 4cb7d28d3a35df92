#include "workspace/cases/names.h"

#include "base/text.h"

bool case_is_sample(const char *name)
{
    if (!name || *name != 's' || !text_starts_with(name, "sample"))
        return false;
    const char *rest = name + strlen("sample");
    rest += *rest == 's';
    return *rest < 'a' || *rest > 'z';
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
