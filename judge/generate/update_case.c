/* A file is the judge's to replace only while it has the stamp that the manifest gives it; any
 * other is the user's, and is kept or copied aside first. A planned input is made again if its
 * recipe, the generator, the validator or its stamp has changed, and an answer if its input, the
 * reference, the files under `build` or its stamp has. */
#include "generate/update_case.h"

#include "description/generate/generate.h"
#include "generate/earlier.h"
#include "run/problem/request.h"
#include "run/problem/validator.h"
#include "run/trial/trial.h"
#include "workspace/cases/line_ends.h"

#include <fcntl.h>
#include <stdio.h>

typedef struct {
    const GenContext *gen;
    const char *name;
    const Record *old; /* Never NULL; blank if the manifest lacks the case. */
    bool thorough;
    CaseUpdate *update;
    Text label;
    Case stored, made;       /* The extras are in the second. */
    const StoredCase *files; /* Or NULL. */

    Stamp stored_input_stamp, stored_answer_stamp; /* Empty for a missing file. */
} Work;

static void work_free(Work *work)
{
    text_free(&work->label);
    case_free(&work->stored);
    case_free(&work->made);
}
DEFINE_AUTO(Work, work_free)

#define CHANGED(work, program) \
    (!stamp_equal((work)->gen->before->program, (work)->gen->after->program))
#define REMARK(work, ...) \
    snprintf((work)->update->remark, sizeof(work)->update->remark, __VA_ARGS__)

static bool exists(Stamp stamp)
{
    return stamp.hex[0] != '\0';
}

static bool has_new_makers(const Work *work)
{
    return !answer_stamps_equal(&work->gen->before->answers, &work->gen->after->answers);
}

static bool stamp_stored(Blob *contents, Stamp made, Stamp *stamp, Error *err)
{
    return stamp_blob(contents, stamp, err) && line_ends_restore_crlf(contents, made, stamp, err);
}

static bool load_stored(Work *work, const StoredCase *stored, Error *err)
{
    const CaseSet *set = work->gen->set;

    return case_load_input(set, stored, &work->stored.input, err) &&
           case_load_extras(set, stored, &work->made.extras, err) &&
           stamp_stored(&work->stored.input, work->old->input, &work->stored_input_stamp, err) &&
           (!stored->answer || (case_load_answer(set, stored, &work->stored.answer, err) &&
                                stamp_stored(&work->stored.answer, work->old->answer,
                                             &work->stored_answer_stamp, err)));
}

/* Somebody edited a file that is about to be made again. A hidden folder is in no case. */
static bool rescue(Work *work, const char *path, const Blob *contents, Stamp stamp, Error *err)
{
    AUTO(Text) folder = path_join(work->gen->set->folder, ".edited");
    AUTO(Text) copy = text_format("%s/%s-%s", folder, stamp.hex, path_name(path));

    REMARK(work, "%s was edited and is made again; the edited text is in %s", path, copy);
    return folder_make(folder, err) &&
           (path_exists(copy) || blob_save(contents, AT_FDCWD, copy, err));
}

static bool update_file(Work *work, bool is_input, Error *err)
{
    const char *extension = is_input ? ".in" : ".ans";
    Stamp stored = is_input ? work->stored_input_stamp : work->stored_answer_stamp;
    Stamp *fresh = is_input ? &work->update->input : &work->update->answer;
    const Blob *contents = is_input ? &work->made.input : &work->made.answer;

    if (!stamp_blob(contents, fresh, err))
        return false;
    if (stamp_equal(stored, *fresh))
        return true;
    AUTO(Text) path = case_path(work->gen->set, work->name, extension);
    work->update->change =
        exists(work->stored_input_stamp) && work->old->name ? CHANGE_UPDATED : CHANGE_ADDED;
    if (work->gen->options->check) {
        if (!work->update->remark[0])
            REMARK(work, "%s %s", path,
                   exists(stored) ? "differs from what gen makes" : "is missing");
        return true;
    }
    bool edited =
        exists(stored) && !stamp_equal(stored, is_input ? work->old->input : work->old->answer);
    return (!edited || rescue(work, path, is_input ? &work->stored.input : &work->stored.answer,
                              stored, err)) &&
           staging_put(work->gen->staging, work->name, extension, contents, err);
}

