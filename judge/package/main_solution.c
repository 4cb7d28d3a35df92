#include "package/main_solution.h"

#include "grade/submission/build.h"
#include "grade/submission/programs.h"

bool main_solution_build(const Imported *imported, Roles *roles, Program *program, Error *err)
{
    AUTO(Text) path = path_join(roles->problem->submissions, imported->main_solution);
    AUTO(Submissions) found = {0};

    return submissions_find_one(&found, roles, path, err) &&
           submission_build(roles->host, found.items, program, err) &&
           (!program->complaint ||
            error_usage(err, "the main solution does not compile:\n%s", program->complaint));
}
