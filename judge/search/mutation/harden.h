/* The search for the cases that a test set lacks. */
#pragma once

#include "search/mutation/hardening.h"

bool harden_run(Hardening *hardening, Error *err);
