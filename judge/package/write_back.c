#include "package/write_back.h"

#include "generate/stale.h"
#include "grade/results/score.h"
#include "package/contest.h"
#include "package/icpc/added_points.h"
#include "package/icpc/import_plan.h"
#include "package/icpc/package.h"
#include "package/icpc/plan_extend.h"
#include "package/polygon/descriptor.h"
#include "package/polygon/extend.h"
#include "run/problem/load_case.h"
#include "run/trial/compare.h"
#include "search/engine/jury.h"
#include "workspace/cases/cases.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* With either line end. */
static bool is_same_input(const Blob *stored, const Blob *input)
{
    AUTO(Buf) difference = {0};
    bool same = false;
    Error unreadable;

    return stored->size >= input->size && stored->size <= 2 * input->size &&
           compare_texts(&(Comparison){.lines = true}, stored, input, &same, &difference,
                         &unreadable) &&
           same;
}

/* The name of a case that a search has added, without the start that puts it in a group; or NULL.
 */
static const char *found_name(const char *name)
{
    for (const char *rest = name; rest; rest = strpbrk(rest, "/-"), rest += rest != NULL)
        if (text_matches(rest, "^(harden|stress)-[0-9a-f]{8}x*$"))
            return rest;
    return NULL;
}

static bool is_input(const Entry *entry)
{
    return text_ends_with(entry->name, ".in") || text_matches(entry->name, "^tests/[0-9]+$");
}

static bool holds(const char *path, const Blob *contents)
{
    AUTO(Blob) stored = {0};
    Error unreadable;

    return blob_load(&stored, path, &unreadable) && is_same_input(&stored, contents);
}

static bool package_has(const WriteBack *job, const Blob *input)
{
    FOR_EACH (entry, &job->files.entries)
        if (is_input(entry) && !strings_contain(&job->leftovers, entry->name) &&
            holds(entry->location, input))
            return true;
    return false;
}

/* Test files beyond those that problem.xml lists. */
static bool find_polygon_leftovers(WriteBack *job, Error *err)
{
    AUTO(Polygon) polygon = {0};

    if (!polygon_open(&polygon, &job->files, err))
        return false;
    FOR_EACH (entry, &job->files.entries)
        if (text_matches(entry->name, "^tests/[0-9]+$") &&
            strtoull(path_name(entry->name), NULL, 10) > polygon.tests.count)
            strings_add(&job->leftovers, entry->name);
    return true;
}

/* The inputs that a killed run has written, and that are not yet cases: they lack their answer, or
 * their line in the package's list. */
static bool find_leftovers(WriteBack *job, Error *err)
{
    const Entry *plan = contents_find(&job->files, PLAN_FILE);
    AUTO(Buf) list = {0};

    if (polygon_is_package(&job->files))
        return find_polygon_leftovers(job, err);
    if (plan && !file_read(plan->location, DOCUMENT_MOST_BYTES, &list, err))
        return false;
    FOR_EACH (entry, &job->files.entries) {
        AUTO(Text) stem = path_stem(entry->name);
        AUTO(Text) answer =
            text_format("%.*s.ans", (int)(path_extension(entry->name) - entry->name), entry->name);
        if (is_input(entry) && found_name(stem) == stem &&
            (!contents_find(&job->files, answer) ||
             (path_within(entry->name, "generators") && !strstr(buf_text(&list), stem))))
            strings_add(&job->leftovers, entry->name);
    }
    return true;
}

/* By its UUID if both have one, and otherwise by an input that they share. */
static bool require_same_problem(WriteBack *job, const CaseSet *set, Error *err)
{
    enum { MOST_COMPARED = 30 };
    const Problem *problem = job->roles->problem;
    AUTO(Package) package = {&job->files, .imported = job->files.imported};
    AUTO(Blob) input = {0};
    bool is_other = false;

    if (problem->package.uuid && !polygon_is_package(&job->files)) {
        if (!package_read_yaml(&package, "problem.yaml", &package.settings, err))
            return false;
        const Node *uuid = node_get(package.settings, "uuid");
        if (uuid && uuid->kind == NODE_TEXT)
            return !strcmp(uuid->text, problem->package.uuid) ||
                   error_usage(err,
                               "%s is another problem than %s: its uuid is not the one under "
                               "`package` in config.yaml",
                               job->path, problem->name);
    }
    FOR_EACH (entry, &job->files.entries)
        is_other |=
            is_input(entry) && text_matches(entry->name, "^(data/sample|data/secret|tests)/");
    for (size_t i = 0; is_other && i < MIN(set->cases.count, MOST_COMPARED); i++) {
        if (!case_load_input(set, &set->cases.items[i], &input, err))
            return false;
        is_other = !package_has(job, &input);
    }
    return !is_other ||
           error_usage(err,
                       "%s is another problem than %s: it has none of its samples or first cases",
                       job->path, problem->name);
}

