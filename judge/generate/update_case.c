/* A file is the judge's to replace only while it has the stamp that the manifest gives it. */
#include "generate/gen.h"
#include "trial/trial.h"

#include <fcntl.h>
#include <stdio.h>

typedef struct {
    const Workshop *workshop;
    const char *name;
    const Record *old; /* Never NULL; blank if the manifest lacks the case. */
    bool thorough;
    Remade *remade;
    Text label;
    Blob stored_input, stored_answer, input, answer;
    Stamp stored_input_stamp, stored_answer_stamp; /* Empty for a missing file. */
} Work;

static void work_free(Work *work)
{
    text_free(&work->label);
    blob_free(&work->stored_input);
    blob_free(&work->stored_answer);
    blob_free(&work->input);
    blob_free(&work->answer);
}
DEFINE_AUTO(Work, work_free)

#define CHANGED(work, program) \
    (!stamp_equal((work)->workshop->before->program, (work)->workshop->after->program))
#define REMARK(work, ...) \
    snprintf((work)->remade->remark, sizeof(work)->remade->remark, __VA_ARGS__)

static bool exists(Stamp stamp)
{
    return stamp.hex[0] != '\0';
}

static bool load_stored(Work *work, const Case *stored, Error *err)
{
    const CaseSet *set = work->workshop->set;

    return case_load_input(set, stored, &work->stored_input, err) &&
           stamp_blob(&work->stored_input, &work->stored_input_stamp, err) &&
           (!stored->answer_extension ||
            (case_load_answer(set, stored, &work->stored_answer, err) &&
             stamp_blob(&work->stored_answer, &work->stored_answer_stamp, err)));
}

/* Somebody edited a file that is about to be made again. */
static bool rescue(Work *work, const char *path, const Blob *contents, Stamp stamp, Error *err)
{
    AUTO(Text) folder = path_join(work->workshop->roles->host->cache.folder, "edited");
    AUTO(Text) copy = text_format("%s/%s-%s", folder, stamp.hex, path_name(path));

    REMARK(work, "%s was edited and is made again; the edited text is in %s", path, copy);
    return folder_make(folder, err) &&
           (path_exists(copy) || blob_save(contents, AT_FDCWD, copy, err));
}

static bool update_file(Work *work, bool is_input, Error *err)
{
    const char *extension = is_input ? ".in" : ".ans";
    Stamp stored = is_input ? work->stored_input_stamp : work->stored_answer_stamp;
    Stamp *fresh = is_input ? &work->remade->input : &work->remade->answer;
    const Blob *contents = is_input ? &work->input : &work->answer;

    if (!stamp_blob(contents, fresh, err))
        return false;
    if (stamp_equal(stored, *fresh))
        return true;
    AUTO(Text) path = case_path(work->workshop->set, work->name, extension);
    work->remade->change =
        exists(work->stored_input_stamp) && work->old->name ? CHANGE_UPDATED : CHANGE_ADDED;
    if (work->workshop->options->check) {
        if (!work->remade->remark[0])
            REMARK(work, "%s %s", path,
                   exists(stored) ? "differs from what gen makes" : "is missing");
        return true;
    }
    bool edited =
        exists(stored) && !stamp_equal(stored, is_input ? work->old->input : work->old->answer);
    return (!edited || rescue(work, path, is_input ? &work->stored_input : &work->stored_answer,
                              stored, err)) &&
           staging_put(work->workshop->staging, work->name, extension, contents, err);
}

static bool same_recipe(const Record *a, const Record *b)
{
    AUTO(Text) first = strings_join(&a->arguments, "\n");
    AUTO(Text) second = strings_join(&b->arguments, "\n");

    return a->origin == b->origin && str_equal(str(a->family), str(b->family)) &&
           a->seed == b->seed && a->size == b->size && !strcmp(first, second);
}

