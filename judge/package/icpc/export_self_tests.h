/* The self-tests and the answer validators, in the folders that BAPCtools reads. */
#pragma once

#include "package/icpc/writer.h"

bool export_self_tests(Export *export, Error *err);
