// What people and porch itself read in a board project: the README and porch.ini.
#include "export/board/parts.h"
#include "project/ini.h"
#include "project/text.h"

static void append_pad(GString *out, const pad *own)
{
    const board_pin *first = own->pins[0];
    const board_pin *last = own->pins[own->width - 1];
    if (!first)
        return;
    bool by_pin = text_matches("\\[", first->pin);
    g_string_append_printf(out, "    %-16s %s", own->name, by_pin ? first->pin : first->use.label);
    if (last != first)
        g_string_append_printf(out, "%s%s", own->width > 2 ? " to " : ", ",
                               by_pin ? last->pin : last->use.label);
    if (own->pulled_up && own->direction == PAD_IN && first->use.kind == PURPOSE_NONE)
        g_string_append(out, " (pulled up; a contact to ground is on)");
    g_string_append_c(out, '\n');
}

static void summarise(board_project *bp, const wrapper *w)
{
    GString *out = bp->summary;
    if (!w) {
        g_string_append(
            out, "The design is for this board already, so it keeps its own top and pins.\n");
        return;
    }
    g_string_append_printf(out, "    %-16s %.6g MHz", "clock", w->clock.hz / 1e6);
    if (w->clock.hz != w->clock.board_hz)
        g_string_append_printf(out, ", from the board's %.6g MHz", w->clock.board_hz / 1e6);
    g_string_append_c(out, '\n');
    for (unsigned i = 0; i < w->pads->len; i++)
        append_pad(out, WRAPPER_PAD(w, i));
    g_string_append_c(out, '\n');
    for (unsigned i = 0; i < w->notes->len; i++)
        g_string_append_printf(out, "- %s\n", (const char *)w->notes->pdata[i]);
    if (w->bound->clock_assumed)
        g_string_append(out, "- Nothing says what clock the design needs; --clock sets another.\n");
    if (w->is_asic && bp->defines)
        g_string_append(
            out,
            "- Initial values mean nothing on an ASIC: the design's reset must set its state.\n");
    if (w->has_bus)
        g_string_append_printf(
            out,
            "- The bus needs the processor: add %s_hw.tcl to a Platform Designer "
            "system, and %s.dtsi to its device tree.\n",
            bp->name, bp->name);
}

// The settings that still hold: controls keep their names in the wrapper, if they got a pin.
static void append_settings(GString *out, const wrapper *w, const project *p)
{
    const char *group = g_intern_string("design");
    for (unsigned i = 0; i < p->entries->len; i++) {
        const ini_entry *entry = &g_array_index(p->entries, ini_entry, i);
        bool holds = g_str_equal(entry->group, "design")
                         ? text_matches("^(title|description|ps2)$", entry->key)
                         : g_str_equal(entry->group, "uart") ||
                               (!w && !g_str_equal(entry->group, "software"));
        for (unsigned j = 0; w && !w->is_asic && j < w->pads->len; j++)
            holds |= text_matches("^(keys|pads)$", entry->group) &&
                     text_same(WRAPPER_PAD(w, j)->name, entry->key);
        if (!holds)
            continue;
        if (entry->group != group)
            g_string_append_printf(out, "\n[%s]\n", entry->group);
        group = entry->group;
        g_string_append_printf(out, "%s=%s\n", entry->key, entry->value);
    }
}

static const char *build_command(const board_file *board)
{
    return g_str_equal(board->tools, "vivado")        ? "vivado -mode batch -source build.tcl"
           : g_str_equal(board->tools, "ise")         ? "xtclsh build.tcl"
           : g_str_equal(board->tools, "tinytapeout") ? "# Copy src/, docs/ and info.yaml into the "
                                                        "shuttle's template repository, and push."
                                                      : "sh build.sh";
}

bool documents_add(board_project *bp, const wrapper *w, const project *p, GError **error)
{
    summarise(bp, w);
    g_autoptr(GString) settings = g_string_new(NULL);
    for (unsigned i = 0; bp->defines && i < bp->defines->len; i++)
        g_string_append_printf(settings, "%s%s%s",
                               i ? "" : "defines=", (const char *)bp->defines->pdata[i],
                               i + 1 < bp->defines->len ? ";" : "\n");
    append_settings(settings, w, p);
    if (p->software->len) {
        g_autoptr(GString) list = g_string_new(NULL);
        if (!copies_add_software(bp, p, list, error))
            return false;
        g_string_append_printf(settings, "\n[software]\nsources=%s\n", list->str);
        g_string_append_printf(bp->summary,
                               "- The software builds with: arm-linux-gnueabihf-gcc -O2 -Idriver "
                               "driver/*.c %s -o %s\n",
                               g_strdelimit(list->str, ";", ' '), bp->name);
    }
    const char *pairs[] = {"SETTINGS", settings->str,
                           "SUMMARY",  bp->summary->str,
                           "COMMAND",  build_command(bp->board),
                           "OPTIONS",  p->software->len ? " --allow-software" : "",
                           NULL};
    return board_project_add_template(bp, "porch.ini", "porch.ini", pairs, error) &&
           board_project_add_template(bp, "README.md", "README.md", pairs, error);
}
