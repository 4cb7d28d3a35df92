#include "search/engine/parents.h"

#include "search/engine/sources.h"

void parents_keep(Parents *parents, const Case *item, KitRandom *random)
{
    Str input = blob_view(&item->input), answer = str_trim(blob_head(&item->answer));
    uint64_t class = text_hash(item->lacks_answer ? input : answer) % ANSWER_CLASSES;
    typeof(*parents->by_answer) *kept = &parents->by_answer[class];

    if (!kept->count)
        PUSH(&parents->classes, (int64_t) class);
    if (kept->count < KEPT_FOR_AN_ANSWER) {
        PUSH(kept, (KeptInput){str_copy(input), item->settings});
        return;
    }
    /* Edits would otherwise drift to ever larger inputs. */
    KeptInput *old = &kept->items[kit_between(random, 0, KEPT_FOR_AN_ANSWER - 1)];
    if (input.length <= strlen(old->text) || kit_chance(random, 25)) {
        free(old->text);
        *old = (KeptInput){str_copy(input), item->settings};
    }
}

const KeptInput *parents_draw(const Parents *parents, KitRandom *random)
{
    int64_t class = parents->classes.items[kit_between(random, 0, (int)parents->classes.count - 1)];
    const typeof(*parents->by_answer) *kept = &parents->by_answer[class];

    return &kept->items[kit_between(random, 0, (int)kept->count - 1)];
}

void parents_free(Parents *parents)
{
    for (size_t i = 0; i < ANSWER_CLASSES; i++) {
        FOR_EACH (parent, &parents->by_answer[i])
            free(parent->text);
        free(parents->by_answer[i].items);
    }
    free(parents->classes.items);
    *parents = (Parents){0};
}
