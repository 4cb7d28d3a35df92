#include "report/sides.h"

#include "base/clock.h"
#include "report/cautions.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"

enum {
    SHOWN_INPUT_LINES = 45,
    SHOWN_OUTPUT_LINES = 12,
    SHOWN_MESSAGE_LINES = 8,
    SHOWN_BYTES = 2 * KIB
};

static const struct {
    const char *key, *title;
} KINDS[] = {
    [SPLIT_BEATEN] = {"beaten", "One answer beats another"},
    [SPLIT_OUTPUTS] = {"disagreement", "A disagreement"},
    [SPLIT_CRASH] = {"crash", "A crash"},
    [SPLIT_LIMIT] = {"limit", "A broken limit"},
    [SPLIT_CHECKER] = {"checker", "The problem's own judging fails"},
    [SPLIT_TIME_LIMIT] = {"time_limit", "A time-out"},
};

static void print_headline(const Problem *problem, const Dispute *dispute)
{
    const Stress *stress = &dispute->stress;
    const Split *split = &dispute->split;
    const Evidence *evidence = &stress->evidence;

    paint(STYLE_RED, "%s",
          dispute->undefined_in                                     ? "Undefined behaviour"
          : split->kind == SPLIT_OUTPUTS && split->sides.count == 1 ? "Wrong answer"
                                                                    : KINDS[split->kind].title);
    if (split->is_intermittent)
        say(" sometimes,");
    if (dispute->undefined_in)
        say(" but no disagreement");
    if (evidence->samples.are_all)
        say(" on %s", stress->original.maker);
    else if (dispute->searched)
        say(" %s %s %s (%.2f s)", dispute->undefined_in ? "in" : "after",
            GROUPED(evidence->tally.tried), noun_for(evidence->tally.tried, problem->noun),
            to_seconds(evidence->time));
    if (stress->original.item.input.size == stress->failure.item.input.size)
        say(", on %s bytes", GROUPED(stress->failure.item.input.size));
    else
        say(", shrunk from %s to %s bytes", GROUPED(stress->original.item.input.size),
            GROUPED(stress->failure.item.input.size));
    say("%s\n\n", stress->effort.cut_short && !dispute->was_not_shrunk ? " when time ran out" : "");
}

static void print_text(Style style, const Blob *text, size_t lines)
{
    if (!str_trim(blob_head(text)).length)
        paint(STYLE_DIM, "    (nothing)\n");
    else
        say_block(style, "    ", str_head(blob_head(text), SHOWN_BYTES), lines);
    if (text->size > SHOWN_BYTES)
        paint(STYLE_DIM, "    (%s bytes in all)\n", GROUPED(text->size));
}

static void print_side(const Problem *problem, const Dispute *dispute, const Side *side)
{
    bool has_output =
        problem->kind->has_output &&
        (side->verdict == VERDICT_AC || side->verdict == VERDICT_WA || side->verdict == VERDICT_JE);

    for (size_t i = 0; i < side->files.count; i++) {
        paint(STYLE_BOLD, "%s%s", i ? ", " : "", side->files.items[i]);
        if (dispute->panel.members.items[side->members.items[i]].is_reference)
            say(" (the reference)");
    }
    if (side->verdict != VERDICT_AC) {
        say(": ");
        paint(verdict_style(side->verdict), "%s", verdict_title(side->verdict));
    } else if (side->is_better) {
        say(": better, by the checker");
    } else {
        say(problem->kind->has_output ? ":" : ": accepted");
    }
    say("\n");
    if (has_output)
        print_text(STYLE_PLAIN, &side->output, SHOWN_OUTPUT_LINES);
    say_block(has_output ? STYLE_DIM : STYLE_PLAIN, "    ", buf_view(&side->message),
              SHOWN_MESSAGE_LINES);
}

/* Only where nothing has judged the outputs. */
static void print_count(const Split *split)
{
    size_t all = 0;

    FOR_EACH (side, &split->sides) {
        if (side->verdict == VERDICT_WA)
            return;
        all += side->members.count;
    }
    if (split->kind != SPLIT_OUTPUTS)
        return;
    size_t most = split->sides.items[0].members.count;
    if (split_is_tie(split))
        say("It is a tie, so the count says nothing about who is right.\n");
    else
        say("The first side %s, %zu of %zu. That does not prove it right.\n",
            2 * most > all ? "is the majority" : "is the largest", most, all);
}

