#include "run/toolchain/apply_rules.h"

#include "base/paths.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/load.h"
#include "run/toolchain/references.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/teacher_files.h"

#include <strings.h>

static const SourceFile *find_namesake(const Source *source, const char *name)
{
    FOR_EACH (file, &source->files)
        if (!strcasecmp(path_name(file->name), path_name(name)))
            return file;
    return NULL;
}

/* The sources, not headers, that its files include. */
static Strings included_sources(const Source *source)
{
    Strings names = {0};

    FOR_EACH (file, &source->files) {
        AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
        for (Str rest = buf_view(&file->text), line; str_split(&rest, '\n', &line);) {
            AUTO(Text) name = source_included_name(line);
            bool is_code = name && code[str_trim(line).data - file->text.data] == '#';
            if (is_code && language_owns(source->language, name) &&
                strcmp(path_name(name), path_name(file->name)) != 0)
                strings_add(&names, path_name(name));
        }
    }
    return names;
}

/* The teacher's files may know the author's by the name under `file`. */
static void name_main_file(Source *source, const ProgramRules *rules)
{
    SourceFile *main = &source->files.items[source->main];
    const char *own_name = main->name;
    char *name = text_copy(source->given_name ? source->given_name : own_name);
    const char *wanted = NULL;

    FOR_EACH (pattern, &rules->files)
        if (!strpbrk(*pattern, "*?[") && language_owns(source->language, *pattern) &&
            (!strcasecmp(path_name(*pattern), path_name(name)) ||
             (!wanted && !find_namesake(source, *pattern) && !rules_name_file(rules, name))))
            wanted = path_name(*pattern);
    text_free(&source->given_name);
    if (source->language->named_by_class) {
        free(name);
        return;
    }
    free(main->name);
    main->name = wanted ? text_format("%.*s%s", (int)(path_name(name) - name), name, wanted)
                        : text_copy(name);
    source->given_name = name;
}

static bool is_asked_for(const SourceFile *file, const ProgramRules *rules)
{
    FOR_EACH (pattern, &rules->files)
        if (!strcasecmp(path_name(*pattern), path_name(file->name)))
            return true;
    return false;
}

static bool defines(const Source *source, size_t index, const char *function)
{
    AUTO(Strings) names = {0};

    scan_defined_functions(buf_view(&source->files.items[index].text), &names);
    return strings_contain(&names, function);
}

/* Whether it has a function that the teacher's files call, and that no plain library has too. */
static bool is_needed(const Source *source, size_t index, const Source *teachers)
{
    AUTO(Strings) names = {0};

    scan_defined_functions(buf_view(&source->files.items[index].text), &names);
    FOR_EACH (name, &names) {
        bool is_called = false, is_elsewhere = false;
        for (size_t i = 0; i < teachers->files.count; i++) {
            is_called |= scan_has_word(buf_view(&teachers->files.items[i].text), *name);
            is_elsewhere |= defines(teachers, i, *name);
        }
        for (size_t i = 0; i < source->files.count; i++)
            is_elsewhere |= defines(source, i, *name) && !source_starts_in(source, i);
        if (is_called && !is_elsewhere)
            return true;
    }
    return false;
}

/* A student's own test program gives way to the driver. So does a `main` in a file that stays. */
static void drop_replaced(Source *source, const Source *teachers, const ProgramRules *rules,
                          bool has_driver)
{
    bool is_dropped[SOURCE_MOST_FILES] = {0}, has_library = false;
    size_t kept = 0, main = SIZE_MAX;

    for (size_t i = 0; i < source->files.count; i++) {
        const SourceFile *namesake = find_namesake(teachers, source->files.items[i].name);
        is_dropped[i] = namesake;
        if (namesake &&
            !str_equal(buf_view(&namesake->text), buf_view(&source->files.items[i].text)))
            strings_add(&source->replaced, source->files.items[i].name);
        has_library |=
            !is_dropped[i] &&
            (i == source->main || language_owns(source->language, source->files.items[i].name)) &&
            !source_starts_in(source, i);
    }
    for (size_t i = 0; i < source->files.count && has_driver && source->language->entry; i++) {
        if (!source_starts_in(source, i))
            continue;
        is_dropped[i] |= (has_library || i != source->main) &&
                         !is_asked_for(&source->files.items[i], rules) &&
                         !is_needed(source, i, teachers);
        source->files.items[i].gives_way = language_can(source->language, ABILITY_GCC_OPTIONS);
    }
    for (size_t i = 0; i < source->files.count; i++) {
        SourceFile *file = &source->files.items[i];
        if (is_dropped[i]) {
            source_file_free(file);
            continue;
        }
        main =
            i == source->main || (main == SIZE_MAX && language_owns(source->language, file->name))
                ? kept
                : main;
        source->files.items[kept++] = *file;
    }
    if (is_dropped[source->main])
        text_free(&source->given_name);
    source->files.count = kept;
    source->main = main;
}

