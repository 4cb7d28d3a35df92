/* The validators and the checker, made to build with a compiler alone. */
#pragma once

#include "package/icpc/writer.h"

/* Finds out what the adapter has to do for it. */
bool export_study_checker(Export *export, Error *err);
bool export_programs(Export *export, Error *err);

/* The name that a validator gets there. They count from 0. */
char *exported_validator_name(size_t number);
