#include "report/conclusions.h"

#include "report/conclusion_words.h"
#include "report/json.h"
#include "report/table.h"

enum { SHOWN_INPUT_LINES = 12, SHOWN_OUTPUT_LINES = 4, SHOWN_DETAIL_LINES = 12 };

static Style outlook_style(Outlook outlook)
{
    if (outlook <= OUTLOOK_FLAWED)
        return STYLE_RED;
    return outlook <= OUTLOOK_DOUBTFUL ? STYLE_YELLOW : STYLE_GREEN;
}

static Style hole_style(const Hole *hole)
{
    return HOLE_KINDS[hole->kind].is_flaw ? STYLE_RED : STYLE_YELLOW;
}

static void print_text(const char *label, Str text, size_t most_lines)
{
    paint(STYLE_DIM, "    %s:%s\n", label, str_trim(text).length ? "" : " (nothing)");
    if (str_trim(text).length)
        say_block(STYLE_PLAIN, "        ", text, most_lines);
}

static void print_hole(size_t number, const ContestHole *ranked)
{
    const Hole *hole = ranked->hole;
    AUTO(Text) words = hole_in_words(hole);
    AUTO(Text) input_label =
        text_format("Input, %s byte%s", GROUPED(hole->input.size), PLURAL(hole->input.size));

    paint(STYLE_BOLD, "\n%zu. %s, ", number, ranked->problem);
    paint(hole_style(hole), "%s\n", HOLE_KINDS[hole->kind].title);
    say("    %s\n", words);
    say_block(STYLE_PLAIN, "    ", str(hole->detail), SHOWN_DETAIL_LINES);
    if (hole->has_input)
        print_text(input_label, blob_head(&hole->input), SHOWN_INPUT_LINES);
    FOR_EACH (side, &hole->sides) {
        AUTO(Text) files = strings_join(&side->files, ", ");
        print_text(files, buf_view(&side->output), SHOWN_OUTPUT_LINES);
    }
    if (hole->command)
        say("    Replay: %s\n", hole->command);
}

static void add_row(Table *table, const char *number, const char *problem, Style style,
                    const char *title, const char *text)
{
    table_add(table, STYLE_PLAIN, "%s", number);
    table_add(table, STYLE_PLAIN, "%s", problem);
    table_add(table, style, "%s", title);
    table_add(table, STYLE_PLAIN, "%.*s", (int)strcspn(text, "\n"), text);
}

static void print_table(const Conclusions *conclusions, const ContestHoles *ranked)
{
    AUTO(Table) table = {0};

    table_head(&table, "rlll", "|Problem|Finding|What");
    size_t heading_cells = table.cells.count;
    FOR_EACH (conclusion, conclusions)
        if (conclusion->error)
            add_row(&table, "", conclusion->problem, STYLE_RED, "error", conclusion->error);
    for (size_t i = 0; i < ranked->count; i++) {
        const Hole *hole = ranked->items[i].hole;
        AUTO(Text) words = hole_in_words(hole);
        add_row(&table, GROUPED(i + 1), ranked->items[i].problem, hole_style(hole),
                HOLE_KINDS[hole->kind].title, words);
    }
    FOR_EACH (conclusion, conclusions)
        FOR_EACH (thing, &conclusion->unchecked)
            add_row(&table, "", conclusion->problem, STYLE_YELLOW, "not checked", *thing);
    if (table.cells.count == heading_cells)
        return;
    say("\n");
    table_print(&table);
}

void conclusion_print(const Conclusion *conclusion)
{
    AUTO(Text) words = conclusion_in_words(conclusion);

    paint(outlook_style(conclusion_outlook(conclusion)), "\n%s\n", words);
}

void conclusions_print(const Conclusions *conclusions)
{
    ContestHoles ranked = conclusions_rank_holes(conclusions);
    AUTO(Text) words = conclusions_in_words(conclusions);

    /* A flaw of the stored cases stands in full in its problem's part. */
    for (size_t i = 0; i < ranked.count; i++)
        if (ranked.items[i].hole->kind != HOLE_STORED)
            print_hole(i + 1, &ranked.items[i]);
    if (conclusions->count > 1 || conclusions->items[0].was_searched)
        print_table(conclusions, &ranked);
    paint(outlook_style(conclusions_worst_outlook(conclusions)), "\n%s\n", words);
    free(ranked.items);
}

static json_t *hole_json(const char *problem, const Hole *hole)
{
    json_t *object = json_object(), *sides = json_array();

    json_put(object, "problem", json_text(problem));
    json_put(object, "kind", json_text(HOLE_KINDS[hole->kind].key));
    json_put(object, "flaw", json_boolean(HOLE_KINDS[hole->kind].is_flaw));
    json_put(object, "subject", json_text(*hole->subject ? hole->subject : NULL));
    json_put(object, "summary", json_text(hole->summary));
    json_put(object, "detail", json_text(hole->detail));
    json_put(object, "group", json_text(hole->group));
    json_put(object, "input",
             hole->has_input ? json_excerpt(blob_head(&hole->input)) : json_null());
    json_put(object, "input_bytes", json_integer((json_int_t)hole->input.size));
    FOR_EACH (side, &hole->sides)
        json_array_append_new(sides,
                              json_pack("{soso}", "output", json_excerpt(buf_view(&side->output)),
                                        "files", json_texts(&side->files)));
    json_put(object, "sides", sides);
    json_put(object, "replay", json_text(hole->command));
    return object;
}

void conclusion_store(const Conclusion *conclusion, json_t *object)
{
    Outlook outlook = conclusion_outlook(conclusion);
    json_t *flaws = json_array();

    FOR_EACH (hole, &conclusion->holes) {
        AUTO(Text) words = hole_in_words(hole);
        AUTO(Text) whole = hole->detail ? text_format("%s\n%s", words, hole->detail) : NULL;
        if (HOLE_KINDS[hole->kind].is_flaw)
            json_array_append_new(flaws, json_text(whole ? whole : words));
    }
    json_put(object, "problem", json_text(conclusion->problem));
    json_put(object, "ok", json_boolean(outlook > OUTLOOK_FLAWED));
    json_put(object, "sound", json_boolean(outlook == OUTLOOK_SOUND));
    json_put(object, "searched", json_boolean(conclusion->was_searched));
    json_put(object, "flaws", flaws);
    json_put(object, "unchecked", json_texts(&conclusion->unchecked));
    json_put(object, "grounds", json_texts(&conclusion->grounds));
    if (conclusion->error)
        json_put(object, "error", json_text(conclusion->error));
}

void conclusions_store(const Conclusions *conclusions, json_t *object)
{
    ContestHoles ranked = conclusions_rank_holes(conclusions);
    Outlook worst = conclusions_worst_outlook(conclusions);
    json_t *findings = json_array();

    FOR_EACH (each, &ranked)
        json_array_append_new(findings, hole_json(each->problem, each->hole));
    json_put(object, "ok", json_boolean(worst > OUTLOOK_FLAWED));
    json_put(object, "sound", json_boolean(worst == OUTLOOK_SOUND));
    json_put(object, "findings", findings);
    free(ranked.items);
}
