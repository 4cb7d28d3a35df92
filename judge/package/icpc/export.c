#include "package/icpc/export.h"

#include "base/clock.h"
#include "package/destination.h"
#include "package/icpc/about.h"
#include "package/icpc/export_data.h"
#include "package/icpc/export_groups.h"
#include "package/icpc/export_kept.h"
#include "package/icpc/export_programs.h"
#include "package/icpc/export_self_tests.h"
#include "package/icpc/export_solutions.h"
#include "package/icpc/export_statement.h"
#include "package/imported.h"
#include "run/problem/load_case.h"
#include "verify/verify.h"
#include "workspace/config/problem_write.h"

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
    const char *type = problem_is_scored(problem) ? "scoring" : "pass-fail",
               *kind = problem->kind->icpc_type;
    bool has_scores = export_validator_scores(export);

    if (!export->legacy)
        return json_pack("{sss[ss*s*]}", "problem_format_version", "2025-09", "type", type, kind,
                         problem->passes ? "multi-pass" : NULL);
    AUTO(Buf) validation = {0};
    buf_set(&validation, str(problem_has(problem, ROLE_CHECKER) ? "custom" : "default"));
    if (kind)
        buf_printf(&validation, " %s", kind);
    if (has_scores)
        buf_append(&validation, str(" score"));
    json_t *settings = json_pack("{ssss}", "type", type, "validation", buf_text(&validation));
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

static bool compares_tokens(const Problem *problem)
{
    for (size_t i = 0; i <= problem->overrides.count; i++) {
        const Comparison *how =
            i ? &problem->overrides.items[i - 1].settings.comparison : &problem->comparison;
        if (how->any || how->prompts || how->lines || how->ignore.count)
            return false;
    }
    return true;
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
    if (!compares_tokens(problem))
        return "a package's default validator compares all tokens, so a problem with this "
               "`compare`";
    if (export->legacy && problem->passes)
        return "the legacy format has one pass, so a problem with `passes`";
    return export->legacy && rules->languages.count
               ? "the legacy format allows all languages, so a problem with `languages`"
               : NULL;
}

/* The key of a rule for programs that the format lacks and that decides verdicts, or NULL. */
static const char *find_lost_rule(const ProgramRules *rules)
{
    FOR_EACH (flag, &rules->flags)
        if (flag_is_strict(*flag) || !text_matches(*flag, "^-(O[0-3s]?|g|W[a-z0-9=+-]*|pedantic)$"))
            return "flags";
    FOR_EACH (library, &rules->libraries)
        if (strcmp(*library, "m") != 0)
            return "libraries";
    if (rules->forbidden.count)
        return "forbid";
    if (rules->fails_leaks)
        return "leaks";
    return rules->status ? "status" : NULL;
}

static void name_left_out(Export *export)
{
    const Problem *problem = export->roles->problem;
    bool has_public = false, has_generators = false;

    FOR_EACH (group, &problem->groups)
        has_public |= group->public;
    FOR_EACH (entry, &problem->tests)
        has_generators |= entry->names_case;
    if (problem->rules.flags.count)
        LEAVE_OUT(
            export,
            "`flags` is left out: a package's judge chooses its own warnings and optimisation");
    if (has_public)
        LEAVE_OUT(
            export,
            "a package shows only its samples, so the cases of `public` groups are secret there");
    if (has_generators)
        LEAVE_OUT(export, "the generators are left out, and the cases that they make are stored");
}

/* The package gives the same verdicts as the problem does, with these holes or without. */
static void name_holes(Export *export)
{
    FOR_EACH (hole, &export->verified.holes)
        if (HOLE_KINDS[hole->kind].is_flaw)
            LEAVE_OUT(export, "%s, in the package too: %s: %s", HOLE_KINDS[hole->kind].title,
                      hole->subject, hole->summary);
}

static json_t *describe_languages(const Strings *names)
{
    AUTO(Strings) codes = {0};

    FOR_EACH (name, names) {
        const char *code = strings_contain(STRINGS("python", "pypy"), *name) ? "python3" : *name;
        if (!strings_contain(&codes, code))
            strings_add(&codes, code);
    }
    return json_texts(&codes);
}

static bool export_settings(Export *export, const Title *title, const TimeMargins *margins,
                            Error *err)
{
    const Strings *languages = &export->roles->problem->rules.languages;
    AUTO(Json) settings = describe_type(export);

    json_put(settings, "uuid", uuid_of(export->roles->problem));
    json_put(settings, "name", describe_name(export, title));
    if (!about_export(export, settings, err))
        return false;
    if (languages->count)
        json_put(settings, "languages", describe_languages(languages));
    json_put(settings, "limits", export_limits(export, margins));
    if (!export->legacy)
        return export_put_yaml(export, "problem.yaml", json_incref(settings), err);
    AUTO(Text) limit = text_format("%.12g\n", to_seconds(margins->limit));
    return export_put_yaml(export, "problem.yaml", json_incref(settings), err) &&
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
    if (find_lost_rule(&roles->problem->rules))
        return error_usage(
            err, "%s: a package has no way to say its `%s`, and verdicts would change without that",
            roles->problem->name, find_lost_rule(&roles->problem->rules));
    name_left_out(export);
    if (!roles_require_streams(roles, true, err) ||
        !verify_run(roles, SKIP_AFTER_THREE_TIMEOUTS, &export->verified, err))
        return false;
    if (export->verified.flaws.count)
        return error_set(err, ERROR_FINDING, "%s has a flaw, so it is not exported: %s",
                         roles->problem->name, export->verified.flaws.items[0]);
    FOR_EACH (hole, &export->verified.holes) /* The package's own validators would reject it. */
        if (hole->kind == HOLE_WRONG_GROUP)
            return error_set(err, ERROR_FINDING, "%s has a flaw, so it is not exported: %s: %s",
                             roles->problem->name, hole->subject, hole->summary);
    if (export->verified.outdated)
        strings_add(&export->left_out, export->verified.outdated);
    name_holes(export);
    return export_study_checker(export, err) && export_list_kept(export, err) &&
           self_tests_read(&export->self_tests, roles->host->config, roles->problem, err) &&
           export_data(export, err) && export_programs(export, err) &&
           export_self_tests(export, err) && export_solutions(export, &margins, err) &&
           export_statement(export, &title, err) &&
           export_settings(export, &title, &margins, err) && export_kept(export, err) &&
           destination_commit(&destination, err);
}
