/* What `import` could not make part of a problem, although verdicts depend on it. */
#pragma once

#include "run/problem/roles.h"

/* Below reference/NAME. It has a line "THING: why" for each part that left no other trace. */
#define NOT_IMPORTED_FILE "not_imported.txt"
/* Among the package's files, beside the ICPC format's input_validators. */
#define POLYGON_VALIDATORS "polygon_validators"

/* Whether the file is a text for people, by its name. */
bool is_prose_name(const char *name);
/* What is wrong with a script in a language that only validates, such as a construct that is not
 * known here; NULL if nothing. */
char *script_fault(Host *host, const Language *language, const char *name, const char *location);
/* Why the package's file or folder at that path cannot be run here; NULL if it can. */
char *program_hindrance(Host *host, const char *path);
/* Adds "PATH: why, and what to do" for each input validator of the package that is not run. While
 * there is one, an input that the others accept may still be invalid. */
bool set_aside_validators(const Roles *roles, Strings *lines, Error *err);
/* The same for those, the solutions and all else. */
bool set_aside_parts(const Roles *roles, Strings *lines, Error *err);
