#include "grade/submission/submission.h"

#include "base/paths.h"
#include "run/toolchain/apply_rules.h"
#include "run/toolchain/load.h"
#include "run/toolchain/surroundings.h"
#include "workspace/archive/archive.h"

void student_free(Student *student)
{
    text_free(&student->name);
    text_free(&student->id);
    text_free(&student->prefix);
}

Submission submission_at(const char *location, const Language *language, const ProgramRules *rules)
{
    return (Submission){text_copy(location), text_copy(location), .location = text_copy(location),
                        .rules = rules, .language = rules_choose_language(rules, language)};
}

Submission submission_copy(const Submission *submission)
{
    Submission copy = submission_at(submission->location, submission->language, submission->rules);

    copy.language = submission->language;
    copy.setup = submission->setup;
    copy.access = submission->access;
    submission_show_as(&copy, submission->path);
    strings_add_all(&copy.helpers, &submission->helpers);
    memcpy(copy.fewer_helpers, submission->fewer_helpers, sizeof copy.fewer_helpers);
    return copy;
}

void submission_show_as(Submission *submission, const char *path)
{
    free(submission->path);
    free(submission->operand);
    submission->path = text_copy(path);
    submission->operand = text_copy(path);
    /* What is inside an archive has no path of its own. */
    for (char *slash = submission->operand; !path_exists(path) && (slash = strchr(slash, '/'));
         slash++) {
        *slash = '\0';
        if (archive_extension(submission->operand))
            return;
        *slash = '/';
    }
}

const char *submission_title(const Submission *submission)
{
    return submission->student.name ? submission->student.name : submission->path;
}

bool same_student(const Submission *a, const Submission *b)
{
    return a->student.id && b->student.id && !strcmp(a->student.id, b->student.id);
}

bool submission_would_pass_as_own(const Submission *submission)
{
    return submission->setup && !submission->rules->known && submission->access != ACCESS_OWN &&
           !submission->student.id && path_is_file(submission->operand) &&
           !archive_extension(submission->operand);
}

bool submission_source(const Submission *submission, Source *source, Error *err)
{
    if (!source_load_with(source, submission->language, submission->location, &submission->helpers,
                          err))
        return false;
    AUTO(Text) folder = path_is_folder(submission->location) ? text_copy(submission->location)
                                                             : path_parent(submission->location);
    return (!submission->setup ||
            source_surround(source, submission->setup, submission->access, folder, err)) &&
           source_apply_rules(source, submission->rules, err);
}

void submission_free(Submission *submission)
{
    free(submission->path);
    free(submission->operand);
    free(submission->location);
    free(submission->absence);
    free(submission->ungraded_rivals);
    student_free(&submission->student);
    strings_free(&submission->notes);
    strings_free(&submission->helpers);
}

void submissions_free(Submissions *list)
{
    FOR_EACH (submission, list)
        submission_free(submission);
    free(list->items);
    *list = (Submissions){0};
}
