#include "cli/describe.h"

#include "base/json.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"
#include "description/infer/infer.h"
#include "report/json.h"
#include "report/terminal.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "run/problem/stated.h"
#include "statement/reading/comments.h"
#include "workspace/cases/case.h"

static bool names_problem(const Invocation *call)
{
    const char *first = call->operands.items[0];

    return call->operands.count == 1 && !path_is_file(first) && !strpbrk(first, "./") &&
           strcmp(first, "-") != 0;
}

static bool gather(Invocation *call, Examples *examples, Error *err)
{
    if (call->problem_is_named)
        return examples_add_stored(examples, &call->roles, SIZE_MAX, err);
    FOR_EACH (path, &call->operands) {
        AUTO(Case) item = {0};
        if (!case_load_file(&call->problem, *path, &item, err))
            return false;
        examples_add(examples, *path, blob_view(&item.input));
    }
    return true;
}

static json_t *statement_json(const Statement *statement)
{
    const Page *page = &statement->page;
    AUTO(Strings) comparison = answers_comparison_words(&statement->answers);
    json_t *result = report_header_json(NULL, NULL);

    json_put(result, "description", json_text(statement->description));
    json_put(result, "samples", json_integer((json_int_t)page->samples.count));
    json_put(result, "unread", json_texts(&statement->unread));
    json_put(result, "time_limit_seconds",
             page->time_limit > 0 ? json_real(page->time_limit) : json_null());
    json_put(result, "memory_limit_bytes",
             page->memory_limit ? json_integer(page->memory_limit) : json_null());
    json_put(result, "compare", json_texts(&comparison));
    json_put(result, "checker_needed", json_text(statement->answers.several));
    return result;
}

static void print_statement(Invocation *call, const Statement *statement)
{
    AUTO(Buf) comments = {0};

    comments_write_cautions(statement, &comments);
    comments_write_settings(statement, &comments);
    if (call->options.json)
        json_print(statement_json(statement));
    else
        say("%s%s", statement->description, buf_text(&comments));
    call->status = statement->unread.count > 0;
}

/* Whether the problem's statement has given the description. */
static bool describe_by_statement(Invocation *call)
{
    Statement statement;
    Error why;

    if (!call->problem.statement || call->problem.described)
        return false;
    if (!stated_read(&call->roles, SIZE_MAX, &call->config.arena, &statement, &why)) {
        host_note(&call->host,
                  "This is inferred from the cases, and not read from the statement: %s",
                  why.message);
        return false;
    }
    print_statement(call, &statement);
    return true;
}

bool run_describe(Invocation *call, Error *err)
{
    AUTO(Examples) examples = {0};
    AUTO(Buf) text = {0};

    if (!call->options.statement == !call->operands.count)
        return usage_error(call, err);
    if (call->options.statement) {
        if (!given_statement_read(&call->statement, &call->options, err))
            return false;
        print_statement(call, &call->statement.read);
        return true;
    }
    if (names_problem(call) && !open_problem(call, err))
        return false;
    if (describe_by_statement(call))
        return true;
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
