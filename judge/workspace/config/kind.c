#include "workspace/config/kind.h"

#include <string.h>

const ProblemKind PROBLEM_KINDS[KIND_COUNT] = {
    [KIND_BATCH] = {"batch", .has_output = true},
    [KIND_INTERACTIVE] = {"interactive", .converses = true, .icpc_type = "interactive"},
    [KIND_MULTI_PASS] = {"multi-pass"},
};

const ProblemKind *problem_kind_named(const char *name)
{
    for (const ProblemKind *kind = PROBLEM_KINDS; kind < PROBLEM_KINDS + KIND_COUNT; kind++)
        if (!strcmp(kind->name, name))
            return kind;
    return NULL;
}
