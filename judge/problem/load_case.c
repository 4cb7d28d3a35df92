#include "problem/load_case.h"

#include "problem/validator.h"

#include <unistd.h>

bool case_load(Roles *roles, const CaseSet *set, const StoredCase *stored, Case *item, Error *err)
{
    item->settings = problem_case_settings(roles->problem, stored->name);
    return case_load_input(set, stored, &item->input, err) && roles_tidy(roles, item, err) &&
           (!stored->answer_extension || case_load_answer(set, stored, &item->answer, err));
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

    if (!cases_open(&set, roles->problem->cases, CASES_READ, roles->host->observer, err))
        return false;
    if (cases_find(&set, name)) {
        *path = case_path(&set, name, ".in");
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

    return (is_standard || path_exists(operand) || !roles->problem->cases
                ? case_load_file(roles->problem, operand, item, err)
                : find_stored(roles, operand, item, &path, err)) &&
           roles_admit(roles, item,
                       path          ? path
                       : is_standard ? "<stdin>"
                                     : operand,
                       err);
}

bool case_key(Roles *roles, const CaseSet *set, StoredCase *stored, const Case *loaded, Error *err)
{
    int64_t times[] = {case_modified(set, stored->name, ".in"),
                       case_modified(set, stored->name, stored->answer_extension)};
    Digest texts[2];

    if (*stored->key.hex && !memcmp(times, stored->key_times, sizeof times))
        return true;
    if (!cache_digest(&roles->host->cache, &loaded->input, &texts[0], err) ||
        !cache_digest(&roles->host->cache, &loaded->answer, &texts[1], err))
        return false;
    AUTO(Text) both =
        text_format("%s %s %d", texts[0].hex, texts[1].hex, (int)loaded->settings.override - 1);
    stored->key = hash_of(str(both));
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
