#include "search/audit/splits.h"

#include "search/audit/timing.h"
#include "search/engine/panel_explain.h"
#include "search/engine/tuning.h"

enum { LONGEST_QUOTED = 24 };
/* Each costs a shrinking, so a solution that fails in ever new company would stall the search. */
enum { MOST_FINDINGS = 3 };

static bool has_reference(const Inquiry *inquiry, const Side *side)
{
    FOR_EACH (member, &side->members)
        if (inquiry->panel.members.items[*member].is_reference)
            return true;
    return false;
}

static void add_sides(Hole *hole, const Split *split)
{
    FOR_EACH (side, &split->sides) {
        HoleSide shown = {0};
        strings_add_all(&shown.files, &side->files);
        if (side->verdict == VERDICT_AC || side->verdict == VERDICT_WA ||
            side->verdict == VERDICT_JE)
            buf_set(&shown.output, blob_head(&side->output));
        else
            buf_printf(&shown.output, "(%s)", verdict_title(side->verdict));
        PUSH(&hole->sides, shown);
    }
}

static Hole *add_hole(Inquiry *inquiry, HoleKind kind, const char *subject, const Split *split,
                      const Evaluation *finding, char *summary)
{
    Hole *hole = inquiry_add_hole(inquiry, kind, subject, NULL, &finding->item, summary);

    add_sides(hole, split);
    AUTO(Text) unheard = strings_join(&split->sat_out, ", ");
    AUTO(Text) line = *unheard ? text_format("There was no time for %s.", unheard) : NULL;
    hole_add_detail(hole, str(line));
    if (split->is_intermittent)
        hole_add_detail(hole, str("It does not happen in every run."));
    return hole;
}

/* A run that fills the memory or the output is too dear to have again and again. */
static void pass_over(Inquiry *inquiry, const Side *side)
{
    panel_pass_over(&inquiry->panel, side);
    FOR_EACH (member, &side->members) {
        Panelist *panelist = &inquiry->panelists.items[*member];
        panelist->member->is_excused |= ++panelist->findings == MOST_FINDINGS ||
                                        side->verdict == VERDICT_MLE ||
                                        side->verdict == VERDICT_OLE;
    }
}

static void blame(Inquiry *inquiry, const Side *side, bool is_passed_over)
{
    FOR_EACH (member, &side->members) {
        Panelist *panelist = &inquiry->panelists.items[*member];
        inquiry_blame(inquiry, panelist);
        panelist->is_timed |= side->verdict != VERDICT_AC && side->verdict != VERDICT_WA;
    }
    if (is_passed_over)
        pass_over(inquiry, side);
}

/* One solution's assertion may be its own mistake, and on a large input several may run out of
 * stack alike. */
static bool points_at_validators(const Inquiry *inquiry, const Side *side, const Case *item)
{
    size_t count = side->members.count;

    return side->verdict == VERDICT_RE && count > 1 && inquiry->guarantee.of_anything &&
           problem_has(&inquiry->problem, ROLE_VALIDATOR) &&
           (side->assertions > 1 ||
            (2 * count > inquiry->panelists.count && item->input.size <= LARGEST_KEPT));
}

static void report_lax_validator(Inquiry *inquiry, const Side *side, const Split *split,
                                 const Case *item)
{
    const Guarantee *guarantee = &inquiry->guarantee;
    bool asserts = side->assertions > 1;
    Hole *hole = inquiry_add_lax_validator(
        inquiry, item,
        text_format("accepts an input on which %zu accepted solutions %s; the statement guarantees "
                    "\"%s\"",
                    asserts ? side->assertions : side->members.count,
                    asserts ? "fail their own assertion" : "crash",
                    guarantee->sentence ? guarantee->sentence : guarantee->of_anything));

    add_sides(hole, split);
    hole_add_detail(hole, str("If the input keeps that guarantee, those solutions are at fault."));
    hole_add_detail(hole, buf_view(&side->message));
    FOR_EACH (member, &side->members)
        inquiry->panelists.items[*member].stops_itself = true;
    pass_over(inquiry, side);
}

