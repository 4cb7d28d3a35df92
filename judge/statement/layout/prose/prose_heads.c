#include "statement/layout/prose/prose_heads.h"

#include "description/model.h"
#include "statement/layout/prose/prose_names.h"

enum { MOST_ADJECTIVES = 5 };

static const struct {
    const char *name;
    FieldKind kind;
} NOUNS[] = {
    {"integer", FIELD_INTEGER}, {"decimal", FIELD_DECIMAL}, {"number", FIELD_UNKNOWN},
    {"string", FIELD_STRING},   {"text", FIELD_TEXT},       {"letter", FIELD_STRING},
    {"digit", FIELD_UNKNOWN},   {"list", FIELD_UNKNOWN},    {"pair", FIELD_UNKNOWN},
};

const char *phrase_take(Matcher *matcher, const char *phrase, size_t *at, Passages *read)
{
    Matches matches = matcher_find(matcher, phrase, *at);

    if (!matches.count)
        return NULL;
    if (read)
        ARENA_PUSH(matcher->arena, read, (Passage){matcher->sentence, *at, matches.items[0].end});
    *at = matches.items[0].end;
    return matches.items[0].meaning;
}

bool phrase_is_at(Matcher *matcher, const char *phrase, size_t at)
{
    return matcher_find(matcher, phrase, at).count;
}

FieldKind head_field_kind(const Head *head)
{
    return NOUNS[head->kind].kind;
}

static void set_noun(Head *head, const char *meaning)
{
    for (size_t i = 0; i < COUNT(NOUNS); i++)
        if (text_starts_with(meaning, NOUNS[i].name))
            head->kind = (NounKind)i;
    head->is_plural = strstr(meaning, " many ");
    head->noun = strrchr(meaning, ' ') + 1;
}

/* In "an integer array" and "a digit string", the first noun is an adjective. */
static bool take_noun(Matcher *matcher, size_t at, Head *head)
{
    size_t end = at;
    const char *meaning = phrase_take(matcher, "mention_noun", &end, NULL);

    if (!meaning || (!strstr(meaning, " many ") && phrase_is_at(matcher, "mention_noun", end)))
        return false;
    set_noun(head, meaning);
    phrase_take(matcher, "mention_noun", &at, strstr(meaning, " promise ") ? NULL : &head->read);
    head->end = end;
    return true;
}

/* In "an n-letter word" and "a 32-bit integer", the number counts no values. */
static void take_measure(Matcher *matcher, size_t at, Head *head)
{
    head->length = phrase_take(matcher, "mention_unit", &at, &head->read) ? head->count : NULL;
    head->read.count -= !head->length;
    head->count = NULL;
}

bool head_read(Matcher *matcher, size_t at, Head *head)
{
    *head = (Head){0};
    bool is_one_of = phrase_take(matcher, "mention_one_of", &at, NULL);
    const char *article =
        is_one_of ? "one" : phrase_take(matcher, "mention_article", &at, &head->read);

    for (int adjectives = 0; adjectives <= MOST_ADJECTIVES; adjectives++) {
        if (!head->count &&
            (head->count = phrase_take(matcher, "mention_count", &at, &head->read))) {
            at = aside_end(matcher->sentence, at);
            if (matcher_word(matcher, at)->kind == WORD_ENGLISH &&
                *matcher_word(matcher, at)->written == '-') {
                take_measure(matcher, at++, head);
                continue;
            }
        }
        if (take_noun(matcher, at, head)) {
            head->is_plural &=
                head->count || !article || strcmp(article, "one") != 0 || head->kind > NOUN_NUMBER;
            head->is_plural &= !is_one_of;
            head->is_indefinite = head->count || (article && !strcmp(article, "one"));
            return head->kind != NOUN_NUMBER || head->count ||
                   !phrase_is_at(matcher, "mention_not_value", head->end);
        }
        if (phrase_take(matcher, "mention_filler", &at, &head->read))
            continue;
        if (matcher_word(matcher, at)->kind != WORD_ENGLISH ||
            phrase_is_at(matcher, "mention_not_adjective", at))
            return false;

        at++;
        at += word_is(matcher_word(matcher, at), ",") && head->count;
        size_t end = aside_end(matcher->sentence, at);
        at = phrase_is_at(matcher, "mention_noun", end) ? end : at;
    }
    return false;
}
