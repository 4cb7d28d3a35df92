#include "search/mutation/mutants.h"

#include "run/syntax/parse.h"
#include "search/edits/all_edits.h"

void mutants_choose(Edits *edits, int file)
{
    size_t kept = 0;

    FOR_EACH (edit, edits)
        if (edit->sort.slip && edit->file == file && !(edit->sort.traits & EDIT_ONLY_PROBES))
            edits->items[kept++] = *edit;
    edits->count = kept;
    SORT(edits, edit_place_order);
}

static int mutated_file(const Source *source)
{
    if (source->files.items[source->main].is_teachers)
        FOR_EACH (file, &source->files)
            if (!file->is_teachers && language_owns(source->language, file->name))
                return (int)(file - source->files.items);
    return (int)source->main;
}

bool mutants_find(Host *host, const Source *source, Mutants *mutants, Error *err)
{
    if (!source_parse(host, source, &mutants->tree, err))
        return false;
    if (mutants->tree.objection)
        host_warn(host, "there are no mutants of the code that the parser objects to: %s",
                  mutants->tree.objection);
    mutants->file = mutated_file(source);
    edits_find(&mutants->tree, &(Strings){0}, &mutants->edits);
    mutants_choose(&mutants->edits, mutants->file);
    return true;
}

void mutants_free(Mutants *mutants)
{
    edits_free(&mutants->edits);
    tree_free(&mutants->tree);
}

static Str original_text(const Mutants *mutants)
{
    return buf_view(&mutants->tree.source->files.items[mutants->file].text);
}

void mutant_text(const Mutants *mutants, size_t index, Buf *text)
{
    const Edit *edit = &mutants->edits.items[index];

    buf_resize(text, 0);
    splices_apply(&mutants->tree, mutants->file, (Bytes){0, (int)original_text(mutants).length},
                  edit->splices, (size_t)edit->splice_count, text);
}

static char *on_one_line(Str text)
{
    Buf line = {0};

    for (Str word; str_token(&text, &word);)
        buf_printf(&line, "%s%.*s", line.length ? " " : "", STR_ARGS(word));
    return buf_take(&line);
}

MutantView mutant_view(const Mutants *mutants, size_t index)
{
    enum { CONTEXT = 44 };
    const Edit *edit = &mutants->edits.items[index];
    Str text = original_text(mutants);
    Bytes span = edit_span(edit);
    MutantView view = {.line = 1, .kind = edit->sort.slip};
    int start = 0, end = span.end + (int)strcspn(text.data + span.end, "\r\n");
    AUTO(Buf) added = {0};

    for (int i = 0; i < span.first; i++) {
        view.line += text.data[i] == '\n';
        if (text.data[i] == '\n' || (i == start && is_space(text.data[i])))
            start = i + 1;
    }
    int lead = MIN(span.first - start, CONTEXT), trail = MIN(end - span.end, CONTEXT);
    view.lead = text_format("%s%.*s", lead < span.first - start ? "..." : "", lead,
                            text.data + span.first - lead);
    view.trail =
        text_format("%.*s%s", trail, text.data + span.end, trail < end - span.end ? "..." : "");
    splices_apply(&mutants->tree, mutants->file, span, edit->splices, (size_t)edit->splice_count,
                  &added);
    view.removed = on_one_line(tree_text(&mutants->tree, mutants->file, span));
    view.added = on_one_line(buf_view(&added));
    return view;
}

void mutant_view_free(MutantView *view)
{
    text_free(&view->lead);
    text_free(&view->removed);
    text_free(&view->added);
    text_free(&view->trail);
}
