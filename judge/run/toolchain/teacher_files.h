/* The files under `build`, which the teacher adds to every program. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "run/toolchain/source.h"
#include "workspace/config/language.h"
#include "workspace/config/rules.h"

typedef struct {
    Strings names, paths; /* Each name is relative, as the program knows the file. */
    size_t listed;        /* The first so many are under `with`, and the rest under `include`. */
} TeacherFiles;

bool teacher_files_list(TeacherFiles *files, const ProgramRules *rules, const Language *language,
                        Error *err);
void teacher_files_free(TeacherFiles *files);
DEFINE_AUTO(TeacherFiles, teacher_files_free)

/* The files of the teacher's own solution, as far as they can be read. */
void teacher_solution_load(Source *solution, const ProgramRules *rules);
/* Those in the source's language, which must be set. */
bool teacher_files_load(Source *source, const ProgramRules *rules, Error *err);
bool teacher_files_have(const ProgramRules *rules, const Language *language, const char *name);
/* Puts those that a run may read into its working folder. */
bool teacher_files_place(const ProgramRules *rules, const Language *language, int folder,
                         Error *err);
