#include "export/names.h"

#include <string.h>

// IEEE 1800-2017, since many tools read any .v file as SystemVerilog, and what Icarus and Verilator
// reserve besides.
static const char verilog_words[] =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic"
    " before begin bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell"
    " chandle checker class clocking cmos config const constraint context continue cover covergroup"
    " coverpoint cross deassign default defparam design disable dist do edge else end endcase"
    " endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface"
    " endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable"
    " endtask enum event eventually expect export extends extern final first_match for force"
    " foreach forever fork forkjoin function generate genvar global highz0 highz1 if iff ifnone"
    " ignore_bins illegal_bins implements implies import incdir include initial inout input inside"
    " instance int integer interconnect interface intersect join join_any join_none large let"
    " liblist library local localparam logic longint macromodule mailbox matches medium modport"
    " module nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or"
    " output package packed parameter pmos posedge primitive priority process program property"
    " protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc"
    " randcase randomize randsequence rcmos real realtime ref reg reject_on release repeat restrict"
    " return rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until"
    " s_until_with scalared semaphore sequence shortint shortreal showcancelled signed small soft"
    " solve specify specparam static std string strong strong0 strong1 struct super supply0 supply1"
    " sync_accept_on sync_reject_on table tagged task this throughout time timeprecision timeunit"
    " tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union unique unique0"
    " unsigned until until_with untyped use uwire var vectored virtual void wait wait_order wand"
    " weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor ";

// IEEE 1076-2008, and the libraries, types and functions that the export itself refers to.
static const char vhdl_words[] =
    " abs access after alias all and architecture array assert assume assume_guarantee attribute"
    " begin block body buffer bus case component configuration constant context cover default"
    " disconnect downto else elsif end entity exit fairness file for force function generate"
    " generic group guarded if impure in inertial inherit inout is label library linkage literal"
    " loop map mod nand new next nor not null of on open or others out package parameter port"
    " postponed procedure process property protected pure range record register reject release rem"
    " report restrict restrict_guarantee return rol ror select sequence severity shared signal sla"
    " sll sra srl strong subtype then to transport type unaffected units until use variable vmode"
    " vprop vunit wait when while with xnor xor"
    " ieee std work std_logic std_logic_vector signed unsigned resize rising_edge shift_left"
    " shift_right to_integer to_signed to_unsigned to_x01"
    " to_logic to_word to_distance quotient remainder parity_of ";

static const char cpp_words[] =
    " abort alignas alignof and and_eq asm atomic_cancel atomic_commit atomic_noexcept auto"
    " bit_vector bitand bitor bool break case catch cdecl char char16_t char32_t class compl"
    " complex concept const const_cast const_iterator const_reference constexpr continue decltype"
    " default delete deque do double dynamic_cast else enum explicit export extern false far float"
    " for friend goto huge if import inline int interrupt iterator list long map module multimap"
    " multiset mutable namespace near new noexcept not not_eq nullptr operator or or_eq override"
    " pascal priority_queue private protected public queue reference register reinterpret_cast"
    " requires restrict return sc_clock sc_in sc_inout sc_out sc_signal sensitive sensitive_neg"
    " sensitive_pos set short signed sizeof stack static static_assert static_cast struct switch"
    " synchronized template this thread_local throw transaction_safe transaction_safe_dynamic true"
    " try type_info typedef typeid typename uint16_t uint32_t uint8_t union unsigned using vector"
    " virtual void volatile wchar_t while xor xor_eq ";

struct rtl_names {
    export_language language;
    GHashTable *taken; // a name as the language compares it -> the last number put after it
};

rtl_names *rtl_names_new(export_language language)
{
    rtl_names *names = g_new(rtl_names, 1);
    *names = (rtl_names){language, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return names;
}

void rtl_names_free(rtl_names *names)
{
    g_hash_table_unref(names->taken);
    g_free(names);
}

static bool is_listed(const char *words, const char *name)
{
    g_autofree char *spaced = g_strconcat(" ", name, " ", NULL);
    return strstr(words, spaced) != NULL;
}

bool rtl_names_is_cpp_word(const char *name)
{
    return is_listed(cpp_words, name);
}

static char *key_of(const rtl_names *names, const char *name)
{
    bool ignores_case = names->language == EXPORT_VHDL && name[0] != '\\';
    return ignores_case ? g_ascii_strdown(name, -1) : g_strdup(name);
}

static bool claim(rtl_names *names, const char *name)
{
    g_autofree char *key = key_of(names, name);
    if (g_hash_table_contains(names->taken, key) ||
        is_listed(names->language == EXPORT_VHDL ? vhdl_words : verilog_words, key))
        return false;
    return g_hash_table_insert(names->taken, g_steal_pointer(&key), GUINT_TO_POINTER(1));
}

// Letters and digits with single underscores between them, which both languages accept.
static char *make_plain(const char *wish)
{
    GString *plain = g_string_new(NULL);
    for (const char *c = wish; *c; c++) {
        if (!g_ascii_isalnum(*c))
            continue;
        if (plain->len && !g_ascii_isalnum(c[-1]))
            g_string_append_c(plain, '_');
        g_string_append_c(plain, *c);
    }
    if (!g_ascii_isalpha(plain->str[0]))
        g_string_prepend_c(plain, 'n');
    return g_string_free(plain, false);
}

bool rtl_names_is_taken(const rtl_names *names, const char *wish)
{
    g_autofree char *plain = make_plain(wish);
    g_autofree char *key = key_of(names, plain);
    return g_hash_table_contains(names->taken, key);
}

void rtl_names_avoid(rtl_names *names, const char *name)
{
    g_autofree char *plain = make_plain(name);
    claim(names, plain);
}

const char *rtl_names_take(rtl_names *names, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *wish = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *plain = make_plain(wish);
    if (claim(names, plain))
        return g_intern_string(plain);
    char *key = key_of(names, plain);
    for (unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(names->taken, key)) + 1;;
         number++) {
        g_autofree char *numbered = g_strdup_printf("%s_%u", plain, number);
        if (claim(names, numbered)) {
            g_hash_table_insert(names->taken, key, GUINT_TO_POINTER(number));
            return g_intern_string(numbered);
        }
    }
}

const char *rtl_names_take_instance(rtl_names *names, const char *wish, const rtl_names *within)
{
    const char *name = rtl_names_take(names, "%s", wish);
    while (rtl_names_is_taken(within, name))
        name = rtl_names_take(names, "u_%s", wish);
    return name;
}

const char *rtl_names_take_exact(rtl_names *names, const char *name)
{
    bool is_vhdl = names->language == EXPORT_VHDL;
    const char *plain = is_vhdl ? "^[A-Za-z](_?[A-Za-z0-9])*\\z" : "^[A-Za-z_][A-Za-z0-9_$]*\\z";
    if (g_regex_match_simple(plain, name, G_REGEX_RAW, 0) && claim(names, name))
        return g_intern_string(name);

    g_autofree char *visible = g_strdup(name);
    for (char *c = visible; *c; c++)
        if (!g_ascii_isgraph(*c) || strchr("\\`\"/", *c))
            *c = '_';
    g_autofree char *escaped = g_strconcat("\\", visible, is_vhdl ? "\\" : " ", NULL);

    // An escaped name is a new one in VHDL, but in Verilog the same as the plain one.
    char *key = g_strdup(is_vhdl ? escaped : visible);
    bool is_new = g_hash_table_insert(names->taken, key, GUINT_TO_POINTER(1));
    return is_new ? g_intern_string(escaped) : rtl_names_take(names, "%s", name);
}
