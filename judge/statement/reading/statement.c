#include "statement/reading/statement.h"

#include "description/model.h"
#include "statement/claims/claims.h"
#include "statement/claims/rival_bounds.h"
#include "statement/claims/unread.h"
#include "statement/layout/fit.h"
#include "statement/layout/format/format.h"
#include "statement/layout/prose/prose.h"
#include "statement/reading/choose.h"
#include "statement/reading/missing_bounds.h"

enum { MOST_SENTENCES = 2000, MOST_WORDS = 8000, MOST_FITTING_LAYOUTS = 6 };

/* How far one layout got. */
typedef struct {
    enum { ATTEMPT_NONE, ATTEMPT_MISFIT, ATTEMPT_INCOMPLETE, ATTEMPT_COMPLETE } stage;
    const char *text, *objection;
    Strings unread;
    SureRulesList sure;
    StatementSamples samples; /* As the layout reads them. */
} Attempt;

static void add_samples(Page *page, const StatementSamples *more, Arena *arena)
{
    FOR_EACH (sample, more) {
        bool is_new = true;
        FOR_EACH (known, &page->samples)
            is_new &= !str_equal(str_trim(str(known->input)), str_trim(str(sample->input)));
        if (is_new)
            ARENA_PUSH(arena, &page->samples, *sample);
    }
}

static void add_doubt(const char *doubt, Strings *unread, Arena *arena)
{
    if (doubt && !strings_contain(unread, doubt))
        ARENA_PUSH(arena, unread, arena_keep(arena, text_copy(doubt)));
}

/* Adds to each listed sentence where a sample breaks it. Gives the first such place, or NULL. */
static const char *note_contradictions(const Choice *choice, Strings *unread)
{
    enum { MOST_CONTRADICTIONS_SOUGHT = 20 };
    const char *first = NULL, *place;
    int sought = 0;

    FOR_EACH (claim, &choice->claims)
        FOR_EACH (listed, unread)
            if (!claim->kept && claim->source.sentence &&
                *listed == claim->source.sentence->quote && sought++ < MOST_CONTRADICTIONS_SOUGHT &&
                (place = choice_contradiction(choice, claim))) {
                *listed = arena_keep(choice->arena,
                                     text_format("%s (Left out, because of %s)", *listed, place));
                first = first ? first : place;
            }
    return first;
}

static void add_sure_rules(const Choice *choice, Attempt *attempt)
{
    FOR_EACH (claim, &choice->claims) {
        const Sentence *sentence = claim->source.sentence;
        if (claim->kept && sentence && !claim->doubt &&
            (!claim->readings.count || claim->kept == claim->readings.items[0]) &&
            !strings_contain(&attempt->unread, sentence->quote))
            ARENA_PUSH(choice->arena, &attempt->sure,
                       (SureRules){claim->kept, passage_quote(claim->source, choice->arena),
                                   sentence->quote, claim->readings.count > 1});
    }
}

static Attempt attempt_layout(const StatementFile *file, const Page *page,
                              const Sentences *sentences, Layout *layout, Arena *arena)
{
    Attempt attempt = {.stage = ATTEMPT_MISFIT, .samples = page->samples};
    Buf text = {0}, objection = {0};

    layout_settle(layout, arena);
    if (!layout->values.count)
        return (Attempt){0};
    if (layout_fits(layout, &attempt.samples, arena, &objection) ||
        layout_fits_with_empty_ends(layout, &attempt.samples, arena)) {
        Choice choice = {layout,
                         claims_find(sentences, layout, arena),
                         &attempt.samples,
                         file->more_rules,
                         arena,
                         sentences};
        choose_readings(&choice);
        rival_bounds_settle(&choice.claims, arena);
        if (missing_bounds_add(&choice))
            choose_what_fits(&choice);
        choice_write(&choice, &text);
        unread_find(sentences, layout, &choice.claims, arena, &attempt.unread);
        add_sure_rules(&choice, &attempt);
        const char *contradiction = note_contradictions(&choice, &attempt.unread);
        FOR_EACH (claim, &choice.claims)
            add_doubt(claim->kept ? claim->doubt : NULL, &attempt.unread, arena);
        FOR_EACH (doubt, &layout->doubts)
            add_doubt(*doubt, &attempt.unread, arena);
        attempt.stage = text_fits(buf_text(&text), false, &attempt.samples, &objection)
                            ? ATTEMPT_COMPLETE
                            : ATTEMPT_INCOMPLETE;
        if (contradiction && attempt.stage == ATTEMPT_INCOMPLETE)
            buf_printf(&objection, ". A sample contradicts the statement: %s", contradiction);
    } else {
        layout_write(layout, &text);
    }
    attempt.text = arena_keep(arena, buf_take(&text));
    attempt.objection = arena_keep(arena, buf_take(&objection));
    return attempt;
}

