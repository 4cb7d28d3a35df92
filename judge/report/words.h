/* Phrases that several reports share. */
#pragma once

#include "grade/results/feedback.h"
#include "workspace/config/kind.h"

/* A problem has its noun only in the plural. */
const char *noun_for(int64_t count, const char *noun);
void say_diagnosis(const char *indent, const Diagnosis *diagnosis, const char *noun);
void say_heading(const char *problem, int64_t time_limit, int64_t memory_limit,
                 const Strings *layers, size_t case_count);
/* Whether a wrong answer's message leaves something to see in them. */
bool needs_both_texts(const ProblemKind *kind, bool has_checker, Str expected, Str printed);