static void print_doubts(const Dispute *dispute)
{
    FOR_EACH (doubt, &dispute->doubts)
        paint(STYLE_YELLOW, "Also: %s\n", *doubt);
}

static void print_sides(const Problem *problem, const Dispute *dispute)
{
    const Split *split = &dispute->split;
    AUTO(Text) sat_out = strings_join(&split->sat_out, ", ");

    if (dispute->has_expected) {
        say("Expected:\n");
        print_text(STYLE_PLAIN, &dispute->expected, SHOWN_OUTPUT_LINES);
    }
    FOR_EACH (side, &split->sides)
        print_side(problem, dispute, side);
    if (*sat_out)
        paint(STYLE_DIM, "Sat out, for lack of time: %s\n", sat_out);
    say("\n");
    print_count(split);
}

static void print_finding(const Problem *problem, const Dispute *dispute)
{
    const Stress *stress = &dispute->stress;
    AUTO(Buf) objection = {0};

    print_headline(problem, dispute);
    print_text(STYLE_BOLD, &stress->failure.item.input, SHOWN_INPUT_LINES);
    say("\n");
    if (dispute->undefined_in) {
        objection_describe(&stress->failure.objection, &dispute->undefined_in->source, &objection);
        paint(STYLE_BOLD, "%s:\n", dispute->undefined_in->name);
        say_block(STYLE_PLAIN, "    ", buf_view(&objection), 0);
        say("\n");
    } else {
        print_sides(problem, dispute);
    }
    if (!oracle_knows_validity(&dispute->oracle) && stress_is_shrunk(stress)) {
        paint(STYLE_DIM, "No validator has checked the shrunk input. Before shrinking it was:\n");
        print_text(STYLE_DIM, &stress->original.item.input, SHOWN_OUTPUT_LINES);
    }
    if (problem->is_guessed)
        evidence_print_validity(stress->novelty);
    cautions_print_unread(problem, true);
    print_doubts(dispute);
}

static void print_no_failure(const Problem *problem, const Dispute *dispute)
{
    const Evidence *evidence = &dispute->stress.evidence;
    size_t members = panel_count(&dispute->panel);
    int64_t inputs = dispute->count ? evidence->tally.tried : evidence->tally.ran, compared = 0;
    bool has_sat_out = false;

    /* An input that only one solution has finished shows nothing. */
    FOR_EACH (member, &dispute->panel.members) {
        compared = MAX(compared, member_record(member).compared);
        has_sat_out |= member_record(member).sat_out > 0;
    }
    if (has_sat_out)
        inputs = MIN(inputs, compared);

    paint(STYLE_GREEN, "No failure");
    if (!dispute->searched) {
        size_t heard = members - dispute->split.sat_out.count;
        say(": %zu solution%s %s this input, so there is nothing to shrink\n", heard, PLURAL(heard),
            !problem->kind->has_output || heard == 1 ? (heard == 1 ? "passes" : "pass")
                                                     : "agree on");
        print_doubts(dispute);
        return;
    }
    say(" among %zu solution%s in ", members, PLURAL(members));
    if (evidence->samples.are_all)
        say("%s sample%s", GROUPED(evidence->samples.count), PLURAL(evidence->samples.count));
    else
        say("%s %s", GROUPED(inputs), noun_for(inputs, problem->noun));
    say(" (%.2f s)\n", to_seconds(evidence->time));
    evidence_print_with(evidence, &dispute->oracle, &dispute->doubts);
    say("\n");
    cautions_print_unread(problem, false);
}

void sides_print_text(const Problem *problem, const Dispute *dispute)
{
    if (!dispute->has_compile_error) {
        (dispute->stress.found ? print_finding : print_no_failure)(problem, dispute);
        return;
    }
    FOR_EACH (absentee, &dispute->panel.absent) {
        paint(verdict_style(VERDICT_CE), "%s", verdict_title(VERDICT_CE));
        say(": %s\n", absentee->name);
        say_block(STYLE_PLAIN, "    ", str(absentee->reason), SHOWN_INPUT_LINES);
    }
}

static json_t *sides_json(const Dispute *dispute)
{
    json_t *sides = json_array();

    FOR_EACH (side, &dispute->split.sides) {
        json_t *object = json_pack("{soso}", "output", json_excerpt(blob_view(&side->output)),
                                   "files", json_texts(&side->files));
        if (side->verdict != VERDICT_AC)
            json_put(object, "verdict", json_text(verdict_code(side->verdict)));
        if (side->message.length)
            json_put(object, "message", json_bytes(buf_view(&side->message)));
        if (side->is_better)
            json_put(object, "better", json_true());
        json_array_append_new(sides, object);
    }
    return sides;
}

