#include "search/switchboard/variant.h"

#include "base/wire.h"

bool variant_build(Variant *variant, Host *host, const Source *source, const Strings *flags,
                   Error *err)
{
    AUTO(Source) changed = source_copy(source);
    AUTO(Text) prefix = path_join(host->cache.temporary, "variant-");

    variant_free(variant);
    strings_add_all(&changed.flags, flags);
    return temp_folder_make(prefix, &variant->folder, err) &&
           program_build_into(&variant->program, host, &changed, variant->folder, &variant->log,
                              err);
}

void variant_pack(Variant *variant, Buf *message)
{
    program_pack(&variant->program, message);
    wire_put_str(message, str(variant->folder));
    text_free(&variant->folder);
}

void variant_unpack(Variant *variant, Str *message)
{
    variant_free(variant);
    program_unpack(&variant->program, message);
    Str folder = wire_get_str(message);
    variant->folder = folder.length ? str_copy(folder) : NULL;
}

void variant_free(Variant *variant)
{
    temp_folder_remove(&variant->folder);
    program_free(&variant->program);
    buf_free(&variant->log);
}
