#include "report/terminal.h"

#include "base/clock.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_PERIOD (80 * MILLISECOND)
#define LOG_PERIOD (3 * SECOND)

static struct {
    bool colour[3], unicode, live;
    bool drawn;
    const char *activity;
    int64_t started, shown;
} terminal;

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

void terminal_open(void)
{
    bool capable = !str_is(str(getenv("TERM")), "dumb");

    terminal.unicode = setlocale(LC_CTYPE, "") && !strcmp(nl_langinfo(CODESET), "UTF-8");
    /* For the widths of characters, and so that no locale changes what a pattern matches. */
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "C");
    terminal.live = capable && isatty(STDERR_FILENO);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        terminal.colour[fd] =
            !is_set("NO_COLOR") && ((capable && isatty(fd)) || is_set("FORCE_COLOR"));
}

bool terminal_has_unicode(void)
{
    return terminal.unicode;
}

void terminal_settle(void)
{
    if (terminal.drawn)
        fputs("\r\033[K", stderr);
    terminal.drawn = false;
}

static void write_styled(FILE *stream, Style style, Str text)
{
    static const char *const codes[] = {"", "1", "2", "31", "32", "33", "94", "35", "36"};
    bool coloured = style != STYLE_PLAIN && terminal.colour[fileno(stream)];
    AUTO(Buf) escaped = {0};

    terminal_settle();
    utf8_escape(&escaped, text, true);
    if (coloured)
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], buf_text(&escaped));
    else
        fputs(buf_text(&escaped), stream);
}

void paint(Style style, const char *format, ...)
{
    AUTO(Buf) text = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    write_styled(stdout, style, buf_view(&text));
}

void say_block(Style style, const char *indent, Str text, size_t most)
{
    enum { LONGEST_LINE = 300 };
    size_t count = 0;

    for (Str line; str_split(&text, '\n', &line);) {
        say("%s", line.length ? indent : "");
        if (most && count++ == most) {
            paint(STYLE_DIM, "...\n");
            return;
        }
        write_styled(stdout, style, most ? str_head(line, LONGEST_LINE) : line);
        say("%s\n", most && line.length > LONGEST_LINE ? "..." : "");
    }
}

Style verdict_style(Verdict verdict)
{
    static const Style styles[VERDICT_COUNT] = {
        [VERDICT_AC] = STYLE_GREEN,   [VERDICT_WA] = STYLE_RED,     [VERDICT_TLE] = STYLE_YELLOW,
        [VERDICT_MLE] = STYLE_YELLOW, [VERDICT_OLE] = STYLE_YELLOW, [VERDICT_RE] = STYLE_MAGENTA,
        [VERDICT_CE] = STYLE_CYAN,    [VERDICT_JE] = STYLE_BOLD,    [VERDICT_SK] = STYLE_DIM,
    };
    return styles[verdict];
}

const char *group_digits(char *room, int64_t number)
{
    char digits[24], *at = room;
    int length = snprintf(digits, sizeof digits, "%" PRId64, number);

    for (int i = 0; i < length; i++) {
        if (i && is_digit(digits[i - 1]) && (length - i) % 3 == 0)
            *at++ = ',';
        *at++ = digits[i];
    }
    *at = '\0';
    return room;
}

static void draw_bar(Buf *line, size_t done, size_t total)
{
    enum { WIDTH = 24 };
    const char *full = terminal.unicode ? "█" : "#", *empty = terminal.unicode ? "░" : ".";

    for (size_t i = 0; i < WIDTH; i++)
        buf_append(line, str(i < done * WIDTH / total ? full : empty));
    buf_push(line, ' ');
}

static void show_progress(const char *activity, size_t done, size_t total)
{
    int64_t now = clock_now();
    struct winsize window = {0};
    AUTO(Buf) line = {0};

    bool is_new = activity != terminal.activity;
    if (is_new)
        terminal.started = terminal.shown = now;
    terminal.activity = activity;
    if (now - terminal.shown < (terminal.live ? REDRAW_PERIOD : LOG_PERIOD) &&
        !(is_new && terminal.live))
        return;
    terminal.shown = now;
    buf_printf(&line, "%s%s", activity, terminal.live ? " " : ": ");
    if (total && terminal.live &&
        (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || !window.ws_col || window.ws_col >= 76))
        draw_bar(&line, done, total);
    buf_printf(&line, "%s", GROUPED(done));
    if (total)
        buf_printf(&line, " of %s", GROUPED(total));
    else if (now > terminal.started)
        buf_printf(&line, ", %s a second",
                   GROUPED((int64_t)done * SECOND / (now - terminal.started)));
    fflush(stdout);
    fprintf(stderr, terminal.live ? "\r%s\033[K" : "%s\n", buf_text(&line));
    terminal.drawn = terminal.live;
}

static void show_remark(Style style, const char *label, const char *text)
{
    fflush(stdout);
    write_styled(stderr, style, str(label));
    write_styled(stderr, STYLE_PLAIN, str(text));
    fputc('\n', stderr);
}

static void show_note(const char *text)
{
    show_remark(STYLE_PLAIN, "", text);
}

static void show_warning(const char *text)
{
    show_remark(STYLE_YELLOW, "warning: ", text);
}

void terminal_error(const char *message)
{
    /* A message that starts with its place stands alone, for editors to jump to. */
    Str rest = str(message), file, line;
    int64_t number;
    bool placed =
        str_split(&rest, ':', &file) && str_split(&rest, ':', &line) && str_to_int(line, &number);

    show_remark(STYLE_RED, placed ? "" : "gauntlet: ", message);
}

const Observer TERMINAL_OBSERVER = {show_progress, show_note, show_warning};
