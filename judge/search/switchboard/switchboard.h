/* One program that holds many edits, of which the bytes in front of its input switch on a few. With
 * none on, it does what the source does. */
#pragma once

#include "search/switchboard/wiring.h"

/* Wires the edits that are waiting, in their order, for as long as it compiles quickly, and updates
 * their states. The board has no program only if not even one without edits can be built. A source
 * in C or C++ should know its standard, or errors are tried in each. */
bool switchboard_build(Switchboard *board, Host *host, Error *err);
/* Whether two edits that are wired can be on together. */
bool switchboard_can_join(const Switchboard *board, int edit, int other);
/* The bytes to put in front of an input. */
void switchboard_set(const Switchboard *board, Setting setting, Buf *preamble);
/* From all that a run that traces has printed. That is at most TRAIL_BYTES. */
void switchboard_read_trail(const Switchboard *board, Str printed, Trail *trail);
enum { TRAIL_BYTES = 4 * MIB };

/* Hands the program, the states and the wires over from a worker, to a board of the same edits. */
void switchboard_pack(Switchboard *board, Buf *message);
void switchboard_unpack(Switchboard *board, Str *message);
/* Frees the program and the wires. It may be built again. */
void switchboard_close(Switchboard *board);
