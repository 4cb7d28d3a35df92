/* Reruns a failing case with the compiler's sanitizers, to find the line at fault. */
#pragma once

#include "problem/roles.h"
#include "results/assessment.h"

void explain_input(Roles *roles, const Submission *submission, const Case *item, Buf *explanation);
