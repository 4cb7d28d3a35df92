#include "package/icpc/added_points.h"

#include "grade/results/score.h"
#include "package/icpc/constants.h"
#include "package/icpc/import.h"

typedef struct {
    Imported imported;
    Contents files;
    Package package;
    Scheme scheme; /* Only if the package is scored. */
} Reading;

static void reading_free(Reading *reading)
{
    scheme_free(&reading->scheme);
    package_close(&reading->package);
    contents_free(&reading->files);
    imported_free(&reading->imported);
}
DEFINE_AUTO(Reading, reading_free)

static void drop_files(Contents *files, const Strings *names)
{
    size_t kept = 0;

    FOR_EACH (entry, &files->entries) {
        if (strings_contain(names, entry->name)) {
            free(entry->name);
            free(entry->location);
        } else {
            files->entries.items[kept++] = *entry;
        }
    }
    files->entries.count = kept;
}

static bool read_with(const Addition *addition, const Strings *inputs, Reading *reading, Error *err)
{
    Problem *problem = &reading->imported.problem;
    Strings names = {0};

    *problem = problem_defaults(addition->roles->problem->name);
    reading->files.imported = &reading->imported;
    if (!contest_list(addition->contest, 0, &reading->files, err))
        return false;
    drop_files(&reading->files, addition->leftovers);
    if (!package_open(&reading->package, &reading->files, err))
        return false;
    if (!reading->package.scoring)
        return true;
    if (!constants_apply(&reading->package, err) ||
        !icpc_read_scoring(&reading->package, addition->roles->host, inputs, err))
        return false;
    if (problem->groups.count > MOST_GROUPS)
        return error_usage(err, "%s has more than %d groups", addition->path, MOST_GROUPS);
    strings_add_all(&names, &reading->package.cases);
    reading->scheme = scheme_of(problem->groups, problem->graders, names);
    return true;
}

static const CaseSettings *settings_of(const Package *package, const char *name)
{
    FOR_EACH (known, &package->cases)
        if (!strcmp(*known, name))
            return &package->case_settings[known - package->cases.items];
    return NULL;
}

/* Whether a case's full mark shrinks, while the validator gives points, and not a share of it. */
static bool outdates_validator(const Package *before, const Package *after)
{
    bool gives_points = before->checker_scores;

    FOR_EACH (entry, &before->files->entries)
        gives_points |= text_starts_with(entry->name, "output_validator") &&
                        entry_contains(entry, "score.txt", false);
    for (size_t i = 0; gives_points && i < before->cases.count; i++) {
        const CaseSettings *later = settings_of(after, before->cases.items[i]);
        if (later && later->full_points != before->case_settings[i].full_points)
            return true;
    }
    return false;
}

/* Of a solution that passes the samples and what is in that folder, except for one case. */
static double score_of(const Scheme *scheme, const char *passed, const char *except)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, scheme->cases.count, sizeof *outcomes);

    for (size_t i = 0; i < scheme->cases.count; i++) {
        const char *name = scheme->cases.items[i];
        bool passes =
            (path_within(name, "sample") || path_within(name, passed)) && strcmp(name, except) != 0;
        outcomes[i] = (Outcome){passes ? VERDICT_AC : VERDICT_WA, .score = passes};
    }
    return scheme_score(scheme, outcomes);
}

/* Where the best group counts, a lesser one matters only to those who fail the others. */
static bool costs_points(const Scheme *scheme, const char *folder, const char *name)
{
    return score_of(scheme, "secret", name) < score_of(scheme, "secret", "") ||
           score_of(scheme, folder, name) < score_of(scheme, folder, "");
}

bool added_points_check(const Addition *addition, Error *err)
{
    const char *folder = addition->folder;
    AUTO(Text) first = path_join(folder, addition->names->items[0]);
    AUTO(Strings) inputs = {0};
    AUTO(Reading) before = {0};
    AUTO(Reading) after = {0};

    FOR_EACH (name, addition->names)
        PUSH(&inputs, text_format("data/%s/%s.in", folder, *name));
    if (!read_with(addition, &(Strings){0}, &before, err))
        return false;
    if (!before.package.scoring)
        return true;
    if (!read_with(addition, &inputs, &after, err))
        return error_wrap(err, "with new cases in data/%s", folder);
    /* What passing every case gives, for that may lie beyond the range that the package states. */
    double most = score_of(&before.scheme, "secret", ""),
           new_most = score_of(&after.scheme, "secret", "");
    if (new_most != most)
        return error_usage(err,
                           "%s: new cases in data/%s would change its maximum from %g to %g; name "
                           "another group with --group, or first have that folder score the least "
                           "or the average of its cases",
                           addition->path, folder, most, new_most);
    if (outdates_validator(&before.package, &after.package))
        return error_usage(err,
                           "%s: data/%s adds up the points that the output validator gives, so new "
                           "cases there would change its maximum",
                           addition->path, folder);
    return costs_points(&after.scheme, folder, first) ||
           error_usage(err,
                       "%s: failing a new case in data/%s would cost no points; name another "
                       "group with --group",
                       addition->path, folder);
}