/* After that, fewer of the same solutions that stop at an assertion are no news. */
static bool repeats_lax_validator(const Inquiry *inquiry, const Side *side)
{
    FOR_EACH (member, &side->members)
        if (!inquiry->panelists.items[*member].stops_itself)
            return false;
    return side->assertions == side->members.count;
}

/* The summary is the first line of the side's message, and the detail is the rest. */
static void add_failure(Inquiry *inquiry, HoleKind kind, const char *subject, const char *lead,
                        const Side *side, const Split *split, const Evaluation *finding)
{
    Str rest = buf_view(&side->message), first = str(verdict_title(side->verdict));

    str_split(&rest, '\n', &first);
    Hole *hole = add_hole(inquiry, kind, subject, split, finding,
                          text_format("%s%.*s", lead, STR_ARGS(first)));
    hole_add_detail(hole, rest);
}

/* The panel has seen each of them twice. */
static bool report_time_outs(Inquiry *inquiry, const Side *side, const Evaluation *finding,
                             Error *err)
{
    FOR_EACH (member, &side->members) {
        Panelist *panelist = &inquiry->panelists.items[*member];
        if (!panelist->member->keeps_limit) /* It would only be found again. */
            panelist->member->is_excused = true;
        else if (!panelist->is_timed && !timing_report(inquiry, panelist, &finding->item,
                                                       (Outcome){.verdict = VERDICT_TLE}, 2, err))
            return false;
        panelist->member->keeps_limit &= !panelist->is_timed;
    }
    return true;
}

static bool report_failed_side(Inquiry *inquiry, const Side *side, const Split *split,
                               const Evaluation *finding, Error *err)
{
    AUTO(Text) names = strings_join(&side->files, ", ");
    AUTO(Text) lead = split->sides.count > 1
                          ? text_format("fails on the output of %s: ", names)
                          : text_copy("fails on a valid input, with every accepted solution: ");
    bool beats_jury = split->kind == SPLIT_BEATEN && has_reference(inquiry, side);

    if (repeats_lax_validator(inquiry, side)) {
        pass_over(inquiry, side);
        return true;
    }
    if (points_at_validators(inquiry, side, &finding->item)) {
        report_lax_validator(inquiry, side, split, &finding->item);
        return true;
    }
    switch (side->verdict) {
    case VERDICT_TLE:
        return report_time_outs(inquiry, side, finding, err);
    case VERDICT_JE:
        add_failure(inquiry, HOLE_CHECKER_CRASH,
                    inquiry->problem.kind->converses ? "the interactor" : "the checker", lead, side,
                    split, finding);
        break;
    case VERDICT_WA:
        add_failure(inquiry, beats_jury ? HOLE_BEATS_JURY : HOLE_DISAGREEMENT, names,
                    split->kind == SPLIT_BEATEN ? "another solution does better: "
                                                : "its output is rejected: ",
                    side, split, finding);
        break;
    default:
        add_failure(inquiry, side->verdict == VERDICT_RE ? HOLE_CRASH : HOLE_OVER_LIMIT, names, "",
                    side, split, finding);
    }
    blame(inquiry, side, true);
    return true;
}

/* NULL unless it is one short line. */
static char *quote_output(const Side *side)
{
    Str output = str_trim(blob_head(&side->output));

    return output.length && output.length <= LONGEST_QUOTED &&
                   !memchr(output.data, '\n', output.length)
               ? text_without_nul(output)
               : NULL;
}

static void report_outvoted(Inquiry *inquiry, const Side *side, const Side *largest,
                            const Split *split, const Evaluation *finding)
{
    AUTO(Text) names = strings_join(&side->files, ", ");
    AUTO(Text) own = quote_output(side);
    AUTO(Text) theirs = quote_output(largest);
    size_t others = largest->files.count;

    add_hole(inquiry, HOLE_DISAGREEMENT, names, split, finding,
             own && theirs
                 ? text_format("the output is %s, where %zu others have %s", own, others, theirs)
                 : text_format("the output differs from that of %zu others", others));
    blame(inquiry, side, true);
}

