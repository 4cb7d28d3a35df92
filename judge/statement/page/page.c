#include "statement/page/page.h"

#include "base/unicode.h"
#include "statement/page/headings.h"
#include "statement/page/html.h"
#include "statement/page/language.h"
#include "statement/page/latex.h"
#include "statement/page/limits.h"
#include "statement/page/markdown.h"
#include "statement/page/notation.h"
#include "statement/page/plain/plain.h"
#include "statement/page/sections.h"
#include "statement/page/unmarked.h"

/* Sets the text to the bytes in UTF-8, with line feeds. */
static bool decode(Str bytes, Buf *text, Error *err)
{
    AUTO(Buf) decoded = {0};

    utf8_from_file(&decoded, bytes);
    if (text_starts_with(buf_text(&decoded), "%PDF-"))
        return error_usage(err, "it is a PDF file; copy its text into a file, and give that");
    if (strlen(buf_text(&decoded)) != decoded.length)
        return error_usage(err,
                           "it is not text; copy the statement's text into a file, and give that");
    AUTO(Text) without_pairs = text_replace(buf_text(&decoded), "\r\n", "\n");
    AUTO(Text) lines = text_replace(without_pairs, "\r", "\n");
    if (utf8_is_valid(str(lines)))
        buf_set(text, str(lines));
    else
        utf8_convert(text, str(lines), "windows-1252");
    return str_trim(buf_view(text)).length || error_usage(err, "it is empty");
}

static bool is_html(const Buf *text)
{
    static const char *const endings[] = {"</p>", "</div>", "</pre>", "</h2>", "</h3>", "</body>"};
    Str start = str_trim(buf_view(text));

    if (start.data[0] == '<' &&
        (strcasestr(start.data, "<!doctype html") || strcasestr(start.data, "<html")))
        return true;
    if (markdown_has_structure(start))
        return false;
    for (size_t i = 0; i < COUNT(endings); i++)
        if (strcasestr(start.data, endings[i]))
            return true;
    return false;
}

static bool read_blocks(const Buf *text, Arena *arena, Blocks *blocks, Blocks *surroundings,
                        Strings *doubts, Error *err)
{
    Str view = buf_view(text);

    if (is_html(text)) {
        if (!html_blocks(view, arena, blocks, surroundings, err))
            return false;
    } else if (latex_is_likely(view)) {
        latex_blocks(view, arena, blocks);
    } else if (!markdown_has_structure(view)) {
        plain_blocks(view, arena, blocks, doubts);
        return true;
    } else if (!markdown_blocks(view, arena, blocks, surroundings, err)) {
        return false;
    }
    plain_mark_blocks(blocks, arena, doubts);
    return true;
}

static bool fill(Page *page, Blocks *blocks, Blocks *surroundings, bool needs_english, Arena *arena,
                 Error *err)
{
    if (!blocks->count)
        return error_usage(
            err, "it has no text; if a script draws the page, copy the text from the browser");
    if (needs_english && !language_is_english(blocks))
        return error_usage(err, "it is not in English, and only English statements can be read");
    limits_take(blocks, page);
    limits_take(surroundings, page);
    if (!sections_sort(blocks, arena, page, err))
        return false;
    if (!page->title && surroundings->count && surroundings->items[0].kind == BLOCK_HEADING &&
        !heading_kind(str(surroundings->items[0].text)))
        page->title = surroundings->items[0].text;
    if (page->title) {
        Buf title = {0};
        notation_add_original(&title, str(page->title));
        page->title = arena_keep(arena, buf_take(&title));
    }
    unmarked_find_formulas(page, arena);
    return true;
}

static bool read_page(const char *name, Str bytes, bool needs_english, Arena *arena, Page *page,
                      Error *err)
{
    AUTO(Buf) text = {0};
    Blocks blocks = {0}, surroundings = {0};

    *page = (Page){0};
    bool ok = decode(bytes, &text, err) &&
              read_blocks(&text, arena, &blocks, &surroundings, &page->doubts, err) &&
              fill(page, &blocks, &surroundings, needs_english, arena, err);
    free(blocks.items);
    free(surroundings.items);
    for (int section = 0; section < SECTION_COUNT; section++)
        arena_keep(arena, page->sections[section].items);
    arena_keep(arena, page->samples.items);
    page->doubts = strings_keep(arena, page->doubts);
    return ok || error_wrap(err, "%s", name);
}

bool page_read(const char *name, Str bytes, Arena *arena, Page *page, Error *err)
{
    return read_page(name, bytes, true, arena, page, err);
}

bool page_read_any_language(const char *name, Str bytes, Arena *arena, Page *page, Error *err)
{
    return read_page(name, bytes, false, arena, page, err);
}
