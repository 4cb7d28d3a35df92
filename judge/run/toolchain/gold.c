#include "run/toolchain/gold.h"

#include "workspace/config/values.h"

/* Flags that bear on the link, and may mean something else to another linker. */
#define LINK_FLAGS                                                                              \
    STRINGS("-Wl,*", "-Xlinker", "-[lBTz]*", "-flto*", "-fuse-l*", "-fsanitize*", "-mcmodel=*", \
            "-static-pie", "-nostd*")

static bool has_link_flag(const Strings *flags)
{
    FOR_EACH (flag, flags)
        if (name_matches(LINK_FLAGS, *flag))
            return true;
    return false;
}

bool gold_suits(const Toolchain *toolchain, const Source *source)
{
    /* The judge reads a watched program by its addresses. */
    if (source->is_watched || !toolchain_is_gnu_cpp(toolchain) ||
        toolchain->language->has_own_compile || source->libraries.count ||
        has_link_flag(&source->given_flags) || has_link_flag(&source->flags))
        return false;
    AUTO(Text) gold = toolchain_find_helper(toolchain, "ld.gold");
    return gold != NULL;
}

bool gold_run(Box *box, CompilerJob *job, const Limits *limits, Buf *complaint, bool *lasting,
              Error *err)
{
    AUTO(CompilerJob) quick = {.log = job->log};

    strings_add_all(&quick.command, &job->command);
    /* Only -flto needs the plugin, and it would be shown every member of the libraries. */
    strings_add_all(&quick.command, STRINGS("-fuse-ld=gold", "-fno-use-linker-plugin"));
    if (!compiler_run(box, &quick, limits, complaint, lasting, err))
        return false;
    if (!text_matches(buf_text(complaint),
                      "collect2|ld\\.gold|undefined reference|relocation overflow"))
        return true;
    job->tries_gold = false;
    buf_resize(complaint, 0);
    return compiler_run(box, job, limits, complaint, lasting, err);
}
