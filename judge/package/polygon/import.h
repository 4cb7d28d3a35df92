/* Reading a Polygon package, full or with tests still to generate. */
#pragma once

#include "package/contents.h"
#include "run/toolchain/host.h"

bool polygon_read(Contents *contents, Host *host, Error *err);
