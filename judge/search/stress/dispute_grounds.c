#include "search/stress/dispute_grounds.h"

#include "search/engine/grounds.h"

#include <inttypes.h>

/* "a.c, b.c" */
static char *names_of_uncompared(const Panel *panel)
{
    AUTO(Strings) names = {0};

    FOR_EACH (member, &panel->members)
        if (!member->is_excused && !member_record(member).ran)
            strings_add(&names, member->name);
    return strings_join(&names, ", ");
}

static bool require_comparison(const Dispute *dispute, Error *err)
{
    const Panel *panel = &dispute->panel;
    const Evidence *evidence = &dispute->stress.evidence;
    AUTO(Text) slow = names_of_uncompared(panel);
    int64_t compared = 0;

    FOR_EACH (member, &panel->members)
        compared += member_record(member).compared;
    if (compared || evidence->samples.passed)
        return true;
    if (panel->members.count == 1 && panel->absent.count)
        return error_usage(err,
                           "no disagreement could have been found: only %s can run, and %s cannot",
                           panel->members.items[0].name, panel->absent.items[0].name);
    if (panel->members.count == 1)
        return error_usage(err,
                           "no disagreement could have been found: %s is the only solution. It has "
                           "not crashed on %" PRId64 " input%s",
                           panel->members.items[0].name, evidence->different_inputs,
                           evidence->different_inputs == 1 ? "" : "s");
    if (*slow && (evidence->tally.tried || !dispute->searched))
        return error_usage(err,
                           "no disagreement could have been found: %s did not finish %s in time",
                           slow, dispute->searched ? "one input" : "this input");
    return grounds_require_a_run(evidence, err) &&
           error_usage(err, "no disagreement could have been found: %s",
                       panel->answers == ANSWERS_UNPROVEN
                           ? "the checker takes none of the outputs as an answer"
                           : "no input was finished by two solutions");
}

/* One that is stopped on all but a few inputs may just as well hang. */
static bool require_enough_finished(const Dispute *dispute, Error *err)
{
    enum { FEWEST_COMPARED = 10 };
    const Member *slow = NULL;
    int64_t most = 0;

    FOR_EACH (member, &dispute->panel.members) {
        MemberRecord record = member_record(member);
        most = MAX(most, record.compared);
        if (record.timed_out && !dispute->count)
            slow = member;
    }
    return !slow || most >= FEWEST_COMPARED ||
           error_usage(err,
                       "only %" PRId64
                       " input%s compared, since %s did not finish others in time; it may hang",
                       most, most == 1 ? " was" : "s were", slow->name);
}

bool dispute_require_grounds(Dispute *dispute, Error *err)
{
    const Panel *panel = &dispute->panel;
    const Problem *problem = dispute->oracle.problem;
    const Evidence *evidence = &dispute->stress.evidence;

    if (panel->cannot_judge)
        return error_usage(err,
                           "nothing has crashed, and no wrong answer could have been found: %s",
                           panel->cannot_judge);
    if (panel_has_only_differed(panel))
        return error_usage(err, "the outputs differ, and only a checker can tell whether one is "
                                "wrong; give --checker FILE, "
                                "or --compare tokens if only one output is right");
    if (!require_comparison(dispute, err))
        return false;
    if (!dispute->searched)
        return true;
    if (!require_enough_finished(dispute, err))
        return false;
    if (problem->kind->has_output && evidence->compared && !evidence->tally.with_text &&
        !evidence->tally.all_ignored && !evidence->left_file.length && !problem->no_output.count &&
        !panel->members.items[0].subject.program->has_driver)
        return error_usage(
            err,
            "no disagreement could have been found: none of the solutions ever prints anything");
    return evidence->samples.are_all ? grounds_require_unignored(evidence, err)
                                     : stress_require_grounds(&dispute->stress, dispute->seed, err);
}

static void add_doubts_of(const Dispute *dispute, const Member *member, Strings *doubts)
{
    const MemberRecord record = member_record(member);
    const char *name = member->name;

    if (record.unconfirmed)
        PUSH(doubts, text_format("%s stood apart on %" PRId64
                                 " of the inputs, and then in no ordinary run; "
                                 "it or another may use random numbers or have undefined behaviour",
                                 name, record.unconfirmed));
    if (!dispute->searched) {
        if (record.sat_out)
            PUSH(doubts, text_format("%s did not finish in time, and sat out", name));
        return;
    }
    if (!record.compared) {
        PUSH(doubts, text_format("%s was never compared with another", name));
        return;
    }
    if (!record.sat_out || dispute->everybody_ran_all)
        return;
    Buf doubt = {0};
    buf_printf(&doubt, "%s sat out %" PRId64 " of %" PRId64 " inputs", name, record.sat_out,
               record.sat_out + record.ran);
    if (record.smallest_too_slow)
        buf_printf(&doubt, ", and was too slow for some from %" PRId64 " bytes",
                   record.smallest_too_slow);
    else
        buf_append(&doubt, str(", since each run of it takes long"));
    if (record.timed_out)
        buf_printf(&doubt, " (%" PRId64 " stopped)", record.timed_out);
    buf_printf(&doubt, "; its largest had %" PRId64 " bytes", record.largest);
    PUSH(doubts, buf_take(&doubt));
}

void dispute_list_doubts(const Dispute *dispute, Strings *doubts)
{
    FOR_EACH (absentee, &dispute->panel.absent)
        PUSH(doubts, absentee->is_rejected
                         ? text_format("%s took no part: it does not compile", absentee->name)
                         : text_format("%s took no part: %.*s", absentee->name,
                                       (int)strcspn(absentee->reason, "\n"), absentee->reason));
    FOR_EACH (member, &dispute->panel.members)
        if (!member->is_excused && !dispute->split.kind)
            add_doubts_of(dispute, member, doubts);
}
