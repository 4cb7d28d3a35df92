/* An ICPC package for tests, in the folder `sum`. Its problem is "print the sum". */
#pragma once

#include "harness/harness.h"

#define MAIN(body)                                                                               \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include " \
    "<unistd.h>\nint main(int n, char **w) { int a = 0, b = 0; " body " }"
#define SOLUTION(body) MAIN("scanf(\"%d %d\", &a, &b); " body " printf(\"%d\\n\", a + b);")
/* Conditions for a validator and for a testlib checker, so that `verify` finds neither lax. */
#define READS_PAIR "scanf(\"%10d %10d\", &a, &b) == 2 && scanf(\" %*c\") == EOF"
#define READS_OUTPUT "fscanf(fopen(w[2], \"r\"), \"%d %c\", &a, &(char){0}) == 1"
#define CURRENT "problem_format_version: 2025-09\nname: Sum\n"

#define IN_WORKSPACE(status, ...) EXPECT_EXIT(status, "-C", "work", __VA_ARGS__)

/* Its input is that number and 2. */
void put_case(const char *name, int first);
/* With sample/1 (1), secret/small/1 (2), secret/small/2 (3), secret/large/1 (500), a validator and
 * a right solution. */
void make_package(const char *settings);
