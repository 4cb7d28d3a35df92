/* The cases and their groups. */
#pragma once

#include "package/icpc/writer.h"

bool export_data(Export *export, Error *err);
/* For problem.yaml. */
void export_add_legacy_flags(const Export *export, json_t *settings);
/* The validators' arguments, for a test that inherits none from a folder. */
void export_add_arguments(const Export *export, const CaseSettings *own, json_t *settings);
