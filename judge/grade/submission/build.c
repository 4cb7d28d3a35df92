#include "grade/submission/build.h"

static bool build_as(Host *host, const Submission *submission, Program *program, Error *err)
{
    AUTO(Source) source = {0};
    return submission_source(submission, &source, err) &&
           program_build(program, host, &source, BUILD_PLAIN, err);
}

static void swap_programs(Program *a, Program *b)
{
    Program first = *a;
    *a = *b;
    *b = first;
}

/* MAIN.C is C from Windows or C++ from Unix, so both get a try. A unit test or a draft beside a
 * program must not cost its mark, so it also gets tries with fewer files. */
bool submission_build(Host *host, Submission *submission, Program *program, Error *err)
{
    Submission other = *submission, lean = *submission;
    AUTO(Program) second = {0};
    Error ignored;

    other.language = rules_choose_language(
        submission->rules, language_of(&host->config->languages, submission->location, true));
    if (!build_as(host, submission, program, err))
        return false;
    bool is_chosen = submission->setup && submission->setup->language;
    if (program->complaint && !is_chosen && other.language &&
        other.language != submission->language && build_as(host, &other, &second, &ignored))
        swap_programs(program, &second);
    for (size_t i = 0; i < COUNT(submission->fewer_helpers) && program->complaint; i++) {
        AUTO(Program) leaner = {0};
        if (submission->fewer_helpers[i] == lean.helpers.count)
            continue;
        lean.helpers.count = submission->fewer_helpers[i];
        if (build_as(host, &lean, &leaner, &ignored) && !leaner.complaint) {
            swap_programs(program, &leaner);
            submission->helpers.count = lean.helpers.count;
        }
    }
    return true;
}

void submission_drop_helpers(Submission *submission, size_t kept)
{
    Strings *helpers = &submission->helpers;
    AUTO(Text) more = text_format(" and %zu more", helpers->count - kept - 1);

    if (helpers->count > kept)
        PUSH(&submission->notes,
             text_format("it compiles only without %s%s", path_name(helpers->items[kept]),
                         helpers->count > kept + 1 ? more : ""));
    while (helpers->count > kept)
        free(helpers->items[--helpers->count]);
}
