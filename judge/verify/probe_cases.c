#include "verify/probe_cases.h"

#include "base/clock.h"
#include "base/paths.h"

#include <sys/stat.h>

/* A larger case is taken only to have FEWEST_CASES. */
enum { SMALL_BYTES = 16 * KIB, FEWEST_CASES = 3 };
/* In one round of choosing, so that equal answers do not have all the cases read. */
enum { MOST_LOOKED_AT = 200 };

typedef struct {
    int64_t size;
    size_t index;
} SizedCase;

static int64_t stored_size(const CaseSet *cases, const char *file)
{
    AUTO(Text) path = file ? path_join(cases->folder, file) : NULL;
    struct stat status;

    return path && stat(path, &status) == 0 ? status.st_size : 0;
}

int64_t probe_case_size(const CaseSet *cases, size_t index)
{
    return stored_size(cases, cases->cases.items[index].input) +
           stored_size(cases, cases->cases.items[index].answer);
}

static int by_size_then_index(const void *a, const void *b)
{
    const SizedCase *one = a, *other = b;

    if (one->size != other->size)
        return one->size < other->size ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

CaseIndices probe_cases_by_size(const Verification *result)
{
    const StoredCases *cases = &result->cases.cases;
    ARRAY(SizedCase) sized = {0};
    CaseIndices indices = {0};

    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].input && !cases->items[i].test && !result->audits[i].flaw)
            PUSH(&sized, (SizedCase){probe_case_size(&result->cases, i), i});
    SORT(&sized, by_size_then_index);
    FOR_EACH (item, &sized)
        PUSH(&indices, item->index);
    free(sized.items);
    return indices;
}

typedef struct {
    const Verification *result;
    const CaseIndices *by_size;
    bool *is_chosen; /* For each of those. */
    size_t count;
    Strings inputs, answers; /* The stamps of those that are. */
} Choice;

static bool try_to_choose(Choice *choice, size_t rank, bool needs_new_answer)
{
    const CaseSet *cases = &choice->result->cases;
    const size_t index = choice->by_size->items[rank];
    const char *input = choice->result->audits[index].input.hex;
    AUTO(Blob) answer = {0};
    Stamp stamp = {{0}};
    Error told_elsewhere;

    if (strings_contain(&choice->inputs, input))
        return false;
    if (needs_new_answer &&
        (!cases->cases.items[index].answer ||
         !case_load_answer(cases, &cases->cases.items[index], &answer, &told_elsewhere) ||
         !stamp_blob(&answer, &stamp, &told_elsewhere) ||
         strings_contain(&choice->answers, stamp.hex)))
        return false;
    strings_add(&choice->inputs, input);
    strings_add(&choice->answers, stamp.hex);
    choice->count++;
    return choice->is_chosen[rank] = true;
}

/* Until there are `wanted` in all. */
static void choose_between(Choice *choice, size_t from, size_t end, size_t wanted,
                           bool needs_new_answer)
{
    for (size_t rank = from; rank < MIN(end, from + MOST_LOOKED_AT) && choice->count < wanted;
         rank++)
        try_to_choose(choice, rank, needs_new_answer);
}

static void cover_settings(Choice *choice, const Problem *problem, size_t most,
                           bool (*alike)(const CaseSettings *, const CaseSettings *))
{
    const CaseIndices *by_size = choice->by_size;
    ARRAY(CaseSettings) covered = {0};

    for (int adds = 0; adds < 2; adds++)
        for (size_t rank = 0; rank < by_size->count && most; rank++) {
            const char *name = choice->result->cases.cases.items[by_size->items[rank]].name;
            if (!adds && !choice->is_chosen[rank])
                continue;
            if (adds &&
                probe_case_size(&choice->result->cases, by_size->items[rank]) > BLOB_MEMORY_LIMIT)
                break;
            CaseSettings settings = problem_case_settings(problem, name);
            bool is_new = true;
            FOR_EACH (other, &covered)
                is_new &= !alike(other, &settings);
            if (!is_new)
                continue;
            PUSH(&covered, settings);
            choice->is_chosen[rank] = true;
            most -= (size_t)adds;
        }
    free(covered.items);
}

CaseIndices probe_cases_choose(const Problem *problem, const Verification *result,
                               const CaseIndices *by_size, size_t count,
                               bool (*alike)(const CaseSettings *, const CaseSettings *))
{
    Choice choice = {result, by_size, .is_chosen = allocate(by_size->count, sizeof(bool))};
    const size_t spread = count / 2;
    CaseIndices chosen = {0};
    size_t small = 0;

    while (small < by_size->count &&
           probe_case_size(&result->cases, by_size->items[small]) <= SMALL_BYTES)
        small++;
    choose_between(&choice, 0, small, count - spread, true);
    for (size_t i = 1; i <= spread; i++)
        choose_between(&choice, small * i / (spread + 1), small, choice.count + 1, true);
    choose_between(&choice, 0, small, count, true);
    choose_between(&choice, 0, small, count, false);
    choose_between(&choice, small, by_size->count, MIN(count, FEWEST_CASES), false);
    cover_settings(&choice, problem, count, alike);
    for (size_t rank = 0; rank < by_size->count; rank++)
        if (choice.is_chosen[rank])
            PUSH(&chosen, by_size->items[rank]);
    free(choice.is_chosen);
    strings_free(&choice.inputs);
    strings_free(&choice.answers);
    return chosen;
}

bool probes_are_cheap(const RoleProgram *program)
{
    const Language *language = program->source.language;

    return language_can(language, ABILITY_QUICK_START) ||
           (language->compile.count && !language->heap_reserve && language->time_factor <= 1 &&
            !language->validates_only);
}

/* A kit program's limit is for its server, which may outlive the probes. */
Limits probes_shorten_limits(RoleProgram *program)
{
    Limits *limits = &program->runner.limits;
    const Limits usual = *limits;

    if (!program->source.kit) {
        limits->time = MIN(usual.time, probes_are_cheap(program) ? SECOND / 2 : 2 * SECOND);
        limits->output = 16 * MIB;
    }
    return usual;
}
