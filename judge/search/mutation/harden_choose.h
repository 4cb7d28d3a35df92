/* The part of `harden` that makes new cases of what the search has found. */
#pragma once

#include "search/mutation/hardening.h"

/* Fills in the new cases, and says which targets they catch. */
bool harden_choose(Hardening *hardening, Error *err);
