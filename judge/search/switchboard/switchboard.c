#include "search/switchboard/switchboard.h"

#include "base/wire.h"
#include "search/switchboard/compiled_board.h"
#include "search/switchboard/python_board.h"

static const Wiring *const WIRINGS[] = {
    [DIALECT_C] = &COMPILED_WIRING,
    [DIALECT_CPP] = &COMPILED_WIRING,
    [DIALECT_PYTHON] = &PYTHON_WIRING,
};

bool switchboard_build(Switchboard *board, Host *host, Error *err)
{
    switchboard_close(board);
    return WIRINGS[board->tree->dialect]->build(board, host, err);
}

bool switchboard_can_join(const Switchboard *board, int edit, int other)
{
    return !edits_overlap(&board->edits->items[edit], &board->edits->items[other]) &&
           WIRINGS[board->tree->dialect]->can_join(board, edit, other);
}

void switchboard_set(const Switchboard *board, Setting setting, Buf *preamble)
{
    buf_resize(preamble, 0);
    WIRINGS[board->tree->dialect]->set(board, setting, preamble);
}

void switchboard_read_trail(const Switchboard *board, Str printed, Trail *trail)
{
    trail->lines.count = 0;
    trail->steps = 0;
    WIRINGS[board->tree->dialect]->read_trail(board, printed, trail);
}

static Str states_of(const Switchboard *board)
{
    return (Str){(const char *)board->states, board->edits->count * sizeof *board->states};
}

void switchboard_pack(Switchboard *board, Buf *message)
{
    variant_pack(&board->variant, message);
    buf_append(message, states_of(board));
    wire_put_str(message, buf_view(&board->wires));
}

void switchboard_unpack(Switchboard *board, Str *message)
{
    variant_unpack(&board->variant, message);
    wire_get(message, board->states, states_of(board).length);
    buf_set(&board->wires, wire_get_str(message));
}

void switchboard_close(Switchboard *board)
{
    variant_free(&board->variant);
    buf_free(&board->wires);
}
