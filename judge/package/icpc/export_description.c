#include "package/icpc/export_description.h"

#include "base/assets.h"
#include "description/generate/fill_plan.h"
#include "description/parse.h"

static const char MAIN[] =
    "\n#include \"parse.h\"\n#include \"validate.h\"\n\n#include <stdio.h>\n\n"
    "int main(int count, char **words)\n{\n"
    "    Arena arena = {0};\n    Buf input = {0}, objection = {0};\n    const Description "
    "*description;\n    Error err;\n    size_t got;\n\n"
    "    DescriptionText rules = {NULL, \"where\", {1, 1}};\n"
    "    for (int i = 1; i < count; i++)\n"
    "        for (size_t group = 0; GROUPS[group][0]; group++)\n"
    "            if (!strcmp(words[i], GROUPS[group][0]))\n"
    "                rules.text = GROUPS[group][1];\n"
    "    if (!description_parse((DescriptionText){DESCRIPTION, \"input\", {1, 1}},\n"
    "                           rules.text ? &rules : NULL, &arena, "
    "&description, &err))\n"
    "        return fprintf(stderr, \"%s\\n\", err.message), 1;\n"
    "    while ((got = fread(buf_reserve(&input, 65536), 1, 65536, stdin)))\n        "
    "buf_resize(&input, input.length + got);\n"
    "    Instance instance = instance_new(description);\n"
    "    if (description_validate(&instance, buf_view(&input), &objection))\n        return 42;\n"
    "    fprintf(stderr, \"%s\\n\", buf_text(&objection));\n    return 43;\n}\n";

static void add_literal(Buf *out, Str text)
{
    for (Str line; str_split(&text, '\n', &line);) {
        buf_append(out, str("\n    \""));
        for (size_t i = 0; i < line.length; i++) {
            unsigned char byte = (unsigned char)line.data[i];
            buf_printf(out,
                       byte < ' ' || byte > '~' ? "\\%03o"
                       : strchr("\"\\?", byte)  ? "\\%c"
                                                : "%c",
                       byte);
        }
        buf_append(out, str("\\n\""));
    }
}

static bool put_flat(Export *export, const char *folder, const char *name, Str text, Error *err)
{
    AUTO(Text) path = path_join(folder, name);
    AUTO(Buf) flat = {0};

    buf_set(&flat, str(text_ends_with(name, ".c") ? "#define _GNU_SOURCE 1\n" : ""));
    for (Str line; str_split(&text, '\n', &line);) {
        AUTO(Text) whole = str_copy(line);
        if (text_starts_with(whole, "#include \"") && strchr(whole, '/'))
            buf_printf(&flat, "#include \"%s\n", path_name(whole));
        else
            buf_printf(&flat, "%s\n", whole);
    }
    return export_put(export, path, buf_view(&flat), err);
}

char *export_where_argument(const Problem *problem, const Group *group)
{
    return text_format("--where=%d", (int)(group - problem->groups.items) + 1);
}

bool export_description(Export *export, const char *folder, Error *err)
{
    AUTO(Buf) main = {0};

    for (const Asset *entry = ASSETS; entry->name; entry++) {
        Str name = str(entry->name);
        if (str_take_prefix(&name, "validator/") &&
            !put_flat(export, folder, name.data, asset_contents(entry), err))
            return false;
    }
    buf_append(&main, str("static const char DESCRIPTION[] ="));
    add_literal(&main, str(export->roles->problem->described->description->text));
    buf_append(&main, str(";\n/* Each group's argument, and its further rules. */\n"
                          "static const char *const GROUPS[][2] = {"));
    FOR_EACH (group, &export->roles->problem->groups) {
        if (!group->where)
            continue;
        AUTO(Text) argument = export_where_argument(export->roles->problem, group);
        buf_printf(&main, "{\"%s\", \"\"", argument);
        add_literal(&main, str(group->where->text));
        buf_append(&main, str("},\n"));
    }
    buf_printf(&main, "{0}};\n%s", MAIN);
    return put_flat(export, folder, "main.c", buf_view(&main), err);
}