static json_t *solutions_json(const Panel *panel)
{
    json_t *list = json_array();

    FOR_EACH (member, &panel->members) {
        const MemberRecord record = member_record(member);
        json_array_append_new(
            list,
            json_pack("{sosbsosIsIsIsIsf}", "file", json_text(member->name), "reference",
                      member->is_reference, "copies", json_texts(&member->copies), "ran",
                      (json_int_t)record.ran, "compared", (json_int_t)record.compared, "sat_out",
                      (json_int_t)record.sat_out, "largest_bytes", (json_int_t)record.largest,
                      "slowest_ms", to_milliseconds(record.slowest)));
    }
    return list;
}

static json_t *absent_json(const Panel *panel)
{
    json_t *list = json_array();

    FOR_EACH (absentee, &panel->absent)
        json_array_append_new(list, json_pack("{soso}", "file", json_text(absentee->name), "reason",
                                              json_text(absentee->reason)));
    return list;
}

/* That of the first side that has failed; WA if the outputs only differ. */
static const char *verdict_of(const Dispute *dispute)
{
    if (dispute->has_compile_error)
        return verdict_code(VERDICT_CE);
    if (!dispute->split.kind)
        return dispute->undefined_in ? "UB" : NULL;
    FOR_EACH (side, &dispute->split.sides)
        if (side->verdict != VERDICT_AC && dispute->split.kind > SPLIT_OUTPUTS)
            return verdict_code(side->verdict);
    return verdict_code(VERDICT_WA);
}

static void store_finding(const Dispute *dispute, json_t *object)
{
    const Stress *stress = &dispute->stress;
    AUTO(Text) origin = evaluation_origin(&stress->original);
    AUTO(Buf) objection = {0};

    json_put(object, "kind",
             json_text(dispute->undefined_in ? "undefined" : KINDS[dispute->split.kind].key));
    json_put(object, "tie", json_boolean(split_is_tie(&dispute->split)));
    json_put(object, "sat_out", json_texts(&dispute->split.sat_out));
    if (dispute->has_expected)
        json_put(object, "expected", json_excerpt(blob_view(&dispute->expected)));
    if (dispute->undefined_in) {
        objection_describe(&stress->failure.objection, &dispute->undefined_in->source, &objection);
        json_put(object, "file", json_text(dispute->undefined_in->name));
        json_put(object, "message", json_bytes(buf_view(&objection)));
    }
    json_put(object, "input_bytes", json_integer((json_int_t)stress->failure.item.input.size));
    json_put(object, "original", json_excerpt(blob_view(&stress->original.item.input)));
    json_put(object, "sometimes", json_boolean(dispute->split.is_intermittent));
    json_put(object, "origin", json_text(origin));
    json_put(object, "novelty", json_text(stress->novelty));
    json_put(object, "validated", json_boolean(oracle_knows_validity(&dispute->oracle)));
}

void sides_print_json(const Problem *problem, const Sandbox *sandbox, const Dispute *dispute,
                      const char *replay)
{
    const Stress *stress = &dispute->stress;
    json_t *object = report_header_json(problem, sandbox);

    json_put(object, "found", json_boolean(stress->found));
    json_put(object, "cases", json_integer(stress->evidence.tally.tried));
    json_put(object, "seconds", json_seconds(stress->evidence.time));
    json_put(object, "seed", dispute->searched ? json_integer(dispute->seed) : json_null());
    json_put(object, "verdict", json_text(verdict_of(dispute)));
    json_put(object, "input",
             stress->found ? json_excerpt(blob_view(&stress->failure.item.input)) : json_null());
    json_put(object, "sides", dispute->split.kind ? sides_json(dispute) : json_array());
    if (stress->found)
        store_finding(dispute, object);
    json_put(object, "solutions", solutions_json(&dispute->panel));
    json_put(object, "absent", absent_json(&dispute->panel));
    if (!dispute->has_compile_error) {
        json_t *evidence = evidence_json(&stress->evidence, &dispute->oracle);
        FOR_EACH (doubt, &dispute->doubts)
            json_array_append_new(json_object_get(evidence, "doubts"), json_text(*doubt));
        json_put(object, "evidence", evidence);
    }
    json_put(object, "replay", json_text(replay));
    json_print(object);
}