/* To pass over all sides but one is to pass over the split. */
static void report_tie(Inquiry *inquiry, const Side *largest, const Split *split,
                       const Evaluation *finding)
{
    AUTO(Strings) sides = {0};

    FOR_EACH (side, &split->sides)
        if (side->verdict == VERDICT_AC)
            PUSH(&sides, strings_join(&side->files, ", "));
    AUTO(Text) names = strings_join(&sides, " against ");
    add_hole(inquiry, HOLE_DISAGREEMENT, names, split, finding,
             text_copy("their outputs differ, and no side is the larger"));
    FOR_EACH (side, &split->sides)
        if (side->verdict == VERDICT_AC)
            blame(inquiry, side, side != largest);
}

/* Among the sides whose outputs nothing has rejected. */
static void report_vote(Inquiry *inquiry, const Split *split, const Evaluation *finding)
{
    const Side *largest = NULL;

    FOR_EACH (side, &split->sides) {
        if (side->verdict != VERDICT_AC)
            continue;
        if (!largest) {
            largest = side;
        } else if (side->members.count < largest->members.count) {
            report_outvoted(inquiry, side, largest, split, finding);
        } else {
            report_tie(inquiry, largest, split, finding);
            return;
        }
    }
}

/* Where there is no solution, each program says so in a way of its own: -1, or its own sentinel. */
static bool seems_unsolvable(const Inquiry *inquiry, const Split *split)
{
    size_t spellings = 0, deniers = 0, heard = 0;

    FOR_EACH (side, &split->sides) {
        bool denies = side->verdict == VERDICT_AC &&
                      guarantee_doubts_answer(&inquiry->guarantee, blob_head(&side->output));
        spellings += denies;
        deniers += denies ? side->members.count : 0;
        heard += side->members.count;
    }
    return spellings > 1 && 2 * deniers > heard && problem_has(&inquiry->problem, ROLE_VALIDATOR);
}

static void report_unsolvable(Inquiry *inquiry, const Split *split, const Case *item)
{
    for (size_t i = 1; i < split->sides.count; i++)
        pass_over(inquiry, &split->sides.items[i]);
    if (inquiry->has_met_unsolvable)
        return;
    inquiry->has_met_unsolvable = true;
    Hole *hole = inquiry_add_lax_validator(
        inquiry, item,
        text_format("accepts an input that seems to have no solution, since the accepted solutions "
                    "print different things that no stored answer is like; the statement "
                    "guarantees \"%s\"",
                    inquiry->guarantee.sentence));
    add_sides(hole, split);
    hole_add_detail(hole, str("If the input keeps that guarantee, some of them are at fault."));
}

bool split_report(Inquiry *inquiry, Evaluation *finding, Error *err)
{
    AUTO(Split) split = {0};

    panel_recall(finding, &split);
    /* Without a validator, only what the generator has printed is known to be valid. */
    bool shrinks = split.kind != SPLIT_TIME_LIMIT && oracle_knows_validity(&inquiry->oracle);
    Budget budget = inquiry_time_to_shrink(inquiry);
    /* Hearing everybody afterwards decides who is blamed, so it is not hurried. */
    budget.cutoff = inquiry->budget.cutoff;
    /* A sure finding must not shrink to a doubtful one. */
    bool avoided = inquiry->avoids_doubt;
    inquiry->avoids_doubt |= !inquiry_doubts_input(inquiry, &inquiry->roles, &finding->item, NULL);
    bool is_explained = panel_explain(&inquiry->panel, budget, shrinks, finding, &split, NULL, err);
    inquiry->avoids_doubt = avoided;
    if (!is_explained) {
        if (inquiry_is_interrupted())
            return false;
        panel_recall(finding, &split); /* It stands as it is. */
    }
    if (seems_unsolvable(inquiry, &split)) {
        report_unsolvable(inquiry, &split, &finding->item);
        return true;
    }
    FOR_EACH (side, &split.sides)
        if (side->verdict != VERDICT_AC && !report_failed_side(inquiry, side, &split, finding, err))
            return false;
    if (split.kind == SPLIT_OUTPUTS && !split.only_differs)
        report_vote(inquiry, &split, finding);
    return true;
}
