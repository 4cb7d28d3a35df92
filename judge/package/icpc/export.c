#include "package/icpc/export.h"

#include "base/clock.h"
#include "config/problem_write.h"
#include "package/destination.h"
#include "package/icpc/export_data.h"
#include "package/icpc/export_programs.h"
#include "package/icpc/export_solutions.h"
#include "package/icpc/export_statement.h"
#include "package/imported.h"
#include "problem/load_case.h"
#include "verify/verify.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

/* That of its package or else from the name, so that exporting again gives the same problem. */
static json_t *uuid_of(const Problem *problem)
{
    if (problem->package.uuid)
        return json_text(problem->package.uuid);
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
    bool has_scores = false;

    if (!export->legacy)
        return json_pack("{sss[ss*s*]}", "problem_format_version", "2025-09", "type", type, kind,
                         problem->passes ? "multi-pass" : NULL);
    FOR_EACH (override, &problem->overrides)
        has_scores |= override->settings.scores == SCORES_UNBOUNDED;
    json_t *settings = json_pack(
        "{ssso}", "type", type, "validation",
        json_sprintf("%s%s%s%s", problem_has(problem, ROLE_CHECKER) ? "custom" : "default",
                     kind ? " " : "", kind ? kind : "", has_scores ? " score" : ""));
    export_add_legacy_flags(export, settings);
    return settings;
}

static json_t *describe_name(const Export *export, const Title *title)
{
    const PackageIdentity *package = &export->roles->problem->package;
    const char *name = package->names.count ? package->names.items[0] : title->text;

    for (size_t i = 0; i < package->names.count; i++)
        name = !strcmp(package->name_languages.items[i], title->language) ? package->names.items[i]
                                                                          : name;
    if (!export->legacy && package->names.count && *package->name_languages.items[0])
        return package_name_json(package);
    return export->legacy || !strcmp(title->language, "en")
               ? json_text(name)
               : json_pack("{so}", title->language, json_text(name));
}

/* What would change verdicts if it were left out. */
static const char *find_obstacle(const Export *export)
{
    const Problem *problem = export->roles->problem;
    const ProgramRules *rules = &problem->rules;

    if (problem_has(problem, ROLE_INTERACTOR))
        return "a package has one program that both talks and judges, so a problem with an "
               "`interactor`";
    if (rules->input_file || rules->output_file)
        return "a package's programs use the standard streams, so a problem with an `input_file` "
               "or `output_file`";
    if (rules->with.count)
        return "a package adds files to a program as `include` does, so a problem with files under "
               "`with`";
    if (problem->comparison.any || problem->comparison.prompts || problem->comparison.ignore.count)
        return "a package's default validator compares all tokens, so a problem with this "
               "`compare`";
    return export->legacy && problem->passes
               ? "the legacy format has one pass, so a problem with `passes`"
               : NULL;
}

static void name_dropped_rules(Export *export)
{
    const Problem *problem = export->roles->problem;
    const ProgramRules *rules = &problem->rules;
    const struct {
        bool is_set;
        const char *key;
    } keys[] = {{rules->flags.count, "flags"},
                {rules->libraries.count, "libraries"},
                {rules->forbidden.count, "forbid"},
                {rules->fails_leaks, "leaks"},
                {rules->languages.count, "languages"},
                {rules->status, "status"},
                {problem->comparison.lines, "compare: lines"}};

    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i].is_set)
            LEAVE_OUT(export, "`%s` is left out, so the package's verdicts may differ",
                      keys[i].key);
}

static bool export_settings(Export *export, const Title *title, const TimeMargins *margins,
                            Error *err)
{
    const Limits *limits = &export->roles->problem->limits;
    double seconds = to_seconds(margins->limit);
    json_t *settings = describe_type(export),
           *bounds = json_pack("{sIsI}", "memory", (json_int_t)((limits->memory + MIB - 1) / MIB),
                               "output", (json_int_t)((limits->output + MIB - 1) / MIB));

    json_put(settings, "uuid", uuid_of(export->roles->problem));
    json_put(settings, "name", describe_name(export, title));
    json_put(settings, "limits", bounds);
    if (export->roles->problem->passes)
        json_put(bounds, "validation_passes", json_integer(export->roles->problem->passes));
    if (margins->is_narrow && export->legacy)
        json_put(bounds, "time_safety_margin", json_real(1));
    else if (margins->is_narrow)
        json_put(bounds, "time_multipliers", json_pack("{sf}", "time_limit_to_tle", 1.0));
    if (!export->legacy) {
        json_put(bounds, "time_limit", json_real(seconds));
        json_put(bounds, "time_resolution", json_real(seconds == floor(seconds) ? 1 : 0.001));
        return export_put_yaml(export, "problem.yaml", settings, err);
    }
    /* verifyproblem derives its own limit, which this keeps near ours. */
    if (5 * to_seconds(margins->slowest) > seconds)
        json_put(bounds, "time_multiplier", json_real(2));
    AUTO(Text) limit = text_format("%.12g\n", seconds);
    return export_put_yaml(export, "problem.yaml", settings, err) &&
           export_put(export, ".timelimit", str(limit), err);
}

bool icpc_export(Export *export, const char *path, Error *err)
{
    Roles *roles = export->roles;
    AUTO(Destination) destination = {0};
    AUTO(Title) title = {0};
    TimeMargins margins = {0};

    if (!destination_open(&destination, path, roles->host, err))
        return false;
    export->folder = destination.folder;
    if (find_obstacle(export))
        return error_usage(err, "%s: %s cannot be exported", roles->problem->name,
                           find_obstacle(export));
    name_dropped_rules(export);
    if (!roles_require_streams(roles, true, err) ||
        !verify_run(roles, SKIP_AFTER_THREE_TIMEOUTS, &export->verified, err))
        return false;
    if (export->verified.flaws.count)
        return error_set(err, ERROR_FINDING, "%s is not sound, so it is not exported: %s",
                         roles->problem->name, export->verified.flaws.items[0]);
    if (export->verified.outdated)
        strings_add(&export->left_out, export->verified.outdated);
    return export_data(export, err) && export_programs(export, err) &&
           export_solutions(export, &margins, err) && export_statement(export, &title, err) &&
           export_settings(export, &title, &margins, err) && destination_commit(&destination, err);
}
