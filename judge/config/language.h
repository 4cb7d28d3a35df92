/* How to build and run one language. languages.yaml has the built-in ones. */
#pragma once

#include "config/document.h"

typedef struct Language {
    const char *name, *title;
    const char *package; /* What to install. */
    const char
        *variant_of; /* It runs that language's files, where a problem prefers it; or NULL. */
    Strings extensions;
    Strings companions; /* Extensions of files that belong to a program, such as headers. */
    Strings compile, run, sanitize, coverage;
    Strings fork;           /* Starts a fork server that stands in for `run`. */
    const char *precompile; /* A header that is worth it, or NULL. */
    Strings environment, run_environment;
    /* For a regular expression that a complaint matches, the words to compile again with. */
    const Node *retry;
    Strings reads;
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
/* Whether its programs are linked with the fork server, which makes them the cheapest to run. */
bool language_forks(const Language *language);

/* The same, or run by one. */
static inline bool language_has_fork_server(const Language *language)
{
    return language->fork.count || language_forks(language);
}
