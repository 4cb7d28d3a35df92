/* Without a checker, a member joins the first side with all of whose outputs its own agrees.
 *
 * A checker trusts its answer file. It fails, or rejects, when the output is better than that, and
 * also when that is no valid output. So two outputs are judged against each other both ways, and
 * unless both pass, each is judged against itself: one that fails then is invalid, and says nothing
 * as an answer. */
#include "search/engine/panel_sides.h"

#include "base/interrupt.h"
#include "base/wire.h"
#include "run/trial/compare.h"
#include "search/engine/certainty.h"
#include "workspace/config/values.h"

typedef struct {
    Split *split;
    Roles *roles;
    const Members *members;
    const Case *item;
    AnswerUse answers;
} Sorting;

/* AC, WA, or JE where the checker fails. */
typedef struct {
    Verdict verdict;
    Buf reason;
} Word;

static void word_free(Word *word)
{
    buf_free(&word->reason);
}
DEFINE_AUTO(Word, word_free)

static const Member *member_at(const Sorting *sorting, int64_t place)
{
    return &sorting->members->items[place];
}

/* The words are C's, and those of Python and Java. The C++ library quotes its own otherwise. */
static bool has_failed_assertion(const Member *member)
{
    Str message = buf_view(&member->run.message);

    return member_verdict(member) == VERDICT_RE &&
           (str_contains(message, "Assertion `") || str_contains(message, "AssertionError"));
}

static void join(Side *side, const Sorting *sorting, int64_t place)
{
    side->assertions += has_failed_assertion(member_at(sorting, place));
    PUSH(&side->members, place);
    strings_add(&side->files, member_at(sorting, place)->name);
}

static Side *add_side(const Sorting *sorting, int64_t place, Verdict verdict, Str message)
{
    PUSH(&sorting->split->sides, (Side){.verdict = verdict});
    Side *side = &sorting->split->sides.items[sorting->split->sides.count - 1];

    join(side, sorting, place);
    blob_copy(&side->output, &member_at(sorting, place)->run.output);
    buf_set(&side->message, message);
    return side;
}

static void side_free(Side *side)
{
    free(side->members.items);
    strings_free(&side->files);
    blob_free(&side->output);
    buf_free(&side->message);
}

static bool blobs_equal(const Blob *a, const Blob *b)
{
    return a->size == b->size && str_equal(blob_view(a), blob_view(b));
}

/* By the comparison */

/* Two outputs may each be within the tolerance of a true value that lies between them. */
static Comparison between_outputs(Comparison how)
{
    how.absolute *= 2;
    how.relative = how.relative < 1 ? 2 * how.relative / (1 - how.relative) : how.relative * 2;
    return how;
}

static bool compare_both_ways(const Comparison *how, const Blob *a, const Blob *b, bool *agree,
                              Buf *reason, Error *err)
{
    return compare_texts(how, b, a, agree, reason, err) &&
           (*agree || compare_texts(how, a, b, agree, reason, err));
}

/* The reference's output is the answer that a contestant's would be judged against. */
static bool compare_members(const Comparison *usual, const Member *a, const Member *b, bool *agree,
                            Buf *reason, Error *err)
{
    const Comparison how = between_outputs(*usual);
    const Member *reference = a->is_reference ? a : b, *other = a->is_reference ? b : a;

    return reference->is_reference
               ? compare_texts(usual, &reference->run.output, &other->run.output, agree, reason,
                               err)
               : compare_both_ways(&how, &a->run.output, &b->run.output, agree, reason, err);
}

static bool agrees_with_side(const Sorting *sorting, const Side *side, const Member *member,
                             bool *agrees, Error *err)
{
    const Blob *output = &member->run.output;
    const Problem *problem = sorting->roles->problem;
    const Comparison *how = problem_comparison(problem, &sorting->item->settings);
    const Comparison certain = comparison_for_certainty(problem);
    AUTO(Buf) reason = {0};

    *agrees = true;
    FOR_EACH (place, &side->members) {
        const Blob *other = &member_at(sorting, *place)->run.output;
        if (!*agrees || (!member->is_reference && blobs_equal(other, output)))
            break;
        if (!blobs_equal(other, output) &&
            !compare_members(how, member_at(sorting, *place), member, agrees, &reason, err))
            return false;
        if (*agrees || !problem->checker_needed)
            continue;
        if (!compare_both_ways(&certain, other, output, agrees, &reason, err))
            return false;
        sorting->split->only_differs |= *agrees;
    }
    return true;
}

