/* A program's text, ready for its compiler. */
#pragma once

#include "base/hash.h"
#include "workspace/config/own_setup.h"

enum { SOURCE_MOST_BYTES = 8 * MIB, SOURCE_MOST_FILES = 256 };

typedef struct {
    char *name;       /* Relative. */
    char *shown_name; /* If its author knows it by another; or NULL. */
    Buf text;
    char *references; /* The part that may name other files, once it is needed. */
    bool is_teachers;
    bool is_secret;   /* It is the teacher's, and no header that the reference includes. */
    bool is_included; /* By another, and so not compiled by itself. */
    bool gives_way;   /* Its `main` does, to the driver's. */
} SourceFile;

/* What a program has from outside its own files. surroundings.h fills it. */
typedef struct {
    Access access;
    char *start;   /* Where its own folder is among its files, with a slash; or NULL. */
    Strings flags; /* Those that name paths. */
    Strings compile_paths, run_paths; /* For the sandbox to show. */
    Digest stamp;                     /* Of what it uses there, if anything. */
    bool bars_precompiling;           /* Something there comes before that header, or hides it. */
} Surroundings;

void surroundings_stamp(Surroundings *around, const char *path, Str contents);

typedef struct {
    const Language *language;
    ARRAY(SourceFile) files;
    size_t main;      /* The index of the file where it starts. */
    char *class_name; /* If the language is named_by_class. */
    char *given_name; /* Of a lone file, which is compiled under a plain name instead. */
    char *refusal;    /* Why no compiler need look at it, or NULL. */
    char
        *standard; /* The one that it is known to compile in, so that no other is tried; or NULL. */
    Strings replaced; /* The author's files that gave way to different ones of the teacher's. */
    Strings libraries;
    Strings given_flags, flags; /* For the compiler: the user's, and the judge's. */
    Strings forbidden;          /* Functions that the author's own files may not call. */
    char *reference_code;       /* For its names, if there are secret files; or NULL. */
    bool checks_leaks, has_driver;
    bool is_watched;   /* Its runs tell the driver's doings from the author's. */
    bool kit, testlib; /* What a problem's program includes. */
    Surroundings surroundings;
} Source;

bool source_add(Source *source, const char *name, const char *path, Error *err);
void source_add_text(Source *source, const char *name, Str text);
bool source_has_file(const Source *source, const char *name);
/* To `given_flags`. A standard of C++ is left out for C, and the other way round. */
void source_add_flags(Source *source, const Strings *flags);
/* Only the first refusal is kept. */
void source_refuse(Source *source, const char *reason, const char *name);
/* It leaves out `flags`, which only the judge gives. Manifests and shards store it: see hash.h. */
Digest source_digest(const Source *source);
/* Of one that is not refused, to be edited: its warnings are no errors, and it may use GNU
 * extensions and call anything.
 */
Source source_copy(const Source *source);
void source_file_free(SourceFile *file);
void source_free(Source *source);
DEFINE_AUTO(Source, source_free)

/* Those that make errors of warnings. */
#define STRICT_FLAGS STRINGS("-Werror*", "-pedantic-errors", "--pedantic-errors")

/* Whether one of the given flags fits one of the shell patterns. */
bool source_has_flag(const Source *source, const Strings *patterns);
/* Of all files that are not the teacher's, without comments and literals. */
char *source_authors_code(const Source *source);
bool source_is_sanitized(const Source *source);
/* Whether the flag makes errors of warnings. */
bool flag_is_strict(const char *flag);
/* By its name, with or without -l. */
bool library_has_main(const char *library);
