#include "run/problem/load_case.h"

#include "run/problem/validator.h"

#include <unistd.h>

bool roles_open_cases(const Roles *roles, CaseSet *set, Error *err)
{
    const Problem *problem = roles->problem;
    const Observer *observer = roles->host->observer;

    return problem->unpacked_cases
               ? cases_open_unpacked(set, problem->unpacked_cases, problem->cases, observer, err)
               : cases_open(set, problem->cases, CASES_READ, observer, err);
}

bool case_load(Roles *roles, const CaseSet *set, const StoredCase *stored, Case *item, Error *err)
{
    item->settings = problem_case_settings(roles->problem, stored->name);
    item->test = stored->test;
    item->stem = stored->stem;
    if (stored->extras && !roles->problem->kind->has_output)
        return error_usage(
            err, "%s/%s: the cases of a problem that is %s have only an input and an answer",
            set->folder, stored->name, roles->problem->kind->name);
    return case_load_input(set, stored, &item->input, err) &&
           case_load_extras(set, stored, &item->extras, err) &&
           (!stored->input || roles_tidy(roles, item, err)) &&
           (!stored->answer || case_load_answer(set, stored, &item->answer, err));
}

static bool refuse_extras(const char *path, Error *err)
{
    return error_usage(
        err,
        "%s: this command takes only an input, and the case has arguments, files, a status or "
        "standard error too; gen, grade, verify, debug and mutate take those",
        path);
}

bool roles_require_streams(Roles *roles, bool all, Error *err)
{
    AUTO(CaseSet) set = {0};
    const StoredCase *other = NULL;

    if (roles->problem->cases && !roles_open_cases(roles, &set, err))
        return false;
    FOR_EACH (item, &set.cases)
        other = other || !item->extras ? other : item;
    AUTO(Text) path =
        other && (all || !cases_take_streams(&set)) ? case_shown_path(&set, other) : NULL;
    return !path || refuse_extras(path, err);
}

bool case_load_file(const Problem *problem, const char *path, Case *item, Error *err)
{
    AUTO(Text) parent = path_parent(path);
    AUTO(Text) real_parent = path_resolve(parent);
    AUTO(Text) stem = path_stem(path);
    AUTO(Text) file = path_join(real_parent, stem);
    AUTO(Text) folder = problem->cases ? path_resolve(problem->cases) : NULL;

    if (folder && text_ends_with(path, ".in") && path_within(file, folder))
        item->settings = problem_case_settings(problem, path_below(file, folder));
    if (!strcmp(path, "-"))
        return blob_load_fd(&item->input, STDIN_FILENO, "standard input", err);
    return blob_load(&item->input, path, err) || error_blame(err, ERROR_USAGE);
}

static bool find_stored(Roles *roles, const char *operand, Case *item, Text *path, Error *err)
{
    AUTO(CaseSet) set = {0};
    AUTO(Strings) names = {0};
    AUTO(Text) name = str_copy(
        str_head(str(operand), strlen(operand) - (text_ends_with(operand, ".in") ? 3 : 0)));

    if (!roles_open_cases(roles, &set, err))
        return false;
    if (cases_find(&set, name)) {
        *path = case_shown_path(&set, cases_find(&set, name));
        if (cases_find(&set, name)->extras)
            return refuse_extras(*path, err);
        item->settings = problem_case_settings(roles->problem, name);
        return case_load_input(&set, cases_find(&set, name), &item->input, err);
    }
    FOR_EACH (other, &set.cases)
        strings_add(&names, other->name);
    return error_usage(err, "%s is neither a file nor a case in %s%s%s", operand, set.folder,
                       names.count ? "; the nearest case is " : "",
                       names.count ? strings_nearest(&names, name) : "");
}

bool case_load_operand(Roles *roles, const char *operand, Case *item, Error *err)
{
    bool is_standard = !strcmp(operand, "-");
    AUTO(Text) path = NULL;

    if (is_standard || path_exists(operand) || !roles->problem->cases)
        return case_load_file(roles->problem, operand, item, err) &&
               roles_admit(roles, item, is_standard ? "<stdin>" : operand, err);
    return find_stored(roles, operand, item, &path, err) &&
           roles_admit(roles, item, path ? path : operand, err);
}

bool case_key(Roles *roles, const CaseSet *set, StoredCase *stored, const Case *loaded, Error *err)
{
    int64_t times[] = {case_modified(set, stored->input), case_modified(set, stored->answer)};
    Digest texts[2];

    if (*stored->key.hex && !stored->extras && !memcmp(times, stored->key_times, sizeof times))
        return true;
    if (!cache_digest(&roles->host->cache, &loaded->input, &texts[0], err) ||
        !cache_digest(&roles->host->cache, &loaded->answer, &texts[1], err))
        return false;
    AUTO(Text) both =
        text_format("%s %s %d", texts[0].hex, texts[1].hex, (int)loaded->settings.override - 1);
    Hash hash = hash_start();
    hash_bytes(&hash, str(both));
    extras_hash(&loaded->extras, EXTRA_COUNT, &hash);
    if (stored->test)
        hash_number(&hash, (int64_t)stored->test);
    stored->key = hash_finish(&hash);
    memcpy(stored->key_times, times, sizeof times);
    return true;
}

bool cases_key_all(Roles *roles, const CaseSet *set, Error *err)
{
    AUTO(Case) item = {0};

    FOR_EACH (stored, &set->cases)
        if (!*stored->key.hex && (!case_load(roles, set, stored, &item, err) ||
                                  !case_key(roles, set, stored, &item, err)))
            return false;
    return true;
}
