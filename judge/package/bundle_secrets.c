#include "package/bundle_secrets.h"

#include "grade/results/score.h"

enum {
    LEAST_LETTERS = 6,
    LEAST_DIFFERENT_LETTERS = 4,
    LEAST_TELLING_BYTES = 32,
    MOST_SEARCHED_BYTES = 4 * KIB
};

/* Blind to white space, and so to line ends. */
static Digest digest_tokens(Str text)
{
    Hash hash = hash_start();

    text = str_skip_bom(text);
    for (Str token; str_token(&text, &token);)
        hash_field(&hash, token);
    return hash_finish(&hash);
}

/* Its runs of letters and of digits, each between spaces. Thus "12 7\n" in a string, {12, 7} and
 * {12LL, 7} are all alike. */
static char *words_of(Str text)
{
    Buf words = {0};

    buf_push(&words, ' ');
    for (size_t at = 0, end; at < text.length; at = end) {
        bool is_number = is_digit(text.data[at]);
        for (end = at; end < text.length && is_word_letter(text.data[end]) &&
                       is_digit(text.data[end]) == is_number;)
            end++;
        Str word = {text.data + at, end - at};
        bool is_suffix =
            at && is_digit(text.data[at - 1]) && strchr("lLuU", text.data[at]) && word.length <= 3;
        if (!word.length)
            end += text.data[at] == '\\' ? 2 : 1;
        else if (!is_suffix)
            buf_printf(&words, "%.*s ", STR_ARGS(word));
    }
    return buf_take(&words);
}

/* Any source may have a plain word, a round number, or a well-known limit or modulus. */
static bool is_peculiar(const char *words)
{
    static const char *const constants[] = {
        " 2147483647 ",           " 2147483648 ", " 4294967295 ",
        " 4294967296 ",           " 998244353 ",  " 9223372036854775807 ",
        " 18446744073709551615 ", " 1048576 ",    " 0123456789 "};
    size_t letters = 0, different = 0;

    for (size_t i = 0; i < COUNT(constants); i++)
        if (!strcmp(words, constants[i]))
            return false;
    for (const char *at = words; *at; at++) {
        letters += *at != ' ';
        different += *at != ' ' && strchr(words, *at) == at;
    }
    bool is_counting = strstr(" 0 1 2 3 4 5 6 7 8 9 10 ", words); /* As " 3 4 5 " is. */
    return letters >= LEAST_LETTERS && different >= LEAST_DIFFERENT_LETTERS &&
           strpbrk(words, "0123456789") && !is_counting;
}

static void add_text(KeptTexts *kept, const char *part, const char *name, Str text)
{
    AUTO(Text) words = text.length <= MOST_SEARCHED_BYTES ? words_of(text) : NULL;

    if (str_trim(text).length)
        PUSH(kept,
             (KeptText){text_format("the %s of the secret case %s", part, name),
                        digest_tokens(text), words && is_peculiar(words) ? text_copy(words) : NULL,
                        .is_common = text.length < LEAST_TELLING_BYTES && !is_peculiar(words)});
}

static void kept_text_free(KeptText *text)
{
    free(text->what);
    free(text->words);
}

/* What a public case shows is no secret. */
static void drop_shown(KeptTexts *kept, Str shown)
{
    AUTO(Text) words = words_of(shown);
    Digest whole = digest_tokens(shown);
    size_t count = 0;

    FOR_EACH (text, kept) {
        if (digest_equal(&text->whole, &whole) || (text->words && strstr(words, text->words)))
            kept_text_free(text);
        else
            kept->items[count++] = *text;
    }
    kept->count = count;
}

static bool go_through(KeptTexts *kept, const Problem *problem, const CaseSet *cases,
                       bool are_public, Error *err)
{
    AUTO(Case) item = {0};

    FOR_EACH (stored, &cases->cases) {
        if (case_is_public(&problem->groups, stored->name) != are_public)
            continue;
        if (!case_load_input(cases, stored, &item.input, err) ||
            !case_load_answer(cases, stored, &item.answer, err))
            return false;
        const char *parts[] = {"input", "answer"};
        const Str texts[] = {blob_view(&item.input), blob_view(&item.answer)};
        for (size_t i = 0; i < COUNT(parts); i++) {
            if (are_public)
                drop_shown(kept, texts[i]);
            else
                add_text(kept, parts[i], stored->name, texts[i]);
        }
    }
    return true;
}

bool kept_texts_list(KeptTexts *kept, const Problem *problem, const CaseSet *cases,
                     const Source *reference, Error *err)
{
    if (!go_through(kept, problem, cases, false, err) ||
        !go_through(kept, problem, cases, true, err))
        return false;
    /* Students may need its headers, unless a header is what they are to write. */
    FOR_EACH (file, &reference->files)
        if (str_trim(buf_view(&file->text)).length &&
            (!language_accompanies(reference->language, file->name) ||
             file == &reference->files.items[reference->main]))
            PUSH(kept, (KeptText){text_copy("a part of the reference"),
                                  .whole = digest_tokens(buf_view(&file->text))});
    return true;
}

const char *kept_texts_find(const KeptTexts *kept, Str contents, bool is_data)
{
    AUTO(Text) words = is_data ? NULL : words_of(contents);
    Digest whole = digest_tokens(contents);

    FOR_EACH (text, kept)
        if (digest_equal(&text->whole, &whole) ||
            (words && text->words && strstr(words, text->words)))
            return text->what;
    return NULL;
}

const char *kept_texts_find_copy(const KeptTexts *kept, Str contents)
{
    Digest whole = digest_tokens(contents);

    FOR_EACH (text, kept)
        if (!text->is_common && digest_equal(&text->whole, &whole))
            return text->what;
    return NULL;
}

void kept_texts_free(KeptTexts *kept)
{
    FOR_EACH (text, kept)
        kept_text_free(text);
    free(kept->items);
}
