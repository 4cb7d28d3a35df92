#include "report/evidence.h"

#include "report/json.h"
#include "report/terminal.h"
#include "search/engine/grounds.h"

static void print_samples(const SampleRecord *samples)
{
    say("Passed %s of %s sample%s", GROUPED(samples->passed), GROUPED(samples->count),
        PLURAL(samples->count));
    if (samples->unanswered)
        say("; %s had no answer, and could show only crashes and broken limits",
            GROUPED(samples->unanswered));
    say(".");
    if (samples->reference_passed)
        say(" The reference passed %s.", GROUPED(samples->reference_passed));
    if (samples->unchecked.count)
        say(" The reference was not checked on %s", samples->unchecked.items[0]);
    if (samples->unchecked.count > 1)
        say(" and %s more", GROUPED(samples->unchecked.count - 1));
    say("%s\n", samples->unchecked.count ? ", which it could not finish quickly." : "");
}

static json_t *samples_json(const SampleRecord *samples)
{
    return json_pack("{sIsIsIsIso}", "count", (json_int_t)samples->count, "passed",
                     (json_int_t)samples->passed, "unanswered", (json_int_t)samples->unanswered,
                     "reference_passed", (json_int_t)samples->reference_passed,
                     "reference_unchecked", json_texts(&samples->unchecked));
}

/* Each build of a program has a short cut. One speaks for them all: the first that varies, since
 * that explains any difference, or else the first that is closed. */
static bool is_reported(const Shortcuts *shortcuts, const Shortcut *shortcut)
{
    const Shortcut *chosen = NULL;

    for (size_t i = 0; i < MOST_SHORTCUTS && shortcuts->items[i].key; i++) {
        const Shortcut *other = &shortcuts->items[i];
        if (!shortcut_is_open(other) && !strcmp(other->name, shortcut->name) &&
            (!chosen || (other->state == SHORTCUT_VARIES && chosen->state != SHORTCUT_VARIES)))
            chosen = other;
    }
    return chosen == shortcut;
}

static void print_closed_shortcuts(const Shortcuts *shortcuts, const Evidence *evidence)
{
    for (size_t i = 0; i < MOST_SHORTCUTS && shortcuts->items[i].key; i++) {
        const Shortcut *shortcut = &shortcuts->items[i];
        if (!is_reported(shortcuts, shortcut))
            continue;
        if (shortcut->state == SHORTCUT_VARIES)
            say("%s gives different results on one input, so each run got a new process.\n",
                shortcut->name);
        else
            say("%s gave another result in a reused process, so each run got a new one; %s.\n",
                shortcut->name,
                evidence->differed == shortcuts->differed
                    ? "earlier inputs are not counted"
                    : "that came after the search, whose inputs are in doubt");
    }
}

static json_t *closed_shortcuts_json(const Shortcuts *shortcuts)
{
    json_t *list = json_array();

    for (size_t i = 0; i < MOST_SHORTCUTS && shortcuts->items[i].key; i++) {
        const Shortcut *shortcut = &shortcuts->items[i];
        if (is_reported(shortcuts, shortcut))
            json_array_append_new(
                list, json_pack("{soss}", "program", json_excerpt(str(shortcut->name)), "reason",
                                shortcut->state == SHORTCUT_VARIES ? "varies" : "differed"));
    }
    return list;
}

void evidence_print_counts(const Evidence *evidence, const Oracle *oracle)
{
    const Tally *tally = &evidence->tally;
    int64_t inputs = evidence->compared ? evidence->compared : evidence->different_inputs;

    if (evidence->samples.count)
        print_samples(&evidence->samples);
    if (evidence->samples.are_all)
        return;
    say("%s %s different input%s of up to %s bytes", evidence->compared ? "Compared on" : "Ran",
        GROUPED(inputs), PLURAL(inputs), GROUPED(tally->largest_judged));
    if (evidence->compared && !oracle->problem->kind->converses)
        say(", with %s different answer%s", GROUPED(evidence->different_answers),
            PLURAL(evidence->different_answers));
    if (tally->rejected)
        say("; the validators rejected %s more", GROUPED(tally->rejected));
    say(".");
    if (tally->sanitized)
        say(" %s ran under the sanitizers.", GROUPED(tally->sanitized));
    say("\n");
    print_closed_shortcuts(oracle->roles->host->shortcuts, evidence);
}

void evidence_print_validity(const char *novelty)
{
    if (novelty)
        paint(STYLE_YELLOW, "No stored case is like this input: %s\n", novelty);
    paint(STYLE_DIM, "The validators accept it. If the statement forbids it, they are at fault.\n");
}

static void print_covered(const Evidence *evidence)
{
    const Strings *covered = &evidence->covered;

    if (evidence->all_inputs) {
        say("Passed %s: the description %s only %s.\n", covered->items[0],
            evidence->tally.rejected ? "and the validators allow" : "allows",
            GROUPED(evidence->all_inputs));
        return;
    }
    for (size_t i = 0; i < covered->count; i++)
        say("%s %s%s\n", i ? "   and" : "Passed", covered->items[i],
            i + 1 < covered->count ? "" : ".");
}

void evidence_print(const Evidence *evidence, const Oracle *oracle)
{
    evidence_print_with(evidence, oracle, &(Strings){0});
}

void evidence_print_with(const Evidence *evidence, const Oracle *oracle, const Strings *more_doubts)
{
    enum { SHOWN_GAPS = 5 };
    AUTO(Strings) gaps = {0};
    AUTO(Strings) doubts = {0};

    grounds_list_gaps(evidence, oracle->problem, &gaps);
    strings_add_all(&doubts, more_doubts);
    grounds_list_doubts(evidence, oracle, &doubts);
    print_covered(evidence);
    if (gaps.count || doubts.count)
        paint(STYLE_YELLOW, "But:\n");
    for (size_t i = 0; i < MIN(gaps.count, SHOWN_GAPS); i++)
        say("    %s\n", gaps.items[i]);
    if (gaps.count > SHOWN_GAPS)
        say("    and %zu more such gaps, which --json lists\n", gaps.count - SHOWN_GAPS);
    FOR_EACH (doubt, &doubts)
        say_block(STYLE_PLAIN, "    ", str(*doubt), 0);
    evidence_print_counts(evidence, oracle);
}

json_t *evidence_json(const Evidence *evidence, const Oracle *oracle)
{
    AUTO(Strings) gaps = {0};
    AUTO(Strings) doubts = {0};

    grounds_list_gaps(evidence, oracle->problem, &gaps);
    grounds_list_doubts(evidence, oracle, &doubts);
    json_t *object = json_pack(
        "{sIsIsIsIsosIso}", "compared", (json_int_t)evidence->compared, "different_answers",
        (json_int_t)evidence->different_answers, "rejected", (json_int_t)evidence->tally.rejected,
        "largest_bytes", (json_int_t)evidence->tally.largest_judged, "gaps", json_texts(&gaps),
        "sanitized", (json_int_t)evidence->tally.sanitized, "doubts", json_texts(&doubts));
    json_put(object, "cross_checked", json_integer(oracle->roles->host->shortcuts->checked));
    json_put(object, "not_in_place", closed_shortcuts_json(oracle->roles->host->shortcuts));
    json_put(object, "covered", json_texts(&evidence->covered));
    json_put(object, "exhaustive", json_boolean(evidence->all_inputs));
    if (evidence->samples.count)
        json_put(object, "samples", samples_json(&evidence->samples));
    return object;
}
