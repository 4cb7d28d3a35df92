#include "run/syntax/clang.h"

#include "base/assets.h"
#include "run/syntax/parser_box.h"
#include "run/toolchain/compile.h"
#include "run/toolchain/compiler.h"
#include "run/toolchain/precompile.h"
#include "workspace/config/values.h"

#include <glob.h>
#include <sys/stat.h>

#define PARSER_ASSET "parse-clang"
#define HEADER_NAME "precompiled.pch"
#define LISTING_NAME "listing.json"
#define INSTALL_ADVICE                                                                            \
    "install it (on Debian or Ubuntu: sudo apt-get install libclang1), or set GAUNTLET_LIBCLANG " \
    "to the library's path"

/* The compiler's flags that change what code means. Those of the first list may have their value in
 * the next word. */
#define FLAGS_WITH_VALUES \
    STRINGS("-D", "-U", "-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros")
#define MEANINGFUL_FLAGS                                                                         \
    STRINGS("-[DUI]?*", "-iquote?*", "-isystem?*", "-idirafter?*", "-std=*", "--std=*", "-ansi", \
            "-pthread", "-f*signed-char", "-m32", "-fms-extensions")

/* Debian's and Ubuntu's, then those of Fedora and Arch, then one's own. */
static const char *const LIBRARIES[] = {
    "/usr/lib/llvm-*/lib/libclang.so.1", "/usr/lib/llvm-*/lib/libclang-[0-9]*.so.1",
    "/usr/lib64/libclang.so.*", "/usr/lib/libclang.so.*", "/usr/local/lib/libclang.so.*"};

/* Older versions know these standards only by their drafts' names, and newer ones still do. */
static const struct {
    const char *year, *draft;
} DRAFTS[] = {{"++23", "++2b"}, {"++26", "++2b"}, {"++2c", "++2b"}, {"23", "2x"}};

static char *find_installed(void)
{
    char *latest = NULL;

    for (size_t i = 0; i < COUNT(LIBRARIES) && !latest; i++) {
        glob_t found = {0};
        const char *best = NULL;
        glob(LIBRARIES[i], 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++)
            if (path_exists(found.gl_pathv[j]) &&
                (!best || strverscmp(found.gl_pathv[j], best) > 0))
                best = found.gl_pathv[j];
        latest = best ? realpath(best, NULL) : NULL;
        globfree(&found);
    }
    return latest;
}

bool libclang_find(Text *path, Error *err)
{
    const char *named = getenv("GAUNTLET_LIBCLANG");

    if (named && *named)
        return (*path = realpath(named, NULL)) ||
               error_judge(
                   err,
                   "there is no libclang at %s, which GAUNTLET_LIBCLANG names; " INSTALL_ADVICE,
                   named);
    return (*path = find_installed()) ||
           error_judge(err, "C and C++ are read with libclang, which is missing; " INSTALL_ADVICE);
}

static void add_flag(Strings *command, const char *flag)
{
    for (size_t i = 0; i < COUNT(DRAFTS) && strstr(flag, "-std="); i++)
        if (text_ends_with(flag, DRAFTS[i].year)) {
            PUSH(command, text_replace(flag, DRAFTS[i].year, DRAFTS[i].draft));
            return;
        }
    strings_add(command, flag);
}

static void add_compilers_flags(Strings *command, const Strings *compile)
{
    for (size_t i = 1; i < compile->count; i++) {
        if (strings_contain(FLAGS_WITH_VALUES, compile->items[i]) && i + 1 < compile->count) {
            strings_add_all(command, STRINGS(compile->items[i], compile->items[i + 1]));
            i++;
        } else if (name_matches(MEANINGFUL_FLAGS, compile->items[i])) {
            add_flag(command, compile->items[i]);
        }
    }
}

/* The compiler says where its headers are. So libclang reads the same library as it does, and needs
 * no headers of its own, which come in another package. */
static bool add_system_folders(Strings *command, Host *host, const Source *source,
                               const char *compiler, const char *language, Error *err)
{
    const Limits *limits = &host->config->compile_limits;
    const Placeholders values = {".", "", .memory = limits->memory};
    AUTO(Buf) log = {0};
    AUTO(Buf) complaint = {0};
    AUTO(CompilerJob) job = {host_toolchain(host, source->language), .log = &log};
    AUTO(Box) box = {0};
    bool lasting, is_listing = false;

    job.policy = compiler_policy(job.toolchain, &values);
    strings_add_all(&job.command,
                    STRINGS((char *)compiler, "-E", "-v", (char *)language, "/dev/null"));
    if (!box_open(&box, &host->sandbox, &job.policy, err) ||
        !compiler_run(&box, &job, limits, &complaint, &lasting, err))
        return false;
    strings_add(command, "-nostdinc");
    for (Str rest = buf_view(&log), line; str_split(&rest, '\n', &line);) {
        if (is_listing && !str_take_prefix(&line, " "))
            return true;
        if (is_listing)
            PUSH(command, text_format("-isystem%.*s", STR_ARGS(line)));
        is_listing |= str_take_prefix(&line, "#include <...>");
    }
    return error_judge(err, "%s does not say where its headers are", compiler);
}

static bool is_unit(const Source *source, const SourceFile *file)
{
    return language_owns(source->language, file->name) && !file->is_included;
}

/* With "./", so that no name is taken for an option. */
static void add_files(Strings *command, const Source *source)
{
    strings_add(command, "--own");
    FOR_EACH (file, &source->files)
        if (!file->is_teachers)
            PUSH(command, text_format("./%s", file->name));
    strings_add(command, "--units");
    FOR_EACH (file, &source->files)
        if (is_unit(source, file))
            PUSH(command, text_format("./%s", file->name));
}

