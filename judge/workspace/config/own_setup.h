/* What the programs on the command line are built with: the user's flags, and the paths in them. */
#pragma once

#include "workspace/config/language.h"

/* How much of the user's machine a program is shown, beside its own files. */
typedef enum {
    ACCESS_NONE,  /* It was handed in with a class, or is a problem's. */
    ACCESS_NAMED, /* It may be somebody else's, so only the folders that the options name. */
    ACCESS_OWN,   /* Also what it includes or imports, and what the environment names. */
} Access;

/* All paths are absolute. */
typedef struct {
    Access access;
    const Language *language; /* Of the programs that are judged; or NULL to go by their names. */
    Strings flags;            /* For C and C++, without the words that name paths. */
    Strings path_flags;       /* Those words. */
    Strings header_folders, library_folders;
    Strings files;         /* Headers that are forced in, and further sources and objects. */
    const Strings *hidden; /* The sandbox's. */
} OwnSetup;

/* Adds words of a compiler's command line. A later flag wins, and an earlier folder. */
bool own_setup_add_flags(OwnSetup *own, const Strings *words, Error *err);
/* The folders in a variable such as PYTHONPATH, of which an empty one is the current folder. */
Strings environment_folders(const char *variable);
/* Whether showing the whole folder would show nothing that the sandbox hides. */
bool own_setup_may_show(const OwnSetup *own, const char *folder);
/* For a file that was found to be in `language`, which may be NULL. */
const Language *own_setup_language(const OwnSetup *own, const Language *language);
void own_setup_free(OwnSetup *own);
DEFINE_AUTO(OwnSetup, own_setup_free)
