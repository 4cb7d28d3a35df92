#include "run/toolchain/source.h"

#include "base/files.h"
#include "base/unicode.h"
#include "run/toolchain/scan.h"
#include "workspace/config/judging.h"

void source_refuse(Source *source, const char *reason, const char *name)
{
    if (!source->refusal)
        source->refusal = text_format("%s %s", name, reason);
}

/* Some compilers reject a comment that is not UTF-8, so its other bytes become question marks. What
 * such bytes mean anywhere else cannot be known. Returns the first line that has some, or 0. */
static size_t blank_foreign_comments(char *text, const char *comment)
{
    size_t line = 1, foreign_line = 0;

    for (char *at = text, *end; *at; at = end) {
        bool is_comment;
        size_t length = scan_prose(at, comment, &is_comment);
        for (end = at + MAX(length, 1); !is_comment && (*end & 0x80);)
            end++;
        bool is_foreign = !utf8_is_valid((Str){at, (size_t)(end - at)});
        foreign_line = is_foreign && !is_comment && !foreign_line ? line : foreign_line;
        for (; at < end; at++) {
            line += *at == '\n';
            *at = is_foreign && is_comment && (*at & 0x80) ? '?' : *at;
        }
    }
    return foreign_line;
}

void source_add_text(Source *source, const char *name, Str text)
{
    const Language *language = source->language;
    SourceFile file = {.name = text_copy(name)};

    utf8_from_file(&file.text, text);
    if (memchr(buf_text(&file.text), '\0', file.text.length))
        source_refuse(source, "is a binary file, not source text", name);
    size_t line = language->utf8 && !utf8_is_valid(buf_view(&file.text))
                      ? blank_foreign_comments(file.text.data, language->comment)
                      : 0;
    AUTO(Text) reason =
        text_format("has text on line %zu that is not UTF-8; save it as UTF-8", line);
    if (line && !language->declares_encoding)
        source_refuse(source, reason, name);
    PUSH(&source->files, file);
}

bool source_add(Source *source, const char *name, const char *path, Error *err)
{
    AUTO(Buf) text = {0};
    size_t room = SOURCE_MOST_BYTES;

    FOR_EACH (file, &source->files)
        room -= MIN(room, file->text.length);
    if (source->files.count == SOURCE_MOST_FILES) {
        source_refuse(source, "takes the program past the limit of 256 files", name);
    } else if (file_read(path, room, &text, err)) {
        source_add_text(source, name, buf_view(&text));
    } else if (err->kind == ERROR_USAGE) {
        source_refuse(source, "takes the program past the limit of 8 MiB", name);
    } else {
        return false;
    }
    return true;
}

bool source_has_file(const Source *source, const char *name)
{
    FOR_EACH (file, &source->files)
        if (!strcmp(file->name, name))
            return true;
    return false;
}

void source_add_flags(Source *source, const Strings *flags)
{
    bool is_cpp = language_is_cpp(source->language);

    FOR_EACH (flag, flags)
        if (!text_starts_with(*flag, "-std=") || (strstr(*flag, "++") != NULL) == is_cpp)
            strings_add(&source->given_flags, *flag);
}

void surroundings_stamp(Surroundings *around, const char *path, Str contents)
{
    Hash hash = hash_start();

    hash_field(&hash, str(around->stamp.hex));
    hash_field(&hash, str(path));
    hash_field(&hash, contents);
    around->stamp = hash_finish(&hash);
}

Digest source_digest(const Source *source)
{
    Hash hash = hash_start();

    hash_field(&hash, str(source->language->name));
    hash_fields(&hash, &source->libraries);
    if (source->given_flags.count || source->forbidden.count || source->checks_leaks ||
        source->has_driver) {
        hash_fields(&hash, &source->given_flags);
        hash_fields(&hash, &source->forbidden);
        hash_number(&hash, 2 * source->checks_leaks + source->has_driver);
    }
    if (*source->surroundings.stamp.hex)
        hash_field(&hash, str(source->surroundings.stamp.hex));
    FOR_EACH (file, &source->files) {
        hash_field(&hash, str(file->name));
        hash_field(&hash, buf_view(&file->text));
        if (file->is_teachers)
            hash_field(&hash, str("the teacher's"));
    }
    return hash_finish(&hash);
}

