#include "statement/grammar/match.h"

#include "description/model.h"
#include "statement/grammar/formula.h"

#include <stdio.h>

enum { MOST_PROGRESSES = 4 * MOST_MATCHES, LONGEST_MEANING = 2000 };

struct Memo {
    Matches matches;
    bool is_started; /* So a phrase that starts with itself finds nothing there. */
};

/* One way in which the start of a wording has matched. */
typedef struct {
    size_t at;
    const char *captures[MOST_CAPTURES];
} Progress;

typedef ARRAY(Progress) Progresses;

static Matches find_phrase(Matcher *matcher, int index, size_t at);

const Word *matcher_word(const Matcher *matcher, size_t at)
{
    static const Word nothing = {WORD_SIGN, .text = "", .written = ""};
    const Words *words = &matcher->sentence->words;

    return at < words->count ? &words->items[at] : &nothing;
}

void matcher_offer(Matcher *matcher, Matches *matches, size_t end, const char *meaning)
{
    size_t place = 0;

    for (; place < matches->count && matches->items[place].end >= end; place++)
        if (matches->items[place].end == end && !strcmp(matches->items[place].meaning, meaning))
            return;
    if (place == MOST_MATCHES)
        return;
    if (matches->count < MOST_MATCHES)
        ARENA_PUSH(&matcher->scratch, matches, (Match){0});
    memmove(&matches->items[place + 1], &matches->items[place],
            (matches->count - 1 - place) * sizeof(Match));
    matches->items[place] = (Match){end, meaning};
}

/* The article is not the name a. A longer word may stand in a formula, as in \text{ is even}. */
static bool word_fits(const Word *word, const Pattern *pattern)
{
    if (*word->text != *pattern->word || word->kind == WORD_LITERAL ||
        (word->kind == WORD_NAME && !word->text[1]))
        return false;
    return !strcmp(word->text, pattern->word) ||
           (pattern->may_lack_last_letter &&
            str_is((Str){pattern->word, strlen(pattern->word) - 1}, word->text));
}

static void advance(Matcher *matcher, const Pattern *pattern, const Progress *from, Progresses *to);

static void advance_parts(Matcher *matcher, const Pattern *part, size_t count, const Progress *from,
                          Progresses *to)
{
    Progresses next = {0};

    if (!count) {
        if (to->count < MOST_PROGRESSES)
            PUSH(to, *from);
        return;
    }
    advance(matcher, part, from, &next);
    for (size_t i = 0; i < next.count && to->count < MOST_PROGRESSES; i++)
        advance_parts(matcher, part + 1, count - 1, &next.items[i], to);
    free(next.items);
}

static void advance(Matcher *matcher, const Pattern *pattern, const Progress *from, Progresses *to)
{
    if (!(pattern->initials & initial_bit(matcher_word(matcher, from->at)->text)))
        return;
    if (pattern->kind == PATTERN_WORD) {
        if (word_fits(matcher_word(matcher, from->at), pattern)) {
            PUSH(to, *from);
            to->items[to->count - 1].at++;
        }
    } else if (pattern->kind == PATTERN_PHRASE) {
        Matches matches = find_phrase(matcher, pattern->phrase, from->at);
        FOR_EACH (match, &matches) {
            PUSH(to, *from);
            to->items[to->count - 1].at = match->end;
            to->items[to->count - 1].captures[pattern->capture] = match->meaning;
        }
    } else if (pattern->kind == PATTERN_SEQUENCE) {
        advance_parts(matcher, pattern->parts.items, pattern->parts.count, from, to);
    } else {
        FOR_EACH (alternative, &pattern->parts)
            advance(matcher, alternative, from, to);
    }
}

static void write_meaning(const Wording *wording, const Progress *progress, Buf *out)
{
    for (int i = 0; !wording->meaning && i < wording->capture_count; i++)
        if (progress->captures[i] && *progress->captures[i])
            buf_printf(out, out->length ? " %s" : "%s", progress->captures[i]);
    for (const char *at = wording->meaning; at && *at;) {
        int i = *at == '<' ? 0 : wording->capture_count;
        while (i < wording->capture_count && !text_starts_with(at, wording->captures[i]))
            i++;
        bool is_capture = i < wording->capture_count;
        buf_append(out, is_capture ? str(progress->captures[i]) : (Str){at, 1});
        at += is_capture ? strlen(wording->captures[i]) : 1;
    }
}

static void find_wording(Matcher *matcher, const Wording *wording, size_t at, Matches *matches)
{
    Progresses ends = {0};

    advance(matcher, &wording->pattern, &(Progress){.at = at}, &ends);
    FOR_EACH (end, &ends) {
        AUTO(Buf) meaning = {0};
        write_meaning(wording, end, &meaning);
        if (meaning.length <= LONGEST_MEANING)
            matcher_offer(matcher, matches, end->at,
                          meaning.length ? arena_keep(matcher->arena, buf_take(&meaning)) : "");
    }
    free(ends.items);
}

