/* A source is needed if it is named under `with`, is a driver, or is linked into every program. A
 * header or a module is needed if the reference or a needed source names it. A program may work out
 * the name of a data file, so those are tried: one is needed if the reference fails a public case
 * without it. Only where no reference passes do they go by their names too. */
#include "package/bundle_files.h"

#include "run/problem/load_case.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/teacher_files.h"
#include "run/trial/trial.h"

#include <unistd.h>

static bool list_files(GivenFiles *files, const ProgramRules *rules, Error *err)
{
    AUTO(TeacherFiles) all = {0};

    if (!teacher_files_list(&all, rules, rules->known->items[0], err))
        return false;
    for (size_t i = 0; i < all.listed; i++) {
        GivenFile file = {text_copy(all.names.items[i]), text_copy(all.paths.items[i]),
                          .is_data = !is_source_name(rules->known, all.names.items[i])};
        FOR_EACH (entry, &rules->with) {
            AUTO(Text) path = path_join(rules->workspace, *entry);
            file.is_named |= !strcmp(path, file.path);
        }
        PUSH(files, file);
        if (!blob_load(&files->items[i].contents, file.path, err))
            return false;
    }
    return true;
}

static bool is_always_built(const GivenFile *file, const ProgramRules *rules)
{
    const Language *language = language_of(rules->known, file->name, true);
    AUTO(Text) path = path_resolve(file->path);
    ProgramRules alone = *rules;

    if (!language ||
        (rules->languages.count && !strings_contain(&rules->languages, language->name)))
        return false;
    alone.with = (Strings){&path, 1, 0};
    alone.include = NULL;
    return language->entry || rules_have_driver(&alone, rules_choose_language(rules, language));
}

static void add_without_comments(Buf *code, Str text, const Language *language)
{
    AUTO(Text) whole = text_without_nul(text);

    for (const char *at = whole; *at;) {
        bool is_comment = false;
        size_t length = MAX(scan_prose(at, language ? language->comment : "//", &is_comment), 1);
        buf_append(code, is_comment ? str(" ") : (Str){at, length});
        at += length;
    }
    buf_push(code, '\n');
}

/* A module goes by its stem. */
static bool is_mentioned(const char *name, const Languages *known, const Buf *code)
{
    AUTO(Text) word = language_of(known, name, true) ? path_stem(name) : text_copy(path_name(name));

    for (const char *text = buf_text(code), *at = text; *word && (at = strstr(at, word)); at++)
        if ((at == text || !is_word_letter(at[-1])) && !is_word_letter(at[strlen(word)]))
            return true;
    return false;
}

/* `code` gets the text of those that are needed. Without a reference, any header may be meant for
 * the students. */
static void choose_sources(GivenFiles *files, const ProgramRules *rules, const Source *reference,
                           Buf *code)
{
    FOR_EACH (file, &reference->files)
        add_without_comments(code, buf_view(&file->text), reference->language);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (file, files) {
            if (file->is_data || file->is_needed)
                continue;
            file->is_needed =
                file->is_named || is_always_built(file, rules) ||
                is_mentioned(file->name, rules->known, code) ||
                (!reference->files.count && is_companion_name(rules->known, file->name));
            if (file->is_needed)
                add_without_comments(code, blob_view(&file->contents),
                                     language_of(rules->known, file->name, true));
            has_grown |= file->is_needed;
        }
    }
}

void program_files_choose(const Source *source, const ProgramSpec *spec, const Languages *known,
                          Strings *needed)
{
    AUTO(Buf) code = {0};

    for (size_t before = SIZE_MAX; before != needed->count;) {
        before = needed->count;
        FOR_EACH (file, &source->files) {
            bool is_needed = source->language->entry || file->is_included ||
                             file == &source->files.items[source->main] ||
                             is_mentioned(file->name, known, &code);
            FOR_EACH (named, &spec->sources)
                is_needed |= !strcmp(path_name(*named), file->name);
            if (!is_needed || strings_contain(needed, file->name))
                continue;
            strings_add(needed, file->name);
            add_without_comments(&code, buf_view(&file->text), source->language);
        }
    }
}

/* The reference on the public cases, as a student would grade it with the bundle. */
typedef struct {
    const GivenFiles *files;
    const CaseSet *cases;
    TempFolder folder; /* Stands for all that is under `with`. */
    Problem problem;
    Roles roles;
    Program program;
    Buf failure;
    bool is_leak; /* The failure is one. */
} Rehearsal;

static void rehearsal_free(Rehearsal *rehearsal)
{
    roles_close(&rehearsal->roles);
    program_free(&rehearsal->program);
    temp_folder_remove(&rehearsal->folder);
    buf_free(&rehearsal->failure);
}
DEFINE_AUTO(Rehearsal, rehearsal_free)

