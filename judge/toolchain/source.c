#include "toolchain/source.h"

#include "base/files.h"
#include "toolchain/encoding.h"

void source_refuse(Source *source, const char *reason, const char *name)
{
    if (!source->refusal)
        source->refusal = text_format("%s %s", name, reason);
}

void source_add_text(Source *source, const char *name, Str text)
{
    SourceFile file = {.name = text_copy(name)};

    buf_set(&file.text, text);
    encoding_normalise(&file.text, source->language->utf8);
    if (memchr(buf_text(&file.text), '\0', file.text.length))
        source_refuse(source, "is a binary file, not source text", name);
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

Digest source_digest(const Source *source)
{
    Hash hash = hash_start();

    hash_field(&hash, str(source->language->name));
    hash_fields(&hash, &source->libraries);
    FOR_EACH (file, &source->files) {
        hash_field(&hash, str(file->name));
        hash_field(&hash, buf_view(&file->text));
    }
    return hash_finish(&hash);
}

void source_free(Source *source)
{
    FOR_EACH (file, &source->files) {
        text_free(&file->name);
        text_free(&file->references);
        buf_free(&file->text);
    }
    free(source->files.items);
    text_free(&source->class_name);
    text_free(&source->given_name);
    text_free(&source->refusal);
    strings_free(&source->libraries);
    *source = (Source){0};
}