static const Terminal *find_terminal(const Terminal *terminals, const char *name)
{
    for (; terminals && terminals->name; terminals++)
        if (!strcmp(terminals->name, name))
            return terminals;
    return NULL;
}

/* A fault in the tables or in their use, which no statement can cause. */
static _Noreturn void lack_phrase(const char *name)
{
    fprintf(stderr, "no phrase is named %s\n", name);
    abort();
}

static Matches find_phrase(Matcher *matcher, int index, size_t at)
{
    const NamedPhrase *phrase = &matcher->tables->phrases.items[index];
    Matches matches = {0};

    if (!matcher->memos[index])
        matcher->memos[index] = arena_allocate(
            &matcher->scratch, matcher->sentence->words.count + 1, sizeof(struct Memo));
    struct Memo *memo = &matcher->memos[index][at];
    if (memo->is_started)
        return memo->matches;
    memo->is_started = true;
    FOR_EACH (wording, &phrase->wordings)
        find_wording(matcher, wording, at, &matches);
    if (!phrase->wordings.count) {
        const Terminal *terminal = find_terminal(matcher->terminals, phrase->name);
        terminal = terminal ? terminal : find_terminal(COMMON_TERMINALS, phrase->name);
        if (!terminal)
            lack_phrase(phrase->name);
        terminal->find(matcher, at, &matches);
    }
    return memo->matches = matches;
}

Matches matcher_find(Matcher *matcher, const char *phrase, size_t at)
{
    size_t count = matcher->sentence->words.count;

    matcher->tables = matcher->tables ? matcher->tables : tables_built_in();
    int index = tables_find(matcher->tables, str(phrase));
    if (index == NONE)
        lack_phrase(phrase);
    if (count > MOST_MATCHED_WORDS || at > count)
        return (Matches){0};
    if (!matcher->memos)
        matcher->memos = (struct Memo **)arena_allocate(
            &matcher->scratch, matcher->tables->phrases.count, sizeof(struct Memo *));
    return find_phrase(matcher, index, at);
}

const char *matcher_find_whole(Matcher *matcher, const char *phrase, size_t at)
{
    Matches matches = matcher_find(matcher, phrase, at);

    return matches.count && matches.items[0].end == matcher->sentence->words.count
               ? matches.items[0].meaning
               : NULL;
}

bool matcher_has(Matcher *matcher, const char *phrase)
{
    for (size_t at = 0; at < matcher->sentence->words.count; at++)
        if (matcher_find(matcher, phrase, at).count)
            return true;
    return false;
}

void matcher_free(Matcher *matcher)
{
    arena_free(&matcher->scratch);
    matcher->memos = NULL;
}

static void find_kind(Matcher *matcher, size_t at, WordKind kind, Matches *matches)
{
    if (matcher_word(matcher, at)->kind == kind)
        matcher_offer(matcher, matches, at + 1, matcher_word(matcher, at)->text);
}

static void find_name(Matcher *matcher, size_t at, Matches *matches)
{
    find_kind(matcher, at, WORD_NAME, matches);
}

static void find_number(Matcher *matcher, size_t at, Matches *matches)
{
    find_kind(matcher, at, WORD_NUMBER, matches);
}

static void find_literal(Matcher *matcher, size_t at, Matches *matches)
{
    find_kind(matcher, at, WORD_LITERAL, matches);
}

static void find_english(Matcher *matcher, size_t at, Matches *matches)
{
    find_kind(matcher, at, WORD_ENGLISH, matches);
}

static void find_any(Matcher *matcher, size_t at, Matches *matches)
{
    if (at < matcher->sentence->words.count)
        matcher_offer(matcher, matches, at + 1, "");
}

static void find_start(Matcher *matcher, size_t at, Matches *matches)
{
    if (!at)
        matcher_offer(matcher, matches, at, "");
}

static void find_end(Matcher *matcher, size_t at, Matches *matches)
{
    if (at == matcher->sentence->words.count)
        matcher_offer(matcher, matches, at, "");
}

static void find_expression(Matcher *matcher, size_t at, Matches *matches)
{
    const Words *words = &matcher->sentence->words;
    size_t end = formula_expression_end(words, at);

    if (end > at)
        matcher_offer(matcher, matches, end,
                      words_formula(words->items + at, end - at, matcher->arena));
}

const Terminal COMMON_TERMINALS[] = {
    {"name", find_name},
    {"number", find_number},
    {"literal", find_literal},
    {"english", find_english},
    {"any", find_any},
    {"start", find_start},
    {"end", find_end},
    {"expression", find_expression},
    {NULL, NULL},
};