static bool lay_out(const Rehearsal *rehearsal, Error *err)
{
    FOR_EACH (file, rehearsal->files) {
        AUTO(Text) link = path_join(rehearsal->folder, file->name);
        AUTO(Text) parent = path_parent(link);
        AUTO(Text) target = path_resolve(file->path);
        unlink(link);
        if (file->is_needed &&
            (!folder_make(parent, err) ||
             (symlink(target, link) != 0 && !error_system(err, "cannot make %s", link))))
            return false;
    }
    return true;
}

/* With the files that count as needed just now. */
static bool rehearse(Rehearsal *rehearsal, bool *passes, Error *err)
{
    AUTO(Trial) trial = {0};
    AUTO(Case) item = {0};
    Outcome outcome = {.verdict = VERDICT_AC};

    if (!lay_out(rehearsal, err))
        return false;
    trial_init(&trial, &rehearsal->roles, &rehearsal->program, rehearsal->problem.limits);
    FOR_EACH (stored, &rehearsal->cases->cases)
        if (outcome.verdict == VERDICT_AC &&
            (!case_load(&rehearsal->roles, rehearsal->cases, stored, &item, err) ||
             !trial_run(&trial, &item, &outcome, err)))
            return false;
    *passes = outcome.verdict == VERDICT_AC;
    buf_set(&rehearsal->failure, buf_view(&trial.message));
    rehearsal->is_leak = trial.is_leak;
    return true;
}

static size_t set_data(GivenFile *files, size_t count, bool is_needed)
{
    size_t changed = 0;

    for (GivenFile *file = files; file < files + count; file++)
        if (file->is_data) {
            file->is_needed = is_needed;
            changed++;
        }
    return changed;
}

/* Leaves out all data among these files if it can, and else tries each half. */
static bool drop_data(Rehearsal *rehearsal, GivenFile *files, size_t count, Error *err)
{
    size_t dropped = set_data(files, count, false), half = count / 2;
    bool passes = true;

    if (dropped && !rehearse(rehearsal, &passes, err))
        return false;
    if (passes)
        return true;
    set_data(files, count, true);
    return dropped == 1 || (drop_data(rehearsal, files, half, err) &&
                            drop_data(rehearsal, files + half, count - half, err));
}

/* `is_settled` stays false if there is no reference that passes. */
static bool choose_data_by_trial(GivenFiles *files, Roles *roles, const CaseSet *cases,
                                 bool *is_settled, Error *err)
{
    AUTO(Rehearsal) rehearsal = {files, cases, .problem = *roles->problem};
    AUTO(Text) prefix = path_join(roles->host->cache.temporary, "bundle-");

    if (!set_data(files->items, files->count, true) && !roles->problem->rules.fails_leaks)
        return true;
    if (!program_build_reference(&rehearsal.program, roles->host, roles->problem, err) ||
        !temp_folder_make(prefix, &rehearsal.folder, err))
        return false;
    rehearsal.problem.rules.with = (Strings){&rehearsal.folder, 1, 0};
    rehearsal.problem.programs[ROLE_REFERENCE] = (ProgramSpec){0};
    rehearsal.roles = (Roles){roles->host, .problem = &rehearsal.problem};
    if (rehearsal.program.folder && !rehearse(&rehearsal, is_settled, err))
        return false;
    if (rehearsal.is_leak)
        return error_usage(err,
                           "%s cannot be bundled: even with the reference, %s. A bundle would "
                           "blame that on every student, so have the driver free it",
                           roles->problem->name, buf_text(&rehearsal.failure));
    return !*is_settled || drop_data(&rehearsal, files->items, files->count, err);
}

static bool choose_data_by_name(GivenFiles *files, Roles *roles, const CaseSet *cases, Buf *code,
                                Error *err)
{
    AUTO(Case) item = {0};

    FOR_EACH (stored, &cases->cases) {
        if (!case_load(roles, cases, stored, &item, err))
            return false;
        AUTO(Text) arguments = strings_join(&item.extras.arguments, " ");
        AUTO(Text) input = text_without_nul(blob_head(&item.input));
        buf_printf(code, "%s\n%s\n", arguments, input);
    }
    FOR_EACH (file, files)
        if (file->is_data)
            file->is_needed =
                file->is_named || is_mentioned(file->name, roles->problem->rules.known, code);
    return true;
}

bool given_files_choose(GivenFiles *files, Roles *roles, const CaseSet *cases,
                        const Source *reference, Error *err)
{
    AUTO(Buf) code = {0};
    bool is_settled = false;

    if (!roles->problem->rules.with.count)
        return true;
    if (!list_files(files, &roles->problem->rules, err))
        return false;
    choose_sources(files, &roles->problem->rules, reference, &code);
    return choose_data_by_trial(files, roles, cases, &is_settled, err) &&
           (is_settled || choose_data_by_name(files, roles, cases, &code, err));
}

void given_files_free(GivenFiles *files)
{
    FOR_EACH (file, files) {
        free(file->name);
        free(file->path);
        blob_free(&file->contents);
    }
    free(files->items);
}