static bool place_by_comparison(const Sorting *sorting, int64_t place, Error *err)
{
    FOR_EACH (side, &sorting->split->sides) {
        bool agrees = false;
        if (side->verdict == VERDICT_AC &&
            !agrees_with_side(sorting, side, member_at(sorting, place), &agrees, err))
            return false;
        if (agrees) {
            join(side, sorting, place);
            return true;
        }
    }
    add_side(sorting, place, VERDICT_AC, str(""));
    return true;
}

/* By the checker */

/* A part mark is no rejection. */
static bool ask_checker(const Sorting *sorting, const Blob *answer, const Blob *output, Word *word,
                        Error *err)
{
    /* It borrows all that it has. */
    const Case item = {sorting->item->input, *answer, .settings = sorting->item->settings};
    AUTO(Ruling) ruling = {0};
    Error failure;

    bool has_ruled = roles_check(sorting->roles, &item, output, &ruling, &failure);
    if (!has_ruled && (failure.kind != ERROR_JUDGE || failure.system_code || interrupt_pending())) {
        *err = failure;
        return false;
    }
    word->verdict = !has_ruled ? VERDICT_JE : ruling_rejects(&ruling) ? VERDICT_WA : VERDICT_AC;
    buf_set(&word->reason, has_ruled ? buf_view(&ruling.reason) : str(failure.message));
    return true;
}

static bool is_fraction(Str token)
{
    return is_decimal(token) && !str_to_int(token, &(int64_t){0});
}

/* The first text with each number moved half way to the second's, if only fractions differ. */
static bool find_midpoint(Str a, Str b, Buf *middle)
{
    Str x, y;

    for (const char *end = a.data; str_token(&a, &x); end = x.data + x.length) {
        if (!str_token(&b, &y))
            return false;
        buf_append(middle, (Str){end, (size_t)(x.data - end)});
        if (str_equal(x, y)) {
            buf_append(middle, x);
            continue;
        }
        if (!is_decimal(x) || !is_decimal(y) || (!is_fraction(x) && !is_fraction(y)))
            return false;
        AUTO(Text) first = str_copy(x);
        AUTO(Text) second = str_copy(y);
        buf_printf(middle, "%.15Lf", (strtold(first, NULL) + strtold(second, NULL)) / 2);
    }
    buf_push(middle, '\n');
    return !str_token(&b, &y);
}

/* A checker has its tolerance too, and both may be within it of a true value between them. */
static bool meet_half_way(const Sorting *sorting, const Blob *a, const Blob *b, bool *meet,
                          Error *err)
{
    AUTO(Buf) text = {0};
    AUTO(Blob) middle = {0};
    AUTO(Word) of_a = {0};
    AUTO(Word) of_b = {0};

    if (!(*meet = find_midpoint(blob_view(a), blob_view(b), &text)))
        return true;
    blob_take(&middle, &text);
    bool asked = ask_checker(sorting, &middle, a, &of_a, err) &&
                 ask_checker(sorting, &middle, b, &of_b, err);
    *meet = of_a.verdict == VERDICT_AC && of_b.verdict == VERDICT_AC;
    return asked;
}

static bool has_reference(const Sorting *sorting, const Side *side)
{
    bool has = false;

    FOR_EACH (place, &side->members)
        has |= member_at(sorting, *place)->is_reference;
    return has;
}

static void condemn(Side *side, const Word *word)
{
    if (side->verdict != VERDICT_AC)
        return;
    side->verdict = word->verdict;
    buf_set(&side->message, buf_view(&word->reason));
}

