#include "search/debug/variant.h"

bool variant_build(Variant *variant, Host *host, const Source *source, int file, Str text,
                   const Strings *flags, Error *err)
{
    AUTO(Source) changed = source_copy(source);
    AUTO(Text) prefix = path_join(host->cache.temporary, "variant-");

    variant_free(variant);
    buf_set(&changed.files.items[file].text, text);
    strings_add_all(&changed.flags, flags);
    return temp_folder_make(prefix, &variant->folder, err) &&
           program_build_into(&variant->program, host, &changed, variant->folder, &variant->log,
                              err);
}

void variant_free(Variant *variant)
{
    temp_folder_remove(&variant->folder);
    program_free(&variant->program);
    buf_free(&variant->log);
}
