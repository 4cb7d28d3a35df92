/* A workspace for students: a problem's rules, public cases, points and hints, and nothing else. */
#pragma once

#include "base/error.h"
#include "run/problem/roles.h"

/* `remarks` gets what the teacher should know about it. */
bool bundle_add(Roles *roles, const char *workspace, Strings *remarks, Error *err);
/* The workspace's changes to them, once the problems are there. */
bool bundle_add_languages(const char *workspace, const Config *config, Error *err);
bool bundle_write_instructions(const char *workspace, const Strings *problems, Error *err);
/* Hidden ones too, relative and sorted. */
bool bundle_list_files(const char *workspace, Strings *files, Error *err);
