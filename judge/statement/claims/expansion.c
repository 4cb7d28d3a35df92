#include "statement/claims/expansion.h"

#include "description/model.h"

void expansion_add(Expansion *expansion, const char *format, ...)
{
    Arena *arena = expansion->context->arena;
    Buf rules = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&rules, format, arguments);
    va_end(arguments);
    ARENA_PUSH(arena, &expansion->ways,
               rules.length ? arena_keep(arena, buf_take(&rules)) : (char *)"");
    buf_free(&rules);
}
