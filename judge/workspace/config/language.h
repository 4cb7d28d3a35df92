/* How to build and run one language. languages.yaml has the built-in ones. */
#pragma once

#include "workspace/config/document.h"

/* What the judge can do with a language's programs, beside running them. */
typedef enum {
    ABILITY_GCC_OPTIONS, /* Its compiler takes GCC's options, and links the judge's objects. */
    ABILITY_QUICK_START, /* Its programs are the cheapest to run. */
    ABILITY_FORBID,
    ABILITY_LEAKS,
    ABILITY_EDITS,   /* Its text is C, C++ or Python, as `debug` and `mutate` read it. */
    ABILITY_DRIVERS, /* A run tells what a driver prints from what the author's code does. */
    ABILITY_COUNT
} Ability;

typedef struct Language {
    const char *name, *title;
    const char *package; /* What to install. */
    const char
        *variant_of; /* It runs that language's files, where a problem prefers it; or NULL. */
    Strings extensions;
    Strings companions; /* Extensions of files that belong to a program, such as headers. */
    Strings compile, run, sanitize, coverage;
    unsigned abilities;   /* A bit for each. */
    bool has_own_compile; /* The workspace gives that command, so every word of it is wanted. */
    Strings standards;    /* To try in turn on a source that its commands' own rejects. */
    Strings fork;         /* Starts a fork server that stands in for `run`. */
    /* For a program with a driver: the judge's file that watches it, and the words that start that,
     * in front of the last word of `run`. */
    const char *watcher;
    Strings watch;
    const char *precompile; /* A header that is worth it, or NULL. */
    Strings environment, run_environment;
    /* For a regular expression that a complaint matches, the words to compile again with. */
    const Node *retry;
    Strings reads;
    Strings module_folders;        /* For Python: arguments that make it print its search path. */
    const Node *locate;            /* For each tool, a command that prints where it really is. */
    const Node *files, *run_files; /* Written beside the sources, before or after compiling. */
    int64_t heap_reserve; /* What its runtime needs beside a collected heap; 0 if it has none. */
    double time_factor;
    const char *entry;  /* A regular expression that matches where a program starts. */
    const char *canary; /* A program that does nothing. */
    Strings out_of_memory, starts_process; /* Signs of those on standard error. */
    const char *comment;                   /* What starts one that runs to the end of its line. */
    bool utf8, declares_encoding, named_by_class;
    bool validates_only; /* Its programs take no arguments, and exit with 0 for a valid input. */
    const struct Language *otherwise; /* For when a tool of this one is missing. */
} Language;

typedef ARRAY(const Language *) Languages;

/* The built-in languages, changed and extended by a `languages` mapping, which may be NULL. */
bool languages_read(const Node *changes, Languages *languages, Arena *arena, Error *err);
/* By the path's extension, or NULL. `exact` tells .C from .c. */
const Language *language_of(const Languages *languages, const char *path, bool exact);
bool language_owns(const Language *language, const char *path);
/* Its own name, or that of the language whose variant it is. */
const char *language_family(const Language *language);
bool language_accompanies(const Language *language, const char *path);
/* In any of the languages. A companion counts as a source. */
bool is_companion_name(const Languages *languages, const char *name);
bool is_source_name(const Languages *languages, const char *name);

static inline bool language_can(const Language *language, Ability ability)
{
    return language->abilities >> ability & 1;
}

static inline bool language_is_cpp(const Language *language)
{
    return language_owns(language, "a.cpp");
}

/* Whether its programs are linked with the fork server, or run by one. */
static inline bool language_has_fork_server(const Language *language)
{
    return language->fork.count || strings_contain(&language->compile, "{fork_server}");
}
