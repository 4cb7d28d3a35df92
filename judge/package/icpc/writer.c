#include "package/icpc/writer.h"

#include "config/emit.h"

#include <fcntl.h>

bool export_put(Export *export, const char *name, Str contents, Error *err)
{
    AUTO(Text) path = path_join(export->folder, name);
    AUTO(Text) parent = path_parent(path);

    return folder_make(parent, err) && file_create(AT_FDCWD, path, contents, 0644, err);
}

bool export_copy(Export *export, const char *name, const char *from, Error *err)
{
    enum { LARGEST = 64 * MIB }; /* Of a statement, a figure or a source. */
    AUTO(Buf) text = {0};

    return file_read(from, LARGEST, &text, err) && export_put(export, name, buf_view(&text), err);
}

bool export_put_yaml(Export *export, const char *name, json_t *settings, Error *err)
{
    AUTO(Json) taken = settings;
    AUTO(Buf) text = {0};

    yaml_emit(taken, &text);
    return export_put(export, name, buf_view(&text), err);
}

void export_close(Export *export)
{
    verification_free(&export->verified);
    strings_free(&export->left_out);
}

char *package_file_name(const char *name)
{
    char *safe = text_copy(name);

    for (char *at = safe; *at; at++)
        *at = is_word_letter(*at) || (at > safe && strchr("-.", *at)) ? *at
              : *at == '/'                                            ? '-'
                                                                      : '_';
    return safe;
}
