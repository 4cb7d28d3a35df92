/* The verdict that a run's limits and ending give, before its output is looked at. */
#pragma once

#include "run/toolchain/runner.h"
#include "run/trial/verdict.h"

/* A runtime with a heap limit gives up before its resident memory shows it. */
bool ran_out_of_heap(const Runner *runner);
/* AC here means only that the output is worth comparing. */
Verdict judge_facts(const Runner *runner, int wanted_status);
