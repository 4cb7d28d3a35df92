#include "search/debug/schemata.h"

#include "description/model.h"
#include "run/toolchain/precompile.h"

/* Each site becomes a branch between its own code, with the sites within it, and one copy for each
 * of its edits. A copy is on a line of its own that #line names, so the compiler's errors say which
 * copies to drop. */

#include <sys/syscall.h>

enum { MOST_COMPILES = 4 };

static const char PRELUDE[] =
    "static int gauntlet_edit[%zu], gauntlet_fuel;\n"
    "extern long gauntlet_call(long, ...) __asm__(\"syscall\");\n"
    "static int gauntlet_step(void) { return --gauntlet_fuel > 0 || gauntlet_call(%d, 99); }\n"
    "__attribute__((constructor(101))) static void gauntlet_choose(void) {\n"
    "    int words[%d], i; gauntlet_call(%d, 0, words, sizeof words); gauntlet_fuel = words[0];\n"
    "    for (i = 0; i < %d; i++) if (words[2 * i + 2]) gauntlet_edit[words[2 * i + 1]] = words[2 "
    "* i + 2];\n"
    "}\n";

typedef struct {
    const Syntax *syntax;
    const Edits *edits;
    const bool *is_dropped;
    Numbers *by_site;
    Buf out;
} Writer;

static void write_copy(Writer *writer, const Site *site, const Edit *edit)
{
    AUTO(Arena) arena = {0};
    int at = site->first;

    /* A gap's edit may lie before it, as an initial value does. */
    for (const Splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
         at = splice++->end)
        buf_printf(&writer->out, "%s %s ",
                   site->kind == SITE_GAP ? ""
                                          : syntax_text(writer->syntax, at, splice->first, &arena),
                   splice->with);
    buf_append(
        &writer->out,
        str(site->kind == SITE_GAP ? ";" : syntax_text(writer->syntax, at, site->end, &arena)));
}

static bool is_expression(const Site *site)
{
    return site->kind == SITE_CONDITION || site->kind == SITE_EFFECT || site->kind == SITE_VALUE;
}

/* A loop's condition and a function's body each spend a step of the run's fuel. */
static const char *opening_of(const Site *site)
{
    if (site->repeats)
        return " gauntlet_step() && (";
    if (is_expression(site))
        return " (";
    return site->kind == SITE_BODY ? " { gauntlet_step();" : " {";
}

static void open_site(Writer *writer, size_t index)
{
    const Site *site = &writer->syntax->sites.items[index];
    const char *cast = site->kind == SITE_CONDITION ? "!!"
                       : site->kind == SITE_EFFECT  ? "(void)"
                                                    : "";
    bool has_copies = writer->by_site[index].count;

    buf_append(&writer->out, str(opening_of(site)));
    if (has_copies)
        buf_printf(&writer->out,
                   is_expression(site) ? "gauntlet_edit[%zu] ? (" : "if (gauntlet_edit[%zu]) {",
                   index);
    FOR_EACH (edit, &writer->by_site[index]) {
        buf_printf(&writer->out, "\n#line %d \"gauntlet-edit\"\n", (int)*edit + 1);
        buf_printf(&writer->out,
                   is_expression(site) ? "gauntlet_edit[%zu] == %d ? %s("
                                       : "if (gauntlet_edit[%zu] == %d) {%s",
                   index, (int)*edit + 1, cast);
        write_copy(writer, site, &writer->edits->items[*edit]);
        buf_append(&writer->out, str(is_expression(site) ? ") :" : "}"));
    }
    if (has_copies)
        buf_printf(&writer->out,
                   is_expression(site) ? "\n#line 1 \"kept\"\n%s0) : "
                                       : "\n#line 1 \"kept\"\n} else %s",
                   cast);
    buf_printf(&writer->out, is_expression(site) ? "%s(" : "%s{", cast);
}

static void write_program(Writer *writer)
{
    const Syntax *syntax = writer->syntax;
    const char *at = syntax->text.data;
    Numbers open = {0};
    size_t next = 0;

    buf_resize(&writer->out, 0);
    buf_printf(&writer->out, PRELUDE, syntax->sites.count + 1, SYS_exit_group, 1 + 2 * MOST_CHOSEN,
               SYS_read, MOST_CHOSEN);
    for (int token = 1; token < (int)syntax->tokens.count; token++) {
        Str text = token_at(syntax, token)->text;
        buf_append(&writer->out, (Str){at, (size_t)(text.data - at)});
        for (; next < syntax->sites.count && syntax->sites.items[next].first <= token; next++) {
            const Site *site = &syntax->sites.items[next];
            if (!writer->by_site[next].count && !site->repeats && site->kind != SITE_BODY)
                continue;
            open_site(writer, next);
            if (site->kind == SITE_GAP)
                buf_append(&writer->out, str("}} "));
            else
                PUSH(&open, (int64_t)next);
        }
        buf_append(&writer->out, text);
        at = text.data + text.length;
        while (open.count && syntax->sites.items[open.items[open.count - 1]].end <= token + 1)
            buf_append(
                &writer->out,
                str(is_expression(&syntax->sites.items[open.items[--open.count]]) ? "))" : "}}"));
    }
    free(open.items);
}

/* Returns whether the log names any. */
static bool drop_named(Str log, size_t count, bool *is_dropped)
{
    bool has_named = false;
    int64_t number;

    for (Str line, digits; str_split(&log, '\n', &line);)
        if (str_take_prefix(&line, "gauntlet-edit:") && str_split(&line, ':', &digits) &&
            str_to_int(digits, &number) && number > 0 && (size_t)number <= count) {
            has_named |= !is_dropped[number - 1];
            is_dropped[number - 1] = true;
        }
    return has_named;
}

bool schemata_build(Variant *variant, Host *host, const Source *source, int file,
                    const Syntax *syntax, const Edits *edits, bool *is_dropped, Error *err)
{
    Writer writer = {
        syntax, edits, is_dropped, allocate(syntax->sites.count, sizeof(Numbers)), {0}};
    /* A precompiled header needs some optimisation, and must come first. */
    bool is_precompiled = precompile_suits(source, source->language);
    AUTO(Text) first = is_precompiled ? text_format("#include <%s>\n", source->language->precompile)
                                      : text_copy("");
    bool built = true, again = true;

    for (int compiles = 0; built && again && compiles < MOST_COMPILES; compiles++) {
        for (size_t i = 0; i < syntax->sites.count; i++)
            writer.by_site[i].count = 0;
        for (size_t i = 0; i < edits->count; i++)
            if (edits->items[i].site != NONE && !is_dropped[i])
                PUSH(&writer.by_site[edits->items[i].site], (int64_t)i);
        write_program(&writer);
        AUTO(Text) text = text_format("%s%s", first, buf_text(&writer.out));
        built = variant_build(variant, host, source, file, str(text),
                              STRINGS(is_precompiled ? "-Og" : "-O0", "-w"), err);
        again = !variant->program.folder &&
                drop_named(buf_view(&variant->log), edits->count, is_dropped);
    }
    for (size_t i = 0; i < syntax->sites.count; i++)
        free(writer.by_site[i].items);
    free(writer.by_site);
    buf_free(&writer.out);
    return built;
}
