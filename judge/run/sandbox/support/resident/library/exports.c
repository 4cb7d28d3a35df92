/* The functions of resident.so, which an interpreter's fork server loads to become a resident.
 */
#include "run/sandbox/resident_area.h"
#include "run/sandbox/support/resident/core.h"
#include "run/sandbox/support/resident/resident.h"

/* Returns for each run, with the length of its arguments, which it puts into a buffer of
 * RESIDENT_ARGUMENTS bytes. -1 if the judge has not asked for a resident. */
int resident_await(char *arguments);
/* Has the run made again in a new process. */
void resident_decline(void);
/* For a switchboard: the run is over its time after so many more microseconds. */
void resident_stop_after(int time);
/* The clock that this goes by, in seconds. */
double resident_own_time(void);

int resident_await(char *arguments)
{
    if (!resident_start())
        return -1;
    size_t length = least(CORE->area->arguments_length, RESIDENT_ARGUMENTS);
    copy_bytes(arguments, CORE->area->arguments, length);
    return (int)length;
}

void resident_stop_after(int time)
{
    run_stop_after(time);
}

double resident_own_time(void)
{
    return (double)run_own_time() / 1e6;
}

void resident_decline(void)
{
    run_decline();
}
