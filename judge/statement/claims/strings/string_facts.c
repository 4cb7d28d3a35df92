/* A sentence says several things of one subject: "S is a string of length N consisting of digits".
 * So it is walked from left to right. A subject holds for as long as descriptions, promises and
 * linking words follow it without a gap. In the Input, a description may also stand further from
 * the string that its sentence brings in. */
#include "statement/claims/strings/string_facts.h"

#include "description/model.h"
#include "statement/claims/hedges.h"

typedef struct {
    const Layout *layout;
    Arena *arena;
    StringFacts facts;
    Fields recent; /* The strings that this section last spoke of. */

    /* Of one sentence. */
    Matcher *matcher;
    StringFact subject; /* Only its subjects count. It has none after a gap. */
    StringFact outside; /* The subject before an open bracket. */
    size_t chain_start; /* Of the words about that subject that no fact has yet. */
    bool has_string;    /* It has named a string, or brought one in. */
    Hedges hedges;
    size_t covered; /* The end of the last fact. */
    bool is_total;  /* A sum is being spoken of. */
    bool is_task;   /* The story has turned to what is asked for. */
    bool is_assured;
} Walk;

static Fields all_of_kind(const Walk *walk, bool wants_decimals)
{
    Fields fields = {0};

    FOR_EACH (field, &walk->layout->values)
        if (wants_decimals ? (*field)->kind == FIELD_DECIMAL : field_is_string(*field))
            ARENA_PUSH(walk->arena, &fields, *field);
    return fields;
}

/* The values that some of these words bring in. */
static Fields mentioned(const Walk *walk, size_t first, size_t end, bool must_be_string)
{
    Fields fields = {0};

    FOR_EACH (field, &walk->layout->values) {
        Passage mention = (*field)->mention;
        if (mention.sentence == walk->matcher->sentence && mention.first < end &&
            first < mention.end && !(*field)->is_size &&
            (field_is_string(*field) || !must_be_string))
            ARENA_PUSH(walk->arena, &fields, *field);
    }
    return fields;
}

/* What words without a name are about. In the story they may be about anything. */
static Fields spoken_of(const Walk *walk, size_t first, size_t end)
{
    Fields fields = mentioned(walk, first, end, true), strings = all_of_kind(walk, false);

    if (!fields.count && !walk->has_string)
        fields = mentioned(walk, first, SIZE_MAX, true);
    if (!fields.count && !walk->has_string)
        fields = mentioned(walk, first, end, false);
    if (fields.count || (walk->matcher->sentence->section == SECTION_STORY && !walk->has_string &&
                         (!walk->is_assured || strings.count > 1)))
        return fields;
    return walk->recent.count ? walk->recent : strings.count == 1 ? strings : fields;
}

static void add_subjects(const Walk *walk, Fields fields, const char *place, StringFact *fact)
{
    FOR_EACH (field, &fields)
        ARENA_PUSH(walk->arena, &fact->subjects, (StringSubject){*field, place});
}

static void add_named(const Walk *walk, Str token, StringFact *fact)
{
    const char *text = arena_keep(walk->arena, str_copy(token)), *place = strchrnul(text, '[');

    FOR_EACH (field, &walk->layout->values)
        if (str_is((Str){text, (size_t)(place - text)}, (*field)->name))
            ARENA_PUSH(walk->arena, &fact->subjects, (StringSubject){*field, place});
}

/* Of the SUBJECTS of a meaning. Where there are names, @here adds nothing. */
static StringFact resolve(const Walk *walk, Str subjects, size_t first, size_t end)
{
    StringFact wholes = {0}, places = {0};
    Str token;

    for (Str rest = subjects; str_token(&rest, &token);) {
        wholes.is_about_letters |= str_is(token, "@letters");
        if (str_is(token, "@here") && !wholes.subjects.count)
            add_subjects(walk, spoken_of(walk, first, end), "", &wholes);
        else if (str_is(token, "@strings") || str_is(token, "@decimals"))
            add_subjects(walk, all_of_kind(walk, str_is(token, "@decimals")), "", &wholes);
        else
            add_named(walk, token, &wholes);
    }
    for (Str rest = subjects; str_token(&rest, &token);) {
        if (!text_starts_with(token.data, "@at["))
            continue;
        const char *place = arena_keep(walk->arena, str_copy(token)) + strlen("@at");
        FOR_EACH (whole, &wholes.subjects)
            ARENA_PUSH(walk->arena, &places.subjects, (StringSubject){whole->field, place});
    }
    return places.subjects.count ? places : wholes;
}

