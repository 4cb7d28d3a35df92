#include "base/output.h"

#include "base/paths.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_open(Output *output, const char *path, Error *err)
{
    struct stat old;
    bool existed = stat(path, &old) == 0;

    if (existed && !S_ISREG(old.st_mode)) {
        output->path = text_copy(path);
        output->stream = fopen(path, "we");
        return output->stream || error_system(err, "cannot write %s", path);
    }
    output->path = path_resolve(path); /* A link stays a link. */
    AUTO(Text) folder = path_parent(output->path);
    output->temporary = text_format("%s/.%.100s.%d.tmp", folder, path_name(output->path), getpid());
    int fd = open(output->temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd >= 0 && existed)
        fchmod(fd, old.st_mode & 0777);
    output->stream = fd < 0 ? NULL : fdopen(fd, "w");
    return output->stream || error_system(err, "cannot write %s", path);
}

bool output_commit(Output *output, Error *err)
{
    if (fflush(output->stream) != 0 || ferror(output->stream) ||
        (output->temporary &&
         (fsync(fileno(output->stream)) != 0 || rename(output->temporary, output->path) != 0)))
        return error_system(err, "cannot write %s", output->path);
    text_free(&output->temporary);
    return true;
}

void output_close(Output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    text_free(&output->temporary);
    text_free(&output->path);
}