/* Both are valid outputs. `words[i]` is on side i's, with the other's as the answer. */
static bool weigh(const Sorting *sorting, Side *sides[2], bool *agree, Error *err)
{
    AUTO(Word) on_first = {0};
    AUTO(Word) on_second = {0};
    const Word *words[] = {&on_first, &on_second};

    if (!ask_checker(sorting, &sides[1]->output, &sides[0]->output, &on_first, err) ||
        !ask_checker(sorting, &sides[0]->output, &sides[1]->output, &on_second, err))
        return false;
    *agree = on_first.verdict == VERDICT_AC && on_second.verdict == VERDICT_AC;
    /* A failure with an answer that is never the jury's harms nobody, if the other way passes. */
    for (int i = 0; i < 2; i++)
        *agree |= words[i]->verdict == VERDICT_JE && words[!i]->verdict == VERDICT_AC &&
                  !has_reference(sorting, sides[!i]);
    /* Unless the case is a stored one, the reference's output would be its answer. */
    bool fails_grading = false;
    for (int i = 0; i < 2 && !sorting->item->answer.size; i++)
        fails_grading |= words[i]->verdict == VERDICT_WA && has_reference(sorting, sides[!i]);
    if (!*agree && !fails_grading &&
        !meet_half_way(sorting, &sides[0]->output, &sides[1]->output, agree, err))
        return false;
    for (int i = 0; i < 2 && !*agree; i++) {
        Verdict own = words[i]->verdict, other = words[!i]->verdict;
        if (own == VERDICT_WA && other != VERDICT_WA)
            sides[!i]->is_better = true;
        if (own == VERDICT_WA ? other != VERDICT_WA : own == VERDICT_JE && other != VERDICT_WA)
            condemn(sides[i], words[i]);
        else if (own == VERDICT_WA && !sides[i]->message.length)
            buf_set(&sides[i]->message, buf_view(&words[i]->reason));
    }
    return true;
}

/* The side that is emptied is removed later. */
static void merge(const Sorting *sorting, Side *into, Side *from)
{
    FOR_EACH (place, &from->members)
        join(into, sorting, *place);
    from->members.count = 0;
}

/* An output that is no good as an answer, say for its letter case, may still be a right one. */
static bool judge_invalid(const Sorting *sorting, Side *side, const Word *own, Side *valid,
                          Error *err)
{
    AUTO(Word) word = {0};

    if (!ask_checker(sorting, &valid->output, &side->output, &word, err))
        return false;
    if (word.verdict == VERDICT_AC)
        merge(sorting, valid, side);
    else
        condemn(side, word.verdict == VERDICT_JE && own->verdict == VERDICT_WA ? own : &word);
    return true;
}

typedef ARRAY(Side *) SideList;

static bool weigh_all(const Sorting *sorting, const SideList *valid, Error *err)
{
    FOR_EACH (later, valid)
        for (Side **earlier = valid->items; earlier < later && (*later)->members.count; earlier++) {
            bool agree = false;
            if ((*earlier)->members.count &&
                !weigh(sorting, (Side *[]){*earlier, *later}, &agree, err))
                return false;
            if (agree)
                merge(sorting, *earlier, *later);
        }
    return true;
}

static bool judge_against_each_other(const Sorting *sorting, const SideList *sides, Error *err)
{
    AUTO(Arena) arena = {0};
    Word *own = arena_allocate(&arena, sides->count, sizeof *own);
    SideList valid = {arena_allocate(&arena, sides->count, sizeof(Side *)), 0, sides->count};
    bool judged = true;

    for (size_t i = 0; i < sides->count && judged; i++) {
        Side *side = sides->items[i];
        judged = ask_checker(sorting, &side->output, &side->output, &own[i], err);
        if (own[i].verdict == VERDICT_AC)
            valid.items[valid.count++] = side;
    }
    sorting->split->is_compared = valid.count || sorting->answers == ANSWERS_ARE_OUTPUTS;
    for (size_t i = 0; i < sides->count && judged; i++) {
        if (own[i].verdict == VERDICT_AC)
            continue;
        if (valid.count)
            judged = judge_invalid(sorting, sides->items[i], &own[i], valid.items[0], err);
        else if (sorting->split->is_compared)
            condemn(sides->items[i], &own[i]);
        else if (i)
            merge(sorting, sides->items[0], sides->items[i]);
        else
            buf_set(&sides->items[0]->message, buf_view(&own[0].reason));
    }
    for (size_t i = 0; i < sides->count; i++)
        word_free(&own[i]);
    return judged && weigh_all(sorting, &valid, err);
}

