#include "project/constraints.h"

#include "project/tcl.h"
#include "project/text.h"

#include <string.h>

// ISE writes led<3> or led(3), and Tcl files may escape the brackets.
static const char *intern_port(const char *text)
{
    g_autofree char *bare = text_replace(text, "[\\s\\\\{}]", "");
    g_strdelimit(g_strdelimit(bare, "<(", '['), ">)", ']');
    return g_intern_string(bare);
}

static void add_pin(GArray *found, const char *port, const char *pin, source_pos pos)
{
    g_auto(GStrv) parts = text_match("^\\s*(?:pin_)?([a-z]{0,2}\\d+)\\s*$", pin);
    if (!parts)
        return; // a place inside the chip
    g_autofree char *upper = g_ascii_strup(parts[1], -1);
    constraint c = {intern_port(port), g_intern_string(upper), .pos = pos};
    g_array_append_val(found, c);
}

static void add_clock(GArray *found, const char *port, double hz, source_pos pos)
{
    constraint c = {intern_port(port), .clock_hz = hz, .pos = pos};
    if (hz >= 1 && hz <= 1e10)
        g_array_append_val(found, c);
}

static void add_pull_up(GArray *found, const char *port, const char *setting, source_pos pos)
{
    constraint c = {intern_port(port), .pulled_up = true, .pos = pos};
    if (setting && text_matches("^(true|yes|on|1|pullup)$", setting))
        g_array_append_val(found, c);
}

// "10.00", which is in nanoseconds, "20 ns" or "50 MHz". 0 if it is none of these.
static double period_to_hz(const char *text)
{
    g_auto(GStrv) parts = text_match("^\\s*([0-9.]+)\\s*([pnu]s|[kmg]?hz)?", text);
    if (!parts)
        return 0;
    if (text_matches("hz", parts[2]))
        return text_to_hz(parts[0]);
    double scale = text_same(parts[2], "ps") ? 1e12 : text_same(parts[2], "us") ? 1e6 : 1e9;
    double period = g_ascii_strtod(parts[1], NULL);
    return period > 0 ? (double)(int64_t)(MIN(scale / period, 1e12) + 0.5) : 0;
}

// set_property PACKAGE_PIN W5 PORT, or set_property -dict {PACKAGE_PIN W5 ...} PORT
static void read_property(char **words, unsigned count, source_pos pos, GArray *found)
{
    const char *dict = tcl_option(words, "-dict");
    g_auto(GStrv) pairs = dict ? tcl_split_list(dict) : g_strdupv(words);
    const char *pin = tcl_option(pairs, "PACKAGE_PIN");
    pin = pin ? pin : tcl_option(pairs, "LOC");
    const char *pull = tcl_option(pairs, "PULLTYPE");
    if (count < 4)
        return;
    if (pin)
        add_pin(found, words[3], pin, pos);
    add_pull_up(found, words[3], pull ? pull : tcl_option(pairs, "PULLUP"), pos);
}

// The words that are neither options nor the values of the options in `with_value`.
static GPtrArray *operands(char **words, const char *with_value)
{
    GPtrArray *rest = g_ptr_array_new();
    for (words++; *words; words++) {
        if (**words != '-')
            g_ptr_array_add(rest, *words);
        else if (words[1] && text_matches(with_value, *words))
            words++;
    }
    return rest;
}

static bool read_command(char **words, unsigned count, source_pos pos, void *found, GError **error)
{
    const char *name = words[0];
    if (text_same(name, "set_property")) {
        read_property(words, count, pos, found);
        return true;
    }
    if (!g_str_has_prefix(name, "set_") && !g_str_has_prefix(name, "create_"))
        return true;
    g_autoptr(GPtrArray) rest =
        operands(words, "^-(to|name|period|waveform|comment|tag|pullup|pullup_resistor)$");
    const char *to = tcl_option(words, "-to");
    const char *period = tcl_option(words, "-period");
    if (text_same(name, "set_location_assignment") && !g_strv_contains((void *)words, "-disable")) {
        if (!to || !rest->len)
            return error_at(error, pos, "expected set_location_assignment PIN -to PORT");
        add_pin(found, to, rest->pdata[0], pos);
    } else if (text_same(name, "set_io")) {
        if (rest->len < 2)
            return error_at(error, pos, "expected set_io PORT PIN");
        add_pin(found, rest->pdata[0], rest->pdata[1], pos);
        add_pull_up(found, rest->pdata[0], tcl_option(words, "-pullup"), pos);
    } else if (text_same(name, "set_instance_assignment") && to) {
        add_pull_up(found, to, tcl_option(words, "WEAK_PULL_UP_RESISTOR"), pos);
    } else if (text_same(name, "set_frequency") && rest->len == 2) {
        add_clock(found, rest->pdata[0], g_ascii_strtod(rest->pdata[1], NULL) * 1e6, pos);
    } else if (text_same(name, "create_clock") && period && rest->len) {
        add_clock(found, rest->pdata[0], period_to_hz(period), pos);
    }
    return true;
}

