#include "grade/results/journal.h"

#include "run/trial/trial.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

char *journal_path(Roles *roles, const Program *program)
{
    const Language *language = host_toolchain(roles->host, program->language)->language;
    AUTO(Strings) layers = sandbox_layers(&roles->host->sandbox);
    Digest judging = trial_digest(roles);
    Hash hash = hash_start();

    hash_field(&hash, str("results"));
    hash_field(&hash, str(program->folder)); /* Named after the source and the toolchain. */
    hash_field(&hash, str(program->given_name));
    hash_fields(&hash, &language->run);
    hash_fields(&hash, &language->environment);
    hash_fields(&hash, &language->run_environment);
    hash_fields(&hash, &language->out_of_memory);
    hash_number(&hash, language->heap_reserve);
    hash_number(&hash, limits_for(roles->problem->limits, language).time);
    hash_field(&hash, str(judging.hex));
    hash_fields(&hash, &layers);
    Digest key = hash_finish(&hash);
    return cache_entry(&roles->host->cache, &key);
}

json_t *journal_read(const char *path)
{
    json_t *lines = json_object();
    AUTO(Buf) text = {0};
    Error ignored;

    if (!cache_has(path) || !file_read(path, SIZE_MAX, &text, &ignored))
        return lines;
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);) {
        AUTO(Json) object = line.length ? json_loadb(line.data, line.length, 0, NULL) : NULL;
        const char *key = json_string_value(json_object_get(object, "key"));
        if (key)
            json_object_set(lines, key, object);
    }
    return lines;
}

void journal_add(Buf *lines, const char *key, json_t *object)
{
    AUTO(Json) taken = object;

    json_object_set_new(taken, "key", json_text(key));
    AUTO(Text) line = json_dumps(taken, JSON_COMPACT | JSON_REAL_PRECISION(12));
    buf_printf(lines, "\n%s", line); /* In front, to part it from a line that was cut short. */
}

void journal_write(const char *path, Str lines)
{
    AUTO(Fd) fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);

    if (fd >= 0)
        fd_write(fd, lines);
}

void journal_trim(const char *path, size_t case_count)
{
    struct stat status;

    if (stat(path, &status) == 0 && status.st_size > 64 * KIB + (int64_t)case_count * 4 * KIB)
        unlink(path);
}
