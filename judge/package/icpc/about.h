/* What problem.yaml says about a problem: who made it, where it is from, and who may use it. */
#pragma once

#include "package/icpc/package.h"
#include "package/icpc/writer.h"

/* Fills `author`, `source` and `license`, and keeps under `package` what those cannot hold. */
bool about_import(Package *package, Error *err);
/* Adds the keys to problem.yaml's settings, and names those that the format lacks. */
bool about_export(Export *export, json_t *settings, Error *err);
/* Adds the credit of a solution, named as in the workspace, to its entry in submissions.yaml. */
void about_export_solution(const Export *export, const char *name, json_t *entry);
