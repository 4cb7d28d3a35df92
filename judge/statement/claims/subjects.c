/* The phrase `subject` means names, or a request such as `@called height` that is answered here. */
#include "statement/claims/subjects.h"

#include "description/model.h"
#include "statement/claims/callings.h"
#include "statement/claims/names.h"

enum { FURTHEST_SENTENCE = 4 };

typedef bool Fits(const Referents *referents);

/* Where a subject stands, and the nouns that its request has. */
typedef struct {
    ClaimContext *context;
    Matcher *matcher;
    size_t at;
    Str noun, owner;
} Request;

static bool are_any(const Referents *referents)
{
    return referents->count > 0;
}

static size_t count_strings(const Referents *referents)
{
    size_t count = 0;

    FOR_EACH (field, referents)
        count += field_is_string(*field);
    return count;
}

static bool are_strings(const Referents *referents)
{
    return count_strings(referents) == referents->count;
}

static bool are_numbers(const Referents *referents)
{
    return !count_strings(referents);
}

static bool are_arrays(const Referents *referents)
{
    FOR_EACH (field, referents)
        if (!field_count(*field))
            return false;
    return true;
}

static bool are_array(const Referents *referents)
{
    return referents->count == 1 && are_arrays(referents);
}

static bool are_rows(const Referents *referents)
{
    FOR_EACH (field, referents)
        if (!field_count(*field) ||
            strcmp(field_count(*field), field_count(referents->items[0])) != 0 ||
            field_rows(*field) != field_rows(referents->items[0]))
            return false;
    return true;
}

static Referents all_that(const Request *request, bool (*fits)(const Request *, const Field *))
{
    Referents referents = {0};

    FOR_EACH (field, &request->context->layout->values)
        if (fits(request, *field))
            referents_add(&referents, *field, &request->matcher->scratch);
    return referents;
}

static bool is_number(const Request *request, const Field *field)
{
    (void)request;
    return !field_is_string(field);
}

static bool is_string(const Request *request, const Field *field)
{
    (void)request;
    return field_is_string(field);
}

static bool is_array(const Request *request, const Field *field)
{
    (void)request;
    return field->count;
}

static bool is_counter(const Request *request, const Field *field)
{
    return callings_have(request->context, field, CALLING_COUNTS, request->noun);
}

static bool is_called(const Request *request, const Field *field)
{
    return callings_have(request->context, field, CALLING_IS, request->noun);
}

static bool belongs_to(const Request *request, const Field *field, Str owner)
{
    const Field *counter = field_of_name(request->context->layout, str(field_count(field)));

    return callings_have(request->context, field, CALLING_OWNER, owner) ||
           (counter && callings_have(request->context, counter, CALLING_COUNTS, owner));
}

static bool is_attribute(const Request *request, const Field *field)
{
    return is_called(request, field) && belongs_to(request, field, request->owner);
}

static bool is_called_both(const Request *request, const Field *field)
{
    return is_called(request, field) &&
           callings_have(request->context, field, CALLING_IS, request->owner);
}

static bool is_part(const Request *request, const Field *field)
{
    return field_count(field) && belongs_to(request, field, request->noun);
}

/* What was brought in last, here or in the sentences before. A format block brings in all values
 * at once, so none of them is the last. */
static Referents refer_back(const Request *request)
{
    const Sentence *sentence = request->matcher->sentence;
    const Layout *layout = request->context->layout;
    Arena *arena = &request->matcher->scratch;
    Referents referents =
        names_latest(layout, sentence, names_opening(sentence, request->at), arena);

    for (const Sentence *before = sentence; !referents.count &&
                                            before > request->context->sentences->items &&
                                            sentence - before < FURTHEST_SENTENCE;) {
        before--;
        if (before->section != sentence->section || before->block->kind == BLOCK_LINES)
            break;
        referents = names_latest(layout, before, before->words.count, arena);
    }
    return referents;
}

static Referents refer_back_to_array(const Request *request)
{
    Referents referents = refer_back(request);

    return are_array(&referents) ? referents : (Referents){0};
}

static Referents refer_to_input(const Request *request)
{
    return all_that(request, is_number);
}

