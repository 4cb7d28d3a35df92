/* A program's text, ready for its compiler. */
#pragma once

#include "base/hash.h"
#include "config/config.h"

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
    bool kit, testlib; /* What a problem's program includes. */
} Source;

/* A file, or a folder that holds one program. */
bool source_load(Source *source, const Language *language, const char *path, Error *err);
/* The same, with other files that the program in `path` uses. */
bool source_load_with(Source *source, const Language *language, const char *path,
                      const Strings *helpers, Error *err);
void source_from_text(Source *source, const Language *language, const char *name, Str text);
/* One of a problem's programs: its files side by side, with the headers that they include. */
bool source_gather(Source *source, const Config *config, const ProgramSpec *spec, Error *err);
Digest source_digest(const Source *source);
void source_free(Source *source);
DEFINE_AUTO(Source, source_free)

/* The name in an #include line, or NULL. */
char *source_included_name(Str line);

/* For the ways to make one. */
bool source_add(Source *source, const char *name, const char *path, Error *err);
void source_settle(Source *source);

/* references.c. Whether the program could start in that file: it has a main function, or nobody
 * imports it. */
bool source_starts_in(const Source *source, size_t index);
/* Whether one file includes, imports or names the other, going by that file's stem. */
bool source_refers(const Source *source, size_t from, size_t to);
bool source_refers_to_folder(const Source *source, size_t from, size_t to);
/* Whether a namesake of `to` lies nearer, as v2/util.h does to v2/main.c than v1/util.h. */
bool source_is_shadowed(const Source *source, size_t from, size_t to);

/* encoding.c. Drops a byte order mark and turns UTF-16 into UTF-8. */
void encoding_normalise(Buf *text, bool must_be_utf8);

/* scan.c. The text with its comments and literals blanked, for C and the languages that look so. */
char *scan_code_only(Str text);
/* The public top-level class and the full name of the class with `main`; either may stay NULL. */
void scan_classes(Str text, Text *public_class, Text *main_class);