/* The likeliest layout that gets furthest. */
static Attempt best_attempt(const StatementFile *file, const Page *page, const Sentences *sentences,
                            Arena *arena)
{
    Layouts layouts = {0};
    Attempt best = {0};
    int fitting = 0;

    format_propose(sentences, &page->samples, arena, &layouts);
    prose_propose(sentences, &page->samples, arena, &layouts);
    FOR_EACH (layout, &layouts) {
        Attempt attempt = attempt_layout(file, page, sentences, layout, arena);
        best = attempt.stage > best.stage ? attempt : best;
        fitting += attempt.stage > ATTEMPT_MISFIT;
        if (best.stage == ATTEMPT_COMPLETE || fitting == MOST_FITTING_LAYOUTS)
            break;
    }
    return best;
}

static bool refuse(const char *name, const Attempt *attempt, Statement *statement, Error *err)
{
    statement->draft = attempt->text;
    statement->unread = attempt->unread;
    statement->lacks_rules = attempt->stage == ATTEMPT_INCOMPLETE;
    if (attempt->stage == ATTEMPT_NONE)
        return error_usage(err, "%s: found no words that say how the input is laid out", name);
    return error_usage(err, "%s: %s: %s", name,
                       statement->lacks_rules ? "what was understood is not a whole description"
                                              : "no reading of the layout fits the samples",
                       attempt->objection);
}

/* With a faulty rule of the user's, no claim fits, and the draft would not show why. */
static bool check_more_rules(const StatementFile *file, const Page *page,
                             const Sentences *sentences, Arena *arena, Error *err)
{
    Attempt plain = best_attempt(&(StatementFile){0}, page, sentences, arena);
    AUTO(Buf) objection = {0};

    if (plain.stage < ATTEMPT_INCOMPLETE || !text_fits(plain.text, true, &plain.samples, NULL))
        return true;
    AUTO(Text) text = text_format("%s%s\n", plain.text, file->more_rules);
    return text_fits(text, true, &plain.samples, &objection) ||
           error_usage(err, "%s: the added rules do not fit: %s", file->name, buf_text(&objection));
}

static bool read_sentences(const StatementFile *file, Arena *arena, Page *page,
                           Sentences *sentences, Error *err)
{
    if (file->bytes.length >= STATEMENT_TOO_MANY_BYTES)
        return error_usage(err, "%s: a statement must be smaller than 1 MiB", file->name);
    if (!page_read(file->name, file->bytes, arena, page, err))
        return false;
    add_samples(page, &file->more_samples, arena);
    if (page->is_interactive)
        return error_usage(err, "%s: the problem is interactive, and has no fixed input",
                           file->name);
    *sentences = sentences_of(page, arena);
    if (sentences->count > MOST_SENTENCES)
        return error_usage(err, "%s: a statement may have at most %d sentences", file->name,
                           MOST_SENTENCES);
    size_t words = 0;
    FOR_EACH (sentence, sentences)
        words += sentence->section <= SECTION_CONSTRAINTS ? sentence->words.count : 0;
    if (words > MOST_WORDS)
        return error_usage(err,
                           "%s: the story, the Input and the Constraints may have at most %d words "
                           "and signs together",
                           file->name, MOST_WORDS);
    return true;
}

bool statement_read_answers(const StatementFile *file, Arena *arena, Answers *answers, Error *err)
{
    Page page = {0};
    Sentences sentences = {0};

    if (!read_sentences(file, arena, &page, &sentences, err))
        return false;
    *answers = answers_find(&sentences, arena);
    return true;
}

bool statement_read(const StatementFile *file, Arena *arena, Statement *statement, Error *err)
{
    Page *page = &statement->page;
    Sentences sentences = {0};

    *statement = (Statement){0};
    if (!read_sentences(file, arena, page, &sentences, err))
        return false;
    statement->answers = answers_find(&sentences, arena);
    Attempt attempt = best_attempt(file, page, &sentences, arena);
    statement->sure = attempt.sure;
    if (attempt.stage != ATTEMPT_COMPLETE)
        return (!file->more_rules || check_more_rules(file, page, &sentences, arena, err)) &&
               refuse(file->name, &attempt, statement, err);
    page->samples = attempt.samples;
    statement->description = attempt.text;
    statement->unread = attempt.unread;
    FOR_EACH (doubt, &page->doubts)
        add_doubt(*doubt, &statement->unread, arena);
    if (!page->samples.count)
        add_doubt("No sample was found, so nothing has confirmed the layout.", &statement->unread,
                  arena);
    return true;
}
