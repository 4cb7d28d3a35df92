/* A run is dear for its input, or for its program's start.
 *
 * Inputs that a member is slow on are told as for a reference (pace.c), and all of them together
 * get a part of the time. Members that are dear to start share another part. One of
 * those saves up, and an input's price rises with the number of its kind that the member has run.
 * So the rare kinds are affordable first. */
#include "search/engine/panel_turns.h"

#include "search/engine/pace.h"
#include "search/engine/sources.h"

/* Of the time: for all the rationed members, and for all the inputs that somebody is slow on. The
 * rest is enough for thousands of quick runs. */
#define RATIONED_SHARE 0.5
#define SLOW_SHARE 0.4
/* What each may spend before the search has earned it. */
#define HEAD_START (200 * MILLISECOND)
/* A member is rationed if a run costs more than this, plus twice that of the second quickest. */
#define NEGLIGIBLE MILLISECOND

/* What a runtime may take to start, before any run has shown it. */
#define LONGEST_START (500 * MILLISECOND)

/* Nothing that is polynomial takes long on such an input. */
enum { SMALL_BYTES = 256, SMALL_NUMBER = 1000 };
/* Nor does anything else on such a one. */
enum { TINY_TOKENS = 12, TINY_NUMBER = 3, TINY_WORD = 4 };
/* Quick runs on inputs that are at least as large, which show that size is not the cause. */
enum { LARGER_WITNESSES = 20 };
/* An endless loop says nothing about larger inputs, but a brute force must not go on for ever. */
enum { FORGIVEN_TIME_OUTS = 2 };
/* Larger inputs are tried after a time-out on a small one, while so many are quick for each that is
 * not. */
enum { FAILED_PROBE = 4 };

static int64_t second_quickest(const Members *members)
{
    int64_t first = INT64_MAX, second = INT64_MAX;

    FOR_EACH (member, members) {
        if (member->is_excused)
            continue;
        second = MIN(second, MAX(first, member->speed.usual));
        first = MIN(first, member->speed.usual);
    }
    return second == INT64_MAX ? first : second;
}

static bool is_rationed(const Member *member, int64_t bar)
{
    return !member->is_excused && member->speed.usual > 2 * bar + NEGLIGIBLE;
}

/* Whether the input is a test of the suspicion that the member has a loop, and is not just slow. */
static bool is_probe(const Member *member, const Blob *input)
{
    const MemberSpeed *speed = &member->speed;

    return member->suspect.standing && !speed->has_laboured &&
           speed->probe_credit > -FAILED_PROBE * FORGIVEN_TIME_OUTS &&
           input->size > member->suspect.item.input.size && input->size <= LARGEST_NEARBY;
}

/* 0 unless the input is one of those that it is slow on. */
static int64_t expected_cost(const Member *member, const Blob *input, SlowInput measured)
{
    double cost = is_probe(member, input) ? 0 : pace_expected_cost(&member->speed.pace, measured);

    return (int64_t)MIN(cost,
                        (double)(member->keeps_limit ? member_time_limit(member) : INT64_MAX / 2));
}

/* When one member can afford a slow input, those that are quicker on it run too. Otherwise each
 * would spend its time on other inputs than the rest, and none would be compared. */
void turns_find(const Members *members, const Blob *input, int64_t elapsed, Turn *turns)
{
    const SlowInput measured = pace_measure(input);
    int64_t sharers = 0, afforded = 0, bar = second_quickest(members);

    FOR_EACH (member, members)
        sharers += !member->is_excused && member->speed.pace.count;
    FOR_EACH (member, members) {
        int64_t cost = expected_cost(member, input, measured);
        if (!member->is_excused &&
            cost <= (int64_t)(SLOW_SHARE * (double)elapsed) / MAX(sharers, 1) -
                        member->speed.pace.spent)
            afforded = MAX(afforded, cost);
    }
    FOR_EACH (member, members) {
        int64_t cost = expected_cost(member, input, measured);
        *turns++ = cost > afforded            ? TURN_TOO_SLOW
                   : is_rationed(member, bar) ? TURN_RATIONED
                                              : TURN_ALWAYS;
    }
}

