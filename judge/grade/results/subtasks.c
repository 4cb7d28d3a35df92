#include "grade/results/subtasks.h"

#include "workspace/cases/names.h"

#include <sys/stat.h>

/* Inputs of the same bounds differ in size by their values, but seldom by more than this factor. */
enum { LIKE_SIZE = 2 };

static bool is_member(const Subtasks *subtasks, size_t group, size_t index)
{
    return subtasks->scheme.members[index] >> group & 1;
}

static size_t input_size(const CaseSet *cases, const StoredCase *stored)
{
    AUTO(Text) path = stored->input ? path_join(cases->folder, stored->input) : NULL;
    struct stat status;

    return path && stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

/* A case is the more its own, the fewer other groups count it; and then the larger it is. */
static Subtask survey(const Subtasks *subtasks, size_t group)
{
    const Scheme *scheme = &subtasks->scheme;
    Subtask subtask = {.group = &scheme->groups.items[group]};
    const char *own = subtask.group->cases.items[0];
    size_t own_size = 0;
    int fewest = MOST_GROUPS + 2;

    for (size_t i = 0; i < scheme->cases.count; i++) {
        if (!is_member(subtasks, group, i))
            continue;
        int sharers = case_is_sample(scheme->cases.items[i])
                          ? MOST_GROUPS + 1
                          : __builtin_popcountll(scheme->members[i]);
        subtask.count++;
        subtask.largest = MAX(subtask.largest, subtasks->sizes[i]);
        if (sharers < fewest || (sharers == fewest && subtasks->sizes[i] > own_size)) {
            own = scheme->cases.items[i];
            own_size = subtasks->sizes[i];
            fewest = sharers;
        }
    }
    subtask.settings = problem_case_settings(subtasks->problem, own);
    subtask.settings.ruled_groups = subtasks->problem->ruled_groups & 1ULL << group;
    return subtask;
}

bool subtask_includes(const Subtasks *subtasks, size_t outer, size_t inner)
{
    for (size_t i = 0; i < subtasks->scheme.cases.count; i++)
        if (is_member(subtasks, inner, i) && !is_member(subtasks, outer, i))
            return false;
    return true;
}

static bool have_same_input(const Subtasks *subtasks, size_t a, size_t b)
{
    const CaseSet *cases = subtasks->cases;
    Stamp first, second;
    Error unreadable;

    return a == b ||
           (subtasks->sizes[a] == subtasks->sizes[b] &&
            !strcmp(path_name(cases->cases.items[a].name), path_name(cases->cases.items[b].name)) &&
            case_stamp_given(cases, &cases->cases.items[a], &first, &unreadable) &&
            case_stamp_given(cases, &cases->cases.items[b], &second, &unreadable) &&
            stamp_equal(first, second));
}

/* Whether `outer` has all its cases, or copies of them as packages make, and further ones. */
static bool is_narrower(const Subtasks *subtasks, size_t inner, size_t outer)
{
    const size_t count = subtasks->scheme.cases.count;
    bool has_all =
        subtasks->items[inner].count && subtasks->items[inner].count < subtasks->items[outer].count;

    for (size_t i = 0; i < count && has_all; i++) {
        has_all = !is_member(subtasks, inner, i) || is_member(subtasks, outer, i);
        for (size_t j = 0; j < count && !has_all; j++)
            has_all = is_member(subtasks, outer, j) && have_same_input(subtasks, i, j);
    }
    return has_all;
}

static bool has_points(const Subtask *subtask)
{
    return subtask->group->points > 0;
}

/* Arguments that it shares with a group that has more cases leave its own promise unchecked. */
static void find_guard(Subtasks *subtasks, size_t group)
{
    Subtask *subtask = &subtasks->items[group];
    bool has_arguments = problem_has(subtasks->problem, ROLE_VALIDATOR) &&
                         !case_settings_validate_alike(&subtask->settings, &(CaseSettings){0});
    bool differs = false, hides_promise = false;

    for (size_t i = 0; i < subtasks->count && has_arguments; i++) {
        const Subtask *other = &subtasks->items[i];
        if (i == group || !has_points(other))
            continue;
        if (!case_settings_validate_alike(&subtask->settings, &other->settings)) {
            differs = true;
            continue;
        }
        if (!is_narrower(subtasks, i, group) && !subtask->group->where)
            subtask->twin = other->group;
        hides_promise |= case_settings_judge_alike(&subtask->settings, &other->settings) &&
                         is_narrower(subtasks, group, i);
    }
    subtask->guard = subtask->settings.ruled_groups ? GUARD_RULES
                     : differs && !hides_promise    ? GUARD_ARGUMENTS
                                                    : GUARD_NONE;
}

/* By the patterns, since another group may have no case yet. */
static bool counts_every_case(const Subtasks *subtasks, size_t group)
{
    for (size_t i = 0; i < subtasks->count; i++)
        FOR_EACH (pattern, &subtasks->items[i].group->cases)
            if (has_points(&subtasks->items[i]) &&
                !name_matches(&subtasks->items[group].group->cases, *pattern))
                return false;
    return true;
}

/* Then its inputs may be small only because its cases are weak. */
static bool is_last_and_only_unguarded(const Subtasks *subtasks, size_t group)
{
    for (size_t i = 0; i < subtasks->count; i++)
        if (has_points(&subtasks->items[i]) &&
            (i > group || (subtasks->items[i].guard == GUARD_NONE) != (i == group)))
            return false;
    return true;
}

static bool may_be_widest(const Subtasks *subtasks, size_t group)
{
    const Subtask *subtask = &subtasks->items[group];
    bool must_be_large = subtask->count && !is_last_and_only_unguarded(subtasks, group);

    for (size_t i = 0; i < subtasks->count; i++)
        if (has_points(&subtasks->items[i]) &&
            ((must_be_large && LIKE_SIZE * subtask->largest < subtasks->items[i].largest) ||
             is_narrower(subtasks, group, i)))
            return false;
    return has_points(subtask);
}

/* No config says which it is. It has inputs about as large as any, and no other group has all its
 * cases and more. Of several such it is the one that counts every case, or the only one that
 * nothing guards, or by custom the last. */
static Subtask *find_widest(Subtasks *subtasks)
{
    Subtask *last = NULL, *unguarded = NULL, *whole = NULL;
    size_t unguarded_count = 0;

    for (size_t i = 0; i < subtasks->count; i++) {
        Subtask *subtask = &subtasks->items[i];
        if (!may_be_widest(subtasks, i))
            continue;
        last = subtask;
        if (subtask->guard != GUARD_NONE)
            continue;
        unguarded = subtask;
        unguarded_count++;
        if (counts_every_case(subtasks, i))
            whole = subtask;
    }
    return whole ? whole : unguarded_count == 1 ? unguarded : last;
}

void subtasks_open(Subtasks *subtasks, const Problem *problem, const CaseSet *cases)
{
    Strings names = {0};
    bool is_wanting = false;

    *subtasks = (Subtasks){problem, cases, .sizes = allocate(cases->cases.count, sizeof(size_t))};
    FOR_EACH (stored, &cases->cases) {
        subtasks->sizes[names.count] = input_size(cases, stored);
        strings_add(&names, stored->name);
    }
    subtasks->scheme = scheme_of(problem->groups, problem->graders, names);
    subtasks->count = subtasks->scheme.groups.count;
    for (size_t i = 0; i < subtasks->count; i++)
        subtasks->items[i] = survey(subtasks, i);
    for (size_t i = 0; i < subtasks->count; i++) {
        find_guard(subtasks, i);
        is_wanting |= has_points(&subtasks->items[i]) && subtasks->items[i].guard == GUARD_NONE;
    }
    Subtask *widest = is_wanting ? find_widest(subtasks) : NULL;
    if (widest && widest->guard == GUARD_NONE)
        widest->guard = GUARD_WIDEST;
}

uint64_t subtasks_counting(const Subtasks *subtasks, const char *name)
{
    uint64_t groups = 0;

    if (subtasks->scheme.group_nodes && !case_is_in_tree(name))
        return 0;
    for (size_t i = 0; i < subtasks->count; i++)
        groups |= (uint64_t)name_matches(&subtasks->items[i].group->cases, name) << i;
    return groups;
}

bool subtasks_find_settings(const Subtasks *subtasks, const char *name, CaseSettings *settings,
                            Error *err)
{
    AUTO(Strings) known = {0};

    for (size_t i = 0; i < subtasks->count; i++) {
        const char *own = subtasks->items[i].group->name;
        if (!strcmp(own, name)) {
            *settings = subtasks->items[i].settings;
            return true;
        }
        strings_add(&known, own);
    }
    FOR_EACH (stored, &subtasks->cases->cases) {
        AUTO(Text) folder = path_parent(stored->name);
        const char *brief = path_below(folder, "secret");
        if (!strchr(stored->name, '/'))
            continue;
        if (!strcmp(folder, name) || !strcmp(brief, name)) {
            *settings = problem_case_settings(subtasks->problem, stored->name);
            return true;
        }
        if (!subtasks->count && !strings_contain(&known, folder))
            strings_add(&known, folder);
    }
    AUTO(Text) listed = strings_join(&known, ", ");
    return error_usage(err, "%s has no group %s; it has %s", subtasks->problem->name, name,
                       known.count ? listed : "none");
}

void subtasks_free(Subtasks *subtasks)
{
    scheme_free(&subtasks->scheme);
    free(subtasks->sizes);
}
