#include "description/rules/multiset.h"

static Key in_order(const Multiset *set, Key key)
{
    return set->declared->is_unordered && key.first > key.second ? (Key){key.second, key.first}
                                                                 : key;
}

int64_t multiset_copies(const Multiset *set, Key key)
{
    int number = key_index_find(&set->index, in_order(set, key));

    return number == NONE ? 0 : set->holdings.items[number].copies;
}

static void arrive(Multiset *set, int number)
{
    Holding *holding = &set->holdings.items[number];

    holding->place = (int32_t)set->members.count;
    holding->arrival = (int32_t)set->arrivals.count;
    PUSH(&set->members, number);
    PUSH(&set->arrivals, number);
    PUSH(&set->recent, number);
    holding->is_in_forest =
        set->declared->has_forest && forest_link(&set->forest, set->index.keys.items[number]);
}

static void depart(Multiset *set, int number)
{
    const Holding *holding = &set->holdings.items[number];
    int last = set->members.items[--set->members.count];

    set->members.items[holding->place] = last;
    set->holdings.items[last].place = holding->place;
    PUSH(&set->departures, number);
    if (holding->is_in_forest)
        forest_cut(&set->forest, set->index.keys.items[number]);
}

bool multiset_put(Multiset *set, Key key, int64_t copies)
{
    int number = key_index_add(&set->index, in_order(set, key));

    if ((size_t)number == set->holdings.count)
        PUSH(&set->holdings, (Holding){0});
    Holding *holding = &set->holdings.items[number];
    if (copies && !holding->copies)
        arrive(set, number);
    else if (!copies && holding->copies)
        depart(set, number);
    set->size += copies - holding->copies;
    holding->copies = copies;
    return !copies || (copies == 1 && holding->is_in_forest);
}

static bool is_member(const Multiset *set, int number)
{
    return set->holdings.items[number].copies > 0;
}

static bool goes_above(const Multiset *set, Pick end, int a, int b)
{
    Key low = set->index.keys.items[end == PICK_LEAST ? a : b],
        high = set->index.keys.items[end == PICK_LEAST ? b : a];

    return low.first != high.first ? low.first < high.first : low.second < high.second;
}

static void heap_add(Multiset *set, Pick end, int number)
{
    KeyNumbers *heap = &set->heaps[end].items;
    size_t at = heap->count;

    PUSH(heap, number);
    for (; at && goes_above(set, end, number, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = number;
}

static void heap_drop_top(Multiset *set, Pick end)
{
    KeyNumbers *heap = &set->heaps[end].items;
    int last = heap->items[--heap->count];
    size_t at = 0;

    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count &&
                 goes_above(set, end, heap->items[child + 1], heap->items[child]);
        if (!goes_above(set, end, heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
}

static int find_extreme(Multiset *set, Pick end)
{
    const KeyNumbers *heap = &set->heaps[end].items;

    while (set->heaps[end].arrivals < set->arrivals.count)
        heap_add(set, end, set->arrivals.items[set->heaps[end].arrivals++]);
    while (heap->count && !is_member(set, heap->items[0]))
        heap_drop_top(set, end);
    return heap->count ? heap->items[0] : NONE;
}

static int find_oldest(Multiset *set)
{
    for (; set->oldest < set->arrivals.count; set->oldest++) {
        int number = set->arrivals.items[set->oldest];
        if (is_member(set, number) && (size_t)set->holdings.items[number].arrival == set->oldest)
            return number;
    }
    return NONE;
}

static int find_last(const Multiset *set, KeyNumbers *stack, bool of_members)
{
    while (stack->count && is_member(set, stack->items[stack->count - 1]) != of_members)
        stack->count--;
    return stack->count ? stack->items[stack->count - 1] : NONE;
}

bool multiset_pick(Multiset *set, Pick pick, Key *key)
{
    int number = pick == PICK_NEWEST     ? find_last(set, &set->recent, true)
                 : pick == PICK_DEPARTED ? find_last(set, &set->departures, false)
                 : pick == PICK_OLDEST   ? find_oldest(set)
                                         : find_extreme(set, pick);

    if (number != NONE)
        *key = set->index.keys.items[number];
    return number != NONE;
}

Key multiset_member(const Multiset *set, size_t number)
{
    return set->index.keys.items[set->members.items[number % set->members.count]];
}

Wide multiset_answer(Multiset *set, Question question, Key key)
{
    switch (question) {
    case ASK_HAS:
    case ASK_LACKS:
        return (multiset_copies(set, key) > 0) == (question == ASK_HAS);
    case ASK_JOINED:
    case ASK_APART:
        return forest_joins(&set->forest, key) == (question == ASK_JOINED);
    case ASK_COPIES:
        return multiset_copies(set, key);
    case ASK_LEAST:
        return multiset_pick(set, PICK_LEAST, &key) ? key.first : UNBOUNDED;
    case ASK_GREATEST:
        return multiset_pick(set, PICK_GREATEST, &key) ? key.first : -UNBOUNDED;
    default:
        return set->size;
    }
}

void multiset_clear(Multiset *set)
{
    void *lists[] = {set->holdings.items,      set->members.items,    set->arrivals.items,
                     set->recent.items,        set->departures.items, set->heaps[0].items.items,
                     set->heaps[1].items.items};

    for (size_t i = 0; i < COUNT(lists); i++)
        free(lists[i]);
    key_index_free(&set->index);
    forest_free(&set->forest);
    *set = (Multiset){.declared = set->declared};
}
