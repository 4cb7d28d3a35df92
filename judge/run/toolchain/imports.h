/* What a Python text may import, and from where. It goes by words, and runs nothing. */
#pragma once

#include "base/text.h"

/* Dotted names, each after its packages. A name after `from X import` may be a module or not, so it
 * is listed. `package` is the text's own, for relative imports, or "". */
Strings python_imports(Str text, const char *package);

/* A literal that may name a folder of the search path, or the end of one. */
typedef struct {
    char *text;
    bool goes_first;   /* It is put in front of the path, and not behind. */
    bool follows_file; /* Its line mentions __file__, so it does not start in the current folder. */
} PathLiteral;

typedef ARRAY(PathLiteral) PathLiterals;

/* If the text changes sys.path: the short literals of each line, and then those joined as a path.
 */
PathLiterals python_path_literals(Str text);
void path_literals_free(PathLiterals *literals);
DEFINE_AUTO(PathLiterals, path_literals_free)
