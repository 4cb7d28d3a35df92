/* Ctrl-C, SIGTERM, SIGHUP and a deadline only set a flag, so that the judge unwinds and tidies up.
 */
#pragma once

#include "base/error.h"

#include <poll.h>

void interrupt_catch(void);
/* The signal that arrived, or 0. */
int interrupt_pending(void);
/* Takes a pending Ctrl-C as a request to wrap up early, not to stop dead. A second one stops. */
bool interrupt_absorb(void);
/* From that time of clock_now on, SIGALRM is pending; INT64_MAX for never. It replaces the deadline
 * before. A worker is not interrupted by its parent's. */
void interrupt_set_deadline(int64_t time);
int64_t interrupt_deadline(void);
/* Waits for the descriptors for at most `timeout` (negative: for ever). Fails when interrupted. */
bool interrupt_poll(struct pollfd *fds, size_t count, int64_t timeout, Error *err);