static Referents refer_to_strings(const Request *request)
{
    return all_that(request, is_string);
}

/* The only string, or else the last. */
static Referents refer_to_string(const Request *request)
{
    Referents strings = refer_to_strings(request);

    if (strings.count > 1)
        strings = refer_back(request);
    return are_strings(&strings) ? strings : (Referents){0};
}

static Referents refer_to_array(const Request *request)
{
    Referents arrays = all_that(request, is_array);

    if (arrays.count != 1)
        arrays = refer_back(request);
    return are_arrays(&arrays) ? arrays : (Referents){0};
}

static Referents refer_to_counter(const Request *request)
{
    Referents counters = all_that(request, is_counter);

    return counters.count == 1 ? counters : (Referents){0};
}

static Referents refer_to_called(const Request *request)
{
    return all_that(request, request->owner.length ? is_attribute : is_called);
}

static Referents refer_to_called_both(const Request *request)
{
    return all_that(request, is_called_both);
}

/* All that is said of each of the things that the noun names. */
static Referents refer_to_things(const Request *request)
{
    Referents things = all_that(request, is_part);

    return things.count ? things : refer_to_called(request);
}

/* The one value that is said of each of them. */
static Referents refer_to_thing(const Request *request)
{
    Referents things = refer_to_things(request);

    return things.count == 1 ? things : (Referents){0};
}

static bool is_axis(const Request *request, const Field *field)
{
    return field_count(field) && is_number(request, field) && field->stem &&
           word_is_among(&(Word){WORD_NAME, .text = field->stem}, "x y z X Y Z");
}

static bool is_coordinate(const Request *request, const Field *field)
{
    return field_count(field) && is_number(request, field) &&
           callings_match(request->context, field, CALLING_IS, "place_noun");
}

/* The rows that were brought in last, or the only ones. */
static Referents refer_to_rows(const Request *request)
{
    Referents latest = refer_back(request), rows = {0};
    const Part *repetition = latest.count ? field_rows(latest.items[0]) : NULL;

    FOR_EACH (field, &request->context->layout->values)
        if (!(*field)->count && field_rows(*field) &&
            (!repetition || field_rows(*field) == repetition))
            referents_add(&rows, *field, &request->matcher->scratch);
    return rows;
}

static Referents refer_to_pairs(const Request *request)
{
    Referents rows = refer_to_rows(request);

    return rows.count == 2 ? rows : (Referents){0};
}

/* The coordinates of the things that the noun names, or else the only coordinates. */
static Referents refer_to_places(const Request *request)
{
    Referents coordinates = all_that(request, is_axis), owned = {0};

    if (coordinates.count < 2)
        coordinates = all_that(request, is_coordinate);
    FOR_EACH (field, &coordinates)
        if (is_part(request, *field))
            referents_add(&owned, *field, &request->matcher->scratch);
    if (!owned.count)
        owned = coordinates.count ? coordinates : refer_to_things(request);
    return owned.count <= (coordinates.count ? 3 : 2) ? owned : (Referents){0};
}

static Referents resolve(Matcher *matcher, size_t at, const char *meaning)
{
    static const struct {
        const char *name;
        Referents (*refer)(const Request *request);
    } requests[] = {
        {"@near", refer_back},
        {"@near_array", refer_back_to_array},
        {"@input", refer_to_input},
        {"@strings", refer_to_strings},
        {"@string", refer_to_string},
        {"@array", refer_to_array},
        {"@counter", refer_to_counter},
        {"@called", refer_to_called},
        {"@called_both", refer_to_called_both},
        {"@things", refer_to_things},
        {"@thing", refer_to_thing},
        {"@rows", refer_to_rows},
        {"@pairs", refer_to_pairs},
        {"@places", refer_to_places},
    };
    Request request = {matcher->context, matcher, .at = at};
    Str rest = str(meaning), name = {0};

    str_token(&rest, &name);
    if (str_token(&rest, &request.noun) && !str_token(&rest, &request.owner))
        request.owner = (Str){0};
    for (size_t i = 0; i < COUNT(requests); i++)
        if (str_is(name, requests[i].name))
            return requests[i].refer(&request);
    return fields_of_names(request.context->layout, str(meaning), &matcher->scratch);
}

