/* Printing an instance by its description's layout. */
#pragma once

#include "description/instance.h"

void instance_write(const Instance *instance, Buf *out);
/* One value, as the input has it. For a string, `row` is that of its length. */
void instance_write_value(const Instance *instance, int variable, int row, Buf *out);
