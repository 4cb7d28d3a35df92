/* The part of `harden` that tries inputs. */
#pragma once

#include "search/mutation/hardening.h"

/* Gives targets the inputs that they fail and peaks their best, and notes any dissent. */
bool harden_search(Hardening *hardening, Error *err);
