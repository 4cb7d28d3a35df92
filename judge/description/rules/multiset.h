/* What a multiset of a description holds at one line of an input. */
#pragma once

#include "description/model.h"
#include "description/rules/forest.h"

typedef struct {
    int64_t copies;
    int32_t place, arrival; /* Its index in `members` and in `arrivals`, while it has copies. */
    bool is_in_forest;
} Holding;

typedef ARRAY(int32_t) KeyNumbers;

/* Zeroed but for `declared`, it is empty. The lists after `members` may have stale entries, which
 * are skipped when they are met. */
typedef struct Multiset {
    const MultisetName *declared;
    Wide size;
    KeyIndex index;
    ARRAY(Holding) holdings; /* For each key in the index. */
    KeyNumbers members, arrivals, recent, departures;
    size_t oldest; /* In `arrivals`. */
    struct {
        KeyNumbers items;
        size_t arrivals; /* So many have been put in. */
    } heaps[2];
    Forest forest; /* It spans the pairs, if the description asks what they connect. */
} Multiset;

typedef enum {
    PICK_LEAST,
    PICK_GREATEST,
    PICK_NEWEST,
    PICK_OLDEST,
    PICK_DEPARTED /* The last to go that has not come back. */
} Pick;

int64_t multiset_copies(const Multiset *set, Key key);
/* Returns false if the key is now a pair that closes a cycle in the forest. */
bool multiset_put(Multiset *set, Key key, int64_t copies);
/* False if there is none. */
bool multiset_pick(Multiset *set, Pick pick, Key *key);
/* One of the different members, of which there must be some. Any number will do. */
Key multiset_member(const Multiset *set, size_t number);
Wide multiset_answer(Multiset *set, Question question, Key key);
/* Empties it, and frees its memory. */
void multiset_clear(Multiset *set);
