/* A program's text, ready for its compiler. */
#pragma once

#include "base/hash.h"
#include "config/language.h"

enum { SOURCE_MOST_BYTES = 8 * MIB, SOURCE_MOST_FILES = 256 };

typedef struct {
    char *name; /* Relative. */
    Buf text;
    char *references; /* The part that may name other files, once it is needed. */
} SourceFile;

typedef struct {
    const Language *language;
    ARRAY(SourceFile) files;
    size_t main;      /* The index of the file where it starts. */
    char *class_name; /* If the language is named_by_class. */
    char *given_name; /* Of a lone file, which is compiled under a plain name instead. */
    char *refusal;    /* Why no compiler need look at it, or NULL. */
    Strings libraries;
    Strings flags;     /* For the compiler, after its own. */
    bool kit, testlib; /* What a problem's program includes. */
} Source;

bool source_add(Source *source, const char *name, const char *path, Error *err);
void source_add_text(Source *source, const char *name, Str text);
/* Only the first refusal is kept. */
void source_refuse(Source *source, const char *reason, const char *name);
Digest source_digest(const Source *source);
/* Of one that is not refused. */
Source source_copy(const Source *source);
void source_free(Source *source);
DEFINE_AUTO(Source, source_free)
