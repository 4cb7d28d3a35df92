/* The problem is verified first: only a sound one is exported, and what its solutions really get
 * decides their folders and the time limit. */
#include "base/clock.h"
#include "package/icpc/package.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <yaml.h>

bool export_put(Export *export, const char *name, Str contents, Error *err)
{
    AUTO(Text) path = path_join(export->folder, name);
    AUTO(Text) parent = path_parent(path);

    return folder_make(parent, err) && file_create(AT_FDCWD, path, contents, 0644, err);
}

/* The format counts memory and output limits as crashes. */
typedef struct {
    bool wrong, slow, crashes;
} Failures;

static Failures failures_of(const Assessment *solution, size_t case_count)
{
    Failures seen = {0};

    for (size_t i = 0; i < case_count; i++) {
        Verdict verdict = solution->result.outcomes[i].verdict;
        seen.wrong |= verdict == VERDICT_WA;
        seen.slow |= verdict == VERDICT_TLE;
        seen.crashes |= verdict == VERDICT_RE || verdict == VERDICT_MLE || verdict == VERDICT_OLE;
    }
    return seen;
}

/* NULL if the format has no place for it. */
static const char *folder_for(const Export *export, const Assessment *solution,
                              const Standing *standing)
{
    const Verification *verified = &export->verified;
    Failures seen = failures_of(solution, verified->cases.cases.count);
    Verdict verdict = standing->checked ? solution->result.verdict : standing->expected;
    double score = scheme_score(&verified->scheme, solution->result.outcomes);

    if (verdict == VERDICT_AC || verdict == VERDICT_CE || verdict == VERDICT_NONE)
        return verdict == VERDICT_AC ? "accepted" : NULL;
    if (export->legacy && score > 0)
        return "partially_accepted";
    if (!export->legacy && seen.wrong + seen.slow + seen.crashes > 1)
        return "rejected";
    if (seen.crashes || (verdict != VERDICT_WA && verdict != VERDICT_TLE))
        return "run_time_error";
    return seen.slow || verdict == VERDICT_TLE ? "time_limit_exceeded" : "wrong_answer";
}

static bool export_solution(Export *export, const Assessment *solution, const char *folder,
                            Error *err)
{
    bool is_folder = path_is_folder(solution->submission.location);
    AUTO(Text) name = package_file_name(path_name(solution->submission.path));
    AUTO(Strings) files = {0};

    if (is_folder && !folder_walk(solution->submission.location, &files, err))
        return false;
    for (size_t i = 0; i < (is_folder ? files.count : 1); i++) {
        AUTO(Text) from = is_folder ? path_join(solution->submission.location, files.items[i])
                                    : text_copy(solution->submission.location);
        AUTO(Text) to = text_format("submissions/%s/%s%s%s", folder, name, is_folder ? "/" : "",
                                    is_folder ? files.items[i] : "");
        AUTO(Buf) text = {0};
        if (!file_read(from, SOURCE_MOST_BYTES, &text, err) ||
            !export_put(export, to, buf_view(&text), err))
            return false;
    }
    return true;
}

/* They limit address space, and neither Node nor Go starts in less than a gigabyte of that. */
static bool legacy_tools_lack(const Export *export, const Language *language)
{
    bool reserves = !strcmp(language->name, "javascript") || !strcmp(language->name, "go");

    return !strcmp(language->name, "typescript") ||
           (reserves && export->roles->problem->limits.memory < 1024 * MIB);
}

