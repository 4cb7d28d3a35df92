/* Linked into programs that have a teacher's driver, so that a crash loses no line of its report.
 */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) void gauntlet_flush_lines(void)
{
    if (getenv("GAUNTLET_FLUSH_LINES"))
        setvbuf(stdout, NULL, _IOLBF, 0);
}