/* What all of the parser's runs for one source share. */
typedef struct {
    Host *host;
    const Source *source;
    char *library;
    Strings flags;
} Request;

/* Of the parser and its library. */
static Hash hash_parser(const char *library)
{
    Hash hash = hash_start();
    struct stat status = {0};

    stat(library, &status);
    hash_field(&hash, asset(PARSER_ASSET));
    hash_field(&hash, str(library));
    hash_number(&hash, status.st_mtime);
    return hash;
}

static ParserJob start_job(const Request *request)
{
    ParserJob job = {.asset = PARSER_ASSET};

    PUSH(&job.readable, path_parent(request->library));
    strings_add_all(&job.command, STRINGS(PARSER_PATH, request->library));
    return job;
}

/* Other sources will use it, so it sees none of this one's files. */
static bool build_header(void *context, const char *folder, Error *err)
{
    const Request *request = context;
    AUTO(Source) empty = {.language = request->source->language};
    AUTO(ParserJob) job = start_job(request);
    AUTO(Text) path = path_join(folder, HEADER_NAME);
    AUTO(Buf) header = {0};

    source_add_text(&empty, "empty", str(""));
    strings_add_all(&job.command,
                    STRINGS("--precompile", (char *)empty.language->precompile, "--"));
    strings_add_all(&job.command, &request->flags);
    return parser_run(request->host, &empty, &job, &header, err) &&
           file_replace(path, buf_view(&header), err);
}

/* It need not come first, as it must for the compiler: the author's macros can change little in it
 * that a tree would show. */
static bool all_units_include_header(const Source *source)
{
    const Language *language = source->language;

    if (!language->precompile || source->surroundings.bars_precompiling)
        return false;
    AUTO(Text) literal = text_replace(language->precompile, "+", "[+]");
    AUTO(Text) pattern = text_format("^[ \t]*#[ \t]*include[ \t]*[<\"]%s[>\"]", literal);
    FOR_EACH (file, &source->files)
        if (!strcmp(path_name(file->name), path_name(language->precompile)) ||
            (is_unit(source, file) &&
             !text_matches(str_skip_bom(str(buf_text(&file->text))).data, pattern)))
            return false;
    return true;
}

/* The folder of a precompiled header, or NULL. Making it takes no longer than a parse without it.
 */
static char *find_header(Request *request)
{
    const Language *language = request->source->language;
    Hash hash = hash_parser(request->library);

    if (!all_units_include_header(request->source))
        return NULL;
    hash_field(&hash, str(host_toolchain(request->host, language)->identity.hex));
    hash_field(&hash, str(language->precompile));
    hash_fields(&hash, &request->flags);
    Digest key = hash_finish(&hash);
    return precompile_find(request->host, &key, true, build_header, request);
}

static bool list_with(const Request *request, const char *header, Buf *listing, Error *err)
{
    AUTO(ParserJob) job = start_job(request);

    add_files(&job.command, request->source);
    strings_add(&job.command, "--");
    strings_add_all(&job.command, &request->flags);
    if (header) {
        strings_add(&job.readable, header);
        strings_add(&job.command, "-include-pch");
        PUSH(&job.command, path_join(header, HEADER_NAME));
    }
    return parser_run(request->host, request->source, &job, listing, err);
}

static bool run_parser(Host *host, const Source *source, char *library, bool is_cpp, Buf *listing,
                       Error *err)
{
    const char *language = is_cpp ? "-xc++" : "-xc";
    AUTO(Strings) compile = compile_command(host, source);
    AUTO(Strings) flags = {0};

    strings_add(&flags, language);
    add_compilers_flags(&flags, &compile);
    if (!add_system_folders(&flags, host, source, compile.items[0], language, err))
        return false;
    Request request = {host, source, library, flags};
    AUTO(Text) header = find_header(&request);
    if (header && list_with(&request, header, listing, err))
        return true;
    if (!list_with(&request, NULL, listing, err))
        return false;
    /* libclang refuses it once one of the system's headers has changed. */
    if (header)
        cache_discard(&host->cache, header);
    return true;
}

static Digest listing_key(Host *host, const Source *source, const char *library)
{
    Digest program = compile_key(host, source, BUILD_PLAIN);
    Hash hash = hash_parser(library);

    hash_field(&hash, str(program.hex));
    FOR_EACH (file, &source->files)
        hash_number(&hash, file->is_teachers);
    return hash_finish(&hash);
}

static bool keep_listing(const Cache *cache, const char *entry, Str listing, Error *err)
{
    AUTO(Text) prefix = path_join(cache->temporary, "listing-");
    AUTO(TempFolder) draft = NULL;

    if (!temp_folder_make(prefix, &draft, err))
        return false;
    AUTO(Text) path = path_join(draft, LISTING_NAME);
    return file_replace(path, listing, err) && cache_publish(draft, entry, err);
}

bool clang_list(Host *host, const Source *source, bool is_cpp, Buf *listing, Error *err)
{
    AUTO(Text) library = NULL;

    if (!libclang_find(&library, err))
        return false;
    Digest key = listing_key(host, source, library);
    AUTO(Text) entry = cache_entry(&host->cache, &key);
    AUTO(Text) kept = path_join(entry, LISTING_NAME);
    if (cache_has(entry))
        return file_read(kept, (size_t)host->config->compile_limits.output, listing, err);
    return run_parser(host, source, library, is_cpp, listing, err) &&
           keep_listing(&host->cache, entry, buf_view(listing), err);
}