static bool generate(Work *work, const PlannedCase *planned, bool made_before, Error *err)
{
    Roles *roles = work->workshop->roles;
    const GenOptions *options = work->workshop->options;
    const char *generator = roles->problem->programs[ROLE_GENERATOR].sources.items[0];
    Recipe recipe = record_recipe(&planned->record);
    AUTO(Text) made = recipe_describe(&recipe);
    AUTO(Blob) again = {0};
    AUTO(Buf) objection = {0};
    Stamp first, second;
    bool valid;

    if (!roles_generate(roles, &recipe, &work->input, err) ||
        !stamp_blob(&work->input, &first, err))
        return error_wrap(err, "%s", work->name);
    second = made_before && !options->force && !options->check ? work->old->input : first;
    /* The kit's own random numbers cannot vary, so one case of each line is check enough. */
    if (stamp_equal(first, second) &&
        (planned->leads || !roles->actors[ROLE_GENERATOR]->source.kit) &&
        (!roles_generate(roles, &recipe, &again, err) || !stamp_blob(&again, &second, err)))
        return error_wrap(err, "%s", work->name);
    if (!stamp_equal(first, second))
        return error_judge(
            err,
            "%s: the generator %s is not deterministic: it has printed two different "
            "inputs for %s",
            work->name, generator, made);
    if (!roles_validate(roles, &work->input, false, &valid, &objection, err))
        return error_wrap(err, "%s", work->label);
    return valid ||
           error_set(err, ERROR_FINDING, "%s: the generator %s printed an invalid input for %s: %s",
                     work->name, generator, made, buf_text(&objection));
}

static bool set_line_ended(Blob *blob, const char *text, Error *err)
{
    blob_set(blob, str(text));
    return !*text || text_ends_with(text, "\n") || blob_append(blob, str("\n"), err);
}

static bool solve(Work *work, const Blob *input, Error *err)
{
    Roles *roles = work->workshop->roles;

    if (roles_need_reference(roles) && !problem_has(roles->problem, ROLE_REFERENCE))
        return error_usage(err, "%s has no answer, and %s has no reference to give one",
                           work->label, roles->problem->name);
    return roles_solve(roles, input, &work->answer, err) || error_wrap(err, "%s", work->label);
}

/* `reason` stays empty if the reference's output is right by the given answer. */
static bool cross_check(Work *work, const Blob *input, const Blob *given, Buf *reason, Error *err)
{
    Roles *roles = work->workshop->roles;
    bool right;

    return !problem_has(roles->problem, ROLE_REFERENCE) || roles->problem->interactive ||
           (solve(work, input, err) &&
            (output_is_right(roles, input, given, &work->answer, &right, reason, err) ||
             error_wrap(err, "%s", work->label)));
}

static bool answer_sample(Work *work, const PlannedCase *planned, Error *err)
{
    const Problem *problem = work->workshop->roles->problem;
    AUTO(Blob) given = {0};
    AUTO(Buf) reason = {0};

    if (!set_line_ended(&given, planned->answer, err) ||
        !cross_check(work, &work->input, &given, &reason, err))
        return false;
    blob_swap(&given, &work->answer);
    return !reason.length ||
           error_set(err, ERROR_FINDING, "%s: the reference %s disagrees with the sample: %s",
                     work->label, problem->programs[ROLE_REFERENCE].sources.items[0],
                     buf_text(&reason));
}

