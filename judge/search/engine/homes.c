#include "search/engine/homes.h"

#include "workspace/cases/names.h"

#include <sys/stat.h>

char *new_case_name_in(Str prefix, Origin origin)
{
    return text_format("%.*s%s-00000000", STR_ARGS(prefix), ORIGINS[origin]);
}

static bool tells_cases_apart(const Problem *problem)
{
    FOR_EACH (override, &problem->overrides)
        if (override->settings.validator_arguments.count ||
            override->settings.named_arguments.count)
            return true;
    return problem->ruled_groups;
}

/* They may differ in their groups' rules. */
static bool have_same_override(const CaseSettings *a, const CaseSettings *b)
{
    return case_settings_judge_alike(a, b) && case_settings_validate_alike(a, b);
}

/* The shortest start of the case's name that gives a new case its settings, and points if it has
 * any. It is the case's whole folder, or goes on to a dash. */
static bool find_prefix(const Problem *problem, const char *name, Origin origin, Str *prefix)
{
    CaseSettings own = problem_case_settings(problem, name);

    for (const char *end = path_name(name); end; end = strchr(end, '-'), end += end != NULL) {
        *prefix = (Str){name, (size_t)(end - name)};
        AUTO(Text) joined = new_case_name_in(*prefix, origin);
        CaseSettings settings = problem_case_settings(problem, joined);
        if (case_settings_equal(&settings, &own) && !case_is_public(&problem->groups, joined) &&
            (!case_is_unscored(problem, joined) || case_is_unscored(problem, name)))
            return true;
    }
    return false;
}

static void add_home_of(Homes *homes, const Problem *problem, const CaseSet *cases,
                        const char *name, Origin origin)
{
    AUTO(Text) path = case_path(cases, name, ".in");
    struct stat status;
    size_t at = 0;
    Str prefix;

    if (!find_prefix(problem, name, origin, &prefix) || stat(path, &status) != 0)
        return;
    while (at < homes->count && !str_is(prefix, homes->items[at].prefix))
        at++;
    if (at == homes->count)
        PUSH(homes, (Home){str_copy(prefix), problem_case_settings(problem, name), 0});
    homes->items[at].largest = MAX(homes->items[at].largest, (size_t)status.st_size);
}

/* Of a solution that passes the samples, and of the rest either the new case alone or all but that.
 */
static double score_with(const Scheme *scheme, bool passes_stored, bool passes_new)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, scheme->cases.count, sizeof *outcomes);

    for (size_t i = 0; i < scheme->cases.count; i++) {
        bool passes = i + 1 == scheme->cases.count
                          ? passes_new
                          : passes_stored || case_is_sample(scheme->cases.items[i]);
        outcomes[i] = (Outcome){passes ? VERDICT_AC : VERDICT_WA, .score = passes};
    }
    return scheme_score(scheme, outcomes);
}

typedef enum {
    WORTH_NOTHING, /* Failing it would cost nothing, or it would change the most that there is. */
    WORTH_A_SHARE, /* Passing it would earn points too. */
    WORTH_ONLY_A_LOSS,
} Worth;

/* Of a new case. It is small, and easy for every solution but the one that it was found for. */
static Worth worth_of(const Problem *problem, const CaseSet *cases, const char *name)
{
    Strings names = {0}, more = {0};

    if (!problem_is_scored(problem))
        return WORTH_ONLY_A_LOSS;
    FOR_EACH (item, &cases->cases)
        strings_add(&names, item->name);
    strings_add_all(&more, &names);
    strings_add(&more, name);
    AUTO(Scheme) before = scheme_of(problem->groups, problem->graders, names);
    AUTO(Scheme) after = scheme_of(problem->groups, problem->graders, more);
    double most = score_with(&after, true, true);
    if (most != score_with(&before, true, true) || score_with(&after, true, false) >= most)
        return WORTH_NOTHING;
    return score_with(&after, false, true) > score_with(&after, false, false) ? WORTH_A_SHARE
                                                                              : WORTH_ONLY_A_LOSS;
}

/* Whether each group that would count the case has one with its settings, if it has any. */
static bool suits_its_groups(const Problem *problem, const CaseSet *cases, const char *name)
{
    CaseSettings settings = problem_case_settings(problem, name);

    FOR_EACH (group, &problem->groups) {
        bool has_cases = false, has_its_like = false;
        if (!name_matches(&group->cases, name))
            continue;
        for (size_t i = 0; cases && i < cases->cases.count && !has_its_like; i++) {
            CaseSettings own = problem_case_settings(problem, cases->cases.items[i].name);
            bool is_member = name_matches(&group->cases, cases->cases.items[i].name);
            has_cases |= is_member;
            has_its_like = is_member && have_same_override(&own, &settings);
        }
        if (has_cases && !has_its_like)
            return false;
    }
    return true;
}

/* One of those groups whose promise a new case of `group` could break; or NULL. A group that counts
 * all of that one's cases allows whatever it does. */
