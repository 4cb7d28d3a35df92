/* What problem.yaml says about a problem: who made it, where it is from, and who may use it. */
#pragma once

#include "package/icpc/package.h"
#include "package/icpc/writer.h"

/* Fills `author`, `source` and `license`, and keeps under `package` what those cannot hold. */
void about_import(Package *package);
/* Adds the keys to problem.yaml's settings, and names those that the format lacks. */
bool about_export(Export *export, json_t *settings, Error *err);
