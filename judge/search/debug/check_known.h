/* A mended program on the witnesses and the stored cases. */
#pragma once

#include "search/debug/hearing.h"

bool check_known(Hearing *hearing, Subject *mended, Error *err);
/* Refutes one that prints the only known answer whatever its input, where the original does not. */
bool check_dependence(Hearing *hearing, Subject *mended, Error *err);

#define DISAGREES "it differs from the reference on an input that was made up, and may not be valid"
#define CRASHES "it crashes on an input that was made up, and may not be valid"