static const Group *find_endangered(const Subtasks *subtasks, size_t group, uint64_t counted_by)
{
    for (size_t i = 0; i < subtasks->count; i++) {
        const Subtask *other = &subtasks->items[i];
        bool is_checked =
            other->guard == GUARD_RULES || other->guard == GUARD_WIDEST ||
            (other->guard == GUARD_ARGUMENTS &&
             case_settings_validate_alike(&other->settings, &subtasks->items[group].settings));
        if (counted_by >> i & 1 && other->group->points > 0 && !is_checked &&
            (i == group || !subtask_includes(subtasks, i, group)))
            return other->group;
    }
    return NULL;
}

static bool keeps_promises(const Subtasks *subtasks, const char *name)
{
    uint64_t counted_by = subtasks_counting(subtasks, name);

    for (size_t i = 0; i < subtasks->count; i++)
        if (counted_by >> i & 1 && !find_endangered(subtasks, i, counted_by))
            return true;
    return !counted_by;
}

static int widest_first(const void *a, const void *b)
{
    const Home *first = a, *second = b;

    if (first->largest != second->largest)
        return first->largest > second->largest ? -1 : 1;
    return case_name_order(second->prefix, first->prefix);
}

/* Of those with the same settings, the widest stays. */
static void keep_fit_homes(Homes *homes, const Problem *problem, const CaseSet *cases,
                           Origin origin)
{
    AUTO(Subtasks) subtasks = {0};
    size_t kept = 0;

    if (homes->count)
        subtasks_open(&subtasks, problem, cases);
    SORT(homes, widest_first);
    FOR_EACH (home, homes) {
        AUTO(Text) name = new_case_name_in(str(home->prefix), origin);
        bool is_fit = true;
        for (size_t i = 0; i < kept; i++)
            is_fit &= !case_settings_equal(&homes->items[i].settings, &home->settings);
        if (is_fit && suits_its_groups(problem, cases, name) && keeps_promises(&subtasks, name) &&
            worth_of(problem, cases, name) == WORTH_ONLY_A_LOSS)
            homes->items[kept++] = *home;
        else
            free(home->prefix);
    }
    homes->count = kept;
}

void homes_find(Homes *homes, const Problem *problem, const CaseSet *cases, Origin origin)
{
    AUTO(Text) top_name = new_case_name_in(str(""), origin);
    CaseSettings top = problem_case_settings(problem, top_name);
    bool top_suits = suits_its_groups(problem, cases, top_name);
    bool prefers_a_group = !top_suits || top.ruled_groups ||
                           (case_is_unscored(problem, top_name) && tells_cases_apart(problem));

    for (size_t i = 0; cases && i < cases->cases.count; i++) {
        const char *name = cases->cases.items[i].name;
        CaseSettings own = problem_case_settings(problem, name);
        if (case_is_public(&problem->groups, name))
            continue;
        if (!prefers_a_group && case_settings_equal(&own, &top)) {
            homes_free(homes);
            break;
        }
        add_home_of(homes, problem, cases, name, origin);
    }
    if (cases)
        keep_fit_homes(homes, problem, cases, origin);
    if (!homes->count && top_suits)
        PUSH(homes, (Home){text_copy(""), .settings = top});
}

void homes_free(Homes *homes)
{
    FOR_EACH (home, homes)
        free(home->prefix);
    free(homes->items);
    *homes = (Homes){0};
}

/* The starts of its cases' names, and its patterns without their stars. */
static Strings list_prefixes(const Subtasks *subtasks, size_t group)
{
    AUTO(Strings) all = {0};
    Strings distinct = {0};

    strings_add(&all, "");
    for (size_t i = 0; i < subtasks->scheme.cases.count; i++) {
        const char *name = subtasks->scheme.cases.items[i];
        if (!(subtasks->scheme.members[i] >> group & 1))
            continue;
        for (const char *end = path_name(name); end; end = strchr(end, '-'), end += end != NULL)
            PUSH(&all, str_copy((Str){name, (size_t)(end - name)}));
    }
    FOR_EACH (pattern, &subtasks->items[group].group->cases) {
        AUTO(Text) bare = text_replace(*pattern, "*", "");
        if (text_matches(bare, "^([[:alnum:]_][[:alnum:]_.+-]*/?)+$"))
            PUSH(&all, text_format("%s%s", bare, strchr("-/", bare[strlen(bare) - 1]) ? "" : "-"));
    }
    strings_sort(&all);
    FOR_EACH (prefix, &all)
        if (prefix == all.items || strcmp(prefix[-1], *prefix) != 0)
            strings_add(&distinct, *prefix);
    return distinct;
}

/* Of the group's stored inputs that have those settings. False if it has cases, but none such. */
static bool find_largest_alike(const Subtasks *subtasks, size_t group, const CaseSettings *settings,
                               size_t *largest)
{
    bool found = !subtasks->items[group].count;

    *largest = 0;
    for (size_t i = 0; i < subtasks->scheme.cases.count; i++) {
        if (!(subtasks->scheme.members[i] >> group & 1))
            continue;
        CaseSettings own =
            problem_case_settings(subtasks->problem, subtasks->scheme.cases.items[i]);
        if (have_same_override(&own, settings)) {
            found = true;
            *largest = MAX(*largest, subtasks->sizes[i]);
        }
    }
    return found;
}