static bool export_solutions(Export *export, int64_t *slowest, Error *err)
{
    const Verification *verified = &export->verified;
    bool has_accepted = false;

    for (size_t i = 0; i < verified->solutions.count; i++) {
        const Assessment *solution = &verified->solutions.items[i];
        const char *folder = folder_for(export, solution, &verified->standings[i]);
        if (!folder ||
            (export->legacy && legacy_tools_lack(export, solution->submission.language))) {
            PUSH(&export->left_out, text_format("%s is left out: %s", solution->submission.path,
                                                folder ? "verifyproblem cannot run its language "
                                                         "within this memory limit, or at all"
                                                       : "the format has no folder for it"));
            continue;
        }
        has_accepted |= !strcmp(folder, "accepted");
        if (solution->result.verdict == VERDICT_AC)
            *slowest = MAX(*slowest, result_peak(&solution->result).cpu);
        if (!export_solution(export, solution, folder, err))
            return false;
    }
    return has_accepted ||
           error_usage(err, "a package needs an accepted solution, and %s/accepted has none",
                       export->roles->problem->submissions);
}

/* In a folder that is named as in a package, the other files are figures and translations. */
static bool export_statement_folder(Export *export, const char *path, const char *exported,
                                    Error *err)
{
    AUTO(Text) folder = path_parent(path);
    AUTO(Text) target = path_parent(exported);
    AUTO(Strings) names = {0};

    if (!text_ends_with(folder, "/statement") && !text_ends_with(folder, "/problem_statement"))
        return true;
    if (!folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) from = path_join(folder, *name);
        AUTO(Text) to = path_join(target, *name);
        AUTO(Buf) text = {0};
        if (strcmp(from, path) != 0 && strcmp(to, exported) != 0 &&
            (!file_read(from, 64 * MIB, &text, err) ||
             !export_put(export, to, buf_view(&text), err)))
            return false;
    }
    return true;
}

static bool export_statement(Export *export, Text *title, Error *err)
{
    const Problem *problem = export->roles->problem;
    AUTO(Text) path = problem->statement
                          ? path_join(export->roles->host->config->folder, problem->statement)
                          : NULL;
    const char *extension = path ? path_extension(path) : ".md";
    bool is_markdown = strcmp(extension, ".tex") != 0 && strcmp(extension, ".pdf") != 0;
    AUTO(Buf) text = {0};
    AUTO(Buf) latex = {0};

    if (!path) {
        buf_append(&text, str("The statement is still to be written.\n"));
        strings_add(&export->left_out,
                    "the problem has no `statement`, so the package's says just that");
    } else if (!file_read(path, 64 * MIB, &text, err)) {
        return error_blame(err, ERROR_USAGE);
    }
    Str body = str_skip_bom(buf_view(&text)), heading = str(problem->name);
    const char *named = strstr(buf_text(&text), "\\problemname{");
    if (is_markdown && str_take_prefix(&body, "# "))
        str_split(&body, '\n', &heading);
    else if (named)
        heading = (Str){strchr(named, '{') + 1, strcspn(strchr(named, '{') + 1, "}")};
    *title = str_copy(str_trim(heading));
    if (is_markdown && export->legacy) {
        buf_append(&latex, str("\\problemname{"));
        latex_escape(str(*title), &latex);
        buf_append(&latex, str("}\n"));
        markdown_to_latex(body, &latex);
    }
    AUTO(Text) name = text_format("%sstatement/problem.en%s", export->legacy ? "problem_" : "",
                                  latex.length  ? ".tex"
                                  : is_markdown ? ".md"
                                                : extension);
    return export_put(export, name, latex.length ? buf_view(&latex) : body, err) &&
           (!path || export_statement_folder(export, path, name, err));
}

/* From the name, so that exporting again gives the same problem. */
static void add_uuid(const Problem *problem, Buf *settings)
{
    AUTO(Text) seed = text_format("package %s", problem->name);
    Digest digest = hash_of(str(seed));
    const char *hex = digest.hex;

    buf_printf(settings, "uuid: %.8s-%.4s-4%.3s-8%.3s-%.12s\n", hex, hex + 8, hex + 12, hex + 15,
               hex + 18);
}

static void describe_current(const Export *export, Buf *settings)
{
    const Problem *problem = export->roles->problem;

    buf_printf(settings, "problem_format_version: 2025-09\ntype: [%s%s]\n",
               problem->groups.count ? "scoring" : "pass-fail",
               problem->kind->converses ? ", interactive" : "");
}