/* Takes their files. */
static void merge(Source *source, Source *teachers, const ProgramRules *rules)
{
    AUTO(Text) name =
        text_copy(source->given_name ? source->given_name : source->files.items[source->main].name);
    const SourceFile *driver = find_driver(teachers, rules, STRINGS(name));
    AUTO(Strings) included = included_sources(teachers);
    bool is_included = false;

    name_main_file(source, rules);
    FOR_EACH (file, &source->files)
        is_included |= file->is_included = strings_contain(&included, path_name(file->name));
    drop_replaced(source, teachers, rules, driver && !is_included);
    if (source->main == SIZE_MAX) {
        source_refuse(source, "has the name of one of the teacher's files, and there is no other",
                      name);
        source->main = 0;
    }
    size_t start = source->files.count + (driver ? (size_t)(driver - teachers->files.items) : 0);
    FOR_EACH (file, &teachers->files) {
        file->is_included = strings_contain(&included, path_name(file->name));
        PUSH(&source->files, *file);
    }
    teachers->files.count = 0;
    source->reference_code = text_copy(teachers->reference_code);
    source->has_driver = driver;
    source->is_watched =
        driver && rules->with.count && language_can(source->language, ABILITY_DRIVERS);
    if (driver && !language_can(source->language, ABILITY_GCC_OPTIONS))
        source_start_in(source, start);
}

/* With several languages, the flags are those of C and C++. */
static void add_options(Source *source, const ProgramRules *rules)
{
    if (!language_can(source->language, ABILITY_GCC_OPTIONS) && rules->languages.count != 1)
        return;
    source_add_flags(source, &rules->flags);
    strings_add_all(&source->libraries, &rules->libraries);
}

/* By default, those in which the teacher's sources are written. */
static bool check_language(Source *source, const ProgramRules *rules, Error *err)
{
    AUTO(TeacherFiles) files = {0};
    AUTO(Strings) titles = {0};

    if (!teacher_files_list(&files, rules, source->language, err))
        return false;
    FOR_EACH (language, rules->known) {
        bool is_allowed = strings_contain(&rules->languages, (*language)->name);
        for (size_t i = 0; i < files.listed && !rules->languages.count; i++)
            is_allowed |= language_of(rules->known, files.names.items[i], true) == *language;
        if (is_allowed)
            strings_add(&titles, rules_choose_language(rules, *language)->title);
    }
    AUTO(Text) allowed = strings_join(&titles, " or ");
    AUTO(Text) reason =
        text_format("is not allowed for this problem, which is to be solved in %s", allowed);
    if (titles.count && !strings_contain(&titles, source->language->title))
        source_refuse(source, reason, source->language->title);
    return true;
}

bool source_apply_rules(Source *source, const ProgramRules *rules, Error *err)
{
    AUTO(Source) teachers = {.language = source->language};

    if (!rules->known)
        return true;
    if (!check_language(source, rules, err) || !teacher_files_load(&teachers, rules, err))
        return false;
    if (teachers.files.count && !source->refusal)
        merge(source, &teachers, rules);
    AUTO(Strings) included = included_sources(source);
    FOR_EACH (file, &source->files)
        file->is_included |= strings_contain(&included, path_name(file->name));
    add_options(source, rules);
    if (language_can(source->language, ABILITY_FORBID))
        strings_add_all(&source->forbidden, &rules->forbidden);
    source->checks_leaks = rules->fails_leaks && language_can(source->language, ABILITY_LEAKS);
    return true;
}

bool source_apply_to_reference(Source *source, const ProgramRules *rules, Error *err)
{
    source->language = rules_choose_language(rules, source->language);
    AUTO(Source) teachers = {.language = source->language};
    bool is_whole = false;

    if (source->kit || source->refusal)
        return true;
    if (!teacher_files_load(&teachers, rules, err))
        return false;
    AUTO(Strings) included = included_sources(&teachers);
    for (size_t i = 0; i < source->files.count && source->language->entry && !included.count; i++)
        is_whole |= source_starts_in(source, i) &&
                    (source->given_name || !find_namesake(&teachers, source->files.items[i].name));
    if (is_whole && find_driver(&teachers, rules, NULL))
        return true;
    if (teachers.files.count)
        merge(source, &teachers, rules);
    if (teachers.files.items || language_can(source->language, ABILITY_GCC_OPTIONS))
        add_options(source, rules);
    return true;
}

bool source_hollow_out(Source *source)
{
    if (!source->has_driver || !language_can(source->language, ABILITY_GCC_OPTIONS))
        return false;
    FOR_EACH (file, &source->files) {
        AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
        bool only_declares =
            language_accompanies(source->language, file->name) &&
            !text_matches(code, "\\)[[:space:][:alpha:]]*\\{|=|#[ \t]*define.*[^_[:alnum:] ]");
        if (!file->is_teachers && !only_declares)
            buf_set(&file->text, str("extern int gauntlet_empty;\n"));
    }
    /* A driver that never calls it then passes, and any other crashes. */
    strings_add(&source->flags, "-Wl,--unresolved-symbols=ignore-all");
    return true;
}

bool source_of_teacher(Source *source, const ProgramRules *rules, const Language *language,
                       Error *err)
{
    source->language = language;
    if (!teacher_files_load(source, rules, err))
        return false;
    AUTO(Strings) included = included_sources(source);
    FOR_EACH (file, &source->files)
        file->is_included = strings_contain(&included, path_name(file->name));
    AUTO(Text) name = text_format("gauntlet-empty%s", language->extensions.items[0]);
    source_add_text(source, name, str("extern int gauntlet_empty;\n"));
    add_options(source, rules);
    strings_add(&source->flags, "-Wl,--unresolved-symbols=ignore-all");
    return true;
}
