/* A problem's groups as a package's scoring settings. */
#pragma once

#include "base/error.h"
#include "package/icpc/writer.h"

/* What all points are multiplied by, for the 2025-09 format has only whole ones. */
int export_point_factor(const Export *export);
/* Marks the cases that go into the group's folder, and gives that folder's settings. */
bool export_group(Export *export, size_t group, bool *chosen, json_t **settings, Error *err);
/* Those of a folder whose cases score nothing, of data/secret, and in the legacy format of data. */
json_t *export_unscored_settings(const Export *export);
json_t *export_secret_settings(const Export *export);
json_t *export_root_settings(const Export *export);
