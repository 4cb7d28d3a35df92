#include "cli/verify.h"

#include "report/json.h"
#include "report/terminal.h"
#include "report/verification.h"
#include "search/audit/beyond.h"
#include "verify/verify.h"

bool run_verify(Invocation *call, Error *err)
{
    AUTO(Json) reports = json_array();
    Problems problems = {0};

    if (!open_problems(call, &problems, err))
        return false;
    FOR_EACH (problem, &problems) {
        AUTO(Roles) roles = {.host = &call->host, .problem = *problem};
        AUTO(Verification) result = {0};
        if (!verify_run(&roles, call->options.all ? SKIP_NOTHING : SKIP_AFTER_THREE_TIMEOUTS,
                        &result, err))
            return false;
        if (call->options.search_time &&
            !search_beyond_cases(&roles, seed_or_fresh(call), call->options.search_time, &result,
                                 err))
            return false;
        call->status |= result.flaws.count || holes_count_flaws(&result.holes);
        if (call->options.json) {
            json_array_append_new(reports, verification_json(*problem, &result));
            continue;
        }
        say("%s", problem > problems.items ? "\n" : "");
        verification_print(*problem, &call->host.sandbox, &result);
    }
    if (call->options.json)
        json_print_problems(&call->host.sandbox, !call->status, reports);
    return true;
}
