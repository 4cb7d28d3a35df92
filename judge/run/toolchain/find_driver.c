#include "run/toolchain/find_driver.h"

#include "base/paths.h"
#include "run/toolchain/references.h"
#include "run/toolchain/teacher_files.h"

/* The names by which the teacher's files may know the author's. */
static Strings expected_files(const ProgramRules *rules, const Language *language)
{
    AUTO(Source) solution = {.language = language};
    Strings names = {0};

    strings_add_all(&names, &rules->files);
    if (!names.count && rules->with.count && !language->entry)
        teacher_solution_load(&solution, rules);
    FOR_EACH (file, &solution.files)
        strings_add(&names, path_name(file->name));
    return names;
}

static bool names_any(const Source *source, const SourceFile *file, const Strings *names)
{
    FOR_EACH (name, names) {
        AUTO(Text) module = path_stem(*name);
        if (source_imports(source, file, module) || strstr(buf_text(&file->text), path_name(*name)))
            return true;
    }
    return false;
}

static bool solution_lacks_main(const ProgramRules *rules, const Language *language)
{
    AUTO(Source) solution = {.language = language};
    bool is_in_language = false;

    teacher_solution_load(&solution, rules);
    FOR_EACH (file, &solution.files)
        is_in_language |=
            language_owns(language, file->name) || language_accompanies(language, file->name);
    AUTO(Text) code = source_authors_code(&solution);
    return is_in_language && language->entry && !text_matches(code, language->entry) &&
           !strstr(code, "kit_main");
}

/* A framework may bring `main` in a library, or from a macro. */
static bool starts_in_framework(const Source *teachers, const ProgramRules *rules)
{
    bool is_brought = false;

    if (!rules->with.count || !language_can(teachers->language, ABILITY_GCC_OPTIONS))
        return false;
    const Strings *options[] = {&rules->libraries, &rules->flags};
    for (size_t i = 0; i < COUNT(options); i++)
        FOR_EACH (word, options[i])
            is_brought |= library_has_main(*word);
    FOR_EACH (file, &teachers->files)
        is_brought |= language_owns(teachers->language, file->name) &&
                      text_matches(buf_text(&file->text),
                                   "#[ \t]*define[ \t]+[A-Z_]*_(MAIN|TEST_MODULE)|_MAIN *\\( *\\)");
    return is_brought || solution_lacks_main(rules, teachers->language);
}

/* A script under `include` must have the language's usual name. Under `with`, any will do that
 * imports the author's and is not imported itself. */
const SourceFile *find_driver(const Source *source, const ProgramRules *rules,
                              const Strings *authors)
{
    AUTO(Strings) names = expected_files(rules, source->language);

    if (authors && rules->with.count && !names.count)
        strings_add_all(&names, authors);
    for (size_t i = 0; i < source->files.count; i++) {
        const SourceFile *file = &source->files.items[i];
        AUTO(Text) stem = path_stem(file->name);
        bool may_start = source->language->entry || !strcmp(stem, "main") ||
                         !strcmp(stem, "__main__") || names_any(source, file, &names);
        if (may_start && source_starts_in(source, i))
            return file;
    }
    FOR_EACH (file, &source->files)
        if (language_owns(source->language, file->name))
            return starts_in_framework(source, rules) ? file : NULL;
    return NULL;
}

bool rules_have_driver(const ProgramRules *rules, const Language *language)
{
    AUTO(Source) teachers = {.language = language};
    Error later;

    return teacher_files_load(&teachers, rules, &later) && find_driver(&teachers, rules, NULL);
}

const Language *rules_language_of_header(const ProgramRules *rules, const char *path)
{
    if (rules->known)
        FOR_EACH (language, rules->known)
            if (language_accompanies(*language, path) && rules_have_driver(rules, *language))
                return *language;
    return NULL;
}
