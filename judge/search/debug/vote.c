#include "search/debug/vote.h"

#include "base/interrupt.h"
#include "search/debug/supply.h"

/* One in so many voters may differ. */
enum { FEWEST_VOTERS = 3, MOST_VOTERS = 7, VOTERS_FOR_A_DISSENT = 5 };
/* Fewer inputs than the fewest could prove no fix. */
enum { MOST_VOTED = 1000, FEWEST_VOTED = 40, MOST_MADE = 5000 };
enum { VOTED_REACH = 30, LARGEST_VOTED = 4 * KIB };
#define VOTING_TIME (3 * SECOND)

/* `dissents` becomes the number of voters if one crashes or breaks a limit. */
static bool count_dissents(Voters *voters, Evaluation *input, size_t *dissents, Error *err)
{
    *dissents = 0;
    FOR_EACH (voter, voters) {
        input->run.subject = NULL;
        if (!subject_try(voter, RUN_QUICK, input, err))
            return false;
        *dissents += evaluation_verdict(input) == VERDICT_WA;
        if (evaluation_verdict(input) != VERDICT_AC && evaluation_verdict(input) != VERDICT_WA) {
            *dissents = voters->count;
            break;
        }
    }
    return true;
}

/* If at most k differ, one of the first k + 1 has the answer. */
bool vote_on(Voters *voters, Evaluation *input, bool *counts, Error *err)
{
    size_t allowed = voters->count / VOTERS_FOR_A_DISSENT, dissents = voters->count;
    bool has_answer = !input->item.lacks_answer;

    if (has_answer && !count_dissents(voters, input, &dissents, err))
        return false;
    for (size_t i = 0; !has_answer && i <= allowed && dissents > allowed; i++) {
        input->item.lacks_answer = true;
        input->run.subject = NULL;
        if (!subject_try(&voters->items[i], RUN_QUICK, input, err))
            return false;
        if (evaluation_verdict(input) != VERDICT_AC)
            break;
        blob_copy(&input->item.answer, &input->run.output);
        input->item.lacks_answer = false;
        if (!count_dissents(voters, input, &dissents, err))
            return false;
    }
    input->run.subject = NULL;
    *counts = voters->count >= FEWEST_VOTERS && dissents <= allowed;
    return true;
}

/* Copies that differ only in comments, literals and white space have one vote. */
static bool code_hash(const Assessment *graded, int64_t *hash, Error *err)
{
    AUTO(Source) source = {0};
    AUTO(Buf) joined = {0};

    if (!submission_source(&graded->submission, &source, err))
        return false;
    AUTO(Text) code = source_authors_code(&source);
    for (Str rest = str(code), token; str_token(&rest, &token);)
        buf_append(&joined, token);
    *hash = (int64_t)text_hash(buf_view(&joined));
    return true;
}

static bool enrol(Roles *roles, const Assessments *assessments, Voters *voters, Error *err)
{
    int64_t hashes[MOST_VOTERS];

    FOR_EACH (graded, assessments) {
        if (graded->result.verdict != VERDICT_AC || !graded->program.folder ||
            voters->count == MOST_VOTERS)
            continue;
        if (!code_hash(graded, &hashes[voters->count], err))
            return false;
        size_t same = 0;
        while (hashes[same] != hashes[voters->count])
            same++;
        if (same == voters->count)
            PUSH(voters, brief_subject(roles, &graded->program, result_peak(&graded->result).cpu));
    }
    return true;
}

typedef struct {
    Supply supply;
    Voters voters;
    Evaluations *voted;
    Search search;
} Ballot;

/* A checker may refuse a voter's output as an answer, and that input does not count. */
static bool put_to_vote(void *context, Evaluation *input, Score *stops, Error *err)
{
    Ballot *ballot = context;
    bool counts = input->item.input.size <= LARGEST_VOTED;

    if (counts && !supply_answer(&ballot->supply, input, &counts, err))
        return false;
    if (!counts)
        return true;
    if (!vote_on(&ballot->voters, input, &counts, err))
        return err->kind == ERROR_JUDGE && !interrupt_pending();
    input->solved = (Provenance){0};
    if (counts)
        evaluations_add(ballot->voted, input);
    *stops = ballot->voted->count >= MOST_VOTED;
    return true;
}

static void end_ballot_in_time(void *context)
{
    Search *search = context;

    if (search_inputs_made(search) >= MOST_MADE)
        search_end_lanes(search);
}

static bool hold_ballot(Ballot *ballot, Roles *roles, const CaseSet *cases, Budget budget,
                        Error *err)
{
    AUTO(Oracle) oracle = {0};
    Search *search = &ballot->search;

    if (!roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) ||
        !oracle_open(&oracle, roles, cases, ORIGIN_STRESS, err) ||
        !supply_open(&ballot->supply, &oracle, cases, NULL, 0, err))
        return false;
    if (ballot->supply.generates && oracle.has_answers)
        return true;
    *search = (Search){&ballot->supply.oracle,
                       budget_part(budget_after_compiling(budget), VOTING_TIME),
                       .stop = {put_to_vote, .context = ballot},
                       .is_local = true,
                       .steer = end_ballot_in_time,
                       .steering = search};
    supply_join(&ballot->supply, search, VOTED_REACH);
    return !search->lanes.count || search_run(search, err);
}

bool vote_in_class(Roles *roles, const CaseSet *cases, const Assessments *assessments,
                   Budget budget, Evaluations *voted, Error *err)
{
    Ballot ballot = {.voted = voted};
    bool ran =
        enrol(roles, assessments, &ballot.voters, err) &&
        (ballot.voters.count < FEWEST_VOTERS || hold_ballot(&ballot, roles, cases, budget, err));

    if (!ran || voted->count < FEWEST_VOTED)
        evaluations_free(voted);
    FOR_EACH (voter, &ballot.voters)
        subject_close(voter);
    free(ballot.voters.items);
    search_free(&ballot.search);
    supply_close(&ballot.supply);
    return ran;
}
