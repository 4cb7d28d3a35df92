/* The search for inputs that catch the suspects, and that raise the features. */
#pragma once

#include "search/mutation/hardening.h"

/* It adds to the finds. */
bool harden_search(Hardening *hardening, Budget budget, Error *err);