static char *copy_if_any(const char *text)
{
    return text ? text_copy(text) : NULL;
}

static Surroundings surroundings_copy(const Surroundings *around)
{
    Surroundings copy = {around->access, copy_if_any(around->start), .stamp = around->stamp,
                         .bars_precompiling = around->bars_precompiling};

    strings_add_all(&copy.flags, &around->flags);
    strings_add_all(&copy.compile_paths, &around->compile_paths);
    strings_add_all(&copy.run_paths, &around->run_paths);
    return copy;
}

Source source_copy(const Source *source)
{
    Source copy = {source->language,
                   .main = source->main,
                   .class_name = copy_if_any(source->class_name),
                   .given_name = copy_if_any(source->given_name),
                   .standard = copy_if_any(source->standard),
                   .reference_code = text_copy(source->reference_code),
                   .kit = source->kit,
                   .checks_leaks = source->checks_leaks,
                   .has_driver = source->has_driver,
                   .is_watched = source->is_watched,
                   .testlib = source->testlib,
                   .surroundings = surroundings_copy(&source->surroundings)};

    FOR_EACH (file, &source->files) {
        PUSH(&copy.files, (SourceFile){.name = text_copy(file->name),
                                       .shown_name = copy_if_any(file->shown_name),
                                       .is_teachers = file->is_teachers,
                                       .is_included = file->is_included,
                                       .gives_way = file->gives_way});
        buf_set(&copy.files.items[copy.files.count - 1].text, buf_view(&file->text));
    }
    strings_add_all(&copy.libraries, &source->libraries);
    strings_add_all(&copy.flags, &source->flags);
    FOR_EACH (flag, &source->given_flags)
        if (!flag_is_strict(*flag))
            PUSH(&copy.given_flags, text_replace(*flag, "-std=c", "-std=gnu"));
    return copy;
}

void source_file_free(SourceFile *file)
{
    text_free(&file->name);
    text_free(&file->shown_name);
    text_free(&file->references);
    buf_free(&file->text);
}

void source_free(Source *source)
{
    FOR_EACH (file, &source->files)
        source_file_free(file);
    free(source->files.items);
    text_free(&source->class_name);
    text_free(&source->given_name);
    text_free(&source->refusal);
    text_free(&source->standard);
    text_free(&source->reference_code);
    strings_free(&source->replaced);
    strings_free(&source->libraries);
    strings_free(&source->flags);
    strings_free(&source->given_flags);
    strings_free(&source->forbidden);
    text_free(&source->surroundings.start);
    strings_free(&source->surroundings.flags);
    strings_free(&source->surroundings.compile_paths);
    strings_free(&source->surroundings.run_paths);
    *source = (Source){0};
}

bool source_has_flag(const Source *source, const Strings *patterns)
{
    FOR_EACH (flag, &source->given_flags)
        if (name_matches(patterns, *flag))
            return true;
    return false;
}

char *source_authors_code(const Source *source)
{
    Buf all = {0};

    FOR_EACH (file, &source->files) {
        AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
        buf_printf(&all, "%s\n", file->is_teachers ? "" : code);
    }
    return buf_take(&all);
}

bool source_is_sanitized(const Source *source)
{
    return source_has_flag(source, STRINGS("-fsanitize=*"));
}

bool flag_is_strict(const char *flag)
{
    return name_matches(STRICT_FLAGS, flag);
}

bool library_has_main(const char *library)
{
    return text_matches(library, "^(-l)?([[:alnum:]_]*(_main|Main)|criterion)$");
}
