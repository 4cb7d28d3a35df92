/* The inputs that have been found, and what each suspect does on each. */
#pragma once

#include "search/mutation/hardening.h"

static inline Attempt *find_attempt(const Hardening *hardening, const Find *find,
                                    const Suspect *suspect)
{
    return &find->attempts[suspect - hardening->suspects.items];
}

/* The stakes that the suspect would lose by it, also if that is only a lead. */
uint64_t find_takes(const Hardening *hardening, const Find *find, const Suspect *suspect);

/* `find` is the one that has that input there, or NULL if it is not valid there or the reference
 * fails it. */
bool finds_add(Hardening *hardening, const Destination *place, const Evaluation *input, Find **find,
               Error *err);
/* For an input whose latest run is the suspect's confirmed failure. */
bool finds_add_catch(Hardening *hardening, const Destination *place, const Evaluation *input,
                     Suspect *suspect, Error *err);
/* Adds what may catch a suspect there too: the other places' finds, and small stored cases that it
 * fails in other groups. */
bool finds_borrow(Hardening *hardening, const Destination *place, Budget budget, Error *err);

typedef enum {
    TRY_UNTIL_CAUGHT, /* Only the finds that could take a stake that is open. */
    TRY_ALL,          /* The others too, for leads. */
    TRY_CERTIFIED /* Those that may be stored, by ordinary runs, where they bear on its points. */
} Trying;

/* Whether the find bears on its points, and ordinary runs have yet to tell what it does there. */
bool finds_owe_a_run(const Hardening *hardening, const Find *find, const Suspect *suspect);
/* Runs each of the squad on the finds that it has yet to meet, until the budget is spent. */
bool finds_try(Hardening *hardening, const Squad *squad, Trying trying, Budget budget, Error *err);
/* The same for all suspects that have a program. */
bool finds_try_on_all(Hardening *hardening, Trying trying, Budget budget, Error *err);

/* Shrinks the find's input while all of the squad fail it, and puts that to the jury. An input that
 * breaks a limit is left as it is, since it would shrink to the very edge of that. */
bool find_certify(Hardening *hardening, const Find *find, const Squad *squad, Budget shrinking,
                  Certificate *certificate, Error *err);
/* The find that takes some of these stakes from the suspect, the smallest and surest; or NULL. */
Find *finds_best(const Hardening *hardening, const Suspect *suspect, uint64_t stakes);
