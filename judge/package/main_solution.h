/* The solution that stands for the jury while a package is imported. */
#pragma once

#include "package/imported.h"
#include "run/problem/roles.h"

/* From the draft that the roles are of. It must compile. */
bool main_solution_build(const Imported *imported, Roles *roles, Program *program, Error *err);
