/* BAPCtools' generators.yaml with more cases. Its other lines keep their every byte. */
#pragma once

#include "base/text.h"
#include "package/contents.h"

/* Each name is copied from that folder of generators/, to the end of the group, such as "secret".
 */
bool plan_extend(const Contents *files, const char *group, const char *folder, const Strings *names,
                 Buf *text, Error *err);
