/* A problem's groups as a package's scoring settings. */
#pragma once

#include "base/error.h"
#include "package/icpc/writer.h"

/* Refuses points that the format would make another score of. */
bool export_check_points(const Export *export, Error *err);
/* Whether a legacy package has `custom score`. */
bool export_validator_scores(const Export *export);
/* What all points are multiplied by, for the 2025-09 format has only whole ones. */
int export_point_factor(const Export *export);
/* Such as secret/small. */
char *export_group_folder(const char *name);
/* Marks the cases that go into the group's folder, and gives that folder's settings. */
bool export_group(Export *export, size_t group, bool *chosen, json_t **settings, Error *err);
/* Those of a folder whose cases score nothing, and of data/secret. */
json_t *export_unscored_settings(Export *export, const char *folder);
json_t *export_secret_settings(Export *export);
/* In the legacy format, those of data. */
json_t *export_root_settings(Export *export);
/* Those of a folder that has this grader, which is also kept for the solutions' verdicts. */
json_t *export_grader(Export *export, Grader grader, const char *folder);