static void offer(Matcher *matcher, size_t end, Referents referents, Fits *fits, Matches *matches)
{
    if (referents.count && fits(&referents))
        matcher_offer(matcher, matches, end, referents_names(&referents, matcher->arena));
}

static void find_resolved(Matcher *matcher, const char *phrase, size_t at, Fits *fits,
                          Matches *matches)
{
    Matches subjects = matcher_find(matcher, phrase, at);

    FOR_EACH (subject, &subjects)
        offer(matcher, subject->end, resolve(matcher, at, subject->meaning), fits, matches);
}

#define DEFINE_SUBJECT(name, phrase, fits)                                 \
    static void find_##name(Matcher *matcher, size_t at, Matches *matches) \
    {                                                                      \
        find_resolved(matcher, phrase, at, fits, matches);                 \
    }

DEFINE_SUBJECT(values, "subject", are_any)
DEFINE_SUBJECT(rows, "subject_in_rows", are_rows)
DEFINE_SUBJECT(bare_array, "bare_subject", are_array)
DEFINE_SUBJECT(attribute, "attribute_subject", are_rows)
DEFINE_SUBJECT(places, "places_subject", are_rows)
DEFINE_SUBJECT(segments, "segments_subject", are_rows)

/* The values whose mention has the word, or whose names follow. */
static Referents qualified_at(Matcher *matcher, size_t at)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    Referents referents = names_mentioned(layout, matcher->sentence, at, &matcher->scratch);
    Matches ahead = matcher_find(matcher, "names_ahead", at);

    return referents.count || !ahead.count
               ? referents
               : fields_of_names(layout, str(ahead.items[0].meaning), &matcher->scratch);
}

static void find_qualified(Matcher *matcher, size_t at, Matches *matches)
{
    offer(matcher, at, qualified_at(matcher, at), are_any, matches);
}

static void find_described(Matcher *matcher, size_t at, Matches *matches)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    const Sentence *sentence = matcher->sentence;
    size_t opening = names_opening(sentence, at);
    Referents referents = {0};

    if (opening < at)
        referents = names_before(layout, sentence, opening, &matcher->scratch);
    if (!referents.count)
        referents = qualified_at(matcher, at);
    if (!referents.count)
        referents = names_latest(layout, sentence, opening, &matcher->scratch);
    offer(matcher, at, referents, are_any, matches);
}

static void find_of_kind(Matcher *matcher, const char *phrase, size_t at, Fits *fits,
                         Matches *matches)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    Matches subjects = matcher_find(matcher, phrase, at);

    FOR_EACH (subject, &subjects)
        offer(matcher, subject->end,
              fields_of_names(layout, str(subject->meaning), &matcher->scratch), fits, matches);
}

#define DEFINE_KIND(kind)                                                            \
    static void find_##kind(Matcher *matcher, size_t at, Matches *matches)           \
    {                                                                                \
        find_of_kind(matcher, "values", at, are_##kind, matches);                    \
    }                                                                                \
    static void find_described_##kind(Matcher *matcher, size_t at, Matches *matches) \
    {                                                                                \
        find_of_kind(matcher, "described", at, are_##kind, matches);                 \
    }

DEFINE_KIND(numbers)
DEFINE_KIND(strings)
DEFINE_KIND(array)
DEFINE_KIND(arrays)

const Terminal SUBJECT_TERMINALS[] = {
    {"values", find_values},
    {"numbers", find_numbers},
    {"strings", find_strings},
    {"array", find_array},
    {"arrays", find_arrays},
    {"rows", find_rows},
    {"bare_array", find_bare_array},
    {"attribute_of", find_attribute},
    {"places_of", find_places},
    {"segment_rows", find_segments},
    {"qualified", find_qualified},
    {"described", find_described},
    {"described_numbers", find_described_numbers},
    {"described_strings", find_described_strings},
    {"described_array", find_described_array},
    {"described_arrays", find_described_arrays},
    {NULL, NULL},
};