// NET "clk" LOC = V10 | TNM_NET = pin;  TIMESPEC TS = PERIOD pin 10 ns;
static void read_ucf_statement(const char *text, source_pos pos, GHashTable *groups, GArray *found)
{
    g_auto(GStrv) net = text_match("^\\s*net\\s+(\\S+)\\s+([^\\0]*)", text);
    g_auto(GStrv) timespec = text_match("^\\s*timespec\\b[^=]*=\\s*period\\s+(\\S+)\\s+(.*)", text);
    if (timespec) {
        const char *port = g_hash_table_lookup(groups, text_intern_lower(timespec[1]));
        add_clock(found, port ? port : timespec[1], period_to_hz(timespec[2]), pos);
    }
    if (!net)
        return;
    g_auto(GStrv) ball = text_match("\\bloc\\s*=\\s*(\\w+)", net[2]);
    g_auto(GStrv) period = text_match("\\bperiod\\s*=?\\s*(.*)", net[2]);
    g_auto(GStrv) group = text_match("\\btnm(?:_net)?\\s*=\\s*(\\w+)", net[2]);
    if (ball)
        add_pin(found, net[1], ball[1], pos);
    if (text_matches("\\bpullup\\b(?!\\s*=\\s*(false|no))", net[2]))
        add_pull_up(found, net[1], "yes", pos);
    if (period)
        add_clock(found, net[1], period_to_hz(period[1]), pos);
    if (group)
        g_hash_table_insert(groups, (void *)text_intern_lower(group[1]),
                            (void *)intern_port(net[1]));
}

static void read_ucf(const char *path, const char *text, GArray *found)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) statement = g_string_new(NULL);
    source_pos pos = {g_intern_string(path), 1, 0};
    uint32_t line = 1;
    bool in_comment = false;
    for (const char *c = text; *c; line += *c++ == '\n') {
        if (in_comment || (c[0] == '/' && c[1] == '*')) {
            in_comment = !in_comment || c[-1] != '*' || c[0] != '/';
        } else if (*c == '#' || (c[0] == '/' && c[1] == '/')) {
            c += strcspn(c, "\n") - 1;
        } else if (*c == ';' || (*c == '\n' && g_ascii_strncasecmp(c + 1, "NET ", 4) == 0)) {
            read_ucf_statement(statement->str, pos, groups, found);
            g_string_truncate(statement, 0);
        } else if (statement->len || g_ascii_isalpha(*c)) {
            pos.line = statement->len ? pos.line : line;
            // Quotes of any kind only set names apart.
            g_string_append_c(statement, g_ascii_isgraph(*c) && *c != '"' ? *c : ' ');
        }
    }
    read_ucf_statement(statement->str, pos, groups, found);
}

bool constraints_is_file(const char *path)
{
    return text_matches("\\.(xdc|ucf|qsf|sdc|tcl|pcf)$", path);
}

GArray *constraints_read(const char *path, GError **error)
{
    g_autofree char *text = text_read_plain(path, error);
    if (!text)
        return NULL;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(constraint));
    // Most scripts, and ISE's own .pcf files, are something else and need not be well-formed.
    bool is_relevant =
        text_matches("set_location_assignment|set_io\\s|PACKAGE_PIN|\\sLOC\\s|create_clock", text);
    if (text_matches("\\.ucf$", path))
        read_ucf(path, text, found);
    else if (is_relevant && !tcl_read(path, read_command, found, error))
        return NULL;
    return g_steal_pointer(&found);
}
