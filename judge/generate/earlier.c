#include "generate/earlier.h"

#include "description/generate/generate.h"
#include "generate/makers.h"

#include <stdio.h>
#include <sys/stat.h>

bool record_is_drawn_earlier(const Problem *problem, const Record *record)
{
    return problem_draws(problem) && record->origin == ORIGIN_GENERATED && !record->generator &&
           record->draw < DRAW_VERSION;
}

static bool is_newer(const char *folder, const char *name, const struct stat *than)
{
    AUTO(Text) path = path_join(folder, name);
    struct stat status;

    return stat(path, &status) != 0 || status.st_mtim.tv_sec > than->st_mtim.tv_sec ||
           (status.st_mtim.tv_sec == than->st_mtim.tv_sec &&
            status.st_mtim.tv_nsec > than->st_mtim.tv_nsec);
}

/* A manifest may have only one stamp for the description and the validators together. Then the
 * files' times tell which was edited. */
static bool only_validators_are_newer(const Roles *roles, const char *folder)
{
    const char *workspace = roles->host->config->folder;
    AUTO(Text) path = path_join(folder, MANIFEST_NAME MANIFEST_EXTENSION);
    const ProgramSpec *spec;
    struct stat manifest;

    if (!workspace || stat(path, &manifest) != 0 || is_newer(workspace, "config.yaml", &manifest))
        return false;
    for (size_t i = 0; (spec = problem_program(roles->problem, ROLE_VALIDATOR, i)); i++)
        FOR_EACH (source, &spec->sources)
            if (is_newer(workspace, *source, &manifest))
                return true;
    return false;
}

bool description_is_unchanged(const Roles *roles, const char *folder, const Manifest *manifest)
{
    if (!problem_draws(roles->problem))
        return false;
    return stamp_equal(description_stamp(roles->problem), manifest->description) ||
           (stamp_equal(manifest->description, manifest->generator) &&
            only_validators_are_newer(roles, folder));
}

void earlier_measure(Roles *roles, const Recipe *recipe, const Blob *input, Undersize *undersize)
{
    /* Only a short input is worth a new draw, and two small draws may differ widely by chance. */
    enum { SHORT_INPUT = 32 * KIB, LEAST_FACTOR = 20, LEAST_SIZE = 90 };
    AUTO(Blob) fresh = {0};
    Error unbuilt;

    if (input->size >= SHORT_INPUT || recipe->size < LEAST_SIZE ||
        !draw_planned(roles, recipe, (Stamp){0}, &fresh, &(Undersize){0}, &unbuilt))
        return;
    size_t then = str_count_tokens(blob_view(input)), now = str_count_tokens(blob_view(&fresh));
    if (now > LEAST_FACTOR * then && fresh.size > LEAST_FACTOR * input->size)
        snprintf(undersize->text, sizeof undersize->text,
                 "an earlier release drew %zu values, where this one draws %zu; `gauntlet gen "
                 "--force` makes it again",
                 then, now);
}

/* Every default plan has had the lines `smallest` and `large`, and none has had rules or inputs. */
static bool follows_earlier_default(const Problem *problem, int64_t seed, const Manifest *manifest)
{
    const Record *first = manifest_find(manifest, "smallest-001");
    bool has_earlier = false;

    FOR_EACH (record, &manifest->records) {
        if (record->origin == ORIGIN_LISTED || record->arguments.count || record->generator)
            return false;
        has_earlier |= record_is_drawn_earlier(problem, record);
    }
    return has_earlier && first && manifest_find(manifest, "large-001") &&
           first->seed == (int64_t)(derive_number(seed, "smallest", 0) & SEED_MASK);
}

void plan_expand_as_stored(Plan *plan, const Problem *problem, int64_t seed,
                           const Manifest *manifest)
{
    if (!problem->has_default_plan || !follows_earlier_default(problem, seed, manifest)) {
        plan_expand(plan, problem, seed);
        return;
    }
    Problem samples_alone = *problem;
    samples_alone.tests.count = 0;
    plan_expand(plan, &samples_alone, seed);
    FOR_EACH (record, &manifest->records) {
        if (record->origin != ORIGIN_GENERATED)
            continue;
        PlanEntry *line = arena_allocate(&plan->arena, 1, sizeof *line);
        *line = (PlanEntry){record->name,
                            record->family,
                            1,
                            {record->size, record->size},
                            .place = problem->tests.items->place};
        PUSH(&plan->cases, (PlannedCase){{record->name, ORIGIN_GENERATED, record->family,
                                          record->seed, .size = record->size},
                                         .place = line->place,
                                         .line = line});
    }
}
