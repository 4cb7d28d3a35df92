/* A cache entry holds either the folder "program" or the file "complaint", and the file "seal": a
 * digest of those and of the judge's support. An entry that does not fit its seal is built again.
 */
#include "run/toolchain/build.h"

#include "base/blob.h"
#include "base/wire.h"
#include "run/toolchain/advice.h"
#include "run/toolchain/compile.h"
#include "run/toolchain/load.h"
#include "run/toolchain/secrets.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Of all the entry's files, but the seal. */
static bool digest_entry(const char *entry, Digest *digest, Error *err)
{
    AUTO(Strings) names = {0};
    Hash hash = hash_start();

    if (!folder_walk(entry, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(entry, *name);
        AUTO(Blob) contents = {0};
        if (!strcmp(*name, "seal"))
            continue;
        if (!blob_load(&contents, path, err) || !blob_digest(&contents, digest, err))
            return false;
        hash_field(&hash, str(*name));
        hash_field(&hash, str(digest->hex));
    }
    *digest = hash_finish(&hash);
    return true;
}

static bool is_whole(const char *entry)
{
    AUTO(Text) path = path_join(entry, "seal");
    AUTO(Buf) seal = {0};
    Digest digest;
    Error damage;

    return file_read(path, KIB, &seal, &damage) && digest_entry(entry, &digest, &damage) &&
           str_is(buf_view(&seal), digest.hex);
}

static bool publish(const char *draft, const char *entry, Error *err)
{
    AUTO(Text) seal = path_join(draft, "seal");
    Digest digest;

    if (!digest_entry(draft, &digest, err) ||
        !file_create(AT_FDCWD, seal, str(digest.hex), 0644, err))
        return false;
    return cache_publish(draft, entry, err);
}

/* Under a lock, so that no process discards what another has just built again. */
static bool keep_if_whole(Host *host, const char *entry)
{
    if (!cache_has(entry))
        return false;
    if (is_whole(entry))
        return true;
    AUTO(Fd) lock = open(host->cache.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (is_whole(entry))
        return true;
    cache_discard(&host->cache, entry);
    return false;
}

static bool fill_entry(Host *host, const Source *source, BuildKind kind, const char *entry,
                       Buf *complaint, Error *err)
{
    AUTO(Text) prefix = path_join(host->cache.temporary, "build-");
    AUTO(TempFolder) draft = NULL;
    AUTO(Program) canary = {0};
    bool lasting;

    if (!temp_folder_make(prefix, &draft, err))
        return false;
    AUTO(Text) folder = path_join(draft, "program");
    AUTO(Text) file = path_join(draft, "complaint");
    if (!compile_source(host, source, kind, folder, complaint, &lasting, NULL, err))
        return false;
    if (!complaint->length)
        return publish(draft, entry, err);
    /* A compiler that rejects everything says nothing about this source. */
    if (str_equal(buf_view(&source->files.items[0].text), str(source->language->canary)))
        return true;
    if (source->language->canary && !program_build_canary(&canary, host, source->language, err))
        return false;
    return !lasting || (file_create(AT_FDCWD, file, buf_view(complaint), 0644, err) &&
                        publish(draft, entry, err));
}

void source_keep_standard(Source *source, const Program *program)
{
    AUTO(Text) path = path_join(program->folder, STANDARD_FILE);
    AUTO(Buf) standard = {0};
    Error there_was_no_choice;

    if (!source->standard && file_read(path, KIB, &standard, &there_was_no_choice) &&
        standard.length)
        source->standard = buf_take(&standard);
}

char *program_reword(const Program *program, const char *message)
{
    AUTO(Text) folder = program->folder ? text_format("%s/", program->folder) : NULL;
    AUTO(Text) local = folder ? text_replace(message, folder, "") : text_copy(message);
    Buf worded = {0};

    for (Str rest = str(local); rest.length;) {
        bool starts_word = rest.data == local || !is_word_letter(rest.data[-1]);
        bool named = program->given_name && starts_word && str_take_prefix(&rest, program->main);
        if (!named && program->start && starts_word && str_take_prefix(&rest, program->start))
            continue;
        buf_append(&worded, named ? str(program->given_name) : str_head(rest, 1));
        rest = str_skip(rest, !named);
    }
    return buf_take(&worded);
}

static char *list_files(const Source *source, bool of_teacher)
{
    Buf names = {0};

    buf_push(&names, '/');
    FOR_EACH (file, &source->files)
        if (file->is_teachers == of_teacher)
            buf_printf(&names, "%s/", path_name(file->name));
    return buf_take(&names);
}

static bool has_printing(const char *code)
{
    return text_matches(
        code, "(^|[^_[:alnum:]])(v?[fd]?w?printf|f?put(s|c|char)|f?write|print(ln)?|w?cout|"
              "stdout|console|System\\.out)([^_[:alnum:]]|$)");
}

static bool prints_unasked(const Source *source)
{
    AUTO(Text) code = source_authors_code(source);

    return str_trim(str(source->reference_code)).length && !has_printing(source->reference_code) &&
           has_printing(code);
}

static char *word_complaint(const Program *program, const Source *source, const char *complaint)
{
    AUTO(Text) worded = program_reword(program, complaint);
    AUTO(Text) names = strings_join(&source->replaced, " and ");

    return source->replaced.count
               ? text_format("%s\nThe teacher's %s was used, not the one handed in.", worded, names)
               : text_format("%s%s", worded, advice_on_missing(program->access, str(worded)));
}

static void settle(Program *program, const Source *source, const char *folder, const Buf *complaint)
{
    program->main = text_copy(source->files.items[source->main].name);
    program->given_name = source->given_name ? text_copy(source->given_name) : NULL;
    program->access = source->surroundings.access;
    program->start = source->surroundings.start ? text_copy(source->surroundings.start) : NULL;
    program->run_paths = strings_join(&source->surroundings.run_paths, "\n");
    if (complaint->length) {
        AUTO(Text) censored = complaint_without_secrets(source, buf_text(complaint));
        program->complaint = word_complaint(program, source, buf_text(complaint));
        program->authors_complaint = word_complaint(program, source, censored);
    } else if (source->language->named_by_class && !source->class_name) {
        program->complaint = text_copy("no class has a main method");
    } else {
        program->folder = text_copy(folder);
        program->teachers_files = list_files(source, true);
        program->authors_files = list_files(source, false);
        program->has_driver = source->has_driver;
        program->is_watched = source->is_watched && program->kind == BUILD_PLAIN;
        program->prints_unasked = program->is_watched && prints_unasked(source);
        program->is_sanitized = source_is_sanitized(source);
        program->checks_leaks = source->checks_leaks && program->kind == BUILD_PLAIN;
        program->class_name = text_copy(source->class_name ? source->class_name : "");
    }
}

bool program_build(Program *program, Host *host, const Source *source, BuildKind kind, Error *err)
{
    const Toolchain *toolchain = host_toolchain(host, source->language);
    AUTO(Buf) complaint = {0};

    *program = (Program){.language = source->language, .kind = kind};
    if (toolchain->missing && !source->refusal)
        return error_judge(err, "%s", toolchain->missing);
    if (source->refusal) {
        program->complaint = text_copy(source->refusal);
        return true;
    }
    Digest key = compile_key(host, source, kind);
    AUTO(Text) entry = cache_entry(&host->cache, &key);
    AUTO(Text) file = path_join(entry, "complaint");
    if (!keep_if_whole(host, entry) && !fill_entry(host, source, kind, entry, &complaint, err))
        return false;
    if (path_exists(file) && !file_read(file, MIB, &complaint, err))
        return false;
    AUTO(Text) folder = path_join(entry, "program");
    settle(program, source, folder, &complaint);
    return true;
}

bool program_build_into(Program *program, Host *host, const Source *source, const char *folder,
                        Buf *log, Error *err)
{
    AUTO(Buf) complaint = {0};
    bool lasting;

    *program = (Program){.language = source->language};
    if (!compile_source(host, source, BUILD_PLAIN, folder, &complaint, &lasting, log, err))
        return false;
    settle(program, source, folder, &complaint);
    return true;
}

bool program_build_canary(Program *program, Host *host, const Language *language, Error *err)
{
    AUTO(Source) source = {0};

    source_from_text(&source, language, "canary", str(language->canary));
    return program_build(program, host, &source, BUILD_PLAIN, err) &&
           (!program->complaint ||
            error_judge(err, "the %s toolchain cannot build even an empty program%s%s:\n%s",
                        language->title, language->package ? "; check the package " : "",
                        language->package ? language->package : "", program->complaint));
}

bool sanitizers_require(Host *host, const Language *language, Error *err)
{
    AUTO(Source) source = {0};
    AUTO(Program) program = {0};

    source_from_text(&source, language, "canary", str(language->canary));
    return !language->canary ||
           (program_build(&program, host, &source, BUILD_SANITIZED, err) &&
            (!program.complaint ||
             error_judge(err,
                         "the sanitizers of %s are missing; Clang's are in libclang-rt-dev:\n%s",
                         language->title, program.complaint)));
}

void program_pack(const Program *program, Buf *message)
{
    const char *texts[] = {program->folder,
                           program->main,
                           program->given_name,
                           program->class_name,
                           program->complaint,
                           program->teachers_files,
                           program->authors_complaint,
                           program->authors_files,
                           program->start,
                           program->run_paths};

    WIRE_PUT(message, *program);
    for (size_t i = 0; i < COUNT(texts); i++)
        wire_put_str(message, str(texts[i]));
}

/* The languages were read before any worker started, so that pointer holds everywhere. */
void program_unpack(Program *program, Str *message)
{
    char **texts[] = {&program->folder,
                      &program->main,
                      &program->given_name,
                      &program->class_name,
                      &program->complaint,
                      &program->teachers_files,
                      &program->authors_complaint,
                      &program->authors_files,
                      &program->start,
                      &program->run_paths};

    WIRE_GET(message, *program);
    for (size_t i = 0; i < COUNT(texts); i++) {
        Str text = wire_get_str(message);
        *texts[i] = *texts[i] ? str_copy(text) : NULL;
    }
}

void program_free(Program *program)
{
    text_free(&program->folder);
    text_free(&program->main);
    text_free(&program->given_name);
    text_free(&program->class_name);
    text_free(&program->complaint);
    text_free(&program->teachers_files);
    text_free(&program->authors_complaint);
    text_free(&program->authors_files);
    text_free(&program->start);
    text_free(&program->run_paths);
}
