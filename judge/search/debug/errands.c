#include "search/debug/errands.h"

#include "base/interrupt.h"

typedef struct {
    Host *host;
    const Errands *errands;
} Round;

/* A reply starts with whether the errand was done. */
static bool work(void *context, Str job, Buf *reply, Error *err)
{
    const Round *round = context;
    const Errand *errand = &round->errands->items[pool_index(job)];
    AUTO(Buf) own = {0};
    bool is_done = errand->work(errand->context, &own, err);

    if (!is_done && (!errand->loss || interrupt_pending()))
        return false;
    if (!is_done)
        host_warn(round->host, "%s: %s", errand->loss, err->message);
    buf_push(reply, (char)is_done);
    buf_append(reply, buf_view(&own));
    return true;
}

static void take(void *context, Str job, Str reply)
{
    const Errand *errand = &((const Round *)context)->errands->items[pool_index(job)];

    if (reply.data[0])
        errand->take(errand->context, str_skip(reply, 1));
}

bool errands_run(Roles *roles, const Errands *errands, const char *activity, Error *err)
{
    Round round = {roles->host, errands};

    return roles_pool(roles,
                      (PoolPlan){&round, .count = errands->count, .work = work, .done = take,
                                 .activity = activity},
                      err);
}