static bool judge_against_answer(const Sorting *sorting, const SideList *sides, Error *err)
{
    Side *passing = NULL;

    sorting->split->is_compared = !sorting->item->lacks_answer;
    FOR_EACH (side, sides) {
        AUTO(Word) word = {.verdict = VERDICT_AC};
        if (sorting->split->is_compared &&
            !ask_checker(sorting, &sorting->item->answer, &(*side)->output, &word, err))
            return false;
        if (word.verdict != VERDICT_AC)
            condemn(*side, &word);
        else if (passing)
            merge(sorting, passing, *side);
        else
            passing = *side;
    }
    return true;
}

/* The usual case takes the fewest runs: drops those that pass against the first, and it against
 * them. */
static bool merge_plain_agreements(const Sorting *sorting, SideList *sides, Error *err)
{
    Side *first = sides->items[0];
    size_t kept = 1;

    for (size_t i = 1; i < sides->count; i++) {
        Side *side = sides->items[i];
        AUTO(Word) word = {0};
        if (!ask_checker(sorting, &first->output, &side->output, &word, err) ||
            (word.verdict == VERDICT_AC &&
             !ask_checker(sorting, &side->output, &first->output, &word, err)))
            return false;
        if (word.verdict == VERDICT_AC)
            merge(sorting, first, side);
        else
            sides->items[kept++] = side;
    }
    sides->count = kept;
    return true;
}

static bool judge_without_answer(const Sorting *sorting, SideList *sides, Error *err)
{
    size_t outputs = sides->count;

    if (!merge_plain_agreements(sorting, sides, err))
        return false;
    sorting->split->is_compared = true;
    return (outputs > 1 && sides->count == 1) || judge_against_each_other(sorting, sides, err);
}

/* Each side has one output so far. */
static bool judge_by_checker(const Sorting *sorting, Error *err)
{
    SideList sides = {0};

    /* The others are judged against the first, so that is the reference's. */
    for (int is_first = 1; is_first >= 0; is_first--)
        FOR_EACH (side, &sorting->split->sides)
            if (side->verdict == VERDICT_AC && has_reference(sorting, side) == is_first)
                PUSH(&sides, side);
    bool judged = !sides.count ||
                  (sorting->answers == ANSWERS_GIVEN ? judge_against_answer(sorting, &sides, err)
                                                     : judge_without_answer(sorting, &sides, err));
    free(sides.items);
    return judged;
}

/* Putting it together */

/* Members that fail alike are one side, whatever they had printed by then. */
static void place_by_verdict(const Sorting *sorting, int64_t place, bool by_output)
{
    const Member *member = member_at(sorting, place);

    FOR_EACH (side, &sorting->split->sides)
        if (side->verdict == member_verdict(member) &&
            (!by_output || blobs_equal(&side->output, &member->run.output))) {
            join(side, sorting, place);
            return;
        }
    add_side(sorting, place, member_verdict(member), buf_view(&member->run.message));
}

/* Among sides of one size, those that have not failed come first, and then the panel's order. */
static int largest_first(const void *a, const void *b)
{
    const Side *first = a, *second = b;

    if (first->members.count != second->members.count)
        return first->members.count > second->members.count ? -1 : 1;
    if ((first->verdict == VERDICT_AC) != (second->verdict == VERDICT_AC))
        return first->verdict == VERDICT_AC ? -1 : 1;
    return first->members.items[0] < second->members.items[0] ? -1 : 1;
}

static SplitKind kind_of(const Split *split)
{
    static const SplitKind of_verdict[VERDICT_COUNT] = {
        [VERDICT_WA] = SPLIT_OUTPUTS, [VERDICT_RE] = SPLIT_CRASH,
        [VERDICT_MLE] = SPLIT_LIMIT,  [VERDICT_OLE] = SPLIT_LIMIT,
        [VERDICT_JE] = SPLIT_CHECKER, [VERDICT_TLE] = SPLIT_TIME_LIMIT};
    SplitKind kind = SPLIT_NONE;
    int outputs = 0;

    FOR_EACH (side, &split->sides) {
        SplitKind own = side->is_better                            ? SPLIT_BEATEN
                        : side->verdict == VERDICT_AC && outputs++ ? SPLIT_OUTPUTS
                                                                   : of_verdict[side->verdict];
        if (own && (!kind || own < kind))
            kind = own;
    }
    return kind;
}

