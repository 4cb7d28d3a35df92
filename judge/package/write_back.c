#include "package/write_back.h"

#include "cases/cases.h"
#include "package/contest.h"
#include "package/icpc/import_plan.h"
#include "package/icpc/package.h"
#include "package/icpc/plan_extend.h"
#include "package/polygon/descriptor.h"
#include "package/polygon/extend.h"
#include "problem/load_case.h"
#include "problem/validator.h"
#include "trial/compare.h"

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

static bool is_input(const Entry *entry)
{
    return text_ends_with(entry->name, ".in") || text_matches(entry->name, "^tests/[0-9]+$");
}

static bool package_has(const WriteBack *job, const Blob *input)
{
    FOR_EACH (entry, &job->files.entries) {
        AUTO(Blob) stored = {0};
        Error unreadable;
        if (is_input(entry) && blob_load(&stored, entry->location, &unreadable) &&
            is_same_input(&stored, input))
            return true;
    }
    return false;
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

/* A case of the group stands for the rest, whose validator arguments are the same. */
static bool find_settings(const WriteBack *job, const CaseSet *set, CaseSettings *settings,
                          Error *err)
{
    const Problem *problem = job->roles->problem;
    const Group *group = job->group ? groups_find(&problem->groups, job->group) : NULL;
    AUTO(Text) folder = path_join("secret", job->group ? job->group : "");
    AUTO(Strings) names = {0};
    bool found = false;

    FOR_EACH (other, &problem->groups)
        strings_add(&names, other->name);
    FOR_EACH (item, &set->cases) {
        if (group ? name_matches(&group->cases, item->name) : path_within(item->name, folder)) {
            *settings = problem_case_settings(problem, item->name);
            found = true;
        }
    }
    AUTO(Text) list = strings_join(&names, ", ");
    if (names.count > 1 && !group)
        return error_usage(err,
                           "%s is scored by groups, so name one for the new cases with --group: %s",
                           problem->name, list);
    return found || !job->group ||
           error_usage(err, "%s has no case in a group called %s", problem->name, job->group);
}

static bool find_new_cases(WriteBack *job, const CaseSet *set, Error *err)
{
    CaseSettings settings = {0};

    if (!find_settings(job, set, &settings, err))
        return false;
    FOR_EACH (stored, &set->cases) {
        AUTO(Validation) validation = {0};
        AUTO(Case) item = {0};
        if (!text_matches(stored->name, "^(harden|stress)-[0-9a-f]{8}x*$"))
            continue;
        if (!case_load(job->roles, set, stored, &item, err))
            return false;
        item.settings = settings;
        if (package_has(job, &item.input))
            continue;
        if (!roles_validate(job->roles, &item, false, &validation, err))
            return false;
        if (!validation.valid) {
            host_warn(job->roles->host, "%s is left out, for it is not valid there: %s",
                      stored->name, buf_text(&validation.said));
            continue;
        }
        PUSH(&job->cases, (NewCase){stored->name, item});
        item = (Case){0};
    }
    return true;
}

static bool add_file(WriteBack *job, const char *name, const Blob *contents, Error *err)
{
    AUTO(Text) root = path_resolve(job->path);
    AUTO(Text) path = path_join(job->path, name);
    AUTO(Text) parent = path_parent(path);
    AUTO(Text) real = path_resolve(parent);
    struct stat status;

    if (!path_within(real, root) || lstat(path, &status) == 0)
        return error_usage(err, "%s exists already, or lies behind a link", path);
    if (!folder_make(parent, err) || !file_replace(path, blob_view(contents), err))
        return false;
    strings_add(&job->added, name);
    return true;
}

static bool add_named_cases(WriteBack *job, const char *folder, Error *err)
{
    FOR_EACH (added, &job->cases) {
        AUTO(Text) input = text_format("%s/%s.in", folder, added->name);
        AUTO(Text) answer = text_format("%s/%s.ans", folder, added->name);
        if (!add_file(job, input, &added->item.input, err) ||
            !add_file(job, answer, &added->item.answer, err))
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
static bool add_to_icpc(WriteBack *job, Error *err)
{
    bool is_secret = !job->group || !strcmp(job->group, "secret");
    AUTO(Text) group = is_secret ? text_copy("secret") : path_join("secret", job->group);
    AUTO(Text) folder = path_join("data", group);
    AUTO(Strings) names = {0};
    AUTO(Buf) text = {0};

    if (!contents_find(&job->files, PLAN_FILE)) {
        AUTO(Strings) present = contents_list(&job->files, folder);
        return present.count ? add_named_cases(job, folder, err)
                             : error_usage(err, "%s has no cases in %s", job->path, folder);
    }
    FOR_EACH (added, &job->cases)
        strings_add(&names, added->name);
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
        !require_same_problem(job, &set, err) || !find_new_cases(job, &set, err))
        return false;
    if (!job->cases.count ||
        (polygon_is_package(&job->files) ? add_to_polygon : add_to_icpc)(job, err))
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
    strings_free(&job->added);
}
