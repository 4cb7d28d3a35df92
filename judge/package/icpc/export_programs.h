/* The validators and the checker, made to build with a compiler alone. */
#pragma once

#include "package/icpc/writer.h"

bool export_programs(Export *export, Error *err);