static int binary_digits(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* An answer is known by its first token: a word, or 0 or 1 or -1, or else a number's length. */
size_t turn_kind(const Blob *input, Str answer)
{
    Str token = {0};
    int64_t number = 0;
    uint64_t look = 0;

    if (input->size <= LARGEST_NEARBY && str_token(&answer, &token)) {
        bool is_word = !is_digit(token.data[token.length - 1]);
        look = is_word ? text_hash(str_head(token, 2))
               : str_to_int(token, &number) && number >= -1 && number <= 1
                   ? text_hash(token)
                   : (uint64_t)binary_digits(token.length);
    }
    return (look * 31 + (uint64_t)binary_digits(input->size)) % ANSWER_KINDS;
}

bool turn_is_due(const Members *members, const Member *member, size_t kind, int64_t elapsed)
{
    const MemberSpeed *speed = &member->speed;
    int64_t bar = second_quickest(members), sharers = 0;

    FOR_EACH (other, members)
        sharers += is_rationed(other, bar);
    int64_t earned = HEAD_START + (int64_t)(RATIONED_SHARE * (double)elapsed) / MAX(sharers, 1);
    return earned - speed->spent >= speed->usual * binary_digits((uint64_t)speed->seen[kind]);
}

/* A slow language gets no more, since little is lost if it sits out. */
int64_t turn_allowance(const Member *member, const Blob *input)
{
    const Pace unknown = {.solved = 1, .least = LONGEST_START / 4};
    const Pace *pace = &member->speed.pace;
    SlowInput measured = pace_measure(input);

    if (member->keeps_limit)
        return INT64_MAX;
    return MAX(pace_allowance(pace->solved ? pace : &unknown, measured, 1),
               (int64_t)pace_expected_cost(pace, measured));
}

typedef struct {
    InputSize size;
    bool is_small, is_tiny;
} Smallness;

/* Digits count wherever they stand in a token. */
static Smallness smallness_of(const Blob *input)
{
    Smallness small = {.size = {.bytes = input->size}};
    size_t tokens = 0, longest = 0;

    for (Str rest = str_head(blob_head(input), SMALL_BYTES), token; str_token(&rest, &token);
         tokens++) {
        int64_t number = 0;
        longest = MAX(longest, token.length);
        for (size_t i = 0; i < token.length && number <= SMALL_NUMBER; i++) {
            number = is_digit(token.data[i]) ? 10 * number + token.data[i] - '0' : 0;
            small.size.largest_number = MAX(small.size.largest_number, number);
        }
    }
    small.is_small = input->size <= SMALL_BYTES && small.size.largest_number <= SMALL_NUMBER;
    small.is_tiny = small.is_small && tokens <= TINY_TOKENS && longest <= TINY_WORD &&
                    small.size.largest_number <= TINY_NUMBER;
    return small;
}

bool input_is_small(const Blob *input)
{
    return smallness_of(input).is_small;
}

void turn_note(Member *member, const Blob *input, int64_t time)
{
    MemberSpeed *speed = &member->speed;
    Smallness small = smallness_of(input);
    SlowInput measured = pace_measure(input);
    int64_t cost = member->run.outcome.cpu;
    bool has_finished = member_verdict(member) != VERDICT_TLE;

    if (is_probe(member, input))
        speed->probe_credit = MIN(speed->probe_credit + (has_finished ? 1 : -FAILED_PROBE), 0);
    if (!has_finished && small.is_small && !speed->has_laboured &&
        speed->forgiven++ < FORGIVEN_TIME_OUTS)
        return;
    measured.cost = has_finished ? cost : 3 * MAX(cost, member->run.outcome.wall / 2);
    speed->spent += speed->runs++ ? time : 0; /* The first may start a server. */
    if (pace_note(&speed->pace, measured, cost, has_finished)) {
        speed->pace.spent += MAX(time - cost, 0); /* A share is of the time on the wall. */
        speed->has_laboured |= has_finished && input->size <= LARGEST_NEARBY;
        return;
    }
    /* It rises slowly, since a busy machine or a cross-check upsets single runs. */
    speed->usual = speed->usual ? MIN(time, speed->usual + speed->usual / 8 + 1) : time;
    speed->quick[speed->quick_count++ % KEPT_QUICK_RUNS] = small.size;
}

/* A brute force gets slower by degrees, and is not quick on larger inputs. A loop is all or
 * nothing.
 */
bool turn_suggests_loop(const Member *member, const Blob *input)
{
    const MemberSpeed *speed = &member->speed;
    Smallness small = smallness_of(input);
    int witnesses = 0;

    for (size_t i = 0; i < MIN(speed->quick_count, KEPT_QUICK_RUNS); i++)
        witnesses += speed->quick[i].bytes >= small.size.bytes &&
                     speed->quick[i].largest_number >= small.size.largest_number;
    return small.is_tiny ||
           (small.is_small && !speed->has_laboured && witnesses >= LARGER_WITNESSES);
}