/* A group without cases has no score to compare with. */
static Worth worth_in(const Subtasks *subtasks, uint64_t counted_by, const char *name)
{
    bool is_first = false, is_shared_out = false;

    for (size_t i = 0; i < subtasks->count; i++) {
        if (!(counted_by >> i & 1) || subtasks->items[i].group->points <= 0)
            continue;
        is_first |= !subtasks->items[i].count;
        is_shared_out |= subtasks->items[i].group->per_case;
    }
    if (is_first)
        return is_shared_out ? WORTH_A_SHARE : WORTH_ONLY_A_LOSS;
    return worth_of(subtasks->problem, subtasks->cases, name);
}

/* Why a case with that name cannot be the group's, though the group would count it; or NULL. */
static char *find_obstacle(const Subtasks *subtasks, GroupHome *place, const char *name,
                           Arena *arena)
{
    const Problem *problem = subtasks->problem;
    const Group *endangered = find_endangered(subtasks, place->group, place->counted_by);
    Error contradiction;

    if (!find_largest_alike(subtasks, place->group, &place->home.settings, &place->home.largest))
        return text_copy("`overrides` gives its cases other settings than a new one would get");
    if (endangered)
        return text_format("a new case would also count in %s, and could break its limits",
                           endangered->name);
    if (case_is_sample(name) ||
        (case_is_public(&problem->groups, name) && !subtasks->items[place->group].group->public))
        return text_copy("a new case would be public");
    Worth worth = worth_in(subtasks, place->counted_by, name);
    if (worth == WORTH_NOTHING)
        return text_copy("a new case would add points, or failing it would cost none");
    place->shares_points = worth == WORTH_A_SHARE;
    if (place->home.settings.ruled_groups &&
        !problem_narrow(problem, place->home.settings.ruled_groups, NULL, arena, &place->described,
                        &contradiction))
        return text_copy(contradiction.message);
    return NULL;
}

/* A place that fewer groups count has fewer limits that are not the group's own. */
static bool is_better(const GroupHome *place, const GroupHome *best)
{
    int more = __builtin_popcountll(place->counted_by) - __builtin_popcountll(best->counted_by);

    if (!best->counted_by || more)
        return !best->counted_by || more < 0;
    if (place->home.largest != best->home.largest)
        return place->home.largest > best->home.largest;
    return strlen(place->home.prefix) < strlen(best->home.prefix);
}

static GroupHome find_group_home(const Subtasks *subtasks, size_t group, Origin origin,
                                 Arena *arena)
{
    const Subtask *subtask = &subtasks->items[group];
    const GroupHome blank = {
        arena_keep(arena, text_copy(subtask->group->name)), group, subtask->group->points,
        .is_widest = subtask->guard == GUARD_WIDEST,
        .twin = subtask->twin ? arena_keep(arena, text_copy(subtask->twin->name)) : NULL};
    const Strings prefixes = strings_keep(arena, list_prefixes(subtasks, group));
    GroupHome best = blank, refused = blank;

    if (subtask->guard == GUARD_NONE) {
        refused.obstacle = "neither a `where` nor validator arguments of its own say which inputs "
                           "it allows, so a new case could break its limits";
        return refused;
    }
    FOR_EACH (prefix, &prefixes) {
        AUTO(Text) name = new_case_name_in(str(*prefix), origin);
        AUTO(Text) other_hash = text_replace(name, "00000000", "ffffffff");
        GroupHome place = blank;
        place.home = (Home){*prefix, problem_case_settings(subtasks->problem, name), 0};
        place.counted_by = subtasks_counting(subtasks, name);
        if (!(place.counted_by >> group & 1) ||
            place.counted_by != subtasks_counting(subtasks, other_hash) ||
            (best.counted_by == place.counted_by &&
             case_settings_equal(&best.home.settings, &place.home.settings) &&
             strlen(*prefix) >= strlen(best.home.prefix)))
            continue;
        char *obstacle = find_obstacle(subtasks, &place, name, arena);
        place.obstacle = obstacle ? arena_keep(arena, obstacle) : NULL;
        GroupHome *rival = obstacle ? &refused : &best;
        if (is_better(&place, rival))
            *rival = place;
    }
    if (best.counted_by)
        return best;
    best.obstacle = refused.obstacle ? refused.obstacle
                                     : "its `cases` would not match a new name; add a pattern "
                                       "that ends in *";
    return best;
}

void group_homes_find(GroupHomes *homes, const Problem *problem, const CaseSet *cases,
                      Origin origin)
{
    static const CaseSet no_cases;
    AUTO(Subtasks) subtasks = {0};

    subtasks_open(&subtasks, problem, cases ? cases : &no_cases);
    for (size_t i = 0; i < subtasks.count; i++)
        if (subtasks.items[i].group->points > 0)
            PUSH(homes, find_group_home(&subtasks, i, origin, &homes->arena));
}

void group_homes_free(GroupHomes *homes)
{
    free(homes->items);
    arena_free(&homes->arena);
    *homes = (GroupHomes){0};
}