static bool remake_planned(Work *work, const PlannedCase *planned, Error *err)
{
    Roles *roles = work->workshop->roles;
    Remade *remade = work->remade;
    bool made_before =
        work->old->name && same_recipe(work->old, &planned->record) && !CHANGED(work, generator);
    Recipe recipe = record_recipe(&planned->record);
    AUTO(Text) made = planned->input ? text_copy(planned->place) : recipe_describe(&recipe);

    remade->origin = planned->record.origin;
    work->label = text_format("%s (%s)", work->name, made);
    if (planned->input) {
        if (!set_line_ended(&work->input, planned->input, err) ||
            !roles_admit(roles, &work->input, work->label, err))
            return false;
    } else if (!made_before || work->thorough || CHANGED(work, validator) ||
               !stamp_equal(work->stored_input_stamp, work->old->input)) {
        if (!generate(work, planned, made_before, err))
            return false;
    } else {
        blob_swap(&work->input, &work->stored_input);
    }
    if (!stamp_blob(&work->input, &remade->input, err))
        return false;
    if (exists(work->stored_input_stamp) && !stamp_equal(work->stored_input_stamp, remade->input) &&
        !origin_is_planned(work->old->origin) && !work->workshop->options->check)
        return error_usage(
            err,
            "%s/%s.in was not made by gen, and the test at %s needs its name; rename or remove it",
            work->workshop->set->folder, work->name, planned->place);
    if (!update_file(work, true, err))
        return false;

    if (planned->answer)
        return answer_sample(work, planned, err) && update_file(work, false, err);
    if (!problem_has(roles->problem, ROLE_REFERENCE) && exists(work->stored_answer_stamp) &&
        !remade->change)
        return true;
    remade->answer = work->old->answer;
    if (!work->thorough && !remade->change && !CHANGED(work, reference) && exists(remade->answer) &&
        stamp_equal(work->stored_answer_stamp, remade->answer) &&
        stamp_equal(work->old->input, remade->input))
        return true;
    return solve(work, &work->input, err) && update_file(work, false, err);
}

/* A case that the plan does not have: it is never deleted, unless an earlier plan made it. */
static bool remake_other(Work *work, Error *err)
{
    Roles *roles = work->workshop->roles;
    Remade *remade = work->remade;
    bool same_input = stamp_equal(work->stored_input_stamp, work->old->input);
    bool our_answer =
        exists(work->old->answer) && stamp_equal(work->stored_answer_stamp, work->old->answer);
    AUTO(Buf) reason = {0};

    work->label = case_path(work->workshop->set, work->name, ".in");
    if (same_input && origin_is_planned(work->old->origin)) {
        *remade = (Remade){.change = CHANGE_REMOVED, .drops_answer = our_answer};
        if (work->workshop->options->check)
            REMARK(work, "%s is no longer in the plan", work->label);
        return true;
    }
    remade->origin = same_input ? work->old->origin : ORIGIN_HAND;
    remade->input = work->stored_input_stamp;
    remade->answer = our_answer ? work->old->answer : (Stamp){0};
    if (same_input && exists(work->stored_answer_stamp) &&
        our_answer == exists(work->old->answer) && !work->thorough && !CHANGED(work, validator) &&
        !CHANGED(work, reference))
        return true;
    if (!roles_admit(roles, &work->stored_input, work->label, err))
        return false;
    bool keeps_answer =
        exists(work->stored_answer_stamp) && (!problem_has(roles->problem, ROLE_REFERENCE) ||
                                              (remade->origin == ORIGIN_HAND && !our_answer));
    if (!keeps_answer)
        return solve(work, &work->stored_input, err) && update_file(work, false, err);
    if (!cross_check(work, &work->stored_input, &work->stored_answer, &reason, err))
        return false;
    if (reason.length)
        REMARK(work, "%s: the reference disagrees with its answer file: %s", work->label,
               buf_text(&reason));
    return true;
}

bool remake_case(const Workshop *workshop, const PlannedCase *planned, const Case *stored,
                 Remade *remade, Error *err)
{
    static const Record unknown = {.origin = ORIGIN_HAND};
    const char *name = planned ? planned->record.name : stored->name;
    const Record *old = manifest_find(workshop->before, name);
    AUTO(Work) work = {workshop, name, old ? old : &unknown,
                       workshop->options->check || workshop->options->force, .remade = remade};

    roles_focus(workshop->roles, name);
    if (stored && !load_stored(&work, stored, err))
        return false;
    return planned ? remake_planned(&work, planned, err) : remake_other(&work, err);
}
