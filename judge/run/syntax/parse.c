#include "run/syntax/parse.h"

#include "run/syntax/listing.h"

Dialect dialect_of(const Language *language)
{
    if (!language_can(language, ABILITY_GCC_OPTIONS))
        return DIALECT_PYTHON;
    return strings_contain(&language->extensions, ".c") ? DIALECT_C : DIALECT_CPP;
}

bool source_list(Host *host, const Source *source, Buf *listing, Error *err)
{
    (void)host;
    (void)listing;
    return error_judge(err, "there is no parser for %s", source->language->title);
}

bool source_parse(Host *host, const Source *source, SyntaxTree *tree, Error *err)
{
    AUTO(Buf) listing = {0};

    return source_list(host, source, &listing, err) &&
           listing_read(buf_view(&listing), source, dialect_of(source->language), tree, err);
}