static void settle(const Sorting *sorting)
{
    Split *split = sorting->split;
    size_t kept = 0;

    FOR_EACH (side, &split->sides) {
        if (!side->members.count) {
            side_free(side);
            continue;
        }
        SORT(&side->members, numbers_order);
        strings_free(&side->files);
        FOR_EACH (place, &side->members)
            strings_add(&side->files, member_at(sorting, *place)->name);
        split->sides.items[kept++] = *side;
    }
    split->sides.count = kept;
    SORT(&split->sides, largest_first);
    split->kind = kind_of(split);
}

bool split_find(Split *split, Roles *roles, const Members *members, const Case *item,
                AnswerUse answers, Error *err)
{
    const Sorting sorting = {split, roles, members, item, answers};
    const Problem *problem = roles->problem;
    bool has_output = problem->kind->has_output, checks = problem_has(problem, ROLE_CHECKER);
    int outputs = 0;

    split_free(split);
    FOR_EACH (member, members) {
        bool is_output = has_output && member_verdict(member) == VERDICT_AC;
        if (!member->is_heard) {
            if (!member->is_excused)
                strings_add(&split->sat_out, member->name);
            continue;
        }
        outputs += is_output;
        if (!is_output || checks)
            place_by_verdict(&sorting, member - members->items, is_output);
        else if (!place_by_comparison(&sorting, member - members->items, err))
            return false;
    }
    split->is_compared = has_output ? outputs > 1 && !problem->comparison.any : split->sides.count;
    if (has_output && checks && !judge_by_checker(&sorting, err))
        return false;
    /* A checker that has only one output cannot tell whether that is the best. */
    split->is_compared &= !has_output || answers == ANSWERS_GIVEN || outputs > 1;
    settle(&sorting);
    return true;
}

bool split_is_tie(const Split *split)
{
    return split->sides.count > 1 &&
           split->sides.items[0].members.count == split->sides.items[1].members.count;
}

void split_pack(const Split *split, Buf *message)
{
    WIRE_PUT(message, *split);
    FOR_EACH (side, &split->sides) {
        WIRE_PUT(message, *side);
        for (size_t i = 0; i < side->members.count; i++) {
            WIRE_PUT(message, side->members.items[i]);
            wire_put_str(message, str(side->files.items[i]));
        }
        wire_put_str(message, blob_view(&side->output));
        wire_put_str(message, buf_view(&side->message));
    }
    FOR_EACH (name, &split->sat_out)
        wire_put_str(message, str(*name));
}

void split_unpack(Split *split, Str message)
{
    Split facts;

    WIRE_GET(&message, facts);
    split_free(split);
    *split =
        (Split){facts.kind, .is_compared = facts.is_compared, .only_differs = facts.only_differs,
                .is_intermittent = facts.is_intermittent, .omits_known = facts.omits_known};
    for (size_t i = 0; i < facts.sides.count; i++) {
        Side packed;
        WIRE_GET(&message, packed);
        Side side = {.verdict = packed.verdict,
                     .is_better = packed.is_better,
                     .assertions = packed.assertions};
        for (size_t j = 0; j < packed.members.count; j++) {
            int64_t place;
            WIRE_GET(&message, place);
            PUSH(&side.members, place);
            PUSH(&side.files, str_copy(wire_get_str(&message)));
        }
        blob_set(&side.output, wire_get_str(&message));
        buf_set(&side.message, wire_get_str(&message));
        PUSH(&split->sides, side);
    }
    for (size_t i = 0; i < facts.sat_out.count; i++)
        PUSH(&split->sat_out, str_copy(wire_get_str(&message)));
}

void split_free(Split *split)
{
    FOR_EACH (side, &split->sides)
        side_free(side);
    free(split->sides.items);
    strings_free(&split->sat_out);
    *split = (Split){0};
}
