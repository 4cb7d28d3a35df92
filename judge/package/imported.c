#include "package/imported.h"

void imported_leave_unchecked(Imported *imported, const char *thing, char *reason)
{
    AUTO(Text) taken = reason;

    LEAVE_OUT(imported, "%s: %s", thing, taken);
    PUSH(&imported->unchecked, text_format("%s: %s", thing, taken));
}

const char *imported_keep(Imported *imported, const char *text)
{
    return arena_keep(&imported->arena, text_copy(text));
}

void imported_add_file(Imported *imported, const char *kind, const char *path, const char *location)
{
    for (size_t i = 0; i < imported->files.count && strcmp(kind, "cases") != 0; i++)
        if (!strcmp(imported->files.items[i].kind, kind) &&
            !strcmp(imported->files.items[i].path, path))
            return;
    PUSH(&imported->files,
         (ImportedFile){kind, imported_keep(imported, path), imported_keep(imported, location)});
}

void imported_keep_file(Imported *imported, const char *path, const char *location)
{
    AUTO(Text) target = text_format("package/%s", path);

    if (!location)
        return;
    imported_add_file(imported, "reference", target, location);
    if (!imported->problem.package.files)
        imported->problem.package.files = arena_keep(
            &imported->arena, text_format("reference/%s/package", imported->problem.name));
}

static void add_pattern(Strings *patterns, Str name, const char *ending)
{
    AUTO(Buf) pattern = {0};

    for (size_t i = 0; i < name.length; i++)
        buf_printf(&pattern, "%s%c", strchr("*?[\\", name.data[i]) ? "\\" : "", name.data[i]);
    buf_append(&pattern, str(ending));
    if (!patterns->count || strcmp(patterns->items[patterns->count - 1], buf_text(&pattern)) != 0)
        strings_add(patterns, buf_text(&pattern));
}

static size_t count_below(const Strings *names, Str prefix)
{
    size_t count = 0;

    FOR_EACH (name, names)
        count += !strncmp(*name, prefix.data, prefix.length);
    return count;
}

Strings imported_case_patterns(Imported *imported, const Strings *all, const Strings *chosen)
{
    Strings patterns = {0};
    Str whole = {0}; /* The last folder that was taken whole. */

    FOR_EACH (name, chosen) {
        if (whole.length && !strncmp(*name, whole.data, whole.length))
            continue;
        const char *slash = strchr(*name, '/');
        for (; slash; slash = strchr(slash + 1, '/')) {
            Str folder = {*name, (size_t)(slash - *name) + 1};
            if (count_below(all, folder) == count_below(chosen, folder))
                break;
        }
        whole = (Str){*name, slash ? (size_t)(slash - *name) + 1 : 0};
        add_pattern(&patterns, slash ? whole : str(*name), slash ? "*" : "");
    }
    return strings_keep(&imported->arena, patterns);
}

char *name_as_pattern(const char *name)
{
    AUTO(Strings) patterns = {0};

    add_pattern(&patterns, str(name), "");
    return text_copy(patterns.items[0]);
}

Strings imported_list_of(Imported *imported, char *text)
{
    Strings list = {0};

    PUSH(&list, text);
    return strings_keep(&imported->arena, list);
}

void imported_add_validator(Imported *imported, ProgramSpec spec)
{
    if (problem_has(&imported->problem, ROLE_VALIDATOR))
        PUSH(&imported->problem.more_validators, spec);
    else
        imported->problem.programs[ROLE_VALIDATOR] = spec;
}

/* The problem's own comparison is that of the last case, a secret one. */
void imported_add_overrides(Imported *imported, const Strings *cases, CaseSettings *settings)
{
    Problem *problem = &imported->problem;

    problem->comparison = settings[cases->count - 1].comparison;
    for (size_t i = cases->count; i--;) {
        bool known =
            case_settings_equal(&settings[i], &(CaseSettings){.comparison = problem->comparison});
        AUTO(Strings) chosen = {0};
        FOR_EACH (override, &problem->overrides)
            known |= case_settings_equal(&settings[i], &override->settings);
        for (size_t j = 0; j <= i && !known; j++)
            if (case_settings_equal(&settings[i], &settings[j]))
                strings_add(&chosen, cases->items[j]);
        settings[i].compares = !comparison_equal(&settings[i].comparison, &problem->comparison);
        if (!known)
            PUSH(&problem->overrides,
                 (Override){imported_case_patterns(imported, cases, &chosen), settings[i]});
    }
}

void imported_free(Imported *imported)
{
    free(imported->problem.more_validators.items);
    free(imported->problem.overrides.items);
    free(imported->problem.groups.items);
    free(imported->problem.graders.items);
    free(imported->problem.expectations.items);
    free(imported->files.items);
    free(imported->problem.tests.items);
    free(imported->time_rule.timed.items);
    strings_free(&imported->problem.package.set_aside);
    strings_free(&imported->logged);
    strings_free(&imported->left_out);
    strings_free(&imported->unchecked);
    free(imported->planned_files.items);
    arena_free(&imported->arena);
}