/* Below data, in an ICPC package. */
static char *group_folder(const WriteBack *job)
{
    return !job->group || !strcmp(job->group, "secret") ? text_copy("secret")
                                                        : path_join("secret", job->group);
}

static bool is_folder_of(const WriteBack *job, const char *group)
{
    AUTO(Text) folder = path_join("data/secret", group);
    AUTO(Strings) present = contents_list(&job->files, folder);

    return present.count;
}

/* A case of the group stands for the rest, whose validator arguments are the same. */
static bool find_settings(const WriteBack *job, const CaseSet *set, CaseSettings *settings,
                          Error *err)
{
    const Problem *problem = job->roles->problem;
    const Group *group = job->group ? groups_find(&problem->groups, job->group) : NULL;
    AUTO(Text) folder = group_folder(job);
    AUTO(Strings) names = {0};
    AUTO(Scheme) scheme = {0};
    bool found = false;

    if (!scheme_open(&scheme, problem, set, true, err))
        return false;
    FOR_EACH (other, &scheme.groups)
        if (!scheme.group_nodes || strcmp(other->name, "sample") != 0)
            strings_add(&names, other->name);
    FOR_EACH (item, &set->cases) {
        if (group ? name_matches(&group->cases, item->name) : path_within(item->name, folder)) {
            *settings = problem_case_settings(problem, item->name);
            found = true;
        }
    }
    AUTO(Text) list = strings_join(&names, ", ");
    /* A case beside a package's only group would be in none, or change its points. */
    bool needs_group = names.count > 1 || (names.count && is_folder_of(job, names.items[0]));
    if (needs_group && !group && !(scheme.group_nodes && job->group))
        return error_usage(err,
                           "%s is scored by groups, so name one for the new cases with --group: %s",
                           problem->name, list);
    return found || !job->group ||
           error_usage(err, "%s has no case in a group called %s", problem->name, job->group);
}

/* Under the settings that it gets in the package. The jury is opened for the first. */
static bool check_new_case(Jury *jury, Oracle *oracle, const Case *item, Certificate *certificate,
                           Error *err)
{
    Evaluation *own = &certificate->evaluation;

    oracle_adopt(oracle, item, NULL, own);
    own->standing = INPUT_UNCHECKED;
    if (!oracle_validate(oracle, own, err))
        return false;
    if (!evaluation_is_valid(own)) {
        certificate->obstacle = text_format("it is not valid there: %s", buf_text(&own->said));
        return true;
    }
    return (jury->oracle || jury_open(jury, oracle, budget_of(0), err)) &&
           jury_hear(jury, certificate, err);
}

static bool find_new_cases(WriteBack *job, const CaseSet *set, Error *err)
{
    AUTO(Oracle) oracle = oracle_of(job->roles);
    AUTO(Jury) jury = {0};

    PUSH(&oracle.homes, (Home){0});
    if (!find_settings(job, set, &oracle.homes.items[0].settings, err))
        return false;
    FOR_EACH (stored, &set->cases) {
        AUTO(Certificate) certificate = {0};
        AUTO(Case) item = {0};
        if (!found_name(stored->name))
            continue;
        if (!case_load(job->roles, set, stored, &item, err))
            return false;
        item.settings = oracle.homes.items[0].settings;
        if (package_has(job, &item.input))
            continue;
        if (!check_new_case(&jury, &oracle, &item, &certificate, err))
            return false;
        if (certificate.obstacle) {
            host_warn(job->roles->host, "%s is left out, for %s", stored->name,
                      certificate.obstacle);
            continue;
        }
        PUSH(&job->cases, (NewCase){found_name(stored->name), item});
        item = (Case){0};
    }
    return true;
}

/* Whether the file is one that a killed run has written. Found cases may have been added since,
 * and have moved a numbered test's place. */
static bool is_own_file(const WriteBack *job, const char *path)
{
    FOR_EACH (added, &job->cases)
        if (holds(path, &added->item.input) || holds(path, &added->item.answer))
            return true;
    return false;
}

