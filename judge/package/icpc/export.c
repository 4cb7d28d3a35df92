#include "package/icpc/export.h"

#include "base/clock.h"
#include "package/destination.h"
#include "package/icpc/export_data.h"
#include "package/icpc/export_programs.h"
#include "package/icpc/export_solutions.h"
#include "package/icpc/export_statement.h"
#include "problem/load_case.h"
#include "verify/verify.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

/* From the name, so that exporting again gives the same problem. */
static json_t *uuid_of(const Problem *problem)
{
    AUTO(Text) seed = text_format("package %s", problem->name);
    Digest digest = hash_of(str(seed));
    const char *hex = digest.hex;

    return json_sprintf("%.8s-%.4s-4%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12, hex + 15, hex + 18);
}

static json_t *describe_type(const Export *export)
{
    const Problem *problem = export->roles->problem;
    const char *type = problem->groups.count ? "scoring" : "pass-fail",
               *kind = problem->kind->icpc_type;

    if (!export->legacy)
        return json_pack("{sss[ss*]}", "problem_format_version", "2025-09", "type", type, kind);
    json_t *settings =
        json_pack("{ssso}", "type", type, "validation",
                  json_sprintf("%s%s%s", problem_has(problem, ROLE_CHECKER) ? "custom" : "default",
                               kind ? " " : "", kind ? kind : ""));
    export_add_legacy_flags(export, settings);
    return settings;
}

static bool export_settings(Export *export, const char *title, int64_t slowest, Error *err)
{
    const Limits *limits = &export->roles->problem->limits;
    double seconds = to_seconds(limits->time);
    json_t *settings = describe_type(export),
           *bounds = json_pack("{sIsI}", "memory", (json_int_t)((limits->memory + MIB - 1) / MIB),
                               "output", (json_int_t)((limits->output + MIB - 1) / MIB));

    if (2 * slowest > limits->time) {
        seconds = ceil(to_seconds(2 * slowest));
        PUSH(&export->left_out, text_format("the time limit is raised to %g s: a package has one "
                                            "for all languages, and it must be twice "
                                            "the slowest accepted run",
                                            seconds));
    }
    json_put(settings, "uuid", uuid_of(export->roles->problem));
    json_put(settings, "name", json_text(title));
    json_put(settings, "limits", bounds);
    if (!export->legacy) {
        json_put(bounds, "time_limit", json_real(seconds));
        json_put(bounds, "time_resolution", json_real(seconds == floor(seconds) ? 1 : 0.001));
        return export_put_yaml(export, "problem.yaml", settings, err);
    }
    /* verifyproblem derives its own limit, which this keeps near ours. */
    if (5 * to_seconds(slowest) > seconds)
        json_put(bounds, "time_multiplier", json_real(2));
    AUTO(Text) limit = text_format("%.12g\n", seconds);
    return export_put_yaml(export, "problem.yaml", settings, err) &&
           export_put(export, ".timelimit", str(limit), err);
}

bool icpc_export(Export *export, const char *path, Error *err)
{
    Roles *roles = export->roles;
    AUTO(Destination) destination = {0};
    AUTO(Text) title = NULL;
    int64_t slowest = 0;

    if (!destination_open(&destination, path, roles->host, err))
        return false;
    export->folder = destination.folder;
    if (problem_has(roles->problem, ROLE_INTERACTOR))
        return error_usage(err,
                           "%s: a package has one program that both talks and judges, so a problem "
                           "with an `interactor` cannot be exported",
                           roles->problem->programs[ROLE_INTERACTOR].place);
    if (!roles_require_streams(roles, true, err) ||
        !verify_run(roles, SKIP_AFTER_THREE_TIMEOUTS, &export->verified, err))
        return false;
    if (export->verified.flaws.count)
        return error_set(err, ERROR_FINDING, "%s is not sound, so it is not exported: %s",
                         roles->problem->name, export->verified.flaws.items[0]);
    if (export->verified.outdated)
        strings_add(&export->left_out, export->verified.outdated);
    return export_data(export, err) && export_programs(export, err) &&
           export_solutions(export, &slowest, err) && export_statement(export, &title, err) &&
           export_settings(export, title, slowest, err) && destination_commit(&destination, err);
}