/* A case that the manifest has is not refused, and only --force looks for a larger one. */
static bool draw(Work *work, const Recipe *recipe, Error *err)
{
    Undersize *undersize = &work->update->undersize;
    Stamp stamp;

    work->update->draw = DRAW_VERSION;
    if (!draw_planned(work->gen->roles, recipe,
                      work->gen->options->force ? (Stamp){0} : work->old->input, &work->made.input,
                      undersize, err) ||
        !stamp_blob(&work->made.input, &stamp, err))
        return error_wrap(err, "%s", work->name);
    return !undersize->is_refused || stamp_equal(stamp, work->old->input) ||
           error_usage(err,
                       "%s: %s would be tiny: %s\nAdd what they require to the rules or to the "
                       "line's `where`, lower its `size`, or name a `generator`",
                       recipe->line->place, work->name, undersize->text);
}

static bool generate(Work *work, const PlannedCase *planned, bool made_before, Error *err)
{
    Roles *roles = work->gen->roles;
    Recipe recipe = planned_recipe(roles->problem, planned);
    AUTO(Text) made = recipe_describe(&recipe);
    AUTO(Validation) validation = {0};
    AUTO(Blob) again = {0};
    Stamp first, second;

    if (recipe_is_drawn(roles->problem, &recipe))
        return draw(work, &recipe, err);
    work->made.settings = recipe.settings;
    if (!roles_generate(roles, &recipe, &work->made.input, err) ||
        !stamp_blob(&work->made.input, &first, err))
        return error_wrap(err, "%s", work->name);
    if (!roles_validate(roles, &work->made, false, &validation, err))
        return error_wrap(err, "%s: on the input from %s", work->name, made);
    const ProgramSpec *spec = recipe_generator(roles->problem, &recipe);
    RoleProgram *generator;
    if (!validation.valid)
        return error_set(err, ERROR_FINDING,
                         "%s: the generator %s printed an invalid input for %s: %s", work->name,
                         spec->sources.items[0], made, buf_text(&validation.said));
    if (!roles_program_of(roles, ROLE_GENERATOR, spec, &generator, err))
        return false;
    second = made_before && !work->thorough ? work->old->input : first;
    /* The kit's own random numbers cannot vary, so one case of each line is check enough. */
    if (stamp_equal(first, second) && (planned->leads || !generator->source.kit) &&
        (!roles_generate(roles, &recipe, &again, err) || !stamp_blob(&again, &second, err)))
        return error_wrap(err, "%s", work->name);
    return stamp_equal(first, second) ||
           error_judge(err,
                       "%s: the generator %s is not deterministic: it has printed two different "
                       "inputs for %s",
                       work->name, generator->spec->sources.items[0], made);
}

static bool set_line_ended(Blob *blob, const char *text, Error *err)
{
    blob_set(blob, str(text));
    return !*text || text_ends_with(text, "\n") || blob_append(blob, str("\n"), err);
}

static bool solve(Work *work, Error *err)
{
    Roles *roles = work->gen->roles;

    if (problem_needs_reference(roles->problem) && !problem_has(roles->problem, ROLE_REFERENCE))
        return error_usage(err, "%s has no answer, and %s has no reference to give one",
                           work->label, roles->problem->name);
    return roles_solve(roles, &work->made, err) || error_wrap(err, "%s", work->label);
}

/* With what else the reference does, in a case that has extras. */
static bool update_answer(Work *work, Error *err)
{
    const GenContext *gen = work->gen;
    CaseUpdate *update = work->update;
    RoleProgram *reference;

    if (!work->made.extras.kinds || !problem_has(gen->roles->problem, ROLE_REFERENCE))
        return solve(work, err) && update_file(work, false, err);
    if (!roles_run_reference(gen->roles, &work->made, &reference, err))
        return error_wrap(err, "%s", work->label);
    blob_swap(&work->made.answer, &reference->runner.output);
    if (!update_file(work, false, err) ||
        !effects_record(gen->roles->problem, &work->made, &reference->runner,
                        gen->options->check ? NULL : gen->staging, work->name, &update->extras,
                        err))
        return false;
    if (update->extras.replaced && !update->change)
        update->change = CHANGE_UPDATED;
    if (update->extras.replaced && gen->options->check && !update->remark[0])
        REMARK(work,
               "%s: the reference's status, standard error or files differ from what is stored",
               work->label);
    return true;
}

