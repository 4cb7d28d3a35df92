#include "search/mutation/stakes.h"

#include "workspace/cases/names.h"

/* A new case goes where the folder's order puts it, since a group may stop at its first failure. */
Prospect prospect_of(const Problem *problem, const Strings *stored, const Strings *added)
{
    size_t count = stored->count + added->count;
    Prospect prospect = {.stored = stored->count,
                         .positions = allocate(count, sizeof(size_t)),
                         .outcomes = allocate(count, sizeof(Outcome))};
    Strings names = {allocate(count, sizeof(char *)), count, count};

    for (size_t i = 0; i < stored->count; i++)
        prospect.positions[i] = i;
    for (size_t i = 0; i < added->count; i++) {
        size_t known = stored->count + i, position = 0;
        for (size_t j = 0; j < known; j++) {
            const char *other =
                j < stored->count ? stored->items[j] : added->items[j - stored->count];
            position += case_name_order(other, added->items[i]) <= 0;
        }
        for (size_t j = 0; j < known; j++)
            prospect.positions[j] += prospect.positions[j] >= position;
        prospect.positions[known] = position;
    }
    for (size_t i = 0; i < count; i++)
        names.items[prospect.positions[i]] =
            text_copy(i < stored->count ? stored->items[i] : added->items[i - stored->count]);
    prospect.scheme = scheme_of(problem->groups, problem->graders, names);
    return prospect;
}

const Outcome *prospect_outcomes(const Prospect *prospect, const Outcome *stored,
                                 const Outcome *added)
{
    for (size_t i = 0; i < prospect->scheme.cases.count; i++)
        prospect->outcomes[prospect->positions[i]] =
            i < prospect->stored ? stored[i] : added[i - prospect->stored];
    return prospect->outcomes;
}

void prospect_free(Prospect *prospect)
{
    scheme_free(&prospect->scheme);
    free(prospect->positions);
    free(prospect->outcomes);
}

double place_score(const Destination *place, const Outcome *stored, Outcome added)
{
    return scheme_score(&place->prospect.scheme,
                        prospect_outcomes(&place->prospect, stored, &added));
}

static uint64_t add_stake(Stakes *stakes, Str name)
{
    if (stakes->groups.count == MOST_GROUPS)
        return 0;
    PUSH(&stakes->groups, str_copy(name));
    return UINT64_C(1) << (stakes->groups.count - 1);
}

static Destination *place_at(Stakes *stakes, const Home *home)
{
    FOR_EACH (place, &stakes->places)
        if (!strcmp(place->home.prefix, home->prefix))
            return place;
    char *name = new_case_name_in(str(home->prefix), ORIGIN_HARDEN);
    PUSH(&stakes->places,
         (Destination){*home, .case_name = name,
                       .prospect =
                           prospect_of(stakes->problem, &stakes->scheme.cases, STRINGS(name))});
    return &stakes->places.items[stakes->places.count - 1];
}

static int widest_first(const void *a, const void *b)
{
    const Destination *first = a, *second = b;

    if (first->is_widest != second->is_widest)
        return first->is_widest ? -1 : 1;
    return first->own > second->own ? -1 : 1;
}

/* Weak cases say little of a group's limits, so a later group is taken to be a wider one. Only if
 * none is known to be the widest is that the one with the largest input. */
static void sort_places(Stakes *stakes)
{
    Destination *widest = stakes->places.items;

    FOR_EACH (place, &stakes->places)
        if (!widest->is_widest && (place->is_widest || place->home.largest >= widest->home.largest))
            widest = place;
    if (widest)
        widest->is_widest = true;
    SORT(&stakes->places, widest_first);
}

/* Nothing that can be checked tells twins apart, so a program that fails one may be right for the
 * other. It holds them only together. */
