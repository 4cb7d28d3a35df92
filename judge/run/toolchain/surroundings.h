/* What a program on the command line takes from around it, as it would in the user's shell.
 *
 * Headers and modules that it reaches from its own folder are copied, and become its files. Those
 * in a folder that the user named stay where they are, and the sandbox shows them read-only. */
#pragma once

#include "run/toolchain/source.h"

/* For a source that is settled. `folder` is where the names of its files start. */
bool source_surround(Source *source, const OwnSetup *own, Access access, const char *folder,
                     Error *err);
