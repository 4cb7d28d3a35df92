/* The validators and the checker, made to build with a compiler alone. */
#pragma once

#include "package/icpc/writer.h"

bool export_programs(Export *export, Error *err);

/* The name that a validator gets there. They count from 0. */
char *exported_validator_name(size_t number);