static bool add_file(WriteBack *job, const char *name, const Blob *contents, Error *err)
{
    AUTO(Text) root = path_resolve(job->path);
    AUTO(Text) path = path_join(job->path, name);
    AUTO(Text) parent = path_parent(path);
    AUTO(Text) real = path_resolve(parent);
    struct stat status;

    if (!path_within(real, root) ||
        (lstat(path, &status) == 0 && !(S_ISREG(status.st_mode) && is_own_file(job, path))))
        return error_usage(err, "%s exists already, or lies behind a link", path);
    if (!folder_make(parent, err) || !file_replace(path, blob_view(contents), err))
        return false;
    strings_add(&job->added, name);
    return true;
}

/* The answer goes first, so that a killed run leaves no case without one. */
static bool add_named_cases(WriteBack *job, const char *folder, Error *err)
{
    FOR_EACH (added, &job->cases) {
        AUTO(Text) input = text_format("%s/%s.in", folder, added->name);
        AUTO(Text) answer = text_format("%s/%s.ans", folder, added->name);
        if (!add_file(job, answer, &added->item.answer, err) ||
            !add_file(job, input, &added->item.input, err))
            return false;
    }
    return true;
}

static bool replace_list(WriteBack *job, const char *name, const Buf *text, Error *err)
{
    AUTO(Text) path = path_join(job->path, name);

    job->changed = name;
    return file_replace(path, buf_view(text), err);
}

/* BAPCtools removes the data that generators.yaml does not list. */
static bool add_to_icpc(WriteBack *job, Contest *contest, Error *err)
{
    AUTO(Text) group = group_folder(job);
    AUTO(Text) folder = path_join("data", group);
    AUTO(Strings) names = {0};
    AUTO(Buf) text = {0};

    FOR_EACH (added, &job->cases)
        strings_add(&names, added->name);
    if (!added_points_check(
            &(Addition){job->roles, contest, job->path, &job->leftovers, group, &names}, err))
        return false;
    if (!contents_find(&job->files, PLAN_FILE)) {
        AUTO(Strings) present = contents_list(&job->files, folder);
        return present.count ? add_named_cases(job, folder, err)
                             : error_usage(err, "%s has no cases in %s", job->path, folder);
    }
    return plan_extend(&job->files, group, "manual", &names, &text, err) &&
           add_named_cases(job, "generators/manual", err) &&
           replace_list(job, PLAN_FILE, &text, err);
}

static bool add_to_polygon(WriteBack *job, Error *err)
{
    AUTO(Polygon) polygon = {0};
    AUTO(Buf) text = {0};

    if (!polygon_open(&polygon, &job->files, err) ||
        !polygon_extend(&polygon, job->group, job->cases.count, &text, err))
        return false;
    for (size_t i = 0; i < job->cases.count; i++) {
        AUTO(Text) input = NULL;
        AUTO(Text) answer = NULL;
        size_t number = polygon.tests.count + 1 + i;
        if (!polygon_test_path(&polygon, "input-path-pattern", number, &input, err) ||
            !polygon_test_path(&polygon, "answer-path-pattern", number, &answer, err) ||
            !add_file(job, input, &job->cases.items[i].item.input, err) ||
            !add_file(job, answer, &job->cases.items[i].item.answer, err))
            return false;
    }
    return replace_list(job, POLYGON_FILE, &text, err);
}

bool write_back_run(WriteBack *job, Error *err)
{
    AUTO(Imported) unused = {0};
    AUTO(Contest) contest = {0};
    AUTO(CaseSet) set = {0};

    job->files.imported = &unused;
    if (!path_is_folder(job->path))
        return error_usage(err, "%s is no folder; a zip must be unpacked first", job->path);
    if (!contest_open(&contest, job->path, job->roles->host->cache.temporary, err))
        return false;
    if (!contest.is_one_package)
        return error_usage(err, "%s is a contest; name the problem's own folder", job->path);
    if (!contest_list(&contest, 0, &job->files, err) ||
        !cases_open(&set, job->roles->problem->cases, CASES_READ, job->roles->host->observer,
                    err) ||
        !find_leftovers(job, err) || !require_same_problem(job, &set, err) ||
        !answers_require_current(job->roles, &set, err) || !find_new_cases(job, &set, err))
        return false;
    if (!job->cases.count || (polygon_is_package(&job->files) ? add_to_polygon(job, err)
                                                              : add_to_icpc(job, &contest, err)))
        return true;
    FOR_EACH (name, &job->added) {
        AUTO(Text) path = path_join(job->path, *name);
        unlink(path);
    }
    return false;
}

void write_back_free(WriteBack *job)
{
    FOR_EACH (added, &job->cases)
        case_free(&added->item);
    free(job->cases.items);
    contents_free(&job->files);
    strings_free(&job->leftovers);
    strings_free(&job->added);
}
