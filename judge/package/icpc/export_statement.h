/* The statement, with its figures. */
#pragma once

#include "package/icpc/writer.h"

bool export_statement(Export *export, Text *title, Error *err);
