/* Prints the listing that run/syntax/listing.h describes. */
#pragma once

#include "run/syntax/support/clang/model.h"

bool print_listing(const Parser *parser);
