/* What the kit's own files share. */
#ifndef GAUNTLET_KIT_PRIVATE_H
#define GAUNTLET_KIT_PRIVATE_H

#include "gauntlet/kit.h"

/* The values travel to the judge. */
typedef enum { KIT_DONE, KIT_REJECTED, KIT_FAILED } KitStatus;

typedef struct {
    const char *text; /* Followed by a NUL. */
    size_t length;
} KitField;

struct KitEdits {
    FILE *out;
    long next, first, count;
};

/* Runs work, and catches its kit_fail or kit_reject. Their message then replaces the output. */
KitStatus kit_guard(void (*work)(void *context), void *context, const char **message);
KIT_NORETURN void kit_abandon(KitStatus status, const char *message);
/* For kit_argument. */
void kit_set_arguments(char **words, int count);
/* Frees all that kit_alloc gave. */
void kit_release(void);

/* Serves one request: the role's name, its operands, then the texts that it reads. */
KitStatus kit_dispatch(const KitProgram *program, const KitField *fields, size_t count, FILE *out,
                       const char **message);
int kit_serve(const KitProgram *program);

#endif
