#include "cli/describe.h"

#include "base/json.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"
#include "description/infer/infer.h"
#include "report/json.h"
#include "report/terminal.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "workspace/cases/case.h"

static bool gather(Invocation *call, Examples *examples, Error *err)
{
    const char *first = call->operands.items[0];

    if (call->operands.count == 1 && !path_is_file(first) && !strpbrk(first, "./") &&
        strcmp(first, "-") != 0)
        return open_problem(call, err) &&
               examples_add_stored(examples, &call->roles, SIZE_MAX, err);
    FOR_EACH (path, &call->operands) {
        AUTO(Case) item = {0};
        if (!case_load_file(&call->problem, *path, &item, err))
            return false;
        examples_add(examples, *path, blob_view(&item.input));
    }
    return true;
}

bool run_describe(Invocation *call, Error *err)
{
    AUTO(Examples) examples = {0};
    AUTO(Buf) text = {0};

    if (!gather(call, &examples, err) || !description_infer(&examples, INFER_ROUNDED, &text, err))
        return false;
    if (call->options.json) {
        json_t *result = report_header_json(NULL, NULL);
        json_put(result, "inputs", json_integer((json_int_t)examples.count));
        json_put(result, "description", json_bytes(buf_view(&text)));
        json_print(result);
    } else {
        say("%s", buf_text(&text));
    }
    return true;
}
