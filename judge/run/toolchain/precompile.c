#include "run/toolchain/precompile.h"

#include "base/interrupt.h"
#include "run/toolchain/scan.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

static bool starts_with_include(const char *text, const char *header)
{
    for (bool is_comment = true; is_comment;) {
        text += strspn(text, " \t\r\n");
        size_t length = scan_prose(text, "//", &is_comment);
        is_comment &= length > 0;
        /* A backslash would carry the comment on to the next line. */
        if (is_comment && memchr(text, '\\', length))
            return false;
        text += is_comment ? length : 0;
    }
    const struct {
        const char *text;
        bool may_follow_spaces;
    } parts[] = {{"#", true}, {"include", true}, {"<", true}, {header, false}, {">", false}};
    for (size_t i = 0; i < COUNT(parts); i++) {
        text += parts[i].may_follow_spaces ? strspn(text, " \t") : 0;
        if (!text_starts_with(text, parts[i].text))
            return false;
        text += strlen(parts[i].text);
    }
    return true;
}

bool precompile_suits(const Source *source, const Language *language)
{
    FOR_EACH (file, &source->files)
        if (!language->precompile ||
            !strcmp(path_name(file->name), path_name(language->precompile)) ||
            (language_owns(language, file->name) && !file->is_included &&
             !starts_with_include(buf_text(&file->text), language->precompile)))
            return false;
    /* With -I. a program's own header could stand in for one of the system's. */
    return !source->testlib && !source->surroundings.bars_precompiling;
}

char *precompile_find(Host *host, const Digest *key, bool at_once, HeaderBuilder *build,
                      void *context)
{
    AUTO(Text) entry = cache_entry(&host->cache, key);
    AUTO(Text) wish = text_format("%s.wanted", entry);
    AUTO(Text) prefix = path_join(host->cache.temporary, "header-");
    AUTO(TempFolder) draft = NULL;
    struct stat status;
    Error err;

    if (cache_has(entry))
        return text_copy(entry);
    if (file_create(AT_FDCWD, wish, str(""), 0644, &err) && !at_once)
        return NULL;
    /* Whoever holds the lock is building it. A file that is not empty says why that has failed. */
    AUTO(Fd) lock = open(wish, O_RDWR | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX) != 0 || fstat(lock, &status) != 0 || status.st_size)
        return NULL;
    if (cache_has(entry) || (temp_folder_make(prefix, &draft, &err) &&
                             build(context, draft, &err) && cache_publish(draft, entry, &err)))
        return text_copy(entry);
    if (!interrupt_pending())
        fd_write(lock, str(err.message));
    return NULL;
}