static void note_strings(Walk *walk, Fields fields)
{
    walk->recent = fields.count ? fields : walk->recent;
    walk->has_string |= fields.count > 0;
}

static void set_subject(Walk *walk, const StringFact *fact)
{
    Fields strings = {0};

    walk->subject =
        (StringFact){.subjects = fact->subjects, .is_about_letters = fact->is_about_letters};
    FOR_EACH (subject, &fact->subjects)
        if (field_is_string(subject->field))
            ARENA_PUSH(walk->arena, &strings, subject->field);
    note_strings(walk, strings);
}

static const char *colon_of(const char *meaning)
{
    const char *colon = strstr(meaning, " :");

    return *meaning == ':' ? meaning : colon ? colon + 1 : NULL;
}

/* Whom a match is about: its own subjects, those before it, or the string that is brought in. */
static StringFact subjects_of(const Walk *walk, const Match *match, size_t at, bool is_promise)
{
    const char *colon = colon_of(match->meaning);
    bool is_brought_in = mentioned(walk, 0, match->end, false).count > 0;
    StringFact fact = {0};

    if (colon)
        return resolve(walk, (Str){match->meaning, (size_t)(colon - match->meaning)}, at,
                       match->end);
    if (walk->subject.subjects.count)
        return walk->subject;
    if (strstr(match->meaning, "decimals(") || !strcmp(match->meaning, "unpadded"))
        add_subjects(walk, mentioned(walk, 0, match->end, false), "", &fact);
    else if (!is_promise && walk->matcher->sentence->section == SECTION_INPUT &&
             (is_brought_in || walk->has_string))
        add_subjects(walk, spoken_of(walk, at, match->end), "", &fact);
    return fact;
}

/* The longest that has a subject. */
static StringFact fact_at(const Walk *walk, const char *phrase, size_t at, bool is_promise)
{
    Matches matches = matcher_find(walk->matcher, phrase, at);
    StringFact fact = {0};

    FOR_EACH (match, &matches) {
        const char *colon = colon_of(match->meaning);
        if (!fact.subjects.count) {
            fact = subjects_of(walk, match, at, is_promise);
            bool is_chained = !colon && walk->subject.subjects.count;
            fact.source =
                (Passage){walk->matcher->sentence, is_chained ? walk->chain_start : at, match->end};
            fact.is_promise = is_promise;
        }
        if (fact.subjects.count && match->end == fact.source.end)
            ARENA_PUSH(walk->arena, &fact.meanings, (char *)(colon ? colon + 1 : match->meaning));
    }
    return fact.subjects.count ? fact : (StringFact){0};
}

static StringFact longest_fact(const Walk *walk, size_t at)
{
    static const struct {
        const char *phrase;
        bool is_promise;
    } kinds[] = {{"string_description", false}, {"string_promise", true}, {"string_clause", true}};
    bool is_story = walk->matcher->sentence->section == SECTION_STORY;
    StringFact best = {0};

    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (kinds[i].is_promise && is_story && !walk->is_assured)
            continue;
        StringFact fact = fact_at(walk, kinds[i].phrase, at, kinds[i].is_promise);
        if (fact.source.end > best.source.end)
            best = fact;
        else if (fact.source.end == best.source.end)
            FOR_EACH (meaning, &fact.meanings)
                ARENA_PUSH(walk->arena, &best.meanings, *meaning);
    }
    return best;
}

static size_t end_of(const Walk *walk, const char *phrase, size_t at)
{
    Matches matches = matcher_find(walk->matcher, phrase, at);

    return matches.count ? matches.items[0].end : 0;
}