static void describe_legacy(const Export *export, Buf *settings)
{
    const Problem *problem = export->roles->problem;

    buf_printf(settings, "type: %s\nvalidation: %s\n",
               problem->groups.count ? "scoring" : "pass-fail",
               problem->kind->converses             ? "custom interactive"
               : problem_has(problem, ROLE_CHECKER) ? "custom"
                                                    : "default");
    export_add_legacy_flags(export, settings);
}

static bool export_settings(Export *export, const char *title, int64_t slowest, Error *err)
{
    const Limits *limits = &export->roles->problem->limits;
    double seconds = to_seconds(limits->time);
    AUTO(Buf) settings = {0};

    if (2 * slowest > limits->time) {
        seconds = ceil(to_seconds(2 * slowest));
        PUSH(&export->left_out, text_format("the time limit is raised to %g s: a package has one "
                                            "for all languages, and it must be twice "
                                            "the slowest accepted run",
                                            seconds));
    }
    (export->legacy ? describe_legacy : describe_current)(export, &settings);
    add_uuid(export->roles->problem, &settings);
    buf_append(&settings, str("name: "));
    yaml_add_text(&settings, title);
    buf_printf(&settings, "\nlimits:\n  memory: %lld\n  output: %lld\n",
               (long long)((limits->memory + MIB - 1) / MIB),
               (long long)((limits->output + MIB - 1) / MIB));
    if (!export->legacy) {
        buf_printf(&settings, "  time_limit: %.12g\n  time_resolution: %s\n", seconds,
                   seconds == floor(seconds) ? "1.0" : "0.001");
        return export_put(export, "problem.yaml", buf_view(&settings), err);
    }
    /* verifyproblem derives its own limit, which this keeps near ours. */
    if (5 * to_seconds(slowest) > seconds)
        buf_append(&settings, str("  time_multiplier: 2\n"));
    AUTO(Text) limit = text_format("%.12g\n", seconds);
    return export_put(export, "problem.yaml", buf_view(&settings), err) &&
           export_put(export, ".timelimit", str(limit), err);
}

bool package_export(Export *export, const char *path, Error *err)
{
    Roles *roles = export->roles;
    bool is_zip = is_zip_name(path) || text_ends_with(path, ".kpp");
    AUTO(Text) target = path_resolve(path);
    AUTO(Text) parent = path_parent(target);
    AUTO(Text) prefix =
        path_join(is_zip ? roles->host->cache.temporary : parent, ".gauntlet-package-");
    AUTO(Strings) present = {0};
    AUTO(Text) title = NULL;
    int64_t slowest = 0;

    if (is_zip ? path_is_folder(path)
               : path_exists(path) && (!folder_list(path, &present, err) || present.count))
        return error_usage(
            err, "%s exists already, and export replaces only a zip or an empty folder", path);
    if (!verify_run(roles, SKIP_AFTER_THREE_TIMEOUTS, &export->verified, err))
        return false;
    if (export->verified.flaws.count)
        return error_set(err, ERROR_FINDING, "%s is not sound, so it is not exported: %s",
                         roles->problem->name, export->verified.flaws.items[0]);
    if (export->verified.outdated)
        strings_add(&export->left_out, export->verified.outdated);
    if (!folder_make(parent, err) || !temp_folder_make(prefix, &export->folder, err) ||
        !export_data(export, err) || !export_programs(export, err) ||
        !export_solutions(export, &slowest, err) || !export_statement(export, &title, err) ||
        !export_settings(export, title, slowest, err))
        return false;
    if (is_zip)
        return archive_pack(export->folder, path, err);
    return (chmod(export->folder, 0755) == 0 && rename(export->folder, target) == 0) ||
           error_system(err, "cannot make %s", path);
}

void export_close(Export *export)
{
    temp_folder_remove(&export->folder);
    verification_free(&export->verified);
    strings_free(&export->left_out);
}
