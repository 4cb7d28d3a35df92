/* The passcode families. The size bounds the passcode's length and the number of walks.
 *
 * Every family takes length=. A goal's family takes rank= instead, from 1 to 8, for a passcode
 * that was mined; above size 90 it gives one of those half the time even without being asked. */
#include "goals.h"
#include "roles.h"

/* MOST_DRAWS ends the hunt for a goal that length= rules out. */
enum { MOST_DRAWS = 200000, FEWEST_WALKS = 100, LAST_UNMINED_SIZE = 90 };

typedef struct {
    const char *alphabet;
    int shortest, longest; /* Characters. */
    VaultScore *score;
    int draws; /* The best of this many is kept. More follow until one scores at all. */
} Hunt;

/* Cubic, so that most sizes are cheap: about 600 at size 10, 60,000 at 50 and the limit at 100. */
static int most_walks(int size)
{
    long cube = (long)size * size * size;
    return (int)(FEWEST_WALKS + (VAULT_MAX_WALKS - FEWEST_WALKS) * cube / (100L * 100 * 100));
}

static int bounded_option(const KitRequest *request, const char *name, int low, int high)
{
    if (!kit_option_text(request, name, NULL))
        return 0;
    long value = kit_option(request, name, 0);
    if (value < low || value > high)
        kit_fail("%s must be from %d to %d, not %ld", name, low, high, value);
    return (int)value;
}

static void print_best(const KitRequest *request, Hunt hunt)
{
    int pinned = bounded_option(request, "length", 1, VAULT_MAX_LENGTH), best_score = 0;
    VaultSearch search = {0};
    VaultPasscode best = {""};

    for (int draw = 0; draw < hunt.draws || !best_score; draw++) {
        if (draw == MOST_DRAWS)
            kit_fail("none of %d passcodes suits this family; try another length", MOST_DRAWS);
        int length = pinned ? pinned : kit_between(request->random, hunt.shortest, hunt.longest);
        VaultPasscode passcode = vault_draw_passcode(request->random, hunt.alphabet, length);
        if (!vault_search(&search, passcode.text, most_walks(request->size)))
            continue;
        int score = hunt.score(passcode.text, &search.facts);
        if (score > best_score) {
            best_score = score;
            best = passcode;
        }
    }
    fprintf(request->out, "%s\n", best.text);
}

/* Passcodes shorter than four characters are too few to give every goal some variety. */
static Hunt plain_hunt(const KitRequest *request, VaultScore *score)
{
    return (Hunt){VAULT_ALPHABET, kit_scaled(request, 4, 12),
                  kit_scaled(request, 5, VAULT_MAX_LENGTH), score, 1};
}

static int score_any(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    (void)facts;
    return 1;
}

static int score_solvable(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes > 0;
}

static int score_leading_zero(const char *passcode, const VaultFacts *facts)
{
    return facts->routes && passcode[0] == '0';
}

/* Any valid passcode. About nine in ten have no route. */
static void family_random(const KitRequest *request)
{
    Hunt hunt = plain_hunt(request, score_any);
    hunt.shortest = 1;
    print_best(request, hunt);
}

static void family_solvable(const KitRequest *request)
{
    print_best(request, plain_hunt(request, score_solvable));
}

/* Eight letters and a long route, like the published examples. */
static void family_letters(const KitRequest *request)
{
    print_best(request,
               (Hunt){VAULT_LETTERS, 8, 8, vault_score_long_longest, kit_scaled(request, 1, 600)});
}

/* Digits alone, from a zero. Catches reading the passcode as a number. */
static void family_digits(const KitRequest *request)
{
    Hunt hunt = plain_hunt(request, score_leading_zero);
    hunt.alphabet = VAULT_DIGITS;
    print_best(request, hunt);
}

static int mined_rank(const KitRequest *request)
{
    int rank = bounded_option(request, "rank", 1, VAULT_RANKS);
    bool pinned = kit_option_text(request, "length", NULL);

    if (rank && pinned)
        kit_fail("rank and length cannot both be given");
    if (!rank && !pinned && request->size > LAST_UNMINED_SIZE && kit_chance(request->random, 50))
        return kit_between(request->random, 1, VAULT_RANKS);
    return rank;
}

static void pursue(const KitRequest *request, VaultScore *score, const VaultFind *mined)
{
    int rank = mined_rank(request);
    if (rank) {
        fprintf(request->out, "%s\n", mined[rank - 1].passcode);
        return;
    }

    Hunt hunt = plain_hunt(request, score);
    hunt.draws = kit_scaled(request, 10, 300);
    if (score == vault_score_long_passcode)
        hunt.shortest = hunt.longest = VAULT_MAX_LENGTH;
    if (score == vault_score_short_passcode) /* More draws would always end at the same few. */
        hunt = (Hunt){VAULT_ALPHABET, VAULT_SHORT_PASSCODE, VAULT_SHORT_PASSCODE, score, 1};
    print_best(request, hunt);
}

#define DEFINE_FAMILY(goal, name)                                \
    static void family_##goal(const KitRequest *request)         \
    {                                                            \
        pursue(request, vault_score_##goal, vault_mined_##goal); \
    }
VAULT_EACH_GOAL(DEFINE_FAMILY)

#define FAMILY(goal, name) {name, family_##goal},

const KitFamily vault_families[] = {
    {"random", family_random},
    {"solvable", family_solvable},
    {"letters", family_letters},
    {"digits", family_digits},
    VAULT_EACH_GOAL(FAMILY) /* One for each goal. */
    {0},
};
