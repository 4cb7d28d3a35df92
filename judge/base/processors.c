#include "base/processors.h"

Pin pin_after(int from, int steps)
{
    Pin pin = {.is_pinned = false};
    cpu_set_t one;

    if (from < 0 || sched_getaffinity(0, sizeof pin.before, &pin.before) != 0)
        return pin;
    while (!CPU_ISSET(from % CPU_SETSIZE, &pin.before) || steps--)
        from++;
    CPU_ZERO(&one);
    CPU_SET(from % CPU_SETSIZE, &one);
    pin.is_pinned = sched_setaffinity(0, sizeof one, &one) == 0;
    return pin;
}

void pin_release(Pin *pin)
{
    if (pin->is_pinned)
        sched_setaffinity(0, sizeof pin->before, &pin->before);
    pin->is_pinned = false;
}
