#include "statement/reading/comments.h"

#include "base/unicode.h"

static void write_quote(const char *title, const char *sentence, Buf *out)
{
    buf_printf(out, "# %s: ", title);
    utf8_escape(out, str(sentence), false);
    buf_push(out, '\n');
}

void comments_write_cautions(const Statement *statement, Buf *out)
{
    FOR_EACH (sentence, &statement->unread)
        write_quote("Not understood", *sentence, out);
    if (statement->answers.several)
        write_quote("Needs a checker", statement->answers.several, out);
}

void comments_write_settings(const Statement *statement, Buf *out)
{
    const Page *page = &statement->page;
    AUTO(Strings) words = answers_comparison_words(&statement->answers);
    AUTO(Buf) options = {0};

    if (page->time_limit > 0)
        buf_printf(&options, " --time-limit %gs", page->time_limit);
    if (page->memory_limit)
        buf_printf(&options, " --memory-limit %.15gMiB", (double)page->memory_limit / MIB);
    FOR_EACH (word, &words)
        buf_printf(&options, " --compare %s", *word);
    if (options.length)
        buf_printf(out, "# Judged with%s\n", buf_text(&options));
}
