/* The checker of vault-shortest. Any shortest route is right, so it replays the output's moves and
 * takes only their number from the stored answer. */
#include "passcode.h"
#include "solve.h"
#include "walk.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

/* An output may hold any bytes, NUL included. */
typedef struct {
    const char *text;
    size_t length;
} Word;

typedef struct {
    char text[120];
} Fault;

static Word next_word(KitReader *in)
{
    while (!kit_at_end(in) && isspace((unsigned char)in->text[in->position]))
        in->position++;
    size_t start = in->position;
    while (!kit_at_end(in) && !isspace((unsigned char)in->text[in->position]))
        in->position++;
    return (Word){in->text + start, in->position - start};
}

static bool says_no_route(Word word)
{
    return word.length == 2 && !memcmp(word.text, "-1", 2);
}

static KIT_PRINTF(2) bool refuse(Fault *fault, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool replay_move(VaultWalk *walk, char move, size_t number, Fault *fault)
{
    int way = vault_way(move);
    int row = walk->room / VAULT_SIDE + 1, column = walk->room % VAULT_SIDE + 1;

    if (way < 0 && isgraph((unsigned char)move))
        return refuse(fault, "move %zu is '%c', not U, D, L or R", number, move);
    if (way < 0)
        return refuse(fault, "move %zu is byte 0x%02X, not U, D, L or R", number,
                      (unsigned char)move);
    if (walk->room == VAULT_GOAL)
        return refuse(fault, "move %zu (%c) comes after entering the vault", number, move);
    if (!vault_has_way(vault_doors(walk->room), way))
        return refuse(fault, "move %zu (%c) meets the outer wall in row %d, column %d", number,
                      move, row, column);
    if (!vault_has_way(vault_open_doors(walk), way))
        return refuse(fault, "move %zu (%c) meets a closed door in row %d, column %d (hash %04x)",
                      number, move, row, column, vault_digits(walk));
    vault_move(walk, way);
    return true;
}

static bool replay(const char *passcode, Word route, Fault *fault)
{
    VaultWalk walk = vault_start(passcode);

    for (size_t i = 0; i < route.length; i++)
        if (!replay_move(&walk, route.text[i], i + 1, fault))
            return false;
    if (walk.room != VAULT_GOAL)
        return refuse(fault, "the walk ends in row %d, column %d, not in the vault",
                      walk.room / VAULT_SIDE + 1, walk.room % VAULT_SIDE + 1);
    return true;
}

/* Reads the one word of an answer or output: -1, or a route that keeps to the rules. */
static bool read_claim(KitReader *in, const char *passcode, Word *claim, Fault *fault)
{
    *claim = next_word(in);
    if (!claim->length)
        return refuse(fault, "expected moves or -1, found nothing");
    if (next_word(in).length)
        return refuse(fault, "expected one word, found more");
    return says_no_route(*claim) || replay(passcode, *claim, fault);
}

static bool is_as_short(Word given, Word best, Fault *fault)
{
    if (says_no_route(given))
        return says_no_route(best) ||
               refuse(fault, "found -1, but there is a route of %zu moves", best.length);
    if (says_no_route(best) || given.length < best.length)
        kit_fail("the stored answer is wrong: the output's route of %zu moves beats it",
                 given.length);
    return given.length == best.length ||
           refuse(fault, "the route has %zu moves, but the shortest has %zu", given.length,
                  best.length);
}

bool vault_check_shortest(KitReader *in, KitReader *answer, KitReader *output, FILE *message)
{
    const char *passcode = vault_read_passcode(in);
    Word best, given;
    Fault fault;

    if (!read_claim(answer, passcode, &best, &fault))
        kit_fail("the stored answer is wrong: %s", fault.text);
    if (read_claim(output, passcode, &given, &fault) && is_as_short(given, best, &fault))
        return true;
    fprintf(message, "%s\n", fault.text);
    return false;
}
