/* The cases on which judging programs from the command line are tried. */
#pragma once

#include "workspace/cases/case.h"

enum { MOST_SPECIMENS = 8 };

/* A case to try them on. */
typedef struct {
    Case item;     /* Its answer is empty if there is none. */
    Blob output;   /* The answer, or else what the program under test gives. */
    bool is_ready; /* It has such an output. */
} Specimen;

typedef enum { OUTPUTS_OF_REFERENCE, OUTPUTS_STORED, OUTPUTS_OF_PROGRAM } OutputsOrigin;

typedef struct {
    Specimen items[MOST_SPECIMENS];
    size_t count;
    OutputsOrigin origin;
} Specimens;
