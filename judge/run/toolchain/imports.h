/* What a Python text may import, and from where. It goes by words, and runs nothing. */
#pragma once

#include "base/text.h"

/* Dotted names, each after its packages. A name after `from X import` may be a module or not, so it
 * is listed, as "X.*" is. `package` is the text's own, for relative imports, or "". */
Strings python_imports(Str text, const char *package);
/* If it changes sys.path: its short literals, and those of each line joined as a path. */
Strings python_path_literals(Str text);
