#include "report/conclusions_html.h"

#include "base/assets.h"
#include "report/conclusion_words.h"
#include "report/markup.h"
#include "report/terminal.h"

enum { SHOWN_BYTES = 4096 };

/* `start` and `end` are markup of our own. */
static void write_between(FILE *out, const char *start, const char *text, const char *end)
{
    fputs(start, out);
    markup_write_text(out, str(text));
    fputs(end, out);
}

static void write_kind(FILE *out, const Hole *hole)
{
    const HoleKindInfo *kind = &HOLE_KINDS[hole->kind];

    fprintf(out, "<span class=\"%s\">%s</span>", kind->is_flaw ? "flaw" : "doubt", kind->title);
}

static void write_plain_row(FILE *out, const char *problem, const char *kind, const char *text)
{
    write_between(out, "<tr><td></td><td>", problem, "</td>");
    fprintf(out, "<td>%s</td>", kind);
    write_between(out, "<td>", text, "</td></tr>\n");
}

static void write_table(FILE *out, const Conclusions *conclusions, const ContestHoles *ranked)
{
    fputs("<section><h2>Findings, worst first</h2>\n<table>\n"
          "<thead><tr><th>No.</th><th>Problem</th><th>Finding</th><th>What</th></tr></thead>\n"
          "<tbody>\n",
          out);
    FOR_EACH (conclusion, conclusions)
        if (conclusion->error)
            write_plain_row(out, conclusion->problem, "<span class=\"flaw\">error</span>",
                            conclusion->error);
    for (size_t i = 0; i < ranked->count; i++) {
        AUTO(Text) words = hole_in_words(ranked->items[i].hole);
        fprintf(out, "<tr><td><a href=\"#finding-%zu\">%zu</a></td>", i + 1, i + 1);
        write_between(out, "<td>", ranked->items[i].problem, "</td><td>");
        write_kind(out, ranked->items[i].hole);
        write_between(out, "</td><td>", words, "</td></tr>\n");
    }
    FOR_EACH (conclusion, conclusions)
        FOR_EACH (thing, &conclusion->unchecked)
            write_plain_row(out, conclusion->problem, "<span class=\"doubt\">not checked</span>",
                            *thing);
    fputs("</tbody>\n</table></section>\n", out);
}

/* `size` is that of the whole text, of which this may be the start. */
static void write_text(FILE *out, const char *heading, Str text, size_t size)
{
    write_between(out, "<div><h3>", heading, "");
    if (size > SHOWN_BYTES)
        fprintf(out, " (the start of %s bytes)", GROUPED(size));
    fputs("</h3><pre tabindex=\"0\">\n", out);
    markup_write_text(out, str_head(text, SHOWN_BYTES));
    fprintf(out, "%s</pre></div>\n", size ? "" : "<i>nothing</i>");
}

static void write_hole(FILE *out, size_t number, const ContestHole *ranked)
{
    const Hole *hole = ranked->hole;
    AUTO(Text) words = hole_in_words(hole);

    fprintf(out, "<section id=\"finding-%zu\"><h2>%zu. ", number, number);
    write_between(out, "", ranked->problem, ", ");
    write_kind(out, hole);
    write_between(out, "</h2>\n<p>", words, "</p>\n");
    if (hole->detail)
        write_between(out, "<p class=\"detail\">", hole->detail, "</p>\n");
    fputs("<div class=\"sides\">\n", out);
    if (hole->has_input)
        write_text(out, "Input", blob_head(&hole->input), hole->input.size);
    FOR_EACH (side, &hole->sides) {
        AUTO(Text) files = strings_join(&side->files, ", ");
        write_text(out, files, buf_view(&side->output), side->output.length);
    }
    fputs("</div>\n", out);
    if (hole->command)
        write_between(out, "<h3>Replay</h3><pre class=\"command\">", hole->command, "</pre>\n");
    fputs("</section>\n", out);
}

static void write_grounds(FILE *out, const Conclusions *conclusions)
{
    fputs("<section><h2>What was checked</h2>\n", out);
    FOR_EACH (conclusion, conclusions) {
        AUTO(Text) words = conclusion_in_words(conclusion);
        write_between(out, "<details><summary>", words, "</summary><ul>\n");
        FOR_EACH (ground, &conclusion->grounds)
            write_between(out, "<li>", *ground, "</li>\n");
        fputs("</ul></details>\n", out);
    }
    fputs("</section>\n", out);
}

static void write_body(FILE *out, const Conclusions *conclusions)
{
    ContestHoles ranked = conclusions_rank_holes(conclusions);
    AUTO(Text) words = conclusions_in_words(conclusions);

    write_between(out, "<p class=\"last-line\">", words, "</p>\n");
    if (conclusions_worst_outlook(conclusions) <= OUTLOOK_DOUBTFUL)
        write_table(out, conclusions, &ranked);
    for (size_t i = 0; i < ranked.count; i++)
        write_hole(out, i + 1, &ranked.items[i]);
    write_grounds(out, conclusions);
    free(ranked.items);
}

void conclusions_write_html(FILE *out, const Conclusions *conclusions)
{
    for (Str rest = asset("audit.html"), line; str_split(&rest, '\n', &line);)
        if (str_is(line, "<!-- body -->"))
            write_body(out, conclusions);
        else
            fprintf(out, "%.*s\n", STR_ARGS(line));
}
