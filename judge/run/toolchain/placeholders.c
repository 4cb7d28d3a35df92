#include "run/toolchain/placeholders.h"

enum { LARGEST_STACK_MIB = 1024 }; /* Java and Node take no more. */

/* In one pass, so that braces in a file's name stay as they are. */
static char *expand(const Toolchain *toolchain, const char *pattern, const Placeholders *values)
{
    long long mib = MAX(values->memory / MIB, 16);
    AUTO(Text) memory_mib = text_format("%lld", mib);
    AUTO(Text) heap_mib = text_format("%lld", (long long)MAX(values->heap / MIB, 16));
    AUTO(Text) heap_hex = text_format("%llx", (long long)MAX(values->heap, 32 * MIB));
    AUTO(Text) stack_kib = text_format("%lld", MIN(mib, LARGEST_STACK_MIB) * 1024);
    AUTO(Text) stack_mib = text_format("%lld", MIN(mib, LARGEST_STACK_MIB));
    AUTO(Text) stem =
        str_copy((Str){values->main, (size_t)(path_extension(values->main) - values->main)});
    AUTO(Text) main = path_join(values->folder, values->main);
    const char *const table[][2] = {
        {"{folder}", values->folder},
        {"{main}", main},
        {"{stem}", stem},
        {"{class}", values->class_name},
        {"{root}", toolchain->root},
        {"{memory_mib}", memory_mib},
        {"{heap_mib}", heap_mib},
        {"{heap_hex}", heap_hex},
        {"{stack_kib}", stack_kib},
        {"{stack_mib}", stack_mib},
    };
    Buf word = {0};

    for (Str rest = str(pattern); rest.length;) {
        size_t i = 0;
        while (i < COUNT(table) && !str_take_prefix(&rest, table[i][0]))
            i++;
        buf_append(&word, i < COUNT(table) ? str(table[i][1]) : str_head(rest, 1));
        rest = str_skip(rest, i == COUNT(table));
    }
    return buf_take(&word);
}

static bool add_list(Strings *command, const char *word, const char *name, const Strings *list)
{
    if (strcmp(word, name) != 0)
        return false;
    if (list)
        strings_add_all(command, list);
    return true;
}

static void add_word(Strings *command, const Toolchain *toolchain, const char *word,
                     const Placeholders *values)
{
    const char *root = strstr(word, "{root}");

    for (size_t i = 0; i < toolchain->tools.count && !command->count; i++) {
        if (!strcmp(word, toolchain->tools.items[i])) {
            strings_add(command, toolchain->paths.items[i]);
            return;
        }
    }
    if (add_list(command, word, "{sources}", values->sources) ||
        add_list(command, word, "{libraries}", values->libraries) ||
        add_list(command, word, "{fork_server}", values->fork_server))
        return;
    if (root && strchr(root, '*')) {
        AUTO(Text) prefix = str_copy((Str){word, (size_t)(root - word)});
        AUTO(Text) pattern = expand(toolchain, root, values);
        add_matches(command, prefix, pattern);
    } else {
        PUSH(command, expand(toolchain, word, values));
    }
}

Strings toolchain_command(const Toolchain *toolchain, const Strings *pattern,
                          const Placeholders *values)
{
    Strings command = {0};

    FOR_EACH (word, pattern)
        add_word(&command, toolchain, *word, values);
    if (values->libraries && !strings_contain(pattern, "{libraries}"))
        strings_add_all(&command, values->libraries);
    return command;
}

void toolchain_add_settings(BoxPolicy *policy, const Toolchain *toolchain, const Strings *settings,
                            const Placeholders *values)
{
    FOR_EACH (setting, settings)
        PUSH(&policy->environment, expand(toolchain, *setting, values));
}

BoxPolicy toolchain_policy(const Toolchain *toolchain, const Placeholders *values)
{
    BoxPolicy policy = {0};
    AUTO(Buf) path = {0};

    strings_add_all(&policy.readable, &toolchain->readable);
    toolchain_add_settings(&policy, toolchain, &toolchain->language->environment, values);
    FOR_EACH (tool, &toolchain->paths) {
        AUTO(Text) folder = path_parent(*tool);
        buf_printf(&path, "%s:", folder);
    }
    PUSH(&policy.environment, text_format("PATH=%s/usr/local/bin:/usr/bin:/bin", buf_text(&path)));
    strings_add(&policy.environment, "LANG=C.UTF-8");
    return policy;
}
