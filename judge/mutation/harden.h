/* The search for the cases that a test set lacks. */
#pragma once

#include "mutation/hardening.h"

bool harden_run(Hardening *hardening, Error *err);
