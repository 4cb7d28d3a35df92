/* What a solution with one of the common mistakes would answer. */
#ifndef VAULT_SLIPS_H
#define VAULT_SLIPS_H

#include "walk.h"

typedef struct {
    bool e_is_closed;
    bool no_room_twice;
    bool through_vault;
    /* In skip_room, while the door to the vault is open, the doors `skipped` are not tried. */
    int skip_room;
    unsigned skipped;
} VaultSlip;

typedef struct {
    int shortest, longest; /* Moves, or -1. */
    bool cut_off;          /* After VAULT_SLIP_WALKS walks, which leaves the answers unknown. */
} VaultSlipped;

enum { VAULT_SLIP_WALKS = 600 };

VaultSlipped vault_slip(const char *passcode, VaultSlip slip);

#endif
