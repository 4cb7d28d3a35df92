#include "run/toolchain/advice.h"

#define NOT_OWN "With a PROBLEM, several programs or marks, a program "

static const struct {
    const char *sign, *for_own, *for_named;
} ADVICE[] = {
    {"fatal error: .*(: No such file|' file not found)",
     "\nName the header's folder with -I DIR, or in CPLUS_INCLUDE_PATH (for C, C_INCLUDE_PATH).",
     "\n" NOT_OWN "sees no header beside it or from the environment. Give a folder that holds the "
     "program with its headers, or name theirs with -I DIR, which may not hold the current one."},
    {"cannot find -l", "\nName the library's folder with --flags '-L DIR'.", ""},
    {"undefined reference to .([^m]|m[^a]|ma[^i]|mai[^n]|main[^'])",
     "\nIf that is in another file or a library, add --flags FILE or --flags -lNAME.", ""},
    {"^ModuleNotFoundError: ",
     "\nName the module's folder in PYTHONPATH, or activate the virtual environment that has it.",
     "\n" NOT_OWN "imports nothing from beside it, from PYTHONPATH or from a virtual environment. "
     "Give a folder that holds the program with its modules."},
};

const char *advice_on_missing(Access access, Str said)
{
    for (Str line; access != ACCESS_NONE && str_split(&said, '\n', &line);) {
        AUTO(Text) text = str_copy(line);
        for (size_t i = 0; i < COUNT(ADVICE); i++)
            if (text_matches(text, ADVICE[i].sign))
                return access == ACCESS_OWN ? ADVICE[i].for_own : ADVICE[i].for_named;
    }
    return "";
}
