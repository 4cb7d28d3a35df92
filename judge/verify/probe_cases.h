/* Choosing the few stored cases on which a problem's own programs are probed. */
#pragma once

#include "verify/verification.h"

/* Of stored cases. */
typedef ARRAY(size_t) CaseIndices;

static inline void case_indices_free(CaseIndices *indices)
{
    free(indices->items);
}
DEFINE_AUTO(CaseIndices, case_indices_free)

/* Of its input and its answer. */
int64_t probe_case_size(const CaseSet *cases, size_t index);
/* The cases that have an input and no flaw, the smallest first. Those of a driver are left out. */
CaseIndices probe_cases_by_size(const Verification *result);
/* At most `count` of those, with different inputs and, as far as may be, different answers. Half
 * are the smallest, which are easy to read, and the rest are spread over the other small ones,
 * which are less often special. Then the smallest under each setting that is not yet `alike` one of
 * theirs, again at most `count`. The order is kept. */
CaseIndices probe_cases_choose(const Problem *problem, const Verification *result,
                               const CaseIndices *by_size, size_t count,
                               bool (*alike)(const CaseSettings *, const CaseSettings *));
/* Whether a run of it costs no more than a few milliseconds. */
bool probes_are_cheap(const RoleProgram *program);
/* Makes a program that spins or floods on a probe end soon. Returns the limits that it had. */
Limits probes_shorten_limits(RoleProgram *program);
