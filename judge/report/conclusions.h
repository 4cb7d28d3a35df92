/* The end of `verify`, for the terminal and as JSON: each finding, one table, and the last line. */
#pragma once

#include "base/json.h"
#include "verify/conclusion.h"

/* Below one problem's own part of the report, where there are several. */
void conclusion_print(const Conclusion *conclusion);
void conclusions_print(const Conclusions *conclusions);
/* Adds to that problem's object. */
void conclusion_store(const Conclusion *conclusion, json_t *object);
/* Adds to the whole command's. */
void conclusions_store(const Conclusions *conclusions, json_t *object);