static void stake_groups(Stakes *stakes, const GroupHomes *homes)
{
    const Scheme *scheme = &stakes->scheme;

    FOR_EACH (group, &scheme->groups)
        add_stake(stakes, str(group->name));
    for (size_t i = 0; i < scheme->cases.count; i++)
        stakes->of_case[i] = scheme->members[i] | scheme->required_by[i];
    FOR_EACH (home, homes) {
        if (home->obstacle)
            continue;
        Destination *place = place_at(stakes, &home->home);
        const Prospect *prospect = &place->prospect;
        place->described = home->described;
        place->is_widest |= home->is_widest;
        place->home.largest = MAX(place->home.largest, home->home.largest);
        place->own |= UINT64_C(1) << home->group;
        place->reach =
            home->counted_by | prospect->scheme.required_by[prospect->positions[prospect->stored]];
        const Group *twin = home->twin ? groups_find(&scheme->groups, home->twin) : NULL;
        for (size_t i = 0; twin && !home->described && i < scheme->cases.count; i++)
            if (scheme->members[i] >> (twin - scheme->groups.items) & 1)
                stakes->of_case[i] |= UINT64_C(1) << home->group;
    }
    sort_places(stakes);
}

/* Graders may take the best of several folders, so each home's folder is a stake by itself. */
static void stake_folders(Stakes *stakes, const Homes *homes)
{
    FOR_EACH (home, homes) {
        if (!text_starts_with(home->prefix, "secret/") || !text_ends_with(home->prefix, "/") ||
            !strcmp(home->prefix, "secret/"))
            continue;
        Destination *place = place_at(stakes, home);
        AUTO(Text) folder = path_parent(place->case_name);
        place->own = place->reach = add_stake(stakes, str(path_below(folder, "secret")));
        for (size_t i = 0; i < stakes->scheme.cases.count; i++)
            if (text_starts_with(stakes->scheme.cases.items[i], home->prefix))
                stakes->of_case[i] |= place->own;
    }
}

Stakes stakes_of(const Problem *problem, const Strings *case_names, const GroupHomes *of_groups,
                 const Homes *general)
{
    Strings names = {0};

    strings_add_all(&names, case_names);
    Stakes stakes = {problem, scheme_of(problem->groups, problem->graders, names),
                     .of_case = allocate(case_names->count, sizeof(uint64_t))};
    if (stakes.scheme.group_nodes && stakes.scheme.groups.count == 1)
        stake_folders(&stakes, general);
    else
        stake_groups(&stakes, of_groups);
    if (!stakes.places.count) {
        strings_free(&stakes.groups);
        stakes.whole = 1;
        FOR_EACH (home, general)
            place_at(&stakes, home)->own = stakes.whole;
    }
    FOR_EACH (place, &stakes.places)
        stakes.all |= place->own;
    FOR_EACH (place, &stakes.places)
        place->reach = (place->reach | stakes.whole) & stakes.all;
    for (size_t i = 0; i < case_names->count; i++)
        stakes.of_case[i] = (stakes.of_case[i] | stakes.whole) & stakes.all;
    return stakes;
}

uint64_t stakes_held(const Stakes *stakes, const Outcome *outcomes)
{
    const Scheme *scheme = &stakes->scheme;
    uint64_t held = stakes->all;

    for (size_t i = 0; i < scheme->cases.count; i++)
        if (outcomes[i].verdict != VERDICT_AC)
            held &= ~stakes->of_case[i];
    if (stakes->whole)
        return held;
    if (scheme->group_nodes)
        return scheme_score(scheme, outcomes) > 0 ? held : 0;
    for (size_t group = 0; group < scheme->groups.count; group++)
        if (held >> group & 1 && scheme_group_points(scheme, group, outcomes) <= 0)
            held &= ~(UINT64_C(1) << group);
    return held;
}

Strings stakes_names(const Stakes *stakes, uint64_t some)
{
    Strings names = {0};

    for (size_t i = 0; i < stakes->groups.count; i++)
        if (some >> i & 1)
            strings_add(&names, stakes->groups.items[i]);
    return names;
}

void stakes_free(Stakes *stakes)
{
    FOR_EACH (place, &stakes->places) {
        free(place->case_name);
        prospect_free(&place->prospect);
    }
    free(stakes->places.items);
    free(stakes->of_case);
    strings_free(&stakes->groups);
    scheme_free(&stakes->scheme);
}
