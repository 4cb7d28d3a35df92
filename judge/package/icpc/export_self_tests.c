#include "package/icpc/export_self_tests.h"

#include "package/icpc/export_data.h"
#include "package/imported.h"
#include "run/problem/request.h"
#include "run/problem/validator.h"
#include "workspace/config/emit.h"

#include <fcntl.h>

static bool export_answer_validators(Export *export, Error *err)
{
    const Roles *roles = export->roles;
    AUTO(Text) folder =
        problem_own_path(roles->host->config, roles->problem, ANSWER_VALIDATORS_FOLDER);
    AUTO(Strings) files = {0};

    if (path_is_folder(folder) && !folder_walk(folder, &files, err))
        return false;
    FOR_EACH (file, &files) {
        AUTO(Text) from = path_join(folder, *file);
        AUTO(Text) to = path_join(ANSWER_VALIDATORS_FOLDER, *file);
        if (!export_copy(export, to, from, err))
            return false;
    }
    return true;
}

/* Why the format cannot have the test, or NULL. */
static const char *find_obstacle(const Export *export, const SelfTest *test, const Case *item)
{
    const SelfTestKindInfo *kind = &SELF_TEST_KINDS[test->kind];
    const Problem *problem = export->roles->problem;
    AUTO(Validation) validation = {0};
    Error rejection;

    if (!kind->is_in_format)
        return "the format has no such self-tests";
    if (export->legacy && test->settings.compares && kind->has_output)
        return "the legacy format has one comparison for all";
    if (kind->has_output && !test->output)
        return "it has no output";
    if (kind->has_answer && !test->answer &&
        (!kind->has_output || !problem_has(problem, ROLE_REFERENCE)))
        return "it has no answer";
    if (test->input_may_be_invalid &&
        !(roles_validate(export->roles, item, false, &validation, &rejection) && validation.valid))
        return "the format wants its input to be valid";
    return NULL;
}

static bool put_part(Export *export, const SelfTest *test, const char *extension, const Blob *text,
                     Error *err)
{
    AUTO(Text) path = text_format("%s/data/%s%s", export->folder, test->name, extension);
    AUTO(Text) parent = path_parent(path);

    return folder_make(parent, err) && blob_save(text, AT_FDCWD, path, err);
}

static bool export_test(Export *export, const SelfTest *test, Error *err)
{
    const SelfTestKindInfo *kind = &SELF_TEST_KINDS[test->kind];
    AUTO(Text) settings_name = text_format("data/%s.yaml", test->name);
    AUTO(Case) item = {.settings = test->settings};
    AUTO(Json) settings = json_object();
    AUTO(Blob) output = {0};

    if (!blob_load(&item.input, test->input, err))
        return false;
    const char *obstacle = find_obstacle(export, test, &item);
    if (obstacle) {
        LEAVE_OUT(export, "the self-test %s is left out: %s", test->name, obstacle);
        return true;
    }
    export_add_arguments(export, &test->settings, settings);
    if (!kind->has_answer) {
        json_object_del(settings, "output_validator_args");
        json_object_del(settings, "output_validator_flags");
    }
    if (test->answer_flags)
        json_put(settings, "answer_validator_args", node_to_json(test->answer_flags));
    if (test->description)
        json_put(settings, "description", node_to_json(test->description));
    if (kind->has_answer && !((test->answer ? blob_load(&item.answer, test->answer, err)
                                            : roles_solve(export->roles, &item, err)) &&
                              put_part(export, test, ".ans", &item.answer, err)))
        return false;
    if (kind->has_output &&
        !(blob_load(&output, test->output, err) && put_part(export, test, ".out", &output, err)))
        return false;
    return put_part(export, test, ".in", &item.input, err) &&
           (!json_object_size(settings) ||
            export_put_yaml(export, settings_name, json_incref(settings), err));
}

bool export_self_tests(Export *export, Error *err)
{
    /* Those among the package's files go along with the rest of those. */
    FOR_EACH (test, &export->self_tests.tests)
        if (!test->may_lack_flags && !export_test(export, test, err))
            return false;
    return export_answer_validators(export, err);
}
