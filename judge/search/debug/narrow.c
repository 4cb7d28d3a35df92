#include "search/debug/narrow.h"

#include "base/wire.h"

/* Delta debugging: the parts are cut into pieces, and each piece in turn is left out. If the edit
 * stays complete without one, that is dropped; if with none, the pieces are made smaller. */

typedef struct {
    const Footing *footing;
    const Edit *edit;
    ARRAY(int) parts;
    size_t pieces, dropped; /* The second is `pieces` until one can be. */
} Narrowing;

static bool is_in_piece(const Narrowing *narrowing, size_t piece, int part)
{
    for (size_t i = 0; i < narrowing->parts.count; i++)
        if (narrowing->parts.items[i] == part)
            return i * narrowing->pieces / narrowing->parts.count == piece;
    return false;
}

static Edit without_piece(const Narrowing *narrowing, size_t piece, Arena *arena)
{
    const Edit *edit = narrowing->edit;
    Splice *kept = arena_allocate(arena, (size_t)edit->splice_count, sizeof *kept);
    Edit smaller = *edit;

    smaller.splices = kept;
    smaller.splice_count = 0;
    for (int i = 0; i < edit->splice_count; i++)
        if (!is_in_piece(narrowing, piece, edit->splices[i].part))
            kept[smaller.splice_count++] = edit->splices[i];
    return smaller;
}

static bool try_without(void *context, Str job, Buf *reply, Error *err)
{
    const Narrowing *narrowing = context;
    AUTO(Arena) arena = {0};
    Edit smaller = without_piece(narrowing, pool_index(job), &arena);
    AUTO(Source) changed =
        edits_apply(&narrowing->footing->bench->tree, &smaller, (Combination){{0}, 1});
    EditScore score;

    if (!footing_score_source(narrowing->footing, &changed, &score, err))
        return false;
    buf_push(reply, (char)(score.is_complete && !score.doubts));
    return true;
}

static void take_result(void *context, Str job, Str reply)
{
    if (reply.data[0])
        ((Narrowing *)context)->dropped = pool_index(job);
}

static bool has_dropped(void *context)
{
    const Narrowing *narrowing = context;

    return narrowing->dropped < narrowing->pieces;
}

static void list_parts(Narrowing *narrowing)
{
    narrowing->parts.count = 0;
    for (int i = 0; i < narrowing->edit->splice_count; i++) {
        bool is_known = false;
        FOR_EACH (part, &narrowing->parts)
            is_known |= *part == narrowing->edit->splices[i].part;
        if (!is_known)
            PUSH(&narrowing->parts, narrowing->edit->splices[i].part);
    }
}

bool edit_narrow(const Footing *footing, Edit *edit, Budget budget, Error *err)
{
    Workbench *bench = footing->bench;
    Narrowing narrowing = {footing, edit, .pieces = 2};
    bool ran = true;

    workbench_rest(bench);
    for (list_parts(&narrowing); ran && narrowing.parts.count > 1 && !budget_is_spent(budget);) {
        narrowing.dropped = narrowing.pieces = MIN(narrowing.pieces, narrowing.parts.count);
        ran = roles_pool(bench->study->roles,
                         (PoolPlan){&narrowing, .count = narrowing.pieces, .work = try_without,
                                    .done = take_result, .enough = has_dropped},
                         err);
        if (has_dropped(&narrowing)) {
            *edit = without_piece(&narrowing, narrowing.dropped, &bench->edits.arena);
            edit->line = tree_line_at(&bench->tree, edit->file, edit->splices->bytes.first);
            list_parts(&narrowing);
            narrowing.pieces = MAX(narrowing.pieces - 1, 2);
        } else if (narrowing.pieces == narrowing.parts.count) {
            break;
        } else {
            narrowing.pieces *= 2;
        }
    }
    free(narrowing.parts.items);
    return ran;
}
