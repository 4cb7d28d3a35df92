/* A class's zip or folder as a flat list of files, with inner zips opened, each with its student.
 */
#pragma once

#include "grade/submission/roster.h"
#include "run/problem/roles.h"
#include "run/toolchain/host.h"
#include "workspace/archive/archive.h"

typedef struct {
    const Entry *entry;
    Student student;
    const char *file; /* The end of the entry's name. */
} ClassFile;

typedef struct {
    const Host *host;
    const char *path;
    bool is_zip;
    Unpacker unpacker;
    Entries entries;
    size_t wrapper; /* The length of a folder that holds all the rest, with its slash. */
    Layout layout;
    ARRAY(ClassFile) files;
    const Roles *roles; /* For the caller to set. */
} Class;

/* The files end up sorted by student. Whatever is refused gets a warning. */
bool class_list(Class *class, const Host *host, const char *path, Error *err);
void class_free(Class *class);
DEFINE_AUTO(Class, class_free)
