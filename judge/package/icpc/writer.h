/* An ICPC problem package that is being written. */
#pragma once

#include "verify/verification.h"

typedef struct {
    Roles *roles;
    bool legacy;
    Verification verified;
    const char *folder; /* The package so far. */
    Strings left_out;
} Export;

bool export_put(Export *export, const char *name, Str contents, Error *err);
bool export_copy(Export *export, const char *name, const char *from, Error *err);
/* Takes the settings. */
bool export_put_yaml(Export *export, const char *name, json_t *settings, Error *err);
/* With only the characters that the format allows. */
char *package_file_name(const char *name);
void export_close(Export *export);
DEFINE_AUTO(Export, export_close)
