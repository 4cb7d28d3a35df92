#include "harness/parsed.h"

#include "run/syntax/clang.h"
#include "run/syntax/parse.h"
#include "search/edits/all_edits.h"

static Config config;
static Parsed latest;

__attribute__((destructor)) static void forget_latest(void)
{
    edits_free(&latest.edits);
    tree_free(&latest.tree);
    source_free(&latest.source);
    config_free(&config);
    latest = (Parsed){0};
    config = (Config){0};
}

static const Language *language_named(const char *name)
{
    FOR_EACH (language, &config.languages)
        if (!strcmp((*language)->name, name))
            return *language;
    give_up(__FILE__, __LINE__, "there is no language %s", name);
}

static void need_libclang(void)
{
    Text path = NULL;
    Error err;

    if (!libclang_find(&path, &err))
        skip_because("libclang is not installed");
    free(path);
}

static bool parse_latest(Error *err)
{
    static const Observer silent;
    AUTO(Host) host = {.config = &config, .observer = &silent, .jobs = 1};

    return host_open(&host, true, &(Strings){0}, err) &&
           source_parse(&host, &latest.source, &latest.tree, err);
}

const Parsed *parsed_with_answer(const char *language, const char *text, const char *answer)
{
    Error err;

    forget_latest();
    EXPECT_OK(config_parse(&config, str("problems: {}\n"), ".", &err));
    latest.source.language = language_named(language);
    need(latest.source.language->compile.items[0]);
    if (dialect_of(latest.source.language) != DIALECT_PYTHON)
        need_libclang();
    source_add_text(&latest.source, format("main%s", latest.source.language->extensions.items[0]),
                    str(text));
    EXPECT_OK(parse_latest(&err));
    edits_find(&latest.tree, answer ? STRINGS((char *)answer) : &(Strings){0}, &latest.edits);
    return &latest;
}

const Parsed *parsed(const char *language, const char *text)
{
    return parsed_with_answer(language, text, NULL);
}

const SyntaxNode *parsed_node(const Parsed *program, SyntaxKind kind, const char *text)
{
    FOR_EACH (node, &program->tree.nodes)
        if (node->kind == kind && str_is(tree_text(&program->tree, node->file, node->bytes), text))
            return node;
    give_up(__FILE__, __LINE__, "no node of kind %d is \"%s\"", (int)kind, text);
}

const char *parsed_after(const Parsed *program, const Edit *edit)
{
    AUTO(Source) changed = edits_apply(&program->tree, edit, (Combination){{0}, 1});

    return format("%s", buf_text(&changed.files.items[0].text));
}

const Edit *parsed_edit_to(const Parsed *program, const char *text)
{
    FOR_EACH (edit, &program->edits)
        if (!strcmp(parsed_after(program, edit), text))
            return edit;
    return NULL;
}

const Edit *parsed_edit(const Parsed *program, const char *from, const char *to)
{
    const char *text = buf_text(&program->source.files.items[0].text), *found = strstr(text, from);

    EXPECT(found, "no \"%s\" in:\n%s", from, text);
    return parsed_edit_to(program,
                          format("%.*s%s%s", (int)(found - text), text, to, found + strlen(from)));
}
