/* The part of the watcher that only C++ links. Without stdio, cout would have a buffer of its own.
 */
#include "run/sandbox/support/watch.h"

#include <stdbool.h>

bool real_sync_with_stdio(bool wanted) REAL(_ZNSt8ios_base15sync_with_stdioEb);

bool wrap_sync_with_stdio(bool wanted) WRAP(_ZNSt8ios_base15sync_with_stdioEb);
bool wrap_sync_with_stdio(bool wanted)
{
    return gauntlet_watches_output() || real_sync_with_stdio(wanted);
}
