/* An ICPC problem package that is being written. */
#pragma once

#include "verify/verification.h"
#include "workspace/cases/self_tests.h"

/* A case as the package has it. */
typedef struct {
    char *name;
    size_t index;          /* Among the problem's. */
    bool takes_part_marks; /* The adapter accepts a part mark of testlib's there. */
} PlacedCase;

typedef struct {
    Roles *roles;
    bool legacy;
    Verification verified;
    const char *folder; /* The package so far. */
    Strings left_out;
    bool adapts_checker, has_part_marks; /* The checker is testlib's, and may give part marks. */
    Strings kept;                        /* The files under `package`. */
    SelfTests self_tests;
    ARRAY(PlacedCase) cases;
    Graders graders; /* Those of a legacy package. */
} Export;

bool export_put(Export *export, const char *name, Str contents, Error *err);
bool export_copy(Export *export, const char *name, const char *from, Error *err);
/* Takes the settings. */
bool export_put_yaml(Export *export, const char *name, json_t *settings, Error *err);
/* With only the characters that the format allows. */
char *package_file_name(const char *name);
/* What the solution gets on the case, in the package. */
Verdict export_verdict(const PlacedCase *placed, const Assessment *solution);
void export_close(Export *export);
DEFINE_AUTO(Export, export_close)