static void add_legend(Walk *walk, size_t at)
{
    Matches entries = matcher_find(walk->matcher, "legend_entry", at);
    StringFact fact = {.is_legend = true};

    if (!entries.count)
        return;
    fact.source = (Passage){walk->matcher->sentence, at, entries.items[0].end};
    add_subjects(walk, spoken_of(walk, at, fact.source.end), "", &fact);
    ARENA_PUSH(walk->arena, &fact.meanings, (char *)entries.items[0].meaning);
    ARENA_PUSH(walk->arena, &walk->facts, fact);
}

/* The positions behind a fact, as in "(1 <= i <= N)", belong to it. */
static size_t take_fact(Walk *walk, StringFact fact, Mood mood)
{
    bool is_sum = strstr(fact.meanings.items[0], "len(@) <") &&
                  (walk->is_total || end_of(walk, "length_total", fact.source.end));
    bool holds = !is_sum && !walk->is_task && !mood.is_conditional && !mood.is_negated;

    fact.source.end = MAX(fact.source.end, end_of(walk, "string_positions", fact.source.end));
    set_subject(walk, &fact);
    if (holds)
        ARENA_PUSH(walk->arena, &walk->facts, fact);
    return walk->chain_start = walk->covered = fact.source.end;
}

static void pass_word(Walk *walk, size_t at)
{
    const Word *word = matcher_word(walk->matcher, at);
    bool is_story = walk->matcher->sentence->section == SECTION_STORY;

    walk->is_total |= end_of(walk, "length_total", at) > 0;
    walk->is_task |= is_story && end_of(walk, "about_the_task", at);

    if (word_is(word, "("))
        walk->outside = walk->subject;
    else
        walk->subject = word_is(word, ")") ? walk->outside : (StringFact){0};
    walk->chain_start = at + 1;
}

/* Gives the word at which to go on. */
static size_t step(Walk *walk, size_t at)
{
    Matches subjects = matcher_find(walk->matcher, "string_subject", at);
    size_t link = walk->subject.subjects.count ? end_of(walk, "string_link", at) : 0;
    size_t subject_end = subjects.count ? subjects.items[0].end : 0;
    StringFact fact = longest_fact(walk, at);
    Mood mood = hedges_mood(&walk->hedges, at, walk->covered);

    /* "Both strings" also looks like words that bring in the latest one. */
    if (subject_end && subject_end == fact.source.end &&
        strstr(subjects.items[0].meaning, "@strings"))
        fact = (StringFact){0};
    if (fact.source.end > at && fact.source.end >= MAX(link, subject_end))
        return take_fact(walk, fact, mood);
    if (link > at && link >= subject_end)
        return link;
    if (subject_end > at) {
        fact = subjects_of(walk, &subjects.items[0], at, false);
        set_subject(walk, &fact);
        walk->chain_start = at;
        return subject_end;
    }
    pass_word(walk, at);
    return at + 1;
}

static void walk_sentence(Walk *walk, ClaimContext *context, const Sentence *sentence)
{
    AUTO(Matcher) matcher = context_matcher(context, sentence);

    *walk = (Walk){walk->layout, walk->arena,         walk->facts,
                   walk->recent, .matcher = &matcher, .hedges = hedges_start(&matcher)};
    for (size_t at = 0, next = 0; at < sentence->words.count; at++) {
        if (at == next) {
            note_strings(walk, walk->subject.subjects.count ? (Fields){0}
                                                            : mentioned(walk, at, at + 1, true));
            next = step(walk, at);
        }
        walk->is_assured |= end_of(walk, "string_given", at) > 0;
        add_legend(walk, at);
    }
    if (!walk->has_string)
        note_strings(walk, mentioned(walk, 0, SIZE_MAX, true));
    walk->matcher = NULL;
}

StringFacts string_facts_find(ClaimContext *context)
{
    static const Section order[] = {SECTION_CONSTRAINTS, SECTION_INPUT, SECTION_STORY};
    Walk walk = {context->layout, .arena = context->arena};

    for (size_t i = 0; i < COUNT(order); i++) {
        walk.recent = (Fields){0};
        FOR_EACH (sentence, context->sentences)
            if (sentence->section == order[i] && sentence->words.count <= MOST_MATCHED_WORDS)
                walk_sentence(&walk, context, sentence);
    }
    return walk.facts;
}
