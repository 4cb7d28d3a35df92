/* Adding the cases that searches found to the package that a problem came from. */
#pragma once

#include "package/contents.h"
#include "run/problem/roles.h"
#include "workspace/cases/case.h"

/* A case that the package lacks. */
typedef struct {
    const char *name;
    Case item;
} NewCase;

typedef struct {
    Roles *roles;
    const char *path;  /* The package's folder. */
    const char *group; /* For the cases, or NULL. */
    ARRAY(NewCase) cases;
    Contents files;
    Strings leftovers;   /* Inputs among those files that are not cases. */
    Strings added;       /* The files, from the package's root. */
    const char *changed; /* The one file that lists the cases, if there is one. */
} WriteBack;

/* Set the first three fields before. If it fails, the package is as it was. */
bool write_back_run(WriteBack *job, Error *err);
void write_back_free(WriteBack *job);
DEFINE_AUTO(WriteBack, write_back_free)