static bool is_given_the_same(const Work *work)
{
    return record_has_extras(work->old, &work->made.extras, EXTRA_STATUS);
}

/* The ruling's reason stays empty if the reference's output is right by the given answer. */
static bool cross_check(Work *work, const Blob *given, Ruling *ruling, Error *err)
{
    Roles *roles = work->gen->roles;
    const Case answered = {work->made.input, *given, .settings = work->made.settings,
                           .extras = work->made.extras};

    return !problem_has(roles->problem, ROLE_REFERENCE) || !roles->problem->kind->has_output ||
           (solve(work, err) &&
            (reference_judge(roles, &answered, &work->made.answer, ruling, err) ||
             error_wrap(err, "%s", work->label)));
}

static bool answer_sample(Work *work, const PlannedCase *planned, Error *err)
{
    const Problem *problem = work->gen->roles->problem;
    AUTO(Blob) given = {0};
    AUTO(Ruling) ruling = {0};

    if (!set_line_ended(&given, planned->answer, err) || !cross_check(work, &given, &ruling, err))
        return false;
    blob_swap(&given, &work->made.answer);
    return !ruling.reason.length ||
           error_set(err, ERROR_FINDING, "%s: the reference %s disagrees with the sample: %s",
                     work->label, problem->programs[ROLE_REFERENCE].sources.items[0],
                     buf_text(&ruling.reason));
}

/* Whether an earlier release drew the stored input, and it stays. Such a one cannot be made again
 * to compare with, so it must be unedited and valid. */
static bool find_if_kept(Work *work, const PlannedCase *planned, bool *is_kept, Error *err)
{
    Roles *roles = work->gen->roles;
    AUTO(Validation) validation = {0};

    *is_kept = work->gen->keeps_earlier && record_is_drawn_earlier(roles->problem, work->old) &&
               record_same_recipe(work->old, &planned->record) &&
               stamp_equal(work->stored_input_stamp, work->old->input);
    if (!*is_kept || !(work->thorough || CHANGED(work, validator)))
        return true;
    work->stored.settings = work->made.settings;
    if (!roles_validate(roles, &work->stored, false, &validation, err))
        return error_wrap(err, "%s", work->label);
    *is_kept = validation.valid;
    return true;
}

static bool update_planned(Work *work, const PlannedCase *planned, Error *err)
{
    Roles *roles = work->gen->roles;
    CaseUpdate *update = work->update;
    bool made_before = work->old->name && record_same_recipe(work->old, &planned->record) &&
                       !CHANGED(work, generator);
    Recipe recipe = planned_recipe(roles->problem, planned);
    AUTO(Text) made = planned->input ? text_copy(planned->place) : recipe_describe(&recipe);

    update->origin = planned->record.origin;
    work->label = text_format("%s (%s)", work->name, made);
    bool is_kept;
    if (!find_if_kept(work, planned, &is_kept, err))
        return false;
    if (planned->input) {
        if (!set_line_ended(&work->made.input, planned->input, err) ||
            !roles_admit(roles, &work->made, work->label, err))
            return false;
    } else if (!is_kept && (!made_before || work->thorough || planned->line->answer_file ||
                            CHANGED(work, validator) ||
                            !stamp_equal(work->stored_input_stamp, work->old->input))) {
        if (!generate(work, planned, made_before, err))
            return false;
    } else {
        blob_swap(&work->made.input, &work->stored.input);
        update->draw = work->old->draw;
        snprintf(update->undersize.text, sizeof update->undersize.text, "%.*s",
                 STR_ARGS(str(work->old->undersize)));
        if (is_kept && !work->old->undersize)
            earlier_measure(roles, &recipe, &work->made.input, &update->undersize);
    }
    if (!stamp_blob(&work->made.input, &update->input, err))
        return false;
    if (exists(work->stored_input_stamp) && !stamp_equal(work->stored_input_stamp, update->input) &&
        !origin_is_planned(work->old->origin) && !work->gen->options->check)
        return error_usage(
            err,
            "%s/%s.in was not made by gen, and the test at %s needs its name; rename or remove it",
            work->gen->set->folder, work->name, planned->place);
    if (!update_file(work, true, err))
        return false;

    const Blob *written = planned->input ? NULL : roles_generated_answer(roles, &recipe);
    if (written) {
        blob_copy(&work->made.answer, written);
        return update_file(work, false, err);
    }
    if (planned->answer)
        return answer_sample(work, planned, err) && update_file(work, false, err);
    if (!problem_has(roles->problem, ROLE_REFERENCE) && exists(work->stored_answer_stamp) &&
        !update->change)
        return true;
    update->answer = work->old->answer;
    if (!work->thorough && !update->change && !has_new_makers(work) && exists(update->answer) &&
        stamp_equal(work->stored_answer_stamp, update->answer) &&
        stamp_equal(work->old->input, update->input) && is_given_the_same(work))
        return true;
    return update_answer(work, err);
}

