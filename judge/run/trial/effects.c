#include "run/trial/effects.h"

#include "base/unicode.h"
#include "run/trial/compare.h"
#include "workspace/config/values.h"

#include <sys/wait.h>

int case_status(const Problem *problem, const Case *item)
{
    return extras_have(&item->extras, EXTRA_STATUS) ? item->extras.status : problem->rules.status;
}

bool ending_is_orderly(const RunFacts *facts, int wanted_status)
{
    return wanted_status ? !facts->stop && WIFEXITED(facts->status) : run_exited_with(facts, 0);
}

static void reject(Ruling *ruling, const char *what, const char *why)
{
    ruling->right = false;
    ruling->share = 0;
    buf_resize(&ruling->reason, 0);
    utf8_escape(&ruling->reason, str(what), false);
    buf_append(&ruling->reason, str(why));
    buf_set(&ruling->for_team, buf_view(&ruling->reason));
}

/* Text is compared by its lines, and anything else by its bytes. */
static bool compare(const Comparison *usual, const char *what, const Blob *expected,
                    const Blob *got, Ruling *ruling, Difference *difference, Error *err)
{
    Str text = blob_view(expected);
    Comparison how = *usual;
    AUTO(Buf) reason = {0};
    bool same;

    how.any = how.prompts = false;
    how.lines = !how.exact;
    if ((text.length && memchr(text.data, '\0', text.length)) || !utf8_is_valid(text))
        how = (Comparison){.exact = true};
    if (!compare_texts(&how, expected, got, &same, &reason, err))
        return false;
    AUTO(Text) why = text_format(": %s", buf_text(&reason));
    if (!same) {
        reject(ruling, what, why);
        *difference = (Difference){expected, got, how};
    }
    return true;
}

bool effects_judge(const Problem *problem, const Case *item, const Runner *runner, Ruling *ruling,
                   Difference *difference, Error *err)
{
    const Comparison *how = problem_comparison(problem, &item->settings);
    int wanted = case_status(problem, item), status = WEXITSTATUS(runner->facts.status);

    if (wanted != STATUS_ANY && wanted != status) {
        AUTO(Text) why = text_format("it must exit with %d, but exits with %d", wanted, status);
        reject(ruling, "", why);
        return true;
    }
    if (extras_have(&item->extras, EXTRA_ERRORS) &&
        !compare(how, "standard error", &item->extras.errors, &runner->errors, ruling, difference,
                 err))
        return false;
    FOR_EACH (file, &item->extras.expected) {
        const CaseFile *left = case_files_find(&runner->left, file->name);
        if (ruling->right && !left)
            reject(ruling, file->name, " is not there afterwards, or is a link");
        else if (ruling->right && !compare(how, file->name, &file->contents, &left->contents,
                                           ruling, difference, err))
            return false;
    }
    return true;
}
