#include "statement/page/limits.h"

#include "statement/page/notation.h"

#include <strings.h>

enum { HEAD_BLOCKS = 2, LONGEST_GAP = 24, LONGEST_LINE_OF_LIMITS = 90 };

typedef struct {
    const char *name;
    double size;
} Unit;

typedef struct {
    const char *labels[5];
    Unit units[12];
    double most;
} Quantity;

static const Quantity TIME = {
    {"time limit", "timelimit", "time:", "running time", "your program has"},
    {{"s", 1},
     {"sec", 1},
     {"second", 1},
     {"ms", 1e-3},
     {"msec", 1e-3},
     {"millisecond", 1e-3},
     {"minute", 60}},
    3600};
/* Judges mean powers of two, however they spell them. */
static const Quantity MEMORY = {
    {"memory limit", "mem limit", "memory:", "available memory", "your program has"},
    {{"k", KIB},
     {"kb", KIB},
     {"kib", KIB},
     {"kilobyte", KIB},
     {"m", MIB},
     {"mb", MIB},
     {"mib", MIB},
     {"megabyte", MIB},
     {"mebibyte", MIB},
     {"gb", 1024.0 * MIB},
     {"gib", 1024.0 * MIB},
     {"gigabyte", 1024.0 * MIB}},
    1024.0 * 1024 * MIB};

/* A number and its unit within the first few characters of the text, or 0. */
static double amount_at(const char *text, const Quantity *quantity, bool is_second)
{
    double number = 0, scale = 1;
    size_t length = 0;

    for (int gap = 0; !is_digit(*text); gap++, text++)
        if (!*text || *text == '.' || gap == LONGEST_GAP)
            return 0;
    for (; is_digit(*text); text++)
        number = number * 10 + (*text - '0');
    if (*text == '.' || *text == ',') {
        bool is_thousands = *text == ',' && strspn(text + 1, "0123456789") == 3;
        for (text++; is_digit(*text); text++) {
            number = number * 10 + (*text - '0');
            scale *= is_thousands ? 1 : 10;
        }
    }
    text += strspn(text, " $`");
    while (is_word_letter(text[length]))
        length++;
    for (const Unit *unit = quantity->units;
         unit < quantity->units + COUNT(quantity->units) && unit->name; unit++) {
        size_t stem = strlen(unit->name);
        bool is_plural = stem > 2 && length == stem + 1 && (text[stem] | 32) == 's';
        double amount = number / scale * unit->size;

        if ((length == stem || is_plural) && !strncasecmp(text, unit->name, stem))
            return amount <= quantity->most ? amount : 0;
    }
    /* The other limit came first. */
    bool goes_on = !is_second && text_starts_with(text + length, " and ");
    return goes_on ? amount_at(text + length, quantity, true) : 0;
}

/* A story may have time limits of its own. */
static bool is_about_the_judge(const Block *block, const char *label)
{
    Str before = {block->text, (size_t)(label - block->text)};
    const char *limit = strcasestr(label, "limit");

    if (str_count_tokens(before) <= 1 && strncasecmp(block->text, "the ", 4) != 0)
        return true;
    return !has_sentence(str(block->text)) || strcasestr(label, "this problem") ||
           strcasestr(label, "this task") || !strncasecmp(label, "your program", 12) ||
           (limit &&
            (text_starts_with(limit + 5, ":") || text_starts_with(limit + 5, " per test")));
}

/* The amount may be in the next block, as where the label is a heading. */
static double amount_in(const Block *block, const Block *next, const Quantity *quantity,
                        bool *uses_next)
{
    for (size_t i = 0; i < COUNT(quantity->labels); i++) {
        const char *label = strcasestr(block->text, quantity->labels[i]);

        if (!label || !is_about_the_judge(block, label))
            continue;
        const char *after = label + strlen(quantity->labels[i]);
        double amount = amount_at(after, quantity, false);
        if (amount == 0 && next && strlen(after) < LONGEST_GAP &&
            strlen(next->text) < LONGEST_GAP) {
            amount = amount_at(next->text, quantity, false);
            *uses_next |= amount > 0;
        }
        if (amount > 0)
            return amount;
    }
    return 0;
}

/* Whether the block has something else too, such as a bound. */
static bool says_more(const Block *block)
{
    return block->kind == BLOCK_LINES || strlen(block->text) > LONGEST_LINE_OF_LIMITS ||
           strpbrk(block->text, "<\\") || strstr(block->text, "≤") ||
           strcasestr(block->text, "print");
}

void limits_take(Blocks *blocks, Page *page)
{
    size_t kept = 0;

    for (size_t i = 0; i < blocks->count; i++) {
        const Block *block = &blocks->items[i], *next = i + 1 < blocks->count ? block + 1 : NULL;
        bool uses_next = false;
        if (block->kind == BLOCK_LINES && i >= HEAD_BLOCKS) {
            blocks->items[kept++] = *block;
            continue;
        }
        double time = amount_in(block, next, &TIME, &uses_next);
        double memory = amount_in(block, next, &MEMORY, &uses_next);

        if (page->time_limit == 0 && time > 0 &&
            (strstr(block->text, "Python") || strstr(block->text, "Java")))
            strings_add(&page->doubts,
                        "The time limit depends on the language, and the first one was taken.");
        if (page->time_limit == 0)
            page->time_limit = time;
        if (!page->memory_limit)
            page->memory_limit = (int64_t)memory;
        if (time + memory == 0 || says_more(block))
            blocks->items[kept++] = *block;
        else
            i += uses_next;
    }
    blocks->count = kept;
}
