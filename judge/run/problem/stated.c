#include "run/problem/stated.h"

#include "description/infer/examples.h"
#include "description/parse.h"
#include "description/validate.h"
#include "run/problem/load_case.h"
#include "statement/reading/file.h"
#include "workspace/cases/names.h"

/* The reader tries each of its readings on all the samples. */
enum { MOST_SAMPLES = 8, LARGEST_SAMPLE = 64 * KIB };
/* Where validators have the last word, reading larger cases is not worth a search's time. */
enum { LARGEST_CHECKED_CASE = 128 * KIB };

/* With single spaces, and every line ended. Empty if it is too large. */
static bool load_tidy(const CaseSet *set, const StoredCase *item, size_t largest, Examples *tidy,
                      Error *err)
{
    AUTO(Blob) input = {0};

    if (!case_load_input(set, item, &input, err))
        return false;
    if (input.size <= largest)
        examples_add(tidy, item->name, blob_view(&input));
    return true;
}

static bool add_samples(const CaseSet *set, Arena *arena, StatementSamples *samples, Error *err)
{
    AUTO(Examples) inputs = {0};

    FOR_EACH (item, &set->cases)
        if (case_is_sample(item->name) && inputs.count < MOST_SAMPLES &&
            !load_tidy(set, item, LARGEST_SAMPLE, &inputs, err))
            return false;
    FOR_EACH (input, &inputs)
        ARENA_PUSH(arena, samples,
                   (StatementSample){.input = arena_keep(arena, buf_take(&input->text))});
    return true;
}

static bool accepts_cases(const char *text, const CaseSet *set, size_t largest, Error *err)
{
    AUTO(Arena) arena = {0};
    const Description *description;

    if (!description_parse((DescriptionText){text, "the description", {1, 1}}, NULL, &arena,
                           &description, err))
        return false;
    FOR_EACH (item, &set->cases) {
        AUTO(Examples) input = {0};
        AUTO(Instance) instance = instance_new(description);
        AUTO(Buf) objection = {0};
        if (!load_tidy(set, item, largest, &input, err))
            return false;
        if (input.count &&
            !description_validate(&instance, buf_view(&input.items[0].text), &objection))
            return error_usage(err, "what was read in it rejects the case %s:%s", item->name,
                               buf_text(&objection));
    }
    return true;
}

bool stated_read(Roles *roles, size_t largest, Arena *arena, Statement *statement, Error *why)
{
    const Problem *problem = roles->problem;
    StatementFile file = {0};
    AUTO(CaseSet) set = {0};

    if (!problem->statement)
        return error_usage(why, "%s has no `statement`", problem->name);
    AUTO(Text) path = path_join(roles->host->config->folder, problem->statement);
    if (!roles_open_cases(roles, &set, why) || !statement_file_load(path, arena, &file, why) ||
        !add_samples(&set, arena, &file.more_samples, why))
        return false;
    file.name = problem->statement;
    return statement_read(&file, arena, statement, why) &&
           accepts_cases(statement->description, &set, largest, why);
}

bool stated_read_if_safe(Roles *roles, size_t largest, Arena *arena, Statement *statement,
                         Error *why)
{
    return stated_read(roles, largest, arena, statement, why) &&
           (problem_has(roles->problem, ROLE_VALIDATOR) || !statement->unread.count ||
            error_usage(why, "no validator sees to what was not understood in it, such as: %s",
                        statement->unread.items[0]));
}

bool problem_take_stated(Problem *problem, Roles *roles, Arena *arena, Error *err)
{
    bool has_validators = problem_has(problem, ROLE_VALIDATOR);
    Statement statement;
    Error why;

    if (!problem->statement || problem_generates(problem) || problem_has(problem, ROLE_EDITOR))
        return true;
    if (!stated_read_if_safe(roles, has_validators ? LARGEST_CHECKED_CASE : SIZE_MAX, arena,
                             &statement, &why)) {
        host_note(roles->host, "The statement of %s gives no description to use: %s", problem->name,
                  why.message);
        return true;
    }
    host_note(roles->host, "%s has no `input`, so one is read from its statement%s", problem->name,
              has_validators ? ", and its validators check what that makes" : "");
    memset(&problem->tests, 0, sizeof problem->tests);
    problem->is_guessed = has_validators;
    problem->is_from_statement = true;
    problem->unread = statement.unread;
    problem->story = statement.page.sections[SECTION_STORY];
    return problem_describe(problem,
                            (DescriptionText){statement.description, "the description", {1, 1}},
                            NULL, arena, err);
}