/* A case that the plan does not have: it is never deleted, unless an earlier plan made it. */
static bool update_other(Work *work, Error *err)
{
    Roles *roles = work->gen->roles;
    CaseUpdate *update = work->update;
    bool same_input = stamp_equal(work->stored_input_stamp, work->old->input);
    bool our_answer =
        exists(work->old->answer) && stamp_equal(work->stored_answer_stamp, work->old->answer);
    AUTO(Ruling) ruling = {0};

    work->label = case_shown_path(work->gen->set, work->files);
    if (same_input && origin_is_planned(work->old->origin)) {
        *update = (CaseUpdate){.change = CHANGE_REMOVED, .drops_answer = our_answer};
        if (work->gen->options->check)
            REMARK(work, "%s is no longer in the plan", work->label);
        return true;
    }
    update->origin = same_input ? work->old->origin : ORIGIN_HAND;
    update->input = work->stored_input_stamp;
    update->answer = our_answer ? work->old->answer : (Stamp){0};
    if (same_input && is_given_the_same(work) && exists(work->stored_answer_stamp) &&
        our_answer == exists(work->old->answer) && !work->thorough && !CHANGED(work, validator) &&
        !has_new_makers(work))
        return true;
    blob_swap(&work->made.input, &work->stored.input);
    if (work->files->input && !roles_admit(roles, &work->made, work->label, err))
        return false;
    /* Without a reference, an answer that one made is good only for the input that it was made for.
     */
    bool keeps_answer = problem_has(roles->problem, ROLE_REFERENCE)
                            ? update->origin == ORIGIN_HAND && !our_answer
                            : !our_answer || (same_input && is_given_the_same(work));
    if (!keeps_answer || !exists(work->stored_answer_stamp))
        return update_answer(work, err);
    if (!cross_check(work, &work->stored.answer, &ruling, err))
        return false;
    if (ruling.reason.length)
        REMARK(work, "%s: the reference disagrees with its answer file: %s", work->label,
               buf_text(&ruling.reason));
    return true;
}

static bool work_open(Work *work, const GenContext *gen, const char *name, const StoredCase *stored,
                      CaseUpdate *update, Error *err)
{
    static const Record unknown = {.origin = ORIGIN_HAND};
    const Record *old = manifest_find(gen->before, name);

    *work = (Work){gen,
                   name,
                   old ? old : &unknown,
                   gen->options->check || gen->options->force,
                   .update = update,
                   .files = stored};
    work->made.settings = problem_case_settings(gen->roles->problem, name);
    if (stored && !load_stored(work, stored, err))
        return false;
    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
        update->extras.stamps[kind] =
            kind < EXTRA_STATUS ? stamp_extra(&work->made.extras, kind) : work->old->extras[kind];
    return true;
}

bool update_case(const GenContext *gen, const PlannedCase *planned, const StoredCase *stored,
                 CaseUpdate *update, Error *err)
{
    AUTO(Work) work = {0};

    return work_open(&work, gen, planned ? planned->record.name : stored->name, stored, update,
                     err) &&
           (planned ? update_planned(&work, planned, err) : update_other(&work, err));
}

bool answer_is_reproduced(const GenContext *gen, const StoredCase *stored, bool *is_same,
                          Error *err)
{
    AUTO(Work) work = {0};
    CaseUpdate update = {0};

    if (!work_open(&work, gen, stored->stem, stored, &update, err))
        return false;
    work.label = case_shown_path(gen->set, stored);
    blob_swap(&work.made.input, &work.stored.input);
    if ((stored->input && !roles_tidy(gen->roles, &work.made, err)) || !update_answer(&work, err))
        return false;
    *is_same = update.change == CHANGE_NONE;
    return true;
}
